"""What `solve`, `check` and `verify` return."""

from typing import Any, Literal

import attrs

from .deduction import Deduction, Worded, words
from .grid import Grid
from .message import Language, Message
from .places import Cell
from .stored import Stored

WalkStatus = Literal["solved", "ambiguous", "unsolvable", "mistake", "stuck"]
ViolationKind = Literal[
    "branch", "wrong_white", "wrong_black", "early_loop", "stray_line", "loose_end", "missed", "empty"
]


@attrs.frozen
class Walkthrough(Stored):
    """The rules applied as far as they go.

    Attributes:
        grid: The starting position.
        steps: The deductions, in order.
        status: ``solved``, ``ambiguous``, ``unsolvable``, ``mistake`` or ``stuck``.
    """

    grid: Grid = attrs.field(repr=False)
    steps: tuple[Deduction, ...]
    status: WalkStatus

    @property
    def final(self) -> Grid:
        """The position after the last step."""
        return self.grid.with_marks(
            [edge for step in self.steps for edge in step.lines],
            [edge for step in self.steps for edge in step.crosses],
        )

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The walkthrough as JSON data."""
        return {"status": self.status, "steps": [step.to_dict(language) for step in self.steps]}

    def _repr_html_(self) -> str:
        from ..drawing.notebook import walkthrough_html

        return walkthrough_html(self)


@attrs.frozen
class Violation(Worded):
    """One way in which a drawing is not a solution.

    Attributes:
        kind: ``branch``, ``wrong_white``, ``wrong_black``, ``early_loop``, ``stray_line`` (beside a loop
            that would win without it), ``loose_end``, ``missed`` (a pearl with no line) or ``empty``.
        cells: Where: one cell, a whole early loop or stray line, or none for ``empty``.
    """

    kind: ViolationKind
    cells: tuple[Cell, ...]

    @property
    def unfinished(self) -> bool:
        """Whether drawing more lines could mend it, with nothing taken back."""
        return self.kind in ("loose_end", "missed", "empty")

    @property
    def message(self) -> Message:
        """What is wrong, and where."""
        key = f"check.{self.kind}"
        return Message.of(key, cell=self.cells[0]) if self.cells else Message(key)

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The violation as JSON data."""
        cells = [[*cell] for cell in self.cells]
        return {
            "kind": self.kind,
            "cells": cells,
            "unfinished": self.unfinished,
            **words(self.message, language),
        }


@attrs.frozen
class Verdict(Worded):
    """How many solutions the pearls have.

    Attributes:
        status: ``unique``, ``ambiguous``, ``unsolvable``, or ``unknown`` if the budget ran out.
        solutions: The witnesses: none, one, or two that differ.
        colours_swapped: Whether an unsolvable grid has a solution with white and black exchanged.
    """

    status: Literal["unique", "ambiguous", "unsolvable", "unknown"]
    solutions: tuple[Grid, ...] = ()
    colours_swapped: bool = False

    @property
    def message(self) -> Message:
        """The status as a sentence."""
        if self.status == "unsolvable":
            return Message("unsolvable.swapped" if self.colours_swapped else "unsolvable")
        return Message(f"verify.{self.status}")

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The verdict as JSON data."""
        return {
            "status": self.status,
            "solutions": [solution.to_dict() for solution in self.solutions],
            "colours_swapped": self.colours_swapped,
            **words(self.message, language),
        }
