"""The move that a player would most likely find next, by a model fitted to recorded solves."""

import json
from collections.abc import Mapping
from functools import cache
from importlib import resources
from types import MappingProxyType
from typing import Literal, TypeAlias, get_args

from ..board.position import Board
from ..board.steps import Step
from ..model.deduction import EASY
from ..techniques.ruleset import RuleSet, up_to
from .features import Moment, appeal
from .finder import Finder
from .lines import steps_to_a_line
from .offers import Offers, Option
from .stalls import candidates, likeliest_way

Preference: TypeAlias = Literal["easiest", "likely"]

# A likely move may cost this much more than the easiest one, and rest on this many more steps.
_MOST_EXTRA_COST, _MOST_EXTRA_STEPS = 4, 2
# It may also be this many cells further from the last move. That bounds the work on a large board.
_MOST_EXTRA_DISTANCE = 4


@cache
def shipped_coefficients(model: str = "likely") -> Mapping[str, float]:
    text = (resources.files(__package__) / f"{model}.json").read_text(encoding="utf-8")
    return MappingProxyType(json.loads(text)["coefficients"])


def check_preference(prefer: str) -> None:
    if prefer not in get_args(Preference):
        raise ValueError(f"prefer is {' or '.join(map(repr, get_args(Preference)))}, not {prefer!r:.40}")


def likeliest(
    finder: Finder, rules: RuleSet, board: Board, last: int, easiest: list[Step], lines_only: bool
) -> list[Step]:
    """The steps to give in place of the easiest ones. `last` is the cells of the last move, or 0."""
    if not last:
        return easiest
    if any(step.cost > EASY for step in easiest):
        if not (lightest := easiest if lines_only else steps_to_a_line(finder, board, last)):
            return easiest
        found = candidates(finder, board, last, lightest)
        proof = likeliest_way(found, shipped_coefficients("stalls")).proof
        return proof if lines_only else proof[:1]
    geometry, window = board.geometry, last
    while not window & geometry.touched(easiest[-1].lines | easiest[-1].crosses):
        window = geometry.widened(window)
    for _ in range(_MOST_EXTRA_DISTANCE):
        window = geometry.widened(window)
    allowed = up_to(rules, max(step.cost for step in easiest) + _MOST_EXTRA_COST)
    # Given as all but the far edges, these are searched in full, and not just for the easiest.
    wanted = ~(geometry.edges ^ geometry.around(window))
    offers = Offers(Finder(allowed, finder.oracle, finder.budget), board, True, wanted)
    moment, coefficients = Moment(board, last, geometry.within(last) & board.lines), shipped_coefficients()

    def unlikeliness(option: Option) -> tuple[bool, float]:
        # The model is of what people choose once a straight run has ended. If it can go on, they mostly do.
        step, hardest = option
        features = moment.features(step, hardest.cost, step.lines)
        return not features.straight_on, -appeal(coefficients, hardest.rule.code, features)

    for option in sorted(offers.options, key=unlikeliness):
        if len(proof := offers.proof(option.step)) <= len(easiest) + _MOST_EXTRA_STEPS:
            # The recorded solves have only lines. A player who marks crosses gets the first on the way.
            return proof if lines_only else proof[:1]
    return easiest
