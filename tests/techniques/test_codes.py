"""A plug-in keeps its code when a later release gives that code to a built-in technique."""

import json

import pytest

import masyu_logic as ml
from masyu_logic.service.answering import Service, load_plugins
from masyu_logic.techniques.ruleset import RESERVED_CODES
from tests.released import RELEASES
from tests.research.test_commands import link, objects, run

LATER = [code for code in ml.STANDARD.codes if code not in RESERVED_CODES]
GRID = ml.Grid(["B...B", ".....", ".....", ".....", "B...B"])


class Corner(ml.Rule):
    """A black pearl in a corner has two ways out."""

    name, cost = "Corner", 2

    def __init__(self, code="CP"):
        self.code = code

    def deductions(self, grid):
        for pearl in grid.blacks:
            if len(beside := grid.neighbours(pearl)) == 2:
                lines = [(pearl, cell) for cell in beside]
                yield self.deduce(pearl, "Two ways.", lines=lines, because=ml.Premises(pearls=[pearl]))


class Cheap(Corner):
    cost = 1


@pytest.fixture
def installed(tmp_path, monkeypatch):
    info = tmp_path / "corners-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: corners\nVersion: 1\n")
    points = [f"{name} = {__name__}:Cheap" for name in ("corner", "HS", "te")]
    (info / "entry_points.txt").write_text("\n".join(["[masyu_logic.rules]", *points]))
    monkeypatch.syspath_prepend(tmp_path)
    yield
    load_plugins.cache_clear()


def test_the_reserved_codes_are_those_of_the_first_release():
    assert (
        sorted(RESERVED_CODES) == json.loads((RELEASES[0] / "interface.json").read_text())["keys"]["standard"]
    )


@pytest.mark.parametrize("code", LATER)
def test_it_replaces_a_later_technique_in_either_order(code):
    rules = ml.STANDARD.with_rules(mine := Cheap(code))
    assert rules == ml.RuleSet([mine, *ml.STANDARD]) == rules.with_rules(code)
    assert (rules.codes[0], len(rules)) == (code, len(ml.STANDARD))
    hint = ml.hint(GRID, rules, last_move=(0, 0))
    assert (hint.technique, hint.name) == (code, "Corner")
    for language in ("en", "ja", dict(ml.wording("ja"))):
        said = json.dumps([hint.to_dict(language), mine.to_dict(language)], ensure_ascii=False)
        assert not [
            words for part in ("name", "idea") if (words := ml.STANDARD[code].to_dict(language)[part]) in said
        ]
    assert mine.to_dict({f"name.{code}": "Ecke"})["name"] == "Ecke"


@pytest.mark.parametrize("rules", [[Corner("WC")], [Corner(), Cheap()]], ids=["reserved", "two plug-ins"])
def test_other_clashes_are_refused(rules):
    with pytest.raises(ValueError, match="two rules have the code"):
        ml.STANDARD.with_rules(*rules)


def test_a_rating_is_that_of_the_same_plug_in_under_a_free_code():
    class Dear(Corner):
        cost = 12

    def rated(code):
        return ml.rate(
            ml.Grid(["B..", "...", ".W."]), ml.STANDARD.only("OW", "WC", "BE", "BP").with_rules(Dear(code))
        )

    taken, free = rated("CP"), rated("CQ")
    assert taken.parts.hardest == "CP"
    assert taken.explain() == free.explain().replace("CQ", "CP")


def test_an_installed_name_comes_before_a_later_code(installed):
    assert list(ml.RuleSet().with_rules("HS")) == [Cheap()]
    assert ml.RuleSet().with_rules("TE") == ml.STANDARD.only("TE")


@pytest.mark.parametrize("names", ["standard,corner", "corner,standard", "standard,HS", "standard,te"])
def test_the_command_takes_it(installed, names):
    rating = ml.rate(GRID, ml.STANDARD.with_rules(Cheap()))
    assert "CP" in rating.parts.techniques
    assert objects(run("rate", link(GRID), "--rules", names, "--json"))[0].items() >= rating.to_dict().items()
    left = objects(run("techniques", "--rules", names, "--without", "CP", "--json"))
    assert tuple(rule["code"] for rule in left) == ml.STANDARD.without("CP").codes


def test_the_service_takes_it_only_when_it_is_named(installed):
    def ask(route, grid=GRID, **fields):
        body = json.dumps({"grid": grid.to_dict(), **fields})
        return json.loads(Service(plugins=("corner",)).answer(route, body).body)

    rating = ml.rate(GRID, ml.STANDARD.with_rules(Cheap())).to_dict()
    assert ask("rate", rules=["standard", "corner"]) == ask("rate", rules=["standard", "CP"]) == rating
    assert ask("rate") == ask("rate", rules=["standard", "corner"], without=["CP"]) == ml.rate(GRID).to_dict()
    closing = next(e for e in ml.catalogue() if e.rating.parts.hardest == "CP").grid
    assert ask("rate", closing) == ml.rate(closing).to_dict()


def test_a_file_of_patterns_may_use_a_later_code(tmp_path):
    (path := tmp_path / "mine.txt").write_text("code: CP\nname: Gap\n\n. + . + B ! . W W\n")
    [listed] = objects(run("techniques", "CP", "--rules", f"standard,{path}", "--json", "--language", "ja"))
    assert listed["name"] == "Gap"
