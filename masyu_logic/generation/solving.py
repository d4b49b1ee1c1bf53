"""Solving towards a loop that is already known, with no reasons given."""

from collections.abc import Sequence

from ..board.budget import Budget
from ..board.position import Board
from ..exact.solutions import EXACT_BUDGET, two_loops
from ..rating.levels import Level, rules_within
from ..search.assumptions import assumptions
from ..search.inference import Inference
from ..search.nested import nested
from ..search.plan import plan
from ..search.what_ifs import Search, Targets
from ..techniques.patterns.cases import PatternRule
from ..techniques.rounds import Pass, Round, Stage, propagate
from ..techniques.rule import Reach
from ..techniques.ruleset import RuleSet
from ..techniques.supposing import SHORT_CHAIN


def settled(board: Board, loop: int, stages: Sequence[Stage], budget: Budget) -> Board:
    """The board after all that these stages deduce."""
    return propagate(board, stages, budget, until=lambda now: now.lines == loop)[0]


class Solver:
    """Someone who knows these rules as far as one level. `quick` is their direct rules, up to `reach`."""

    def __init__(self, rules: RuleSet, level: Level, reach: Reach = Reach.REGIONS) -> None:
        self._plan, self._level = plan(rules_within(level, rules)), level
        # The patterns make most of the moves, in a fraction of the time of the other local rules.
        patterns = Inference(rule for rule in self._plan.direct if isinstance(rule, PatternRule))
        self._all = [patterns, *self._plan.stages]
        self.quick = [stage for stage in self._all if stage.reach <= reach]
        self.has_more = self._plan.what_if or self.quick != self._all

    def finishes(self, board: Board, loop: int, budget: Budget) -> bool:
        board = settled(board, loop, self.quick, budget)
        if board.lines == loop:
            return True
        if not self.has_more or not is_unique(board, budget):
            return False
        search = Search(self._plan.links, budget)
        what_ifs = [Pass(lambda now: Round(now, *self._what_if(search, now, loop)))] * self._plan.what_if
        return settled(board, loop, [*self._all, *what_ifs], budget).lines == loop

    def _what_if(self, search: Search, board: Board, loop: int) -> tuple[int, int]:
        targets = Targets(board.open & ~loop, board.open & loop)
        tried = list(assumptions(board, *targets))
        if self._level != "expert":
            # Chains of easy steps alone make the better puzzles, and are quicker to find.
            steps = (
                search.explain(board, failure)
                for rounds in (3, SHORT_CHAIN)
                for failure in search.failures(board, tried, search.stages[0], rounds)
            )
            return next(((step.lines, step.crosses) for step in steps if step.length <= SHORT_CHAIN), (0, 0))
        for stage in search.stages:
            for failure in search.failures(board, tried, stage):
                return failure.assumption.else_lines, failure.assumption.else_crosses
        step = nested(search, board, targets) if self._plan.nested else None
        return (step.lines, step.crosses) if step else (0, 0)


def is_unique(board: Board, budget: Budget) -> bool:
    """Asking the exact solver is far quicker than trying every supposition in vain."""
    # Its work is charged at a flat rate, so that its cache cannot change the puzzle.
    budget.spend(10 + board.open.bit_count())
    return len(two_loops(board.packed, budget.renewed(EXACT_BUDGET)) or ()) == 1
