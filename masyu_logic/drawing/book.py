"""Setting a book: its front matter, rules, chapters, nudges and solutions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from ..model.grid import Grid
from ..model.message import Language, Message, joined
from .book_printer import BookPrinter
from .layout import MM
from .lettering import Lettering
from .nudges import WINDOW, Nudge
from .paging import Box, Page, Size, puzzle_pages, solution_pages
from .primer import EXAMPLE, EXAMPLE_STEPS, LESSONS, PEARL_RULES, SOLVED_EXAMPLE, Figure
from .prose import Block, flow, illustrated, lines_of, paragraph, passage, picture, together
from .words import say

_CONTENTS_LINE = 24.0
_NUDGE_LABEL, _NUDGE_CELL, _NARROWEST_NUDGE = 26, 4.2 * MM, 36 * MM


class Item(NamedTuple):
    """One puzzle, with what the book says of it."""

    solution: Grid
    title: str
    details: str
    nudge: Nudge | None


class Chapter(NamedTuple):
    name: str
    items: list[Item]


class FrontMatter(NamedTuple):
    title: str
    subtitle: str
    author: str
    copyright: str
    foreword: str


class _Section(NamedTuple):
    """What draws each page. A section with no name has no headings, page numbers or line in the contents."""

    name: str
    pages: Sequence[Callable[[], object]]
    on_right: bool = True
    detail: str = ""


def filled(chapter: Chapter, page: Page) -> Chapter:
    """The chapter with puzzles moved up a few places into the gaps before large boards."""
    pages = puzzle_pages(_sizes(chapter.items), page, fill=True)
    return chapter._replace(items=[chapter.items[box.item] for boxes in pages for box in boxes])


def typeset(
    chapters: Sequence[Chapter],
    front: FrontMatter,
    page: Page,
    lettering: Lettering,
    language: Language,
    *,
    nudges: bool,
    print_ready: bool,
) -> bytes:
    printer = BookPrinter(page, front.title, front.author, language, lettering, links=not print_ready)
    setter, items = _Setter(printer, page, language), [x for chapter in chapters for x in chapter.items]
    opening = [
        _Section("", [partial(setter.title_page, front, len(items))]),
        _Section("", flow(passage(printer, front.copyright, 8), printer.height, at_foot=True), False),
    ]
    body = [setter.foreword(front.foreword), setter.rules(), *setter.chapters(chapters)]
    body += [setter.nudges(items)] if nudges else []
    body = [section for section in (*body, setter.solutions(items)) if section.pages]
    # The length of the contents does not depend on the page numbers in it.
    starts = _starts([*opening, setter.contents(body, [0] * len(body)), *body])
    sections = [*opening, setter.contents(body, starts[-len(body) :]), *body]

    def blank_until(last: int) -> None:
        while printer.page_number < last:
            with printer.page():
                pass

    for section, start in zip(sections, starts, strict=True):
        blank_until(start - 1)
        for number, draw in enumerate(section.pages):
            with printer.page(section.name, opens=bool(section.name) and not number):
                draw()
    # A leaf has two pages, and a folded sheet four.
    blank_until(printer.page_number + -printer.page_number % (4 if print_ready else 2))
    return printer.finish()


def _starts(sections: Sequence[_Section]) -> list[int]:
    starts, page = [], 1
    for section in sections:
        starts.append(page + (section.on_right and page % 2 == 0))
        page = starts[-1] + len(section.pages)
    return starts


def _sizes(items: Sequence[Item]) -> list[Size]:
    return [(item.solution.width, item.solution.height) for item in items]


def _pages(layout: list[list[Box]], draw: Callable[[Box], None]) -> list[Callable[[], object]]:
    def draw_all(boxes: list[Box]) -> None:
        for box in boxes:
            draw(box)

    return [partial(draw_all, boxes) for boxes in layout]


class _Setter:
    """Lays out each section, to be drawn once its page numbers are known."""

    def __init__(self, printer: BookPrinter, page: Page, language: Language) -> None:
        self._printer, self._page, self._language = printer, page, language
        # The pages that teach are designed for A4, and scaled down for smaller paper.
        self._scale = min(printer.height / (253 * MM), printer.width / (165 * MM), 1)
        self._size = max(9, 11 * self._scale)

    def _say(self, key: str, **fields: int) -> str:
        return say(f"book.{key}", self._language, **fields)

    def title_page(self, front: FrontMatter, count: int) -> None:
        printer = self._printer
        unit = min(printer.width, printer.height * 0.7) / 12

        def centred(text: str, size: float, most: int) -> tuple[list[str], float]:
            while len(lines := printer.lettering.wrapped(text, size, printer.width)) > most and size > 9:
                size *= 0.9
            return [*lines[: most - 1], " ".join(lines[most - 1 :])], size

        lines, size = centred(front.title, unit * 1.1, 3)
        y = printer.height * 0.15
        for line in filter(None, lines):
            printer.text(line, y, size, align=0.5, bold=True)
            y += size * 1.25
        subtitle = front.subtitle or self._say("count", n=count)
        lines_of(printer, *centred(subtitle, unit * 0.45, 2), align=0.5).draw(y - size * 0.5)
        left = (printer.width - unit * EXAMPLE.width) / 2
        printer.figure(left, printer.height * 0.44, unit, Figure(SOLVED_EXAMPLE))
        lines_of(printer, *centred(front.author, unit * 0.5, 3), align=0.5).draw(printer.height * 0.84)

    def contents(self, sections: Sequence[_Section], starts: Sequence[int]) -> _Section:
        def line(section: _Section, start: int, top: float) -> None:
            self._printer.contents_line(section.name, section.detail, start, top + 16)

        lines = [Block(_CONTENTS_LINE, partial(line, *pair)) for pair in zip(sections, starts, strict=True)]
        return _Section(self._say("contents"), flow(lines, self._printer.height))

    def foreword(self, text: str) -> _Section:
        name, (first, _, rest) = self._say("foreword"), text.strip().partition("\n")
        # The page has its heading already.
        if first.strip("\ufeff#*: \r").casefold() == name.casefold():
            text = rest
        return _Section(name, flow(passage(self._printer, text, max(10, self._size)), self._printer.height))

    def rules(self) -> _Section:
        # On a left-hand page, the rules face the first puzzles.
        return _Section(self._say("rules"), flow(self._rules(), self._printer.height), on_right=False)

    def _rules(self) -> Iterator[Block]:
        printer, size, scale = self._printer, self._size, max(self._scale, 0.55)
        general = joined("sentences", [Message("drawing.rules.loop"), Message("drawing.book.rules.more")])
        yield paragraph(printer, general.render(self._language), size)._replace(after=size)
        for colour, grid in PEARL_RULES.items():
            text = say(f"rules.{colour}", self._language)
            yield illustrated(printer, Figure(grid), 6 * MM * scale, self._say(colour), text, size)
        column, grid, steps = (printer.width + 2 * size) / 2, EXAMPLE, []
        cell = min(10.5 * MM * scale * min(1, scale + 0.15), (column - 2 * size) / EXAMPLE.width)
        for number, lines in enumerate(EXAMPLE_STEPS):
            x, earlier, grid = number % 2 * column, grid, grid.with_marks(lines)
            text = f"{number + 1}. {self._say(f'example.{number + 1}')}"
            caption = paragraph(printer, text, max(8, size * 0.9), x, column - 2 * size)
            board = picture(printer, Figure(grid, earlier), cell, x)
            steps.append((0, together((0, board), (board.height + size / 2, caption))))
        heading = lines_of(printer, [self._say("example")], size * 1.4)
        yield together((0, heading), (size * 2.4, together(*steps[:2])), after=size)
        yield together(*steps[2:])

    def chapters(self, chapters: Sequence[Chapter]) -> Iterator[_Section]:
        def draw(items: list[Item], first: int, box: Box) -> None:
            item = items[box.item]
            self._printer.puzzle(
                box, item.solution.without_marks(), first + box.item, item.title, item.details
            )

        layouts = [puzzle_pages(_sizes(chapter.items), self._page) for chapter in chapters]
        # Very short chapters run on, or every other page would be blank.
        on_right = sum(map(len, layouts)) >= 2 * len(chapters)
        firsts = accumulate((len(chapter.items) for chapter in chapters), initial=1)
        for (name, items), layout, first in zip(chapters, layouts, firsts, strict=False):
            detail = self._say("range", n=len(items), first=first, last=first + len(items) - 1)
            yield _Section(name, _pages(layout, partial(draw, items, first)), on_right or first == 1, detail)

    def nudges(self, items: Sequence[Item]) -> _Section:
        printer, size = self._printer, max(9, self._size * 0.9)
        nudges = [(number, item.nudge) for number, item in enumerate(items, 1) if item.nudge]
        about = [Message("drawing.book.nudges.about")]
        if without := [str(number) for number, item in enumerate(items, 1) if not item.nudge]:
            about.append(Message.of("drawing.book.nudges.without", list=", ".join(without)))
        blocks = [*passage(printer, joined("sentences", about).render(self._language), size)]
        for idea, figure in LESSONS.items():
            if any(nudge.idea == idea for _, nudge in nudges):
                words = self._say(f"idea.{idea}"), self._say(f"lesson.{idea}")
                blocks.append(illustrated(printer, figure, 4.6 * MM, *words, size))

        across = int(printer.width / _NARROWEST_NUDGE)
        pitch = printer.width / across
        side = min((WINDOW + 1) * _NUDGE_CELL, pitch - 4 * MM)

        def draw(start: int, top: float) -> None:
            for column, (number, nudge) in enumerate(nudges[start : start + across]):
                place = self._say("nudges.place", row=nudge.focus[0] + 1, column=nudge.focus[1] + 1)
                x = column * pitch + (pitch - side) / 2
                box = Box(number, x, top + _NUDGE_LABEL, side / (WINDOW + 1), (pitch + side) / 2)
                printer.nudge(box, nudge, number, place, self._say(f"idea.{nudge.idea}"))

        blocks += [Block(_NUDGE_LABEL + side, partial(draw, n), 6) for n in range(0, len(nudges), across)]
        return _Section(self._say("nudges"), flow(blocks, printer.height))

    def solutions(self, items: Sequence[Item]) -> _Section:
        def draw(box: Box) -> None:
            self._printer.solution(box, items[box.item].solution, box.item + 1)

        layout = solution_pages(_sizes(items), self._page)
        return _Section(say("solutions", self._language), _pages(layout, draw))
