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
from .explaining import Chain, chain_of, trimmed, what_if
from .inference import Inference
from .trials import Trial, trial, worth_trying

# What a step is charged, in weight, for not getting the player a line, and at most for being far away.
FRUITLESS, FARTHEST = 30, 8
# Nothing lighter than about two easy steps is looked for, and four will do among the nearest suppositions.
_LIGHT_ENOUGH, _FAIR, _NEAREST = 58, 100, 32
# The wider rules get a glance against about seven easy steps, and a full search against ten.
_WORTH_A_GLANCE, _WORTH_A_SEARCH = 140, 190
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


class Search:
    """What-ifs with one rule set and one budget. `stages` are the rules of its chains, easiest first."""

    def __init__(self, stages: Sequence[Inference], budget: Budget) -> None:
        self.stages, self.budget = stages, budget
        self._results = Note[Recall[Assumption, _Result]](lasting=True)

    def failures(
        self, board: Board, tried: Iterable[Assumption], stage: Inference, rounds: int = UNLIMITED
    ) -> Iterator[Trial]:
        """Each assumption that fails within so many rounds."""
        for assumption, result, made in self.sweep(board, tried, stage, lambda: rounds):
            if result.ending == "failed":
                yield made or trial(board, assumption, stage, self.budget)

    def sweep(
        self, board: Board, tried: Iterable[Assumption], stage: Inference, depth: Callable[[], int]
    ) -> Iterator[tuple[Assumption, _Result, Trial | None]]:
        """The trials that fail or are stopped. A solve remembers those of the easy rules, if local."""
        is_local = stage is self.stages[0] and stage.reach == Reach.LOCAL and stage.is_quiet(board)
        known, harmless = recall(board, self._results) if is_local else None, list[tuple[int, int]]()
        for assumption in worth_trying(tried, harmless):
            if (rounds := depth()) < 0:
                return
            made, result = None, known and known.get(assumption)
            if not result or (result.ending == "stopped" and result.rounds < rounds):
                # A stopped trial goes on from its marks, as local rules take a shut edge for a cross.
                # Its history is made again only if it is explained.
                done, marks = (result.rounds, result) if result else (0, assumption)
                so_far = assumption._replace(lines=marks.lines, crosses=marks.crosses)
                _, history, end, _, ending = onward = trial(board, so_far, stage, self.budget, rounds - done)
                made = None if result else onward
                result = _Result(ending, done + len(history), end.lines ^ board.lines, end.shut & board.open)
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
        contest = _Contest(self, board, tried, near, to_beat)
        stage, *wider = self.stages
        contest.run(stage, contest.entrants[:_NEAREST], _FIRST_ROUNDS)
        if not contest.winner or contest.rank > _FAIR:
            contest.run(stage, contest.entrants)
        for stage in () if easy else wider:
            if contest.rank > _WORTH_A_GLANCE:
                contest.run(stage, [one for one in contest.entrants if one in contest.lively], _FIRST_ROUNDS)
            if contest.rank > _WORTH_A_SEARCH:
                contest.run(stage, contest.entrants)
        return contest.winner and what_if(board, contest.winner[0], trimmed(board, *contest.winner))

    def shortest(self, board: Board, tried: Iterable[Assumption], most: int) -> Step | None:
        """The what-if of fewest steps, however wide they are, if it has at most so many."""
        best, stage = None, self.stages[-1]
        for assumption, result, made in self.sweep(board, tried, stage, lambda: most):  # noqa: B023
            if result.ending == "failed":
                self.budget.spend(_EXPLAIN_COST * (1 + result.rounds) * board.pass_cost)
                failure = made or trial(board, assumption, stage, self.budget)
                if chain := chain_of(board, failure, stage, most):
                    best, most = what_if(board, assumption, chain), len(chain.steps) - 1
        return best

    def shallowest(self, board: Board, tried: list[Assumption]) -> Assumption | None:
        """The assumption that fails in fewest rounds, by the easy rules if one soon does."""
        for stage, rounds in ((self.stages[0], _FIRST_ROUNDS), (self.stages[-1], UNLIMITED)):
            best = None
            for assumption, result, _ in self.sweep(board, tried, stage, lambda: rounds):  # noqa: B023
                if result.ending == "failed":
                    best, rounds = assumption, result.rounds - 1
            if best:
                return best
        return None

    def refutation(self, board: Board, assumption: Assumption) -> Step:
        """The lightest what-if for an assumption that is known to fail."""
        found = self.lightest(board, [assumption])
        return found or self.explain(board, trial(board, assumption, self.stages[-1], self.budget))

    def each(self, board: Board, tried: Iterable[Assumption]) -> Iterator[Step]:
        """That what-if for each assumption that fails."""
        return (
            self.refutation(board, one.assumption) for one in self.failures(board, tried, self.stages[-1])
        )


class _Contest:
    """The lightest what-if so far. `lively` has the suppositions that did not soon fall quiet."""

    def __init__(
        self, search: Search, board: Board, tried: Iterable[Assumption], near: int, to_beat: int
    ) -> None:
        self._search, self._board, self._easy = search, board, search.stages[0]
        self._far = {one: board.geometry.distance_to(one.focus, near) if near else 0 for one in tried}
        self._weighed = set[tuple[Assumption, Inference]]()
        self.entrants, self.lively = sorted(self._far, key=self._far.__getitem__), set[Assumption]()
        self.rank = to_beat
        self.winner: tuple[Assumption, Chain] | None = None

    def run(self, stage: Inference, waiting: list[Assumption], deepest: int = UNLIMITED) -> None:
        """Follow the suppositions by these rules, twice as deep each time."""
        limit = _FIRST_ROUNDS

        def depth() -> int:
            return -1 if self.winner and self.rank <= _LIGHT_ENOUGH else min(limit, self._room(stage))

        while waiting:
            tried, waiting, deep = waiting, [], list[tuple[Assumption, _Result, Trial | None]]()
            for assumption, result, made in self._search.sweep(self._board, tried, stage, depth):
                self.lively.add(assumption)
                if result.ending == "stopped":
                    waiting.append(assumption)
                elif result.rounds <= _PROMPT_ROUNDS:
                    self._weigh(stage, assumption, result, made)
                elif (assumption, stage) not in self._weighed:
                    deep = sorted([*deep, (assumption, result, made)], key=_size)[:_SHORTLIST]
            for failure in deep:
                self._weigh(stage, *failure)
            reached, limit = limit, 2 * limit
            if min(depth(), deepest) <= reached:
                return

    def _room(self, stage: Inference, charge: int = 0) -> int:
        """The most steps that a lighter what-if could have."""
        return (self.rank - SUPPOSING - WIDER * (stage is not self._easy) - charge - 1) // LIGHTEST

    def _weigh(self, stage: Inference, assumption: Assumption, result: _Result, made: Trial | None) -> None:
        board, budget = self._board, self._search.budget
        if (assumption, stage) in self._weighed:
            return
        self._weighed.add((assumption, stage))
        fruitful = leads_to_a_line(board, self._easy, assumption.else_lines, assumption.else_crosses)
        charge = min(self._far[assumption], FARTHEST) + FRUITLESS * (not fruitful)
        if result.rounds > (most := self._room(stage, charge)):
            return
        budget.spend(_EXPLAIN_COST * (1 + result.rounds) * board.pass_cost)
        # A run of trivial steps is told as one, so a few more may be traced.
        if chain := chain_of(board, made or trial(board, assumption, stage, budget), self._easy, most + 3):
            step = what_if(board, assumption, chain)
            # Being nearer never carries a what-if from the hard level into the expert one.
            rank = weight(board.geometry, step) + charge + FARTHEST * (step.length > SHORT_CHAIN)
            if rank < self.rank:
                self.rank, self.winner = rank, (assumption, chain)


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
