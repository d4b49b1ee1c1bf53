"""Following suppositions, and remembering each round until something that it read has changed.

What the near rules make of a supposition depends only on the cells round its changes, on which ends belong to
one path, and on the groups of corners that it joins. So their rounds are replayed for as long as the solve
leaves those alone. Rules of regions and plug-ins may read anything, and always run.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ..board.budget import Budget
from ..board.colours import colouring, moved_corners
from ..board.paths import changed_between, changed_cells, paths
from ..board.position import Board
from ..model.colouring import Colouring
from ..techniques.choices import Assumption
from ..techniques.history import Round
from .inference import Inference, Marks, size_factor

UNLIMITED = 1 << 30
# This bounds the memory that a very large board takes. What is not kept is worked out again.
_MOST_REMEMBERED = 2000


class Trial(NamedTuple):
    """A supposition, the rounds that followed from it, and how it ended."""

    assumption: Assumption
    history: list[Round]
    end: Board
    inference: Inference
    outcome: Literal["failed", "quiet", "going"]

    @property
    def size(self) -> tuple[int, int]:
        return len(self.history), sum((past.lines | past.crosses).bit_count() for past in self.history)


class _Memory(NamedTuple):
    """For each round, the near rules' marks and all its marks; and the places that they depend on."""

    rounds: list[tuple[Marks, Marks | None]]
    read: int


class Trials:
    """Trials by one stage of rules, on one board after another."""

    def __init__(self, inference: Inference, budget: Budget, remember: bool = True) -> None:
        self._inference, self._budget, self._remember = inference, budget, remember
        self._memories: dict[Assumption, _Memory] = {}
        self._board: Board | None = None
        self._quiet = False

    def move_to(self, board: Board) -> None:
        """Make this the board of later trials, and forget those that it may change."""
        old, was_quiet = self._board, self._quiet
        if old is board:
            return
        # This also gives every trial its paths and colours to inherit.
        self._board, self._quiet = board, self._inference.advance(board) == (0, 0)
        changed = -1
        if old and self._memories and was_quiet and self._quiet and board.follows(old):
            changed = changed_between(old.open, paths(old), board)
            if (whites := self._inference.colours) is not None:
                known = colouring(old, whites=whites)
                changed |= Colouring(board.geometry, board.lines, board.shut, known.whites, known).moved
        self._memories = {key: kept for key, kept in self._memories.items() if not kept.read & changed}

    def run(self, assumption: Assumption, rounds: int = UNLIMITED) -> Trial:
        """Follow a supposition until it fails, or is quiet, or is so many rounds deep."""
        base, inference, history = self._board, self._inference, list[Round]()
        assert base is not None
        marks = assumption.lines, assumption.crosses
        board = base.trying(*marks) if self._quiet else base.supposing(*marks, base)
        known, read = self._memories.pop(assumption, _Memory([], 0))
        replayed, fresh, cost = bool(known), False, inference.pass_cost * size_factor(base)
        outcome: Literal["quiet", "going"] = "going"
        while True:
            self._budget.spend(cost)
            depth = len(history)
            fresh = depth >= len(known)
            near = inference.near(board) if fresh else known[depth][0]
            if near and depth >= rounds:
                far = None if inference.is_cut_off(board) else near
            else:
                far = near and inference.far(board)
            if not (near and far):
                # An explanation must not depend on which rounds were replayed.
                failure = Trial(assumption, history, board, inference, "failed")
                return self.run(assumption, rounds) if replayed else failure
            marks = near[0] | far[0], near[1] | far[1]
            if fresh or (depth < rounds and known[depth][1] != marks):
                known[depth:] = [(near, marks if depth < rounds else None)]
            if depth >= rounds:
                break
            if marks == (0, 0):
                outcome = "quiet"
                break
            history.append(Round(board, *marks, inference.rules))
            board = board.supposing(*marks, base)
        if self._remember and self._quiet and len(self._memories) < _MOST_REMEMBERED:
            self._memories[assumption] = _Memory(known, read | self._read(board) if fresh else read)
        return Trial(assumption, history, board, inference, outcome)

    def _read(self, board: Board) -> int:
        places, whites = changed_cells(board), self._inference.colours
        if whites is not None:
            places |= moved_corners(board, whites=whites)
        return board.geometry.spread(places, self._inference.radius)


def worth_trying(tried: Iterable[Assumption], harmless: list[Trial]) -> Iterator[Assumption]:
    """The assumptions, less those that follow from a trial which the caller has meanwhile found harmless."""
    lines = crosses = 0
    for assumption in tried:
        while harmless:
            end = harmless.pop().end
            lines, crosses = lines | end.lines, crosses | end.shut
        if assumption.lines & ~lines or assumption.crosses & ~crosses:
            yield assumption
