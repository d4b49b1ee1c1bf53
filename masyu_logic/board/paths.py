"""The two ends of each drawn path, kept up as lines are added."""

from typing import NamedTuple

from ..model.geometry import bits
from .memory import Note
from .position import Board


class Paths(NamedTuple):
    """The paths of a drawing that has no branch."""

    lines: int
    ends: dict[int, tuple[int, int]]  # an end -> the other end, and the path's lines
    closing: int  # edges that joined the two ends of a path when it last grew
    loop: int  # the lines of a closed loop, if any
    moved: int = 0  # the ends whose paths have grown since the board's `since`


_PATHS, _CHANGED = Note[Paths](lasting=True), Note[int]()
_NO_PATHS = Paths(0, {}, 0, 0)


def paths(board: Board) -> Paths:
    memory = board.memory
    return memory.get(_PATHS) or memory.put(_PATHS, _extended(memory.earlier(_PATHS) or _NO_PATHS, board))


def changed_cells(board: Board) -> int:
    """Where a rule could newly fire: the cells at changed edges, and the ends of paths that have grown."""
    if board.since is None:
        return board.geometry.cells
    return board.memory.get(_CHANGED) or board.memory.put(
        _CHANGED, board.geometry.touched(board.since ^ board.open) | paths(board).moved
    )


def _extended(old: Paths, board: Board) -> Paths:
    if old.lines == board.lines:
        return old
    span, stride = board.geometry.span, board.geometry.stride
    ends, closing, loop, moved = old.ends.copy(), old.closing, old.loop, old.moved
    for edge in bits(board.lines ^ old.lines):
        a, b = (edge, edge + 1) if edge < span else (edge - span, edge - span + stride)
        first, before = ends.pop(a, (a, 0))
        last, after = ends.pop(b, (b, 0))
        path = before | after | 1 << edge
        if first == b:
            loop = loop or path
            continue
        ends[first], ends[last] = (last, path), (first, path)
        moved |= 1 << first | 1 << last
        if (before or after) and abs(first - last) in (1, stride):
            closing |= 1 << board.geometry.between(first, last)
    return Paths(board.lines, ends, closing, loop, 0 if board.since is None else moved)
