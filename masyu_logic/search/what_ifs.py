"""The last resort: suppose something, follow named steps, and reach a contradiction."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..board.budget import Budget
from ..board.position import Board, Facts
from ..board.steps import Reason, Refutation, Step
from ..model.message import Message
from ..techniques.rule import Rule
from ..techniques.supposing import LINK_COST, NestedWhatIf, WhatIf
from .assumptions import Assumption, assumptions
from .clashes import plain_clash
from .inference import Inference, Round, size_factor, support

UNLIMITED = 1 << 30
# Local rules alone are several times quicker, and a refutation this shallow is seldom bettered by colours.
_LOCAL_ROUNDS = 3
# Fewest rounds is only a guide to fewest steps, so this many of the shallowest are written out and compared.
_SHORTLIST = 4
_EXPLAIN_COST = 10


class Targets(NamedTuple):
    """The edges worth supposing to be lines, and to be crosses."""

    lines: int
    crosses: int


class Failure(NamedTuple):
    """An assumption that ends in a contradiction, not yet explained."""

    assumption: Assumption
    history: list[Round]
    end: Board
    inference: Inference

    @property
    def size(self) -> tuple[int, int]:
        return len(self.history), sum((past.lines | past.crosses).bit_count() for past in self.history)


def _preference(step: Step) -> tuple[int, int, bool]:
    """Fewest links, then easiest links, then one that draws."""
    refutation = step.reason.refutation
    return step.cost, sum(link.cost for link in refutation.chain) if refutation else 0, not step.lines


class Search:
    """What-ifs with one rule set and one budget. `stages` are its direct rules, by growing reach."""

    def __init__(self, stages: Sequence[Inference], budget: Budget) -> None:
        self.stages, self.budget = stages, budget

    def failures(
        self,
        board: Board,
        tried: Iterable[Assumption],
        inference: Inference,
        rounds: int,
        narrow: bool = False,
    ) -> Iterator[Failure]:
        """Each assumption that fails within so many rounds; with `narrow`, not much later than the best."""
        inference.advance(board)  # so that every trial inherits its paths and colours
        safe_lines = safe_crosses = 0
        for assumption in tried:
            if not (assumption.lines & ~safe_lines or assumption.crosses & ~safe_crosses):
                continue
            history: list[Round] = []
            start = board.supposing(assumption.lines, assumption.crosses, board)
            end, failed = inference.follow(start, self.budget, history, rounds)
            if failed:
                yield Failure(assumption, history, end, inference)
                if narrow:
                    rounds = min(rounds, len(history) + 1)
            elif len(history) < rounds:
                # What follows from a harmless assumption is harmless too.
                safe_lines |= end.lines
                safe_crosses |= end.shut

    def shortest(self, board: Board, targets: Targets) -> list[Step]:
        """A few of the shortest what-ifs, best first."""
        tried = list(assumptions(board, *targets))
        local, *wider = self.stages
        plans = [(local, _LOCAL_ROUNDS), *((stage, UNLIMITED) for stage in wider or [local])]
        for inference, rounds in plans:
            found: list[Failure] = []
            for failure in self.failures(board, tried, inference, rounds, narrow=True):
                found = sorted([*found, failure], key=lambda failure: failure.size)[:_SHORTLIST]
            if found:
                if inference is not local:
                    # Local steps are easier to follow, so they are told instead where they are no more.
                    found += self.failures(board, [one.assumption for one in found], local, UNLIMITED)
                return sorted((self.explain(board, failure, WhatIf()) for failure in found), key=_preference)
        return []

    def every(self, board: Board, targets: Targets, known: int) -> list[Step]:
        """A what-if for each assumption that fails, unless it would mark only `known` edges."""
        steps = []
        waiting = [
            one for one in assumptions(board, *targets) if (one.else_lines | one.else_crosses) & ~known
        ]
        for inference in self.stages:
            failed = set()
            for failure in self.failures(board, waiting, inference, UNLIMITED):
                failed.add(failure.assumption)
                steps.append(self.explain(board, failure, WhatIf()))
            waiting = [one for one in waiting if one not in failed]
        return steps

    def nested(self, board: Board, targets: Targets) -> list[Step]:
        """What-ifs with as few inner what-ifs as will do, best first."""
        inference = self.stages[min(1, len(self.stages) - 1)]
        trials = []
        for assumption in assumptions(board, *targets):
            history: list[Round] = []
            start = board.supposing(assumption.lines, assumption.crosses, board)
            trials.append(
                Failure(
                    assumption,
                    history,
                    inference.follow(start, self.budget, history, UNLIMITED)[0],
                    inference,
                )
            )
        while trials:
            # The assumptions with most consequences are the likeliest to fail.
            trials.sort(key=lambda trial: trial.end.open.bit_count())
            alive, steps = [], []
            for trial in trials:
                deeper, failed = self._deepened(board, trial)
                if deeper and failed:
                    steps.append(self.explain(board, deeper, NestedWhatIf()))
                    if len(steps) == _SHORTLIST:
                        break
                elif deeper:
                    alive.append(deeper)
            if steps:
                return sorted(steps, key=lambda step: step.cost)
            trials = alive
        return []

    def _deepened(self, board: Board, trial: Failure) -> tuple[Failure | None, bool]:
        """The trial after a sweep of inner what-ifs near its consequences, and whether it has now failed."""
        assumption, history, end, inference = trial
        geometry = board.geometry
        near = geometry.around(geometry.widened(geometry.touched(board.open ^ end.open)))
        before = end
        for inner in list(assumptions(end, near, near)):
            if (marks := inner.lines | inner.crosses) & end.open != marks:
                continue
            if failure := next(self.failures(end, [inner], inference, UNLIMITED), None):
                step = self.explain(end, failure, WhatIf())
                history.append(Round(end, step.lines, step.crosses, step=step))
                start = end.supposing(step.lines, step.crosses, board)
                end, failed = inference.follow(start, self.budget, history, UNLIMITED)
                if failed:
                    return Failure(assumption, history, end, inference), True
        return (None if end is before else Failure(assumption, history, end, inference)), False

    def explain(self, board: Board, failure: Failure, rule: Rule) -> Step:
        """The what-if, pruned to the steps that its contradiction needs."""
        assumption, history, end, inference = failure
        self.budget.spend(_EXPLAIN_COST * (1 + len(history)) * size_factor(board))
        clash = inference.clash(end)
        assert clash is not None
        # Steps of one round were found side by side. Told one by one, they may hit trouble sooner.
        told: list[Round] = []
        now = board.supposing(assumption.lines, assumption.crosses, board)
        for step in support(history, clash.reason.facts):
            if sooner := plain_clash(now):
                clash = sooner
                break
            step = step.narrowed(~now.lines, ~now.crosses)
            if step.lines | step.crosses:
                told.append(Round(now, step.lines, step.crosses, step=step))
                now = now.supposing(step.lines, step.crosses, board)
        chain = tuple(support(told, clash.reason.facts))
        facts = clash.reason.facts | Facts(assumption.pearl)
        for step in chain:
            facts |= step.reason.facts
        refutation = Refutation(assumption.lines, assumption.crosses, chain, clash)
        count = Message.of(f"WI.fails.{min(len(chain), 2)}", n=len(chain), reason=clash.reason.message)
        reason = Reason(
            Facts(facts.pearls, facts.lines & board.lines, facts.crosses & board.crosses),
            assumption.message(board, count),
            refutation=refutation,
        )
        step = Step(
            rule, assumption.focus, assumption.else_lines & board.open, assumption.else_crosses, reason
        )
        step.cost += LINK_COST * refutation.length
        return step
