"""Why a mark is wrong, and what is known at a place that the player points to."""

from collections.abc import Sequence
from typing import Any, Literal

import attrs

from .. import DEFAULT_BUDGET, STANDARD, RuleSet, hint, mistakes
from ..engine import Budget, refute, verdict_on, why_edge
from ..model.deduction import Worded, checked_depth, count_steps, words
from ..model.frames import Frame
from ..model.grid import EdgeLike, Grid
from ..model.marks import Marks
from ..model.message import Language, Message, joined, name_edges
from ..model.outcomes import Hint, Mistake, Unsolvable, hint_of
from ..model.places import Cell, Edge, as_edge, edges_to_json
from ..model.telling import refutation_frames
from .marks import on_board


@attrs.frozen
class WhyWrong(Hint):
    """A :class:`~masyu_logic.Hint` from the player's right marks, whose last step rules out a wrong one.

    Attributes:
        wrong: The one line or cross that it rules out.
    """

    wrong: Marks

    @property
    def mistake(self) -> Mistake:
        """That mark as a :class:`~masyu_logic.Mistake`, which a picture can show beside the proof."""
        lines, crosses = self.wrong.lines, self.wrong.crosses
        return Mistake(self.grid.with_marks(lines, crosses), lines, crosses)

    def apply(self, grid: Grid) -> Grid:
        """The grid with the wrong mark erased, and the move made."""
        return super().apply(grid.without_mark(*(self.wrong.lines + self.wrong.crosses)[0]))

    @property
    def _full(self) -> Cell | None:
        """The cell that the proof fills, if that is how it rules the line out."""
        if self.wrong.crosses or self.wrong.lines[0] in self.steps[-1].crosses:
            return None
        drawn = self.grid.with_marks([line for step in self.steps for line in step.lines])
        return max(self.wrong.lines[0], key=lambda cell: len(drawn.lines_at(cell)))

    def _about_it(self, prefix: str) -> Message:
        kind = "line" if self.wrong.lines else "cross"
        return Message.of(f"{prefix}.{kind}", edge=name_edges(self.wrong.lines + self.wrong.crosses))

    @property
    def _conclusion(self) -> Message:
        if full := self._full:
            return Message.of("coach.wrong.full", edge=name_edges(self.wrong.lines), cell=full)
        return self._about_it("coach.wrong")

    @property
    def message(self) -> Message:
        """The reason for each step, and what that means for the mark."""
        return joined("sentences", [super().message, self._conclusion])

    @property
    def frames(self) -> tuple[Frame, ...]:
        """The proof from the player's own mark, one inference at a time. The last one says to erase it."""
        move = Marks(self.wrong.crosses, [edge for edge in self.wrong.lines if edge in self.crosses])
        return refutation_frames(self.steps, self.wrong, self._full, move)

    def _told(self, depth: int, language: Language) -> Message:
        if depth == 3:
            return self._about_it("summary.erase")
        told = super()._told(depth, language)
        return joined("lines", [told, self._conclusion]) if depth == 2 else told

    def _details(self, language: Language) -> dict[str, Any]:
        return {**super()._details(language), "wrong": self.wrong.to_dict(), "repaired": self.grid.to_dict()}


def why_wrong(
    grid: Grid,
    rules: RuleSet = STANDARD,
    *,
    edge: EdgeLike | None = None,
    longest: int | None = None,
    lines_only: bool = False,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
) -> WhyWrong | Mistake | Unsolvable | None:
    """Prove that a mark is wrong, by the lightest proof that can be found. None if no mark is wrong.

    The proof starts from the player's right marks. It either rules the wrong one out, or follows it to the
    rule that it breaks. If these rules find no proof within the budget, the answer is the plain
    :class:`~masyu_logic.Mistake`; if no loop fits the pearls, it is :class:`~masyu_logic.Unsolvable`.

    Args:
        grid: The player's position.
        rules: The techniques to use.
        edge: The mark to ask about. By default it is the wrong one that is quickest to explain.
        longest: The most steps that the proof may have, those inside what-ifs included. If there is no such
            proof, the answer is the :class:`~masyu_logic.Mistake`, with a `next_hint`.
        lines_only: For apps without crosses. Applying the answer, or its `next_hint`, then adds none.
        budget: The most work to do, as for :func:`masyu_logic.hint`.
        time_limit: The most seconds to take.

    Raises:
        BudgetExceeded: The exact solver could not tell in time whether any mark is wrong.
    """
    if longest is not None and (type(longest) is not int or longest < 1):
        raise ValueError(f"longest must be a whole number from 1, not {longest!r:.40}")
    asked = None if edge is None else _edge_on(grid, edge)
    work, fault = Budget(budget, time_limit), mistakes(grid, time_limit=time_limit)
    if not isinstance(fault, Mistake):
        return fault
    wrong = Marks(*([one for one in edges if asked in (None, one)] for edges in (fault.lines, fault.crosses)))
    if not (wrong.lines or wrong.crosses):
        return None
    if found := refutation(fault.repaired, wrong, rules, work.renewed(), longest):
        return attrs.evolve(found, crosses=()) if lines_only else found
    if longest is None:
        return fault
    near, seconds = (wrong.lines + wrong.crosses)[0], work.seconds_left
    onward = hint(fault.repaired, rules, lines_only, last_move=near, budget=budget, time_limit=seconds)
    return attrs.evolve(fault, next_hint=onward)


def refutation(
    right: Grid, wrong: Marks, rules: RuleSet, budget: Budget, longest: int | None = None
) -> WhyWrong | None:
    """The shortest proof against one of these marks, each of which `right` rules out."""
    if (found := refute(right, wrong, rules, budget, longest)) is None:
        return None
    edge, steps = found
    lines, crosses = steps[-1].lines, steps[-1].crosses
    if edge in wrong.crosses:
        return WhyWrong(right, steps, lines, crosses, Marks(crosses=[edge]))
    return WhyWrong(right, steps, lines, tuple(sorted({*crosses, edge})), Marks([edge]))


def _edge_on(grid: Grid, edge: EdgeLike) -> Edge:
    a, b = as_edge(edge)
    return on_board(grid, a), on_board(grid, b)


@attrs.frozen
class Finding(Worded):
    """What is known of one edge.

    Attributes:
        edge: The edge.
        verdict: ``line`` or ``cross`` if every solution agrees, ``unforced`` if they differ, or
            ``unsolvable`` if no loop fits the pearls.
        wrong: Whether the player has marked the edge wrongly.
        proof: The steps from the player's other right marks to the verdict. None if the edge is not forced,
            or if the rules find no proof within the budget.
    """

    edge: Edge
    verdict: Literal["line", "cross", "unforced", "unsolvable"]
    wrong: bool = False
    proof: Hint | None = None

    @property
    def message(self) -> Message:
        """The verdict as a sentence."""
        return verdict_on(self.edge, self.verdict, self.proof.steps if self.proof else None)

    def tell(self, depth: int = 2, language: Language = "en") -> str:
        """What to say at one depth: 1 where to look, 2 the proof and the verdict, 3 the verdict alone."""
        verdict = self.message.render(language)
        if checked_depth(depth) == 3 or not self.proof:
            return verdict
        told = self.proof.tell(depth, language)
        return told if depth == 1 else f"{told}\n{verdict}"

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The finding as JSON data."""
        return {
            "edge": edges_to_json([self.edge])[0],
            "verdict": self.verdict,
            "wrong": self.wrong,
            "proof": self.proof and self.proof.to_dict(language),
            **words(self.message, language),
        }


def ask(
    grid: Grid,
    place: Cell | EdgeLike,
    rules: RuleSet = STANDARD,
    *,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
) -> tuple[Finding, ...]:
    """What is known at an edge, or at each edge of a cell, and why. The shortest proof comes first.

    Wrong marks are set aside, and so is any mark on the edge itself, so a player can ask about a line that
    they have drawn. The budget is for each edge, and the time limit for all of them.

    Raises:
        ValueError: The place is off the board.
        BudgetExceeded: The exact solver could not tell in time whether an edge is forced.
    """
    if isinstance(place, Sequence) and any(isinstance(part, Sequence) for part in place):
        edges = [_edge_on(grid, place)]  # type: ignore[arg-type]
    else:
        cell = on_board(grid, place)  # type: ignore[arg-type]
        edges = [as_edge((cell, other)) for other in grid.neighbours(cell)]
    work, fault = Budget(budget, time_limit), mistakes(grid, budget=budget, time_limit=time_limit)
    if isinstance(fault, Unsolvable):
        return tuple(Finding(edge, "unsolvable") for edge in edges)
    right = fault.repaired if fault else grid
    found = [_finding(right.without_mark(*edge), edge, rules, work.renewed()) for edge in edges]
    found = [
        attrs.evolve(one, wrong=bool(fault and one.edge in fault.lines + fault.crosses)) for one in found
    ]
    return tuple(sorted(found, key=lambda one: (not one.proof, one.proof and count_steps(one.proof.steps))))


def _finding(grid: Grid, edge: Edge, rules: RuleSet, budget: Budget) -> Finding:
    verdict, proof, _ = why_edge(grid, edge, rules, budget)
    return Finding(edge, verdict, proof=hint_of(grid, proof) if proof else None)
