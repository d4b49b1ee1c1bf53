"""Where a draft has room for another pearl, and which of its pearls do nothing.

Sets of pearls are masks, as in `drafts`.
"""

from ..model.geometry import bits
from ..model.symmetry import Symmetry
from .drafts import DraftSolver, allowed_by, cells_of, either_colour
from .sat import pearl_clauses
from .symmetric_drafts import fillings


class OptionSolver(DraftSolver):
    """With a symmetry, a cell and its image count as one."""

    def possible(self, pearls: int, symmetry: Symmetry | None) -> int:
        """Each pearl on an empty cell after which some loop would still fit."""
        geometry, allowed = self._geometry, []
        left = vacant = either_colour(geometry, geometry.cells & ~cells_of(geometry, pearls))
        while left and (loop := self.solve_with_any(pearls, left)) is not None:
            allowed.append(allowed_by(geometry, loop))
            left &= ~allowed[-1]
        found = 0
        for pair, ways in fillings(geometry, symmetry).items():
            for way in ways:
                if pearls & pair & ~way or way & left or not way & vacant & ~found:
                    continue
                if all(way & ~mask for mask in allowed):
                    if (loop := self.solve(pearls | way)) is None:
                        continue
                    allowed.append(allowed_by(geometry, loop))
                found |= way & vacant
        return found

    def needless(self, pearls: int, symmetry: Symmetry | None) -> int:
        """Each pearl without which the solutions would be the same."""
        groups = (pearls & pair for pair in fillings(self._geometry, symmetry))
        return sum(group for group in groups if group and not self._can_break(pearls ^ group, group))

    def _can_break(self, pearls: int, others: int) -> bool:
        """Whether some loop satisfies the pearls, but not all of the others."""
        switch, breaches = self._variable(), []
        for pearl in bits(others):
            is_black, cell = divmod(pearl, self._geometry.span)
            for clause in pearl_clauses(self._template.ways[cell], not is_black):
                breaches.append(breach := self._variable())
                self._sat.append_formula([[-breach, -literal] for literal in clause])
        self._sat.add_clause([-switch, *breaches])
        assumed = [*self._assuming(pearls), switch]
        # Merging a model's loops can heal the breach. With that result excluded, they are cut instead.
        while (loop := self.find(assumed)) is not None and not others & ~allowed_by(self._geometry, loop):
            self._excluded.add(loop)
        self._sat.append_formula([[-variable] for variable in (switch, *breaches)])
        return loop is not None
