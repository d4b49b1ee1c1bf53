"""Difficulty.

Internal: users import from `masyu_logic`. These names are all that `research` and `coach` may use of it.
"""

from .levels import LEVELS, rules_within
from .parts import HALF_EFFORT, WEIGHTS, Parts, checked
from .scorer import Rating, rate

__all__ = ["HALF_EFFORT", "LEVELS", "WEIGHTS", "Parts", "Rating", "checked", "rate", "rules_within"]
