"""Why some pearls have no solution, in named steps."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..board.budget import Budget
from ..board.position import Board
from ..board.steps import Clash, Step
from ..engine.proofs import reading_effort
from ..model.errors import BudgetExceeded
from ..search.assumptions import assumptions
from ..search.inference import Inference
from ..search.plan import plan
from ..search.trials import UNLIMITED
from ..search.what_ifs import Search
from ..techniques.history import Round, support
from ..techniques.ruleset import RuleSet
from ..techniques.runs import merge_runs
from ..techniques.supposing import WhatIf

# A reason with more steps than this, counting those inside what-ifs, helps nobody.
LONGEST_REASON = 20
_MOST_WHAT_IFS = 2
_WHAT_IFS_COMPARED = 6


class Disproof(NamedTuple):
    """Steps from the bare pearls, and the contradiction that they end in."""

    steps: list[Step]
    clash: Clash

    @property
    def length(self) -> int:
        return sum(1 + step.length for step in self.steps)

    @property
    def effort(self) -> int:
        return reading_effort(self.steps)

    @property
    def pearls(self) -> int:
        """The cells of the pearls that it cites."""
        cells = self.clash.reason.facts.pearls
        for step in self.steps:
            cells |= step.reason.facts.pearls
        return cells


def direct_disproof(board: Board, rules: RuleSet, budget: Budget) -> Disproof | None:
    """The easiest to read that is found without a what-if."""
    found = []
    with suppress(BudgetExceeded):
        for stage in plan(rules).stages:
            if disproof := _followed(board, stage, budget, [])[1]:
                found.append(disproof)
    return min(found, key=lambda disproof: disproof.effort, default=None)


def short_disproof(board: Board, rules: RuleSet, budget: Budget) -> Disproof | None:
    """One that is short enough to read, with what-ifs if it needs them."""
    best = direct_disproof(board, rules, budget)
    if best is None and plan(rules).what_if:
        with suppress(BudgetExceeded):
            best = _by_cases(board, Search(plan(rules).stages, budget), budget)
    return best if best and best.length <= LONGEST_REASON else None


def _followed(
    board: Board, stage: Inference, budget: Budget, history: list[Round]
) -> tuple[Board, Disproof | None]:
    end, failed = stage.follow(board, budget, history, UNLIMITED)
    found = (
        Disproof(merge_runs(board.geometry, support(history, clash.reason.facts)), clash)
        for clash in (stage.clashes(end) if failed else ())
    )
    return end, min(found, key=lambda disproof: disproof.effort, default=None)


def _by_cases(start: Board, search: Search, budget: Budget) -> Disproof | None:
    stage, history = search.stages[-1], list[Round]()
    board, _ = _followed(start, stage, budget, history)
    for _turn in range(_MOST_WHAT_IFS):
        near = board.geometry.around(board.required)
        failures = islice(
            search.failures(board, assumptions(board, near, near), stage, UNLIMITED), _WHAT_IFS_COMPARED
        )
        outcomes = []
        for step in [search.explain(board, failure, WhatIf()) for failure in failures]:
            onward = [*history, Round(board, step.lines, step.crosses, step=step)]
            end, disproof = _followed(board.supposing(step.lines, step.crosses, start), stage, budget, onward)
            outcomes.append((disproof.length if disproof else UNLIMITED + step.length, disproof, end, onward))
        if not outcomes:
            break
        _, best, board, history = min(outcomes, key=lambda outcome: outcome[0])
        if best:
            return best
    return None
