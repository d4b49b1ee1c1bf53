"""How a book's boards are shared out over its pages. Lengths are in points, from the text block's corner."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from .layout import MM

SMALLEST_CELL = 7 * MM
# Cells grow to this size to fill a page, and larger ones are no easier to draw in.
_LARGEST_CELL = 12 * MM
_MOST_A_PAGE, _MOST_A_ROW = 4, 2
LABEL, GAP = 27.0, 7 * MM
# Turning the book is a nuisance, so it has to make the cells this much larger, or large enough.
_WORTH_TURNING = 1.12

SOLUTION_LABEL, _SOLUTION_GAP, _SOLUTION_CELL, _NARROWEST_SOLUTION = 13.0, 5 * MM, 2.7 * MM, 20 * MM

Size = tuple[int, int]


class Box(NamedTuple):
    """The top left corner of a board, the side of its cells, and the width that its label may take.

    The corner of a `sideways` board is measured with the book turned clockwise.
    """

    item: int
    x: float
    y: float
    cell: float
    label_width: float
    sideways: bool = False


def puzzle_pages(sizes: Sequence[Size], width: float, height: float) -> list[list[Box]]:
    """The boards in order, with page breaks that leave the least paper empty and no cell too small."""
    # For the boards from each one on: the least cost, and the page that starts there.
    best: dict[int, tuple[float, list[Box]]] = {len(sizes): (0.0, [])}
    for start in reversed(range(len(sizes))):
        options = []
        for count in range(1, min(_MOST_A_PAGE, len(sizes) - start) + 1):
            shown = sizes[start : start + count]
            page = _page(shown, width, height) if count > 1 else [_alone(shown[0], width, height)]
            if count > 1 and page[0].cell < SMALLEST_CELL:
                break
            filled = sum(w * h for w, h in shown) * page[0].cell ** 2 / (width * height)
            options.append((round(0.3 + (1 - filled) ** 2 + best[start + count][0], 9), page))
        best[start] = min(options, key=lambda option: option[0])
    pages, start = [], 0
    while start < len(sizes):
        pages.append([box._replace(item=start + box.item) for box in best[start][1]])
        start += len(pages[-1])
    return pages


def _alone(size: Size, width: float, height: float) -> Box:
    (upright,), (turned,) = _page([size], width, height), _page([size], height, width)
    if upright.cell < SMALLEST_CELL and turned.cell >= min(SMALLEST_CELL, upright.cell * _WORTH_TURNING):
        return turned._replace(sideways=True)
    return upright


@cache
def _row_lengths(count: int) -> tuple[tuple[int, ...], ...]:
    """Every way to split so many boards into rows."""
    firsts = range(min(count, _MOST_A_ROW), 0, -1)
    return tuple((first, *rest) for first in firsts for rest in _row_lengths(count - first)) or ((),)


def _page(sizes: Sequence[Size], width: float, height: float) -> list[Box]:
    """The boards with cells of one size, in the rows that make that size largest."""

    def rows_of(lengths: tuple[int, ...]) -> list[list[Size]]:
        rest = iter(sizes)
        return [[next(rest) for _ in range(length)] for length in lengths]

    def cell_for(rows: list[list[Size]]) -> float:
        across = ((width - GAP * (len(row) - 1)) / sum(w for w, _ in row) for row in rows)
        down = (height + GAP - len(rows) * (LABEL + GAP)) / sum(max(h for _, h in row) for row in rows)
        return min(*across, down, _LARGEST_CELL)

    rows = max(map(rows_of, _row_lengths(len(sizes))), key=cell_for)
    cell, boxes = cell_for(rows), list[Box]()
    heights = [LABEL + cell * max(h for _, h in row) for row in rows]
    spare = height + GAP - sum(heights) - GAP * len(rows)
    # Spare height goes between the rows, and a little above them, but a short page stays near the top.
    space = min(spare / len(rows), 3 * GAP)
    y = space / 3
    for row, tallest in zip(rows, heights, strict=True):
        margin = (width + GAP - sum(cell * w + GAP for w, _ in row)) / (len(row) + 1)
        x = margin
        for columns, _ in row:
            boxes.append(Box(len(boxes), x, y + LABEL, cell, cell * columns + margin))
            x += cell * columns + GAP + margin
        y += tallest + GAP + space
    return boxes


def solution_pages(sizes: Sequence[Size], width: float, height: float) -> list[list[Box]]:
    """Small boards, set in rows like words."""
    pages, y = [list[Box]()], 0.0
    for row in _solution_rows(sizes, width, height):
        tallest = SOLUTION_LABEL + max(box.cell * sizes[box.item][1] for box in row)
        if pages[-1] and y + tallest > height:
            pages, y = [*pages, []], 0.0
        spread = min((width - row[-1].x - row[-1].label_width) / max(len(row) - 1, 1), 2 * _SOLUTION_GAP)
        pages[-1] += [box._replace(x=box.x + at * spread, y=y + SOLUTION_LABEL) for at, box in enumerate(row)]
        y += tallest + _SOLUTION_GAP * 0.7
    return pages


def _solution_rows(sizes: Sequence[Size], width: float, height: float) -> Iterator[list[Box]]:
    row, x = list[Box](), 0.0
    for index, (columns, rows) in enumerate(sizes):
        cell = max(_SOLUTION_CELL, min(_NARROWEST_SOLUTION / max(columns, rows), 2 * _SOLUTION_CELL))
        cell = min(cell, width / columns, (height - SOLUTION_LABEL) / rows)
        taken = max(cell * columns, _NARROWEST_SOLUTION)
        if row and x + taken > width:
            yield row
            row, x = [], 0.0
        row.append(Box(index, x, 0, cell, taken))
        x += taken + _SOLUTION_GAP
    yield row
