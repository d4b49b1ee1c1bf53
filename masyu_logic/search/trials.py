"""Following suppositions, and remembering each round until something that it read has changed.

What the near rules make of a supposition depends only on the cells round its changes, on which ends belong to
one path, and on the groups of corners that it joins. So their rounds are replayed for as long as the solve
leaves those alone. Rules of regions and plug-ins may read anything, and always run.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..board.budget import Budget
from ..board.colours import colouring
from ..board.memory import Note
from ..board.paths import changed_cells
from ..board.position import Board
from ..board.recall import Recall, recall
from ..techniques.choices import Assumption
from ..techniques.rounds import UNLIMITED, Ending, Pass, Round, propagate
from .inference import Inference


class Trial(NamedTuple):
    """A supposition, the rounds that followed from it, and how it ended."""

    assumption: Assumption
    history: list[Round]
    end: Board
    inference: Inference
    outcome: Ending

    @property
    def size(self) -> tuple[int, int]:
        return len(self.history), sum((past.lines | past.crosses).bit_count() for past in self.history)


# For each round, the near rules' marks and all its marks.
_Rounds = list[tuple[tuple[int, int], tuple[int, int] | None]]


class Trials:
    """Trials by one stage of rules, on one board after another."""

    def __init__(self, inference: Inference, budget: Budget, remember: bool = True) -> None:
        self._inference, self._budget, self._remember = inference, budget, remember
        self._quiet, self._note = Note[bool](), Note[Recall[Assumption, _Rounds]](lasting=True)

    def run(self, base: Board, assumption: Assumption, rounds: int = UNLIMITED, replay: bool = True) -> Trial:
        """Follow a supposition until it fails, or is quiet, or is so many rounds deep."""
        inference, history = self._inference, list[Round]()
        if (quiet := base.memory.get(self._quiet)) is None:
            # This also gives every trial its paths and colours to inherit.
            made = inference.advance(base)
            quiet = base.memory.put(self._quiet, made is not None and not made.lines | made.crosses)
        kept = recall(base, self._note, inference.colours) if quiet and self._remember else None
        known, read = (replay and kept and kept.get(assumption)) or ([], 0)
        known, replayed, fresh = known.copy(), bool(known), False

        def advance(board: Board) -> Round | None:
            nonlocal fresh
            fresh = (depth := len(history)) >= len(known)
            near = inference.near(board) if fresh else Round(board, *known[depth][0], inference.rules)
            if near and depth >= rounds:
                known[depth:] = [(near[1:3], None)] if fresh else known[depth:]
                return None if inference.is_cut_off(board) else near._replace(lines=-1)
            if near and (made := inference.far(near)):
                if fresh or known[depth][1] != made[1:3]:
                    known[depth:] = [(near[1:3], made[1:3])]
                return made
            return None

        marks = assumption.lines, assumption.crosses
        start = base.trying(*marks) if quiet else base.supposing(*marks, base)
        end, outcome = propagate(start, [Pass(advance, inference.cost)], self._budget, history, rounds=rounds)
        if outcome == "failed" and replayed:
            # An explanation must not depend on which rounds were replayed.
            return self.run(base, assumption, rounds, replay=False)
        if kept and outcome != "failed":
            kept.put(assumption, known, read | self._read(end) if fresh else read)
        return Trial(assumption, history, end, inference, outcome)

    def _read(self, board: Board) -> int:
        places, whites = changed_cells(board), self._inference.colours
        if whites is not None:
            places |= colouring(board, whites=whites).moved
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
