"""The choices that a position leaves: the shapes of a pearl, and the ways of a path's end."""

from collections.abc import Iterator
from typing import NamedTuple

from ..board.position import Board
from ..board.steps import edge_name
from ..model.geometry import bits
from ..model.message import Argument, Message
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

    def said(self, board: Board, prefix: str, **args: Argument) -> Message:
        """The message `prefix.line`, `.cross`, `.white` or `.black`, with fields that name this choice."""
        geometry = board.geometry
        if not self.pearl:
            edge = edge_name(geometry, (self.lines | self.crosses).bit_length() - 1)
            return Message.of(f"{prefix}.{'line' if self.lines else 'cross'}", edge=edge, **args)
        cell = geometry.cell(self.focus)
        if self.pearl & board.white:
            axes = [Message("axis.horizontal"), Message("axis.vertical")][:: 1 if self.way == 1 else -1]
            return Message.of(f"{prefix}.white", cell=cell, along=axes[0], across=axes[1], **args)
        row, column = (0, self.way) if abs(self.way) == 1 else (self.way // geometry.stride, 0)
        way, back = (Message(f"way.{DIRECTIONS[row * sign, column * sign]}") for sign in (1, -1))
        return Message.of(f"{prefix}.black", cell=cell, way=way, back=back, **args)


def pearl_choices(board: Board, cells: int) -> Iterator[tuple[Assumption, Assumption]]:
    """For the pearls among these cells: a white's two axes, and a black's two arms on each undecided axis."""
    geometry, free = board.geometry, board.open
    stride, span = geometry.stride, geometry.span
    for cell in bits(board.white & ~board.visited & cells):
        bit = 1 << cell
        across, down = bit | bit >> 1, (bit | bit >> stride) << span
        if (across | down) & free == across | down:
            yield (
                Assumption(across, 0, down, 0, cell, bit, 1),
                Assumption(down, 0, across, 0, cell, bit, stride),
            )
    for cell in bits(board.black & ~board.full & cells):
        bit = 1 << cell
        for axis, ahead in ((1, bit), (stride, bit << span)):
            behind = ahead >> axis
            if not (ahead & free and behind & free):
                continue
            forward, backward = ahead | ahead << axis, behind | behind >> axis
            if not (forward | backward) & ~(free | board.lines):
                yield (
                    Assumption(forward & free, 0, backward & free, ahead, cell, bit, axis),
                    Assumption(backward & free, 0, forward & free, behind, cell, bit, -axis),
                )


def end_choices(board: Board, cells: int) -> Iterator[tuple[Assumption, ...]]:
    """For the ends among these cells that are on no pearl: the ways on, where there are several."""
    around = board.geometry.around
    for cell in bits(board.ends & ~board.pearls & cells):
        ways = bits(around(1 << cell) & board.open)
        if len(ways) > 1:
            yield tuple([Assumption(1 << edge, 0, 0, 1 << edge, cell) for edge in ways])


def moves(board: Board, cells: int) -> Iterator[Assumption]:
    """Each option of those choices, less the ways into a pearl that one of its shapes stands for."""
    covered = 0
    for one, other in pearl_choices(board, cells):
        covered |= (one.lines | other.lines) & board.geometry.around(one.pearl)
        yield one
        yield other
    for ways in end_choices(board, cells):
        for way in ways:
            if not way.lines & covered:
                covered |= way.lines
                yield way
