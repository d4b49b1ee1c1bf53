"""The last resort: suppose something, follow named steps, and reach a contradiction.

A trial runs every rule at once, round after round, so a chain of `n` steps fails within `n` rounds. The
search goes outwards from the last move, and follows each supposition only as deep as could beat the best
so far.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..board.budget import Budget
from ..board.position import Board
from ..board.steps import Step
from ..techniques.choices import Assumption
from ..techniques.rounds import UNLIMITED, propagate
from ..techniques.rule import Reach, Rule
from ..techniques.supposing import SHORT_CHAIN, WhatIf
from .assumptions import assumptions
from .explaining import explain
from .inference import Inference
from .trials import Trial, Trials, worth_trying

_FIRST_ROUNDS = 3
# A failure this shallow is written out at once, since it may end the search. Deeper ones wait their turn.
_PROMPT_ROUNDS = 2
# Fewest rounds is only a guide to fewest steps, so this many of the deeper failures are written out.
_SHORTLIST = 12
_EXPLAIN_COST = 5


class Targets(NamedTuple):
    """The edges worth supposing to be lines, and to be crosses."""

    lines: int
    crosses: int


class Tolerance(NamedTuple):
    """Chains that differ by `slack` steps count as equal, and so do all of up to `enough` steps."""

    slack: int
    enough: int


# For a player, a step more matters less than getting a line, and then than staying near the last move.
FOR_HINTS = Tolerance(slack=1, enough=2)
FOR_RATINGS = Tolerance(slack=0, enough=1)


class _Best:
    """The best what-if so far on one board, and how short another must be to replace it."""

    def __init__(self, board: Board, direct: Inference, tolerance: Tolerance) -> None:
        self._board, self._direct, self._tolerance = board, direct, tolerance
        self.step: Step | None = None
        self._draws, self._shortest = False, UNLIMITED

    def longest(self, draws: bool = True) -> int:
        """The most steps that a better what-if could have; negative if there can be none."""
        if self.step is None:
            return UNLIMITED
        slack, enough = self._tolerance
        length = self.step.length
        if draws and not self._draws:
            return _within_level(self._shortest, self._shortest + slack)
        # Slack never carries a what-if into the next level.
        return -1 if length <= enough else length - 1 - (slack if length != SHORT_CHAIN + 1 else 0)

    def offer(self, step: Step, draws: bool) -> None:
        if step.length <= self.longest(draws):
            self.step, self._draws = step, draws
        self._shortest = min(self._shortest, step.length)

    def leads_to_a_line(self, assumption: Assumption) -> bool:
        """Whether refuting this gives a line before the next what-if."""
        if assumption.else_lines:
            return True
        lines, start = self._board.lines, self._board.trying(0, assumption.else_crosses)
        return (
            propagate(start, [self._direct], None, [], until=lambda now: now.lines != lines)[1] == "stopped"
        )


def _within_level(shortest: int, length: int) -> int:
    return min(length, SHORT_CHAIN) if shortest <= SHORT_CHAIN else length


class Search:
    """What-ifs with one rule set and one budget. `stages` are its direct rules, by growing reach.

    A chain holds no look-ahead technique: each of those is a small supposition of its own.
    """

    def __init__(self, stages: Sequence[Inference], budget: Budget, remember: bool = True) -> None:
        self.stages = [stage for stage in stages if stage.reach < Reach.LOOKAHEAD]
        self.budget = budget
        self._trials = {stage: Trials(stage, budget, remember) for stage in self.stages}

    def trial(self, board: Board, assumption: Assumption, stage: Inference, rounds: int = UNLIMITED) -> Trial:
        return self._trials[stage].run(board, assumption, rounds)

    def failures(
        self, board: Board, tried: Iterable[Assumption], stage: Inference, rounds: int = UNLIMITED
    ) -> Iterator[Trial]:
        """Each assumption that fails within so many rounds."""
        harmless: list[Trial] = []
        for assumption in worth_trying(tried, harmless):
            trial = self.trial(board, assumption, stage, rounds)
            if trial.outcome == "failed":
                yield trial
            elif trial.outcome == "quiet":
                harmless.append(trial)

    def explain(self, board: Board, failure: Trial, rule: Rule) -> Step:
        """The what-if, pruned to the steps that its contradiction needs."""
        step = self._explained(board, failure, rule, UNLIMITED)
        assert step is not None
        return step

    def _explained(self, board: Board, failure: Trial, rule: Rule, longest: int) -> Step | None:
        self.budget.spend(_EXPLAIN_COST * (1 + len(failure.history)) * board.pass_cost)
        return explain(board, failure, rule, longest)

    def shortest(
        self, board: Board, targets: Targets, near: int = 0, tolerance: Tolerance = FOR_RATINGS
    ) -> Step | None:
        """The shortest what-if. Among equals, one that leads to a line, and then one close to `near`."""
        tried = list(assumptions(board, *targets))
        if near:
            tried.sort(key=lambda one: board.geometry.distance_to(one.focus, near))
        best, depth = _Best(board, self.stages[-1], tolerance), _FIRST_ROUNDS
        while tried:
            tried = self._sweep(board, tried, depth, best)
            if best.longest() <= depth:
                break
            depth = min(2 * depth, best.longest())
        return best.step

    def _sweep(self, board: Board, tried: list[Assumption], depth: int, best: _Best) -> list[Assumption]:
        """Offer `best` what fails within so many rounds. Returns the assumptions that are still going."""
        harmless, deep, going = list[Trial](), list[Trial](), []
        for assumption in worth_trying(tried, harmless):
            if best.longest() < 1:
                return []
            trial = self.trial(board, assumption, self.stages[-1], min(depth, best.longest()))
            if trial.outcome == "quiet":
                harmless.append(trial)
            elif trial.outcome == "stopped":
                going.append(assumption)
            elif len(trial.history) <= _PROMPT_ROUNDS:
                self._offer(board, trial, best)
            else:
                deep = sorted([*deep, trial], key=lambda failure: failure.size)[:_SHORTLIST]
        for trial in deep:
            self._offer(board, trial, best)
        return going

    def _offer(self, board: Board, failure: Trial, best: _Best) -> None:
        if len(failure.history) <= best.longest():
            draws = best.leads_to_a_line(failure.assumption)
            if step := self._briefest(board, failure, best.longest(draws)):
                best.offer(step, draws)

    def _briefest(self, board: Board, failure: Trial, longest: int) -> Step | None:
        """The first contradiction need not be the nearest, so plainer rules get a try as well."""
        if (depth := len(failure.history)) > longest:
            return None
        step = self._explained(board, failure, WhatIf(), longest)
        for stage in self.stages[:-1]:
            longest = min(longest, step.length - 1) if step else longest
            if depth <= longest and (_is_wider(step, stage) if step else stage.reach == Reach.LOCAL):
                other = self.trial(board, failure.assumption, stage, longest)
                told = self._explained(board, other, WhatIf(), longest) if other.outcome == "failed" else None
                step = told if told and told.length <= longest else step
        return step

    def refutations(
        self, board: Board, tried: Iterable[Assumption], longest: int = UNLIMITED
    ) -> Iterator[Step]:
        """A what-if for each assumption that fails, less those plainly longer than `longest`."""
        for failure in self.failures(board, tried, self.stages[-1], longest):
            if step := self._briefest(board, failure, longest):
                yield step

    def every(self, board: Board, targets: Targets, known: int) -> list[Step]:
        """A what-if for each assumption that fails, unless it would mark only `known` edges."""
        tried = [one for one in assumptions(board, *targets) if (one.else_lines | one.else_crosses) & ~known]
        return list(self.refutations(board, tried))


def _is_wider(step: Step, stage: Inference) -> bool:
    """Whether the what-if uses reasoning that this stage lacks."""
    refutation = step.reason.refutation
    reasons = [refutation.clash.reason, *(link.reason for link in refutation.chain)] if refutation else []
    return any(reason.region or (reason.route and stage.reach == Reach.LOCAL) for reason in reasons)
