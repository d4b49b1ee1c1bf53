import ast
from contextlib import closing
from pathlib import Path
from random import Random

import attrs
import pytest
from hypothesis import given, settings

import masyu_logic as ml
from masyu_logic.testing import UnsoundRule, assert_sound, judge
from masyu_logic.testing.positions import solved_grid

from .. import oracle, strategies
from .puzzles import made
from .side_line import SideLine


@pytest.mark.parametrize("rule", ml.STANDARD, ids=lambda rule: rule.code)
def test_every_built_in_rule_is_sound(rule):
    assert assert_sound(rule, deductions=20) >= 20


def test_a_sound_plug_in_passes():
    assert assert_sound(SideLine(), deductions=50) >= 50


class Threaded(ml.Rule):
    """A popular error: two whites side by side lie on one line."""

    code, name, cost = "TH", "Threaded", 3

    def deductions(self, grid):
        for row, column in grid.whites:
            if grid.pearl(other := (row, column + 1)) == "W":
                pair = [(row, column), other]
                yield self.deduce(other, "They join.", lines=[pair], because=ml.Premises(pearls=pair))


def test_an_unsound_rule_is_shown_a_small_counterexample():
    with pytest.raises(UnsoundRule, match=r"rule TH \(Threaded\) is unsound: it draws") as caught:
        assert_sound(Threaded())
    found = caught.value
    assert found.grid.width * found.grid.height <= 12
    assert (len(found.grid.whites), found.grid.blacks, found.grid.lines) == (2, (), ())
    assert found.deduction in Threaded().deductions(found.grid)
    assert not ml.check(found.loop)
    assert found.loop.whites == found.deduction.because.pearls
    assert not found.loop.is_line(*found.deduction.lines[0])
    assert str(found.loop) in str(found)


class Altered(ml.Rule):
    """Another rule's deductions, changed."""

    code, name, cost = "AL", "Altered", 3

    def __init__(self, source, change):
        self.source, self.change = source, change

    def deductions(self, grid):
        return map(self.change, self.source(grid))


def citing(**facts):
    return lambda step: attrs.evolve(step, because=attrs.evolve(step.because, **facts))


def test_a_true_move_with_too_few_premises_is_unsound():
    with pytest.raises(UnsoundRule, match="it draws") as caught:
        assert_sound(Altered(SideLine().deductions, citing(pearls=())))
    assert not caught.value.loop.blacks


def test_a_premise_must_be_on_the_board():
    with pytest.raises(UnsoundRule, match="cites the cross r1c1-r1c2, which is not on the board"):
        assert_sound(Altered(SideLine().deductions, citing(crosses=[((0, 0), (0, 1))])))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda step: {"chain": step.chain[1:]}, "not on the board|the chain does not give"),
        (lambda step: {"chain": (citing(pearls=(), lines=(), crosses=())(step.chain[-1]),)}, "at link 1"),
        (lambda step: {"contradiction": attrs.evolve(step.contradiction, because=ml.Premises())}, "is none"),
    ],
)
def test_a_what_if_with_the_right_conclusion_still_needs_a_true_chain(change, fault):
    grid = ml.solve(made("hard"), ml.STANDARD.without("WI", "NW")).final
    what_if = next(step for step in ml.deductions(grid) if len(step.chain) > 1)

    def source(position):
        return [what_if] if position == grid else []

    assert assert_sound(Altered(source, lambda step: step), examples=[grid], positions=1) == 1
    with pytest.raises(UnsoundRule, match=fault):
        assert_sound(Altered(source, lambda s: attrs.evolve(s, **change(s))), examples=[grid], positions=1)


class Rare(Threaded):
    def deductions(self, grid):
        return super().deductions(grid) if "W" * 13 in "/".join(grid.rows) else ()


def test_a_rule_that_never_fires_fails_until_it_is_given_an_example():
    with pytest.raises(AssertionError, match="never fired in 60 positions"):
        assert_sound(Rare(), positions=60)
    upright = ml.Grid(["..."] + [".W."] * 13 + ["..."] * 2)
    with pytest.raises(UnsoundRule):
        assert_sound(Rare(), examples=[upright], positions=1)


@settings(max_examples=150)
@given(strategies.drawings)
def test_the_judge_agrees_with_brute_force(grid):
    pearls = {cell: grid.pearl(cell) for cell in grid.whites + grid.blacks}
    with closing(judge.Judge(grid.width, grid.height)) as referee:
        # The same judge answers twice, so that what it learned must hold for other pearls.
        for rows, facts in ((grid.rows, pearls), (["." * grid.width] * grid.height, {})):
            loop = referee.loop(facts, grid.lines, grid.crosses)
            assert (loop is not None) == bool(oracle.count(rows, grid.lines, grid.crosses))
            assert loop is None or not ml.check(ml.Grid(rows, loop, grid.crosses))


def test_the_judge_imports_nothing_of_the_library():
    for node in ast.walk(ast.parse(Path(judge.__file__).read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0)
            assert "masyu" not in ast.unparse(node)


def test_the_hunt_starts_from_real_solutions():
    random = Random(0)
    assert not any(ml.check(solved_grid(random.randint(4, 9), 6, random)) for _ in range(40))
