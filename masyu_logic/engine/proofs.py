"""A short way from a position to one chosen edge."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from ..board.position import Board, Facts
from ..board.steps import Step
from ..board.weight import LIGHTEST, SUPPOSING, total_weight
from ..model.errors import BudgetExceeded
from ..search.assumptions import assumptions
from ..search.inference import Inference
from ..techniques.choices import Assumption
from ..techniques.history import support
from ..techniques.rounds import UNLIMITED, Pass, Round, propagate
from ..techniques.supposing import WhatIf
from .finder import Finder

# A what-if this many cells from the edge is likelier to help than a shorter one across the board.
_NEIGHBOURHOOD = 3
# Once there is a proof, or where only a short one will do, only so many more what-ifs are tried.
_SECOND_TRIES = 2
# A proof of about three easy steps is not worth a search with the wider rules.
_SHORT_ENOUGH = 60


def total_cost(proof: Sequence[Step]) -> int:
    return sum(step.cost for step in proof)


def shortest_proof(
    finder: Finder,
    board: Board,
    claims: Sequence[tuple[int, bool]],
    longest: int = UNLIMITED,
    drawn: bool = False,
) -> tuple[int, list[Step]] | None:
    """Of some forced edges, each with whether it is a line, the one that is quickest to explain, and how.

    A proof has at most `longest` steps, inner ones included. With `drawn`, the player has made the opposite
    marks.
    """

    def effort(edge: int, proof: Sequence[Step]) -> int:
        # A mark that the player has made is no burden to suppose, and is what they are asking about.
        tried = proof[0].reason.refutation if drawn and len(proof) == 1 else None
        return total_weight(board.geometry, proof) - SUPPOSING * bool(
            tried and tried.lines | tried.crosses == 1 << edge
        )

    provers = [
        _Prover(finder, board, edge, is_line, partial(effort, edge), longest) for edge, is_line in claims
    ]
    least = UNLIMITED
    with suppress(BudgetExceeded):
        for stage in finder.search.stages:
            for prover in provers:
                least = min(least, prover.try_briefly(stage, least))
            if least <= _SHORT_ENOUGH:
                break
        if least == UNLIMITED:
            provers[0].search()
    proved = [(prover.edge, prover.best) for prover in provers if prover.best]
    return min(proved, key=lambda pair: effort(*pair), default=None)


def cheapest_proof(
    finder: Finder, board: Board, edge: int, is_line: bool, settles: bool = False
) -> list[Step] | None:
    """The cheapest of a few proofs of a forced edge. None if the rules or the budget reach none.

    If it `settles` for a proof of one step, it tries no way round by other what-ifs, which seldom pays.
    """
    prover = _Prover(finder, board, edge, is_line, total_cost)
    with suppress(BudgetExceeded):
        prover.search(settles)
    return prover.best


class _Prover:
    def __init__(
        self,
        finder: Finder,
        start: Board,
        edge: int,
        is_line: bool,
        measure: Callable[[Sequence[Step]], int],
        longest: int = UNLIMITED,
    ) -> None:
        self.measure, self.longest = measure, longest
        self.finder, self.start, self.edge, self.is_line = finder, start, edge, is_line
        self.best: list[Step] | None = None
        geometry = start.geometry
        cells = geometry.touched(1 << edge)
        for _ in range(_NEIGHBOURHOOD):
            cells = geometry.widened(cells)
        self.nearby = geometry.around(cells)

    def search(self, settles: bool = False) -> None:
        # Easiest first gives the gentlest steps; all rules side by side often gives fewer.
        board, history = self._deduced(self.start, [])
        for stage in self.finder.search.stages if self.best else ():
            self._deduced(self.start, [], stage)
        if self.finder.plan.what_if and self._worth(WhatIf.cost):
            self._suppose_opposite(self.start, [], settles)
            if not (settles and self.best and len(self.best) == 1):
                self._through_what_ifs(board, history)

    def try_briefly(self, stage: Inference, to_beat: int) -> int:
        """Follow the opposite mark, then the position itself, no deeper than could pay. The best measure."""
        start, search = self.start, self.finder.search
        # An edge that a full cell shuts has no direct step, so it is supposed even if what-ifs are off.
        if self.finder.plan.what_if or self._decided(start):
            rounds = min(to_beat // LIGHTEST, 2 * self.longest)
            for failure in search.failures(start, [self._opposite()], stage, rounds):
                self._consider([search.explain(start, failure)])
        if self.best:
            to_beat = min(to_beat, self.measure(self.best))
        if not self._decided(start):
            self._deduced(start, [], stage, min(to_beat // LIGHTEST, 2 * self.longest))
        return self.measure(self.best) if self.best else UNLIMITED

    def _worth(self, cost: int) -> bool:
        return self.best is None or cost < self.measure(self.best)

    def _consider(self, proof: list[Step]) -> None:
        # Steps of one round were found side by side. Told in turn, one may have nothing left to add.
        board, history = self.start, []
        for step in proof:
            if (step := step.narrowed(~board.lines, ~board.crosses)).lines | step.crosses:
                history.append(Round.of(board, step))
                board = board.supposing(step.lines, step.crosses, self.start)
                if self._decided(board):
                    break
        # What is left of a step may be of no use, and nor then are the steps that led to it.
        told = support(history, self._verdict(board)) if len(proof) > 1 else proof
        if sum(1 + step.length for step in told) <= self.longest and self._worth(self.measure(told)):
            self.best = told

    def _decided(self, board: Board) -> bool:
        return not board.open >> self.edge & 1

    def _verdict(self, board: Board) -> Facts:
        return Facts(0, 1 << self.edge) if self.is_line else board.why_shut(self.edge)

    def _deduced(
        self, board: Board, past: list[Round], stage: Inference | None = None, rounds: int = UNLIMITED
    ) -> tuple[Board, list[Round]]:
        """Run the direct rules, easiest first or a stage at once, until they decide the edge or stall."""
        history, finder = list(past), self.finder
        stages = [stage or Pass(finder.easiest_tier)]
        board, _ = propagate(board, stages, finder.budget, history, until=self._decided, rounds=rounds)
        if self._decided(board):
            self._consider(support(history, self._verdict(board)))
        return board, history

    def _through_what_ifs(self, board: Board, history: list[Round]) -> None:
        tries = _SECOND_TRIES
        while not self._decided(board):
            if history:
                self._suppose_opposite(board, history)
            if (self.best or self.longest < UNLIMITED) and (tries := tries - 1) < 0:
                return
            targets, _ = self.finder.oracle.targets(board)
            step = self.finder.search.lightest(board, assumptions(board, *(t & self.nearby for t in targets)))
            if not step and not self.best and self.longest == UNLIMITED:
                step = self.finder.what_if(board)
            if not step or not self._worth(step.cost):
                return
            board, history = self._deduced(
                board.supposing(step.lines, step.crosses, self.start),
                [*history, Round.of(board, step)],
            )

    def _suppose_opposite(self, board: Board, history: list[Round], settles: bool = False) -> None:
        search = self.finder.search
        for stage in search.stages:
            if not self._worth(WhatIf.cost):
                return
            # A shorter chain fails within as many rounds as it has steps.
            rounds = self.best[0].length - 1 if settles and self.best and len(self.best) == 1 else UNLIMITED
            for failure in search.failures(board, self._opposites(board), stage, rounds):
                step = search.explain(board, failure)
                self._consider([*support(history, step.reason.facts), step])

    def _opposites(self, board: Board) -> Iterator[Assumption]:
        """What would decide the edge by failing: a pearl's other shape, or the edge's other mark."""
        bit = 1 << self.edge
        for other in assumptions(board, self.nearby, 0):
            if other.pearl and bit & (other.else_lines if self.is_line else other.else_crosses):
                yield other
        yield self._opposite()

    def _opposite(self) -> Assumption:
        bit, focus = 1 << self.edge, self.start.geometry.ends(self.edge)[0]
        return Assumption(0, bit, bit, 0, focus) if self.is_line else Assumption(bit, 0, 0, bit, focus)
