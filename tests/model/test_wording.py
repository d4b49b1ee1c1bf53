from string import Formatter

import pytest
from hypothesis import given

import masyu_logic as ml

from .. import strategies
from ..notation import HARD, position

ENGLISH, JAPANESE = ml.wording("en"), ml.wording("ja")
HINT = ml.hint(position("5x5 B21"), ml.CLASSIC)


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def templates(table):
    """Definitions are in English docstrings, and each language has plural forms of its own."""
    own = ("idea.", "proof.", "plural.")
    return {key: fields(text) for key, text in table.items() if not key.startswith(own) and "#" not in key}


@pytest.mark.parametrize("language", ml.LANGUAGES)
def test_every_language_has_the_same_keys_and_fields(language):
    table = ml.wording(language)
    assert templates(table) == templates(ENGLISH)
    assert all(name.isidentifier() for text in ENGLISH.values() for name in fields(text))
    for key, _, form in (key.partition("#") for key in table if "#" in key):
        assert f"plural.{form}" in table
        assert fields(table[f"{key}#{form}"]) <= fields(table[key])


def test_every_rule_has_its_name_and_definition_in_both():
    names = {key.removeprefix("name."): text for key, text in ENGLISH.items() if key.startswith("name.")}
    assert names == {rule.code: rule.name for rule in ml.STANDARD}
    for rule in ml.STANDARD:
        for part in ("name", "idea", "proof"):
            assert rule.to_dict()[part] == getattr(rule, part)
            assert not rule.to_dict("ja")[part].isascii(), f"{part}.{rule.code}"


def _assert_worded(message):
    assert fields(ENGLISH[message.key]) <= {name for name, _ in message.args}
    for _, value in message.args:
        if isinstance(value, ml.Message):
            _assert_worded(value)


@given(strategies.drawings | strategies.positions | strategies.near_solutions)
def test_every_message_has_a_template_and_fills_its_fields(grid):
    for value in (ml.hint(grid), ml.verify(grid), *ml.check(grid), *ml.deductions(grid)):
        _assert_worded(value.message)
        assert value.to_dict("ja")["text"] != value.to_dict()["text"] == value.text


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_chain_is_told_in_order_up_to_its_contradiction(language):
    step = max(ml.solve(HARD).steps, key=lambda step: len(step.chain))
    _, *links, last = step.tell(2, language).splitlines()
    assert links == [f"  {number}. {link.tell(2, language)}" for number, link in enumerate(step.chain, 1)]
    assert step.contradiction.message.render(language) in last


def test_an_apps_own_table_falls_back_to_english():
    table = {"BB": "{cell}: Arm nach {back}.", "way.right": "rechts", "name.BB": "Schwarz blockiert"}
    assert HINT.tell(2, table) == "Schwarz blockiert (BB): r3c2: Arm nach rechts."
    assert HINT.tell(1, table) == HINT.tell(1)


@pytest.mark.parametrize("template", ["{pearl}", "{cell.row}", "{cell", "{0}"])
def test_a_bad_template_is_named(template):
    with pytest.raises(ValueError, match="'BB'"):
        HINT.message.render({"BB": template})


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match=r"'fr'.*en or ja"):
        HINT.to_dict("fr")


def test_the_shipped_tables_cannot_be_changed():
    with pytest.raises(TypeError):
        ENGLISH["solved"] = "Done."


def test_people_count_from_one():
    assert ml.cell_name((2, 3)) == "r3c4"


@given(strategies.drawings | strategies.positions | strategies.near_solutions)
def test_every_outcome_can_be_told_and_depth_one_names_no_edge(grid):
    outcome = ml.hint(grid, ml.CLASSIC)
    assert all(outcome.tell(depth, "ja") != outcome.tell(depth) for depth in (1, 2, 3))
    assert isinstance(outcome, ml.Ambiguous) or "–" not in outcome.tell(1)


def test_a_step_is_told_as_its_hint_is():
    assert [HINT.steps[0].tell(depth) for depth in (1, 2, 3)] == [HINT.tell(depth) for depth in (1, 2, 3)]


def test_an_app_can_name_cells_its_own_way():
    assert HINT.tell(3, {"cell": "({row}, {column})"}).startswith("Draw (3, 2)–(3, 4).")
