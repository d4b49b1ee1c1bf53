"""Why one chosen edge is a line or a cross."""

from typing import Any, Literal

import attrs

from .. import DEFAULT_BUDGET, STANDARD, RuleSet, mistakes
from ..engine import Budget, verdict_on, why_edge
from ..model.deduction import Deduction
from ..model.entry import Puzzle, as_entry
from ..model.grid import EdgeLike, Grid, pack
from ..model.message import Language
from ..model.places import Edge, edges_to_json
from ..model.stored import Stored
from .tables import Row, Table, edge_names, provenance, read_edge, tabulate
from .tracing import STEP_COLUMNS, step_rows

Finding = Literal["line", "cross", "unforced", "mistake", "unsolvable"]

_COLUMNS = ("edge", "verdict", "proved", *STEP_COLUMNS, "text", "loop")


@attrs.frozen
class Explanation(Stored):
    """The answer to "why this edge?".

    Attributes:
        grid: The position reasoned from, without any mark on the edge itself.
        edge: The edge asked about.
        verdict: ``line`` or ``cross`` if every solution agrees, else ``unforced``. ``mistake`` or
            ``unsolvable`` if there is no solution.
        proved: Whether `steps` prove the verdict. False if the edge is forced, but the proof is beyond the
            rules or the budget.
        steps: The proof, in order. It is empty for an edge that a full cell already shuts.
        solutions: For an unforced edge, a solved grid that uses it and one that does not.
        table: The same answer, one row a step or a solution.
    """

    grid: Grid = attrs.field(repr=False)
    edge: Edge
    verdict: Finding
    proved: bool
    steps: tuple[Deduction, ...] = attrs.field(repr=False)
    solutions: tuple[Grid, ...] = attrs.field(repr=False)
    table: Table = attrs.field(repr=False)

    @property
    def text(self) -> str:
        """The verdict, in English."""
        return self._said("en")

    def _said(self, language: Language) -> str:
        return verdict_on(self.edge, self.verdict, self.steps if self.proved else None).render(language)

    def tell(self, *, language: Language = "en") -> str:
        """The verdict, then the numbered steps of the proof."""
        steps = (step.tell(2, language).replace("\n", "\n   ") for step in self.steps)
        return "\n".join(
            [self._said(language), *(f"{number}. {told}" for number, told in enumerate(steps, 1))]
        )

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The explanation as JSON data."""
        return {
            "edge": edges_to_json([self.edge])[0],
            "verdict": self.verdict,
            "proved": self.proved,
            "text": self._said(language),
            "steps": [step.to_dict(language) for step in self.steps],
            "solutions": [solution.to_dict() for solution in self.solutions],
            **{key: self.table[0][key] for key in provenance(STANDARD)},
        }


def why(
    puzzle: Puzzle,
    edge: EdgeLike | str,
    rules: RuleSet = STANDARD,
    *,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
) -> Explanation:
    """A short proof of one edge from the current position, or two loops that show it is not forced.

    The edge is two cells, or a name such as ``"r3c4-r3c5"``. A mark on it is set aside, so a line already
    drawn can be asked about. The proof is the one of least total cost among a few that are tried, and has
    only the steps that the edge needs.

    Raises:
        ValueError: The edge is off the board.
        BudgetExceeded: The exact solver could not tell in time whether the edge is forced.
    """
    entry, work = as_entry(puzzle), Budget(budget, time_limit)
    asked = read_edge(edge, pack(entry.grid).geometry)
    grid = entry.grid.without_mark(*asked)
    verdict: Finding
    proof, solutions = None, tuple[Grid, ...]()
    if fault := mistakes(grid, time_limit=time_limit):
        verdict = fault.kind
    else:
        verdict, proof, solutions = why_edge(grid, asked, rules, work, cheapest=True)
    steps = proof or ()
    rows: list[Row] = [row | {"text": step.text} for row, step in zip(step_rows(steps), steps, strict=True)]
    rows += [{"loop": edge_names(solution.lines)} for solution in solutions]
    answer = {"edge": edge_names([asked]), "verdict": verdict, "proved": proof is not None}
    table = tabulate(_COLUMNS, [answer | row for row in rows or [{}]], rules, entry)
    return Explanation(grid, asked, verdict, proof is not None, steps, solutions, table)
