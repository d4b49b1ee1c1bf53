"""Choosing a step: hints, whole solves, the proof of one edge, following a player, and the rule check.

Internal: users import from `masyu_logic`. Beside the public names, these are all that `coach`, `curation` and
`research` may use of the reasoning. Each function does a whole job, and takes and gives no bitboard.
"""

from ..board.budget import Budget
from ..techniques.ruleset import check_rule_set
from .choosing import Offer, Policy, choice, solve_by
from .disproofs import disprove
from .features import TERMS, Features, appeal, technique_term
from .following import Choice, Follower, Judgement
from .likely import shipped_coefficients
from .questions import refute, verdict_on, why_edge
from .tailoring import Known, TailoredHint, known_rules, tailored_hint
from .walkthroughs import calling_for, easiest_moves

__all__ = [
    "TERMS", "Budget", "Choice", "Features", "Follower", "Judgement", "Known", "Offer", "Policy",
    "TailoredHint", "appeal", "calling_for", "check_rule_set", "choice", "disprove", "easiest_moves",
    "known_rules", "refute", "shipped_coefficients", "solve_by", "tailored_hint", "technique_term",
    "verdict_on", "why_edge",
]  # fmt: skip
