from statistics import mean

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


@pytest.mark.parametrize("level", ml.LEVELS[:3])
def test_the_smallest_puzzles_are_unique_by_brute_force(level):
    pearls = oracle.pearls_of(ml.generate(5, 5, level).rows).items()
    assert sum(pearls <= oracle.possible_pearls(loop).items() for loop in oracle.all_loops(5, 5)) == 1


@pytest.mark.parametrize("size", [(30, 30), (5, 30), (30, 5)])
def test_the_largest_sizes(size):
    assert ml.verify(ml.generate(*size, "easy")).status == "unique"


def test_a_seed_gives_the_same_puzzle_everywhere():
    # If this changes, so has the scale: raise its version, and rebuild the catalogue.
    assert [ml.generate(7, 7, level, seed=7).id for level in ml.LEVELS] == [
        "6792a3e8f185",
        "4402bb6dd2ed",
        "6ee0642d422b",
        "3f96165befe1",
    ]
    assert len({ml.generate(7, 7, "easy", seed) for seed in (-1, 0, 1)}) == 3


def test_no_pearl_of_an_easy_puzzle_is_spare():
    grid = ml.generate(8, 8, "easy", seed=3)
    for row, column in grid.whites + grid.blacks:
        rows = list(grid.rows)
        rows[row] = f"{rows[row][:column]}.{rows[row][column + 1 :]}"
        assert ml.rate(ml.Grid(rows)).level != "easy"


@pytest.mark.parametrize(
    ("level", "code"), [("easy", "W2"), ("easy", "EL"), ("medium", "TE"), ("medium", "OC")]
)
def test_a_lesson_needs_its_technique(level, code):
    assert ml.needs(ml.generate(8, 8, level, needs=code), code)


def test_look_aheads_do_not_stand_in_for_a_technique_that_is_needed():
    grid = ml.generate(8, 8, level="medium", seed=7, needs="IO")
    assert ml.rate(grid).level == "medium"
    assert ml.needs(grid, "IO")
    stand_ins = ("CP", "HS", "TE", "CH", "AP", "EW", "CB", "CC", "WI", "NW")
    assert ml.solve(grid, ml.STANDARD.without("IO", *stand_ins)).status == "stuck"
    with pytest.raises(ml.BudgetExceeded, match="can stand in for IO"):
        ml.generate(8, 8, needs="IO", budget=100)


@pytest.mark.parametrize("size", [(7, 7), (8, 5)])
def test_symmetric_positions(size):
    grid = ml.generate(*size, symmetric=True)
    turned = grid.rotated(2)
    assert set(grid.whites + grid.blacks) == set(turned.whites + turned.blacks)


@pytest.mark.parametrize("size", [(6, 7), (7, 6)])
def test_a_full_loop_visits_every_cell(size):
    assert len(visited(ml.generate(*size, full=True))) == 42


def pearls(grid):
    return set(oracle.pearls_of(grid.rows).items())


def test_the_usual_look_is_close_to_that_of_setters():
    grids = [ml.generate(10, 10, "easy", seed) for seed in range(20)]
    assert 0.34 < mean(len(grid.blacks) / len(pearls(grid)) for grid in grids) < 0.48
    assert 80 < mean(len(visited(grid)) for grid in grids) < 89


def has_a_motif(grid):
    """Whether one shift, of at least three cells, carries a good part of the pearls on to their like."""
    own = pearls(grid)
    shifts = [shift for step in range(3, 7) for shift in ((0, step), (step, 0))]
    matched = ({((r + down, c + across), kind) for (r, c), kind in own} & own for down, across in shifts)
    return 10 * max(map(len, matched)) >= 3 * len(own)


LOOKS = {
    "turn": lambda grid: grid.rows == tuple(row[::-1] for row in reversed(grid.rows)),
    "mirror": lambda grid: grid.rows == tuple(row[::-1] for row in grid.rows),
    "white": lambda grid: not grid.blacks,
    "black": lambda grid: not grid.whites,
    "motif": has_a_motif,
}


@pytest.mark.parametrize("style", ml.STYLES)
@pytest.mark.parametrize(
    ("width", "height", "level"), [(9, 9, "easy"), (11, 8, "easy"), (8, 9, "medium"), (8, 8, "hard")]
)
def test_a_style_shows_and_keeps_the_level(style, width, height, level):
    grid = ml.generate(width, height, level, style=style)
    assert LOOKS[style](grid)
    assert ml.rate(grid).level == level


@pytest.mark.parametrize("style", ml.STYLES)
@pytest.mark.parametrize("size", [(8, 8), (10, 7)])
def test_a_style_goes_with_a_full_loop(style, size):
    grid = ml.generate(*size, "easy", style=style, full=True)
    assert LOOKS[style](grid)
    assert len(visited(grid)) == size[0] * size[1]


def test_a_full_loop_on_an_odd_width_is_mirrored_top_to_bottom():
    grid = ml.generate(7, 8, "easy", style="mirror", full=True)
    assert grid.rows == grid.rows[::-1]
    assert len(visited(grid)) == 56


def draft(rows):
    return ml.Grid(rows.split())


LETTER = draft("........ ........ ..WWWW.. ........ ...B.... ........ ........ ........")
CORNER = draft("B....... ........ ........ ........ ........ ........ ........ ........")
EASY = draft("...B.. W..... ..B..B ...... ...W.W B.....")


@pytest.mark.parametrize("level", ml.LEVELS[:3])
def test_a_draft_is_finished_at_its_level(level):
    grid = ml.generate(8, 8, level, keep=LETTER)
    assert pearls(LETTER) < pearls(grid)
    assert ml.rate(grid).level == level


@pytest.mark.parametrize("style", ["turn", "mirror", "black", "motif"])
def test_a_draft_is_finished_in_a_style(style):
    grid = ml.generate(8, 8, "easy", keep=CORNER, style=style)
    assert pearls(CORNER) < pearls(grid)
    assert LOOKS[style](grid)
    assert len(visited(grid)) >= 0.6 * 64


def test_a_draft_goes_with_the_other_options():
    grid = ml.generate(8, 8, "easy", keep=CORNER, symmetric=True, full=True)
    assert pearls(CORNER) < pearls(grid)
    assert {cell for cell, _ in pearls(grid)} == {cell for cell, _ in pearls(grid.rotated(2))}
    assert len(visited(grid)) == 64


@settings(max_examples=12)
@given(st.integers(0, 99), st.randoms(use_true_random=False))
def test_any_part_of_a_puzzle_can_be_finished(seed, random):
    rows = ml.generate(7, 7, "easy", seed).rows
    part = ml.Grid(["".join(random.choice([cell, "."]) for cell in row) for row in rows])
    grid = ml.generate(7, 7, "easy", keep=part)
    assert pearls(part) <= pearls(grid)
    assert ml.rate(grid).level == "easy"


def test_a_finished_draft_gains_only_what_an_easier_level_needs():
    hard = ml.generate(8, 8, "hard")
    assert ml.generate(8, 8, "hard", 5, keep=ml.solutions(hard)[0]) == hard
    eased = ml.generate(8, 8, "medium", keep=hard)
    assert pearls(hard) < pearls(eased)
    assert ml.rate(eased).level == "medium"


@pytest.mark.parametrize(
    ("keep", "wishes", "cause"),
    [
        (LETTER, {"width": 9}, "draft is 8x8, but the size asked for is 9x8"),
        (LETTER, {"style": "white"}, "row 5, column 4 is not white"),
        (draft("..... B...W ..... ..... ....."), {"style": "mirror"}, "column 1 and row 2, column 5 differ"),
        (draft("W.... ..... ..... ..... ....."), {}, "no loop fits the draft"),
        (draft("..... ..... ..B.. ..... ....."), {"style": "turn"}, "centre"),
        (EASY, {"level": "expert"}, "already a puzzle"),
    ],
)
def test_a_draft_that_cannot_be_finished_names_its_cause(keep, wishes, cause):
    with pytest.raises(ValueError, match=cause):
        ml.generate(**{"width": keep.width, "height": keep.height, "keep": keep, **wishes})


def test_a_hopeless_draft_ends_within_its_budget():
    corners = draft("B...B ..... ..... ..... B....")
    with pytest.raises(ml.BudgetExceeded, match="no 5x5 expert puzzle with the draft's pearls"):
        ml.generate(5, 5, "expert", keep=corners, budget=5000)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"width": 4}, "5x5 to 30x30"),
        ({"height": 31}, "5x5 to 30x30"),
        ({"level": "fiendish"}, "unknown level"),
        ({"full": True}, "one side must be even"),
        ({"style": "plaid"}, "unknown style 'plaid': choose turn, mirror"),
        ({"width": 8, "style": "turn", "full": True}, "survives a half turn"),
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
