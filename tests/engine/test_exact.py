import random

import pytest
from hypothesis import given, settings

import masyu_logic as ml

from .. import oracle, strategies
from ..notation import AMBIGUOUS, HARD, UNSOLVABLE, marked, position

# The number of cycles in a grid graph.
COUNTS = [(1, 1, 0), (4, 1, 0), (2, 2, 1), (3, 2, 3), (3, 3, 13), (4, 4, 213), (5, 4, 1049), (5, 5, 9349)]


def loops(grids):
    return [frozenset(grid.lines) for grid in grids]


@pytest.mark.parametrize(("width", "height", "count"), COUNTS)
def test_an_empty_board_has_the_known_number_of_loops(width, height, count):
    rows = ["." * width] * height
    found = loops(ml.solutions(ml.Grid(rows), limit=10_000, budget=10**7))
    assert len(found) == oracle.count(rows) == count
    assert set(found) == oracle.solutions(rows)


@settings(max_examples=300)
@given(strategies.positions | strategies.drawings)
def test_solutions_are_the_oracles(grid):
    expected = oracle.solutions(grid.rows, grid.lines, grid.crosses)
    found = ml.solutions(grid, limit=40)
    assert len(found) == len(set(found)) == min(40, len(expected))
    assert set(loops(found)) <= expected
    assert all(solution.rows == grid.rows for solution in found)


@settings(max_examples=200)
@given(strategies.any_pearls | strategies.unique_positions | strategies.drawings)
def test_verify_counts_the_solutions_of_the_pearls_alone(grid):
    verdict, expected = ml.verify(grid), oracle.solutions(grid.rows)
    count = min(2, len(expected))
    assert verdict.status == ("unsolvable", "unique", "ambiguous")[count]
    assert len(set(loops(verdict.solutions)) & expected) == len(verdict.solutions) == count
    swapped = [row.translate(str.maketrans("WB", "BW")) for row in grid.rows]
    assert verdict.colours_swapped == (not expected and oracle.count(swapped) > 0)


def test_the_limit_is_two_unless_given():
    assert [len(ml.solutions(AMBIGUOUS, *limit)) for limit in ((), (0,), (5,))] == [2, 0, 5]
    with pytest.raises(ValueError, match="from 0"):
        ml.solutions(AMBIGUOUS, -1)


def test_a_spent_budget_is_never_a_count():
    statuses = {ml.verify(AMBIGUOUS, budget=budget).status for budget in range(0, 400, 3)}
    assert statuses == {"unknown", "ambiguous"}
    for limit in ({"budget": 0}, {"time_limit": 0}):
        with pytest.raises(ml.BudgetExceeded):
            ml.solutions(HARD, **limit)
    with pytest.raises(ml.BudgetExceeded):
        ml.mistakes(HARD, budget=0)


@settings(max_examples=300)
@given(strategies.drawings | strategies.near_solutions)
def test_taking_back_the_mistakes_is_enough_and_each_is_needed(grid):
    found = ml.mistakes(grid)
    if not oracle.count(grid.rows):
        assert isinstance(found, ml.Unsolvable)
    elif oracle.count(grid.rows, grid.lines, grid.crosses):
        assert found is None
    else:
        assert found == ml.hint(grid)
        kept = found.repaired
        assert kept.with_marks(found.lines, found.crosses) == grid
        assert oracle.count(kept.rows, kept.lines, kept.crosses)
        assert not any(oracle.count(kept.rows, (*kept.lines, edge), kept.crosses) for edge in found.lines)
        assert not any(oracle.count(kept.rows, kept.lines, (*kept.crosses, edge)) for edge in found.crosses)


@settings(max_examples=300)
@given(strategies.drawings | strategies.near_solutions)
def test_of_the_smallest_repairs_the_one_that_keeps_the_earliest_marks_is_given(grid):
    def order(edges):
        return sorted(edges, key=lambda edge: (edge[0][0] != edge[1][0], edge))

    marks, lines = [*order(grid.lines), *order(grid.crosses)], set(grid.lines)
    repairs = [[(e in loop) != (e in lines) for e in marks] for loop in oracle.solutions(grid.rows)]
    best = min(repairs, key=lambda broken: (sum(broken), broken), default=[])
    if 0 < sum(best) <= 6:
        found = ml.mistakes(grid)
        assert [edge in found.lines + found.crosses for edge in marks] == best


@given(strategies.unique_puzzles)
def test_on_a_unique_puzzle_every_wrong_mark_is_named(grid):
    [loop], edges = oracle.solutions(grid.rows), oracle.edges(grid.width, grid.height)
    lines, crosses = edges[::3], edges[1::3]
    found = ml.mistakes(grid.with_marks(lines, crosses))
    assert (set(found.lines), set(found.crosses)) == (set(lines) - loop, set(crosses) & loop)


def test_any_valid_loop_is_no_mistake():
    for loop in oracle.solutions(AMBIGUOUS.rows):
        assert ml.mistakes(AMBIGUOUS.with_marks(loop)) is None
        assert ml.hint(AMBIGUOUS.with_marks(loop)) == ml.Solved()


def test_of_two_marks_that_are_wrong_only_together_one_goes():
    found = ml.mistakes(position("5x5 W22 21-22-12"))
    assert len(found.lines) == 1


def test_marks_are_not_blamed_for_bad_pearls():
    assert ml.mistakes(marked(UNSOLVABLE, "00-01")) == ml.Unsolvable()


def test_a_mistake_that_only_parity_shows_is_found_on_an_open_board():
    # Clauses about single cells alone would need an exponential proof that the ends cannot pair up.
    grid = position("10x10 W64 W65 W71 W87 61-63 66-76 70-80 72-74 97-98 x76-77")
    assert ml.solutions(grid, budget=20_000) == []
    assert ml.hint(grid).kind == "mistake"


def test_the_loops_round_scattered_pearls_are_joined_after_the_parity_clauses_are_added():
    rng, pearls = random.Random(1), {}
    while len(pearls) < 100:
        row, column = rng.randrange(1, 49), rng.randrange(1, 49)
        if all(abs(row - r) + abs(column - c) > 2 for r, c in pearls):
            pearls[row, column] = rng.choice("WB")
    grid = ml.Grid(["".join(pearls.get((r, c), ".") for c in range(50)) for r in range(50)])
    assert ml.verify(grid, budget=50_000).status == "ambiguous"
