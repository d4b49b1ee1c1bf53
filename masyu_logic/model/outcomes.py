"""The six answers to a request for a hint."""

from typing import Any, ClassVar, Literal, TypeAlias

import attrs

from .deduction import Deduction, Worded, checked_depth, move_message, reasons, technique_name, words
from .grid import Grid
from .message import Language, Message, joined, name_edges
from .places import Cell, Edge, edges_to_json
from .summary import summary


class _Outcome(Worded):
    __slots__ = ()
    kind: ClassVar[str]

    def _details(self, language: Language) -> dict[str, Any]:
        return {}

    @property
    def _opening(self) -> Message:
        """As much of the message as gives nothing away."""
        return self.message

    def tell(self, depth: int = 2, language: Language = "en") -> str:
        """The message in words. Depth 1 leaves out which marks are wrong, and any reveal."""
        return (self._opening if depth == 1 else self.message).render(language)

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The outcome as JSON data."""
        return {"kind": self.kind, **self._details(language), **words(self.message, language)}


@attrs.frozen
class Hint(_Outcome):
    """A move that the position forces.

    Attributes:
        grid: The position asked about.
        steps: One step; or, for a lines-only hint, the crosses it rests on and then the step that draws.
        lines: The lines to draw.
        crosses: The edges to cross out.
    """

    kind: ClassVar[Literal["hint"]] = "hint"
    grid: Grid = attrs.field(repr=False)
    steps: tuple[Deduction, ...]
    lines: tuple[Edge, ...]
    crosses: tuple[Edge, ...]

    @property
    def _hardest(self) -> Deduction:
        return max(self.steps, key=lambda step: step.cost)

    @property
    def technique(self) -> str:
        """The code of the hardest step."""
        return self._hardest.technique

    @property
    def name(self) -> str:
        """The English name of the hardest step."""
        return self._hardest.name

    @property
    def focus(self) -> Cell:
        """Where to look: the focus of the hardest step."""
        return self._hardest.focus

    @property
    def message(self) -> Message:
        """The reason for each step, in order."""
        return reasons(self.steps)

    @property
    def summary(self) -> str:
        """The key idea and the move, in English, in at most 200 characters."""
        return self.summarise()

    def summarise(self, language: Language = "en") -> str:
        """The :attr:`summary` in any language."""
        key = self._hardest
        return summary(key, key is self.steps[-1], move_message(self.lines, self.crosses), language)

    def tell(self, depth: int = 2, language: Language = "en") -> str:
        """What to say at one depth: 1 where to look, 2 which technique and why, 3 the move."""
        if checked_depth(depth) == 1:
            return self._hardest.tell(1, language)
        if depth == 2:
            return "\n".join(step.tell(2, language) for step in self.steps)
        return move_message(self.lines, self.crosses).render(language)

    def apply(self, grid: Grid) -> Grid:
        """The grid with the move made."""
        return grid.with_marks(self.lines, self.crosses)

    def _details(self, language: Language) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "name": technique_name(self._hardest, language),
            "focus": [*self.focus],
            "lines": edges_to_json(self.lines),
            "crosses": edges_to_json(self.crosses),
            "summary": self.summarise(language),
            "steps": [step.to_dict(language) for step in self.steps],
            "depths": [self.tell(depth, language) for depth in (1, 2, 3)],
        }

    def _repr_svg_(self) -> str:
        from ..drawing import svg

        return svg(self.grid, hint=self)


@attrs.frozen
class Mistake(_Outcome):
    """No solution extends the marks.

    Attributes:
        grid: The position asked about.
        lines: The lines to take back.
        crosses: The crosses to take back.
    """

    kind: ClassVar[Literal["mistake"]] = "mistake"
    grid: Grid = attrs.field(repr=False)
    lines: tuple[Edge, ...]
    crosses: tuple[Edge, ...]

    @property
    def repaired(self) -> Grid:
        """The position without those marks."""
        return self.grid.without_marks(self.lines + self.crosses)

    @property
    def _opening(self) -> Message:
        return Message("mistake")

    @property
    def message(self) -> Message:
        """Which marks to take back."""
        parts = [self._opening]
        for kind, edges in (("line", self.lines), ("cross", self.crosses)):
            if edges:
                key = f"mistake.{kind}.{'one' if len(edges) == 1 else 'many'}"
                parts.append(Message.of(key, edges=name_edges(edges)))
        return joined("sentences", parts)

    def _details(self, language: Language) -> dict[str, Any]:
        return {
            "lines": edges_to_json(self.lines),
            "crosses": edges_to_json(self.crosses),
            "repaired": self.repaired.to_dict(),
        }

    def _repr_svg_(self) -> str:
        from ..drawing import svg

        return svg(self.grid, mistake=self)


@attrs.frozen
class Solved(_Outcome):
    """The lines are one valid loop."""

    kind: ClassVar[Literal["solved"]] = "solved"

    @property
    def message(self) -> Message:
        """That the puzzle is solved."""
        return Message("solved")


@attrs.frozen
class Ambiguous(_Outcome):
    """The rules find nothing more, and several loops fit.

    Attributes:
        solutions: Two different solved grids that extend the position.
        reveal: A line that every solution has, read from them and not deduced. None if none is known.
    """

    kind: ClassVar[Literal["ambiguous"]] = "ambiguous"
    solutions: tuple[Grid, Grid]
    reveal: Edge | None = None

    @property
    def _opening(self) -> Message:
        first, second = self.solutions
        return Message.of("ambiguous", edge=name_edges([min(set(first.lines) ^ set(second.lines))]))

    @property
    def message(self) -> Message:
        """An edge on which the two solutions differ, and the reveal, labelled as one."""
        reveal = [Message.of("ambiguous.reveal", edge=name_edges([self.reveal]))] if self.reveal else []
        return joined("sentences", [self._opening, *reveal])

    def _details(self, language: Language) -> dict[str, Any]:
        reveal = edges_to_json([self.reveal])[0] if self.reveal else None
        return {"solutions": [solution.to_dict() for solution in self.solutions], "reveal": reveal}


@attrs.frozen
class Unsolvable(_Outcome):
    """No loop fits the pearls.

    Attributes:
        colours_swapped: Whether one would, with white and black exchanged: a common slip in typed grids.
    """

    kind: ClassVar[Literal["unsolvable"]] = "unsolvable"
    colours_swapped: bool = False

    @property
    def message(self) -> Message:
        """That there is no solution."""
        return Message("unsolvable.swapped" if self.colours_swapped else "unsolvable")

    def _details(self, language: Language) -> dict[str, Any]:
        return {"colours_swapped": self.colours_swapped}


@attrs.frozen
class Stuck(_Outcome):
    """The next move is beyond these rules, or beyond the budget.

    Attributes:
        reveal: A true line, read from the solution and not deduced. None if none is known.
        out_of_budget: Whether the budget or the time limit ended the search.
    """

    kind: ClassVar[Literal["stuck"]] = "stuck"
    reveal: Edge | None = None
    out_of_budget: bool = False

    @property
    def _opening(self) -> Message:
        return Message("stuck.budget" if self.out_of_budget else "stuck.rules")

    @property
    def message(self) -> Message:
        """Why there is no hint, and the reveal, labelled as one."""
        parts = [self._opening]
        if self.reveal:
            parts.append(Message.of("stuck.reveal", edge=name_edges([self.reveal])))
        return joined("sentences", parts)

    def _details(self, language: Language) -> dict[str, Any]:
        reveal = edges_to_json([self.reveal])[0] if self.reveal else None
        return {"reveal": reveal, "out_of_budget": self.out_of_budget}


Outcome: TypeAlias = Hint | Mistake | Solved | Ambiguous | Unsolvable | Stuck
