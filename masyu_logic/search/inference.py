"""Running many rules at once without reasons, and finding afterwards the few steps that mattered."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..board.budget import Budget
from ..board.position import Board, Facts
from ..board.steps import Clash, Step
from ..techniques.patterns.cases import Case, PatternRule, oriented
from ..techniques.patterns.compiler import Scanner, compile_scanner
from ..techniques.rule import BoardRule, PlugIn, Reach
from .clashes import LOCAL_CLASHES, closes_early, plain_clash

_PASS_COST = {Reach.LOCAL: 1, Reach.COLOURS: 2, Reach.REGIONS: 10}
_PLUG_IN_PASS_COST = 4


def size_factor(board: Board) -> int:
    """How much more costly a pass is on this board than on a small one."""
    return 1 + board.geometry.span // 700


class Round(NamedTuple):
    """Marks made all at once on a board, by some of `rules` or by one known step."""

    board: Board
    lines: int
    crosses: int
    rules: Sequence[BoardRule] = ()
    step: Step | None = None


class Inference:
    """The direct rules of a set, up to some reach, fused for speed."""

    def __init__(self, rules: Sequence[BoardRule], reach: Reach) -> None:
        self.rules = tuple(rule for rule in rules if rule.reach <= reach)
        codes = {rule.code for rule in self.rules if not isinstance(rule, PlugIn)}
        bases = {rule.extends for rule in self.rules} & codes
        needed = [rule for rule in self.rules if rule.special_case_of not in codes and rule.code not in bases]
        cases = tuple(case for rule in needed if isinstance(rule, PatternRule) for case in rule.cases)
        self._patterns = _fused(cases)
        others = [rule for rule in needed if not isinstance(rule, PatternRule)]
        self._scans = [rule.scan_with_base if rule.extends in bases else rule.scan for rule in others]
        self._witnesses = [rule for rule in others if rule.reach > Reach.LOCAL]
        self.pass_cost = _PASS_COST[reach] + _PLUG_IN_PASS_COST * sum(
            isinstance(r, PlugIn) for r in self.rules
        )

    def advance(self, board: Board) -> tuple[int, int] | None:
        """The lines and crosses that the rules add in one round; None if the position is contradictory."""
        if board.branches or board.lines & board.crosses:
            return None
        lines, crosses, broken = self._patterns(board)
        if broken or closes_early(board):
            return None
        for rule in self._witnesses:
            if rule.clash(board):
                return None
        for scan in self._scans:
            more_lines, more_crosses = scan(board)
            lines |= more_lines
            crosses |= more_crosses
        return lines, crosses

    def clash(self, board: Board) -> Clash | None:
        """Why `advance` finds the position contradictory, if it does."""
        if found := plain_clash(board):
            return found
        return next(filter(None, (rule.clash(board) for rule in self.rules)), None)

    def follow(self, board: Board, budget: Budget, history: list[Round], rounds: int) -> tuple[Board, bool]:
        """Advance a supposed position until it is contradictory (True), quiet or `rounds` deep."""
        base, cost = board.base or board, self.pass_cost * size_factor(board)
        while True:
            budget.spend(cost)
            marks = self.advance(board)
            if marks is None:
                return board, True
            lines, crosses = marks
            if not lines | crosses or len(history) >= rounds:
                return board, False
            history.append(Round(board, lines, crosses, self.rules))
            board = board.supposing(lines, crosses, base)


@lru_cache(maxsize=128)
def _fused(cases: tuple[Case, ...]) -> Scanner:
    return compile_scanner(oriented.__wrapped__(cases + LOCAL_CLASHES))


def support(history: Sequence[Round], needed: Facts) -> list[Step]:
    """The steps, in order, that supply the needed facts and one another's premises."""
    steps = []
    _, lines, crosses = needed
    for past in reversed(history):
        while wanted := lines & past.lines | crosses & past.crosses:
            step = past.step or _lightest(past, wanted & -wanted, lines, crosses)
            steps.append(step)
            facts = step.reason.facts
            lines, crosses = lines & ~step.lines | facts.lines, crosses & ~step.crosses | facts.crosses
    return steps[::-1]


def _lightest(past: Round, edge: int, lines: int, crosses: int) -> Step:
    """A step by the cheapest rule that gives the edge its needed mark."""
    for rule in past.rules:
        found = [s for s in rule.steps(past.board, edge) if (s.lines & lines | s.crosses & crosses) & edge]
        if found:
            return min(found, key=lambda step: past.board.burden(step.reason.facts))
    raise AssertionError("a rule made a mark that it cannot explain")
