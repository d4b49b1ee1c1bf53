"""Grids as programs keep them: matrices in JSON or Python, and compact drawings."""

import json
import pprint

import pytest
from hypothesis import assume, given

from masyu_logic import Grid, ParseError, parse

from .boards import ANSWERS, LINK, OTHER, POSITION, PUZZLE, ROWS, SOLVED, TYPED, grids, read_all


def matrix(*symbols):
    return [[symbols[".WB".index(cell)] for cell in row] for row in ROWS]


DIGITS = matrix(0, 1, 2)
MATRICES = [
    DIGITS,
    matrix(0.0, 1.0, 2.0),
    matrix(" ", "W", "B"),
    matrix(None, "w", "b"),
    matrix("", "○", "●"),
    ROWS,
]


@pytest.mark.parametrize("key", ["cells", "rows", "puzzle", "problem", "anything"])
@pytest.mark.parametrize("value", MATRICES)
def test_a_matrix_is_read_under_any_key(key, value):
    (entry,), _ = read_all(json.dumps({"title": "One", key: value, "tags": ["easy", "mine"]}))
    assert (entry.grid, entry.metadata) == (PUZZLE, {"title": "One", "tags": ["easy", "mine"]})


@pytest.mark.parametrize(
    "record",
    [
        {"rows": 5, "cols": 6, "grid": DIGITS},
        {"grid": TYPED},
        {"grid": DIGITS, "solution": matrix(1, 1, 2)},
        {"grid": DIGITS, "start": [[0, 1], [2, 2]]},
    ],
)
def test_a_record_may_hold_more_than_its_matrix(record):
    assert parse(json.dumps(record)) == PUZZLE


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"rows": 6, "grid": DIGITS}, '"rows" is 6, but the grid has 5'),
        ({"one": DIGITS, "two": list(OTHER.rows)}, "'one' and 'two' hold different puzzles"),
        ({"cells": matrix(0, 1, 1)}, "ambiguous"),
        ({"cells": [*DIGITS, [0, 0]]}, "row 6 has 2 cells"),
        ({"cells": matrix(0, 1, 3)}, "'3' at r1c1"),
        ({"cells": matrix(0, 1, "N/A")}, "'N/A' at r1c1"),
        ({"pearls": [[0, 1, 2], [2, 2, 1]]}, "holds no puzzle"),
        ({"cells": [[0, 0]] * 5000}, "100"),
    ],
)
def test_a_matrix_that_leaves_doubt_is_refused(record, cause):
    with pytest.raises(ParseError, match=f"line 1: .*{cause}"):
        parse(json.dumps(record))


@pytest.mark.parametrize("shape", ["{}", "grid = {}", "{};"])
@pytest.mark.parametrize("value", MATRICES)
@pytest.mark.parametrize("write", [repr, lambda value: pprint.pformat(value, width=40)[:-1] + ",\n]"])
def test_a_python_list_is_read(write, value, shape):
    assert parse(shape.format(write(value))) == PUZZLE


def test_a_python_list_of_links_is_a_collection():
    assert [entry.grid for entry in read_all(repr([LINK, LINK]))[0]] == [PUZZLE] * 2


@pytest.mark.parametrize("text", ["['B..' '..B']", "['B..', input()]", "['B..', '.' * 3]"])
def test_python_that_is_not_a_plain_list_is_refused(text):
    with pytest.raises(ParseError):
        parse(text)


def compact(grid):
    canvas = [[" "] * (2 * grid.width - 1) for _ in range(2 * grid.height - 1)]
    for row, cells in enumerate(grid.rows):
        canvas[2 * row][::2] = cells
    for a, b in (*grid.lines, *grid.crosses):
        canvas[a[0] + b[0]][a[1] + b[1]] = "x" if (a, b) in grid.crosses else "-" if a[0] == b[0] else "|"
    return "\n".join(map("".join, canvas))


@given(grids(least=2))
def test_a_compact_drawing_is_read_with_its_marks(grid):
    assume(any(a[1] == b[1] for a, b in grid.lines))
    assert parse(compact(grid)) == grid


@pytest.mark.parametrize("signs", [".WB-|", "+wb-|", "·○●─│"])
@pytest.mark.parametrize("grid", [SOLVED, POSITION, Grid(ROWS, [((2, 0), (2, 1))])])
def test_a_compact_drawing_may_have_other_signs_and_no_trailing_spaces(grid, signs):
    drawing = "\n".join(map(str.rstrip, compact(grid).splitlines())).translate(str.maketrans(".WB-|", signs))
    entries, errors = read_all(f"Stuck here\n{drawing}\n\n{TYPED}")
    assert ([entry.grid for entry in entries], errors) == ([grid, PUZZLE], [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ANSWERS["pearls"][:-2], "line 7: row 4 of the picture"),
        (ANSWERS["pearls"].replace("|   |", "|    |"), "line 6"),
        (ANSWERS["pearls"].replace("B-W", "B=W"), "line 7: '=' after r4c1"),
        (". . W\nB . .\n.x. .\n\n. . B\nW . .", "line 3: 'x' at r3c2"),
        (ANSWERS["pearls"] + "\n\n" + ANSWERS["pearls"], "one or several"),
    ],
)
def test_a_damaged_compact_drawing_is_refused(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse(text)


def test_dashes_between_pearls_may_still_be_empty_cells():
    assert parse("W-B-W\n\nB-W-B\n\nW-W-W").rows == ("W.B.W", "B.W.B", "W.W.W")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"rows": ROWS, "lines": [[[0, 0], [2, 2]]]}, "r1c1.*r3c3"),
        ({"rows": "lost", "previous": ROWS}, "rows"),
        ({"width": 9, "height": 5, "grid": DIGITS}, '"width" is 9, but the grid has 6'),
        ({"height": 5, "cells": [[0, 1, 2], [1, 2, 1], [2, 0, 1]]}, '"height" is 5, but the grid has 3'),
    ],
)
def test_a_damaged_record_is_refused_for_its_own_fault(record, cause):
    with pytest.raises(ParseError, match=cause):
        parse(json.dumps(record))


def test_a_matrix_may_state_its_size():
    assert parse(json.dumps({"width": 6, "height": 5, "grid": DIGITS})) == PUZZLE
