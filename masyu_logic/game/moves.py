"""One step of a game's history."""

from collections.abc import Iterable

import attrs

from ..model.grid import Grid, pack
from ..model.marks import Marks
from ..model.places import Edge
from ..model.stored import Stored


@attrs.frozen
class Move(Stored):
    """The marks that a move took off the board, and those that it put on."""

    removed: Marks
    added: Marks

    @classmethod
    def between(cls, before: Grid, after: Grid) -> "Move":
        return cls(_only_in(before, after), _only_in(after, before))

    @property
    def edges(self) -> tuple[Edge, ...]:
        return (*self.added.lines, *self.added.crosses, *self.removed.lines, *self.removed.crosses)

    def reversed(self) -> "Move":
        return Move(self.added, self.removed)

    def apply(self, grid: Grid) -> Grid:
        cleared = grid.without_marks(self.removed.lines + self.removed.crosses)
        return cleared.with_marks(self.added.lines, self.added.crosses)


NO_MOVE = Move(Marks(), Marks())


def _only_in(grid: Grid, other: Grid) -> Marks:
    own, theirs = pack(grid), pack(other)
    edges_in = own.geometry.edges_in
    return Marks(edges_in(own.lines & ~theirs.lines), edges_in(own.crosses & ~theirs.crosses))


def first_misfit(grid: Grid, moves: Iterable[Move], may_be_empty: bool = False) -> int | None:
    """The index of the first move that could not be made in its turn, starting from this position."""
    marks = {**dict.fromkeys(grid.lines, "line"), **dict.fromkeys(grid.crosses, "cross")}
    for index, move in enumerate(moves):
        for kind, edges in (("line", move.removed.lines), ("cross", move.removed.crosses)):
            if any(marks.pop(edge, None) != kind for edge in edges):
                return index
        for kind, edges in (("line", move.added.lines), ("cross", move.added.crosses)):
            for edge in edges:
                first, (row, column) = edge
                if edge in marks or min(first) < 0 or row >= grid.height or column >= grid.width:
                    return index
                marks[edge] = kind
        if not move.edges and not may_be_empty:
            return index
    return None
