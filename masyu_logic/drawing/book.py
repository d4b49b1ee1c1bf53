"""Setting a book: the title page, rules, contents, chapters, nudges and solutions."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ..model.grid import Grid
from ..model.message import Language, Message, joined
from .book_printer import LEADING, BookPrinter
from .layout import MM, Place
from .lettering import wrapped
from .paging import puzzle_pages, solution_pages
from .primer import EXAMPLE, EXAMPLE_STEPS, PEARL_RULES, SOLVED_EXAMPLE
from .printer import DARK
from .words import say

_CONTENTS_LINE = 24.0
_NUDGE_SIZE, _NUDGE_INDENT, _NUDGE_GAP = 9.0, 26.0, 5.0
_PAGES_BEFORE_CONTENTS = 2


class Item(NamedTuple):
    """One puzzle, with what the book says of it."""

    solution: Grid
    title: str
    details: str
    nudge: str


class Chapter(NamedTuple):
    name: str
    items: list[Item]


class Cover(NamedTuple):
    title: str
    subtitle: str
    author: str


def typeset(
    chapters: Sequence[Chapter], cover: Cover, paper: str, binding: float, language: Language
) -> bytes:
    printer = BookPrinter(paper, binding, cover.title, cover.author, language)
    items = [item for chapter in chapters for item in chapter.items]
    firsts = list(accumulate((len(chapter.items) for chapter in chapters), initial=1))
    layouts = [puzzle_pages(_sizes(chapter.items), printer.width, printer.height) for chapter in chapters]
    nudges = _nudge_pages(printer, items, language)

    sections = [
        (chapter.name, say("book.range", language, n=after - first, first=first, last=after - 1), len(pages))
        for chapter, pages, first, after in zip(chapters, layouts, firsts, firsts[1:], strict=False)
    ]
    if nudges:
        sections.append((say("book.nudges", language), "", len(nudges)))
    sections.append((say("solutions", language), "", 0))

    _title_page(printer, cover, len(items), language)
    _rules(printer, language)
    _contents(printer, sections, language)
    for chapter, pages, first in zip(chapters, layouts, firsts, strict=False):
        for boxes in pages:
            with printer.page(chapter.name, opens=boxes is pages[0]):
                for box in boxes:
                    item = chapter.items[box.item]
                    labels = str(first + box.item), item.title, item.details
                    printer.puzzle(box, item.solution.without_marks(), labels, coordinates=bool(nudges))
    _nudges(printer, nudges, language)
    _solutions(printer, items, language)
    # A printer needs both sides of the last leaf.
    if printer.page_number % 2:
        with printer.page():
            pass
    return printer.finish()


def _sizes(items: Sequence[Item]) -> list[tuple[int, int]]:
    return [(item.solution.width, item.solution.height) for item in items]


def _title_page(printer: BookPrinter, cover: Cover, count: int, language: Language) -> None:
    width, height = printer.width, printer.height
    with printer.page():
        size = width / 12
        while len(lines := wrapped(cover.title, size, width)) > 3 and size > 12:
            size *= 0.9
        y = height * 0.16
        for line in lines[:4]:
            printer.text(line, y, size, align=0.5, bold=True)
            y += size * 1.25
        subtitle = cover.subtitle or say("book.count", language, n=count)
        for line in wrapped(subtitle, width / 28, width)[:3]:
            printer.text(line, y, width / 28, align=0.5, grey=DARK)
            y += width / 28 * LEADING
        cell = width / 12
        printer.figure((width - cell * EXAMPLE.width) / 2, max(height * 0.38, y), cell, SOLVED_EXAMPLE)
        for number, line in enumerate(wrapped(cover.author, width / 26, width)[:3]):
            printer.text(line, height * 0.86 + number * width / 26 * LEADING, width / 26, align=0.5)


def _rules(printer: BookPrinter, language: Language) -> None:
    # The page is drawn for A4, and scaled down for the smaller papers.
    scale = min(printer.height / (258 * MM), printer.width / (165 * MM))
    size, cell, gap = max(8.5, 11 * scale), 6 * MM * scale, 14 * scale
    with printer.page(say("book.rules", language), opens=True):
        general = joined("sentences", [Message("drawing.rules.loop"), Message("drawing.book.rules.more")])
        y = printer.paragraph(general.render(language), gap, size) + gap
        for colour, grid in PEARL_RULES.items():
            x = (grid.width + 1) * cell
            printer.figure(0, y, cell, grid)
            printer.text(say(f"book.{colour}", language), y + size * 1.3, size, x=x, bold=True)
            below = printer.paragraph(say(f"rules.{colour}", language), y + size * 1.9, size, x=x)
            y = max(below, y + grid.height * cell) + gap
        printer.text(say("book.example", language), y + gap + size, size * 1.3, bold=True)
        top, cell, column = y + 2 * gap + size, 10.5 * MM * scale, (printer.width + 2 * gap) / 2
        grid, y = EXAMPLE, top
        for number, lines in enumerate(EXAMPLE_STEPS):
            x, earlier, grid = number % 2 * column, grid, grid.with_marks(lines)
            top = top if number % 2 else y
            printer.figure(x, top, cell, grid, earlier)
            text = f"{number + 1}. {say(f'book.example.{number + 1}', language)}"
            below = top + cell * grid.height + gap / 2
            y = max(y, gap + printer.paragraph(text, below, max(8, size * 0.9), x=x, room=column - 2 * gap))


def _contents(printer: BookPrinter, sections: Sequence[tuple[str, str, int]], language: Language) -> None:
    """Each section is a name, a detail and a number of pages."""
    each = int(printer.height / _CONTENTS_LINE) - 1
    starts = range(0, len(sections) + 1, each)
    page = _PAGES_BEFORE_CONTENTS + len(starts) + 1
    lines = [(say("book.rules", language), "", _PAGES_BEFORE_CONTENTS)]
    for name, detail, length in sections:
        lines.append((name, detail, page))
        page += length
    for start in starts:
        with printer.page(say("book.contents", language), opens=not start):
            for number, line in enumerate(lines[start : start + each], 1):
                printer.contents_line((number + 0.3) * _CONTENTS_LINE, *line)


def _nudge_pages(
    printer: BookPrinter, items: Sequence[Item], language: Language
) -> list[list[tuple[float, str, str]]]:
    """Each page's paragraphs, as their top, number and text. The introduction has no number."""
    nudges = [(str(number), item.nudge) for number, item in enumerate(items, 1) if item.nudge]
    pages: list[list[tuple[float, str, str]]] = []
    y = printer.height
    for number, text in [("", say("book.nudges.intro", language, cell=(2, 3))), *nudges] if nudges else []:
        lines = wrapped(text, _NUDGE_SIZE, printer.width - _NUDGE_INDENT * bool(number))
        if y + (height := len(lines) * _NUDGE_SIZE * LEADING) > printer.height:
            pages, y = [*pages, []], _NUDGE_GAP
        pages[-1].append((y, number, text))
        y += height + _NUDGE_GAP * (1 if number else 2.5)
    return pages


def _nudges(printer: BookPrinter, pages: list[list[tuple[float, str, str]]], language: Language) -> None:
    for page in pages:
        with printer.page(say("book.nudges", language), opens=page is pages[0]):
            for y, number, text in page:
                printer.text(number, y + _NUDGE_SIZE, _NUDGE_SIZE, room=_NUDGE_INDENT - 8, align=1, bold=True)
                printer.paragraph(text, y, _NUDGE_SIZE, x=_NUDGE_INDENT * bool(number))


def _solutions(printer: BookPrinter, items: Sequence[Item], language: Language) -> None:
    pages = solution_pages(_sizes(items), printer.width, printer.height)
    for boxes in pages:
        with printer.page(say("solutions", language), opens=boxes is pages[0]):
            for box in boxes:
                printer.text(str(box.item + 1), box.y - 3.5, 8.5, x=box.x, room=box.label_width, bold=True)
                printer.board(Place(box.x, box.y, box.cell, 0), items[box.item].solution)
