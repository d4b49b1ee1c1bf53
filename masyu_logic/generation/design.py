"""What a puzzle is to look like, apart from how hard it is."""

from typing import Literal, NamedTuple, TypeAlias

from ..model.geometry import Geometry, bits
from ..model.symmetry import image

Style: TypeAlias = Literal["turn", "mirror", "white", "black", "motif"]
STYLES: tuple[Style, ...] = ("turn", "mirror", "white", "black", "motif")


class Design(NamedTuple):
    """`white` and `black` are the pearls that must stay."""

    geometry: Geometry
    style: Style | None = None
    symmetric: bool = False
    full: bool = False
    white: int = 0
    black: int = 0

    @property
    def fixed(self) -> int:
        return self.white | self.black

    @property
    def has_twins(self) -> bool:
        """Whether the pearls match their images. If so the loop does too, or there would be two solutions."""
        return self.style in ("turn", "mirror")

    def twin(self, cell: int) -> int:
        """The index of a cell's image."""
        geometry = self.geometry
        if self.style == "turn":
            return image(geometry, "turn", cell)
        mirrored = image(geometry, "mirror", cell)
        # A loop visits only two cells that lie on its mirror, so a full one needs the mirror between cells.
        # A half turn of the image puts the mirror between top and bottom.
        return image(geometry, "turn", mirrored) if self.full and geometry.width % 2 else mirrored

    def twin_cells(self, cells: int) -> int:
        return sum(1 << self.twin(cell) for cell in bits(cells)) if self.has_twins else cells

    def twin_edges(self, edges: int) -> int:
        if not self.has_twins:
            return edges
        geometry = self.geometry
        return sum(1 << geometry.between(*map(self.twin, geometry.ends(edge))) for edge in bits(edges))

    def opposite(self, cells: int) -> int:
        """The cells that a half turn of the board moves these to."""
        geometry = self.geometry
        return int(f"{cells:0{geometry.cells.bit_length() + geometry.origin}b}"[::-1], 2)

    def with_partners(self, cells: int) -> int:
        """These cells, and any whose pearls must come and go with theirs."""
        cells |= self.twin_cells(cells)
        return cells | self.opposite(cells) if self.symmetric else cells

    def pearls(self, lines: int) -> tuple[int, int]:
        """Every white and black pearl that the loop and the design allow."""
        geometry = self.geometry
        stride = geometry.stride
        right, down = lines & geometry.plane, lines >> geometry.span
        left, up = right << 1, down << stride
        level, upright = left & right, up & down
        white = black = 0
        if self.style != "black":
            white = level & ~(level << 1 & level >> 1) | upright & ~(upright << stride & upright >> stride)
        if self.style != "white":
            black = right & level >> 1 | left & level << 1
            black &= down & upright >> stride | up & upright << stride
        if self.symmetric:
            paired = self.opposite(white | black)
            return white & paired, black & paired
        return white, black
