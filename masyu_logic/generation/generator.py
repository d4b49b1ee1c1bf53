"""Puzzles to order."""

import operator

from ..board.budget import Budget
from ..model.errors import BudgetExceeded
from ..model.geometry import Geometry, geometry_of
from ..model.grid import Grid
from ..rating.levels import Level, check_level, level_of, rules_within
from ..rating.scorer import without_stand_ins
from ..search.plan import plan
from ..techniques.ruleset import STANDARD, RuleSet
from .design import STYLES, Design, Style
from .drafts import check_draft, with_draft
from .maker import Maker
from .rng import Rng

SMALLEST, LARGEST = 5, 30
GENERATOR_BUDGET = 2_000_000


def generate(
    width: int,
    height: int,
    level: Level = "medium",
    seed: int = 0,
    *,
    needs: str | None = None,
    symmetric: bool = False,
    full: bool = False,
    style: Style | None = None,
    keep: Grid | None = None,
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
        style: One of :data:`STYLES`. With ``turn`` and ``mirror`` the pearls, colours included, are the same
            after a half turn or in a mirror. ``white`` and ``black`` use one colour. ``motif`` repeats a
            small figure across the board.
        keep: A draft of the same size, whose pearls all stay while others are added. Its marks are ignored.
        rules: The techniques that define the levels.
        budget: The most work to do, as for :func:`hint`.
        time_limit: The most seconds to take.

    Raises:
        ValueError: The request is plainly impossible, or no loop fits the draft.
        BudgetExceeded: No such puzzle turned up within the budget or the time.
    """
    _check_request(width, height, level, needs, full, rules)
    design = _design(geometry_of(width, height), style, symmetric, full)
    work, rng = Budget(budget, time_limit), Rng(f"{width}x{height} {level} {operator.index(seed)}")
    if keep is not None:
        design = with_draft(design, keep)
        check_draft(design, level, rules, work)
    maker = Maker(design, level, needs, without_stand_ins(rules, needs, level), rng, work)
    try:
        while True:
            if grid := maker.attempt():
                return grid
    except BudgetExceeded as error:
        wishes = [
            f"{width}x{height} {level} puzzle",
            style and f"in the {style} style",
            design.fixed and "with the draft's pearls",
            needs and f"that needs {needs}",
        ]
        wanted = " ".join(str(wish) for wish in wishes if wish)
        change = "another level, a looser draft" if design.fixed else "a larger board, fewer options"
        advice = f"try {change} or more budget"
        if needs and any(rule.cost > rules[needs].cost for rule in rules_within(level, rules)):
            advice += f", or leave out the costlier techniques, which can stand in for {needs}"
        raise BudgetExceeded(f"found no {wanted}: {error}; {advice}") from None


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


def _design(geometry: Geometry, style: Style | None, symmetric: bool, full: bool) -> Design:
    if style is not None and style not in STYLES:
        raise ValueError(f"unknown style {style!r:.60}: choose {', '.join(STYLES)}")
    width, height = geometry.width, geometry.height
    # Half of such a loop would join cells of unlike chessboard colours in an even number of steps.
    if full and style == "turn" and (width + height) % 2 and width * height % 4 == 0:
        raise ValueError(f"no loop through every cell of a {width}x{height} board survives a half turn")
    return Design(geometry, style, symmetric, full)
