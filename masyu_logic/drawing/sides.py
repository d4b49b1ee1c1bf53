"""Which corners the marks already put inside or outside the loop."""

from collections import Counter, deque

from ..model.grid import Grid
from ..model.places import Cell, Edge


def is_closed(grid: Grid) -> bool:
    return set(Counter(cell for edge in grid.lines for cell in edge).values()) == {2}


def inside_by_corner(grid: Grid) -> dict[Cell, bool]:
    """Whether each corner is inside, for those that a walk from the rim over decided edges can reach."""
    closed = is_closed(grid)
    rows, columns = range(grid.height + 1), range(grid.width + 1)
    inside = {(r, c): False for r in rows for c in columns if r in (0, grid.height) or c in (0, grid.width)}
    queue = deque(inside)
    while queue:
        here = queue.popleft()
        for there, edge in _ways(here):
            if there in inside or there[0] not in rows or there[1] not in columns:
                continue
            if grid.is_line(*edge) or closed or grid.why_blocked(*edge) is not None:
                inside[there] = inside[here] ^ grid.is_line(*edge)
                queue.append(there)
    return inside


def _ways(corner: Cell) -> list[tuple[Cell, Edge]]:
    """The four neighbouring corners, each with the edge that lies between."""
    r, c = corner
    return [
        ((r - 1, c), ((r - 1, c - 1), (r - 1, c))),
        ((r + 1, c), ((r, c - 1), (r, c))),
        ((r, c - 1), ((r - 1, c - 1), (r, c - 1))),
        ((r, c + 1), ((r - 1, c), (r, c))),
    ]
