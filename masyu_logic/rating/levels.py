"""The four levels, each defined by the hardest reasoning that a puzzle needs."""

from typing import Literal, TypeAlias

from ..model.deduction import EASY
from ..model.message import Message
from ..techniques.ruleset import COSTS, RuleSet
from ..techniques.supposing import LINK_COST, SHORT_CHAIN

Level: TypeAlias = Literal["easy", "medium", "hard", "expert"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard", "expert")

# The hardest step of each level. A plug-in's cost places it by the same table.
CEILINGS: dict[Level, int] = {
    "easy": EASY,
    "medium": COSTS["WI"] - 1,
    "hard": COSTS["WI"] + LINK_COST * SHORT_CHAIN,
}

MEANINGS: dict[Level, str] = {
    level: Message.of(f"rating.means.{level}", n=SHORT_CHAIN).render() for level in LEVELS
}


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r}: choose {', '.join(LEVELS)}")


def level_of(cost: int) -> Level:
    return next((level for level, ceiling in CEILINGS.items() if cost <= ceiling), "expert")


def rules_within(level: Level, rules: RuleSet) -> RuleSet:
    return RuleSet(rule for rule in rules if LEVELS.index(level_of(rule.cost)) <= LEVELS.index(level))
