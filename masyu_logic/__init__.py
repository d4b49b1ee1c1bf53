"""What a person can deduce next in a Masyu puzzle, by which named technique, and why."""

from .engine.exact import solutions, verify
from .engine.hints import hint
from .engine.legality import check
from .engine.situation import mistakes
from .engine.walkthroughs import deductions, solve
from .formats import FORMATS, MarksLostWarning, dump, dumps, load, parse
from .generation.generator import generate
from .model.deduction import Contradiction, Deduction, Shade
from .model.entry import Entry
from .model.errors import BudgetExceeded, MissingExtra, ParseError
from .model.grid import Grid
from .model.marks import Marks, Premises
from .model.message import Message, wording
from .model.outcomes import Ambiguous, Hint, Mistake, Outcome, Solved, Stuck, Unsolvable
from .model.places import Cell, Edge, cell_name
from .model.reports import Verdict, Violation, Walkthrough
from .rating.levels import LEVELS, Level
from .rating.parts import WEIGHTS, Parts
from .rating.scorer import Rating, needs, rate
from .shelf.entries import CatalogueEntry, catalogue
from .techniques.budget import DEFAULT_BUDGET
from .techniques.rule import Rule, RuleError
from .techniques.ruleset import CLASSIC, STANDARD, RuleSet

__version__ = "1.0.0"

__all__ = [
    "CLASSIC",
    "DEFAULT_BUDGET",
    "FORMATS",
    "LEVELS",
    "STANDARD",
    "WEIGHTS",
    "Ambiguous",
    "BudgetExceeded",
    "CatalogueEntry",
    "Cell",
    "Contradiction",
    "Deduction",
    "Edge",
    "Entry",
    "Grid",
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
    "Premises",
    "Rating",
    "Rule",
    "RuleError",
    "RuleSet",
    "Shade",
    "Solved",
    "Stuck",
    "Unsolvable",
    "Verdict",
    "Violation",
    "Walkthrough",
    "catalogue",
    "cell_name",
    "check",
    "deductions",
    "dump",
    "dumps",
    "generate",
    "hint",
    "load",
    "mistakes",
    "needs",
    "parse",
    "rate",
    "solutions",
    "solve",
    "verify",
    "wording",
]
