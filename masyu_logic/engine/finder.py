"""Finding the next step: the easiest, and among equals the nearest."""

from collections.abc import Iterable
from functools import cached_property

from ..board.budget import Budget
from ..board.paths import paths
from ..board.position import Board
from ..board.steps import Step
from ..board.weight import least_weight, weight
from ..exact.solutions import fits
from ..model.errors import BudgetExceeded
from ..model.geometry import bits
from ..model.grid import Packed
from ..search.assumptions import assumptions
from ..search.nested import nested
from ..search.plan import plan
from ..search.what_ifs import Search
from ..techniques.choices import Assumption
from ..techniques.rounds import UNLIMITED, Round
from ..techniques.rule import BoardRule, PlugIn, RuleError
from ..techniques.ruleset import RuleSet
from .oracle import SolutionOracle

# Without one solution to steer by, most of a search is wasted, and the player is waiting to hear "ambiguous".
_UNSTEERED_BUDGET = 50_000
# A pattern marks edges within two cells of its focus, so the nearest step is within this much more.
_FOCUS_SLACK = 4
# Of a tier's steps, so many of the nearest are weighed.
_COMPARED = 3
# What each cell of the way from the last move weighs.
A_CELL = 2


class Finder:
    """Steps for one position and those deduced from it."""

    def __init__(self, rules: RuleSet, oracle: SolutionOracle, budget: Budget) -> None:
        self.plan, self.oracle, self.budget = plan(rules), oracle, budget

    @classmethod
    def at(cls, position: Packed, rules: RuleSet, budget: Budget) -> "Finder":
        return cls(rules, SolutionOracle.beside(position, budget), budget)

    def is_over(self, board: Board) -> bool:
        """Whether the position visibly breaks the puzzle's rules, or has closed its loop."""
        return self.plan.referee.advance(board) is None or bool(paths(board).loop)

    def easiest_tier(self, board: Board, most: int = UNLIMITED, skip_first: bool = False) -> Round:
        """The cheapest direct rules that fire, of those that cost at most so much, with all their marks."""
        self.budget.spend(board.pass_cost)
        for tier in self.plan.tiers[skip_first:]:
            firing, lines, crosses = [], 0, 0
            for rule in tier if tier[0].cost <= most else ():
                more_lines, more_crosses = self.scan(rule, board)
                if more_lines or more_crosses:
                    firing.append(rule)
                    lines |= more_lines
                    crosses |= more_crosses
            if firing:
                return Round(board, lines, crosses, firing)
        return Round(board, 0, 0)

    def easiest_steps(self, board: Board) -> list[Step]:
        """Every step of those rules."""
        return [step for rule in self.easiest_tier(board).rules for step in rule.steps(board, board.open)]

    def scan(self, rule: BoardRule, board: Board) -> tuple[int, int]:
        lines, crosses = rule.scan(board)
        # `isinstance` is slow for the subclasses of an abstract class.
        if (lines or crosses) and type(rule) is PlugIn:
            self._vet(rule, board, lines, crosses)
        return lines, crosses

    def _vet(self, rule: PlugIn, board: Board, lines: int, crosses: int) -> None:
        """Name an unsound plug-in, whose move would otherwise be blamed on the player or the puzzle."""
        now = board.packed
        for loop in self.oracle.loops or ():
            if fits(now, loop) and not fits(now._replace(lines=lines, crosses=crosses), loop):
                raise RuleError(f"rule {rule.code} ({rule.name}) is unsound: a solution defies its move")

    def first_step(self, board: Board, near: int) -> Step | None:
        """The nearest step of the cheapest tier, if that can be found in one pass."""
        self.budget.spend(board.pass_cost)
        patterns = self.plan.first_patterns
        return patterns.nearest(board, near or 1 << board.geometry.origin) if patterns else None

    def direct_step(self, board: Board, near: int, most: int = UNLIMITED) -> Step | None:
        """The lightest step of the cheapest tier, if that costs no more than `most`."""
        if step := self.first_step(board, near):
            return step
        _, lines, crosses, rules, *_ = self.easiest_tier(board, most, self.plan.first_patterns is not None)
        if len(steps := nearest_steps(board, rules, lines | crosses, near)) == 1:
            return steps[0]
        best, least = None, UNLIMITED
        for step in steps:
            way = A_CELL * distance(board, step, near)
            # Weighing a step takes its whole reason.
            if way + least_weight(step.rule) < least and (heft := way + weight(board.geometry, step)) < least:
                best, least = step, heft
        return best

    @cached_property
    def search(self) -> Search:
        steered = len(self.oracle.loops or ()) == 1
        share = max(_UNSTEERED_BUDGET, self.budget.left // 20)
        return Search(self.plan.links, self.budget if steered else self.budget.share(share))

    def suppositions(self, board: Board, wanted: int = -1) -> list[Assumption]:
        """Those worth trying; none if the rule set has no what-if."""
        if not self.plan.what_if or self.oracle.loops == ():
            return []
        every = assumptions(board, *self.oracle.targets(board)[0])
        return [one for one in every if (one.else_lines | one.else_crosses) & wanted]

    def what_if(
        self, board: Board, near: int = 0, to_beat: int = UNLIMITED, easy: bool = False, wanted: int = -1
    ) -> Step | None:
        """The lightest what-if that marks a `wanted` edge. With no weight to beat, it may be a nested one."""
        if not (tried := self.suppositions(board, wanted)):
            return None
        try:
            step = self.search.lightest(board, tried, near, to_beat, easy)
            if step or easy or to_beat < UNLIMITED or not self.plan.nested:
                return step
            return self._last_resort(board, tried, near)
        except BudgetExceeded:
            self.budget.spend(0)  # raises again, unless only the unsteered share ran out
            return None

    def _last_resort(self, board: Board, tried: list[Assumption], near: int) -> Step | None:
        """A what-if with side proofs: by the look-aheads that may be links, by inner what-ifs, or by both."""
        targets, all_false = self.oracle.targets(board)
        if not all_false:
            return None
        if not (last := self.plan.last_links):
            return nested(self.search, board, targets)
        wide = Search([self.plan.easy, last], self.search.budget)
        found = wide.lightest(board, tried, near) or nested(self.search, board, targets)
        return found or nested(wide, board, targets)

    def what_if_that_draws(self, board: Board, near: int, to_beat: int) -> Step | None:
        """The lightest what-if whose conclusion is a line."""
        if not (tried := self.suppositions(board)):
            return None
        crosses = self.oracle.targets(board)[0].crosses
        edges = [Assumption(0, 1 << e, 1 << e, 0, board.geometry.ends(e)[0]) for e in bits(crosses)]
        return self.search.lightest(board, [one for one in tried if one.else_lines] + edges, near, to_beat)

    def count_what_ifs(self, board: Board) -> int | None:
        """How many suppositions fail by easy steps; at least one."""
        try:
            return sum(1 for _ in self.search.failures(board, self.suppositions(board), self.plan.easy)) or 1
        except BudgetExceeded:
            return None


def nearest_steps(
    board: Board, rules: Iterable[BoardRule], marks: int, near: int, lines_only: bool = False
) -> list[Step]:
    """The few of the rules' steps that are worth weighing. On a busy board the far ones are never made."""
    if marks.bit_count() > 12:
        geometry = board.geometry
        cells, window = geometry.touched(marks), near or 1 << geometry.origin
        while not window & cells:
            window = geometry.widened(window)
        marks &= geometry.around(geometry.spread(window, _FOCUS_SLACK) & geometry.cells)
    steps = (step for rule in rules for step in rule.steps(board, marks) if step.lines or not lines_only)
    return sorted(steps, key=lambda step: distance(board, step, near))[:_COMPARED]


def distance(board: Board, step: Step, near: int) -> int:
    """From the last move to the step's focus; with no last move, from the top left corner."""
    geometry = board.geometry
    return geometry.distance_to(step.focus, near or 1 << geometry.origin)


def distinct(steps: Iterable[Step]) -> list[Step]:
    """The steps, less any that only repeats an earlier one's marks."""
    kept, made = [], 0
    for step in steps:
        if (step.lines | step.crosses) & ~made:
            kept.append(step)
            made |= step.lines | step.crosses
    return kept
