import pickle

import attrs
import pytest

import masyu_logic as ml
from masyu_logic import coach

from ..notation import EASY, position
from .proofs import assert_all_proved, with_links


class StraightOn(ml.Rule):
    """A line into a white pearl goes on.

    It is WC again, as a plug-in would write it.
    """

    code, name, cost = "S1", "Straight On", 1

    def deductions(self, grid):
        for cell in grid.whites:
            for other in grid.neighbours(cell):
                if grid.is_line(cell, other):
                    ahead = (2 * cell[0] - other[0], 2 * cell[1] - other[1])
                    because = ml.Premises(pearls=[cell], lines=[(cell, other)])
                    yield self.deduce(cell, "It goes {straight} on.", lines=[(cell, ahead)], because=because)


def altered(**changes):
    return type("Altered", (StraightOn,), changes)()


def test_classic_is_the_eleven_and_early_loop():
    assert set(ml.CLASSIC.codes) == {"WC", "WP", "BE", "BB", "WB", "WT", "W2", "BP", "OW", "DE", "BW", "EL"}
    assert ml.STANDARD.only(*ml.CLASSIC.codes) == ml.CLASSIC


def test_rules_describe_themselves_and_come_easiest_first():
    assert [rule.cost for rule in ml.STANDARD] == sorted(rule.cost for rule in ml.STANDARD)
    for rule in ml.STANDARD:
        assert all(rule.to_dict()[key] for key in ("code", "name", "cost", "idea", "proof"))
    assert StraightOn().idea == "A line into a white pearl goes on."


def test_rule_sets_are_values():
    one, other = ml.CLASSIC.only("WT", "OW"), ml.STANDARD.only("OW", "WT", "OW")
    assert one == other == pickle.loads(pickle.dumps(one))
    assert len({one, other, ml.CLASSIC}) == 2
    assert ml.STANDARD.without("BW").with_rules("BW") == ml.STANDARD
    assert ml.CLASSIC.with_rules(StraightOn()) == ml.CLASSIC.with_rules(StraightOn(), StraightOn())
    assert "BW" in ml.STANDARD
    assert "BW" not in ml.STANDARD.without("BW")
    assert ml.CLASSIC.without("WI") == ml.CLASSIC


def test_built_in_rules_cannot_be_changed():
    for rule in ml.STANDARD:
        with pytest.raises(AttributeError):
            rule.cost = rule.cost


@pytest.mark.parametrize("change", [ml.CLASSIC.only, ml.CLASSIC.without, ml.CLASSIC.with_rules])
def test_an_unknown_code_is_named_with_the_known_ones(change):
    with pytest.raises(ValueError, match=r"'ZZ'.*WC"):
        change("ZZ")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"code": "WC"}, "two rules"), ({"code": "long"}, "two capitals"), ({"cost": 0}, "cost of 1 or more")],
)
def test_a_badly_described_rule_is_refused(changes, cause):
    with pytest.raises(ValueError, match=cause):
        ml.CLASSIC.with_rules(altered(**changes))


@pytest.mark.parametrize("rules", ["classic", ["WC"]])
def test_rules_must_be_a_rule_set(rules):
    with pytest.raises(TypeError, match="RuleSet"):
        ml.hint(EASY, rules)


def _codes_named(message):
    inner = (value for _, value in message.args if isinstance(value, ml.Message))
    own = {message.key.removeprefix("name.")} if message.key.startswith("name.") else set()
    return own.union(*map(_codes_named, inner))


@pytest.mark.parametrize("code", ml.STANDARD.codes)
def test_a_removed_rule_is_named_nowhere(code):
    grid = coach.lesson(code).example
    assert ml.hint(grid).technique == code
    for step in with_links(ml.solve(grid, ml.STANDARD.without(code), budget=20_000).steps):
        assert code not in {step.technique, *_codes_named(step.message)}


def test_a_look_ahead_does_not_explain_with_a_removed_rule():
    grid = position("7x6 W44 23-33 24-34 52-54 x32-33 x42-43")
    for rules, named in ((ml.STANDARD, True), (ml.STANDARD.without("WB"), False)):
        steps = ml.deductions(grid, rules.without("WI", "NW"))
        assert any("WB" in _codes_named(step.message) for step in steps) == named


@pytest.mark.parametrize("code", ["CP", "HS", "TE"])
def test_a_look_ahead_follows_only_the_moves_of_its_rule_set(code):
    grid = coach.lesson(code).example
    assert list(ml.deductions(grid, ml.STANDARD.only(code))) == []


def test_a_removed_rule_does_no_hidden_work_in_a_chain():
    grid, rules = position("7x7 B33 W24 W44"), ml.STANDARD.only("WI")
    assert list(ml.deductions(grid, rules.with_rules("WB", "BE")))
    assert all(step.chain == () for step in ml.deductions(grid, rules))


def test_no_other_classic_rule_reasons_about_closing():
    grid = position("6x6 W44 11-12-22-21")
    assert ml.hint(grid, ml.CLASSIC).technique == "EL"
    assert not list(ml.deductions(grid, ml.CLASSIC.without("EL")))


def test_no_rules_make_no_steps():
    assert ml.solve(EASY, ml.RuleSet()) == ml.Walkthrough(EASY, (), "stuck")


def test_a_plug_in_gives_hints_in_its_own_words():
    found = ml.hint(position("5x5 W22 21-22"), ml.RuleSet([StraightOn()]))
    assert (found.technique, found.lines) == ("S1", (((2, 2), (2, 3)),))
    assert found.tell(2) == "Straight On (S1): It goes {straight} on."


def test_a_plug_in_works_inside_chains():
    grid, rules = position("7x5 W22 W23 W24"), ml.STANDARD.only("WI")
    assert not isinstance(ml.hint(grid, rules), ml.Hint)
    steps = ml.hint(grid, rules.with_rules(StraightOn())).steps
    assert {link.technique for link in steps[0].chain} == {"S1"}
    assert_all_proved(steps, grid)


def _crashes(self, grid):
    raise KeyError("oops")


def _invents(self, grid):
    for step in StraightOn.deductions(self, grid):
        yield attrs.evolve(step, because=ml.Premises(pearls=[(0, 0)]))


def _contradicts_itself(self, grid):
    for step in StraightOn.deductions(self, grid):
        yield attrs.evolve(step, crosses=step.lines)


@pytest.mark.parametrize(
    ("method", "cause"), [(_crashes, "oops"), (_invents, "not on the board"), (_contradicts_itself, "both")]
)
def test_a_faulty_plug_in_is_named(method, cause):
    with pytest.raises(ml.RuleError, match=f"S1.*{cause}"):
        ml.hint(position("5x5 W22 21-22"), ml.RuleSet([altered(deductions=method)]))
