import io
import sys
from itertools import combinations, product

import pytest
from pypdf import PdfReader

import masyu_logic as ml
from masyu_logic.drawing import Printable, pdf
from masyu_logic.drawing.layout import HEADER, LABEL, MARGIN, MM, PAPERS, arrange

from .boards import AMBIGUOUS, PUZZLE

SOLUTION = ml.solve(PUZZLE).final


def pages(data):
    return PdfReader(io.BytesIO(data)).pages


def blank(width, height):
    return ml.Grid(["." * width] * height)


@pytest.mark.parametrize(("per_page", "count"), [(1, 10), (2, 6), (3, 4), (4, 4)])
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_puzzle_pages_then_solution_pages(per_page, count, paper, size):
    made = pages(pdf([Printable(PUZZLE, solution=SOLUTION)] * 5, per_page=per_page, paper=paper))
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in made} == {size}
    half = [True] * (count // 2) + [False] * (count // 2)
    assert ["Draw one loop" in page.extract_text() for page in made] == half
    assert ["Solutions" not in page.extract_text() for page in made] == half
    assert not any(page.images for page in made)


def test_pearls_are_printed_in_their_cells():
    (page,), (place,) = pages(pdf([PUZZLE], per_page=1)), arrange([PUZZLE], 1, "a4")
    rows = [["."] * 6 for _ in range(6)]
    for operands, operator in page.get_contents().operations:
        if operator == b"cm":
            column = (operands[4] - place.x) // place.cell
            row = (PAPERS["a4"][1] - operands[5] - place.y) // place.cell
        elif operator == b"Do" and row >= 0:
            rows[int(row)][int(column)] = "W" if "white" in operands[0] else "B"
    assert ml.Grid(["".join(row) for row in rows]) == PUZZLE


@pytest.mark.parametrize(("per_page", "paper"), list(product((1, 2, 3, 4), PAPERS)))
def test_boards_stay_within_the_margins_and_apart(per_page, paper):
    width, height = PAPERS[paper]
    shapes = [blank(6, 6), blank(25, 25), blank(100, 5), blank(5, 100)]
    for grids in product(shapes, repeat=per_page):
        boxes = [
            (p.x, p.y - LABEL, p.x + max(p.label_width, p.cell * g.width), p.y + p.cell * g.height)
            for g, p in zip(grids, arrange(grids, per_page, paper), strict=True)
        ]
        for left, top, right, bottom in boxes:
            assert MARGIN - 0.01 <= left < right <= width - MARGIN + 0.01
            assert MARGIN + HEADER - 0.01 <= top < bottom <= height - MARGIN
        for a, b in combinations(boxes, 2):
            assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def test_the_cell_sizes_that_the_manual_gives():
    sizes = [arrange([blank(25, 25)] * count, count, "a4")[0].cell / MM for count in (1, 4)]
    assert sizes == [pytest.approx(7, abs=0.3), pytest.approx(3.5, abs=0.1)]


@pytest.mark.parametrize("title", ["Crème à Łódź, Dvořák", "真珠の首飾り", "<b>x</b> &amp; (y) \\ %s"])
def test_titles_are_text_in_an_embedded_font(title):
    (page,) = pages(pdf([Printable(PUZZLE, number=250, title=title, level="hard", note="seed 7")]))
    for part in ("250", title, "Hard · 6×6 · seed 7"):
        assert part in page.extract_text()
    assert all("/FontFile2" in font["/FontDescriptor"] for font in page["/Resources"]["/Font"].values())


def test_awkward_titles():
    titles = ["Cafe\u0301\nau\x00lait\ud800", "long " * 10_000, "한국어"]
    (page,) = pages(pdf(Printable(PUZZLE, title=title) for title in titles))
    for part in ("Café au lait", "…", "한국어"):
        assert part in page.extract_text()
    with pytest.warns(UserWarning, match="puzzle 1: no font has '🙂'"):
        (page,) = pages(pdf([Printable(PUZZLE, title="a🙂b")]))
    assert "a□b" in page.extract_text()


def test_an_earlier_document_leaves_no_trace():
    before = pdf([Printable(PUZZLE, title="ましゅ")])
    pdf([Printable(AMBIGUOUS, title="別の題 한")], language="ja")
    assert pdf([Printable(PUZZLE, title="ましゅ")]) == before


def test_refusals(monkeypatch):
    with pytest.raises(ValueError, match="no puzzles"):
        pdf([])
    with pytest.raises(ValueError, match="1 to 4"):
        pdf([PUZZLE], per_page=5)
    with pytest.raises(ValueError, match="a4 or letter"):
        pdf([PUZZLE], paper="a3")
    with pytest.raises(ValueError, match="another puzzle"):
        Printable(AMBIGUOUS, solution=SOLUTION)
    monkeypatch.delitem(sys.modules, "masyu_logic.drawing.printer", raising=False)
    monkeypatch.setitem(sys.modules, "reportlab.pdfgen.canvas", None)
    with pytest.raises(ml.MissingExtra, match="pdf"):
        pdf([PUZZLE])
