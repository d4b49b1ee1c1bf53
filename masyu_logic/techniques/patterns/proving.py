"""Whether a few local facts force a mark on every board.

The rules of the puzzle are stated for the cells in and around the facts, and lines may leave that window
freely. Any loop on any board, cut down to the window, satisfies those rules. So if nothing satisfies them
while defying the mark, no loop does, and that is a proof. Little is lost by ignoring the outside, as paths
that do not cross inside a window can be joined into one loop outside it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Self

from ...model.errors import BudgetExceeded
from ...model.grid import Grid
from ...model.places import DIRECTIONS, Cell, Edge
from .conditions import step
from .diagrams import Box, Diagram, Fact, counted_from, is_beyond

_MOST_ROUNDS, _CONFLICTS_A_ROUND = 2000, 20_000
_MARGINS = (1, 2, 3, 5)


def denial(mark: Fact) -> Fact:
    """What a loop has if it defies a mark that is said to follow."""
    return Fact("shut" if mark.kind == "draw" else "line", mark.cells)


class Window:
    """The ways that a loop can pass through some cells. If `closed`, they are a whole board."""

    def __init__(self, cells: Sequence[Cell], borders: Diagram = (), closed: bool = False) -> None:
        from pysat.formula import IDPool
        from pysat.solvers import Minisat22

        self.names = IDPool()
        self._never: int = self.names.id("never")
        inside = set(cells)
        pairs = ((cell, step(cell, way)) for cell in cells for way in DIRECTIONS)
        edges = [
            (min(a, b), max(a, b)) for a, b in pairs if b in inside or not (closed or is_beyond(borders, b))
        ]
        self.edges: dict[Edge, int] = {edge: self.names.id(edge) for edge in edges}
        clauses = [[-self._never], *(clause for cell in cells for clause in self._passing(cell))]
        if closed:
            clauses.append([self._never, *self.edges.values()])
        self._sat = Minisat22(bootstrap_with=clauses)
        self._stated: set[Fact] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sat.delete()

    def _edge(self, a: Cell, b: Cell) -> int:
        return self.edges.get((min(a, b), max(a, b)), self._never)

    def _passing(self, cell: Cell) -> Iterator[list[int]]:
        """A visited cell has two lines, and any other has none."""
        visited, ways = self.names.id(cell), [self._edge(cell, step(cell, way)) for way in DIRECTIONS]
        yield from ([-way, visited] for way in ways)
        for three in combinations(ways, 3):
            yield from ([-way for way in three], [-visited, *three])

    def _pearl(self, fact: Fact) -> Iterator[list[int]]:
        cell = fact.cells[0]
        yield [self.names.id(cell)]
        for way in DIRECTIONS:
            far_behind, behind, on, beyond = (
                self._edge(step(cell, way, n), step(cell, way, n + 1)) for n in (-2, -1, 0, 1)
            )
            if fact.kind == "W":
                yield from ([-on, behind], [-on, -beyond, -far_behind])
            else:
                yield from ([-on, -behind], [-on, beyond])

    def literal(self, fact: Fact) -> int:
        if fact.kind in ("line", "shut"):
            return self._edge(*fact.edge) * (1 if fact.kind == "line" else -1)
        name: int = self.names.id(fact)
        if fact.kind in ("W", "B") and fact not in self._stated:
            self._stated.add(fact)
            self._sat.append_formula([-name, *clause] for clause in self._pearl(fact))
        return name

    def passage(self, facts: Sequence[Fact]) -> list[Edge] | None:
        """Lines that satisfy the facts and could be part of one loop; None if there are none."""
        given = [self.literal(fact) for fact in facts]
        for _ in range(_MOST_ROUNDS):
            self._sat.conf_budget(_CONFLICTS_A_ROUND)
            # Otherwise python-sat turns Ctrl-C into an error of its own.
            answer = self._sat.solve_limited(given, expect_interrupt=True)
            if answer is None:
                break
            if not answer:
                return None
            model = self._sat.get_model()
            drawn = [edge for edge, name in self.edges.items() if model[name - 1] > 0]
            if not (cuts := list(self.cuts(drawn, facts))):
                return drawn
            self._sat.append_formula(cuts)
        raise BudgetExceeded("the proof is too long")

    def cuts(self, drawn: list[Edge], facts: Sequence[Fact]) -> Iterator[list[int]]:
        """Clauses that every single loop obeys, and that these lines break by closing too early."""
        needed = _needed(facts)
        for ring in self.rings(drawn):
            if ring & needed and needed - ring:
                exits = [name for (a, b), name in self.edges.items() if (a in ring) != (b in ring)]
                yield [-self.names.id(min(ring & needed)), -self.names.id(min(needed - ring)), *exits]

    @staticmethod
    def rings(edges: Iterable[Edge]) -> Iterator[set[Cell]]:
        """The cells of each closed loop among these lines."""
        beside: dict[Cell, list[Cell]] = {}
        for a, b in edges:
            beside.setdefault(a, []).append(b)
            beside.setdefault(b, []).append(a)
        while beside:
            cells, waiting, closed = set(), [next(iter(beside))], True
            while waiting:
                if (cell := waiting.pop()) in beside:
                    cells.add(cell)
                    closed &= len(beside[cell]) == 2
                    waiting += beside.pop(cell)
            if closed:
                yield cells


def _needed(facts: Iterable[Fact]) -> set[Cell]:
    return {cell for fact in facts if fact.kind in ("W", "B", "line") for cell in fact.cells}


def _cells(facts: Diagram, margin: int) -> list[Cell]:
    borders = [fact for fact in facts if fact.kind == "border"]
    return [cell for cell in Box.around(facts).grown(margin).cells() if not is_beyond(borders, cell)]


def window_on(facts: Diagram) -> Window:
    """The smallest window with every edge that the facts' pearls bear on."""
    return Window(_cells(facts, 1), tuple(fact for fact in facts if fact.kind == "border"))


def solved_board(facts: Diagram, also: Diagram = ()) -> tuple[Grid, Diagram] | None:
    """A small solved grid with a pattern's premises and `also`, and where all those facts lie on it."""
    for margin in _MARGINS:
        cells = _cells(facts, margin)
        placed, cells = counted_from(facts + also, cells[0]), [step(cell, cells[0], -1) for cell in cells]
        given = [fact for fact in placed if not fact.follows]
        try:
            with Window(cells, closed=True) as board:
                drawn = board.passage(given)
        except BudgetExceeded:
            continue
        if drawn:
            loop = max(Window.rings(drawn), key=_needed(given).__le__)
            rows = [["."] * (cells[-1][1] + 1) for _ in range(cells[-1][0] + 1)]
            for kind, ((row, column), *_) in given:
                rows[row][column] = kind if kind in ("W", "B") else rows[row][column]
            crosses = [fact.edge for fact in given if fact.kind == "shut"]
            return Grid(["".join(row) for row in rows], [e for e in drawn if e[0] in loop], crosses), placed
    return None
