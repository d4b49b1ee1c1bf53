"""Which corners the marks already put inside or outside the loop."""

from collections import Counter

from ..model.colouring import Colouring
from ..model.grid import Grid, pack
from ..model.places import Cell


def is_closed(grid: Grid) -> bool:
    return set(Counter(cell for edge in grid.lines for cell in edge).values()) == {2}


def inside_by_corner(grid: Grid) -> dict[Cell, bool]:
    """Whether each corner is inside, for those that a walk from the rim over decided edges can reach."""
    packed = pack(grid)
    geometry, lines = packed.geometry, packed.lines
    shut = geometry.edges if is_closed(grid) else packed.crosses | geometry.around(geometry.degrees(lines)[1])
    known = Colouring(geometry, lines, shut & ~lines)
    outside = known.find(2 * geometry.origin)
    return {
        corner: inside
        for inside in (False, True)
        for corner in geometry.cells_in(known.members[outside ^ inside])
    }
