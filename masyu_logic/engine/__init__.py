"""Choosing a step: hints, walkthroughs, the proof of one edge, move judging and the rule check.

Internal: users import from `masyu_logic`. These names are all that `research` and `coach` may use of it.
"""

from ..board.budget import DEFAULT_BUDGET, Budget
from ..board.legality import is_solved
from ..board.position import Board
from ..board.steps import Step
from ..exact.solutions import solved_grid
from ..techniques.patterns.cases import TURNS
from ..techniques.patterns.custom import Pattern
from ..techniques.patterns.diagrams import (
    LARGEST_SIDE,
    MOST_LINES,
    Box,
    Diagram,
    Fact,
    counted_from,
    draw,
    moved,
)
from ..techniques.patterns.files import MOST_PATTERNS
from ..techniques.patterns.proving import Window, denial, window_on
from ..techniques.ruleset import ENTRY_POINT_GROUP, STANDARD, RuleSet
from .drawn import Drawn, Mark, loop_with
from .features import TERMS, Features, Moment, appeal, last_cells, technique_term
from .finder import Finder, distance, distinct
from .judging import judge_move
from .likely import Preference, shipped_coefficients
from .offers import Offers
from .proofs import cheapest_proof, shortest_proof
from .tailoring import Known, TailoredHint, known_rules, tailored_hint
from .walkthroughs import is_over, on_offer, solve, status

__all__ = [
    "DEFAULT_BUDGET",
    "ENTRY_POINT_GROUP",
    "LARGEST_SIDE",
    "MOST_LINES",
    "MOST_PATTERNS",
    "STANDARD",
    "TERMS",
    "TURNS",
    "Board",
    "Box",
    "Budget",
    "Diagram",
    "Drawn",
    "Fact",
    "Features",
    "Finder",
    "Known",
    "Mark",
    "Moment",
    "Offers",
    "Pattern",
    "Preference",
    "RuleSet",
    "Step",
    "TailoredHint",
    "Window",
    "appeal",
    "cheapest_proof",
    "counted_from",
    "denial",
    "distance",
    "distinct",
    "draw",
    "is_over",
    "is_solved",
    "judge_move",
    "known_rules",
    "last_cells",
    "loop_with",
    "moved",
    "on_offer",
    "shipped_coefficients",
    "shortest_proof",
    "solve",
    "solved_grid",
    "status",
    "tailored_hint",
    "technique_term",
    "window_on",
]
