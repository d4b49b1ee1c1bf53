import io
import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

import masyu_logic as ml
from masyu_logic.curation import EntryError, book
from masyu_logic.drawing.book_printer import text_block
from masyu_logic.drawing.layout import BOOK_PAPERS, MM
from masyu_logic.drawing.paging import LABEL, SOLUTION_LABEL, puzzle_pages, solution_pages
from masyu_logic.drawing.primer import EXAMPLE, EXAMPLE_STEPS, SOLVED_EXAMPLE

from .. import oracle
from ..curation.puzzles import AMBIGUOUS, OTHER, UNIQUE

ENTRIES = [
    ml.Entry(UNIQUE, {"Title": "Knot", "author": "Setter A", "level": "Hard", "number": 18, "theme": "Sea"}),
    ml.Entry(OTHER, {"title": "<b>ましゅ</b>", "level": "easy", "number": 35}),
    ml.Entry(EXAMPLE, {"name": "Tiny", "level": "easy", "theme": "Air"}),
]
SIZES = st.lists(
    st.tuples(st.integers(2, 26), st.integers(2, 26)) | st.just((100, 7)), min_size=1, max_size=12
)


def read(data):
    return PdfReader(io.BytesIO(data))


def texts(data):
    return [" ".join(page.extract_text().split()) for page in read(data).pages]


def bookmarks(data):
    reader = read(data)
    return {mark.title: reader.get_destination_page_number(mark) + 1 for mark in reader.outline}


def test_the_parts_of_a_book():
    pages = texts(book(ENTRIES, title="Loops", author="The Club", nudges=True))
    title, rules, contents, easy, hard, nudges, solutions, blank = pages
    assert title == "Loops 3 puzzles The Club"
    assert "A worked example" in rules
    assert contents.endswith("How to play 2 Easy Puzzles 1–2 4 Hard Puzzle 3 5 Nudges 6 Solutions 7")
    assert re.search(r"1 <b>ましゅ</b> Easy · 6×6 .* 2 Tiny", easy)
    assert "3 Knot Hard · 6×6 · Setter A" in hard
    assert re.search(r" 1 .*r\dc\d.* 2 .*r\dc\d.* 3 .*r\dc\d", nudges)
    assert (solutions, blank) == ("Solutions 7 1 2 3", "")


def test_chapters_by_a_column_or_none():
    assert list(bookmarks(book(ENTRIES, chapters="Theme")))[2:] == ["Sea", "Air", "More puzzles", "Solutions"]
    assert list(bookmarks(book(ENTRIES, chapters=None, language="ja")))[2:] == ["問題", "解答"]
    with pytest.raises(ValueError, match=r"no puzzle has a 'topic' .* theme"):
        book(ENTRIES, chapters="topic")


def test_sorting_is_by_score():
    entries = sorted(ENTRIES, key=lambda entry: -ml.rate(entry.grid).score)
    assert book(entries, chapters=None, sort=True) == book(entries[::-1], chapters=None)


def test_contents_that_run_over_a_page_are_still_right():
    entries = [ml.Entry(UNIQUE, {"level": "easy", "week": f"Week {n}"}) for n in range(25)]
    with pytest.warns(UserWarning, match=r"puzzle \d+ repeats puzzle 1"):
        data = book(entries, chapters="week", paper="a5")
    listed = re.findall(r"(Week \d+) Puzzle \d+ (\d+)", " ".join(texts(data)[2:4]))
    assert [(name, int(page)) for name, page in listed] == list(bookmarks(data).items())[2:-1]
    assert len(listed) == 25


@pytest.mark.parametrize(
    ("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792)), ("a5", (420, 595)), ("6x9", (432, 648))]
)
def test_the_binding_margin_changes_sides(paper, size):
    pages = read(book(ENTRIES, paper=paper, binding=20)).pages
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {size}
    shifts = [
        [float(args[4]) for args, op in page.get_contents().operations if op == b"cm"] for page in pages
    ]
    lefts = [next(filter(None, page)) / MM for page in shifts]
    assert lefts == pytest.approx([31, 11] * (len(pages) // 2), abs=0.01)


def assert_inside_and_apart(page, sizes, label, width, height):
    boxes = []
    for box in page:
        (columns, rows), room = sizes[box.item], (height, width) if box.sideways else (width, height)
        boxes.append(
            (box.x, box.y - label, box.x + max(box.label_width, columns * box.cell), box.y + rows * box.cell)
        )
        assert min(boxes[-1]) > -0.01
        assert boxes[-1][2] < room[0] + 0.01
        assert boxes[-1][3] < room[1] + 0.01
    for a, b in combinations(boxes, 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


@given(SIZES, st.sampled_from(list(BOOK_PAPERS)), st.sampled_from([0, 6, 30]))
def test_boards_fit_and_cells_are_7_mm_where_the_paper_allows(sizes, paper, binding):
    width, height = text_block(paper, binding * MM)
    for paginate, label in ((solution_pages, SOLUTION_LABEL), (puzzle_pages, LABEL)):
        pages = paginate(sizes, width, height)
        assert [box.item for page in pages for box in page] == list(range(len(sizes)))
        for page in pages:
            assert_inside_and_apart(page, sizes, label, width, height)
    for box in (box for page in pages for box in page):
        columns, rows = sizes[box.item]
        upright, turned = (
            min(a / columns, (b - LABEL) / rows) for a, b in ((width, height), (height, width))
        )
        assert box.cell >= min(7 * MM, upright) - 0.01
        assert box.cell >= 7 * MM - 0.01 or turned < 7 * MM
        assert not box.sideways or upright < 7 * MM


def test_the_worked_example_is_true():
    assert oracle.solutions(EXAMPLE.rows) == {frozenset(SOLVED_EXAMPLE.lines)}
    assert sum(map(len, EXAMPLE_STEPS)) == len(SOLVED_EXAMPLE.lines)


def test_the_same_input_gives_the_same_bytes():
    before = book(ENTRIES, nudges=True)
    book(ENTRIES, title="別の題 한", language="ja", paper="a5")
    assert book(ENTRIES, nudges=True, jobs=2) == before


def test_a_bad_puzzle_never_reaches_print():
    entries, errors = [ml.Entry(AMBIGUOUS, source="heap.csv", line=7), *ENTRIES], []
    with pytest.raises(EntryError, match=r"heap\.csv, line 7: .* more than one"):
        book(entries)
    assert book(entries, on_error=errors.append) == book(ENTRIES)
    assert [error.line for error in errors] == [7]


@pytest.mark.parametrize(
    ("puzzles", "options", "cause"),
    [([], {}, "no puzzles"), (ENTRIES, {"paper": "a3"}, "6x9"), (ENTRIES, {"binding": 31}, "0 to 30")],
)
def test_refusals(puzzles, options, cause):
    with pytest.raises(ValueError, match=cause):
        book(puzzles, **options)
