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
    moved: int = 0  # the ends whose paths have grown since the board's `since`


def paths(board: Board) -> Paths:
    found: Paths | None = board.kept.get(Paths)
    if found is None:
        found = board.kept[Paths] = _extended(board.inherited(Paths) or Paths(0, {}, 0, 0), board)
    return found


def changed_cells(board: Board) -> int:
    """Where a rule could newly fire: the cells at changed edges, and the ends of paths that have grown."""
    if board.since is None:
        return board.geometry.cells
    found: int | None = board.memo.get(changed_cells)
    if found is None:
        found = board.geometry.touched(board.since ^ board.open) | paths(board).moved
        board.memo[changed_cells] = found
    return found


def changed_between(open_before: int, before: Paths, board: Board) -> int:
    """The same between two positions of a solve: the cells at changed edges, and ends with a new far end."""
    changed, ends = board.geometry.touched(open_before ^ board.open), before.ends
    if before.lines != board.lines:
        for end, (other, _) in paths(board).ends.items():
            if end not in ends or ends[end][0] != other:
                changed |= 1 << end
    return changed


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
