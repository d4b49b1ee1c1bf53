"""Rating a puzzle."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal

import attrs

from ..board.budget import DEFAULT_BUDGET, Budget
from ..model.errors import BudgetExceeded
from ..model.grid import Grid
from ..techniques.ruleset import STANDARD, RuleSet
from .levels import CEILINGS, MEANINGS, Level, level_of, rules_within
from .parts import SCALE, WEIGHTS, Parts, checked
from .run import RatingRun

Status = Literal["rated", "ambiguous", "unsolvable", "stuck"]

_UNRATED = {
    "ambiguous": "Not rated: the puzzle has more than one solution.",
    "unsolvable": "Not rated: no loop fits these pearls.",
    "stuck": "Not rated: the puzzle is beyond these rules or the budget.",
}


@attrs.frozen
class Rating:
    """How hard a puzzle is. Unless the status is ``rated``, the score, level and parts are None.

    Attributes:
        status: ``rated``, ``ambiguous``, ``unsolvable``, or ``stuck`` (beyond the rules or the budget).
        score: One number to sort by.
        level: ``easy``, ``medium``, ``hard`` or ``expert``.
        parts: The measures behind the score.
        scale: The scale's version. Compare scores only within one.
        hardest_position: The position just before the hardest step. The catalogue does not store it.
    """

    status: Status
    score: int | None = None
    level: Level | None = None
    parts: Parts | None = None
    scale: int = SCALE
    hardest_position: Grid | None = attrs.field(default=None, eq=False, repr=False)
    _weights: dict[str, float] = attrs.field(factory=dict, eq=False, repr=False)

    def explain(self) -> str:
        """Why this score, in a few lines of English."""
        parts = self.parts
        if parts is None or self.level is None:
            return _UNRATED[self.status]
        name = (
            f"{STANDARD[parts.hardest].name} ({parts.hardest})"
            if parts.hardest in STANDARD
            else parts.hardest
        )
        reasons = {
            "level": f"the level is {self.level}: {MEANINGS[self.level]}",
            "hardest": f"the hardest step is {name}, of cost {parts.hardest_cost}",
            "effort": f"{parts.steps} steps cost {parts.effort} in all, {parts.effort_per_cell:.2f} a cell",
            "narrow": f"on average {parts.mean_on_offer:.1f} moves of the easiest kind were on offer",
        }
        told = [f"Score {self.score} on scale {self.scale}, in points:"]
        told += [f"{points:7.1f}  {reasons[term]}" for term, points in parts.points(self._weights).items()]
        if parts.chains:
            told.append(f"What-if lengths: {', '.join(map(str, parts.chains))}")
        told.append(f"Steps by technique: {', '.join(f'{code} {n}' for code, n in parts.techniques.items())}")
        return "\n".join(told)

    def to_dict(self) -> dict[str, Any]:
        """The rating as JSON data."""
        parts = self.parts.to_dict() if self.parts else {}
        return {
            "status": self.status,
            "score": self.score,
            "level": self.level,
            "scale": self.scale,
            "parts": parts,
        }


def rating_from_dict(data: Mapping[str, Any]) -> Rating:
    fields = {key: value for key, value in data["parts"].items() if key != "steps"}
    return Rating(
        data["status"], data["score"], data["level"], Parts(**fields) if fields else None, data["scale"]
    )


def rate(
    grid: Grid,
    rules: RuleSet = STANDARD,
    weights: Mapping[str, float] = WEIGHTS,
    *,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
) -> Rating:
    """The difficulty of the pearls; marks are ignored. It is the same under all eight symmetries.

    Args:
        grid: The puzzle.
        rules: The techniques that the solver knows.
        weights: Replacements for any entries of :data:`WEIGHTS`. They change the score, never the level.
        budget: The most work to do, as for :func:`hint`.
        time_limit: The most seconds to take.
    """
    run = RatingRun(grid, rules, Budget(budget, time_limit))
    table = checked({} if weights is WEIGHTS else weights, {rule.code: rule.cost for rule in rules})
    counts, chains, effort, waves = Counter[str](), [], 0, 0
    hardest, moment = None, run.board
    try:
        for board, steps in run.waves():
            counts.update(step.rule.code for step in steps)
            chains += [step.length for step in steps if step.is_what_if]
            effort, waves = effort + sum(step.cost for step in steps), waves + 1
            if hardest is None or steps[0].cost > hardest.cost:
                hardest, moment = steps[0], board
    except BudgetExceeded:
        pass
    status = run.status()
    if status != "solved" or hardest is None:
        return Rating(
            "ambiguous" if status == "ambiguous" else "stuck" if status == "stuck" else "unsolvable"
        )
    parts = Parts(
        hardest=hardest.rule.code,
        hardest_cost=hardest.cost,
        effort=effort,
        effort_per_cell=round(effort / (grid.width * grid.height), 3),
        mean_on_offer=round(counts.total() / waves, 3),
        chains=chains,
        techniques={code: counts[code] for code in rules.codes if code in counts},
    )
    position = run.as_given(moment)
    return Rating("rated", parts.score(table), level_of(hardest.cost), parts, SCALE, position, table)


def needs(grid: Grid, technique: str, rules: RuleSet = STANDARD, *, budget: int = DEFAULT_BUDGET) -> bool:
    """Whether the puzzle goes unsolved at its own level without this technique. False if it is unrated."""
    fewer = rules.without(technique)
    return unsolved_at(grid, rate(grid, rules, budget=budget).level, fewer, budget)


def unsolved_at(grid: Grid, level: Level | None, rules: RuleSet, budget: int) -> bool:
    return level is not None and level_within(grid, level, rules, Budget(budget)) is None


def level_within(grid: Grid, most: Level, rules: RuleSet, budget: Budget) -> Level | None:
    """The puzzle's level, or None as soon as it proves harder than `most` or cannot be finished."""
    run, cost = RatingRun(grid, rules_within(most, rules), budget), 0
    try:
        for _, steps in run.waves():
            cost = max(cost, steps[0].cost)
            if cost > CEILINGS.get(most, cost):
                return None
    except BudgetExceeded:
        return None
    return level_of(cost) if run.is_solved() else None
