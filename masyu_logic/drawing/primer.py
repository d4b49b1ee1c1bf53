"""The pictures on a book's page of rules."""

from itertools import pairwise

from ..model.grid import Grid
from ..model.places import Edge


def _lines(*paths: str) -> list[Edge]:
    """Each path lists its cells as a row digit and a column digit."""
    stops = ([(int(name[0]), int(name[1])) for name in path.split()] for path in paths)
    return [edge for path in stops for edge in pairwise(path)]


PEARL_RULES = {
    "white": Grid(["....", ".W..", "...."], _lines("20 10 11 12 13")),
    "black": Grid(["B...", "....", "...."], _lines("20 10 00 01 02")),
}

EXAMPLE = Grid(["B..W.", ".....", ".B.W.", ".....", "....."])
# The lines of each step, whose words are "drawing.book.example.1" and so on.
EXAMPLE_STEPS = (
    _lines("20 10 00 01 02"),
    _lines("02 03 04"),
    _lines("41 31 21 22 23 24"),
    _lines("20 30 40 41", "04 14 24"),
)
SOLVED_EXAMPLE = EXAMPLE.with_marks([edge for step in EXAMPLE_STEPS for edge in step])
