"""The what-if told is the shortest, and what the search remembers changes nothing."""

import pytest
from hypothesis import given, settings

import masyu_logic as ml
from masyu_logic.search.what_ifs import Search

from .. import oracle, strategies
from ..notation import HARD, OTHER_HARD, position, puzzle
from ..techniques.proofs import assert_all_proved, with_links

# With fewer named techniques there are more what-ifs to look at.
FEW = ml.CLASSIC.with_rules("IO", "OC", "EC", "BN", "CR", "WI", "NW")
PUZZLES = pytest.mark.parametrize("grid", [HARD, OTHER_HARD], ids=["hard", "other hard"])


def length(step):
    return len(list(with_links(step.chain)))


def positions(grid, rules):
    for step in ml.solve(grid, rules).steps:
        yield grid, step
        grid = step.apply(grid)


@PUZZLES
def test_no_listed_what_if_is_much_shorter_than_the_one_told(grid):
    told = [(now, step) for now, step in positions(grid, FEW) if step.technique == "WI"]
    assert told
    for now, step in told:
        assert length(step) <= max(1, min(map(length, ml.deductions(now, FEW)))) + 1


@pytest.mark.parametrize("rules", [FEW, ml.STANDARD], ids=["few", "standard"])
@PUZZLES
def test_a_solve_takes_the_steps_that_fresh_hints_give(grid, rules):
    last = None
    for now, step in positions(grid, rules):
        if step.cost > 1:
            assert ml.hint(now, rules, last_move=last).steps == (step,)
        last = step.focus


def test_remembered_trials_change_no_step_of_a_large_solve(monkeypatch):
    grid = ml.catalogue(edition=1)[960].grid
    remembering = ml.solve(grid)
    monkeypatch.setattr(Search.__init__, "__defaults__", (False,))
    assert sum(step.technique == "WI" for step in remembering.steps) > 2
    assert ml.solve(grid) == remembering


def test_a_line_that_every_solution_has_is_deduced_or_revealed():
    grid, shared = ml.parse("https://puzz.link/p?masyu/7/7/06090002i00000160"), ((2, 6), (3, 6))
    assert shared in ml.solve(grid).final.lines
    stalled = ml.hint(ml.solve(grid, ml.CLASSIC).final, ml.CLASSIC)
    assert stalled.reveal
    assert not ml.solutions(grid.with_cross(*stalled.reveal))
    assert "a reveal, not a deduction" in stalled.text
    assert "reveal" not in stalled.tell(1)


@settings(max_examples=60)
@given(strategies.positions)
def test_an_ambiguous_board_reveals_a_line_exactly_when_one_is_left(grid):
    final = ml.solve(grid, ml.CLASSIC).final
    if isinstance(found := ml.hint(final, ml.CLASSIC), ml.Ambiguous):
        undrawn = set(found.solutions[0].lines) - set(final.lines)
        shared = {
            edge for edge in undrawn if not oracle.count(grid.rows, final.lines, (*final.crosses, edge))
        }
        assert found.reveal in (shared or {None})


@pytest.mark.parametrize("text", ["2x2", "3x2 x01-02"])
def test_the_only_loop_of_a_board_with_no_pearls_is_deduced(text):
    walk = ml.solve(position(text))
    assert walk.status == "solved"
    assert_all_proved(walk.steps, walk.grid)


@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"time_limit": 1e-4}, {"budget": 200}])
def test_a_direct_move_does_not_wait_for_the_exact_solver(limit):
    grid = puzzle("/".join(["B" + "." * 59, *(["." * 60, "..W." * 15, "." * 60] * 19), "." * 60]))
    for _ in range(2):
        found = ml.hint(grid, **limit)
        assert found.kind == "hint"
        grid = found.apply(grid)
