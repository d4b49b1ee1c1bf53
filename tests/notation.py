"""One-line positions, such as ``"6x5 W22 B31 20-22-12 x01-02"``.

That is a size, pearls, a path by its corners, and crosses. A cell is two digits: its row and column from 0.
"""

from itertools import pairwise

from masyu_logic import Grid

from .strategies import with_pearls


def _cell(digits):
    return int(digits[0]), int(digits[1])


def _edges(path):
    for first, last in map(sorted, pairwise(map(_cell, path.split("-")))):
        yield from pairwise(
            (row, column) for row in range(first[0], last[0] + 1) for column in range(first[1], last[1] + 1)
        )


def marked(grid, text):
    words = text.split()
    lines = [edge for word in words if word[0].isdigit() for edge in _edges(word)]
    return grid.with_marks(lines, [edge for word in words if word[0] == "x" for edge in _edges(word[1:])])


def position(text):
    size, _, rest = text.partition(" ")
    pearls = {_cell(word[1:]): word[0] for word in rest.split() if word[0] in "WB"}
    return marked(with_pearls(*map(int, size.split("x")), pearls), rest)


def images(grid):
    """The grid under all eight symmetries."""
    return [image.rotated(turns) for image in (grid, grid.reflected()) for turns in range(4)]


def puzzle(rows):
    return Grid(rows.split("/"))


# Each has one solution. CLASSIC finishes the first, STANDARD needs no what-if for the second.
EASY = puzzle(".WW../...W./..B../...../....B")
MEDIUM = puzzle("..W../..W../..W.W/.W.../..W..")
HARD = puzzle(".....B../..W....W/...W..../.W..W.B./..B...../...W..../.W..W.B./........")
OTHER_HARD = puzzle("..B...W../........./....B..../B....B.../........W/...B.B.../.W....B../..B...W..")
AMBIGUOUS = position("5x5 B00 W12")
UNSOLVABLE = position("3x3 W00 B11")
