"""The immutable board."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import attrs

from .geometry import Geometry, geometry_of
from .marks import Premises
from .places import DIRECTIONS, Cell, Edge, as_cell, as_edge, cell_name, edges_to_json
from .text_art import picture

EdgeLike = Sequence[Sequence[int]]


class Packed(NamedTuple):
    """A grid's bitboards, laid out by `Geometry`."""

    width: int
    height: int
    white: int
    black: int
    lines: int = 0
    crosses: int = 0

    @property
    def geometry(self) -> Geometry:
        return geometry_of(self.width, self.height)

    @property
    def pearls(self) -> int:
        return self.white | self.black

    @property
    def required(self) -> int:
        """The cells that the loop must visit."""
        return self.pearls | self.geometry.touched(self.lines)


@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Grid:
    """Pearls and a player's marks, legal or not. Frozen, hashable, picklable and equal by value.

    Args:
        rows: One string a row: ``W`` a white pearl, ``B`` a black one, ``.`` an empty cell.
        lines: The edges drawn, each a pair of neighbouring ``(row, column)`` cells, from 0.
        crosses: The edges ruled out.

    Raises:
        ValueError: The rows are ragged or too large, or an edge is off the board or both line and cross.
    """

    _packed: Packed

    def __init__(
        self, rows: Sequence[str], lines: Iterable[EdgeLike] = (), crosses: Iterable[EdgeLike] = ()
    ) -> None:
        pearls = _pack_rows(rows)
        drawn, crossed = _pack_marks(pearls.geometry, lines, crosses)
        object.__setattr__(self, "_packed", pearls._replace(lines=drawn, crosses=crossed))

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._packed.width

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._packed.height

    @property
    def rows(self) -> tuple[str, ...]:
        """The pearls, one string of ``.WB`` a row."""
        rows = [["."] * self.width for _ in range(self.height)]
        for letter, cells in (("W", self.whites), ("B", self.blacks)):
            for row, column in cells:
                rows[row][column] = letter
        return tuple(map("".join, rows))

    @property
    def whites(self) -> tuple[Cell, ...]:
        """The white pearls, in reading order."""
        return self._packed.geometry.cells_in(self._packed.white)

    @property
    def blacks(self) -> tuple[Cell, ...]:
        """The black pearls, in reading order."""
        return self._packed.geometry.cells_in(self._packed.black)

    @property
    def lines(self) -> tuple[Edge, ...]:
        """The edges drawn, sorted."""
        return self._packed.geometry.edges_in(self._packed.lines)

    @property
    def crosses(self) -> tuple[Edge, ...]:
        """The edges ruled out, sorted."""
        return self._packed.geometry.edges_in(self._packed.crosses)

    @property
    def id(self) -> str:
        """Twelve hex digits derived from the pearls alone, the same under all eight symmetries, for ever."""
        return hashlib.sha256("/".join(min(row_images(self.rows))).encode()).hexdigest()[:12]

    def pearl(self, cell: Cell) -> Literal["W", "B"] | None:
        """The pearl on a cell. None for an empty cell, or one off the board."""
        geometry = self._packed.geometry
        bit = 1 << geometry.index(cell) if geometry.holds(cell) else 0
        return "W" if self._packed.white & bit else "B" if self._packed.black & bit else None

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells on the board that share a side with this one."""
        near = ((cell[0] + down, cell[1] + right) for down, right in DIRECTIONS)
        return tuple(filter(self._packed.geometry.holds, near))

    def is_line(self, a: Cell, b: Cell) -> bool:
        """Whether a line joins two neighbouring cells."""
        return bool(self._packed.lines & self._bit(a, b))

    def is_cross(self, a: Cell, b: Cell) -> bool:
        """Whether the edge between two neighbouring cells is crossed out."""
        return bool(self._packed.crosses & self._bit(a, b))

    def lines_at(self, cell: Cell) -> tuple[Edge, ...]:
        """The lines that touch a cell."""
        return tuple(as_edge((cell, other)) for other in self.neighbours(cell) if self.is_line(cell, other))

    def why_blocked(self, a: Cell, b: Cell) -> Premises | None:
        """What shuts an edge: a wall (no premises), a cross, or a full cell's two lines. None if nothing."""
        if not self._bit(a, b):
            return Premises()
        if self.is_cross(a, b):
            return Premises(crosses=[(a, b)])
        if not self.is_line(a, b):
            for lines in (self.lines_at(a), self.lines_at(b)):
                if len(lines) >= 2:
                    return Premises(lines=lines[:2])
        return None

    def _bit(self, a: Cell, b: Cell) -> int:
        geometry, edge = self._packed.geometry, as_edge((a, b))
        return 1 << geometry.edge_index(edge) if all(map(geometry.holds, edge)) else 0

    def with_line(self, a: Cell, b: Cell) -> "Grid":
        """A new grid with a line between two neighbouring cells, in place of any cross."""
        return self.with_marks(lines=[(a, b)])

    def with_cross(self, a: Cell, b: Cell) -> "Grid":
        """A new grid with a cross between two neighbouring cells, in place of any line."""
        return self.with_marks(crosses=[(a, b)])

    def with_unused(self, cell: Cell) -> "Grid":
        """A new grid with every edge of a cell crossed out."""
        cell = _on_board(self._packed.geometry, as_cell(cell))
        return self.with_marks(crosses=[(cell, other) for other in self.neighbours(cell)])

    def with_marks(self, lines: Iterable[EdgeLike] = (), crosses: Iterable[EdgeLike] = ()) -> "Grid":
        """A new grid with these lines and crosses, each in place of the edge's old mark."""
        old = self._packed
        drawn, crossed = _pack_marks(old.geometry, lines, crosses)
        return unpack(
            old._replace(lines=old.lines & ~crossed | drawn, crosses=old.crosses & ~drawn | crossed)
        )

    def without_mark(self, a: Cell, b: Cell) -> "Grid":
        """A new grid with the edge between two neighbouring cells undecided."""
        return self.without_marks([(a, b)])

    def without_marks(self, edges: Iterable[EdgeLike] | None = None) -> "Grid":
        """A new grid with these edges undecided; by default all of them, leaving the bare puzzle."""
        old = self._packed
        kept = 0 if edges is None else ~_pack_edges(old.geometry, edges)
        return unpack(old._replace(lines=old.lines & kept, crosses=old.crosses & kept))

    def with_pearl(self, cell: Cell, pearl: Literal["W", "B"] | None) -> "Grid":
        """A new grid with this pearl on a cell, or with none there. The marks stay."""
        if pearl not in ("W", "B", None):
            raise ValueError(f'a pearl is "W", "B" or None, not {pearl!r:.40}')
        old = self._packed
        bit = 1 << old.geometry.index(_on_board(old.geometry, as_cell(cell)))
        white, black = old.white & ~bit | bit * (pearl == "W"), old.black & ~bit | bit * (pearl == "B")
        return unpack(old._replace(white=white, black=black))

    def rotated(self, quarter_turns: int = 1) -> "Grid":
        """A new grid, turned clockwise with its marks."""
        grid = self
        for _ in range(quarter_turns % 4):
            grid = grid._quarter_turned()
        return grid

    def reflected(self) -> "Grid":
        """A new grid, mirrored left to right with its marks."""
        return self._moved([row[::-1] for row in self.rows], lambda r, c: (r, self.width - 1 - c))

    def _quarter_turned(self) -> "Grid":
        return self._moved(_turned(self.rows), lambda r, c: (c, self.height - 1 - r))

    def _moved(self, rows: Sequence[str], move: Callable[[int, int], Cell]) -> "Grid":
        return Grid(rows, *([(move(*a), move(*b)) for a, b in edges] for edges in (self.lines, self.crosses)))

    def to_dict(self) -> dict[str, Any]:
        """The grid as JSON data."""
        return {
            "rows": list(self.rows),
            "lines": edges_to_json(self.lines),
            "crosses": edges_to_json(self.crosses),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Grid":
        """The inverse of :meth:`to_dict`. Only ``rows`` is required; other keys are ignored."""
        if not isinstance(data, Mapping) or "rows" not in data:
            raise ValueError('a grid is an object with "rows"')
        for key in ("lines", "crosses"):
            if not isinstance(data.get(key, ()), list | tuple):
                raise ValueError(f'"{key}" must be a list of edges')
        return cls(data["rows"], data.get("lines", ()), data.get("crosses", ()))

    def __reduce__(self) -> tuple[Any, ...]:
        # By public values, so that a stored pickle does not depend on the bit layout.
        return Grid, (self.rows, list(self.lines), list(self.crosses))

    def __repr__(self) -> str:
        marks = (("lines", self.lines), ("crosses", self.crosses))
        return f"Grid({list(self.rows)}{''.join(f', {key}={list(edges)}' for key, edges in marks if edges)})"

    def __str__(self) -> str:
        return picture(self.rows, self.lines, self.crosses)

    def _repr_svg_(self) -> str:
        from ..drawing import svg

        return svg(self)


def pack(grid: Grid) -> Packed:
    if not isinstance(grid, Grid):
        raise TypeError(f"expected a Grid, not {type(grid).__name__}; {_way_to_a_grid(grid)}")
    return grid._packed


def _way_to_a_grid(value: object) -> str:
    if hasattr(value, "grid"):
        return "pass its .grid"
    return "Grid.from_dict reads JSON data" if isinstance(value, dict) else "masyu_logic.parse reads text"


def unpack(packed: Packed) -> Grid:
    grid = object.__new__(Grid)
    object.__setattr__(grid, "_packed", packed)
    return grid


def row_images(rows: Sequence[str]) -> list[tuple[str, ...]]:
    """The rows under all eight symmetries: image `2 * n + m` is `n` quarter turns, then `m` reflections."""
    images, turned = [], tuple(rows)
    for _ in range(4):
        images += [turned, tuple(row[::-1] for row in turned)]
        turned = _turned(turned)
    return images


def _turned(rows: Sequence[str]) -> tuple[str, ...]:
    return tuple(map("".join, zip(*rows[::-1], strict=True)))


_WHITE_DIGITS, _BLACK_DIGITS = str.maketrans(".WB", "010"), str.maketrans(".WB", "001")


def _pack_rows(rows: Sequence[str]) -> Packed:
    if not isinstance(rows, list | tuple) or not rows or not all(isinstance(row, str) for row in rows):
        raise ValueError('"rows" must be a list of one or more strings')
    geometry = geometry_of(len(rows[0]), len(rows))
    for number, row in enumerate(rows):
        if len(row) != geometry.width:
            raise ValueError(f"row {number + 1} has {len(row)} cells, {geometry.width} expected")
        if stray := row.lstrip(".WB"):
            raise ValueError(f"{stray[0]!r} at {cell_name((number, len(row) - len(stray)))} is not . W or B")
    backwards = "".join(row.ljust(geometry.stride, ".") for row in rows)[::-1]
    white, black = (int(backwards.translate(t), 2) << geometry.origin for t in (_WHITE_DIGITS, _BLACK_DIGITS))
    return Packed(geometry.width, geometry.height, white, black)


def _pack_marks(
    geometry: Geometry, lines: Iterable[EdgeLike], crosses: Iterable[EdgeLike]
) -> tuple[int, int]:
    drawn, crossed = _pack_edges(geometry, lines), _pack_edges(geometry, crosses)
    if both := drawn & crossed:
        a, b = geometry.edges_in(both)[0]
        raise ValueError(f"the edge {cell_name(a)}-{cell_name(b)} is both a line and a cross")
    return drawn, crossed


def _pack_edges(geometry: Geometry, edges: Iterable[EdgeLike]) -> int:
    return geometry.edge_mask(
        (_on_board(geometry, a), _on_board(geometry, b)) for a, b in map(as_edge, edges)
    )


def _on_board(geometry: Geometry, cell: Cell) -> Cell:
    if not geometry.holds(cell):
        raise ValueError(f"cell {list(cell)} is off the {geometry.width}x{geometry.height} board")
    return cell
