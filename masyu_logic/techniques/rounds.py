"""Running rules until nothing follows. Everything that does so calls `propagate`."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Protocol, TypeAlias

from ..board.budget import Budget
from ..board.position import Board
from ..board.steps import Step
from .rule import BoardRule

UNLIMITED = 1 << 30

Ending: TypeAlias = Literal["failed", "quiet", "stopped"]


class Round(NamedTuple):
    """Marks made all at once on a board, by some of `rules` or by one known step.

    No pattern among the rules marks an edge outside `by_patterns`, which spares asking each of them.
    """

    board: Board
    lines: int
    crosses: int
    rules: Sequence[BoardRule] = ()
    step: Step | None = None
    by_patterns: int = -1

    @classmethod
    def of(cls, board: Board, step: Step) -> "Round":
        return cls(board, step.lines, step.crosses, step=step)


class Stage(Protocol):
    """Some rules, and the units of budget that one pass of them costs on a small board."""

    @property
    def cost(self) -> int: ...

    def advance(self, board: Board, /) -> Round | None:
        """What they mark in one pass, which may be nothing. None if the position is contradictory."""


class Pass(NamedTuple):
    """A stage made of a function."""

    advance: Callable[[Board], Round | None]
    cost: int = 0


def propagate(
    board: Board,
    stages: Sequence[Stage],
    budget: Budget | None,
    history: list[Round] | None = None,
    *,
    until: Callable[[Board], object] | None = None,
    rounds: int = UNLIMITED,
) -> tuple[Board, Ending]:
    """Make round after round, each by the first stage that marks anything. Returns the last position.

    It has `failed` at a contradiction, is `quiet` if no stage marks anything, and is `stopped` if `until`
    holds or the history has so many `rounds`. With a history, the marks are working that the player does not
    see, and each round is added to it. Without one, they are moves, and the boards between are let go.
    """
    base, size = board.base or board, board.pass_cost
    while True:
        for stage in stages:
            if until and until(board):
                return board, "stopped"
            if budget:
                budget.spend(stage.cost * size)
            if (made := stage.advance(board)) is None:
                return board, "failed"
            if made.lines or made.crosses:
                break
        else:
            return board, "quiet"
        if history is None:
            board = board.after(made.lines, made.crosses)
        elif len(history) >= rounds:
            return board, "stopped"
        else:
            history.append(made)
            board = board.supposing(made.lines, made.crosses, base)
