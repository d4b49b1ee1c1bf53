"""The last resort: suppose something, follow named steps, and reach a contradiction.

A trial runs its rules all at once, round after round, and each round adds a step to its chain. So the search
follows each supposition only as deep as could beat the best so far. It goes outwards from the last move with
the easy rules, and again with wider ones only while those could give something lighter.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..board.budget import Budget
from ..board.memory import Note
from ..board.paths import changed_cells
from ..board.position import Board
from ..board.recall import Recall, recall
from ..board.steps import Step
from ..board.weight import LIGHTEST, SUPPOSING, WIDER, weight
from ..techniques.choices import Assumption
from ..techniques.rounds import UNLIMITED, Ending, propagate
from ..techniques.rule import Reach
from ..techniques.supposing import SHORT_CHAIN
from .explaining import chain_of, trimmed, what_if
from .inference import Inference
from .trials import Trial, trial, worth_trying

# What a step is charged, in weight, for not getting the player a line, and at most for being far away.
FRUITLESS, FARTHEST = 30, 8
# Nothing lighter than about two easy steps is looked for.
_LIGHT_ENOUGH = 58
# Nor are wider rules tried against about seven easy steps, or colouring against ten.
_WORTH_WIDENING = (0, 140, 190)
_FIRST_ROUNDS = 3
# A failure this shallow is written out at once, since it may end the search. Deeper ones wait their turn.
_PROMPT_ROUNDS = 2
# Fewest rounds is only a guide to least weight, so this many of the deeper failures are written out.
_SHORTLIST = 3
_EXPLAIN_COST = 5


class Targets(NamedTuple):
    """The edges worth supposing to be lines, and to be crosses."""

    lines: int
    crosses: int


class _Result(NamedTuple):
    """How a trial ended, how deep it went, and the lines and shut edges that it added."""

    ending: Ending
    rounds: int
    lines: int
    crosses: int


class _Best(NamedTuple):
    rank: int
    assumption: Assumption | None = None
    stage: Inference | None = None


class Search:
    """What-ifs with one rule set and one budget. `stages` are the rules of its chains, the easy ones first."""

    def __init__(self, stages: Sequence[Inference], budget: Budget) -> None:
        self.stages, self.budget = stages, budget
        self._results = Note[Recall[Assumption, _Result]](lasting=True)

    def failures(
        self, board: Board, tried: Iterable[Assumption], stage: Inference, rounds: int = UNLIMITED
    ) -> Iterator[Trial]:
        """Each assumption that fails within so many rounds."""
        for assumption, result, made in self._sweep(board, tried, stage, lambda: rounds):
            if result.ending == "failed":
                yield made or trial(board, assumption, stage, self.budget)

    def _sweep(
        self, board: Board, tried: Iterable[Assumption], stage: Inference, depth: Callable[[], int]
    ) -> Iterator[tuple[Assumption, _Result, Trial | None]]:
        """The trials that fail or are stopped. A solve remembers those of the easy rules, if they are local."""
        is_local = stage is self.stages[0] and stage.reach == Reach.LOCAL and stage.is_quiet(board)
        known, harmless = recall(board, self._results) if is_local else None, list[tuple[int, int]]()
        for assumption in worth_trying(tried, harmless):
            if (rounds := depth()) < 0:
                return
            made, result = None, known and known.get(assumption)
            if not result or (result.ending == "stopped" and result.rounds < rounds):
                made = trial(board, assumption, stage, self.budget, rounds)
                end = made.end
                result = _Result(
                    made.ending, len(made.history), end.lines ^ board.lines, end.shut & board.open
                )
                if known:
                    known.put(assumption, result, board.geometry.spread(changed_cells(end), stage.radius))
            if result.rounds > rounds:
                yield assumption, result._replace(ending="stopped"), None
            elif result.ending == "quiet":
                harmless.append((result.lines, result.crosses))
            else:
                yield assumption, result, made

    def explain(self, board: Board, failure: Trial) -> Step:
        """The what-if, with only the steps that its contradiction needs."""
        self.budget.spend(2 * _EXPLAIN_COST * (1 + len(failure.history)) * board.pass_cost)
        chain = chain_of(board, failure, self.stages[0])
        assert chain is not None
        return what_if(board, failure.assumption, trimmed(board, failure.assumption, chain))

    def lightest(
        self,
        board: Board,
        tried: Iterable[Assumption],
        near: int = 0,
        to_beat: int = UNLIMITED,
        easy: bool = False,
    ) -> Step | None:
        """The what-if of least weight, with a charge for leading to no line and for being far from `near`."""
        far = {one: board.geometry.distance_to(one.focus, near) if near else 0 for one in tried}
        best = _Best(to_beat)
        for place, stage in enumerate(self.stages[:1] if easy else self.stages):
            if best.rank > _WORTH_WIDENING[place]:
                best = self._improved(board, dict(sorted(far.items(), key=lambda one: one[1])), stage, best)
        if best.assumption is None or best.stage is None:
            return None
        return self.explain(board, trial(board, best.assumption, best.stage, self.budget))

    def _improved(self, board: Board, far: dict[Assumption, int], stage: Inference, best: _Best) -> _Best:
        floor = SUPPOSING + WIDER * (stage is not self.stages[0])
        waiting, limit = list(far), _FIRST_ROUNDS

        def depth() -> int:
            return (
                -1
                if best.assumption and best.rank <= _LIGHT_ENOUGH
                else min(limit, (best.rank - floor - 1) // LIGHTEST)
            )

        def weigh(assumption: Assumption, result: _Result, made: Trial | None) -> _Best:
            fruitful = leads_to_a_line(board, self.stages[0], assumption.else_lines, assumption.else_crosses)
            charge = min(far[assumption], FARTHEST) + FRUITLESS * (not fruitful)
            most = (best.rank - floor - charge - 1) // LIGHTEST
            if result.rounds > most:
                return best
            self.budget.spend(_EXPLAIN_COST * (1 + result.rounds) * board.pass_cost)
            # A run of trivial steps is told as one, so a few more may be traced.
            chain = chain_of(
                board, made or trial(board, assumption, stage, self.budget), self.stages[0], most + 3
            )
            if chain is None:
                return best
            step = what_if(board, assumption, chain)
            # Being nearer never carries a what-if from the hard level into the expert one.
            rank = weight(board.geometry, step) + charge + FARTHEST * (step.length > SHORT_CHAIN)
            return _Best(rank, assumption, stage) if rank < best.rank else best

        while waiting:
            tried, waiting, deep = waiting, [], list[tuple[Assumption, _Result, Trial | None]]()
            for assumption, result, made in self._sweep(board, tried, stage, depth):
                if result.ending == "stopped":
                    waiting.append(assumption)
                elif result.rounds <= _PROMPT_ROUNDS:
                    best = weigh(assumption, result, made)
                else:
                    deep = sorted([*deep, (assumption, result, made)], key=_size)[:_SHORTLIST]
            for failure in deep:
                best = weigh(*failure)
            reached, limit = limit, 2 * limit
            if depth() <= reached:
                break
        return best

    def each(self, board: Board, tried: Iterable[Assumption]) -> Iterator[Step]:
        """The lightest what-if for each assumption that fails."""
        for failure in self.failures(board, tried, self.stages[-1]):
            yield self.lightest(board, [failure.assumption]) or self.explain(board, failure)


def leads_to_a_line(board: Board, easy: Inference, lines: int, crosses: int) -> bool:
    """Whether these marks hold a line, or the easy rules go on from them to draw one."""
    if lines:
        return True
    end, _ = propagate(
        easy.start(board, 0, crosses), [easy], None, [], until=lambda now: now.lines != board.lines
    )
    return end.lines != board.lines


def _size(failure: tuple[Assumption, _Result, object]) -> tuple[int, int]:
    result = failure[1]
    return result.rounds, (result.lines | result.crosses).bit_count()
