"""The rules of the puzzle, applied to a drawing."""

from ..model.grid import Packed


def is_solved(packed: Packed) -> bool:
    geometry = packed.geometry
    visited, full, branches = geometry.degrees(packed.lines)
    if not visited or visited != full or branches or packed.pearls & ~visited:
        return False
    return not any(wrongly_crossed(packed)) and geometry.flood(visited & -visited, packed.lines) == visited


def wrongly_crossed(packed: Packed) -> tuple[int, int]:
    """The white and black pearls whose rule no further line could satisfy."""
    geometry = packed.geometry
    stride = geometry.stride
    right, down = packed.lines & geometry.plane, packed.lines >> geometry.span
    left, up = right << 1, down << stride
    level, upright = left | right, up | down
    through_level, through_upright = left & right, up & down
    no_turn = _middles(through_level, 1) | _middles(through_upright, stride)
    bent_arm = right & upright >> 1 | left & upright << 1 | down & level >> stride | up & level << stride
    inner_column, inner_row = geometry.across & geometry.across << 1, geometry.down & geometry.down << stride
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
