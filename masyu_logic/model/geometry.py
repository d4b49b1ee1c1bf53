"""Where each cell, edge and corner of a board sits in a bitboard.

A cell is one bit. Rows are `stride` bits apart, with `REACH` spare columns and rows around the board, so a
shift by up to `REACH` cells lands on a wall and never wraps. An edge mask holds the edge to a cell's right
at the cell's bit, and the edge below it `span` bits higher. A corner has the bit of the cell to its
lower right.
"""

from collections.abc import Iterable
from functools import lru_cache

from .places import Cell, Cells, Edge, Edges

MAX_SIDE = 100
REACH = 4
_NO_CELLS, _NO_EDGES = Cells(), Edges()


def bits(mask: int) -> list[int]:
    """The positions of the set bits, lowest first."""
    found = []
    while mask:
        top = mask.bit_length() - 1
        found.append(top)
        mask ^= 1 << top
    found.reverse()
    return found


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


@lru_cache(maxsize=4096)
def _edge(index: int, span: int, stride: int) -> Edge:
    down, index = divmod(index, span)
    row, column = cell = divmod(index - REACH * stride - REACH, stride)
    return cell, (row + down, column + 1 - down)


class Geometry:
    """The masks and index arithmetic for one size of board."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stride = stride = width + REACH
        self.origin = REACH * stride + REACH
        self.span = (height + 2 * REACH + 1) * stride
        self.plane = (1 << self.span) - 1
        self.cells = self._rectangle(width, height)
        self.across = self._rectangle(width - 1, height)
        self.down = self._rectangle(width, height - 1)
        self.edges = self.across | self.down << self.span
        self.inner_corners = self._rectangle(width - 1, height - 1) << (stride + 1)
        self.corners = self._rectangle(width + 1, height + 1)
        self.rim_corners = self.corners ^ self.inner_corners

    def _rectangle(self, width: int, height: int) -> int:
        return sum(((1 << width) - 1) << (self.origin + row * self.stride) for row in range(height))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def index(self, cell: Cell) -> int:
        return self.origin + cell[0] * self.stride + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index - self.origin, self.stride)

    def distance(self, a: int, b: int) -> int:
        """The steps from one cell index to another."""
        row, column = divmod(a - self.origin, self.stride)
        other_row, other_column = divmod(b - self.origin, self.stride)
        return abs(row - other_row) + abs(column - other_column)

    def distance_to(self, cell: int, cells: int) -> int:
        """The steps from a cell index to the nearest of these cells."""
        if cells.bit_count() == 1:
            return self.distance(cell, cells.bit_length() - 1)
        return min([self.distance(cell, other) for other in bits(cells)])

    def widened(self, cells: int) -> int:
        """These cells and their neighbours."""
        return (cells | cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride) & self.cells

    def spread(self, places: int, steps: int) -> int:
        """The cells or corners within so many steps of these, on the board or off it."""
        stride = self.stride
        for _ in range(steps):
            places |= places << 1 | places >> 1 | places << stride | places >> stride
        return places

    def between(self, a: int, b: int) -> int:
        """The index of the edge that joins two neighbouring cell indexes."""
        low = a if a < b else b
        return low if a + b - 2 * low == 1 else low + self.span

    def edge_index(self, edge: Edge) -> int:
        return self.between(self.index(edge[0]), self.index(edge[1]))

    def ends(self, edge: int) -> tuple[int, int]:
        """The cell indexes that an edge joins."""
        return (edge, edge + 1) if edge < self.span else (edge - self.span, edge - self.span + self.stride)

    def sides(self, edge: int) -> tuple[int, int]:
        """The corner indexes that an edge separates."""
        if edge < self.span:
            return edge + 1, edge + 1 + self.stride
        return (left := edge - self.span + self.stride), left + 1

    def edge(self, index: int) -> Edge:
        return _edge(index, self.span, self.stride)

    def cell_mask(self, cells: Iterable[Cell]) -> int:
        return sum(1 << index for index in {self.index(cell) for cell in cells})

    def edge_mask(self, edges: Iterable[Edge]) -> int:
        return sum(1 << index for index in {self.edge_index(edge) for edge in edges})

    def cells_in(self, mask: int) -> tuple[Cell, ...]:
        return Cells(map(self.cell, bits(mask))) if mask else _NO_CELLS

    def edges_in(self, mask: int) -> tuple[Edge, ...]:
        if not mask:
            return _NO_EDGES
        found = []
        while mask:
            top = mask.bit_length() - 1
            mask ^= 1 << top
            found.append(_edge(top, self.span, self.stride))
        found.sort()
        return Edges(found)

    def touched(self, edges: int) -> int:
        """The cells at either end of these edges."""
        across, down = edges & self.plane, edges >> self.span
        return across | across << 1 | down | down << self.stride

    def edges_at(self, corners: int) -> int:
        """The edges with one of these corners on a side."""
        stride = self.stride
        return (
            (corners | corners >> stride) >> 1 | (corners | corners >> 1) >> stride << self.span
        ) & self.edges

    def around(self, cells: int) -> int:
        """The edges with an end in these cells."""
        return (cells | cells >> 1 | (cells | cells >> self.stride) << self.span) & self.edges

    def within(self, cells: int) -> int:
        """The edges with both ends in these cells."""
        return (cells & cells >> 1 | (cells & cells >> self.stride) << self.span) & self.edges

    def rim(self, cells: int) -> int:
        """The edges with exactly one end in these cells."""
        return (cells ^ cells >> 1 | (cells ^ cells >> self.stride) << self.span) & self.edges

    def outline(self, squares: int) -> int:
        """The edges round these squares. A square lies between four cells, and has the top left one's bit."""
        return squares ^ squares << self.stride | (squares ^ squares << 1) << self.span

    def squares_between(self, edges: int, others: int) -> int:
        """The squares with one of `edges` on a side and one of `others` on the opposite side."""
        level = edges & others >> self.stride | others & edges >> self.stride
        upright = edges & others >> 1 | others & edges >> 1
        return (level & self.plane | upright >> self.span) & self.across & self.down

    def degrees(self, edges: int) -> tuple[int, int, int]:
        """The cells with at least one, two and three of these edges."""
        right, down = edges & self.plane, edges >> self.span
        left, up = right << 1, down << self.stride
        some_across, both_across, some_down, both_down = left | right, left & right, up | down, up & down
        two = both_across | both_down | some_across & some_down
        return some_across | some_down, two, both_across & some_down | both_down & some_across

    def flood(self, seeds: int, edges: int, goals: int = 0) -> int:
        """The cells that these edges connect to the seeds, or only enough of them to hold all the goals."""
        across, down, stride = edges & self.plane, edges >> self.span, self.stride
        while True:
            # The carry of an addition runs along a whole row of edges at once.
            grown = seeds | (across + (seeds & across)) ^ across | seeds >> 1 & across
            grown |= (grown & down) << stride | grown >> stride & down
            if grown == seeds or (goals and grown & goals == goals):
                return grown
            seeds = grown

    def pieces(self, edges: int) -> list[int]:
        """The cells of each connected piece of these edges."""
        found, rest = [], self.touched(edges)
        while rest:
            found.append(self.flood(rest & -rest, edges))
            rest ^= found[-1]
        return found


@lru_cache(maxsize=256)
def geometry_of(width: int, height: int) -> Geometry:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise ValueError(f"a board is from 1x1 to {MAX_SIDE}x{MAX_SIDE}, not {width}x{height}")
    return Geometry(width, height)
