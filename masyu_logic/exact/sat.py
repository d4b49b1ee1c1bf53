"""The exact solver: one variable an edge, and cuts added against sub-loops as they turn up.

The clauses say that each cell has no lines or two, and state each pearl's rule. A model is therefore a set of
loops that satisfy the pearls, but perhaps not one loop. `find` first tries to merge the loops through the
empty space between them. If that fails, it adds a cut for each: a clause that some edge on the rim of that
loop's cells is a line. The cut excludes this model and no single loop, so repeating ends at a solution or at
a proof that there is none.

It shares nothing with the techniques, so that each checks the other. It is imported on first use.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations
from typing import Self

from pysat.card import ITotalizer

from ..board.budget import Budget
from ..board.legality import is_solved
from ..model.errors import BudgetExceeded
from ..model.geometry import Geometry, bits, lowest
from ..model.grid import Packed
from .cadical import Cadical
from .joining import join_loops

_PROPAGATIONS_A_UNIT = 200
# A conflict costs more on a larger board, so a slice of the search is so many conflicts times edges.
_SLICE = 500_000
_FEW_LOOPS = 40


class _Template:
    """The variables and pearl-free clauses of one board size."""

    def __init__(self, geometry: Geometry) -> None:
        self.edges = bits(geometry.edges)
        self.variable = {edge: number for number, edge in enumerate(self.edges, 1)}
        self.wall = len(self.edges) + 1  # always false
        self.ways: dict[int, list[int]] = {}
        self.degree: dict[int, list[list[int]]] = {}
        for cell in bits(geometry.cells):
            near = [cell, cell + geometry.span, cell - 1, cell - geometry.stride + geometry.span]
            far = [
                cell + 1,
                cell + geometry.stride + geometry.span,
                cell - 2,
                cell - 2 * geometry.stride + geometry.span,
            ]
            self.ways[cell] = [self.variable.get(edge, self.wall) for edge in near + far]
            real = [way for way in self.ways[cell][:4] if way != self.wall]
            self.degree[cell] = [[-way for way in three] for three in combinations(real, 3)]
            self.degree[cell] += [[-way if way == one else way for way in real] for one in real]


_template = lru_cache(maxsize=16)(_Template)


def pearl_clauses(ways: list[int], white: bool) -> list[list[int]]:
    right, down, left, up, right2, down2, left2, up2 = ways
    if white:
        return [
            [right, down], [-right, -down], [-right, left], [right, -left], [-down, up], [down, -up],
            [-right, -right2, -left2], [-down, -down2, -up2],
        ]  # fmt: skip
    return [
        [right, left], [-right, -left], [down, up], [-down, -up],
        [-right, right2], [-left, left2], [-down, down2], [-up, up2],
    ]  # fmt: skip


class LoopSolver:
    """The single loops that extend a position. Loops are masks of lines."""

    def __init__(self, position: Packed, budget: Budget) -> None:
        self._position, self._budget = position, budget
        self._geometry = geometry = position.geometry
        self._template = template = _template(geometry)
        self._required = position.required
        self._round_cost = 5 + len(template.edges) // 20
        self._propagations = 0
        self._excluded: set[int] = set()
        self._top, self._inside = template.wall, dict[int, int]()
        clauses = [
            [-template.wall],
            *([literal] for literal in self.literals(position.lines, position.crosses)),
        ]
        for pearls, white in ((position.white, True), (position.black, False)):
            for cell in bits(pearls):
                clauses += pearl_clauses(template.ways[cell], white)
        for cell in bits(geometry.cells & ~position.pearls):
            clauses += template.degree[cell]
        if not self._required:
            clauses.append([template.wall, *template.variable.values()])
        self._sat = Cadical(clauses)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sat.close()

    def literals(self, lines: int, crosses: int = 0) -> list[int]:
        variable = self._template.variable
        return [variable[edge] for edge in bits(lines)] + [-variable[edge] for edge in bits(crosses)]

    def loops(self) -> Iterator[int]:
        while (loop := self.find()) is not None:
            yield loop
            self._excluded.add(loop)
            self._sat.add_clause(self.literals(0, loop))

    def find_unlike(self, loop: int, edges: int) -> int | None:
        """A loop that differs from this one on some of these edges. Later calls are bound by that too."""
        unlike = self.literals(edges & ~loop, edges & loop)
        self._sat.add_clause([self._template.wall, *unlike])
        return self.find(keep=(edges & ~loop, edges & loop))

    def find_keeping(self, lines: int, crosses: int) -> int | None:
        return self.find(self.literals(lines, crosses), (lines, crosses))

    def find_closest(self, lines: int, crosses: int, most: int) -> int | None:
        """A loop that breaks as few of these marks as possible; None if that is more than `most`."""
        kept, doubted, limit = self.literals(lines, crosses), list[int](), list[int]()
        for broken in range(1, most + 2):
            if (loop := self.find(kept + limit, (lines, crosses))) is not None:
                return self._keeping_earliest(loop, lines, crosses, kept + limit)
            core = self._sat.core
            doubted += [-literal for literal in kept if literal in core]
            kept = [literal for literal in kept if literal not in core]
            with ITotalizer(doubted, broken, self._top) as count:
                self._sat.append_formula(count.cnf.clauses)
                self._top, limit = max(self._top, count.top_id), [-over for over in count.rhs[broken:][:1]]
        return None

    def _keeping_earliest(self, loop: int, lines: int, crosses: int, assume: list[int]) -> int:
        """Of the loops that are as close, one that keeps the earliest marks, lines first.

        Then the answer does not depend on which of them the solver meets first.
        """
        with suppress(BudgetExceeded):
            for edge, literal in zip(
                [*bits(lines), *bits(crosses)], self.literals(lines, crosses), strict=True
            ):
                if (loop ^ lines) >> edge & 1:
                    loop = self.find([*assume, literal], (lines, crosses)) or loop
                if not (loop ^ lines) >> edge & 1:
                    assume.append(literal)
        return loop

    def find(self, assume: Sequence[int] = (), keep: tuple[int, int] = (0, 0)) -> int | None:
        """A loop, or None. Of the lines and crosses to `keep`, it has all that the SAT model had."""
        geometry, counts = self._geometry, (0, 0)
        while self._satisfiable(assume):
            position, model = self._position, self._sat.model
            lines = _mask(
                [edge for edge, value in zip(self._template.edges, model, strict=False) if value > 0]
            )
            loops = geometry.pieces(lines)
            if len(loops) == 1:
                return lines
            fixed = position._replace(
                lines=position.lines | keep[0] & lines, crosses=position.crosses | keep[1] & ~lines
            )
            required = self._required | geometry.touched(fixed.lines)
            needed = [loop for loop in loops if loop & required] or loops[:1]
            joined, apart = join_loops(fixed, lines & geometry.around(sum(needed)), needed)
            broken = joined & fixed.crosses or fixed.lines & ~joined
            if (
                len(apart) == 1
                and not broken
                and joined not in self._excluded
                and is_solved(position._replace(lines=joined))
            ):
                return joined
            if len(loops) > _FEW_LOOPS and 1 < len(apart) < len(loops) // 2:
                # Cutting every loop would scatter the next model. Keep the merges; cut what resisted.
                self._sat.set_phases(self.literals(joined, geometry.edges ^ joined))
                if counts == (len(loops), len(apart)):
                    self._prefer_sides(joined)
                lines, loops, counts = joined, apart, (len(loops), len(apart))
            self._cut(lines, loops)
        return None

    def _prefer_sides(self, lines: int) -> None:
        """The sides' old values can bring one model back for ever. Always doing this slows dense boards."""
        geometry, within = self._geometry, 0
        for _ in range(geometry.height):
            within = (within ^ (lines & geometry.plane) << 1) << geometry.stride
        self._sat.set_phases([side if within >> at & 1 else -side for at, side in self._inside.items()])

    def _satisfiable(self, assume: Sequence[int]) -> bool:
        while True:
            self._budget.spend(self._round_cost)
            answer = self._sat.solve(assume, 100 + _SLICE // self._template.wall)
            spent, self._propagations = self._propagations, self._sat.propagations
            self._budget.spend((self._propagations - spent) // _PROPAGATIONS_A_UNIT)
            if answer is not None:
                return answer
            if not self._inside:
                self._add_sides()

    def _add_sides(self) -> None:
        """Say that a line has the inside on exactly one side.

        That is redundant, and slows most puzzles, but without it a parity argument takes exponential time.
        """
        geometry, wall = self._geometry, self._template.wall
        inside = {corner: number for number, corner in enumerate(bits(geometry.inner_corners), self._top + 1)}
        self._top, self._inside = self._top + len(inside), inside
        for edge, line in self._template.variable.items():
            a, b = (inside.get(corner, wall) for corner in geometry.sides(edge))
            self._sat.append_formula([[-line, a, b], [-line, -a, -b], [line, -a, b], [line, a, -b]])

    def _cut(self, lines: int, loops: list[int]) -> None:
        """A loop that visits these cells and some other must cross their rim."""
        geometry, variable = self._geometry, self._template.variable
        for cells in loops:
            self._budget.spend(self._round_cost // 5)
            own = lines & geometry.around(cells)
            clause = self.literals(geometry.rim(cells))
            if not cells & self._required:
                clause.append(-variable[lowest(own)])
            if not self._required & ~cells:
                clause.append(-variable[lowest(lines ^ own)])
            self._sat.add_clause(clause)


def _mask(indexes: list[int]) -> int:
    digits = bytearray(b"0") * (indexes[-1] + 1)
    for index in indexes:
        digits[index] = 49
    return int(digits[::-1], 2)
