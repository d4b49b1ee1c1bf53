"""The exact solver for a board whose pearls keep changing.

Each pearl's clauses hang on a switch, and a question assumes the switches of the pearls that it is about. So
one solver, with all that it has learned, answers the hundreds of questions that mending a puzzle asks.

A set of pearls is one mask: a white pearl is its cell's bit, and a black pearl is `span` bits higher.
"""

from collections.abc import Iterator, Sequence

from ..board.budget import Budget
from ..model.geometry import Geometry, bits, lowest
from ..model.grid import Packed
from .sat import LoopSolver, pearl_clauses


def pearls_of(position: Packed) -> int:
    return position.white | position.black << position.geometry.span


def with_pearls(geometry: Geometry, pearls: int) -> Packed:
    return Packed(geometry.width, geometry.height, pearls & geometry.plane, pearls >> geometry.span)


def cells_of(geometry: Geometry, pearls: int) -> int:
    return pearls & geometry.plane | pearls >> geometry.span


def either_colour(geometry: Geometry, cells: int) -> int:
    return cells | cells << geometry.span


def recoloured(geometry: Geometry, pearls: int) -> int:
    return pearls >> geometry.span | (pearls & geometry.plane) << geometry.span


def allowed_by(geometry: Geometry, loop: int) -> int:
    """Every pearl that this loop would satisfy."""
    stride, right, down = geometry.stride, loop & geometry.plane, loop >> geometry.span
    level, upright = right & right << 1, down & down << stride
    white = level & ~(level << 1 & level >> 1) | upright & ~(upright << stride & upright >> stride)
    black = (level << 1 | level >> 1) & (upright << stride | upright >> stride)
    return white | black << geometry.span


class DraftSolver(LoopSolver):
    """The single loops that satisfy any set of pearls on one board."""

    def __init__(self, geometry: Geometry, budget: Budget) -> None:
        super().__init__(with_pearls(geometry, 0), budget)
        self._switches: dict[int, int] = {}
        self._visits: dict[int, int] = {}
        self._pearls = self._options = 0

    def spend_from(self, budget: Budget) -> None:
        self._budget = budget

    def solve(self, pearls: int) -> int | None:
        """A loop that satisfies the pearls, or None, after which `core` says which are to blame."""
        return self.find(self._assuming(pearls))

    def core(self) -> int:
        """Some of the pearls last asked about that have no loop by themselves."""
        failed = self._sat.core
        return sum(1 << pearl for pearl in bits(self._pearls) if self._switches[pearl] in failed)

    def sample(self, pearls: int, most: int, known: Sequence[int] = ()) -> list[int]:
        """The `known` loops and others that satisfy the pearls, up to `most`. Fewer means that is all."""
        found = list(known[:most])
        assumed, switch = self._assuming(pearls), self._variable()
        while len(found) < most:
            for loop in found[len(self._excluded) :]:
                self._excluded.add(loop)
                self._sat.add_clause([-switch, *self.literals(0, loop)])
            if (other := self.find([*assumed, switch])) is None:
                break
            found.append(other)
        self._sat.add_clause([-switch])
        return found

    def solve_with_any(self, pearls: int, options: int) -> int | None:
        """A loop that satisfies the pearls and at least one of the options."""
        switch, assumed = self._variable(), self._assuming(pearls)
        self._sat.add_clause([-switch, *map(self._switch, bits(options))])
        self._options = options
        loop = self.find([*assumed, switch])
        self._sat.add_clause([-switch])
        return loop

    def _satisfiable(self, assume: Sequence[int]) -> bool:
        if not super()._satisfiable(assume):
            return False
        if self._options:
            # The option that the model chose has to survive the merging of its loops.
            model = self._sat.model
            chosen = next(pearl for pearl in bits(self._options) if model[self._switches[pearl] - 1] > 0)
            self._require(self._pearls | 1 << chosen)
        return True

    def _assuming(self, pearls: int) -> list[int]:
        self._pearls, self._options = pearls, 0
        self._excluded.clear()
        self._require(pearls)
        return [self._switch(pearl) for pearl in bits(pearls)]

    def _require(self, pearls: int) -> None:
        self._position = with_pearls(self._geometry, pearls)
        self._required = cells_of(self._geometry, pearls)

    def _variable(self) -> int:
        self._top += 1
        return self._top

    def _switch(self, pearl: int) -> int:
        if pearl not in self._switches:
            switch = self._switches[pearl] = self._variable()
            is_black, cell = divmod(pearl, self._geometry.span)
            clauses = [*pearl_clauses(self._template.ways[cell], not is_black), [self._visit(cell)]]
            self._sat.append_formula([[-switch, *clause] for clause in clauses])
            self._sat.set_phases([-switch])
        return self._switches[pearl]

    def _visit(self, cell: int) -> int:
        """A variable that is true just when the loop visits the cell."""
        if cell not in self._visits:
            visit = self._visits[cell] = self._variable()
            ways = self._template.ways[cell][:4]
            self._sat.append_formula([[-visit, *ways], *([-way, visit] for way in ways)])
        return self._visits[cell]

    def _cut(self, lines: int, loops: list[int]) -> None:
        """The cuts must hold for any pearls, so each names a visited cell on either side of its rim."""
        geometry, visited = self._geometry, sum(loops)
        for cells in loops:
            self._budget.spend(self._round_cost // 5)
            witnesses = (lowest(side & self._required or side) for side in (cells, visited ^ cells))
            self._sat.add_clause([*self.literals(geometry.rim(cells)), *(-self._visit(c) for c in witnesses)])


def shrinking_clashes(solver: DraftSolver, pearls: int) -> Iterator[int]:
    """Ever smaller subsets, of pearls with no loop, that still have none. The last is minimal."""
    needed = 0
    yield pearls
    while rest := pearls & ~needed:
        pearl = rest & -rest
        if solver.solve(pearls ^ pearl) is None:
            yield (pearls := solver.core())
        else:
            needed |= pearl
