"""Every deduction, chain link and contradiction follows from its cited premises alone."""

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml

from .. import strategies
from ..notation import HARD, OTHER_HARD, position
from .proofs import assert_all_proved, assert_proved, with_links

DIRECT = ml.STANDARD.without("WI", "NW")
anything = strategies.positions | strategies.unique_positions | strategies.drawings
some_rules = st.sets(st.sampled_from(DIRECT.codes)).map(lambda codes: ml.STANDARD.only(*codes, "WI", "NW"))


@settings(max_examples=300)
@given(anything)
def test_each_rule_is_sound_on_any_drawing(grid):
    for rule in DIRECT:
        for step in rule.deductions(grid):
            assert (step.technique, step.name) == (rule.code, rule.name)
            assert_proved(step, grid)


@settings(max_examples=150)
@given(anything)
def test_everything_on_offer_is_proved(grid):
    for step in ml.deductions(grid):
        assert_proved(step, grid)


@settings(max_examples=150)
@given(anything | strategies.unique_puzzles, some_rules)
def test_walkthroughs_are_proved_and_use_only_their_rules(grid, rules):
    steps = ml.solve(grid, rules).steps
    assert_all_proved(steps, grid)
    assert {step.technique for step in with_links(steps)} <= set(rules.codes)


@pytest.mark.parametrize("grid", [HARD, OTHER_HARD], ids=["hard", "other hard"])
def test_long_chains_are_proved(grid):
    walk = ml.solve(grid, ml.CLASSIC.with_rules("IO", "WI", "NW"))
    assert walk.status == "solved"
    assert max(len(step.chain) for step in walk.steps) > 2
    assert_all_proved(walk.steps, grid)


def test_a_nested_what_if_holds_simple_ones():
    grid, rules = position("7x3 B22 02-22"), ml.STANDARD.only("WI", "NW")
    [step] = ml.hint(grid, rules).steps
    assert step.technique == "NW"
    assert {link.technique for link in step.chain} == {"WI"}
    assert not isinstance(ml.hint(grid, rules.without("NW")), ml.Hint)


def test_a_what_if_costs_more_as_its_chain_grows():
    what_ifs = sorted((len(step.chain), step.cost) for step in ml.solve(HARD).steps if step.technique == "WI")
    assert what_ifs[0][0] < what_ifs[-1][0]
    assert what_ifs[0][1] < what_ifs[-1][1]


@settings(max_examples=60)
@given(strategies.positions)
def test_direct_rules_mark_the_same_under_every_symmetry(grid):
    def marks(rule, image):
        steps = list(rule.deductions(image))
        lines, crosses = [e for s in steps for e in s.lines], [e for s in steps for e in s.crosses]
        return image.without_marks().with_marks(lines, crosses)

    for rule in DIRECT:
        assert marks(rule, grid.rotated()) == marks(rule, grid).rotated(), f"{rule}\n{grid}"
        assert marks(rule, grid.reflected()) == marks(rule, grid).reflected(), f"{rule}\n{grid}"


@pytest.mark.parametrize("size", ["5x5", "7x7"])
@pytest.mark.parametrize("dropped", ["pearls", "lines"])
def test_the_proof_checker_notices_a_missing_premise(size, dropped):
    grid = position(f"{size} W22 21-22")
    [step] = ml.STANDARD["WC"].deductions(grid)
    with pytest.raises(AssertionError):
        assert_proved(attrs.evolve(step, because=attrs.evolve(step.because, **{dropped: ()})), grid)
