"""`to_dict()` and `--json` agree with each other and with the published schema."""

import json
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator, ValidationError

import masyu_logic as ml
from masyu_logic.cli import main

from .notation import AMBIGUOUS, EASY, HARD, MEDIUM, UNSOLVABLE, marked, position

REFERENCE = Path(__file__).parents[1] / "docs" / "reference"
SCHEMA = json.loads((REFERENCE / "schema.json").read_text(encoding="utf-8"))
SOLVED = ml.solutions(EASY)[0]
WRONG = marked(AMBIGUOUS, "x00-01")
POSITIONS = {
    "hint": EASY,
    "mistake": WRONG,
    "solved": SOLVED,
    "ambiguous": position("3x3"),
    "unsolvable": UNSOLVABLE,
}


@cache
def validator(name):
    """The schema allows keys that later releases add. Here it allows none, so that each is documented."""
    closed = {
        key: {**part, "additionalProperties": False} if "properties" in part else part
        for key, part in SCHEMA["$defs"].items()
    }
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": closed})


def checked(name, data):
    assert json.loads(json.dumps(data)) == data
    validator(name).validate(data)
    return data


def run(*arguments, grids=()):
    text = "".join(json.dumps(grid.to_dict()) + "\n" for grid in grids)
    result = CliRunner().invoke(main, arguments, input=text, catch_exceptions=False)
    assert result.exit_code in (0, 1), result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_schema_is_one_and_its_page_names_every_key():
    Draft202012Validator.check_schema(SCHEMA)
    page = "".join((REFERENCE / name).read_text(encoding="utf-8") for name in ("json.md", "coach.md"))
    shown_elsewhere = ("catalogue_entry", "rule")
    keys = {
        key
        for name, part in SCHEMA["$defs"].items()
        if name not in shown_elsewhere
        for key in part.get("properties", ())
    }
    assert {key for key in keys if f"`{key}`" not in page} == set()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("grid", {"rows": ["w"]}),
        ("grid", {"rows": [".."], "lines": [[0, 1]]}),
        ("outcome", {**ml.Solved().to_dict(), "kind": "hint"}),
        ("rating", {"status": "stuck", "score": 3, "level": "easy", "scale": 1, "parts": {}}),
        ("rating", {"status": "rated", "score": 3, "level": "easy", "scale": 1, "parts": {}}),
    ],
)
def test_it_refuses_wrong_data(name, data):
    with pytest.raises(ValidationError):
        Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": SCHEMA["$defs"]}).validate(data)


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("kind", POSITIONS)
def test_outcomes(kind, language):
    data = checked("outcome", ml.hint(POSITIONS[kind]).to_dict(language))
    assert data["kind"] == kind
    assert run("hint", "-", "--json", "--language", language, grids=[POSITIONS[kind]]) == [data]
    Draft202012Validator(SCHEMA).validate(data)


def test_stuck_with_and_without_a_reveal():
    assert checked("outcome", ml.hint(EASY, ml.RuleSet()).to_dict())["reveal"]
    assert checked("outcome", ml.hint(AMBIGUOUS, budget=0).to_dict())["reveal"] is None


def test_every_optional_key_of_a_deduction():
    nested = ml.hint(position("7x3 B22 02-22"), ml.STANDARD.only("WI", "NW")).steps
    wide = [
        position("6x4 12-13 x02-03 x22-23"),
        position("5x5 11-12 x01-02 x10-20"),
        position("7x6 B35 52-42-45-55"),
        position("6x6 W13 01-02 03-04 11-12"),
    ]
    named = tuple(step for grid in wide for step in ml.deductions(grid, ml.STANDARD.without("WI", "NW")))
    steps = [step for step in named + nested if step.cost > ml.STANDARD["EL"].cost]
    keys = {key for step in steps for key in checked("deduction", step.to_dict())}
    assert keys == set(SCHEMA["$defs"]["deduction"]["properties"])


@pytest.mark.parametrize(
    "grid", [MEDIUM, AMBIGUOUS, UNSOLVABLE, WRONG], ids=lambda grid: ml.solve(grid).status
)
@pytest.mark.parametrize(
    ("command", "name"), [("solve", "walkthrough"), ("verify", "verdict"), ("rate", "rating")]
)
def test_reports(command, name, grid):
    assert run(command, "-", "--json", grids=[grid]) == [checked(name, getattr(ml, command)(grid).to_dict())]


def test_reports_past_the_budget():
    assert checked("verdict", ml.verify(HARD, budget=0).to_dict())["status"] == "unknown"
    assert checked("rating", ml.rate(HARD, budget=0).to_dict())["status"] == "stuck"


def test_every_kind_of_violation():
    kinds = set()
    drawings = ("5x5 W00 B01 00-01-11-10-00 30-32 31-41", "4x4 00-01-11-10-00 32-33")
    for grid in (SOLVED, EASY, *map(position, drawings)):
        violations = [violation.to_dict() for violation in ml.check(grid)]
        expected = checked("check", {"solved": grid == SOLVED, "violations": violations})
        assert run("check", "-", "--json", grids=[grid]) == [expected]
        kinds |= {violation["kind"] for violation in violations}
    assert kinds == set(SCHEMA["$defs"]["violation"]["properties"]["kind"]["enum"])


def test_mistakes():
    assert run("mistakes", "-", "--json", grids=[WRONG]) == [checked("mistake", ml.mistakes(WRONG).to_dict())]
    assert run("mistakes", "-", "--json", grids=[EASY]) == [None]


def test_grids_rules_and_the_catalogue():
    assert run("convert", "-", "--to", "json", grids=[WRONG]) == [checked("grid", WRONG.to_dict())]
    assert run("techniques", "--json") == [checked("rule", rule.to_dict()) for rule in ml.STANDARD]
    for entry in ml.catalogue()[::50]:
        assert ml.Grid.from_dict(checked("catalogue_entry", entry.to_dict())) == entry.grid


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("hint", "outcome"),
        ("solve", "walkthrough"),
        ("check", "check"),
        ("verify", "verdict"),
        ("rate", "rating"),
    ],
)
def test_answers_about_a_collection_say_which_entry(command, name):
    answers = run(command, "-", "--json", grids=[EASY, AMBIGUOUS])
    assert [checked("entry", answer.pop("entry"))["id"] for answer in answers] == [EASY.id, AMBIGUOUS.id]
    for answer in answers:
        checked(name, answer)


@pytest.mark.parametrize("grid", [MEDIUM, AMBIGUOUS], ids=["unique", "ambiguous"])
def test_keys_that_only_commands_add(grid):
    [verdict] = run("verify", "-", "--json", "--removable", grids=[grid])
    assert ("removable" in checked("verdict", verdict)) == (verdict["status"] == "unique")
    [rating] = run("rate", "-", "--json", "--explain", grids=[grid])
    assert set(checked("rating", rating)) == set(SCHEMA["$defs"]["rating"]["properties"])
    [ranked] = run("rank", "-", "--json", grids=[grid])
    assert checked("rating", ranked.pop("rating")) == ml.rate(grid).to_dict()
    assert checked("id", ranked.pop("id")) == grid.id
    assert (ranked.pop("rule_set"), ranked.pop("weights")) == ("standard", {})
    assert (ranked.pop("flags") is None) == (ranked.pop("removable") is None) == (rating["status"] != "rated")
    assert ml.Grid.from_dict(checked("grid", ranked)) == grid


def test_the_catalogue_command():
    assert run("catalogue", "1", "--json") == [checked("catalogue_entry", ml.catalogue()[0].to_dict())]
