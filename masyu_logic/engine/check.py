"""The rule check: what a drawing breaks or still lacks."""

from ..board.legality import is_solved, wrongly_crossed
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
    wins = (loop for loop in loops if is_solved(packed._replace(lines=packed.lines & geometry.around(loop))))
    right = next(wins, 0)
    strays = geometry.pieces(packed.lines & ~geometry.around(right)) if right else []
    early = [loop for loop in loops if loop != right and packed.required & ~loop]
    return (
        *(Violation("stray_line", geometry.cells_in(cells)) for cells in strays),
        *each("branch", branches),
        *each("wrong_white", wrong_white),
        *each("wrong_black", wrong_black),
        *(Violation("early_loop", geometry.cells_in(loop)) for loop in early),
        *each("loose_end", ends),
        *each("missed", packed.pearls & ~visited),
        *([] if packed.lines else [Violation("empty", ())]),
    )
