import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml

from .. import oracle


def visited(grid):
    (solution,) = ml.solutions(grid)
    return {cell for line in solution.lines for cell in line}


@settings(max_examples=15)
@given(st.integers(5, 12), st.integers(5, 12), st.sampled_from(ml.LEVELS[:3]), st.integers())
def test_a_puzzle_is_unique_at_its_level_and_fills_the_board(width, height, level, seed):
    grid = ml.generate(width, height, level, seed)
    assert (grid.width, grid.height, grid.lines, grid.crosses) == (width, height, (), ())
    assert ml.rate(grid).level == level
    assert len(grid.whites + grid.blacks) >= 3
    assert len(visited(grid)) >= 0.75 * width * height


@pytest.mark.parametrize("level", ml.LEVELS)
def test_the_smallest_puzzles_are_unique_by_brute_force(level):
    pearls = oracle.pearls_of(ml.generate(5, 5, level).rows).items()
    assert sum(pearls <= oracle.possible_pearls(loop).items() for loop in oracle.all_loops(5, 5)) == 1


@pytest.mark.parametrize("size", [(30, 30), (5, 30), (30, 5)])
def test_the_largest_sizes(size):
    assert ml.verify(ml.generate(*size, "easy")).status == "unique"


def test_a_seed_gives_the_same_puzzle_everywhere():
    # If this changes, so has the scale: raise its version, and rebuild the catalogue.
    assert [ml.generate(7, 7, level, seed=7).id for level in ml.LEVELS] == [
        "c31c23cbada0",
        "162768657f0a",
        "2478fab2e30a",
        "4f7eb9f5eb5d",
    ]
    assert len({ml.generate(7, 7, "easy", seed) for seed in (-1, 0, 1)}) == 3


def test_no_pearl_of_an_easy_puzzle_is_spare():
    grid = ml.generate(8, 8, "easy", seed=3)
    for row, column in grid.whites + grid.blacks:
        rows = list(grid.rows)
        rows[row] = f"{rows[row][:column]}.{rows[row][column + 1 :]}"
        assert ml.rate(ml.Grid(rows)).level != "easy"


@pytest.mark.parametrize(
    ("level", "code"), [("easy", "W2"), ("easy", "EL"), ("medium", "IO"), ("medium", "BN")]
)
def test_a_lesson_needs_its_technique(level, code):
    assert ml.needs(ml.generate(8, 8, level, needs=code), code)


@pytest.mark.parametrize("size", [(7, 7), (8, 5)])
def test_symmetric_positions(size):
    grid = ml.generate(*size, symmetric=True)
    turned = grid.rotated(2)
    assert set(grid.whites + grid.blacks) == set(turned.whites + turned.blacks)


@pytest.mark.parametrize("size", [(6, 7), (7, 6)])
def test_a_full_loop_visits_every_cell(size):
    assert len(visited(ml.generate(*size, full=True))) == 42


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"width": 4}, "5x5 to 30x30"),
        ({"height": 31}, "5x5 to 30x30"),
        ({"level": "fiendish"}, "unknown level"),
        ({"full": True}, "one side must be even"),
        ({"needs": "XX"}, "unknown technique"),
        ({"needs": "WI"}, "belongs to the hard level"),
        ({"needs": "WP"}, "WB makes all of its moves"),
        ({"rules": ml.CLASSIC}, "no technique of the medium level"),
    ],
)
def test_an_impossible_request_names_its_cause(request_, cause):
    with pytest.raises(ValueError, match=cause):
        ml.generate(**{"width": 7, "height": 7, **request_})


def test_a_hopeless_request_ends_within_its_budget():
    with pytest.raises(ml.BudgetExceeded, match="no 5x5 expert puzzle that needs BG"):
        ml.generate(5, 5, "expert", needs="BG", budget=5000)
