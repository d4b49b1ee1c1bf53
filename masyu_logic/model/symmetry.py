"""The symmetries that a setter can keep."""

from typing import Literal, TypeAlias

from .geometry import Geometry

Symmetry: TypeAlias = Literal["turn", "mirror", "positions"]
SYMMETRIES: tuple[Symmetry, ...] = ("turn", "mirror", "positions")


def check_symmetry(symmetry: Symmetry | None) -> None:
    if symmetry is not None and symmetry not in SYMMETRIES:
        raise ValueError(f"unknown symmetry {symmetry!r:.60}: choose {', '.join(SYMMETRIES)}")


def image(geometry: Geometry, symmetry: Symmetry | None, cell: int) -> int:
    """The index of the cell that matches this one."""
    if symmetry is None:
        return cell
    row, column = geometry.cell(cell)
    far_row = row if symmetry == "mirror" else geometry.height - 1 - row
    return geometry.index((far_row, geometry.width - 1 - column))
