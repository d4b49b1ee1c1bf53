"""The two ends of each drawn path, kept up as lines are added."""

from typing import NamedTuple

from ..model.geometry import bits
from .position import Board


class Paths(NamedTuple):
    """The paths of a drawing that has no branch."""

    lines: int
    ends: dict[int, tuple[int, int]]  # an end -> the other end, and the path's lines
    closing: int  # edges that joined the two ends of a path when it last grew
    loop: int  # the lines of a closed loop, if any


def paths(board: Board) -> Paths:
    found: Paths | None = board.memo.get(Paths)
    if found is None:
        found = board.memo[Paths] = _extended(board.inherited(Paths) or Paths(0, {}, 0, 0), board)
    return found


def _extended(old: Paths, board: Board) -> Paths:
    if old.lines == board.lines:
        return old
    span, stride = board.geometry.span, board.geometry.stride
    ends, closing, loop = old.ends.copy(), old.closing, old.loop
    for edge in bits(board.lines ^ old.lines):
        a, b = (edge, edge + 1) if edge < span else (edge - span, edge - span + stride)
        first, before = ends.pop(a, (a, 0))
        last, after = ends.pop(b, (b, 0))
        path = before | after | 1 << edge
        if first == b:
            loop = loop or path
            continue
        ends[first], ends[last] = (last, path), (first, path)
        if (before or after) and abs(first - last) in (1, stride):
            closing |= 1 << board.geometry.between(first, last)
    return Paths(board.lines, ends, closing, loop)
