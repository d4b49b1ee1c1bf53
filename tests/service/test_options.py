"""The free choice, short proofs and an app's own wording, alike on every surface."""

import json

import pytest
from click.testing import CliRunner

import masyu_logic as ml
from masyu_logic import coach
from masyu_logic.cli import main
from masyu_logic.game import Game
from masyu_logic.service.answering import Service
from masyu_logic.service.routes import ROUTES
from tests.game.puzzles import PUZZLE, SEVERAL, WRONG
from tests.notation import HARD

from .samples import sample_request

OPEN = ml.solve(SEVERAL).final
OWN = {"hint.look": "Schau auf {cell}.", "cell": "Z{row}S{column}", "frame.mistake#few": "{n} Fehler"}


def post(route, status=200, **body):
    reply = Service().answer(route, json.dumps(body))
    assert reply.status == status, reply.body
    return json.loads(reply.body)


def printed(command, grid, *options):
    return json.loads(CliRunner().invoke(main, [command, ml.dumps(grid, "json"), "--json", *options]).stdout)


def far_from_proof():
    """A wrong line that no single step rules out."""
    [solution] = ml.solutions(HARD)
    wrongs = (HARD.with_line((3, c), (4, c)) for c in range(8) if not solution.is_line((3, c), (4, c)))
    return next(grid for grid in wrongs if isinstance(coach.why_wrong(grid, longest=1), ml.Mistake))


@pytest.mark.parametrize("intended", ml.solutions(OPEN, limit=3))
def test_the_free_choice_follows_the_intended_loop(intended):
    wanted, aim = ml.hint(OPEN, intended=intended), intended.to_dict()
    assert intended.is_line(*wanted.choice)
    assert printed("hint", OPEN, "--intended", json.dumps(aim)) == wanted.to_dict()
    for route in ("hint", "coach/hint"):
        assert post(route, grid=OPEN.to_dict(), intended=aim) == wanted.to_dict()
    assert post("game/hint", game=Game(OPEN).to_dict(), intended=aim)["outcome"] == wanted.to_dict()


def test_an_intended_loop_must_solve_the_puzzle():
    assert "intended" in post("hint", 422, grid=OPEN.to_dict(), intended=OPEN.to_dict())["text"]
    assert "intended" in post("hint", 422, grid=OPEN.to_dict(), intended={"rows": ["?"]})["text"]


@pytest.mark.parametrize("lines_only", [False, True])
def test_a_proof_is_kept_short_or_left_out(lines_only):
    for grid, longest, kind in ((PUZZLE.with_line(*WRONG), 12, "hint"), (far_from_proof(), 1, "mistake")):
        wanted = coach.why_wrong(grid, longest=longest, lines_only=lines_only).to_dict()
        assert (wanted["kind"], "next_hint" in wanted) == (kind, kind == "mistake")
        assert post("coach/why_wrong", grid=grid.to_dict(), longest=longest, lines_only=lines_only) == wanted
        assert printed("why-wrong", grid, "--longest", str(longest), *["--lines-only"] * lines_only) == wanted


def test_an_apps_own_table_words_the_answer():
    answer = post("hint", grid=PUZZLE.to_dict(), language=OWN)
    assert answer == ml.hint(PUZZLE).to_dict(OWN)
    assert answer["depths"][0].startswith("Schau auf Z")
    assert post("wording", language=OWN) == {**ml.wording(), **OWN}


@pytest.mark.parametrize("path", [path for path, route in ROUTES.items() if "language" in route.takes])
def test_every_route_takes_a_whole_table(path):
    examples = {
        name: field["examples"][0] for name, field in ROUTES[path].takes.items() if "examples" in field
    }
    request = examples | sample_request(ROUTES[path])
    tagged, tabled = (post(path, **request | {"language": one}) for one in ("ja", dict(ml.wording("ja"))))
    assert tabled == tagged or (path == "wording" and tabled.items() >= tagged.items())


@pytest.mark.parametrize("tag", ml.LANGUAGES)
def test_the_shipped_tables_pass_the_check(tag):
    assert post("wording", language=dict(ml.wording(tag))).items() >= ml.wording(tag).items()


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"hint.lok": "?"}, "'hint.lok': no such key; did you mean 'hint.look'?"),
        ({"name.QQ": "?"}, "'name.QQ': no such key"),
        ({"frame.mistake#several": "?"}, "the plural forms are zero, one"),
        ({"hint.look": "{cel}"}, "no field 'cel'; its fields are cell"),
        ({"hint.look": "{cell.upper}"}, "no field 'cell.upper'"),
        ({"hint.look": "{cell"}, "braces do not pair up"),
        ({"hint.look": "{cell:>999999999}"}, "a bare name"),
        ({"sentences": "{first}{first}"}, "the most is 1"),
        ({"solved": "!" * 2001}, "at most 2000 characters"),
        ({"plural.one": "("}, "not a regular expression"),
        ({"plural.one": "(|)" * 30 + "x"}, "4 groups"),
        ({"solved": 1}, "language.solved: should be a string"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_in_a_table_is_named_even_if_the_entry_is_not_used(table, cause):
    problem = post("check", 422, grid=PUZZLE.to_dict(), language=table)
    assert problem["error"] == "bad_input"
    assert cause in problem["text"]
