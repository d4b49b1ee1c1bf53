"""A book's running text, as blocks that flow from page to page."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise, starmap
from typing import NamedTuple

from .book_printer import LEADING, BookPrinter
from .primer import Figure
from .words import unbreakable

# The widths, in columns, at which a text editor may have broken a paragraph into lines.
_WRAPPED = range(50, 121)
# Japanese and Chinese have no spaces between words, and none follows a hyphen.
_UNSPACED = re.compile("[-\u2e80-\u9fff\uff00-\uffef]")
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
    for group in re.split(r"\n\s*\n", unwrapped(text).strip()):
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
    pairs, widest = list(pairwise([*lines, ""])), max(map(_columns, lines), default=0)
    if widest not in _WRAPPED or not any(starmap(_breaks_a_sentence, pairs)):
        return "\n".join(lines)
    joined = ""
    for line, following in pairs:
        starts_afresh = not re.match(r"(?![-*•–—] |\d+[.)] )\S", following)
        is_full = not starts_afresh and _columns(f"{line} {unbreakable(following)[0].strip()}") > widest
        if is_full or _breaks_a_sentence(line, following):
            joined += line if _UNSPACED.match(line[-1:]) and line[-2:] != " -" else f"{line} "
        else:
            joined += f"{line}\n"
    return joined.rstrip()


def _columns(line: str) -> int:
    return len(line) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in line)


def _breaks_a_sentence(line: str, following: str) -> bool:
    """Whether a long line stops with no full stop, and the next has no capital and is not an address."""
    goes_on = (
        following[:1].isalpha()
        and not following[0].isupper()
        and not re.match(r"www\.|\S*(@|://)", following)
    )
    return goes_on and _columns(line) in _WRAPPED and line[-1] not in ".!?。！？"
