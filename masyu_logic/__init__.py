"""What a person can deduce next in a Masyu puzzle, by which named technique, and why."""

from . import startup as _startup  # noqa: F401 - first, so that it covers the other imports
from .board.budget import DEFAULT_BUDGET
from .catalogues.entries import CatalogueEntry, catalogue, catalogue_entry
from .engine.check import check
from .engine.hints import hint
from .engine.oracle import mistakes
from .engine.walkthroughs import deductions, solve
from .exact.solutions import solutions, verify
from .formats import FORMATS, MarksLostWarning, VariantWarning, dump, dumps, load, parse
from .generation.design import STYLES, Style
from .generation.generator import generate
from .model.deduction import Contradiction, Deduction, Shade
from .model.entry import Entry
from .model.errors import BudgetExceeded, MissingExtra, ParseError, PictureWarning
from .model.frames import Frame, Highlight
from .model.grid import Grid
from .model.marks import Marks, Premises
from .model.message import LANGUAGES, Message, match_language, wording
from .model.outcomes import Ambiguous, Hint, Mistake, Outcome, Solved, Stuck, Unsolvable
from .model.places import Cell, Edge, cell_name
from .model.reports import Verdict, Violation, Walkthrough
from .model.symmetry import SYMMETRIES, Symmetry
from .rating.levels import LEVELS, Level
from .rating.parts import WEIGHTS, Parts
from .rating.scorer import Rating, needs, rate
from .techniques.patterns.custom import Pattern, UnsoundPattern
from .techniques.patterns.files import load_patterns
from .techniques.rule import Rule, RuleError
from .techniques.ruleset import CLASSIC, RULE_SETS, STANDARD, RuleSet

__version__ = "1.2.0"

__all__ = [
    "CLASSIC",
    "DEFAULT_BUDGET",
    "FORMATS",
    "LANGUAGES",
    "LEVELS",
    "RULE_SETS",
    "STANDARD",
    "STYLES",
    "SYMMETRIES",
    "WEIGHTS",
    "Ambiguous",
    "BudgetExceeded",
    "CatalogueEntry",
    "Cell",
    "Contradiction",
    "Deduction",
    "Edge",
    "Entry",
    "Frame",
    "Grid",
    "Highlight",
    "Hint",
    "Level",
    "Marks",
    "MarksLostWarning",
    "Message",
    "MissingExtra",
    "Mistake",
    "Outcome",
    "ParseError",
    "Parts",
    "Pattern",
    "PictureWarning",
    "Premises",
    "Rating",
    "Rule",
    "RuleError",
    "RuleSet",
    "Shade",
    "Solved",
    "Stuck",
    "Style",
    "Symmetry",
    "Unsolvable",
    "UnsoundPattern",
    "VariantWarning",
    "Verdict",
    "Violation",
    "Walkthrough",
    "catalogue",
    "catalogue_entry",
    "cell_name",
    "check",
    "deductions",
    "dump",
    "dumps",
    "generate",
    "hint",
    "load",
    "load_patterns",
    "match_language",
    "mistakes",
    "needs",
    "parse",
    "rate",
    "solutions",
    "solve",
    "verify",
    "wording",
]
