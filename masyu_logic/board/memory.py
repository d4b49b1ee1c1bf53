"""What has been worked out about a board, so that it is worked out once."""

from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Note(Generic[T]):
    """One kind of thing to remember. Only the module that makes a note reads or writes it.

    A `lasting` note is handed on to the next position of a solve, to be updated there. It holds no board.
    """

    __slots__ = ("lasting",)

    def __init__(self, lasting: bool = False) -> None:
        self.lasting = lasting


class Memory:
    """One board's notes. `earlier` is the memory of the position that it came from."""

    __slots__ = ("_earlier", "_is_kept", "_notes")

    def __init__(self, earlier: "Memory | None" = None) -> None:
        self._earlier, self._is_kept = earlier, False
        self._notes: dict[Note[Any], Any] = {}

    def get(self, note: Note[T]) -> T | None:
        return self._notes.get(note)

    def put(self, note: Note[T], value: T) -> T:
        self._notes[note] = value
        return value

    def earlier(self, note: Note[T]) -> T | None:
        """The latest value that an earlier position had."""
        memory = self._earlier
        while memory is not None and note not in memory._notes:
            memory = memory._earlier
        return None if memory is None else memory._notes[note]

    def lasting(self) -> "Memory":
        """The latest value of each lasting note, and nothing else, so that a long solve stays small."""
        # Most steps of a solve note nothing.
        if not self._notes and self._earlier and self._earlier._is_kept:
            return self._earlier
        kept = Memory()
        kept._is_kept = True
        memory: Memory | None = self
        while memory is not None:
            kept._notes = {note: value for note, value in memory._notes.items() if note.lasting} | kept._notes
            memory = memory._earlier
        return kept
