"""Difficulty.

Internal: users import from `masyu_logic`. These names are all that `research` and `coach` may use of it.
"""

from .levels import LEVELS, rules_within
from .parts import BASE_WORK, SCALE_1_TERMS, WEIGHTS, Parts, chains_by_code, checked
from .scorer import Rating, rate

__all__ = [
    "BASE_WORK",
    "LEVELS",
    "SCALE_1_TERMS",
    "WEIGHTS",
    "Parts",
    "Rating",
    "chains_by_code",
    "checked",
    "rate",
    "rules_within",
]
