"""What happened in a game, in order. Unlike the undo list, it forgets nothing that was taken back."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

import attrs

from ..model.grid import Grid
from ..model.marks import Marks
from ..model.places import Edge, as_edges
from ..model.stored import Stored
from .moves import Move

# In marks, not events, so that the size of a save is bounded however large its moves are.
HISTORY_LIMIT = 5000

EventKind: TypeAlias = Literal["move", "undo", "redo", "hint", "repair", "solution", "check", "pause"]
# They change nothing on the board.
WATCHING = ("check", "pause")


@attrs.frozen
class Press(Stored):
    """One press of the hint button.

    Attributes:
        outcome: What it answered: ``hint``, ``mistake``, or ``stuck`` for a reveal or a free choice.
        depth: How much it showed, from 1 to 3.
        technique: The hint's technique, if it has one.
        edges: The edges that the hint marks, or that it takes back.
        skip: How many better hints were passed over at the player's request.
    """

    outcome: Literal["hint", "mistake", "stuck"]
    depth: int
    technique: str | None = None
    edges: tuple[Edge, ...] = attrs.field(default=(), converter=as_edges)
    skip: int = 0


@attrs.frozen
class Event(Stored):
    """One thing that a player did.

    Attributes:
        kind: ``move``, ``undo``, ``redo``, ``hint``, ``repair``, ``solution`` or ``check``.
            ``<masyu-board>`` also records each ``pause``.
        time: The game's clock then. None for moves from a version 1 save, which kept no times.
        removed: The marks that it took off the board.
        added: The marks that it put on.
        press: For a ``hint``, what the press showed.
        extend: Whether a ``move`` goes on with the drag of the one before.
        seconds: For a ``pause``, how long the clock stood still.
        ordered: Whether it changed one edge, whose own time and place in the order are known. It is false for
            several edges marked at once, and for every event of a save that does not say.
    """

    kind: EventKind
    time: float | None
    removed: Marks = attrs.field(factory=Marks)
    added: Marks = attrs.field(factory=Marks)
    press: Press | None = None
    extend: bool = False
    seconds: float | None = None
    ordered: bool = False


def change(event: Event) -> Move:
    return Move(event.removed, event.added)


def is_one_edge(move: Move) -> bool:
    return len(set(move.edges)) == 1


def size(event: Event) -> int:
    if event.kind in WATCHING:
        return 1
    return len(change(event).edges) + (len(event.press.edges) if event.press else 0)


@attrs.frozen
class History(Stored):
    """The latest events. `size` is kept so that a move need not add them all up."""

    events: tuple[Event, ...] = ()
    size: int = 0

    @classmethod
    def of(cls, events: Iterable[Event]) -> "History":
        return cls().extended(tuple(events))

    @classmethod
    def implied_by(cls, undo: Sequence[Move], redo: Sequence[Move]) -> "History":
        """As much as an undo list and a redo list tell."""
        made = [Event("move", None, move.removed, move.added) for move in (*undo, *redo[::-1])]
        return cls.of([*made, *(Event("undo", None, move.added, move.removed) for move in redo)])

    def extended(self, events: tuple[Event, ...]) -> "History":
        total, events, first = self.size + sum(map(size, events)), self.events + events, 0
        while total > HISTORY_LIMIT:
            total, first = total - size(events[first]), first + 1
        return History(events[first:], total)

    def ends_with_move(self) -> bool:
        kinds = (event.kind for event in reversed(self.events) if event.kind not in WATCHING)
        return next(kinds, None) == "move"

    def presses(self) -> list[Press]:
        """The presses since the board last changed, the latest first."""
        found = []
        for event in reversed(self.events):
            if event.kind in WATCHING:
                continue
            if not event.press or change(event).edges:
                break
            found.append(event.press)
        return found

    def start(self, now: Grid) -> Grid:
        for event in reversed(self.events):
            now = change(event).reversed().apply(now)
        return now
