"""Mends whose pearls have a symmetry.

A cell and its image change together, as a pair. Every change of one pair is tried. Beyond that the search is
greedy: it keeps as much of the draft as a loop fits, adds the pairs that rule out most of the other loops,
and undoes whatever was not needed.
"""

from collections.abc import Iterator

from ..model.geometry import Geometry
from ..model.symmetry import Symmetry
from .drafts import DraftSolver, cells_of, either_colour
from .mending import Mender
from .symmetric_drafts import SymmetricSolver, fillings

_RIVALS = 12
_SPARE_ATTEMPTS = 6
_MOST_DEAD_ENDS = 12


class SymmetricMender(Mender):
    """`matched` finds the loops that can be the only solution. It is None if any loop can."""

    def __init__(
        self,
        solver: DraftSolver,
        geometry: Geometry,
        draft: int,
        symmetry: Symmetry,
        matched: SymmetricSolver | None,
    ) -> None:
        super().__init__(solver, geometry, draft)
        self._matched = matched
        self._pairs = fillings(geometry, symmetry)
        self._uneven = [pair for pair, ways in self._pairs.items() if draft & pair not in (0, *ways)]
        self._targets: list[int] = []

    def mend_loose(self, wanted: int) -> None:
        self._mend(-1, wanted)

    def mend_broken(self, clash: int, wanted: int) -> None:
        self._mend(clash, wanted)

    def _mend(self, suspects: int, wanted: int) -> None:
        draft = self._draft
        pairs = self._uneven or [pair for pair in self._pairs if pair & suspects]
        for pair in pairs if len(self._uneven) < 2 else ():
            for way in self._nearest(pair):
                if len(self._found) < wanted:
                    self._offer(draft & ~pair | way)
        for _ in range(wanted + _SPARE_ATTEMPTS):
            if len(self._found) >= wanted:
                return
            if (pearls := self._made_unique(self._kept(suspects))) is not None:
                self._offer(self._undone(pearls))

    def _nearest(self, pair: int) -> list[int]:
        """The ways to fill or empty a pair, those nearest to the draft first."""
        return sorted([*self._pairs[pair], 0], key=lambda way: self._changes(self._draft & ~pair | way))

    def _mixed(self, items: list[int]) -> list[int]:
        return sorted(items, key=lambda _: self._rng.random())

    def _target(self, pearls: int) -> int | None:
        """A loop that fits the pearls, and that more of them might leave as the only one."""
        for loop in reversed(self._targets):
            if pearls & self._allowed[loop] == pearls:
                return loop
        if (found := (self._matched or self._solver).solve(pearls)) is not None:
            self._keep([found])
            self._targets.append(found)
        return found

    def _kept(self, suspects: int) -> int:
        """Symmetric pearls that a loop fits, as like the draft as one pass can make them."""
        used = self._mixed([pair for pair in self._pairs if pair & self._draft])
        pearls = sum(self._nearest(pair)[0] for pair in used)
        if self._target(pearls) is not None:
            return pearls
        pearls = 0
        for pair in sorted(used, key=lambda pair: bool(pair & suspects) or pair in self._uneven):
            pearls |= next((x for x in self._nearest(pair) if self._target(pearls | x) is not None), 0)
        return pearls

    def _made_unique(self, pearls: int) -> int | None:
        dead_ends = 0
        while (target := self._target(pearls)) is not None:
            if not (rivals := [loop for loop in self._loops(pearls, _RIVALS) if loop != target]):
                return pearls
            options = self._additions(pearls, target, rivals)
            if added := next((way for way in options if self._target(pearls | way) is not None), 0):
                pearls |= added
            elif (dead_ends := dead_ends + 1) > _MOST_DEAD_ENDS:
                break
            else:
                pearls = self._rerouted(pearls, target, rivals[0])
        return None

    def _additions(self, pearls: int, target: int, rivals: list[int]) -> list[int]:
        """New pairs that rule out some loop. Those that the target allows come first, the best leading."""

        def rank(way: int) -> tuple[bool, int]:
            left = sum(way & self._allowed[rival] == way for rival in rivals)
            return way & self._allowed[target] != way, left

        ways = self._mixed([way for pair, ways in self._pairs.items() if not pair & pearls for way in ways])
        ranks = {way: rank(way) for way in ways}
        return sorted((way for way in ways if ranks[way] != (False, len(rivals))), key=ranks.__getitem__)

    def _rerouted(self, pearls: int, first: int, second: int) -> int:
        """No pair tells two loops apart. So put in one nearby that neither allows, in place of others."""
        geometry = self._geometry
        near = geometry.pieces(first ^ second)[0]
        while near != geometry.cells:
            near = geometry.widened(near)
            for changed in self._exchanges(pearls, either_colour(geometry, near)):
                is_new = all(changed & ~self._allowed[loop] for loop in (first, second))
                if is_new and self._target(changed) is not None:
                    return changed
        return pearls

    def _exchanges(self, pearls: int, window: int) -> Iterator[int]:
        """The pearls with one pair in the window refilled, and one other or all the others there emptied."""
        pairs = self._mixed([pair for pair in self._pairs if pair & window])
        filled = sorted((pair for pair in pairs if pair & pearls), key=lambda pair: bool(pair & self._draft))
        for emptied in (*filled, sum(filled)):
            yield from (pearls & ~emptied & ~pair | way for pair in pairs for way in self._pairs[pair])

    def _undone(self, pearls: int) -> int:
        """The mend without the changes that it can do without."""
        before = -1
        while pearls != before:
            before = pearls
            for pair in (
                pair for pair in self._pairs if cells_of(self._geometry, before ^ self._draft) & pair
            ):
                nearer = (pearls & ~pair | way for way in self._nearest(pair))
                fewer = (other for other in nearer if self._changes(other) < self._changes(pearls))
                pearls = next(filter(self._is_unique, fewer), pearls)
        return pearls
