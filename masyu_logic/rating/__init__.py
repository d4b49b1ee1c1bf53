"""Difficulty.

Internal: users import from `masyu_logic`. `research` and `curation` may also use these names.
"""

from .forced import forcing
from .levels import CEILINGS, check_level, level_of
from .parts import BASE_WORK, SCALE, SCALE_1_TERMS, chains_by_code, checked, plug_in_costs
from .scorer import course_of, made_with, needed_at, weights_of

__all__ = [
    "BASE_WORK",
    "CEILINGS",
    "SCALE",
    "SCALE_1_TERMS",
    "chains_by_code",
    "check_level",
    "checked",
    "course_of",
    "forcing",
    "level_of",
    "made_with",
    "needed_at",
    "plug_in_costs",
    "weights_of",
]
