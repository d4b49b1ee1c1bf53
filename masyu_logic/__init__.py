"""What a person can deduce next in a Masyu puzzle, by which named technique, and why."""

from .engine.exact import solutions, verify
from .engine.hints import hint
from .engine.legality import check
from .engine.situation import mistakes
from .engine.walkthroughs import deductions, solve
from .formats import FORMATS, MarksLostWarning, dump, dumps, load, parse
from .model.deduction import Contradiction, Deduction, Shade
from .model.entry import Entry
from .model.errors import BudgetExceeded, MissingExtra, ParseError
from .model.grid import Grid
from .model.marks import Marks, Premises
from .model.message import Message, wording
from .model.outcomes import Ambiguous, Hint, Mistake, Outcome, Solved, Stuck, Unsolvable
from .model.places import Cell, Edge, cell_name
from .model.reports import Verdict, Violation, Walkthrough
from .techniques.budget import DEFAULT_BUDGET
from .techniques.rule import Rule, RuleError
from .techniques.ruleset import CLASSIC, STANDARD, RuleSet

__version__ = "1.0.0"

__all__ = [
    "CLASSIC",
    "DEFAULT_BUDGET",
    "FORMATS",
    "STANDARD",
    "Ambiguous",
    "BudgetExceeded",
    "Cell",
    "Contradiction",
    "Deduction",
    "Edge",
    "Entry",
    "Grid",
    "Hint",
    "Marks",
    "MarksLostWarning",
    "Message",
    "MissingExtra",
    "Mistake",
    "Outcome",
    "ParseError",
    "Premises",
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
    "cell_name",
    "check",
    "deductions",
    "dump",
    "dumps",
    "hint",
    "load",
    "mistakes",
    "parse",
    "solutions",
    "solve",
    "verify",
    "wording",
]
