"""Choosing a step: hints, walkthroughs, the proof of one edge, move judging and the rule check.

Internal: users import from `masyu_logic`. These names are all that `research` and `coach` may use of it.
"""

from ..board.budget import DEFAULT_BUDGET, Budget
from ..board.legality import is_solved
from ..board.position import Board
from ..board.steps import Step
from ..exact.solutions import solved_grid
from ..techniques.ruleset import STANDARD, RuleSet
from .drawn import Drawn, Mark, loop_with
from .finder import Finder, distance, distinct
from .judging import judge_move
from .offers import Offers
from .proofs import cheapest_proof, shortest_proof
from .tailoring import Known, TailoredHint, known_rules, tailored_hint
from .walkthroughs import is_over, on_offer, status

__all__ = [
    "DEFAULT_BUDGET",
    "STANDARD",
    "Board",
    "Budget",
    "Drawn",
    "Finder",
    "Known",
    "Mark",
    "Offers",
    "RuleSet",
    "Step",
    "TailoredHint",
    "cheapest_proof",
    "distance",
    "distinct",
    "is_over",
    "is_solved",
    "judge_move",
    "known_rules",
    "loop_with",
    "on_offer",
    "shortest_proof",
    "solved_grid",
    "status",
    "tailored_hint",
]
