"""The rules of Masyu, stated afresh on cells and edges, to judge techniques by.

It imports nothing from the rest of the library, so a fault there cannot hide itself here.
"""

from collections.abc import Iterable, Mapping
from itertools import combinations, product

from pysat.formula import IDPool
from pysat.solvers import Minisat22

Cell = tuple[int, int]
Edge = tuple[Cell, Cell]

_WAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Judge:
    """Finds single loops on one size of board. What it learns holds for any pearls, so it is reused."""

    def __init__(self, width: int, height: int) -> None:
        self._cells = list(product(range(height), range(width)))
        self._names, self._sat = IDPool(), Minisat22()
        self._never: int = self._names.id("never")
        self._edges: dict[Edge, int] = {
            ((r, c), other): self._names.id(((r, c), other))
            for r, c in self._cells
            for other in ((r, c + 1), (r + 1, c))
            if other[0] < height and other[1] < width
        }
        self._sat.append_formula([[-self._never], [self._never, *self._edges.values()]])
        for cell in self._cells:
            self._sat.append_formula(self._passing(cell) + self._pearls(cell))
        self._sat.append_formula(self._sides(width, height))

    def close(self) -> None:
        self._sat.delete()

    def loop(
        self, pearls: Mapping[Cell, str], lines: Iterable[Edge], crosses: Iterable[Edge]
    ) -> list[Edge] | None:
        """One loop that obeys these pearls, has these lines and avoids these crosses; or None."""
        lines = list(lines)
        given = [self._names.id((colour, cell)) for cell, colour in pearls.items()]
        given += [self._edges[edge] for edge in lines] + [-self._edges[edge] for edge in crosses]
        needed = {*pearls, *(cell for edge in lines for cell in edge)}
        while self._sat.solve(given):
            model = self._sat.get_model()
            drawn = [edge for edge, name in self._edges.items() if model[name - 1] > 0]
            rings = _rings(drawn)
            rings = [ring for ring in rings if ring & needed] or rings[:1]
            if len(rings) == 1:
                return [edge for edge in drawn if edge[0] in rings[0]]
            for ring in rings:
                # A single loop that visits a cell of the ring and a cell beyond it must leave the ring.
                ends = (min(ring & needed), min(needed - ring))
                exits = [name for (a, b), name in self._edges.items() if (a in ring) != (b in ring)]
                self._sat.add_clause([*(-self._names.id(("visited", cell)) for cell in ends), *exits])
        return None

    def _edge(self, cell: Cell, way: Cell, nth: int = 1) -> int:
        """The first or second edge going one way from a cell."""
        a, b = ((cell[0] + way[0] * n, cell[1] + way[1] * n) for n in (nth - 1, nth))
        return self._edges.get((min(a, b), max(a, b)), self._never)

    def _passing(self, cell: Cell) -> list[list[int]]:
        """A visited cell has exactly two lines, and any other has none."""
        visited = self._names.id(("visited", cell))
        ways = [self._edge(cell, way) for way in _WAYS]
        clauses = [[-way, visited] for way in ways]
        for three in combinations(ways, 3):
            clauses += [[-way for way in three], [-visited, *three]]
        return clauses

    def _pearls(self, cell: Cell) -> list[list[int]]:
        white, black, visited = (self._names.id((kind, cell)) for kind in ("W", "B", "visited"))
        clauses = [[-white, visited], [-black, visited]]
        for way in _WAYS:
            back = (-way[0], -way[1])
            on, beyond = self._edge(cell, way), self._edge(cell, way, 2)
            behind, far_behind = self._edge(cell, back), self._edge(cell, back, 2)
            clauses += [[-white, -on, behind], [-white, -on, -beyond, -far_behind]]
            clauses += [[-black, -on, -behind], [-black, -on, beyond]]
        return clauses

    def _sides(self, width: int, height: int) -> list[list[int]]:
        """Each line parts inside from outside. This is implied, but a solver would be slow to see it."""

        def inside(row: int, column: int) -> int:
            on_board = 0 <= row < height - 1 and 0 <= column < width - 1
            return int(self._names.id(("inside", row, column))) if on_board else self._never

        clauses = []
        for ((row, column), (other_row, _)), line in self._edges.items():
            one = inside(row, column)
            other = inside(row - 1, column) if row == other_row else inside(row, column - 1)
            clauses += [[-line, one, other], [-line, -one, -other], [line, -one, other], [line, one, -other]]
        return clauses


def _rings(edges: Iterable[Edge]) -> list[set[Cell]]:
    """The cells of each separate loop."""
    beside: dict[Cell, list[Cell]] = {}
    for a, b in edges:
        beside.setdefault(a, []).append(b)
        beside.setdefault(b, []).append(a)
    rings = []
    while beside:
        ring, waiting = set(), [next(iter(beside))]
        while waiting:
            ring.add(cell := waiting.pop())
            waiting += beside.pop(cell, ())
        rings.append(ring)
    return rings
