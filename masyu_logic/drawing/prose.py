"""A book's running text, as blocks that flow from page to page."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from .book_printer import LEADING, BookPrinter
from .primer import Figure

# The widths, in columns, at which a text editor may have broken a paragraph into lines.
_WRAPPED = range(50, 121)
# In ems. The eye loses its place in longer lines.
_LONGEST_LINE = 42


class Block(NamedTuple):
    """Something that no page break splits, drawn from its top. The space `after` it may fall off the page."""

    height: float
    draw: Callable[[float], object]
    after: float = 0


def flow(blocks: Iterable[Block], height: float, *, at_foot: bool = False) -> list[Callable[[], None]]:
    """What draws each page."""

    def draw(page: list[tuple[float, Block]]) -> None:
        drop = height - page[-1][0] - page[-1][1].height if at_foot else 0
        for top, block in page:
            block.draw(top + drop)

    pages, y = list[list[tuple[float, Block]]](), 0.0
    for block in blocks:
        if not pages or y + block.height > height:
            pages, y = [*pages, []], 0 if at_foot else 10
        pages[-1].append((y, block))
        y += block.height + block.after
    return [partial(draw, page) for page in pages]


def lines_of(
    printer: BookPrinter, lines: Sequence[str], size: float, *, x: float = 0, align: float = 0
) -> Block:
    def draw(top: float) -> None:
        for number, line in enumerate(lines):
            printer.text(line, top + size * (1 + number * LEADING), size, x=x, align=align)

    return Block(len(lines) * size * LEADING, draw)


def paragraph(printer: BookPrinter, text: str, size: float, x: float = 0, room: float = 0) -> Block:
    return lines_of(printer, printer.lettering.wrapped(text, size, room or printer.width - x), size, x=x)


def together(*parts: tuple[float, Block], after: float = 0) -> Block:
    """One block from several, each so far down."""

    def draw(top: float) -> None:
        for down, block in parts:
            block.draw(top + down)

    return Block(max(down + block.height for down, block in parts), draw, after)


def picture(printer: BookPrinter, figure: Figure, cell: float, x: float = 0) -> Block:
    return Block(figure.grid.height * cell, lambda top: printer.figure(x, top, cell, figure))


def illustrated(
    printer: BookPrinter, figure: Figure, cell: float, heading: str, text: str, size: float
) -> Block:
    """A picture with a heading and a paragraph beside it."""
    x = figure.grid.width * cell + 1.4 * size
    return together(
        (0, picture(printer, figure, cell)),
        (-size * 0.3, lines_of(printer, [heading], size * 1.2, x=x)),
        (size * 1.4, paragraph(printer, text, size, x)),
        after=size * 1.3,
    )


def passage(printer: BookPrinter, text: str, size: float) -> Iterator[Block]:
    """The user's text, with a paragraph for each line and a space for a blank line."""
    for group in re.split(r"\n\s*\n", "\n".join(text.strip().splitlines())):
        blocks = []
        for typed in group.splitlines():
            lines = printer.lettering.wrapped(typed, size, min(printer.width, _LONGEST_LINE * size))
            # Neither the first line of a paragraph nor its last is left alone on a page.
            starts = [0, *range(2, len(lines) - 1)]
            for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True):
                blocks.append(lines_of(printer, lines[start:stop], size))
            blocks[-1] = blocks[-1]._replace(after=size * 0.7 * (len(lines) > 1))
        if blocks:
            yield from (*blocks[:-1], blocks[-1]._replace(after=size * 0.9))


def unwrapped(text: str) -> str:
    """The text with each paragraph on one line, if an editor broke them to fit its window."""
    lines = [line.rstrip() for line in text.splitlines()]
    widths = [len(line) + sum(unicodedata.east_asian_width(x) in "WF" for x in line) for line in lines]
    if max(widths, default=0) not in _WRAPPED:
        return text
    joined = ""
    for line, width, following in zip(lines, widths, [*lines[1:], ""], strict=True):
        runs_on = width in _WRAPPED and re.match(r"(?![-*•–—] )\S", following)
        # Japanese and Chinese have no spaces between words.
        joined += line + (" " * (not "\u2e80" <= line[-1] <= "\u9fff") if runs_on else "\n")
    return joined
