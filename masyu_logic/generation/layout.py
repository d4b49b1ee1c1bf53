"""Laying a loop that fills the board and has room for many pearls.

The loop changes by flipping the four edges round a square. A change that makes it less attractive is kept
now and then, so that it can keep moving.
"""

from ..board.budget import Budget
from ..model.geometry import Geometry, bits
from .rng import Rng

# What a visited cell and a place for a pearl are worth. Blacks need straight runs, which are rare by chance.
_CELL_WORTH, _WHITE_WORTH, _BLACK_WORTH = 2, 1, 3
_FLIPS_A_UNIT = 12


class Layout:
    def __init__(self, geometry: Geometry, rng: Rng, budget: Budget, symmetric: bool, full: bool) -> None:
        self.geometry, self._rng, self._budget = geometry, rng, budget
        self._symmetric, self._full = symmetric, full
        self._squares = geometry.across & geometry.down

    def fresh(self) -> int:
        geometry = self.geometry
        if self._full:
            return self.shaken(self._comb(), geometry.cells, sweeps=12)
        # Growing from a random tree leaves no trace of a starting shape.
        lines = geometry.outline(1 << self._rng.choice(bits(self._squares)))
        while buds := self._buds(lines):
            for square in self._rng.shuffled(bits(buds))[: 1 + buds.bit_count() // 3]:
                lines = self._bent(lines, square) or lines
        return self.shaken(lines, geometry.cells, sweeps=12)

    def pearls(self, lines: int) -> tuple[int, int]:
        """Every white and black pearl that the loop allows."""
        geometry = self.geometry
        stride = geometry.stride
        right, down = lines & geometry.plane, lines >> geometry.span
        left, up = right << 1, down << stride
        level, upright = left & right, up & down
        white = level & ~(level << 1 & level >> 1) | upright & ~(upright << stride & upright >> stride)
        black = (right & level >> 1 | left & level << 1) & (down & upright >> stride | up & upright << stride)
        if self._symmetric:
            paired = self._opposite(white | black)
            return white & paired, black & paired
        return white, black

    def with_partners(self, cells: int) -> int:
        """These cells, and any whose pearls must come and go with theirs."""
        return cells | self._opposite(cells) if self._symmetric else cells

    def _opposite(self, cells: int) -> int:
        """The cells that a half turn of the board moves these to."""
        geometry = self.geometry
        return int(f"{cells:0{geometry.cells.bit_length() + geometry.origin}b}"[::-1], 2)

    def fills_board(self, lines: int) -> bool:
        """Whether the loop visits three cells in four, and every row and column."""
        cells = self.geometry.cells_in(self.geometry.touched(lines))
        rows, columns = ({cell[axis] for cell in cells} for axis in (0, 1))
        area = self.geometry.width * self.geometry.height
        return 4 * len(cells) >= 3 * area and len(rows) * len(columns) == area

    def shaken(self, lines: int, cells: int, sweeps: int) -> int:
        """The loop after some random changes at these cells."""
        rng, move = self._rng, self._rewired if self._full else self._bent
        squares = bits((cells | cells >> self.geometry.stride + 1) & self._squares)
        self._budget.spend(1 + sweeps * len(squares) * (10 if self._full else 1) // _FLIPS_A_UNIT)
        worth = self._worth(lines)
        for _ in range(sweeps * len(squares)):
            if changed := move(lines, rng.choice(squares)):
                loss = worth - self._worth(changed)
                if loss <= 0 or rng.fraction() * (1 << loss) < 1:
                    lines, worth = changed, worth - loss
        return lines

    def _worth(self, lines: int) -> int:
        white, black = self.pearls(lines)
        return (
            _CELL_WORTH * lines.bit_count()
            + _WHITE_WORTH * white.bit_count()
            + _BLACK_WORTH * black.bit_count()
        )

    def _buds(self, lines: int) -> int:
        """The squares with one line on them and two empty cells: flipping one lengthens the loop."""
        geometry = self.geometry
        free = geometry.cells & ~geometry.touched(lines)
        return geometry.squares_between(lines, geometry.within(free))

    def _bent(self, lines: int, square: int) -> int:
        """The loop with one square flipped, or 0 if that is not a loop."""
        geometry = self.geometry
        outline = geometry.outline(1 << square)
        shared = lines & outline
        if shared in (0, outline, outline & geometry.plane, outline & ~geometry.plane):
            return 0
        changed = lines ^ outline
        return 0 if geometry.degrees(changed)[2] else changed

    def _rewired(self, lines: int, square: int) -> int:
        """A loop through the same cells: split at this square, and joined again nearby. 0 if impossible."""
        geometry = self.geometry
        outline = geometry.outline(1 << square)
        if lines & outline not in (outline & geometry.plane, outline & ~geometry.plane):
            return 0
        split = lines ^ outline
        one = split & geometry.around(geometry.flood(1 << square, split))
        near = geometry.widened(geometry.widened(geometry.widened(1 << square))) ^ 1 << square
        bridges = geometry.squares_between(one, split ^ one) & near
        return split ^ geometry.outline(1 << self._rng.choice(bits(bridges))) if bridges else 0

    def _comb(self) -> int:
        """A loop through every cell of a board with an even side."""
        geometry = self.geometry
        tooth_axis = 0 if geometry.height % 2 == 0 else 1
        squares = geometry.cells_in(self._squares)
        return geometry.outline(
            geometry.cell_mask(s for s in squares if s[tooth_axis] % 2 == 0 or not s[1 - tooth_axis])
        )
