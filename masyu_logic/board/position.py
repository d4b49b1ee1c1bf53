"""The working position that rules read: a grid's bitboards, and what follows from them at a glance."""

from typing import NamedTuple

from ..model.geometry import Geometry, bits, lowest
from ..model.grid import Grid, Packed, pack, unpack
from .memory import Memory


class Facts(NamedTuple):
    """Cited pearls, lines and crosses, as masks."""

    pearls: int = 0
    lines: int = 0
    crosses: int = 0

    def __or__(self, other: "Facts") -> "Facts":
        return Facts(self[0] | other[0], self[1] | other[1], self[2] | other[2])


NO_FACTS = Facts()


class Board:
    """One position. Never changed once made, apart from its `memory`.

    `open` edges are undecided and touch no full cell. An edge that is neither open nor a line is shut.
    `required` is the cells that the loop must visit.
    `base` is the position the player sees, where this one was reached by supposing or by unseen steps.
    `since` is the open edges of an earlier position in which no rule fired, so that rules need look only at
    what has changed. It is None if no such position is known.
    """

    __slots__ = (
        "base", "black", "branches", "crosses", "full", "geometry", "lines", "memory", "open", "pearls",
        "required", "since", "visited", "white",
    )  # fmt: skip

    def __init__(
        self,
        geometry: Geometry,
        white: int,
        black: int,
        lines: int = 0,
        crosses: int = 0,
        earlier: Memory | None = None,
        base: "Board | None" = None,
        since: int | None = None,
    ) -> None:
        self.geometry, self.white, self.black = geometry, white, black
        self.lines, self.crosses, self.base, self.since = lines, crosses, base, since
        self.visited, self.full, self.branches = geometry.degrees(lines)
        self.pearls = white | black
        self.required = self.pearls | self.visited
        self.open = geometry.edges ^ (lines | crosses | geometry.around(self.full))
        self.memory = Memory(earlier)

    @classmethod
    def of(cls, grid: Grid) -> "Board":
        packed = pack(grid)
        return cls(packed.geometry, packed.white, packed.black, packed.lines, packed.crosses)

    @property
    def packed(self) -> Packed:
        geometry = self.geometry
        return Packed(geometry.width, geometry.height, self.white, self.black, self.lines, self.crosses)

    def grid(self) -> Grid:
        return unpack(self.packed)

    def after(self, lines: int, crosses: int) -> "Board":
        """The next position of a solve."""
        lines, crosses = self.lines | lines, self.crosses | crosses
        return Board(self.geometry, self.white, self.black, lines, crosses, self.memory.lasting())

    def with_pearls(self, white: int, black: int) -> "Board":
        """The same marks among more pearls."""
        return Board(self.geometry, white, black, self.lines, self.crosses, self.memory.lasting())

    def supposing(self, lines: int, crosses: int, base: "Board") -> "Board":
        """A position that the player does not see, reached from `base`."""
        lines, crosses = self.lines | lines, self.crosses | crosses
        return Board(self.geometry, self.white, self.black, lines, crosses, self.memory, base, self.since)

    def trying(self, lines: int, crosses: int) -> "Board":
        """A supposition on this board, after which rules look only at what it changes."""
        lines, crosses = self.lines | lines, self.crosses | crosses
        return Board(self.geometry, self.white, self.black, lines, crosses, self.memory, self, self.open)

    @property
    def pass_cost(self) -> int:
        """How much more costly a pass of the rules is on this board than on a small one."""
        return 1 + self.geometry.span // 700

    @property
    def ends(self) -> int:
        return self.visited ^ self.full

    @property
    def shut(self) -> int:
        return self.geometry.edges ^ (self.open | self.lines)

    def burden(self, facts: Facts) -> int:
        """How much a reader must take in. A fact that needs a step of its own weighs most."""
        pearls, lines, crosses = facts
        weight = pearls.bit_count() + lines.bit_count() + crosses.bit_count()
        if base := self.base:
            weight += 8 * ((lines & ~base.lines).bit_count() + (crosses & ~base.crosses).bit_count())
        return weight

    def why_shut(self, edge: int) -> Facts:
        """The lightest reason that an edge is shut: none for a wall, else a cross or a full cell."""
        geometry, bit = self.geometry, 1 << edge
        if not bit & geometry.edges:
            return NO_FACTS
        # Nothing is lighter than a cross that the player can see.
        if bit & (self.base or self).crosses:
            return Facts(0, 0, bit)
        choices = [Facts(0, 0, bit)] if bit & self.crosses else []
        for cell in geometry.ends(edge):
            if self.full >> cell & 1:
                choices.append(Facts(0, geometry.around(1 << cell) & self.lines, 0))
        return choices[0] if len(choices) == 1 else min(choices, key=self.burden)

    def why_all_shut(self, edges: int) -> Facts:
        facts = NO_FACTS
        for edge in bits(edges):
            facts |= self.why_shut(edge)
        return facts

    def witness(self, inside: int) -> tuple[int, Facts]:
        """A required cell outside these and close to them, with the pearl or line that requires it."""
        cells, near = self.required & ~inside, inside & self.geometry.cells
        if pearls := cells & self.pearls:
            while not near & pearls:
                near = self.geometry.widened(near)
            pearls &= near
            return lowest(pearls), Facts(pearls & -pearls)
        lines = self.geometry.around(cells) & self.lines
        line = 1 << lowest(lines & (self.base or self).lines or lines)
        return lowest(self.geometry.touched(line) & cells), Facts(0, line)
