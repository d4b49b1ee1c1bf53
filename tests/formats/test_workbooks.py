"""Workbooks as other programs write them, and the headings of forms."""

import datetime
import io
import sys
import zipfile
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml

from .boards import LINK, OTHER, PUZZLE

OTHER_LINK = ml.dumps(OTHER, "puzzlink")
FORM = [
    "Timestamp",
    "Email Address",
    "Your name",
    "Puzzle Title",
    "Paste your link",
    "May we print your name?",
]
WHEN = datetime.datetime(2026, 5, 1, 10, 3, 7)


class Linked(str):
    """Words with an address behind them."""

    def __new__(cls, words, address):
        cell = super().__new__(cls, words)
        cell.address = address
        return cell


def xlsx(hidden=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row, values in enumerate(rows, 1):
            for column, value in enumerate(values, 1):
                cell = sheet.cell(row, column, str(value) if isinstance(value, Linked) else value)
                if isinstance(value, Linked):
                    cell.hyperlink, _, location = value.address.partition("#")
                    cell.hyperlink.location = location or None
    book.save(file)
    return file.getvalue()


def ods(**sheets):
    """As LibreOffice writes one, with runs of empty cells and rows given by their length."""

    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        if isinstance(value, datetime.datetime):
            return f'<table:table-cell office:value-type="date" office:date-value="{value.isoformat()}"/>'
        if not isinstance(value, str):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        words = escape(value).replace("\n", "</text:p><text:p>")
        if isinstance(value, Linked):
            words = f"<text:a xlink:href={quoteattr(value.address)}>{words}</text:a>"
        return f'<table:table-cell office:value-type="string"><text:p>{words}</text:p></table:table-cell>'

    def table(name, rows):
        rest = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
        body = "".join(f"<table:table-row>{''.join(map(cell, row))}{rest}" for row in rows)
        body = body.replace(
            f"<table:table-row>{rest}" * 2, f'<table:table-row table:number-rows-repeated="2">{rest}'
        )
        end = f'<table:table-row table:number-rows-repeated="1040000">{rest}'
        return f'<table:table table:name="{name}">{body}{end}</table:table>'

    spaces = "".join(
        f' xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    tables, file = "".join(table(*each) for each in sheets.items()), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content{spaces} xmlns:xlink="http://www.w3.org/1999/xlink"><office:body>'
            f"<office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def csv(Sheet):
    quoted = (",".join('"{}"'.format(str(cell or "").replace('"', '""')) for cell in row) for row in Sheet)
    return "\r\n".join(quoted).encode()


def read(data, **options):
    errors, notes = [], []
    entries = list(ml.load(io.BytesIO(data), on_error=errors.append, on_note=notes.append, **options))
    return entries, [*map(str, errors)], notes


def credits(entries):
    return [(entry.grid, entry.metadata.get("title"), entry.metadata.get("author")) for entry in entries]


each_workbook = pytest.mark.parametrize("write", [xlsx, ods])
each_kind = pytest.mark.parametrize("write", [xlsx, ods, csv])


@each_kind
def test_a_forms_answers(write):
    rows = [
        FORM,
        [WHEN, "a@example.org", "Akari", 1984, f"here you go {LINK}", "yes"],
        [],
        [],
        [WHEN, "b@example.org", "김민준", None, f"Hi!\n{OTHER_LINK}\nthanks", "two\nlines"],
        [WHEN, "c@example.org", "Cy", "Cut short", LINK[:-2], 2.5],
        [WHEN, "d@example.org", "Di", "Typed", "\n".join(PUZZLE.rows), 2.5],
    ]
    entries, errors, notes = read(write(Sheet=rows))
    assert credits(entries) == [(PUZZLE, "1984", "Akari"), (OTHER, None, "김민준"), (PUZZLE, "Typed", "Di")]
    assert [entry.place for entry in entries] == ["row 2", "row 5", "row 7"]
    assert [entry.metadata.get("notes") for entry in entries] == ["here you go", "Hi! thanks", None]
    assert [entry.metadata[FORM[-1]] for entry in entries] == ["yes", "two\nlines", "2.5"]
    assert entries[0].metadata["Timestamp"] == "2026-05-01 10:03:07"
    assert [error.partition(":")[0] for error in errors] == ["row 6 (Cut short)"]
    assert notes == [
        "puzzles from column E 'Paste your link', titles from column D 'Puzzle Title', "
        "authors from column C 'Your name'."
    ]


@pytest.mark.parametrize(
    ("headings", "title", "author"),
    [
        (["Name", "Title:"], 1, 0),
        (["Name", "What is your puzzle called?", "Your name", "Name to print"], 1, 3),
        (["Author email", "Name of your puzzle *", "Setter's name"], 1, 2),
        (["Book title", "Username", "Can we use your name?"], None, None),
        (["タイムスタンプ", "お名前（ふりがな）", "お名前", "作品名"], 3, 2),
    ],
)
def test_headings_are_recognised(headings, title, author):
    entries, _, _ = read(csv([[*headings, "Link"], [*(f"cell {at}" for at in range(len(headings))), LINK]]))
    assert credits(entries) == [(PUZZLE, *(None if at is None else f"cell {at}" for at in (title, author)))]


@each_kind
def test_a_question_may_show_an_example(write):
    rows = [["Title", "Setter", f"Your link, e.g. {OTHER_LINK}"], ["A", "B", f"mine: {LINK}"]]
    entries, errors, _ = read(write(Sheet=rows))
    assert ([(e.grid, e.metadata["author"]) for e in entries], errors) == ([(PUZZLE, "B")], [])


@each_kind
def test_a_form_with_no_good_answer(write):
    assert read(write(Sheet=[FORM]))[:2] == ([], [])
    _, errors, _ = read(write(Sheet=[FORM, [WHEN, "", "Ann", "Moth", "https://example.org/short", ""]]))
    assert [error.partition(":")[0] for error in errors] == ["row 2 (Moth)"]


@each_kind
def test_columns_can_be_named(write):
    data = write(
        Sheet=[["Title", "Shown as", "Who?", "Draft", "Final"], ["Ms", "Moth", "Ann", OTHER_LINK, LINK]]
    )
    assert "hold different puzzles" in read(data)[1][0]
    entries, errors, _ = read(data, columns={"puzzle": "final", "title": "B", "author": "who"})
    assert (credits(entries), errors) == ([(PUZZLE, "Moth", "Ann")], [])
    assert entries[0].metadata["Title 1"] == "Ms"
    entries, _, _ = read(data, columns={"puzzle": "D", "title": ""})
    assert (entries[0].grid, "title" in map(str.lower, entries[0].metadata)) == (OTHER, False)
    entries, errors, _ = read(data, columns={"author": "Setter"})
    assert not entries
    assert "there is no column 'Setter' for the author; the headings are 'Title', 'Shown as'" in errors[0]
    with pytest.raises(ValueError, match="not for 'titel'"):
        read(data, columns={"titel": "A"})


@each_workbook
def test_links_behind_words(write):
    pearl = "https://example.org/pearl.html#" + ml.dumps(PUZZLE, "pearl")
    rows = [
        [None, "Spring issue"],
        [],
        [],
        [None, "Title", "Set by"],
        [None, Linked("Moth", LINK), Linked("Ann", "mailto:a@example.org")],
        [None, Linked("After a hash", pearl), "Bob"],
        [None, Linked(OTHER_LINK, LINK), "Retyped"],
        [None, Linked(LINK[:30] + "…", LINK), "Shortened"],
    ]
    entries, errors, _ = read(write(Sheet=rows))
    expected = [("Moth", "Ann"), ("After a hash", "Bob"), (None, "Retyped"), (None, "Shortened")]
    assert credits(entries) == [
        (grid, *each) for grid, each in zip([PUZZLE, PUZZLE, OTHER, PUZZLE], expected, strict=True)
    ]
    assert ([entry.line for entry in entries], errors) == ([5, 6, 7, 8], [])


def test_a_link_in_a_formula():
    rows = [[None] * 26 + row for row in (["Puzzle title", "Play"], ["Moth", f'=HYPERLINK("{LINK}","play")'])]
    assert credits(read(xlsx(Sheet=rows))[0]) == [(PUZZLE, "Moth", None)]


@each_workbook
def test_several_sheets(write):
    data = write(
        Help=[["Draw it at https://puzz.link/p?masyu"]], May=[[LINK]], June=[["link"], ["?"], [OTHER_LINK]]
    )
    entries, errors, notes = read(data)
    assert [(e.grid, e.metadata) for e in entries] == [(PUZZLE, {"sheet": "May"}), (OTHER, {"sheet": "June"})]
    assert errors[0].startswith("sheet 'June', row 2: ")
    assert notes[-1] == "sheets passed over: 'Help' (no puzzles)."
    assert [entry.grid for entry in read(data, worksheet="may")[0]] == [PUZZLE]
    assert read(data, worksheet="July")[1] == [
        "there is no sheet 'July'; the sheets are 'Help', 'May', 'June'"
    ]
    assert "no column of puzzle links" in read(data, worksheet="Help")[1][0]


def test_a_hidden_sheet_is_read_only_by_name():
    data = xlsx(hidden=["Old"], New=[[LINK]], Old=[[OTHER_LINK]])
    entries, _, notes = read(data)
    assert ([entry.grid for entry in entries], notes[-1]) == ([PUZZLE], "sheets passed over: 'Old' (hidden).")
    assert [entry.grid for entry in read(data, worksheet="Old")[0]] == [OTHER]


def test_what_cannot_be_read_is_one_error(monkeypatch):
    data, other, far = xlsx(Sheet=[[LINK]]), io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("puzzles.txt", LINK)
    book = openpyxl.Workbook()
    book.active["XFD1048576"] = LINK
    book.save(far)
    for bad, cause in ((data[:-30], "cut off"), (other.getvalue(), "unpack it"), (far.getvalue(), "limit")):
        with pytest.raises(ml.ParseError, match=cause):
            ml.parse(bad)
    assert ml.parse(data) == PUZZLE
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert "'spreadsheets' extra" in read(data)[1][0]


def edited(data, part, old, new):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old.encode(), new.encode(), name == part))
    return file.getvalue()


@pytest.mark.parametrize(
    ("rows", "words", "cause"),
    [
        (100_000, "x", "runs to row 100,001 and column ALL"),
        (1000, "x" * 10_000, "text in the workbook's cells is over the limit"),
        (1000, '<text:s text:c="10000"/>', "text in the workbook's cells is over the limit"),
        (1, "<unclosed>", "damaged"),
    ],
    ids=["cells", "text", "spaces", "damaged"],
)
def test_a_small_ods_that_would_fill_the_memory_is_refused(rows, words, cause):
    row = (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell office:value-type="string" '
        f'table:number-columns-repeated="1000"><text:p>{words}</text:p></table:table-cell></table:table-row>'
    )
    with pytest.raises(ml.ParseError, match=cause):
        ml.parse(edited(ods(Sheet=[[LINK]]), "content.xml", "</table:table-row>", f"</table:table-row>{row}"))


def test_an_xlsx_that_repeats_a_long_text_is_refused():
    rows = '<row><c t="s"><v>0</v></c></row>' * 1000
    file = io.BytesIO(edited(xlsx(Sheet=[[1]]), "xl/worksheets/sheet1.xml", "</row>", f"</row>{rows}"))
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * 100_000}</t></si></sst>")
    with pytest.raises(ml.ParseError, match="text in the workbook's cells is over the limit"):
        ml.parse(file.getvalue())


@each_kind
def test_a_cell_with_two_links(write):
    rows = [
        FORM,
        [WHEN, "", "Ann", "Moth", LINK, ""],
        [WHEN, "", "Bob", "Pair", f"{LINK}\nor\n{OTHER_LINK}", ""],
    ]
    assert read(write(Sheet=rows))[1] == [
        "row 3 (Pair): the cell has several links; give each puzzle a row of its own"
    ]


@each_workbook
@settings(max_examples=25)
@given(
    titles=st.lists(
        st.none() | st.text("aé真 <&\"',;\n1", min_size=1).map(lambda text: f"x{text}x"), max_size=5
    )
)
def test_titles_and_rows_come_back_as_typed(write, titles):
    rows = [["Link", "Puzzle title"], *([] if title is None else [LINK, title] for title in titles)]
    entries, errors, _ = read(write(Sheet=rows))
    assert [(e.line, e.metadata["title"]) for e in entries] == [(n, t) for n, t in enumerate(titles, 2) if t]
    assert not errors
