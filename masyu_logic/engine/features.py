"""What a person may notice of a move on offer, and how a model of their choices weighs it.

Only whole numbers, square roots and an exact sum are used, so every platform gives the same weight.
"""

from collections.abc import Mapping
from functools import cached_property
from math import fsum, sqrt
from typing import NamedTuple

from ..board.position import Board
from ..board.steps import Step
from ..model.geometry import bits

# The far end of a path draws the eye only to what is this close to it.
_FAR = 6


class Features(NamedTuple):
    """The research reference describes each, as a column of the table of choices."""

    cost: int
    distance: int
    gap: int
    touches: int
    continues: int
    straight_on: int
    far_end_gap: int
    ends: int
    cites_path: int
    premises: int
    unmarked: int
    open_edges: int
    age: int

    def terms(self) -> list[float]:
        """The values of `TERMS`."""
        return [sqrt(value) if rooted else value for value, rooted in zip(self, _ROOTED, strict=True)]


_ROOTED = [
    name not in ("touches", "continues", "straight_on", "ends", "cites_path") for name in Features._fields
]
# Named as a formula in R would name them.
TERMS = tuple(f"sqrt({name})" if root else name for name, root in zip(Features._fields, _ROOTED, strict=True))


def technique_term(code: str) -> str:
    return f"technique_{code}"


def appeal(coefficients: Mapping[str, float], technique: str, features: Features) -> float:
    """A move's log-odds of being chosen, up to a constant. A technique with no term is judged by its cost."""
    weighed = [coefficients.get(name, 0) * value for name, value in zip(TERMS, features.terms(), strict=True)]
    return fsum([*weighed, coefficients.get(technique_term(technique), 0)])


def last_cells(board: Board, marks: int) -> int:
    """Of marks just made together, the cells of the one that was probably last: the one at a path's end."""
    geometry = board.geometry
    edges = marks & board.lines & geometry.around(board.ends) or marks & board.lines or marks
    return geometry.touched(edges & -edges)


class Moment:
    """A position just after a move.

    `last` is that move's cells, or 0. `stretch` is the straight run of lines that it ended, if that is
    known. `ages` has for how many choices each edge was on offer.
    """

    def __init__(
        self, board: Board, last: int, stretch: int = 0, ages: Mapping[int, int] | None = None
    ) -> None:
        self.board, self._last, self._stretch, self._ages = board, last, stretch, ages or {}

    @cached_property
    def _path(self) -> int:
        return self.board.geometry.flood(self._last, self.board.lines)

    @cached_property
    def _ahead(self) -> int:
        geometry = self.board.geometry
        axis = geometry.plane if self._stretch & geometry.plane else ~geometry.plane
        return geometry.around(geometry.touched(self._stretch)) & axis

    def _steps_between(self, cells: int, others: int, most: int = 1000) -> int:
        steps = 0
        while not cells & others and steps < most:
            cells, steps = self.board.geometry.widened(cells), steps + 1
        return steps

    def features(self, step: Step, cost: int, marks: int) -> Features:
        """`marks` are those of the step's that the solver would make, and `cost` that of its hardest part."""
        board, last, geometry, facts = self.board, self._last, self.board.geometry, step.reason.facts
        cells, path_ends = geometry.touched(marks), self._path & board.ends
        return Features(
            cost=cost,
            distance=self._steps_between(last, 1 << step.focus) if last else 0,
            gap=self._steps_between(last, cells) if last else 0,
            touches=int(bool(cells & last)),
            continues=int(bool(cells & path_ends)),
            straight_on=int(bool(marks & step.lines & self._ahead)),
            far_end_gap=self._steps_between(cells, path_ends & ~last, _FAR),
            ends=(cells & board.ends).bit_count(),
            cites_path=int(bool(geometry.touched(facts.lines) & self._path)),
            premises=sum(mask.bit_count() for mask in facts),
            unmarked=(facts.crosses & ~board.crosses).bit_count(),
            open_edges=(geometry.around(geometry.widened(cells)) & board.open).bit_count(),
            age=max(self._ages.get(edge, 0) for edge in bits(marks)),
        )
