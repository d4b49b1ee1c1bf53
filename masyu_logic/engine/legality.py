"""The rules of the puzzle, applied to a drawing."""

from ..model.grid import Grid, Packed, pack
from ..model.reports import Violation, ViolationKind


def check(grid: Grid) -> tuple[Violation, ...]:
    """What the drawing breaks or still lacks, by the rules alone. Empty exactly when it is a solution.

    Crosses are ignored and nothing is solved, so the answer is instant and gives nothing away.
    """
    packed = pack(grid)
    shape, pearls = packed.geometry, packed.white | packed.black
    visited, full, branches = shape.degrees(packed.lines)
    wrong_white, wrong_black = _wrongly_crossed(packed)
    ends = visited ^ full

    def each(kind: ViolationKind, cells: int) -> list[Violation]:
        return [Violation(kind, (cell,)) for cell in shape.cells_in(cells)]

    unclosed = shape.flood(ends | branches, packed.lines)
    loops = shape.pieces(packed.lines & ~shape.around(unclosed))
    return (
        *each("branch", branches),
        *each("wrong_white", wrong_white),
        *each("wrong_black", wrong_black),
        *(Violation("early_loop", shape.cells_in(loop)) for loop in loops if (pearls | visited) & ~loop),
        *each("loose_end", ends),
        *each("missed", pearls & ~visited),
        *([] if packed.lines else [Violation("empty", ())]),
    )


def is_solved(packed: Packed) -> bool:
    shape = packed.geometry
    visited, full, branches = shape.degrees(packed.lines)
    if not visited or visited != full or branches or (packed.white | packed.black) & ~visited:
        return False
    return not any(_wrongly_crossed(packed)) and shape.flood(visited & -visited, packed.lines) == visited


def _wrongly_crossed(packed: Packed) -> tuple[int, int]:
    """The white and black pearls whose rule no further line could satisfy."""
    shape = packed.geometry
    stride = shape.stride
    right, down = packed.lines & shape.plane, packed.lines >> shape.span
    left, up = right << 1, down << stride
    level, upright = left | right, up | down
    through_level, through_upright = left & right, up & down
    no_turn = _middles(through_level, 1) | _middles(through_upright, stride)
    bent_arm = right & upright >> 1 | left & upright << 1 | down & level >> stride | up & level << stride
    inner_column, inner_row = shape.across & shape.across << 1, shape.down & shape.down << stride
    meets_wall = level & ~inner_column | upright & ~inner_row
    short_arm = (
        right & ~(inner_column >> 1) | left & ~(inner_column << 1)
        | down & ~(inner_row >> stride) | up & ~(inner_row << stride)
    )  # fmt: skip
    return (
        packed.white & (level & upright | no_turn | meets_wall),
        packed.black & (through_level | through_upright | bent_arm | short_arm),
    )


def _middles(through: int, shift: int) -> int:
    """The cells in the middle of three that a line runs straight through."""
    return through & through << shift & through >> shift
