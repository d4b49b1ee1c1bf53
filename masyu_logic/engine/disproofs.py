"""Why some pearls have no solution, in named steps."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..board.budget import Budget
from ..board.position import Board
from ..board.steps import Clash, Step, as_contradiction, deductions_of
from ..board.weight import total_weight
from ..model.deduction import Contradiction, Deduction
from ..model.errors import BudgetExceeded
from ..model.grid import Grid
from ..search.assumptions import assumptions
from ..search.inference import Inference
from ..search.plan import plan
from ..search.what_ifs import Search
from ..techniques.history import support
from ..techniques.rounds import UNLIMITED, Round, propagate
from ..techniques.ruleset import RuleSet
from ..techniques.runs import merge_runs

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


def disprove(
    grid: Grid, rules: RuleSet, budget: Budget, short: bool = True
) -> tuple[tuple[Deduction, ...], Contradiction] | None:
    """The easiest steps to read that end in a contradiction.

    If `short`, they may hold what-ifs, but must be few enough to read. Otherwise they are direct steps.
    """
    board, found = Board.of(grid), list[Disproof | None]()
    with suppress(BudgetExceeded):
        for stage in plan(rules).stages:
            found.append(_followed(board, stage, budget, [])[1])
        if short and not any(found) and plan(rules).what_if:
            found.append(_by_cases(board, Search(plan(rules).links, budget), budget))
    best = min(
        filter(None, found), key=lambda disproof: total_weight(board.geometry, *disproof), default=None
    )
    if best is None or (short and best.length > LONGEST_REASON):
        return None
    return deductions_of(board, best.steps), as_contradiction(board.geometry, best.clash)


def _followed(
    board: Board, stage: Inference, budget: Budget, history: list[Round]
) -> tuple[Board, Disproof | None]:
    end, ending = propagate(board, [stage], budget, history)
    found = (
        Disproof(merge_runs(board.geometry, support(history, clash.reason.facts)), clash)
        for clash in (stage.clashes(end) if ending == "failed" else ())
    )
    return end, min(found, key=lambda disproof: total_weight(board.geometry, *disproof), default=None)


def _by_cases(start: Board, search: Search, budget: Budget) -> Disproof | None:
    stage, history = search.stages[-1], list[Round]()
    board, _ = _followed(start, stage, budget, history)
    for _turn in range(_MOST_WHAT_IFS):
        near = board.geometry.around(board.required)
        failures = islice(
            search.failures(board, assumptions(board, near, near), stage, UNLIMITED), _WHAT_IFS_COMPARED
        )
        outcomes = []
        for step in [search.explain(board, failure) for failure in failures]:
            onward = [*history, Round.of(board, step)]
            end, disproof = _followed(board.supposing(step.lines, step.crosses, start), stage, budget, onward)
            outcomes.append((disproof.length if disproof else UNLIMITED + step.length, disproof, end, onward))
        if not outcomes:
            break
        _, best, board, history = min(outcomes, key=lambda outcome: outcome[0])
        if best:
            return best
    return None
