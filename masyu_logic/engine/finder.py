"""Finding the next step: the easiest, and among equals the nearest."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ..board.budget import Budget
from ..board.paths import paths
from ..board.position import Board
from ..board.steps import Step
from ..exact.solutions import fits
from ..model.errors import BudgetExceeded
from ..model.geometry import bits
from ..model.grid import Packed
from ..search.assumptions import assumptions
from ..search.nested import nested
from ..search.plan import plan
from ..search.what_ifs import FOR_HINTS, FOR_RATINGS, Search, Tolerance
from ..techniques.choices import Assumption
from ..techniques.rounds import UNLIMITED, Round
from ..techniques.rule import BoardRule, PlugIn, RuleError
from ..techniques.ruleset import RuleSet
from .oracle import SolutionOracle

# Without one solution to steer by, most of a search is wasted, and the player is waiting to hear "ambiguous".
_UNSTEERED_BUDGET = 50_000
# A pattern marks edges within two cells of its focus, so the nearest step is within this much more.
_FOCUS_SLACK = 4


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

    def easiest_tier(self, board: Board, skip_first: bool = False) -> Round:
        """The cheapest direct rules that fire, with all their lines and crosses."""
        self.budget.spend(board.pass_cost)
        for tier in self.plan.tiers[skip_first:]:
            firing, lines, crosses = [], 0, 0
            for rule in tier:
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
        if (lines or crosses) and isinstance(rule, PlugIn):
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

    def next_step(self, board: Board, near: int) -> Step | None:
        """`near` is the cells of the last move, or 0."""
        if step := self.first_step(board, near):
            return step
        _, lines, crosses, rules, *_ = self.easiest_tier(board, self.plan.first_patterns is not None)
        if not rules:
            return self.what_if(board, near, FOR_HINTS)
        return min(
            steps_near(board, rules, lines | crosses, near), key=lambda step: distance(board, step, near)
        )

    @cached_property
    def search(self) -> Search:
        steered = len(self.oracle.loops or ()) == 1
        share = max(_UNSTEERED_BUDGET, self.budget.left // 20)
        return Search(self.plan.stages, self.budget if steered else self.budget.share(share))

    def what_if(self, board: Board, near: int = 0, tolerance: Tolerance = FOR_RATINGS) -> Step | None:
        """The best what-if on a board where no direct rule fires."""
        if not self.plan.what_if or self.oracle.loops == ():
            return None
        targets, all_false = self.oracle.targets(board)
        try:
            step = self.search.shortest(board, targets, near, tolerance)
            return step or (nested(self.search, board, targets) if all_false and self.plan.nested else None)
        except BudgetExceeded:
            self.budget.spend(0)  # raises again, unless only the unsteered share ran out
            return None

    def simple_what_if(self, board: Board, near: int) -> Step | None:
        """The same, but never a nested one."""
        return self.search.shortest(board, self.oracle.targets(board)[0], near, FOR_HINTS)

    def what_ifs_that_draw(self, board: Board, longest: int) -> Iterator[Step]:
        """What-ifs of fewer steps than this whose conclusion is a line."""
        if self.plan.what_if:
            lines, crosses = self.oracle.targets(board)[0]
            shapes = [one for one in assumptions(board, lines, 0) if one.else_lines]
            edges = [Assumption(0, 1 << e, 1 << e, 0, board.geometry.ends(e)[0]) for e in bits(crosses)]
            yield from self.search.refutations(board, shapes + edges, longest)

    def count_what_ifs(self, board: Board) -> int | None:
        """How many suppositions fail, at least one. Region rules would add a few, at six times the cost."""
        stage = self.search.stages[:2][-1]
        tried = assumptions(board, *self.oracle.targets(board)[0])
        try:
            return sum(1 for _ in self.search.failures(board, tried, stage, UNLIMITED)) or 1
        except BudgetExceeded:
            return None


def steps_near(board: Board, rules: Iterable[BoardRule], marks: int, near: int) -> list[Step]:
    """The rules' steps, leaving out on a busy board those that cannot be the nearest."""
    if marks.bit_count() > 12:
        geometry = board.geometry
        cells, window = geometry.touched(marks), near or 1 << geometry.origin
        while not window & cells:
            window = geometry.widened(window)
        for _ in range(_FOCUS_SLACK):
            window = geometry.widened(window)
        marks &= geometry.around(window)
    return [step for rule in rules for step in rule.steps(board, marks)]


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
