"""The pictures with which a book teaches the rules, and the ideas that its nudges name."""

from itertools import pairwise
from typing import NamedTuple

from ..model.grid import Grid
from ..model.places import Cell, Edge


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


class Figure(NamedTuple):
    """A position, the same before the move, and the top left corners of shaded squares."""

    grid: Grid
    earlier: Grid | None = None
    shaded: tuple[tuple[float, float], ...] = ()


def _lesson(pearls: dict[Cell, str], before: str, move: str, *shaded: Cell) -> Figure:
    """Paths are separated by commas, and one that starts with an x is crossed out."""

    def marked(grid: Grid, marks: str) -> Grid:
        paths = marks.split(", ")
        lines = _lines(*(path for path in paths if not path.startswith("x")))
        return grid.with_marks(lines, _lines(*(path[1:] for path in paths if path.startswith("x"))))

    earlier = marked(Grid(["".join(pearls.get((r, c), ".") for c in range(5)) for r in range(5)]), before)
    return Figure(marked(earlier, move), earlier, shaded)


# The words of each are "drawing.book.idea.white" and "drawing.book.lesson.white", and so on.
LESSONS = {
    "white": _lesson(
        dict.fromkeys([(2, 1), (2, 2), (2, 3)], "W"), "", "11 21 31, 12 22 32, 13 23 33", (2, 2)
    ),
    "black": _lesson({(2, 1): "B"}, "", "21 22 23", (2, 1)),
    "ends": _lesson({}, "02 01 11, 20 10", "x00 10, 10 11", (0, 0)),
    "closing": _lesson({(3, 4): "W"}, "11 21 22 12", "x11 12", (1, 1)),
    "areas": _lesson({}, "01 02, x11 12, x11 21", "10 20", (0, 0), (0, 1), (1, 0), (1, 1)),
    "sides": Figure(
        SOLVED_EXAMPLE,
        shaded=tuple((r + 0.5, c + 0.5) for r in range(4) for c in range(4) if r < 2 or c < 1),
    ),
    "either": _lesson({(0, 2): "B"}, "", "02 12 22", (0, 2)),
    "suppose": _lesson({(2, 2): "B", (1, 1): "W", (1, 3): "W"}, "", "22 32 42", (2, 2)),
}
