import textwrap

import pytest

from masyu_logic import Grid, ParseError
from masyu_logic.formats import parse

from .boards import POSITION, PUZZLE, ROWS, TYPED, read_all


def written(symbols=".WB", between="", row_end="\n"):
    letters = dict(zip(".WB", symbols, strict=True))
    return row_end.join(between.join(letters[cell] for cell in row) for row in ROWS)


def with_row(number, text):
    return "\n".join([*ROWS[: number - 1], text, *ROWS[number:]])


BLANK_CELLS = ("", "W", "B")
COPIED = "\n".join(line[4:] for line in str(POSITION).replace(".", "+").splitlines()[1:])


@pytest.mark.parametrize(
    "text",
    [
        *map(written, [".wb", "·○●", "_O@", ".o*", "+WB", "-wb", "012", ".12", "0WB", "．ＷＢ"]),
        *(written(between=between) for between in [" ", "   ", "\t", ",", ", ", ";", "|"]),
        *(written(BLANK_CELLS, between) for between in ",;\t"),
        written(between=",", row_end=",\n"),
        written(between=" ", row_end="\n  \n"),
        TYPED.replace("...", "…"),
        textwrap.indent(TYPED, "\t"),
        textwrap.indent(written(between="\t"), "\t"),
        *(
            f"{title}\n{TYPED}"
            for title in ["Sunday", "No. 12", "12", "1.", "Bob", "Book 1", "2024-01-02", "ましゅ"]
        ),
        *(f"{size}\n\n{TYPED}" for size in ["6x5", "5 6", "Size: 6 × 5", "Easy 6x5", "# a note"]),
        f"Sunday\n------\n{TYPED}",
        f"Can anyone help?\n\n```text\n{TYPED}\n```\nThanks!",
        f"Source: https://example.org/1\n{TYPED}\nby A. Setter",
        "6x5\n" + TYPED.replace("\n", "\n\n", 2),
        "masyu\n5 6\n" + written("-12", " "),
    ],
)
def test_a_grid_is_read_as_people_type_it(text):
    assert parse(text) == PUZZLE


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_sheet_keeps_its_empty_first_and_last_rows(separator):
    text = "\n".join([separator * 5, written(BLANK_CELLS, separator), separator * 5])
    assert parse(text) == Grid(["......", *ROWS, "......"])


@pytest.mark.parametrize(
    ("symbols", "legend"), [(".01", "0=W,1=B"), ("x#O", "x=empty, #=white, O=black"), (".BW", "W=B,B=W")]
)
def test_a_legend_settles_the_symbols(symbols, legend):
    assert parse(written(symbols), legend=legend) == PUZZLE


def test_a_lone_1_is_white_only_where_the_format_says_so():
    assert parse("2 3\n- 1 -\n- - -") == parse(".1.\n...", format="puzzlekit") == Grid([".W.", "..."])
    with pytest.raises(ParseError, match="ambiguous"):
        parse(".1.\n...")


@pytest.mark.parametrize("legend", ["0", "0=Q", "0=W,0=B"])
def test_a_bad_legend_is_refused(legend):
    with pytest.raises(ValueError, match="legend"):
        parse(TYPED, legend=legend)


@pytest.mark.parametrize("text", [COPIED, textwrap.indent(COPIED, "  ").strip(), str(POSITION).strip()])
def test_a_picture_is_read_with_its_marks(text):
    assert parse(f"Stuck here\n{text}\n\nAny ideas?") == POSITION


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_row(1, "B...W"), "line 1: row 1 has 5 cells, 6 expected"),
        (with_row(3, "..Q..B"), "line 3: 'Q' at r3c3"),
        (with_row(1, "Bxyz.."), "line 1: 'Bxyz..' is not a row"),
        (with_row(5, "...BW. last row"), "line 5"),
        (with_row(3, "oops"), "splits rows"),
        (with_row(3, "# one\n# two"), "splits rows"),
        (with_row(3, ""), "blank line splits rows"),
        (with_row(1, "#...W."), "'#' at r1c1"),
        (with_row(2, "-.W..."), "'-' is ambiguous"),
        (with_row(2, "*.W..."), "'\\*' is ambiguous"),
        (with_row(2, "0.W..."), "ambiguous"),
        (written(".01"), "0 and 1 are ambiguous.*legend"),
        (written("oWB"), "'o' is ambiguous"),
        (written(".oO"), "ambiguous"),
        (written("xyz"), "legend"),
        ("W  B\nB  W", "spaces"),
        ("6x6\n" + TYPED, "given as 6x6, but the grid is 6x5"),
        ("Full Masyu\n" + TYPED, "variant"),
        ("Sunday,,,,,\n,,,,,\n" + written(BLANK_CELLS, ","), "size line"),
        ("...\n" * 101, "100x100"),
        (f"{TYPED}\n\n{TYPED}", "line 7: there are several puzzles"),
        (" \n", "empty"),
        (COPIED.replace("|", " |"), "line 2"),
        (COPIED.replace("---", "- -"), "line 1"),
        (str(POSITION).replace("  3 ", "  4 ", 2).replace("2   4   4", "2   3   4"), "row 3.*missing"),
        (COPIED[:-3], "row 5"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse(text)


def test_grids_keep_their_titles_and_lines_past_a_bad_one():
    entries, errors = read_all(f"One\n{TYPED}\n\nTwo\n{with_row(2, '..')}\n\n# Three\n{TYPED}")
    assert [(entry.metadata["title"], entry.line) for entry in entries] == [("One", 2), ("Three", 16)]
    assert [error.line for error in errors] == [10]
