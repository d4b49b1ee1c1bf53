"""The game itself."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from ..board.budget import DEFAULT_BUDGET
from ..board.legality import is_solved
from ..engine.check import check
from ..engine.likely import Preference
from ..engine.oracle import mistakes
from ..engine.tailoring import Known, TailoredHint, tailored_hint
from ..exact.solutions import EXACT_BUDGET, solutions
from ..files import write_file
from ..model.grid import EdgeLike, Grid, pack
from ..model.message import Message
from ..model.outcomes import Ambiguous, Hint, Mistake, Outcome, Stuck, Unsolvable
from ..model.places import Cell, Edge
from ..model.reports import Violation
from ..model.stored import Stored
from ..techniques.ruleset import STANDARD, RuleSet
from . import saves
from .errors import MoveRefused, SaveError
from .history import Event, EventKind, History, Press, is_one_edge
from .moves import NO_MOVE, Move

_LOOK, _REASON, _PLAYED = 1, 2, 3


def _seconds(value: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= saves.LONGEST_CLOCK:
        raise ValueError(f"elapsed time must be a number of seconds from 0, not {value!r:.40}")
    return float(value)


@attrs.frozen
class Game(Stored):
    """A puzzle being played. Frozen, hashable and equal by value: every move returns a new game.

    Attributes:
        grid: The position now. A game may start from one that already has marks.
        hint_allowance: How many hints the player may take; None for any number.
        hints_used: How many they have taken. Undo gives none back.
        hint_depth: How much of the current hint they have seen: 0 nothing, 1 where to look, 2 the reason,
            3 the move, which has been played.
        elapsed: The seconds on the clock.
        solution_shown: Whether they have seen the solution.
    """

    grid: Grid
    hint_allowance: int | None = 5
    hints_used: int = attrs.field(default=0, kw_only=True)
    hint_depth: int = attrs.field(default=0, kw_only=True)
    elapsed: float = attrs.field(default=0.0, kw_only=True, converter=_seconds)
    solution_shown: bool = attrs.field(default=False, kw_only=True)
    _undo: tuple[Move, ...] = attrs.field(default=(), kw_only=True, repr=False)
    _redo: tuple[Move, ...] = attrs.field(default=(), kw_only=True, repr=False)
    # Not compared, so that an undo and a redo give back an equal game.
    _history: History = attrs.field(default=History(), kw_only=True, repr=False, eq=False)

    def __attrs_post_init__(self) -> None:
        pack(self.grid)
        allowance = 0 if self.hint_allowance is None else self.hint_allowance
        for name, count in (("hint_allowance", allowance), ("hints_used", self.hints_used)):
            if type(count) is not int or count < 0:
                raise ValueError(f"{name} must be a whole number from 0, not {count!r:.40}")
        if type(self.hint_depth) is not int or not 0 <= self.hint_depth <= _PLAYED:
            raise ValueError(f"hint_depth must be 0, 1, 2 or 3, not {self.hint_depth!r:.40}")
        if not isinstance(self.solution_shown, bool):
            raise ValueError(f"solution_shown must be true or false, not {self.solution_shown!r:.40}")

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_history" not in state:  # pickled by release 1.0
            state = {**state, "_history": History.implied_by(state["_undo"], state["_redo"])}
        super().__setstate__(state)

    @property
    def history(self) -> tuple[Event, ...]:
        """What the player did, in order, with times and undone moves, up to the latest 5000 marks."""
        return self._history.events

    @property
    def start(self) -> Grid:
        """The position before the first event of the history."""
        return self._history.start(self.grid)

    @property
    def solved(self) -> bool:
        """Whether the lines are a valid loop: any one, if the puzzle has several."""
        return is_solved(pack(self.grid))

    @property
    def won(self) -> bool:
        """Whether the puzzle is solved without the solution having been shown."""
        return self.solved and not self.solution_shown

    @property
    def hints_left(self) -> int | None:
        """How many more hints may be taken; None for any number."""
        return None if self.hint_allowance is None else max(0, self.hint_allowance - self.hints_used)

    @property
    def can_undo(self) -> bool:
        """Whether there is a move to take back."""
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        """Whether there is a move that was taken back."""
        return bool(self._redo)

    def play(
        self,
        lines: Iterable[EdgeLike] = (),
        crosses: Iterable[EdgeLike] = (),
        erase: Iterable[EdgeLike] = (),
        *,
        extend: bool = False,
    ) -> "Game":
        """Erase some edges, then draw and cross others, as one move. Changing nothing is no move.

        Args:
            lines: The edges to draw.
            crosses: The edges to cross out.
            erase: The edges to leave undecided.
            extend: Make this part of the previous move, so that one undo takes back a whole drag. The
                history still gives this part its own time.

        Raises:
            MoveRefused: A cell would get a third line.
            ValueError: An edge is not on the board.
        """
        after = self.grid.without_marks(erase).with_marks(lines, crosses)
        for edge in Move.between(self.grid, after).added.lines:
            for cell in edge:
                if len(after.lines_at(cell)) > 2:
                    raise MoveRefused(Message.of("game.third_line", cell=cell), cell)
        if extend and after != self.grid:
            return self._extended_to(after)
        return self._moved_to(after)

    def _extended_to(self, grid: Grid) -> "Game":
        extend = self.can_undo and self._history.ends_with_move()
        history = self._noted("move", Move.between(self.grid, grid), extend=extend)
        return attrs.evolve(self.undo()._moved_to(grid), redo=(), history=history)

    def toggle_line(self, a: Cell, b: Cell) -> "Game":
        """Draw the line between two neighbouring cells, or erase it. Raises as :meth:`play` does."""
        return self.play(erase=[(a, b)]) if self.grid.is_line(a, b) else self.play(lines=[(a, b)])

    def toggle_cross(self, a: Cell, b: Cell) -> "Game":
        """Cross out the edge between two neighbouring cells, or erase its cross."""
        return self.play(erase=[(a, b)]) if self.grid.is_cross(a, b) else self.play(crosses=[(a, b)])

    def toggle_unused(self, cell: Cell) -> "Game":
        """Cross out every edge of a cell, or erase those crosses if all are there."""
        unused = self.grid.with_unused(cell)
        if unused != self.grid:
            return self._moved_to(unused)
        return self.play(erase=[(cell, other) for other in self.grid.neighbours(cell)])

    def _moved_to(self, grid: Grid, kind: EventKind = "move", press: Press | None = None) -> "Game":
        if grid == self.grid:
            return self
        move = Move.between(self.grid, grid)
        undo = (*self._undo, move)[-saves.MOST_MOVES :]
        return self._after(kind, move, press, grid=grid, undo=undo, redo=())

    @property
    def _now(self) -> float:
        """An app may set the clock back in a save, but the history's times never go back."""
        return max(self.elapsed, self.history[-1].time or 0 if self.history else 0)

    def _noted(
        self, kind: EventKind, move: Move, press: Press | None = None, extend: bool = False
    ) -> History:
        event = Event(kind, self._now, move.removed, move.added, press, extend, ordered=is_one_edge(move))
        return self._history.extended((event,))

    def _after(self, kind: EventKind, move: Move, press: Press | None = None, **changes: Any) -> "Game":
        history = self._noted(kind, move, press)
        return attrs.evolve(self, history=history, hint_depth=press.depth if press else 0, **changes)

    def undo(self) -> "Game":
        """Take back the last move, if any. The latest 1000 are remembered."""
        if not self._undo:
            return self
        move = self._undo[-1]
        back = move.reversed()
        return self._after(
            "undo", back, grid=back.apply(self.grid), undo=self._undo[:-1], redo=(*self._redo, move)
        )

    def redo(self) -> "Game":
        """Make the last move that was taken back, if any."""
        if not self._redo:
            return self
        move = self._redo[-1]
        return self._after(
            "redo", move, grid=move.apply(self.grid), undo=(*self._undo, move), redo=self._redo[:-1]
        )

    def restart(self) -> "Game":
        """The bare puzzle, with a fresh clock and allowance. A solution once seen stays seen."""
        return Game(self.grid.without_marks(), self.hint_allowance, solution_shown=self.solution_shown)

    def tick(self, seconds: float) -> "Game":
        """Add time to the clock, unless the puzzle is solved. To pause, stop calling this."""
        later = self.elapsed + _seconds(seconds)
        return self if self.solved else attrs.evolve(self, elapsed=later)

    def hint(
        self,
        rules: RuleSet = STANDARD,
        lines_only: bool = False,
        *,
        known: Known | None = None,
        another: bool = False,
        prefer: Preference = "easiest",
        intended: Grid | None = None,
        budget: int = DEFAULT_BUDGET,
        time_limit: float | None = None,
    ) -> tuple["Game", Outcome]:
        """Press the hint button: the game afterwards, and what to show at its :attr:`hint_depth`.

        A :class:`~masyu_logic.Hint` takes three presses: the first spends a hint, and the third plays the
        move. A :class:`~masyu_logic.Mistake`, which is free, and the reveal or the choice of a
        :class:`~masyu_logic.Stuck` or :class:`~masyu_logic.Ambiguous`, which is not, take two: depths 2 and
        3. Other outcomes change nothing. With no hints left, an `Ambiguous` comes without its choice.
        The arguments are as for :func:`masyu_logic.coach.hint`; keep them the same from press to press. The
        game supplies the last move itself.

        With `another`, the next-best hint replaces the one in progress, and later presses go on with it. That
        spends a hint too, unless the hints have come round to one that the player has seen.

        Raises:
            MoveRefused: The allowance is spent.
        """
        depth = self.hint_depth if self.hint_depth != _PLAYED else 0
        earlier = self._history.presses() if depth else []
        skip = (earlier[0].skip if earlier else 0) + bool(another and depth)
        last_move = self._last_edge()
        outcome = tailored_hint(
            self.grid, rules, lines_only,
            known=known, skip=skip, last_move=last_move, prefer=prefer, intended=intended,
            budget=budget, time_limit=time_limit,
        )  # fmt: skip
        if isinstance(outcome, TailoredHint):
            after = outcome.apply(self.grid)
            press = Press("hint", _LOOK, outcome.technique, outcome.lines + outcome.crosses, outcome.skip)
            if known is None and not skip:
                outcome = Hint(outcome.grid, outcome.steps, outcome.lines, outcome.crosses)
        elif isinstance(outcome, Mistake):
            after, press = outcome.repaired, Press("mistake", _REASON, None, outcome.lines + outcome.crosses)
        elif isinstance(outcome, Stuck | Ambiguous) and outcome.reveal:
            after, press = (
                self.grid.with_line(*outcome.reveal),
                Press("stuck", _REASON, None, [outcome.reveal]),
            )
        elif isinstance(outcome, Ambiguous) and outcome.choice:
            if self.hints_left == 0 and not depth:
                return self, attrs.evolve(outcome, choice=None)
            after, press = (
                self.grid.with_line(*outcome.choice),
                Press("stuck", _REASON, None, [outcome.choice]),
            )
        else:
            return self, outcome
        if depth and not another:
            press = attrs.evolve(press, depth=depth + 1)
            if press.depth == _PLAYED:
                return self._moved_to(after, "hint", press), outcome
        came_round = depth and press.skip in {0, *(one.skip for one in earlier)}
        # After other moves the hints come in a new order, and the next may be the one that was paid for.
        seen = came_round or (another and (paid := self._paid_press()) and paid.edges == press.edges)
        price = 0 if seen or press.outcome == "mistake" else 1
        if price and self.hints_left == 0:
            raise MoveRefused(Message("game.no_hints_left"))
        return self._after("hint", NO_MOVE, press, hints_used=self.hints_used + price), outcome

    def _last_edge(self) -> Edge | None:
        """Of several edges marked at once, the player is probably looking at the one where a line ends."""
        edges = self._undo[-1].edges if self._undo else ()
        ends = (edge for edge in edges for cell in edge if self.grid.lines_at(cell) == (edge,))
        return next(ends, edges[0] if edges else None)

    def _paid_press(self) -> Press | None:
        presses = (event.press for event in reversed(self.history) if event.press)
        return next((press for press in presses if press.outcome != "mistake"), None)

    def follow_hint(self, lines: Iterable[EdgeLike] = (), crosses: Iterable[EdgeLike] = ()) -> "Game":
        """Go on with the latest hint, even after other moves, with no search and at no cost.

        This is for an app that keeps a hint's outcome on show while the player draws. With no marks, it
        records that the reason was read (depth 2). Given the hint's marks, it plays them (depth 3).

        Raises:
            MoveRefused: A cell would get a third line.
        """
        after = self.play(lines, crosses).grid
        press = self._paid_press()
        if press is None:  # a version 1 save does not say what its hint was
            return self._moved_to(after)
        if after == self.grid:
            return self._after("hint", NO_MOVE, attrs.evolve(press, depth=_REASON))
        return self._moved_to(after, "hint", attrs.evolve(press, depth=_PLAYED))

    def check(self) -> tuple[Violation, ...]:
        """What the drawing breaks by the rules alone, as :func:`masyu_logic.check` says."""
        return check(self.grid)

    def mistakes(
        self, *, budget: int = EXACT_BUDGET, time_limit: float | None = None
    ) -> Mistake | Unsolvable | None:
        """The marks that no solution has, as :func:`masyu_logic.mistakes` says."""
        return mistakes(self.grid, budget=budget, time_limit=time_limit)

    def note_check(self) -> "Game":
        """Record in the history that the player was told whether, or why, their marks are wrong."""
        return attrs.evolve(self, history=self._noted("check", NO_MOVE))

    def repair(self, *, budget: int = EXACT_BUDGET, time_limit: float | None = None) -> "Game":
        """Take back those marks, as one move.

        Raises:
            BudgetExceeded: The exact solver could not tell in time.
        """
        found = self.mistakes(budget=budget, time_limit=time_limit)
        return self._moved_to(found.repaired, "repair") if isinstance(found, Mistake) else self

    def show_solution(self, *, budget: int = EXACT_BUDGET, time_limit: float | None = None) -> "Game":
        """Draw a solution as one move, keeping what it can of the drawing. The game cannot then be won.

        Raises:
            ValueError: No loop fits the pearls.
            BudgetExceeded: The exact solver found none in time.
        """
        if self.solved:
            return self
        sound = self.repair(budget=budget, time_limit=time_limit).grid
        found = solutions(sound, 1, budget=budget, time_limit=time_limit)
        if not found:
            raise ValueError("no loop fits these pearls, so there is no solution to show")
        return attrs.evolve(self._moved_to(found[0], "solution"), solution_shown=True)

    def to_dict(self) -> dict[str, Any]:
        """The whole game, history included, as versioned JSON data."""
        plain = {key: getattr(self, key) for key in saves.PLAIN_KEYS}
        return saves.encode(self.grid, plain, self._undo, self._redo, self.history)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Game":
        """The inverse of :meth:`to_dict`, for this release's saves and every earlier one's.

        Raises:
            SaveError: The data is damaged, or comes from a later release.
        """
        fields = saves.decode(data)
        try:
            return cls(**fields)
        except ValueError as error:
            raise saves.damaged(str(error)) from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a JSON file. If that fails, the old file is left whole."""
        write_file(path, json.dumps(self.to_dict(), separators=(",", ":")).encode() + b"\n")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Game":
        """Read what :meth:`save` wrote. Raises :class:`SaveError` as :meth:`from_dict` does, or OSError."""
        with open(path, "rb") as file:
            content = file.read(saves.LARGEST_SAVE + 1)
        try:
            return cls.from_dict(saves.read_json(content))
        except SaveError as error:
            raise SaveError(f"{os.fspath(path)}: {error}", error.newer) from None
