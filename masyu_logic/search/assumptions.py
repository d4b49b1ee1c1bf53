"""What a what-if may suppose."""

from collections.abc import Iterator

from ..board.position import Board
from ..model.geometry import bits
from ..techniques.choices import Assumption, pearl_choices


def assumptions(board: Board, may_be_line: int, may_be_cross: int) -> Iterator[Assumption]:
    """Pearls' shapes, then single edges: those that draw one of `may_be_line` or cross `may_be_cross`."""
    geometry, free = board.geometry, board.open
    covered = 0
    for shapes in pearl_choices(board, geometry.cells):
        for shape in shapes:
            at_pearl = shape.lines & geometry.around(shape.pearl)
            covered |= at_pearl
            if at_pearl & may_be_line:
                yield shape
    # At an end with two ways, crossing one says the same as drawing the other.
    _, two_ways, three_ways = geometry.degrees(free)
    forks = geometry.around(board.ends & two_ways & ~three_ways)
    ends, rest = board.ends, free & ~covered
    for edge in bits(rest & may_be_line):
        first, second = geometry.ends(edge)
        yield Assumption(1 << edge, 0, 0, 1 << edge, first if ends >> first & 1 else second)
    for edge in bits(rest & may_be_cross & ~forks):
        yield Assumption(0, 1 << edge, 1 << edge, 0, geometry.ends(edge)[0])
