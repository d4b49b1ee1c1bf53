"""Solving towards a loop that is already known, with no reasons given."""

from collections.abc import Sequence

from ..board.budget import Budget
from ..board.position import Board
from ..exact.solutions import EXACT_BUDGET, two_loops
from ..model.grid import Packed
from ..rating.levels import Level, rules_within
from ..search.assumptions import assumptions
from ..search.inference import Inference, size_factor
from ..search.nested import nested
from ..search.plan import plan
from ..search.what_ifs import Search, Targets
from ..techniques.patterns.cases import PatternRule
from ..techniques.rule import Reach
from ..techniques.ruleset import RuleSet
from ..techniques.supposing import SHORT_CHAIN


def settled(board: Board, loop: int, stages: Sequence[Inference], budget: Budget) -> Board:
    """The board after all that these direct rules deduce."""
    while board.lines != loop:
        for stage in stages:
            budget.spend(stage.pass_cost * size_factor(board))
            marks = stage.advance(board)
            if marks and any(marks):
                board = board.after(*marks)
                break
        else:
            break
    return board


class Solver:
    """Someone who knows these rules as far as one level. `quick` is their direct rules, up to `reach`."""

    def __init__(self, rules: RuleSet, level: Level, reach: Reach = Reach.REGIONS) -> None:
        self._plan, self._level = plan(rules_within(level, rules)), level
        # The patterns make most of the moves, in a fraction of the time of the other local rules.
        patterns = Inference([r for r in self._plan.direct if isinstance(r, PatternRule)], Reach.LOCAL)
        self._all = [patterns, *self._plan.stages]
        self.quick = [stage for stage in self._all if stage.reach <= reach]
        self.has_more = self._plan.what_if or self.quick != self._all

    def finishes(self, board: Board, loop: int, budget: Budget) -> bool:
        board = settled(board, loop, self.quick, budget)
        if board.lines == loop:
            return True
        if not self.has_more or not is_unique(board, budget):
            return False
        search = Search(self._plan.stages, budget)
        while (board := settled(board, loop, self._all, budget)).lines != loop:
            if not self._plan.what_if or not (marks := self._what_if(search, board, loop)):
                return False
            board = board.after(*marks)
        return True

    def _what_if(self, search: Search, board: Board, loop: int) -> tuple[int, int] | None:
        targets = Targets(board.open & ~loop, board.open & loop)
        tried = list(assumptions(board, *targets))
        if self._level != "expert":
            steps = (s for longest in (3, SHORT_CHAIN) for s in search.refutations(board, tried, longest))
            return next(((step.lines, step.crosses) for step in steps if step.length <= SHORT_CHAIN), None)
        for stage in search.stages:
            for failure in search.failures(board, tried, stage):
                return failure.assumption.else_lines, failure.assumption.else_crosses
        step = nested(search, board, targets) if self._plan.nested else None
        return (step.lines, step.crosses) if step else None


def is_unique(board: Board, budget: Budget) -> bool:
    """Asking the exact solver is far quicker than trying every supposition in vain."""
    geometry = board.geometry
    # Its work is charged at a flat rate, so that its cache cannot change the puzzle.
    budget.spend(10 + board.open.bit_count())
    position = Packed(geometry.width, geometry.height, board.white, board.black, board.lines, board.crosses)
    return len(two_loops(position, budget.renewed(EXACT_BUDGET)) or ()) == 1
