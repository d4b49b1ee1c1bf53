"""Pearls that have a symmetry, and the exact solver for loops that have it too.

Sets of pearls are masks, as in `drafts`.
"""

from collections.abc import Sequence
from itertools import product

from ..board.budget import Budget
from ..model.geometry import Geometry, bits
from ..model.symmetry import Symmetry, image
from .drafts import DraftSolver, either_colour


def fillings(geometry: Geometry, symmetry: Symmetry | None) -> dict[int, list[int]]:
    """For each cell with its image, as a mask of both colours, the ways to put pearls on them."""
    found = {}
    for cell in bits(geometry.cells):
        pair = 1 << cell | 1 << image(geometry, symmetry, cell)
        groups = [1 << each for each in bits(pair)] if symmetry == "positions" else [pair]
        colours = product(*((group, group << geometry.span) for group in groups))
        found[either_colour(geometry, pair)] = [sum(pearls) for pearls in colours]
    return found


def is_symmetric(geometry: Geometry, symmetry: Symmetry | None, pearls: int) -> bool:
    return all(pearls & pair in (0, *ways) for pair, ways in fillings(geometry, symmetry).items())


class SymmetricSolver(DraftSolver):
    """Finds only loops that are their own image. Pearls that match in colour have no other lone solution."""

    def __init__(self, geometry: Geometry, budget: Budget, symmetry: Symmetry) -> None:
        super().__init__(geometry, budget)
        self._images = {
            edge: geometry.between(*(image(geometry, symmetry, cell) for cell in geometry.ends(edge)))
            for edge in bits(geometry.edges)
        }
        variable = self._template.variable
        self._sat.append_formula([[-variable[edge], variable[twin]] for edge, twin in self._images.items()])

    def _is_own_image(self, loop: int) -> bool:
        return all(loop >> self._images[edge] & 1 for edge in bits(loop))

    def find(self, assume: Sequence[int] = (), keep: tuple[int, int] = (0, 0)) -> int | None:
        # Merging a model's loops can spoil its symmetry. With that result excluded, they are cut instead.
        while (loop := super().find(assume, keep)) is not None and not self._is_own_image(loop):
            self._excluded.add(loop)
        return loop
