"""Puzzles to order."""

import operator

from ..board.budget import Budget
from ..model.errors import BudgetExceeded
from ..model.geometry import bits, geometry_of
from ..model.grid import Grid, Packed, unpack
from ..rating.levels import Level, check_level, level_of, rules_within
from ..rating.scorer import level_within
from ..search.plan import plan
from ..techniques.ruleset import STANDARD, RuleSet
from .layout import Layout
from .pearls import Setter
from .rng import Rng

SMALLEST, LARGEST = 5, 30
GENERATOR_BUDGET = 2_000_000
_FEWEST_PEARLS = 3
# Each pearl removed under what-ifs takes a whole solve, so a large board stops soon after reaching its level.
_WHAT_IF_TRIALS = 40
_TRIAL_BUDGET = 100_000


def generate(
    width: int,
    height: int,
    level: Level = "medium",
    seed: int = 0,
    *,
    needs: str | None = None,
    symmetric: bool = False,
    full: bool = False,
    rules: RuleSet = STANDARD,
    budget: int = GENERATOR_BUDGET,
    time_limit: float | None = None,
) -> Grid:
    """A puzzle with exactly one solution, at the level asked for. The same arguments give the same puzzle.

    Args:
        width: From 5 to 30.
        height: From 5 to 30.
        level: ``easy``, ``medium``, ``hard`` or ``expert``.
        seed: Any whole number.
        needs: The code of a technique without which the puzzle cannot be solved at its level.
        symmetric: Keep the pearls' positions, though not their colours, the same under a half turn.
        full: Make the loop visit every cell. Solvers need not be told: the ordinary rules suffice.
        rules: The techniques that define the levels.
        budget: The most work to do, as for :func:`hint`.
        time_limit: The most seconds to take.

    Raises:
        ValueError: The request is plainly impossible.
        BudgetExceeded: No such puzzle turned up within the budget or the time.
    """
    _check_request(width, height, level, needs, full, rules)
    work, rng = Budget(budget, time_limit), Rng(f"{width}x{height} {level} {operator.index(seed)}")
    maker = _Maker(Layout(geometry_of(width, height), rng, work, symmetric, full), level, rules, rng, work)
    try:
        while True:
            grid = maker.attempt()
            if grid and (needs is None or maker.level(grid, rules.without(needs)) is None):
                return grid
    except BudgetExceeded as error:
        wanted = f"{width}x{height} {level} puzzle" + (f" that needs {needs}" if needs else "")
        raise BudgetExceeded(
            f"found no {wanted}: {error}; try a larger board, fewer options or more budget"
        ) from None


def _check_request(
    width: int, height: int, level: Level, needs: str | None, full: bool, rules: RuleSet
) -> None:
    if not all(SMALLEST <= operator.index(side) <= LARGEST for side in (width, height)):
        raise ValueError(
            f"puzzles are generated from {SMALLEST}x{SMALLEST} to {LARGEST}x{LARGEST}, not {width}x{height}"
        )
    check_level(level)
    if full and width * height % 2:
        raise ValueError(f"no loop visits every cell of a {width}x{height} board: one side must be even")
    reached = {level_of(rule.cost) for rule in rules} | ({"expert"} if plan(rules).what_if else set())
    if level not in reached:
        raise ValueError(f"these rules have no technique of the {level} level")
    if needs is not None:
        rule = rules[needs]
        if rule not in rules_within(level, rules):
            raise ValueError(
                f"{needs} belongs to the {level_of(rule.cost)} level, so no {level} puzzle needs it"
            )
        if (general := getattr(rule, "special_case_of", None)) in rules:
            raise ValueError(f"no puzzle needs {needs}, because {general} makes all of its moves")


class _Maker:
    def __init__(self, layout: Layout, level: Level, rules: RuleSet, rng: Rng, budget: Budget) -> None:
        self._layout, self._level, self._rules, self._rng, self._budget = layout, level, rules, rng, budget
        self._setter = Setter(layout, plan(rules_within(level, rules)).stages, rng, budget)

    def attempt(self) -> Grid | None:
        layout = self._layout
        lines = self._setter.repaired(layout.fresh())
        if lines is None or not layout.fills_board(lines):
            return None
        white, black = layout.pearls(lines)

        def puzzle(groups: list[int]) -> Grid:
            return unpack(
                Packed(
                    layout.geometry.width, layout.geometry.height, white & sum(groups), black & sum(groups)
                )
            )

        everything = sorted({layout.with_partners(1 << cell) for cell in bits(white | black)})
        kept = self._setter.thinned(lines, self._rng.shuffled(everything))
        reached = self.level(puzzle(kept), self._rules)
        if self._level in ("hard", "expert"):
            for tried, group in enumerate(self._rng.shuffled(kept)):
                if reached == self._level and tried >= _WHAT_IF_TRIALS:
                    break
                fewer = [other for other in kept if other != group]
                found = self.level(puzzle(fewer), self._rules)
                if found and (found == self._level or reached != self._level):
                    kept, reached = fewer, found
        return puzzle(kept) if reached == self._level and sum(kept).bit_count() >= _FEWEST_PEARLS else None

    def level(self, grid: Grid, rules: RuleSet) -> Level | None:
        """The puzzle's level, if the rules finish it at no more than the level asked for."""
        allowance = _TRIAL_BUDGET * (1 + grid.width * grid.height // 200)
        trial = self._budget.renewed(allowance)
        found = level_within(grid, self._level, rules, trial)
        # The exact solver's work is charged at a flat rate, so that its cache cannot change the puzzle.
        self._budget.spend(allowance - trial.left + grid.width * grid.height)
        return found
