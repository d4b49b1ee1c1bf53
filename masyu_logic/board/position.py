"""The working position that rules read: a grid's bitboards, and what follows from them at a glance."""

from typing import Any, NamedTuple

from ..model.geometry import Geometry, bits, lowest
from ..model.grid import Grid, Packed, pack, unpack


class Facts(NamedTuple):
    """Cited pearls, lines and crosses, as masks."""

    pearls: int = 0
    lines: int = 0
    crosses: int = 0

    def __or__(self, other: "Facts") -> "Facts":
        return Facts(self[0] | other[0], self[1] | other[1], self[2] | other[2])


NO_FACTS = Facts()


class Board:
    """One position. Never changed once made, apart from what is worked out about it.

    `memo` holds answers for this board alone. `kept` holds those that later boards update, and no board.

    `open` edges are undecided and touch no full cell. An edge that is neither open nor a line is shut.
    `parent` is the position before, from which paths and colours are updated instead of rebuilt.
    `base` is the position the player sees, where this one was reached by supposing or by unseen steps.
    `since` is the open edges of an earlier position in which no rule fired, so that rules need look only at
    what has changed. It is None if no such position is known.
    """

    __slots__ = (
        "base",
        "black",
        "branches",
        "crosses",
        "full",
        "geometry",
        "kept",
        "lines",
        "memo",
        "open",
        "parent",
        "since",
        "visited",
        "white",
    )  # fmt: skip

    def __init__(
        self,
        geometry: Geometry,
        white: int,
        black: int,
        lines: int = 0,
        crosses: int = 0,
        parent: "Board | None" = None,
        base: "Board | None" = None,
        since: int | None = None,
    ) -> None:
        self.geometry, self.white, self.black, self.lines, self.crosses = (
            geometry,
            white,
            black,
            lines,
            crosses,
        )
        self.parent, self.base, self.since = parent, base, since
        self.visited, self.full, self.branches = geometry.degrees(lines)
        self.open = geometry.edges ^ (lines | crosses | geometry.around(self.full))
        self.memo: dict[object, Any] = {}
        self.kept: dict[object, Any] = {}

    @classmethod
    def of(cls, grid: Grid) -> "Board":
        packed = pack(grid)
        return cls(packed.geometry, packed.white, packed.black, packed.lines, packed.crosses)

    def grid(self) -> Grid:
        geometry = self.geometry
        return unpack(
            Packed(geometry.width, geometry.height, self.white, self.black, self.lines, self.crosses)
        )

    def after(self, lines: int, crosses: int) -> "Board":
        """The next position of a solve. It keeps what was worked out so far, but not the boards before."""
        board = Board(self.geometry, self.white, self.black, self.lines | lines, self.crosses | crosses)
        board.parent = past = Board.__new__(Board)
        past.parent = None
        past.kept = {**self.parent.kept, **self.kept} if self.parent else self.kept
        return board

    def forget(self) -> None:
        """Let go of all that was worked out, for a board that is held long after its turn."""
        self.memo, self.kept, self.parent = {}, {}, None

    def with_pearls(self, white: int, black: int) -> "Board":
        """The same marks among more pearls."""
        board = self.after(0, 0)
        board.white, board.black = white, black
        return board

    def supposing(self, lines: int, crosses: int, base: "Board") -> "Board":
        """A position that the player does not see, reached from `base`."""
        return Board(
            self.geometry,
            self.white,
            self.black,
            self.lines | lines,
            self.crosses | crosses,
            self,
            base,
            self.since,
        )

    def trying(self, lines: int, crosses: int) -> "Board":
        """A supposition on this board, after which rules look only at what it changes."""
        lines, crosses = self.lines | lines, self.crosses | crosses
        return Board(self.geometry, self.white, self.black, lines, crosses, self, self, self.open)

    def follows(self, other: "Board") -> bool:
        """Whether this is the other position, or one with more marks."""
        same_pearls = self.white == other.white and self.black == other.black
        return same_pearls and not (other.lines & ~self.lines or other.crosses & ~self.crosses)

    def inherited(self, key: object) -> Any:
        """The latest value that an earlier position kept under `key`, or None."""
        board = self.parent
        while board is not None:
            if key in board.kept:
                return board.kept[key]
            board = board.parent
        return None

    @property
    def ends(self) -> int:
        return self.visited ^ self.full

    @property
    def required(self) -> int:
        """The cells that the loop must visit."""
        return self.white | self.black | self.visited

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
        if pearls := cells & (self.white | self.black):
            while not near & pearls:
                near = self.geometry.widened(near)
            pearls &= near
            return lowest(pearls), Facts(pearls & -pearls)
        lines = self.geometry.around(cells) & self.lines
        line = 1 << lowest(lines & (self.base or self).lines or lines)
        return lowest(self.geometry.touched(line) & cells), Facts(0, line)
