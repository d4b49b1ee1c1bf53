"""Boards of every look are read exactly, and no wrong reading goes without a warning."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps

import masyu_logic as ml

from .painter import PALETTES, STYLES, in_window, painted, photographed, random_position, saved, theme, worn
from .programs import sketches, themes
from .samples import PART, PUZZLE, SOLVED, readings
from .sketches import sketched
from .survey import outcome


def read(picture):
    [reading] = readings(saved(picture))
    return reading


def assert_sure(picture, grid):
    reading = read(picture)
    assert (reading.grid, reading.describe(), reading.doubts) == (grid, "", ())


@pytest.mark.parametrize(
    "grid", [PUZZLE, PART, pytest.param(SOLVED, marks=pytest.mark.slow)], ids=["bare", "part", "solved"]
)
@pytest.mark.parametrize("style", sorted(set(STYLES)))
def test_rulings(style, grid):
    assert_sure(painted(grid, theme(style=style, thickness=0.14, radius=0.3)), grid)


@pytest.mark.parametrize("palette", PALETTES, ids=lambda palette: palette[0])
def test_colours(palette):
    colours = dict(zip(("paper", "ruling", "white", "black", "rim"), palette, strict=False))
    assert read(painted(SOLVED, theme(**colours, line=palette[-1][0]))).grid == SOLVED


@pytest.mark.parametrize(
    "look",
    [
        {"aspect": 1.3, "oval": True},
        {"aspect": 0.8},
        {"thickness": 0.3, "line": "#000000"},
        {"thickness": 0.3, "line": "#000000", "on_top": False},
        {"cell": 14},
        {"cell": 150},
        {"numbers": True, "frame": False},
    ],
    ids=str,
)
def test_shapes(look):
    assert read(painted(SOLVED, theme(**look))).grid == SOLVED


@pytest.mark.slow
@pytest.mark.parametrize("habit", ["graph paper", "shaded inside", "header cells", "stones", "pencil"])
def test_habits(habit):
    assert read(sketched(SOLVED, [habit], 40, random.Random(0))).grid == SOLVED


def test_a_tilted_photograph_and_a_window():
    rng = random.Random(0)
    for picture in (photographed(painted(SOLVED), rng), in_window(painted(SOLVED), rng)):
        assert readings(saved(picture, "JPEG", quality=60))[0].grid == SOLVED


def test_a_loop_that_covers_most_of_a_ruling_in_one_direction():
    comb = ml.solutions(ml.Grid(["......", "WWW.W.", "...WW.", "..W...", ".....W", "..W..."]))[0]
    assert_sure(painted(comb, theme(style="through", thickness=0.14, radius=0.3)), comb)


def test_boards_come_in_reading_order():
    grids = [PUZZLE.rotated(turns) for turns in range(4)]
    page = Image.new("RGB", (900, 900), "white")
    for grid, corner in zip(grids, [(0, 20), (450, 0), (10, 450), (450, 470)], strict=True):
        page.paste(painted(grid), corner)
    assert [(each.board, each.grid) for each in readings(saved(page))] == list(enumerate(grids, 1))


def test_a_players_mistake_is_kept():
    cells = [(row, column) for row in range(PUZZLE.height) for column in range(PUZZLE.width)]
    edges = [(a, b) for a in cells for b in PUZZLE.neighbours(a) if not (PUZZLE.pearl(a) or PUZZLE.pearl(b))]
    wrong = PUZZLE.with_marks(lines=[next(edge for edge in edges if not SOLVED.is_line(*edge))])
    assert_sure(painted(wrong), wrong)


def test_inverted_colours_are_swapped_back_aloud():
    reading = read(ImageOps.invert(painted(PUZZLE)))
    assert reading.grid == PUZZLE
    assert "black and white were swapped" in reading.describe()


def test_several_solutions_are_reported_and_not_forced():
    loose = ml.Grid(["B.....", "......", "..W...", "......", "...W..", ".....B"])
    reading = read(painted(loose))
    assert reading.grid == loose
    assert "several solutions" in reading.describe()
    assert ml.cell_name(reading.doubts[0]) in reading.describe()


def test_no_solution_is_reported():
    impossible = PUZZLE.with_pearl((0, 0), "W").with_pearl((0, PUZZLE.width - 1), "B")
    reading = read(painted(impossible))
    assert reading.grid == impossible
    assert "no solution" in reading.describe()


@pytest.mark.slow
def test_a_board_that_is_cut_off_is_reported():
    picture = painted(PUZZLE)
    assert "runs off the edge" in read(picture.crop((0, 0, picture.width, 8 * 36 + 14))).describe()


def test_a_stray_symbol_is_named():
    cell = next((2, column) for column in range(1, PUZZLE.width) if not PUZZLE.pearl((2, column)))
    reading = read(painted(PUZZLE, theme(ruling="#000000"), [(cell, 8)]))
    assert (reading.grid, reading.doubts) == (PUZZLE, (cell,))


def test_lines_in_a_second_paler_ink_are_not_crosses():
    some, rest = (PUZZLE.with_marks(lines=SOLVED.lines[start::2]) for start in (0, 1))
    assert read(ImageChops.darker(painted(some), painted(rest, theme(line="#d0e8d0")))).grid == SOLVED


def test_very_broad_lines():
    grid = PUZZLE.with_marks(lines=SOLVED.lines[::3])
    assert read(painted(grid, theme(thickness=0.62, line="#99ccff", radius=0.26, on_top=False))).grid == grid


def test_a_scan_in_black_and_white_has_no_false_crosses():
    tilted = painted(PUZZLE, theme(cell=60, ruling="#000000")).rotate(1.3, Image.BICUBIC, fillcolor="white")
    assert read(tilted.convert("L").point(lambda grey: 255 * (grey > 170))).grid == PUZZLE


@pytest.mark.parametrize(
    ("shape", "box", "named"),
    [
        ("ellipse", (80, 44, 100, 64), "r1c2"),
        ("rectangle", (145, 109, 179, 143), "r3c4"),
        ("rectangle", (178, 108, 182, 144), "r3c4–r3c5"),
    ],
    ids=["grey pearl", "block", "wall"],
)
def test_the_signs_of_a_variant_are_named(shape, box, named):
    picture = painted(PUZZLE)
    getattr(ImageDraw.Draw(picture), shape)(box, "#000000" if "–" in named else "#bbbbbb")
    assert named in read(picture).describe()


@pytest.mark.slow
def test_numbered_pearls_are_another_puzzle():
    other = PUZZLE.with_pearl((0, 0), "W").with_pearl((0, PUZZLE.width - 1), "B")
    with pytest.raises(ml.ParseError, match="numbers or other symbols"):
        read(painted(other, labels=[(cell, 2 + sum(cell) % 7) for cell in other.whites + other.blacks]))


@pytest.mark.slow
def test_prose_is_no_board():
    page, rng = Image.new("RGB", (900, 460), "white"), random.Random(0)
    words = "look for one good loop of goose food to open a book on 100 moons"
    text = "\n".join(" ".join(rng.choices(words.split(), k=22)) for _ in range(19))
    ImageDraw.Draw(page).multiline_text((10, 10), text, "black", ImageFont.load_default(20))
    with pytest.raises(ml.ParseError, match="no Masyu board"):
        read(page)


@pytest.mark.slow
@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.sampled_from([themes, sketches]), st.integers(0, 1 << 30))
def test_nothing_is_misread_in_silence(program, seed):
    rng = random.Random(seed)
    [(picture, cell, grid)] = program([random_position(rng, 10)], rng)
    assert outcome(worn(picture, cell, rng)[1], grid) != "wrong in silence"
