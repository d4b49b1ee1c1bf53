import json

import jsonschema
import pytest

import masyu_logic as ml
from masyu_logic.game import Game
from masyu_logic.web import Limits
from tests.game.puzzles import IMPOSSIBLE, LOOP, PUZZLE, RIGHT, SEVERAL, SOLVED, WRONG

GRID = PUZZLE.to_dict()
MISTAKEN = PUZZLE.with_line(*WRONG)
JSON_TYPE = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def ask(server):
    """Posts a request that should succeed, and holds the answer to the OpenAPI description."""
    description = server.client.get("/openapi.json").json()

    def post(route, **body):
        response = server.post(route, **body)
        assert response.status_code == 200, response.text
        promised = description["paths"][f"/api/{route}"]["post"]["responses"]["200"]["content"]
        schema = {**promised["application/json"]["schema"], "components": description["components"]}
        jsonschema.Draft202012Validator(schema).validate(response.json())
        return response.json()

    return post


@pytest.mark.parametrize("grid", [PUZZLE, MISTAKEN, SOLVED, IMPOSSIBLE, ml.Grid(["...", "..."])])
def test_routes_answer_as_the_library_does(ask, grid):
    fault = ml.mistakes(grid)
    expected = {
        "hint": ml.hint(grid).to_dict(),
        "check": {"solved": grid == SOLVED, "violations": [found.to_dict() for found in ml.check(grid)]},
        "mistakes": fault and fault.to_dict(),
        "verify": ml.verify(grid).to_dict(),
        "solve": ml.solve(grid).to_dict(),
        "rate": ml.rate(grid).to_dict(),
    }
    assert {route: ask(route, grid=grid.to_dict()) for route in expected} == expected


def test_options_reach_the_library(ask):
    expected = ml.hint(PUZZLE, ml.CLASSIC.without("WB"), True, last_move=(4, 0)).to_dict("ja")
    options = {"rules": "classic", "without": ["WB"], "lines_only": True, "last_move": [4, 0]}
    assert ask("hint", grid=GRID, language="ja", **options) == expected
    assert ask("hint", grid=GRID, rules=[])["kind"] == "stuck"
    assert ask("verify", grid=SEVERAL.reflected().to_dict(), budget=0)["status"] == "unknown"
    assert ask("rate", grid=GRID, weights={"OW": 50}) == ml.rate(PUZZLE, weights={"OW": 50}).to_dict()


def test_a_what_if_fits_the_description(ask):
    rules = ml.STANDARD.only("WC", "OW", "BE", "WI")
    answer = ask("solve", grid=GRID, rules=rules.codes)
    assert answer == ml.solve(PUZZLE, rules).to_dict()
    assert any("chain" in step for step in answer["steps"])


def test_generate_finishes_a_draft_in_a_style(ask):
    draft = ml.Grid(["B......"] + ["......."] * 5)
    answer = ask("generate", width=7, height=6, level="easy", style="mirror", keep={"rows": draft.rows})
    assert answer == ml.generate(7, 6, "easy", style="mirror", keep=draft).to_dict()


def test_parse_and_generate(ask):
    assert ask("parse", text=ml.dumps(PUZZLE, "puzzlink")) == GRID
    assert ask("generate", width=6, height=5, level="easy", seed=3) == ml.generate(6, 5, "easy", 3).to_dict()


def test_the_catalogue_is_searched_and_paged(ask, server):
    entries = ml.catalogue()
    hard = [entry.to_dict() | {"edition": 3} for entry in entries if entry.rating.level == "hard"]
    page = ask("catalogue", level="hard", offset=1, limit=2)
    assert page == {"total": len(entries), "matches": len(hard), "entries": hard[1:3]}
    assert ask("catalogue", id=entries[2].id)["entries"] == [entries[2].to_dict() | {"edition": 3}]
    old = ml.catalogue(edition=1)[299]
    assert ask("catalogue", number=300, edition=1)["entries"] == [old.to_dict() | {"edition": 1}]
    assert ask("catalogue", id=old.id)["entries"][0]["rows"] == list(old.grid.rows)
    assert server.client.get("/api/catalogue?number=3").json() == ask("catalogue", number=3)
    assert server.post("catalogue", number=0).status_code == 404


def test_rule_sets_and_codes_mix(ask):
    rules = ml.CLASSIC.with_rules("WI")
    assert ask("solve", grid=GRID, rules=["classic", "WI"]) == ml.solve(PUZZLE, rules).to_dict()


def test_the_wording_is_served_and_an_unknown_query_refused(server):
    assert server.client.get("/api/wording?language=ja").json() == ml.wording("ja")
    assert server.client.get("/api/techniques?colour=red").status_code == 422


def test_a_game_is_played_through_the_routes(ask, server):
    game, view = Game(PUZZLE, 2), ask("game/new", grid=GRID, hint_allowance=2)
    for route, options, step in [
        ("play", {"lines": [RIGHT], "seconds": 2}, lambda game: game.tick(2).play([RIGHT])),
        ("play", {"lines": [WRONG], "extend": True}, lambda game: game.play([WRONG], extend=True)),
        ("undo", {}, Game.undo),
        ("redo", {}, Game.redo),
        ("repair", {}, Game.repair),
        ("hint", {}, lambda game: game.hint()[0]),
        ("view", {}, lambda game: game),
        ("restart", {}, Game.restart),
        ("note_check", {}, Game.note_check),
        ("show_solution", {}, Game.show_solution),
    ]:
        game, view = step(game), ask(f"game/{route}", game=view["game"], **options)
        assert (view["game"], view["hints_left"]) == (game.to_dict(), game.hints_left)
    refused = server.post("game/play", game=view["game"], lines=[WRONG], language="ja")
    assert (refused.status_code, refused.json()["cell"]) == (409, list(LOOP[3]))
    assert "枝分かれ" in refused.json()["text"]


@pytest.mark.parametrize(
    ("route", "body", "code", "cause"),
    [
        ("hint", {}, "bad_input", "grid: field required"),
        ("hint", [], "bad_input", "the body: "),
        ("hint", {"grid": {"rows": ["..", "."]}}, "bad_input", "grid: row 2 has 1 cells"),
        ("hint", {"grid": {"rows": ["." * 101]}}, "bad_input", "100"),
        ("hint", {"grid": {"rows": ["\ud800"]}}, "bad_input", "grid"),
        ("hint", {"grid": {**GRID, "lines": [[[0, 0], [0, True]]]}}, "bad_input", "grid.lines.0.1.1"),
        ("hint", {"grid": GRID, "language": "xx"}, "bad_input", "language: choose en"),
        ("hint", {"grid": GRID, "line_only": True}, "bad_input", "line_only: no such option"),
        ("hint", {"grid": GRID, "rules": ["ZZ"]}, "bad_input", "unknown technique 'ZZ'"),
        ("hint", {"grid": GRID, "last_move": [9, 9]}, "bad_input", "off the 5x5 board"),
        ("hint", {"grid": GRID, "time_limit": 31}, "bad_input", "time_limit"),
        ("hint", {"grid": GRID, "time_limit": float("nan")}, "bad_input", "time_limit"),
        ("rate", {"grid": GRID, "weights": {"nonsense": 1}}, "bad_input", "nonsense"),
        ("parse", {"text": "https://puzz.link/p?masyu/6/5/i31"}, "bad_input", "cut"),
        ("generate", {"width": 500, "height": 5}, "bad_input", "30"),
        ("generate", {"width": 9, "height": 9, "budget": 0}, "budget_exceeded", "budget"),
        ("game/new", {"grid": GRID, "hint_allowance": -1}, "bad_input", "hint_allowance"),
        ("game/view", {"game": {"format": "masyu-game", "version": 1}}, "damaged_save", 'no "id"'),
        ("game/view", {"game": {"format": "masyu-game", "version": 99}}, "newer_save", "version 99"),
    ],
)
def test_bad_input_is_told_its_cause(server, route, body, code, cause):
    response = server.client.post(f"/api/{route}", content=json.dumps(body), headers=JSON_TYPE)
    assert (response.status_code, response.json()["error"]) == (422, code)
    assert cause in response.json()["text"]


@pytest.mark.parametrize("content", [b"", b'{"grid": ', b"\xff\xfe{", b"[" * 100_000], ids=len)
def test_a_body_that_is_not_json_is_refused(server, content):
    response = server.client.post("/api/hint", content=content, headers=JSON_TYPE)
    assert response.is_client_error
    assert response.json()["error"] == "bad_input"


def test_wrong_routes_methods_and_types_are_explained(server):
    client = server.client
    responses = [server.post("hnt"), client.get("/api/hint"), client.post("/api/hint", data={"a": "b"})]
    found = [(response.status_code, response.json()["error"]) for response in responses]
    assert found == [(404, "not_found"), (405, "wrong_method"), (415, "not_json")]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_body_is_refused(server, chunked):
    body = b" " * (Limits().body + 1)
    response = server.client.post("/api/hint", content=iter([body]) if chunked else body, headers=JSON_TYPE)
    assert (response.status_code, response.json()["error"]) == (413, "too_large")


@pytest.mark.parametrize(
    ("host", "status"), [("puzzles.example", 400), ("localhost.example:80", 400), ("localhost:8642", 200)]
)
def test_a_foreign_host_header_is_refused(server, host, status):
    for path in ("/", "/api/techniques"):
        assert server.client.get(path, headers={"Host": host}).status_code == status


def test_a_misspelt_key_and_a_variant_are_pointed_out_and_still_answered(ask, server):
    answer = ask("hint", grid={"rows": GRID["rows"], "line": [RIGHT], "title": "Mine"})
    warnings = ["grid: the key 'line' was ignored; did you mean 'lines'?"]
    assert answer == ml.hint(PUZZLE).to_dict() | {"warnings": warnings}
    null = server.post("mistakes", grid={"rows": GRID["rows"], "Cross": [RIGHT]})
    assert (null.json(), "'crosses'" in json.loads(null.headers["Masyu-Warnings"])[0]) == (None, True)
    for _ in range(2):
        read = ask("parse", text="追加ルール: すべてのマスを通る\n" + "\n".join(PUZZLE.rows))
        assert (read["rows"], len(read["warnings"])) == (GRID["rows"], 1)
    assert "warnings" not in ask("hint", grid=ml.catalogue()[0].to_dict())
