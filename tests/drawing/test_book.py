import io
import re
import sys
from itertools import combinations

import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader
from pypdf.generic import ContentStream

import masyu_logic as ml
from masyu_logic.curation import EntryError, book
from masyu_logic.drawing.layout import MM, trim_size
from masyu_logic.drawing.nudges import Nudge
from masyu_logic.drawing.paging import Page, puzzle_pages, solution_pages
from masyu_logic.drawing.primer import EXAMPLE, EXAMPLE_STEPS, LESSONS, SOLVED_EXAMPLE
from masyu_logic.drawing.prose import unwrapped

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

PAPERS = ["a4", "letter", "a5", "6x9", "5x8", "100x100", "297x210mm", "432x432"]


def long_puzzle(width):
    """Two rows, whose loop is the rim."""
    return ml.Grid([".W" + "." * (width - 4) + "W.", "." * width])


TALL = long_puzzle(20).rotated()


def read(data):
    return PdfReader(io.BytesIO(data))


def texts(data):
    return [" ".join(page.extract_text().split()) for page in read(data).pages]


def bookmarks(data):
    reader = read(data)
    return {mark.title: reader.get_destination_page_number(mark) + 1 for mark in reader.outline}


def test_the_parts_of_a_book():
    front = {"copyright": "© The Club\nFirst edition", "foreword": "Welcome.\n\nUse a <b>pencil</b>."}
    pages = texts(book(ENTRIES, title="Loops", author="The Club", nudges=True, **front))
    title, rights, contents, blank, foreword, rules, easy, hard, nudges, other_blank, solutions, last = pages
    assert (title, rights) == ("Loops 3 puzzles The Club", "© The Club First edition")
    assert [blank, other_blank, last] == [""] * 3
    assert foreword == "Foreword 5 Welcome. Use a <b>pencil</b>."
    assert "A worked example" in rules
    assert contents.endswith(
        "Foreword 5 How to play 6 Easy Puzzles 1–2 7 Hard Puzzle 3 8 Nudges 9 Solutions 11"
    )
    assert re.search(r"1 <b>ましゅ</b> Easy · 6×6 2 Tiny", easy)
    assert "3 Knot Hard · 6×6 · Setter A" in hard
    named = re.findall(
        r"\. ?([123]) ([A-Z][a-z ]+\??) Row \d, column \d", re.sub(r"(column \d)", r"\1.", nudges)
    )
    assert [number for number, _ in named] == ["1", "2", "3"]
    for _, idea in named:
        assert idea in nudges[: nudges.index(" 1 ")], "the idea is taught first"
    assert solutions == "Solutions 11 1 2 3"


@pytest.mark.filterwarnings("ignore:puzzle .* repeats")
def test_chapters_open_on_the_right_and_pages_have_running_heads():
    entries = [ml.Entry(UNIQUE, {"level": level}) for level in ["easy"] * 5 + ["hard"] * 3]
    data = book(entries, title="Loops", paper="5x8")
    assert list(bookmarks(data).items())[2:] == [("Easy", 5), ("Hard", 9), ("Solutions", 11)]
    assert [text[:7] for text in texts(data)[5:8]] == ["Loops 6", "Easy 7 ", ""]


def test_a_long_foreword_is_printed_whole():
    words = [f"word{n}" for n in range(1500)]
    pages = texts(book(ENTRIES, foreword=" ".join(words), paper="a5"))
    assert re.findall(r"word\d+", " ".join(pages)) == words


def test_a_foreword_broken_by_an_editor_is_joined_again():
    line, japanese = "one two three " * 4 + "four", "あ" * 30
    assert unwrapped(f"{line}\r\nfive.\r\n\r\nAnn\r\nYork") == f"{line} five.\n\nAnn\nYork"
    assert unwrapped(f"{line} well-\nknown {line}\nYork") == f"{line} well-known {line} York"
    assert unwrapped(f"{japanese}，\nい") == f"{japanese}，い"
    for text in (f"{line * 3}\n{line}\nAnn", f"{line}\nISBN 0", f"{line}\nwww.example.org"):
        assert unwrapped(text) == text


@pytest.mark.filterwarnings("ignore:.*not UTF-8")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_front_matter_as_people_save_it(tmp_path, encoding):
    text = "© The Café Club. No part of this “book” may be copied in any form without our leave."
    path = tmp_path / "words.txt"
    path.write_bytes(text.replace(" form", "\r\nform").encode(encoding))
    clean = book([EXAMPLE], copyright=text, foreword=text)
    assert book([EXAMPLE], copyright=path, foreword=path) == clean
    path.write_bytes(f"FOREWORD\r\n\r\n{text}\r\n".encode(encoding))
    assert book([EXAMPLE], copyright=text, foreword=path) == clean


def test_only_a_font_of_the_users_needs_fonttools(monkeypatch):
    monkeypatch.setitem(sys.modules, "masyu_logic.drawing.font_files", None)
    assert book([EXAMPLE]).startswith(b"%PDF")
    with pytest.raises(ml.MissingExtra):
        book([EXAMPLE], fonts=["any.ttf"])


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
    ("paper", "binding", "size"),
    [
        ("a4", 20, (595, 842)),
        ("Letter", 0, (612, 792)),
        ("6x9", 30, (432, 648)),
        ("5.5 × 8.5 in", 6, (396, 612)),
        ("17x24cm", 6, (482, 680)),
        ("297x210", 6, (842, 595)),
        ("100x100mm", 6, (283, 283)),
    ],
)
def test_ink_keeps_half_an_inch_from_the_edge_and_clear_of_the_binding(paper, binding, size):
    text = "Some words for the page. " * 40
    data = book(
        ENTRIES, title=text[:40], copyright=text, foreword=text, paper=paper, binding=binding, nudges=True
    )
    for number, page in enumerate(pypdfium2.PdfDocument(data)):
        assert tuple(map(round, page.get_size())) == size
        if ink := page.render(grayscale=True).to_pil().point(lambda grey: grey < 200).getbbox():
            left, top, right, bottom = ink[0], ink[1], size[0] - ink[2], size[1] - ink[3]
            assert min(left, top, right, bottom) >= 35
            assert (right if number % 2 else left) >= 35 + binding * MM


def preflight(data):
    """The fonts with whether each is embedded, the sizes of type, and the widths of strokes, as printed."""
    reader, fonts, sizes, widths = read(data), {}, set(), set()

    def walk(stream, resources, scale, width):
        for font in resources.get("/Font", {}).values():
            font = font.get_object()
            fonts[font["/BaseFont"]] = "/FontDescriptor" in font and "/FontFile2" in font["/FontDescriptor"]
        saved, size, outlined = [], None, False
        for args, op in ContentStream(stream, reader).operations:
            if op == b"q":
                saved.append((scale, width, outlined))
            elif op == b"Q":
                scale, width, outlined = saved.pop()
            elif op in (b"cm", b"Tm"):
                assert args[1] == args[2] == 0, "nothing is sideways"
                scale *= args[0]
            elif op == b"w":
                width = args[0]
            elif op == b"Tf":
                size = args[1]
            elif op == b"Tr":
                outlined = args[0] > 0
            elif op == b"Do":
                form = resources["/XObject"][args[0]]
                walk(form, form["/Resources"], scale, width)
            if op == b"Tj":
                sizes.add(size * scale)
            if op in (b"S", b"s", b"B", b"B*", b"b", b"b*") or (op == b"Tj" and outlined):
                widths.add(width * scale)

    for page in reader.pages:
        walk(page.get_contents(), page["/Resources"], 1, 1)
    return fonts, sizes, widths


@pytest.mark.filterwarnings("ignore:.*(cut short|only|turned)")
@pytest.mark.parametrize(("paper", "language"), [("a4", "en"), ("6x9", "ja"), ("100x100", "en")])
def test_the_promises_of_a_print_ready_book(paper, language):
    entries = [*ENTRIES, ml.Entry(long_puzzle(40), {"title": "Long " * 50, "author": "Wide " * 50})]
    options = {"title": "Loops " * 40, "copyright": "©", "paper": paper, "language": language}
    data = book(entries, nudges=True, print_ready=True, **options)
    (fonts, sizes, widths), reader = preflight(data), read(data)
    assert set(fonts.values()) == {True}
    assert min(sizes) >= 7
    assert min(widths) >= 0.75
    assert len(reader.pages) % 4 == 0
    assert reader.outline == []
    assert not any("/Annots" in page for page in reader.pages)


def korean_font(path, rights=0):
    """An OpenType font with PostScript outlines, whose one letter is a solid block."""
    builder, pen = FontBuilder(1000, isTTF=False), T2CharStringPen(1000, None)
    pen.moveTo((0, 0))
    pen.lineTo((900, 0))
    pen.curveTo((950, 300), (950, 600), (900, 900))
    pen.lineTo((0, 900))
    pen.closePath()
    shapes = dict.fromkeys([".notdef", "kim"], pen.getCharString())
    builder.setupGlyphOrder(list(shapes))
    builder.setupCharacterMap({ord("김"): "kim"})
    builder.setupCFF("Block", {}, shapes, {})
    builder.setupHorizontalMetrics(dict.fromkeys(shapes, (1000, 0)))
    builder.setupHorizontalHeader(ascent=900, descent=-100)
    builder.setupNameTable({"familyName": "Block", "styleName": "Regular", "psName": "Block"})
    builder.setupOS2(fsType=rights)
    builder.setupPost()
    builder.save(path)
    return path


def test_a_letter_that_cannot_be_embedded_is_named():
    entries = [ml.Entry(UNIQUE, {"author": "김"}, source="club.csv", line=4)]
    with pytest.warns(UserWarning, match=r"club\.csv, line 4: '김' is not embedded"):
        assert False in preflight(book(entries))[0].values()
    with pytest.raises(ValueError, match=r"'김' \(U\+AE40\) in club\.csv, line 4\. Give a font"):
        book(entries, print_ready=True)
    with pytest.raises(ValueError, match=r"U\+05D0\) in the foreword.*Right-to-left"):
        book(ENTRIES, foreword="x" * 500 + " א", print_ready=True)


def test_a_font_of_the_users_is_embedded(tmp_path):
    options = {"title": "김", "print_ready": True, "fonts": [korean_font(tmp_path / "block.otf")]}
    data = book(ENTRIES, **options)
    assert list(preflight(data)[0].values()) == [True, True]
    assert texts(data)[0] == "김 3 puzzles"
    page = pypdfium2.PdfDocument(data)[0]
    left, bottom, right, top = page.get_textpage().get_charbox(0)
    middle = (left + right) / 2, page.get_height() - (bottom + top) / 2
    assert page.render(grayscale=True).to_pil().getpixel(middle) == 0
    assert book(ENTRIES, **options) == data


def test_fonts_that_cannot_be_used(tmp_path):
    with pytest.raises(ValueError, match=r"locked\.otf: the font's licence"):
        book(ENTRIES, fonts=[korean_font(tmp_path / "locked.otf", rights=2)])
    (tmp_path / "cut.otf").write_bytes((tmp_path / "locked.otf").read_bytes()[:300])
    with pytest.raises(ValueError, match=r"cut\.otf: this is not a TrueType or OpenType font"):
        book(ENTRIES, fonts=[tmp_path / "cut.otf"])


def test_a_wide_board_is_turned_only_if_its_cells_would_be_too_small():
    assert "24×2" in texts(book([long_puzzle(24)], paper="6x9"))[4]
    with pytest.warns(UserWarning, match="puzzle 1 is turned from 24x2"):
        assert "2×24" in texts(book([long_puzzle(24)], paper="a5"))[4]
    with pytest.warns(UserWarning, match="puzzle 1 has cells of only 4.8 mm"):
        assert "24×2" in texts(book([long_puzzle(24)], paper="a5", turn=False))[4]


def test_text_that_is_cut_short_is_named():
    with pytest.warns(UserWarning, match="'Long Long .* cut short"):
        book([ml.Entry(UNIQUE, {"title": "Long " * 50})])


def assert_inside_and_apart(page, sizes, label, width, height):
    boxes = []
    for box in page:
        columns, rows = sizes[box.item]
        boxes.append(
            (box.x, box.y - label, box.x + max(box.label_width, columns * box.cell), box.y + rows * box.cell)
        )
        assert min(boxes[-1]) > -0.01
        assert boxes[-1][2] < width + 0.01
        assert boxes[-1][3] < height + 0.01
    for a, b in combinations(boxes, 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


@given(SIZES, st.sampled_from(PAPERS), st.sampled_from([0, 6]))
def test_boards_fit_and_one_size_of_board_has_one_size_of_cell(sizes, paper, binding):
    page, sizes = Page(trim_size(paper), binding * MM), sizes + sizes[::2]
    width, height = page.block
    for pages, label, least in (
        (solution_pages(sizes, page), 13, 3.5),
        (puzzle_pages(sizes, page), 27, 6.5),
    ):
        assert [box.item for boxes in pages for box in boxes] == list(range(len(sizes)))
        cells = {(sizes[box.item], box.cell) for boxes in pages for box in boxes}
        assert len(cells) == len(set(sizes))
        for (columns, rows), cell in cells:
            assert cell >= min(least * MM, width / columns, (height - label) / rows) - 0.01
        for boxes in pages:
            assert_inside_and_apart(boxes, sizes, label, width, height)


@given(SIZES, st.sampled_from(PAPERS))
def test_a_filled_order_keeps_its_pages(sizes, paper):
    page = Page(trim_size(paper), 0)
    pages = puzzle_pages(sizes, page, fill=True)
    order = [box.item for boxes in pages for box in boxes]
    assert sorted(order) == list(range(len(sizes)))
    assert all(item - place <= 3 for place, item in enumerate(order))
    again = puzzle_pages([sizes[item] for item in order], page)
    assert list(map(len, again)) == list(map(len, pages))


def test_small_solutions_keep_their_columns_and_stack_beside_a_large_one():
    sizes = [(10, 10), (17, 17), *[(10, 10)] * 7]
    (page,) = solution_pages(sizes, Page(trim_size("6x9"), 6 * MM))
    small = [box for box in page if box.item != 1]
    assert (len({box.x for box in small}), len({box.y for box in small})) == (3, 4)


def test_filling_closes_the_gap_before_a_large_board():
    entries = [ml.Entry(grid, {"title": name}) for grid, name in ((UNIQUE, "A"), (TALL, "B"), (OTHER, "C"))]
    for fill, order in ((False, "ABC"), (True, "ACB")):
        pages = texts(book(entries, chapters=None, paper="5x8", fill=fill))
        assert "".join(re.findall(r"\d ([ABC]) ", " ".join(pages[4:]))) == order


@pytest.mark.parametrize("number", range(0, len(ml.catalogue()), len(ml.catalogue()) // 8))
def test_a_nudge_shows_what_is_round_the_step_but_not_the_move(number):
    hint = ml.rate(ml.catalogue()[number].grid).hardest_hint()
    nudge = Nudge.of(hint.grid, hint.steps[-1])
    part, _, focus = nudge.window()
    down, across = hint.focus[0] - focus[0], hint.focus[1] - focus[1]
    lines, crosses = (
        {tuple((r + down, c + across) for r, c in edge) for edge in edges}
        for edges in (part.lines, part.crosses)
    )
    assert {edge for edge in hint.grid.lines if hint.focus in edge} <= lines <= set(hint.grid.lines)
    assert crosses <= set(hint.grid.crosses)
    assert not (lines | crosses) & {*hint.lines, *hint.crosses}
    assert part.rows[focus[0]][focus[1]] == hint.grid.rows[hint.focus[0]][hint.focus[1]]
    assert max(part.width, part.height) <= 9
    assert nudge.idea in LESSONS


@pytest.mark.parametrize("idea", [idea for idea, figure in LESSONS.items() if figure.earlier])
def test_the_move_in_each_lesson_is_forced(idea):
    after, before, _ = LESSONS[idea]
    assert after != before
    loops = oracle.solutions(before.rows, before.lines, before.crosses)
    assert loops
    assert loops == oracle.solutions(after.rows, after.lines, after.crosses)


def test_the_worked_example_is_true():
    assert oracle.solutions(EXAMPLE.rows) == {frozenset(SOLVED_EXAMPLE.lines)}
    assert sum(map(len, EXAMPLE_STEPS)) == len(SOLVED_EXAMPLE.lines)


def test_the_same_input_gives_the_same_bytes():
    before = book(ENTRIES, nudges=True)
    book(ENTRIES, title="別の題", language="ja", paper="a5")
    assert book(ENTRIES, nudges=True, jobs=2) == before


def test_a_bad_puzzle_never_reaches_print():
    entries, errors = [ml.Entry(AMBIGUOUS, source="heap.csv", line=7), *ENTRIES], []
    with pytest.raises(EntryError, match=r"heap\.csv, line 7: .* more than one"):
        book(entries)
    assert book(entries, on_error=errors.append) == book(ENTRIES)
    assert [error.line for error in errors] == [7]


@pytest.mark.parametrize(
    ("puzzles", "options", "cause"),
    [
        ([], {}, "no puzzles"),
        (ENTRIES, {"paper": "a3"}, "6x9"),
        (ENTRIES, {"paper": "17x24"}, "is 432x610 mm; its unit may be"),
        (ENTRIES, {"paper": "0x0"}, "from 100 to 432 mm"),
        (ENTRIES, {"binding": 31}, "0 to 30"),
        (ENTRIES, {"paper": "4x6", "binding": 20}, "too little"),
        (ENTRIES, {"foreword": "x" * 100_001}, "100,000"),
    ],
)
def test_refusals(puzzles, options, cause):
    with pytest.raises(ValueError, match=cause):
        book(puzzles, **options)
