"""What a book shows of a puzzle's hardest step: where it is and which idea finds it, but not the move."""

from typing import NamedTuple

from ..model.deduction import Deduction, is_built_in
from ..model.grid import Grid
from ..model.places import Cell, Edge

# The rows and columns that a picture shows.
WINDOW = 7

# The other techniques are local, so what stands in their focus says what to think about.
_TECHNIQUES = {
    "ends": "OW DE BS CW SN",
    "closing": "EL EP EC CL CP HS TE PJ",
    "areas": "PP AP CR BN CH",
    "sides": "IO OC CB CC",
    "either": "EW",
    "suppose": "WI NW",
}
_IDEAS = {code: idea for idea, codes in _TECHNIQUES.items() for code in codes.split()}


class Nudge(NamedTuple):
    """The position before the step, the cell to look at, and a key of `primer.LESSONS`."""

    position: Grid
    focus: Cell
    idea: str

    @classmethod
    def of(cls, position: Grid, step: Deduction) -> "Nudge":
        local = (
            "white" if step.focus in position.whites else "black" if step.focus in position.blacks else "ends"
        )
        # Nothing is known of a plug-in's idea, but a what-if finds any move.
        idea = _IDEAS.get(step.technique, local) if is_built_in(step) else "suppose"
        idle = set(position.crosses) - set(step.because.crosses)
        return cls(position.without_marks(idle), step.focus, idea)

    def window(self) -> tuple[Grid, Cell, Cell]:
        """The part of the board round the focus, with the window's top left cell and the focus in it.

        Where the board goes on, the part has one more row or column, with no pearls, for lines to run into.
        """
        grid, (row, column) = self.position, self.focus
        rows, columns = _span(row, grid.height), _span(column, grid.width)
        down, across = (
            range(max(span.start - 1, 0), min(span.stop + 1, length))
            for span, length in ((rows, grid.height), (columns, grid.width))
        )

        def moved(cell: Cell) -> Cell:
            return cell[0] - down.start, cell[1] - across.start

        def shown(edge: Edge) -> list[bool]:
            return [r in rows and c in columns for r, c in edge]

        part = Grid(
            ["".join(grid.rows[r][c] if r in rows and c in columns else "." for c in across) for r in down],
            [(moved(a), moved(b)) for a, b in grid.lines if any(shown((a, b)))],
            [(moved(a), moved(b)) for a, b in grid.crosses if all(shown((a, b)))],
        )
        return part, moved((rows.start, columns.start)), moved(self.focus)


def _span(middle: int, length: int) -> range:
    start = max(0, min(middle - WINDOW // 2, length - WINDOW))
    return range(start, min(start + WINDOW, length))
