"""How a book's boards are shared out over its pages. Lengths are in points, from the text block's corner."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from .layout import MM

Size = tuple[int, int]
Extent = tuple[float, float]

_TOP, _BOTTOM, _SIDE = 24 * MM, 20 * MM, 13 * MM
# Smaller cells are hard to draw in.
SMALLEST_CELL = 5 * MM
_WORTH_TURNING = 1.15
# How many of the boards that wait may be tried in a gap.
_LOOK_AHEAD = 4

# However narrow a board is, it takes the narrowest width, to leave room for its label.
_LABEL, _GAP, _NARROWEST = 27, 7 * MM, 50 * MM
_GOOD_CELL, _LARGEST_CELL = 6.5 * MM, 10 * MM
# The columns and rows into which a page may be divided, from the smallest share to the largest.
_SHARES = (2, 2), (1, 2), (2, 1), (1, 1)

_SOLUTION_LABEL, _SOLUTION_GAP, _NARROWEST_SOLUTION = 13, 3 * MM, 15 * MM
_SOLUTION_CELLS = [tenths / 10 * MM for tenths in range(50, 34, -1)]


class Box(NamedTuple):
    """The top left corner of a board, the side of its cells, and the width that its label may take."""

    item: int
    x: float
    y: float
    cell: float
    label_width: float


class Page(NamedTuple):
    """The size of the paper, and what the binding adds to the inner margin."""

    paper: Extent
    binding: float

    @property
    def block(self) -> Extent:
        """The width and height inside the margins."""
        return self.paper[0] - 2 * _SIDE - self.binding, self.paper[1] - _TOP - _BOTTOM

    def corner(self, on_right: bool) -> Extent:
        return _SIDE + self.binding * on_right, _TOP

    def cell_for(self, size: Size) -> float:
        """The cells that fill the smallest share of a page in which they are large enough."""
        width, height = (length + _GAP for length in self.block)
        cells = [
            min((width / across - _GAP) / size[0], (height / down - _GAP - _LABEL) / size[1])
            for across, down in _SHARES
            if across == 1 or width / across - _GAP >= _NARROWEST
        ]
        return min(next((cell for cell in cells if cell >= _GOOD_CELL), cells[-1]), _LARGEST_CELL)

    def is_better_turned(self, size: Size) -> bool:
        """A setter's pearls often make a picture, so turning is a last resort."""
        cell = self.cell_for(size)
        return cell < SMALLEST_CELL and self.cell_for(size[::-1]) >= cell * _WORTH_TURNING


def puzzle_pages(sizes: Sequence[Size], page: Page, *, fill: bool = False) -> list[list[Box]]:
    """The boards in rows, in order. To `fill` a page, a board may go before the few ahead of it."""
    width, height = page.block
    cells = [page.cell_for(size) for size in sizes]
    widths = [max(w * cell, _NARROWEST) for (w, _), cell in zip(sizes, cells, strict=True)]
    heights = [_LABEL + h * cell for (_, h), cell in zip(sizes, cells, strict=True)]

    def spare_width(row: list[int]) -> float:
        return width + _GAP - sum(widths[item] + _GAP for item in row)

    def spare_height(rows: list[list[int]]) -> float:
        return height + _GAP - sum(max(heights[item] for item in row) + _GAP for row in rows)

    def with_one_more(rows: list[list[int]], waiting: list[int]) -> list[list[int]] | None:
        for item in waiting[: _LOOK_AHEAD if fill else 1]:
            for longer in ([*rows[:-1], [*rows[-1], item]], [*rows, [item]]):
                if min(spare_width(longer[-1]), spare_height(longer)) > -1e-6:
                    return longer
        return None

    def placed(rows: list[list[int]], is_last: bool) -> list[Box]:
        # Only a chapter's last page stops short. Elsewhere an empty foot looks like a missing puzzle.
        full = rows
        while is_last and spare_height([*full, rows[-1]]) > -1e-6:
            full = [*full, rows[-1]]
        space = spare_height(full) / len(full)
        boxes, y = [], space * 0.4
        for row in rows:
            margin = spare_width(row) / len(row)
            x = margin / 2
            for item in row:
                inset = (widths[item] - sizes[item][0] * cells[item]) / 2
                label = widths[item] - inset + margin / 2
                boxes.append(Box(item, x + inset, y + _LABEL, cells[item], label))
                x += widths[item] + _GAP + margin
            y += max(heights[item] for item in row) + _GAP + space
        return boxes

    pages, waiting = [], list(range(len(sizes)))
    while waiting:
        rows = [[waiting.pop(0)]]
        while longer := with_one_more(rows, waiting):
            rows = longer
            waiting.remove(rows[-1][-1])
        pages.append(placed(rows, not waiting))
    return pages


def solution_pages(sizes: Sequence[Size], page: Page) -> list[list[Box]]:
    """The layout with the largest cells that takes at most a tenth more pages than the fewest."""
    units = [size for size, _ in Counter(sizes).most_common(3)]
    layouts = [_in_slots(sizes, page, cell, unit) for cell in _SOLUTION_CELLS for unit in units]
    fewest = min(map(len, layouts))
    return next(pages for pages in layouts if len(pages) <= 1.1 * fewest)


def _in_slots(sizes: Sequence[Size], page: Page, most_cell: float, unit: Size) -> list[list[Box]]:
    """Pages divided into slots that hold a `unit`. Each board takes the first free ones that hold it."""
    width, height = (length + _SOLUTION_GAP for length in page.block)

    def share(size: Size, cell: float) -> Extent:
        """How much of the page's width and height a board takes."""
        wide = max(size[0] * cell, _NARROWEST_SOLUTION) + _SOLUTION_GAP
        return min(wide / width, 1), min((size[1] * cell + _SOLUTION_LABEL + _SOLUTION_GAP) / height, 1)

    across, down = (int(1 / part) for part in share(unit, most_cell))
    pages, free = list[list[Box]](), dict[Size, None]()
    for item, size in enumerate(sizes):
        # A board shrinks as far as the smallest cells, sooner than take another slot.
        wide, tall = share(size, _SOLUTION_CELLS[-1])
        rows, columns = ceil(tall * down), ceil(wide * across)
        room = columns * width / across - _SOLUTION_GAP
        cell = min(
            most_cell, room / size[0], (rows * height / down - _SOLUTION_GAP - _SOLUTION_LABEL) / size[1]
        )
        span = list(product(range(rows), range(columns)))
        at = next(((r, c) for r, c in free if all((r + y, c + x) in free for y, x in span)), None)
        if at is None:
            pages.append([])
            at, free = (0, 0), dict.fromkeys(product(range(down), range(across)))
        for y, x in span:
            del free[at[0] + y, at[1] + x]
        left = at[1] * width / across + (room - size[0] * cell) / 2
        pages[-1].append(Box(item, left, at[0] * height / down + _SOLUTION_LABEL, cell, size[0] * cell))
    return pages
