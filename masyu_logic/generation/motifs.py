"""A small figure of pearls, repeated across the board like wallpaper."""

from ..model.grid import row_images
from .design import Design
from .rng import Rng

# Each is also used turned, reflected and with its colours exchanged. One that no loop fits is dropped.
_FIGURES = (
    "WW", "WB", "W./.B", "WWW", "WBW", "WWB", "W.B",
    "WW/W.", "BW/W.", "WW/B.", "WW/WW", "WB/BW", "WW/BB",
    "W.W/.W.", "W.W/.B.", "WW./.WW", "WW./.BB", "BW./.WB", "W.W/W.W", "W.B/B.W", "WWW/.B.",
    "W../.W./..W", "W../.B./..W", ".W./W.W/.W.", ".W./B.B/.W.", ".W./WBW/.W.", "W.W/.B./W.W", "BW./W../..B",
)  # fmt: skip
_SWAP = str.maketrans("WB", "BW")
# Pearls to a hundred cells. Fewer are lost among those that must be added; more leave no puzzle.
_SPARSEST, _DENSEST = 15, 26


def with_motif(design: Design, rng: Rng) -> Design | None:
    """The design with a random motif among its fixed pearls; None if that one does not suit the board."""
    geometry = design.geometry
    figure = rng.choice(_FIGURES)
    rows = rng.choice(row_images(tuple(rng.choice([figure, figure.translate(_SWAP)]).split("/"))))
    tops, lefts = _starts(geometry.height, len(rows), rng), _starts(geometry.width, len(rows[0]), rng)
    taken, white, black = geometry.widened(design.fixed), 0, 0
    for top in tops:
        for left in lefts:
            cells = [(top + r, left + c, pearl) for r, row in enumerate(rows) for c, pearl in enumerate(row)]
            whites, blacks = (geometry.cell_mask((r, c) for r, c, p in cells if p == kind) for kind in "WB")
            if not (whites | blacks) & taken:
                white, black = white | whites, black | blacks
    count, each = (white | black).bit_count(), len(figure) - figure.count(".") - figure.count("/")
    room = (geometry.cells & ~taken).bit_count()
    if count < 2 * each or not _SPARSEST * room <= 100 * count <= _DENSEST * room:
        return None
    if design.symmetric and design.opposite(white | black) != white | black:
        return None
    return design._replace(white=design.white | white, black=design.black | black)


def _starts(side: int, length: int, rng: Rng) -> range:
    """Evenly spaced places for a figure of this length, with gaps between them, centred on the side."""
    period = max(3, length + rng.choice([1, 2, 3]))
    spare = (side - length) % period
    return range((spare + rng.choice([0, 1])) // 2, side - length + 1, period)
