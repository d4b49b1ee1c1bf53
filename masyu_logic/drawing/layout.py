"""Where boards go on a page, in points from its top left corner."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..model.grid import Grid

MM = 72 / 25.4
PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (612.0, 792.0)}
BOOK_PAPERS = {**PAPERS, "a5": (148 * MM, 210 * MM), "6x9": (432.0, 648.0)}
_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72.0, '"': 72.0}
_SHORTEST_SIDE, _LONGEST_SIDE = 100, 432

MARGIN, HEADER, FOOTER, LABEL, GUTTER = 15 * MM, 72.0, 20.0, 32.0, 22.0
LARGEST_CELL = 24 * MM

# For each number of puzzles a page, the ways to split them into rows.
_ROWS: dict[int, list[tuple[int, ...]]] = {
    1: [(1,)],
    2: [(1, 1), (2,)],
    3: [(1, 1, 1), (2, 1), (3,)],
    4: [(2, 2), (1, 1, 1, 1)],
}


class Place(NamedTuple):
    """A board's top left corner, the side of its cells, and the width left for the label above it."""

    x: float
    y: float
    cell: float
    label_width: float


def trim_size(paper: str) -> tuple[float, float]:
    """The width and height of a page that is named, or measured as in ``5.5x8.5in``."""
    name = "".join(str(paper).lower().split()).replace(",", ".")
    if name in BOOK_PAPERS:
        return BOOK_PAPERS[name]
    found = re.fullmatch(r'(\d{1,4}(?:\.\d+)?)(mm|cm|in|")?[x×](\d{1,4}(?:\.\d+)?)(mm|cm|in|")?', name)
    if not found:
        raise ValueError(
            f"the paper is one of {', '.join(BOOK_PAPERS)}, or a width and height such as 5.5x8.5in or "
            f"170x240mm, not {paper!r:.40}"
        )
    # No page is in range both as inches and as millimetres.
    unit = found[4] or found[2] or ("mm" if float(found[1]) >= _SHORTEST_SIDE / 2 else "in")
    size = float(found[1]) * _UNITS[found[2] or unit], float(found[3]) * _UNITS[unit]
    if not all(_SHORTEST_SIDE <= round(side / MM, 3) <= _LONGEST_SIDE for side in size):
        raise ValueError(
            f"each side of the paper is from {_SHORTEST_SIDE} to {_LONGEST_SIDE} mm, but {paper!r:.40} is "
            f"{size[0] / MM:.0f}x{size[1] / MM:.0f} mm; its unit may be mm, cm or in"
        )
    return size


def arrange(grids: Sequence[Grid], per_page: int, paper: str) -> list[Place]:
    """The arrangement whose smallest cells are largest."""
    options = (_in_rows(grids, rows, paper) for rows in _ROWS[per_page])
    return max(options, key=lambda places: min(place.cell for place in places))


def _in_rows(grids: Sequence[Grid], rows: Sequence[int], paper: str) -> list[Place]:
    page_width, page_height = PAPERS[paper]
    width = (page_width - 2 * MARGIN + GUTTER) / max(rows) - GUTTER
    height = (page_height - 2 * MARGIN - HEADER - FOOTER + GUTTER) / len(rows) - GUTTER
    slots = [
        (page_width / 2 + (column - (count - 1) / 2) * (width + GUTTER), row * (height + GUTTER))
        for row, count in enumerate(rows)
        for column in range(count)
    ]
    cells = [min(width / grid.width, (height - LABEL) / grid.height, LARGEST_CELL) for grid in grids]
    # Boards share a top edge, so that the tallest is a little above the middle of its slot.
    spare = height - LABEL - max(cell * grid.height for grid, cell in zip(grids, cells, strict=True))
    places = []
    for grid, cell, (middle, top) in zip(grids, cells, slots, strict=False):
        half = cell * grid.width / 2
        places.append(Place(middle - half, MARGIN + HEADER + top + LABEL + spare / 3, cell, half + width / 2))
    return places
