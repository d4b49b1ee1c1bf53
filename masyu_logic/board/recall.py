"""What came of earlier attempts in a solve, each kept until something that it read has changed."""

from typing import Generic, TypeVar

from ..model.colouring import Colouring
from .colours import colouring
from .memory import Note
from .paths import paths
from .position import Board

K = TypeVar("K")
V = TypeVar("V")

# This bounds the memory that a very large board takes. What is not kept is worked out again.
_MOST_KEPT = 2000


class Recall(Generic[K, V]):
    """An attempt may read the marks in some cells, and which ends there belong to one path.

    If `whites` is not None, it may also read that colouring at some corners.
    """

    def __init__(self, board: Board, earlier: "Recall[K, V] | None", whites: bool | None) -> None:
        self._open, self._pearls, self._ends = board.open, board.pearls, paths(board).ends
        self._colours = None if whites is None else colouring(board, whites=whites)
        self._kept: dict[K, tuple[V, int]] = {}
        if earlier and earlier._kept and earlier._pearls == board.pearls:
            changed = board.geometry.touched(earlier._open ^ board.open)
            for end, (other, _) in self._ends.items():
                if earlier._ends.get(end, (0, 0))[0] != other:
                    changed |= 1 << end
            if known := earlier._colours:
                changed |= Colouring(board.geometry, board.lines, board.shut, known.whites, known).moved
            self._kept = {key: kept for key, kept in earlier._kept.items() if not kept[1] & changed}

    def get(self, key: K) -> tuple[V, int] | None:
        return self._kept.get(key)

    def put(self, key: K, value: V, read: int) -> None:
        if len(self._kept) < _MOST_KEPT:
            self._kept[key] = value, read


def recall(board: Board, note: Note[Recall[K, V]], whites: bool | None = None) -> Recall[K, V]:
    """The rules of the attempts must be quiet on this board, or an attempt would read all that they mark."""
    memory = board.memory
    return memory.get(note) or memory.put(note, Recall(board, memory.earlier(note), whites))
