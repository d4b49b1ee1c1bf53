"""How a book's boards are shared out over its pages. Lengths are in points, from the text block's corner."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from .layout import MM

Size = tuple[int, int]
Extent = tuple[float, float]

_TOP, _BOTTOM, _SIDE = 24 * MM, 20 * MM, 13 * MM
# Smaller cells are hard to draw in.
SMALLEST_CELL = 5 * MM
_TURN_BELOW, _WORTH_TURNING = 6 * MM, 1.15
# How many of the boards that wait may be tried in a gap.
_LOOK_AHEAD = 4


class Style(NamedTuple):
    """How one kind of board is set."""

    label: float
    gap: float
    least_cell: float
    most_cell: float
    # A page is divided into at most so many columns, and as many rows.
    divisions: int
    # The width that a board takes, however narrow it is, to leave room for its label.
    narrowest: float
    centred: bool = False


PUZZLES = Style(27, 7 * MM, 6.5 * MM, 10 * MM, 2, 50 * MM, centred=True)
NUDGES = Style(24, 4.5 * MM, 3.8 * MM, 4.6 * MM, 8, 32 * MM)
_SOLUTIONS = Style(13, 4.5 * MM, 0, 0, 1, 15 * MM)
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

    def cell_for(self, size: Size, style: Style = PUZZLES) -> float:
        """The cells that fill the smallest share of a page in which they are large enough."""
        (width, height), gap = self.block, style.gap
        shares = sorted(product(range(1, style.divisions + 1), repeat=2), key=lambda n: -n[0] * n[1])
        cells = [
            min(
                ((width + gap) / across - gap) / size[0],
                ((height + gap) / down - gap - style.label) / size[1],
            )
            for across, down in shares
            if across == 1 or (width + gap) / across - gap >= style.narrowest
        ]
        return min(next((cell for cell in cells if cell >= style.least_cell), cells[-1]), style.most_cell)

    def is_better_turned(self, size: Size) -> bool:
        cell = self.cell_for(size)
        return cell < _TURN_BELOW and self.cell_for(size[::-1]) >= cell * _WORTH_TURNING


def paginate(sizes: Sequence[Size], page: Page, style: Style, *, fill: bool = False) -> list[list[Box]]:
    """The boards in rows, in order. To `fill` a page, a board may go before the few ahead of it."""
    (width, height), gap = page.block, style.gap
    cells = [page.cell_for(size, style) for size in sizes]
    widths = [max(w * cell, min(style.narrowest, width)) for (w, _), cell in zip(sizes, cells, strict=True)]
    heights = [style.label + h * cell for (_, h), cell in zip(sizes, cells, strict=True)]

    def spare_width(row: list[int]) -> float:
        return width + gap - sum(widths[item] + gap for item in row)

    def spare_height(rows: list[list[int]]) -> float:
        return height + gap - sum(max(heights[item] for item in row) + gap for row in rows)

    def with_one_more(rows: list[list[int]], waiting: list[int]) -> list[list[int]] | None:
        for item in waiting[: _LOOK_AHEAD if fill else 1]:
            for longer in ([*rows[:-1], [*rows[-1], item]], [*rows, [item]]):
                if min(spare_width(longer[-1]), spare_height(longer)) > -1e-6:
                    return longer
        return None

    def placed(rows: list[list[int]]) -> list[Box]:
        # A short page is spaced as a full one, so that its boards line up with those that face them.
        full = rows
        while spare_height([*full, rows[-1]]) > -1e-6:
            full = [*full, rows[-1]]
        space = min(spare_height(full) / len(full), height if style.centred else 2 * gap)
        boxes, y = [], space / 3
        for row in rows:
            # So is a short row of small boards.
            slots = row
            while not style.centred and spare_width([*slots, row[-1]]) > -1e-6:
                slots = [*slots, row[-1]]
            margin = min(spare_width(slots) / len(slots), width if style.centred else 2 * gap)
            x = margin / 2
            for item in row:
                inset = (widths[item] - sizes[item][0] * cells[item]) / 2
                label = widths[item] - inset + margin / 2
                boxes.append(Box(item, x + inset, y + style.label, cells[item], label))
                x += widths[item] + gap + margin
            y += max(heights[item] for item in row) + gap + space
        return boxes

    pages, waiting = [], list(range(len(sizes)))
    while waiting:
        rows = [[waiting.pop(0)]]
        while longer := with_one_more(rows, waiting):
            rows = longer
            waiting.remove(rows[-1][-1])
        pages.append(placed(rows))
    return pages


def solution_pages(sizes: Sequence[Size], page: Page) -> list[list[Box]]:
    """Cells of one size: the largest that takes at most a tenth more pages than the smallest would."""
    layouts = [paginate(sizes, page, _SOLUTIONS._replace(most_cell=cell)) for cell in _SOLUTION_CELLS]
    return next(pages for pages in layouts if len(pages) <= 1.1 * len(layouts[-1]))
