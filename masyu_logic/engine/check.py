"""The rule check: what a drawing breaks or still lacks."""

from ..board.legality import wrongly_crossed
from ..model.grid import Grid, pack
from ..model.reports import Violation, ViolationKind


def check(grid: Grid) -> tuple[Violation, ...]:
    """What the drawing breaks or still lacks, by the rules alone. Empty exactly when it is a solution.

    Crosses are ignored and nothing is solved, so the answer is instant and gives nothing away.
    """
    packed = pack(grid)
    geometry = packed.geometry
    visited, full, branches = geometry.degrees(packed.lines)
    wrong_white, wrong_black = wrongly_crossed(packed)
    ends = visited ^ full

    def each(kind: ViolationKind, cells: int) -> list[Violation]:
        return [Violation(kind, (cell,)) for cell in geometry.cells_in(cells)]

    unclosed = geometry.flood(ends | branches, packed.lines)
    loops = geometry.pieces(packed.lines & ~geometry.around(unclosed))
    return (
        *each("branch", branches),
        *each("wrong_white", wrong_white),
        *each("wrong_black", wrong_black),
        *(Violation("early_loop", geometry.cells_in(loop)) for loop in loops if packed.required & ~loop),
        *each("loose_end", ends),
        *each("missed", packed.pearls & ~visited),
        *([] if packed.lines else [Violation("empty", ())]),
    )
