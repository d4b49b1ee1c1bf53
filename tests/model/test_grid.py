import copy
import json
import pickle

import pytest
from hypothesis import given

import masyu_logic as ml

from .. import oracle, strategies
from ..notation import EASY, HARD, images, position

GRID = position("4x3 W02 B10 01-02 10-20 x12-13 x13-23")
A, B = (0, 0), (0, 1)


def test_reading():
    assert (GRID.width, GRID.height, GRID.rows) == (4, 3, ("..W.", "B...", "...."))
    assert (GRID.whites, GRID.blacks) == (((0, 2),), ((1, 0),))
    assert GRID.lines == (((0, 1), (0, 2)), ((1, 0), (2, 0)))
    assert [GRID.pearl(cell) for cell in ((0, 2), (1, 0), A, (-1, 2), (0, 10))] == [
        "W",
        "B",
        None,
        None,
        None,
    ]
    assert set(GRID.neighbours(A)) == {(0, 1), (1, 0)}
    assert GRID.lines_at((0, 2)) == (((0, 1), (0, 2)),)
    assert GRID.is_line((0, 2), (0, 1))
    assert GRID.is_cross((1, 3), (1, 2))
    assert not GRID.is_line((0, 3), (0, 4))


def test_why_an_edge_is_blocked():
    grid = position("3x3 00-02 x11-12")
    assert grid.why_blocked(A, (-1, 0)) == ml.Premises()
    assert grid.why_blocked((1, 2), (1, 1)) == ml.Premises(crosses=grid.crosses)
    assert grid.why_blocked((0, 1), (1, 1)) == ml.Premises(lines=grid.lines)
    assert grid.why_blocked(A, B) is None
    assert grid.why_blocked(A, (1, 0)) is None


def test_edits_return_a_new_grid_and_replace_the_old_mark():
    drawn, crossed = GRID.with_line(B, A), GRID.with_cross(A, B)
    assert (A, B) not in GRID.lines + GRID.crosses
    assert drawn.lines == ((A, B), *GRID.lines)
    assert drawn.with_cross(A, B) == crossed
    assert crossed.with_line(A, B) == drawn == drawn.with_line(A, B)
    assert drawn.without_mark(A, B) == crossed.without_mark(B, A) == GRID == GRID.without_marks([])
    assert GRID.without_marks() == ml.Grid(GRID.rows)
    assert position("3x3 00-01").with_unused(B) == position("3x3 x00-02 x01-11")


def test_it_is_frozen():
    with pytest.raises(AttributeError):
        GRID.rows = ("....",)


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 100), (100, 1), (4, 3), (100, 100)])
def test_it_holds_any_drawing(width, height):
    rows = ["".join(".WB"[(row + column) % 3] for column in range(width)) for row in range(height)]
    cells = set(oracle.cells(width, height))
    edges = sorted((a, b) for a in cells for b in oracle.beside(a) if a < b and b in cells)
    grid = ml.Grid(rows, edges[::2], edges[1::2])
    assert (list(grid.rows), list(grid.lines), list(grid.crosses)) == (rows, edges[::2], edges[1::2])


def test_rotation_is_clockwise_and_reflection_is_left_to_right():
    assert GRID.rotated() == position("3x4 W22 B01 12-22 00-01 x21-31-30")
    assert GRID.reflected() == position("4x3 W01 B13 01-02 13-23 x11-10-20")
    assert len(set(images(GRID))) == 8


@given(strategies.drawings)
def test_symmetries_compose(grid):
    assert grid.rotated().rotated(3) == grid.rotated(4) == grid.reflected().reflected() == grid
    assert grid.reflected().rotated() == grid.rotated(-1).reflected()
    assert {image.id for image in images(grid)} == {grid.without_marks().id}


@given(strategies.drawings)
def test_it_is_a_value_that_survives_copying(grid):
    copies = {
        pickle.loads(pickle.dumps(grid)),
        copy.deepcopy(grid),
        ml.Grid.from_dict(json.loads(json.dumps(grid.to_dict()))),
        eval(repr(grid), {"Grid": ml.Grid}),
    }
    assert copies == {grid}


def test_grids_differ_by_size_pearls_and_marks():
    texts = ["3x2", "2x3", "3x2 W00", "3x2 B00", "3x2 00-01", "3x2 x00-01"]
    assert len(set(map(position, texts))) == len(texts)


# Saved games keep these: they must never change.
@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        (ml.Grid(["."]), "cdb4ee2aea69"),
        (GRID, "d88bb17d7d99"),
        (EASY, "4c5aaef30635"),
        (HARD, "5327ef58ce9f"),
    ],
)
def test_ids_are_frozen(grid, expected):
    assert grid.id == expected


def test_the_text_picture():
    assert str(GRID).splitlines() == [
        "    1   2   3   4",
        "  1 .   .---W   .",
        "",
        "  2 B   .   . x .",
        "    |           x",
        "  3 .   .   .   .",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], 'an object with "rows"'),
        ({"rows": []}, "one or more strings"),
        ({"rows": "..."}, "one or more strings"),
        ({"rows": [""]}, "not 0x1"),
        ({"rows": ["." * 101]}, "100x100, not 101x1"),
        ({"rows": ["."] * 101}, "100x100, not 1x101"),
        ({"rows": ["...", ".."]}, "row 2 has 2 cells, 3 expected"),
        ({"rows": ["...", ".w."]}, "'w' at r2c2"),
        ({"rows": ["..."], "lines": 3}, '"lines" must be a list'),
        ({"rows": ["..."], "lines": [[[0, 0]]]}, "an edge is two cells"),
        ({"rows": ["..."], "lines": [[[0, 0], [0, 2]]]}, "r1c1 and r1c3 are not neighbours"),
        ({"rows": ["..."], "lines": [[[0, 0], [0, 1.0]]]}, "whole numbers"),
        ({"rows": ["..."], "lines": [[[0, 0], [0, True]]]}, "whole numbers"),
        ({"rows": ["..."], "crosses": [[[0, 0], [0, -1]]]}, "off the 3x1 board"),
        ({"rows": ["..."], "lines": [[A, B]], "crosses": [[B, A]]}, "r1c1-r1c2 is both"),
    ],
)
def test_bad_data_is_refused_with_the_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        ml.Grid.from_dict(data)


@pytest.mark.parametrize("edit", [GRID.with_line, GRID.with_cross, GRID.without_mark])
def test_an_edit_off_the_board_is_refused(edit):
    with pytest.raises(ValueError, match="off the 4x3 board"):
        edit((0, 3), (0, 4))


def test_a_pearl_is_added_recoloured_and_removed_under_the_marks():
    grid = ml.Grid(["B..", "..."], [((0, 0), (0, 1))])
    assert grid.with_pearl((1, 2), "W").rows == ("B..", "..W")
    assert grid.with_pearl((0, 0), "W") == ml.Grid(["W..", "..."], grid.lines)
    assert grid.with_pearl((0, 0), None).rows == ("...", "...")
    with pytest.raises(ValueError, match="off the 3x2 board"):
        grid.with_pearl((2, 0), "W")
    with pytest.raises(ValueError, match="a pearl is"):
        grid.with_pearl((0, 0), "white")
