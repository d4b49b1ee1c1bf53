import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic.research import why

from .. import oracle, strategies
from .puzzles import FRAME, OPEN, edge, made


def assert_proves(answer):
    """The steps follow in order, end with the verdict, and none is idle."""
    grid = answer.grid
    for step in answer.steps:
        assert set(step.because.lines) <= set(grid.lines)
        assert set(step.because.crosses) <= set(grid.crosses)
        grid = step.apply(grid)
    if answer.verdict == "line":
        assert grid.is_line(*answer.edge)
        needed = {answer.edge}
    else:
        assert grid.why_blocked(*answer.edge) is not None
        needed = {answer.edge, *grid.lines_at(answer.edge[0]), *grid.lines_at(answer.edge[1])}
    for step in reversed(answer.steps):
        assert needed & {*step.lines, *step.crosses}
        needed |= {*step.because.lines, *step.because.crosses}


@pytest.mark.parametrize("level", ["easy", "hard", "expert"])
def test_every_edge_of_a_puzzle_has_a_proof(level):
    grid = made(level, 6)
    (solution,) = ml.solutions(grid)
    for asked in oracle.edges(6, 6):
        answer = why(grid, asked)
        assert answer.proved
        assert answer.verdict == ("line" if asked in solution.lines else "cross")
        assert_proves(answer)


@settings(max_examples=80)
@given(strategies.positions, st.data())
def test_the_verdict_agrees_with_brute_force(grid, data):
    asked = data.draw(st.sampled_from(sorted(oracle.edges(grid.width, grid.height))))
    rest = grid.without_mark(*asked)
    can_use = oracle.count(rest.rows, [*rest.lines, asked], rest.crosses) > 0
    can_avoid = oracle.count(rest.rows, rest.lines, [*rest.crosses, asked]) > 0
    answer = why(grid, asked)
    assert answer.verdict == ("unforced" if can_use and can_avoid else "line" if can_use else "cross")
    if answer.proved:
        assert_proves(answer)


def test_a_proof_has_only_what_the_edge_needs():
    answer = why(FRAME, edge("r1c2-r1c1"))
    assert [step.focus for step in answer.steps] == [(0, 0)]
    assert answer.tell().startswith("r1c1–r1c2 is a line.\n1. ")
    assert answer.tell(language="ja").startswith("r1c1–r1c2には線が通ります。")
    assert answer.table.column("text") == [answer.steps[0].text]


def test_an_unforced_edge_comes_with_a_loop_each_way():
    answer = why(OPEN, asked := edge("r1c3-r1c4"))
    assert (answer.verdict, answer.proved) == ("unforced", False)
    assert [solution.is_line(*asked) for solution in answer.solutions] == [True, False]
    assert not any(map(ml.check, answer.solutions))
    assert len(set(answer.table.column("loop"))) == 2


def test_a_mark_on_the_edge_itself_is_set_aside():
    asked = edge("r1c1-r1c2")
    assert why(FRAME.with_line(*asked), asked) == why(FRAME.with_cross(*asked), asked) == why(FRAME, asked)


def test_an_edge_shut_by_a_full_cell_needs_no_step():
    answer = why(ml.solutions(FRAME)[0], edge("r1c2-r2c2"))
    assert (answer.verdict, answer.proved, answer.steps) == ("cross", True, ())
    assert "two other lines" in answer.text


def test_no_proof_is_claimed_beyond_the_rules_or_the_budget():
    for answer in (why(FRAME, edge("r1c1-r1c2"), ml.RuleSet()), why(FRAME, edge("r1c1-r1c2"), budget=0)):
        assert (answer.verdict, answer.proved) == ("line", False)
        assert "no proof" in answer.text


def test_nothing_is_proved_from_a_false_position():
    assert why(FRAME.with_line((2, 2), (2, 3)), edge("r1c1-r1c2")).verdict == "mistake"
    assert why(ml.Grid(["W..", "...", "..."]), edge("r1c1-r1c2")).verdict == "unsolvable"
    with pytest.raises(ValueError, match="r5c5-r5c6 is off the 5x5 board"):
        why(FRAME, edge("r5c5-r5c6"))
