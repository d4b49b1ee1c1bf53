"""What came of earlier attempts in a solve, each kept until something that it read has changed."""

from functools import reduce
from operator import or_, xor
from typing import Generic, TypeVar

from .memory import Note
from .paths import paths
from .position import Board

K = TypeVar("K")
V = TypeVar("V")

# This bounds the memory that a very large board takes. What is not kept is worked out again.
_MOST_KEPT = 2000


class Recall(Generic[K, V]):
    """An attempt may read the marks in some cells, and which ends there belong to one path.

    It may also read the lines and crosses there that are `due`: those that its rules make without it.
    """

    def __init__(self, board: Board, earlier: "Recall[K, V] | None", due: tuple[int, int] = (0, 0)) -> None:
        self._pearls, self._ends = board.pearls, paths(board).ends
        self._edges = board.open, board.lines, *due
        self._kept: dict[K, tuple[V, int]] = {}
        if earlier and earlier._kept and earlier._pearls == board.pearls:
            # The earlier board may be another supposition's, in which a line of this one is a cross.
            changed = board.geometry.touched(reduce(or_, map(xor, earlier._edges, self._edges)))
            for end, (other, _) in self._ends.items():
                if earlier._ends.get(end, (0, 0))[0] != other:
                    changed |= 1 << end
            self._kept = {key: kept for key, kept in earlier._kept.items() if not kept[1] & changed}

    def is_for(self, board: Board) -> bool:
        return self._edges[:2] == (board.open, board.lines) and self._pearls == board.pearls

    def get(self, key: K) -> V | None:
        kept = self._kept.get(key)
        return None if kept is None else kept[0]

    def put(self, key: K, value: V, read: int) -> None:
        if len(self._kept) < _MOST_KEPT:
            self._kept[key] = value, read


def recall(board: Board, note: Note[Recall[K, V]], due: tuple[int, int] = (0, 0)) -> Recall[K, V]:
    """A note belongs to one set of rules. `due` must be all that they mark on this board."""
    # It is kept with the position that the player sees, since only that one's memory is handed on.
    memory = (board.base or board).memory
    latest = memory.get(note) or memory.earlier(note)
    return latest if latest and latest.is_for(board) else memory.put(note, Recall(board, latest, due))
