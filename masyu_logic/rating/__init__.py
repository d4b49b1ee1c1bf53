"""Difficulty.

Internal: users import from `masyu_logic`. `research` and `curation` may also use these names.
"""

from .forced import forcing
from .levels import check_level
from .parts import BASE_WORK, SCALE, SCALE_1_TERMS, chains_by_code, checked, plug_in_costs
from .scorer import made_with, needed_at

__all__ = [
    "BASE_WORK",
    "SCALE",
    "SCALE_1_TERMS",
    "chains_by_code",
    "check_level",
    "checked",
    "forcing",
    "made_with",
    "needed_at",
    "plug_in_costs",
]
