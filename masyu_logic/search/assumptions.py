"""What a what-if may suppose, and what follows if that fails."""

from collections.abc import Iterator
from typing import NamedTuple

from ..board.position import Board
from ..board.steps import edge_name
from ..model.geometry import bits
from ..model.message import Message
from ..model.places import DIRECTIONS


class Assumption(NamedTuple):
    """Supposed marks and their opposite. For a pearl's shape, `pearl` is its bit and `way` a shift."""

    lines: int
    crosses: int
    else_lines: int
    else_crosses: int
    focus: int
    pearl: int = 0
    way: int = 0

    def message(self, board: Board, fails: Message) -> Message:
        geometry = board.geometry
        if not self.pearl:
            edge = edge_name(geometry, (self.lines | self.crosses).bit_length() - 1)
            return Message.of("WI.line" if self.lines else "WI.cross", edge=edge, fails=fails)
        cell = geometry.cell(self.focus)
        if self.pearl & board.white:
            axes = [Message("axis.horizontal"), Message("axis.vertical")][:: 1 if self.way == 1 else -1]
            return Message.of("WI.white", cell=cell, along=axes[0], across=axes[1], fails=fails)
        row, column = (0, self.way) if abs(self.way) == 1 else (self.way // geometry.stride, 0)
        way, back = (Message(f"way.{DIRECTIONS[row * sign, column * sign]}") for sign in (1, -1))
        return Message.of("WI.black", cell=cell, way=way, back=back, fails=fails)


def assumptions(board: Board, may_be_line: int, may_be_cross: int) -> Iterator[Assumption]:
    """Pearls' shapes, then single edges: those that draw one of `may_be_line` or cross `may_be_cross`."""
    geometry, free = board.geometry, board.open
    covered = 0
    for cell in bits(board.white & ~board.visited):
        across = 1 << cell | 1 << (cell - 1)
        down = (1 << cell | 1 << (cell - geometry.stride)) << geometry.span
        if (across | down) & free == across | down:
            covered |= across | down
            for way, this, that in ((1, across, down), (geometry.stride, down, across)):
                if this & may_be_line:
                    yield Assumption(this, 0, that, 0, cell, 1 << cell, way)
    for cell in bits(board.black & ~board.full):
        for axis in (1, geometry.stride):
            near = {way: 1 << geometry.between(cell, cell + way) for way in (axis, -axis)}
            arms = {way: near[way] | 1 << geometry.between(cell + way, cell + 2 * way) for way in near}
            first, both = near[axis] | near[-axis], arms[axis] | arms[-axis]
            if first & free == first and both & (free | board.lines) == both:
                covered |= first
                for way in near:
                    if near[way] & may_be_line:
                        yield Assumption(
                            arms[way] & free, 0, arms[-way] & free, near[way], cell, 1 << cell, way
                        )
    # At an end with two ways, crossing one says the same as drawing the other.
    _, two_ways, three_ways = geometry.degrees(free)
    forks = geometry.around(board.ends & two_ways & ~three_ways)
    ends, rest = board.ends, free & ~covered
    for edge in bits(rest & may_be_line):
        first, second = geometry.ends(edge)
        yield Assumption(1 << edge, 0, 0, 1 << edge, first if ends >> first & 1 else second)
    for edge in bits(rest & may_be_cross & ~forks):
        yield Assumption(0, 1 << edge, 1 << edge, 0, geometry.ends(edge)[0])
