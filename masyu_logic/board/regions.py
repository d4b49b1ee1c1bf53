"""The empty parts of a board that are nearly shut in."""

from .memory import Note
from .paths import changed_cells
from .position import Board

# Under a supposition, only regions within so many cells of what it changes are noticed.
_NOTICED = 4
_REGIONS = Note[list[tuple[int, int]]]()


def empty_regions(board: Board) -> list[tuple[int, int]]:
    """Each connected region of unneeded cells that opens onto two cells at most, with those cells."""
    found = board.memory.get(_REGIONS)
    if found is None:
        geometry, found = board.geometry, []
        empty = geometry.touched(board.open) & ~board.required
        inner = geometry.within(empty) & board.open
        # A cell that itself opens onto three needed cells rules its region out.
        wide = empty & geometry.degrees(board.open ^ inner)[2]
        seeds = empty
        if board.since is not None:
            near = geometry.spread(changed_cells(board), 1)
            seeds &= near
            wide |= empty & ~geometry.spread(near, _NOTICED - 1)
        seeds &= ~geometry.flood(wide, inner)
        while seeds:
            region = geometry.flood(seeds & -seeds, inner)
            seeds &= ~region
            doors = geometry.touched(geometry.around(region) & board.open) ^ region
            if doors.bit_count() <= 2:
                found.append((region, doors))
        board.memory.put(_REGIONS, found)
    return found
