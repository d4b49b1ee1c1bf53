import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from masyu_logic import Grid
from masyu_logic.formats import dumps, write_csv

from .boards import LINK, OTHER, POSITION, PUZZLE, read_all


def sheet(rows, columns):
    file = io.StringIO()
    write_csv(rows, file, columns)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        f'Title,URL\n"A, b",{LINK}\n',
        f"Title;URL\r\nA, b;{LINK}\r\n;\r\n",
        f"URL\tTitle\n{LINK}\tA, b\n",
        f"sep=;\nTitle;Where\nA, b;{LINK}\n",
        f'My puzzles,\n,\nTitle,Where,\n"A, b", {LINK},\n',
        f'"Title","URL"\n"A, b","=HYPERLINK(""{LINK}"",""play"")"\n',
    ],
)
def test_a_sheet_is_read_as_spreadsheets_save_it(text):
    entries, errors = read_all(text)
    assert ([(entry.grid, entry.metadata) for entry in entries], errors) == (
        [(PUZZLE, {"Title": "A, b"})],
        [],
    )


def test_the_link_column_is_preferred_and_clashing_names_are_kept():
    (entry,), _ = read_all(f"source,rows,n,n,link\n{dumps(OTHER, 'puzzlink')},5,a,b,{LINK}")
    assert (entry.grid, list(entry.metadata)) == (PUZZLE, ["source", "rows 2", "n", "n 4"])


def test_bad_rows_are_reported_and_the_rest_go_on():
    rows = ["n,link", "1,junk", f'"2,{LINK}', "3,", f"4,{LINK},x", f'"5\n5",{LINK}', f"6,{LINK}"]
    entries, errors = read_all("\n".join(rows))
    assert [(entry.metadata["n"], entry.line) for entry in entries] == [("5\n5", 6), ("6", 8)]
    assert [error.line for error in errors] == [2, 3, 4, 5]


def test_formulas_stay_text_and_numbers_stay_numbers():
    values = ["=1+1", "+1", "-x", "@a", " =1", "\t1", -3, -0.5, "-7", None, float("nan"), ["a"]]
    _, *rows = csv.reader(io.StringIO(sheet(({"a": value} for value in values), ["a"])))
    expected = ["'=1+1", "'+1", "'-x", "'@a", "' =1", "'\t1", "-3", "-0.5", "-7", "", "", '["a"]']
    assert [cell for (cell,) in rows] == expected


@given(
    st.lists(st.text("'=-+@1a,;\" \t\r\n#{é") | st.text(), max_size=4), st.permutations(["link", "=remark"])
)
def test_what_is_written_reads_back_exactly(titles, columns):
    link = dumps(POSITION, "pzprlink")
    entries, errors = read_all(
        sheet(({"link": link, "=remark": title} for title in titles), columns).encode()
    )
    assert [(entry.grid, entry.metadata) for entry in entries] == [(POSITION, {"=remark": t}) for t in titles]
    assert not errors


def test_the_largest_position_fits_in_a_cell():
    crosses = [((row, column), (row, column + 1)) for row in range(100) for column in range(99)]
    grid = Grid(["W" * 100] * 100, crosses=crosses)
    (entry,), _ = read_all(sheet([{"link": dumps(grid, "pzprlink")}], ["link"]))
    assert entry.grid == grid
