"""Frames, spaces for empty cells, drawn answers, and lists of coordinates."""

import json
import textwrap

import pytest

from masyu_logic import Grid, ParseError, parse

from .boards import ANSWERS, LINK, OTHER, PUZZLE, ROWS, SOLVED, TYPED, framed, read_all

SPACED = [row.replace(".", " ") for row in ROWS]
WIDE = [" ".join(row) for row in SPACED]
RULE = "+---" * 6 + "+"


def joined(rows, shape="{}"):
    return "\n".join(map(shape.format, rows))


@pytest.mark.parametrize(
    "text",
    [
        framed(SPACED),
        framed(ROWS),
        framed([f" {' '.join(row)} " for row in ROWS]),
        framed(SPACED, "┌─┐│└┘"),
        framed(SPACED, "######"),
        textwrap.indent("Sunday\n" + framed(SPACED), "    "),
        *(f"6x5\n{framed([shape.format(row) for row in WIDE])}" for shape in ("{}", " {} ", "{} ")),
        "5 6\n" + framed([f" {row} " for row in SPACED]),
        joined(["| " + " | ".join(row) + " |" for row in SPACED], RULE + "\n{}") + "\n" + RULE,
        *(joined(SPACED, shape) for shape in ("|{}|", "[{}]", '"{}",')),
        *(f"{size}\n{joined(SPACED)}" for size in ("6x5", "5 6", "5x6", "Sunday 6x5", "6x5\n")),
        *(f"{size}\n{joined(SPACED)}" for size in ("5\n6", "rows 5\ncols 6", "Width: 6\nHeight: 5")),
        json.dumps(SPACED),
        json.dumps([list(row) for row in SPACED], indent=1),
        framed([f" {row} " for row in WIDE]),
        *(f"{size}\n{joined(map(str.rstrip, SPACED))}\n" for size in ("6x5", "5 6")),
        f"6x5\n{joined(WIDE)}",
        f"6x5\n{joined(map(str.rstrip, WIDE))}",
    ],
)
def test_a_frame_or_a_size_lets_a_space_be_an_empty_cell(text):
    assert parse(text) == PUZZLE


def test_empty_rows_count_inside_a_frame_or_a_size():
    rows = ["    ", " WB ", "    ", "W   ", "    "]
    wanted = Grid([row.replace(" ", ".") for row in rows])
    assert parse(framed(rows)) == parse("4x5\n" + joined(rows)) == wanted
    assert parse("4x5\n" + joined(map(str.rstrip, rows)) + "\n") == wanted


def test_spaced_grids_make_a_collection():
    entries, errors = read_all(f"{framed(SPACED)}\n\n{framed(SPACED)}\n6x5\n{joined(SPACED)}\n\n{TYPED}")
    assert ([entry.grid for entry in entries], errors) == ([PUZZLE] * 4, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (framed(WIDE), "cells or the gaps between cells"),
        (framed([f" {row} " for row in SPACED]), "cells or the gaps"),
        (framed(SPACED).rpartition("\n")[0], "no bottom border"),
        (framed([*SPACED[:2], "W", *SPACED[3:]]), "line 4: the row is 1 columns wide"),
        (framed(SPACED).replace("     B|", "     B"), "line 4.*both sides"),
        ("6x6\n" + framed(SPACED), "given as 6x6"),
        ("6x5\n" + joined(SPACED[:3]), "do not fit the size 6x5"),
        ("4x4\n" + joined(SPACED), "do not fit"),
        ("4x3\n\n W\nB  W\n\n", "two ways"),
        (joined(SPACED), "row|frame"),
    ],
)
def test_spaces_that_leave_doubt_are_refused(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse(text)


@pytest.mark.parametrize("between", ["\n", "\n\n", "\nSolution:\n", "\n\n## Answer\n\n", "\n---\n"])
@pytest.mark.parametrize("style", ANSWERS)
@pytest.mark.parametrize("size", ["", "5 4\n"])
def test_a_drawn_answer_is_passed_over(style, between, size):
    text = size + "\n".join(SOLVED.rows) + between + ANSWERS[style]
    entries, errors = read_all(f"{text}\n\n{TYPED}\n\n{text}\n{LINK}")
    assert ([entry.grid for entry in entries], errors) == ([SOLVED.without_marks(), PUZZLE] * 2, [])


def test_a_picture_is_a_position_of_its_own_unless_it_is_labelled_as_the_answer():
    typed, other = "\n".join(SOLVED.rows), "\n".join(row[::-1] for row in SOLVED.rows)
    assert parse(f"{typed}\n\nSolution\n{SOLVED}") == SOLVED.without_marks()
    assert read_all(f"{typed}\n\n{SOLVED}")[0][1].grid == SOLVED
    assert read_all(f"{other}\n\n{ANSWERS['copied']}")[0][1].grid == SOLVED
    assert read_all(f"{TYPED}\n\nSolution\n" + "\n".join(OTHER.rows))[0][1].grid == OTHER


def test_a_form_above_the_grid_becomes_metadata():
    grid, answer = (textwrap.indent(text, "  ") for text in ("\n".join(SOLVED.rows), ANSWERS["lattice"]))
    yaml = f"type: masyu\ntitle: Ring\nauthor: Ann\npuzzle: |\n{grid}\nsolution: |\n{answer}\n"
    entries, errors = read_all(f"{yaml}---\n{yaml.replace('masyu', 'masyu+full')}---\n{yaml}")
    assert [entry.metadata for entry in entries] == [{"title": "Ring", "author": "Ann"}] * 2
    assert len(errors) == 1


@pytest.mark.parametrize(
    "text",
    [
        "6\n1,1,2\n1,2,1\n2,2,1\n2,1,1",
        "7\n0,0,1\n1,2,2\n2,0,1",
        "1,4,2\n3,5,1\n10,2,1",
        "8 8\n1 2 W\n4 6 B",
        "0 1 W\n2 2 B",
        "Sunday\nW 1 2\nB 2 2",
        "6 6\nW\n1 2 3 4 0 0\nB\n5 5 0 0",
        "white: (1, 2), (2, 1)\n\nblack: (0, 0)",
        "A1 W\nC3 B",
        "r1c2 W\nr3c3 B",
        "1,2\n3,4\n5,1\n2,6\n4,4",
    ],
)
def test_a_list_of_coordinates_is_one_error_that_offers_no_legend(text):
    entries, (error,) = read_all(text)
    assert not entries
    assert "list of coordinates" in error.reason
    assert "legend" not in error.reason


@pytest.mark.parametrize("text", ["0,1,0\n0,0,2\n0,0,0", "3\n0 1 0\n0 0 2\n0 0 0", "0 W 0\n0 0 B\n0 0 0"])
def test_a_narrow_grid_of_digits_is_not_a_list_of_coordinates(text):
    assert parse(text).rows == (".W.", "..B", "...")
