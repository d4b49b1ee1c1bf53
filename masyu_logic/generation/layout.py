"""Laying a loop that fills the board and has room for many pearls.

The loop changes by flipping the edges round a small rectangle. A change that makes it less attractive is kept
now and then, so that it can keep moving.
"""

from functools import lru_cache
from typing import NamedTuple

from ..board.budget import Budget
from ..model.geometry import Geometry, bits
from .design import Design, Style
from .rng import Rng
from .routing import route

_FLIPS_A_UNIT = 12


class _Taste(NamedTuple):
    """What a loop gains by a line, a place for each pearl, and a line that no pearl draws by itself."""

    line: int
    white: int
    black: int
    loose: int
    # The least percentage of the cells to visit, and how long to look for a good loop.
    coverage: int = 75
    sweeps: int = 12


_USUAL = _Taste(0, 1, 3, 0)
_TASTES: dict[Style | None, _Taste] = {
    "white": _Taste(0, 2, 0, 0),
    "black": _Taste(1, 0, 2, -2, coverage=60, sweeps=20),
    "mirror": _Taste(0, 1, 3, 0, coverage=70),
}


@lru_cache(maxsize=32)
def _flips(geometry: Geometry, wide: bool) -> dict[int, list[int]]:
    """For each square, the outlines of the rectangles that start there. Long straight runs need wide ones."""
    squares, stride = geometry.across & geometry.down, geometry.stride
    shapes = [1, 3, 1 | 1 << stride, 3 | 3 << stride] if wide else [1]
    return {
        square: [geometry.outline(shape << square) for shape in shapes if not shape << square & ~squares]
        for square in bits(squares)
    }


class Layout:
    def __init__(self, design: Design, rng: Rng, budget: Budget) -> None:
        self.design, self.geometry, self._rng, self._budget = design, design.geometry, rng, budget
        self._squares = self.geometry.across & self.geometry.down
        self._taste = _TASTES.get(design.style, _USUAL)
        self._flips = _flips(self.geometry, design.style == "black" or bool(design.fixed))
        self._twin_edges = lru_cache(maxsize=None)(design.twin_edges)

    def fresh(self) -> int | None:
        """A new loop; None if none turned up that suits the fixed pearls."""
        design = self.design
        lines: int | None = self._comb() if design.full else self._bud()
        if design.fixed or (lines and design.twin_edges(lines) != lines):
            lines = route(design, self._rng, self._budget)
        if not lines or self._worth(lines) is None:
            return None
        # A motif has already led the loop all over the board.
        if not design.full and design.style != "motif":
            lines = self._grown(lines)
        return self.shaken(lines, self.geometry.cells, self._taste.sweeps)

    def fills_board(self, lines: int) -> bool:
        """Whether the loop visits most cells, and reaches all four sides."""
        cells = self.geometry.cells_in(self.geometry.touched(lines))
        rows, columns = ({cell[axis] for cell in cells} for axis in (0, 1))
        area = self.geometry.width * self.geometry.height
        return 100 * len(cells) >= self._taste.coverage * area and len(rows) * len(columns) == area

    def shaken(self, lines: int, cells: int, sweeps: int) -> int:
        """The loop after some random changes at these cells."""
        rng, full = self._rng, self.design.full
        squares = bits((cells | cells >> self.geometry.stride + 1) & self._squares)
        flips = squares if full else [flip for square in squares for flip in self._flips[square]]
        self._budget.spend(1 + sweeps * len(flips) * (10 if full else 1) // _FLIPS_A_UNIT)
        move, worth = self._rewired if full else self._flipped, self._worth(lines) or 0
        # A change with its twin counts double, which would freeze the loop.
        share = 2 if self.design.has_twins else 1
        for _ in range(sweeps * len(flips) // share):
            if (changed := move(lines, rng.choice(flips))) and (new := self._worth(changed)) is not None:
                loss = (worth - new) // share
                if loss <= 0 or (loss < 50 and rng.fraction() * (1 << loss) < 1):
                    lines, worth = changed, new
        return lines

    def _worth(self, lines: int) -> int | None:
        """How attractive the loop is; None if it defies a fixed pearl."""
        design, taste = self.design, self._taste
        white, black = design.pearls(lines)
        if design.white & ~white or design.black & ~black:
            return None
        worth = taste.line * lines.bit_count() + taste.white * white.bit_count()
        if taste.loose:
            geometry = self.geometry
            legs = geometry.touched(lines & geometry.around(black))
            worth += taste.loose * (lines & ~geometry.around(legs)).bit_count()
        return worth + taste.black * black.bit_count()

    def _bud(self) -> int:
        """A smallest loop that suits the design."""
        design, geometry = self.design, self.geometry
        top, left = geometry.cell(self._rng.choice(bits(self._squares)))
        rows = {(geometry.height - 2) // 2, (geometry.height - 1) // 2} if design.style == "turn" else {top}
        columns = {(geometry.width - 2) // 2, (geometry.width - 1) // 2} if design.has_twins else {left}
        return geometry.outline(geometry.cell_mask((row, column) for row in rows for column in columns))

    def _grown(self, lines: int) -> int:
        """The loop grown like a random tree, which leaves no trace of a starting shape."""
        geometry, barren = self.geometry, 0
        while True:
            free = geometry.cells & ~geometry.touched(lines)
            if not (buds := geometry.squares_between(lines, geometry.within(free)) & ~barren):
                return lines
            for square in self._rng.shuffled(bits(buds))[: 1 + buds.bit_count() // 3]:
                longer = self._flipped(lines, geometry.outline(1 << square))
                if longer.bit_count() > lines.bit_count() and self._worth(longer) is not None:
                    lines = longer
                else:
                    barren |= 1 << square

    def _flipped(self, lines: int, outline: int) -> int:
        """The loop with a rectangle and its twin flipped, or 0 if that is not a loop."""
        changed = self._bent(lines, outline)
        if changed and self.design.has_twins and (twin := self._twin_edges(outline)) != outline:
            return self._bent(changed, twin)
        return changed

    def _bent(self, lines: int, outline: int) -> int:
        """Two loops make one if they share a single path, and meet nowhere else."""
        shared = lines & outline
        if not shared or self.geometry.touched(shared).bit_count() != shared.bit_count() + 1:
            return 0
        changed = lines ^ outline
        return 0 if self.geometry.degrees(changed)[2] else changed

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
        if not bridges:
            return 0
        flips = {outline, geometry.outline(1 << self._rng.choice(bits(bridges)))}
        for flip in flips | set(map(self._twin_edges, flips)):
            lines ^= flip
        if self.design.has_twins:
            _, passed, branches = geometry.degrees(lines)
            if branches or passed != geometry.cells or len(geometry.pieces(lines)) > 1:
                return 0
        return lines

    def _comb(self) -> int:
        """A loop through every cell of a board with an even side."""
        geometry = self.geometry
        axis = 1 if geometry.width % 2 == 0 else 0
        spine = (geometry.height, geometry.width)[1 - axis] // 2 - 1 if self.design.style == "turn" else 0
        squares = geometry.cells_in(self._squares)
        return geometry.outline(
            geometry.cell_mask(s for s in squares if s[axis] % 2 == 0 or s[1 - axis] == spine)
        )
