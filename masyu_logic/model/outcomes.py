"""The six answers to a request for a hint."""

from typing import Any, ClassVar, Literal, TypeAlias

import attrs

from .deduction import (
    EASY,
    Deduction,
    Worded,
    checked_depth,
    in_full,
    move_message,
    reasons,
    technique_name,
    words,
)
from .frames import Frame
from .grid import Grid
from .marks import Marks
from .message import Language, Message, joined, name_edges
from .places import Cell, Edge, edges_to_json
from .summary import summary
from .telling import hint_frames, mistake_frames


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
        return self._summary(language).render(language)

    def _summary(self, language: Language) -> Message:
        key, (*earlier, last) = self._hardest, self.steps
        if key is not last and {*key.crosses}.isdisjoint(last.because.crosses):
            # The move rests on the hardest step only through later ones, and the last hard one says why.
            key = next((step for step in reversed(earlier) if step.cost > EASY), key)
        return summary([key] if key is last else [key, last], self._told(3, language), language)

    @property
    def frames(self) -> tuple[Frame, ...]:
        """The reason, one inference at a time, each with what to draw. The last one holds the move."""
        return hint_frames(self.steps, Marks(self.lines, self.crosses))

    def tell(self, depth: int = 2, language: Language = "en") -> str:
        """What to say at one depth: 1 where to look, 2 which technique and why, 3 the move."""
        return self._told(checked_depth(depth), language).render(language)

    def _told(self, depth: int, language: Language) -> Message:
        if depth == 1:
            return Message.of("hint.look", cell=self.focus)
        if depth == 2:
            return joined("lines", (in_full(step, language) for step in self.steps))
        return move_message(self.lines, self.crosses)

    def apply(self, grid: Grid) -> Grid:
        """The grid with the move made."""
        return grid.with_marks(self.lines, self.crosses)

    def _details(self, language: Language) -> dict[str, Any]:
        brief, depths = self._summary(language), [self._told(depth, language) for depth in (1, 2, 3)]
        return {
            "technique": self.technique,
            "name": technique_name(self._hardest, language),
            "focus": [*self.focus],
            "lines": edges_to_json(self.lines),
            "crosses": edges_to_json(self.crosses),
            "summary": brief.render(language),
            "summary_message": brief.to_dict(),
            "steps": [step.to_dict(language) for step in self.steps],
            "depths": [told.render(language) for told in depths],
            "depth_messages": [told.to_dict() for told in depths],
            "frames": [frame.to_dict(language) for frame in self.frames],
        }

    def _repr_svg_(self) -> str:
        from ..drawing import svg

        return svg(self.grid, hint=self)


def hint_of(grid: Grid, steps: tuple[Deduction, ...], lines_only: bool = False) -> Hint:
    """The hint whose move is that of its last step."""
    return Hint(grid, steps, steps[-1].lines, () if lines_only else steps[-1].crosses)


@attrs.frozen
class Mistake(_Outcome):
    """No solution extends the marks.

    Attributes:
        grid: The position asked about.
        lines: The lines to take back.
        crosses: The crosses to take back.
        next_hint: What to do once they are taken back. It is given only in place of a reason that would be
            too long, by :func:`masyu_logic.coach.why_wrong`.
    """

    kind: ClassVar[Literal["mistake"]] = "mistake"
    grid: Grid = attrs.field(repr=False)
    lines: tuple[Edge, ...]
    crosses: tuple[Edge, ...]
    next_hint: "Outcome | None" = attrs.field(default=None, eq=False, repr=False, kw_only=True)

    @property
    def frames(self) -> tuple[Frame, ...]:
        """One frame, which shows the wrong marks."""
        return mistake_frames(Marks(self.lines, self.crosses), "unproved" if self.next_hint else "mistake")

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
        return joined("sentences", parts + [Message("mistake.unproved")] * bool(self.next_hint))

    def _details(self, language: Language) -> dict[str, Any]:
        return {
            "lines": edges_to_json(self.lines),
            "crosses": edges_to_json(self.crosses),
            "repaired": self.repaired.to_dict(),
            "frames": [frame.to_dict(language) for frame in self.frames],
            **({"next_hint": self.next_hint.to_dict(language)} if self.next_hint else {}),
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
        choice: Where there is no reveal, a line that the player is free to draw: some solutions have it.
    """

    kind: ClassVar[Literal["ambiguous"]] = "ambiguous"
    solutions: tuple[Grid, Grid]
    reveal: Edge | None = None
    choice: Edge | None = None

    @property
    def _opening(self) -> Message:
        first, second = self.solutions
        return Message.of("ambiguous", edge=name_edges([min(set(first.lines) ^ set(second.lines))]))

    @property
    def message(self) -> Message:
        """An edge on which the two solutions differ, and the reveal or the choice, labelled as one."""
        offers = [Message.of(f"ambiguous.{name}", edge=name_edges([e])) for name, e in self._offers if e]
        return joined("sentences", [self._opening, *offers])

    @property
    def _offers(self) -> tuple[tuple[str, Edge | None], ...]:
        return ("reveal", self.reveal), ("choice", self.choice)

    def _details(self, language: Language) -> dict[str, Any]:
        offers = {name: edge and edges_to_json([edge])[0] for name, edge in self._offers}
        return {"solutions": [solution.to_dict() for solution in self.solutions], **offers}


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
