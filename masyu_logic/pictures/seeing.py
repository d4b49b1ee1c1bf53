"""From pixels to boards, in reading order."""

from typing import NamedTuple

import cv2
import numpy as np

from ..model.errors import ParseError
from ..model.grid import Grid
from .arrays import Array, Pyramid, scaling
from .boards import Board, find_boards
from .checking import Checked, Sighting, Verify, checked
from .circles import find_circles
from .lattice import straightened
from .marks import read_marks
from .pearls import CELL, evenly_lit, find_discs, read_colours

# A larger picture is first searched at half size, or less.
_QUICK_PIXELS = 1_200_000
_THUMBNAIL_PIXELS = 400_000


class Seen(NamedTuple):
    """A board's corners in the picture, and its reading or why it has none."""

    corners: Array
    outcome: Checked | ParseError
    merit: float = 0
    settled: bool = False


def boards_in(pixels: Array, verify: Verify, thorough: bool = False) -> list[Seen]:
    """Small pearls are looked for only if `thorough`, or if large ones lead to nothing sound."""
    size = pixels.shape[0] * pixels.shape[1]
    quick = 0 if thorough else max(0, int(np.ceil(np.log2(size / _QUICK_PIXELS) / 2)))
    best: list[Seen] = []
    for halvings in range(quick, -2 if size < _THUMBNAIL_PIXELS else -1, -1):
        if halvings < 0:
            enlarged = cv2.resize(pixels, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
            found = [seen._replace(corners=(seen.corners - 0.5) / 2) for seen in _search(enlarged, 0, verify)]
        else:
            found = _search(pixels, halvings, verify)
        best = max(best, found, key=_worth)
        if any(seen.settled for seen in best):
            break
    return _in_reading_order(best)


def _worth(found: list[Seen]) -> float:
    return sum(max(seen.merit, 0) + 1 + seen.settled for seen in found)


def _search(pixels: Array, halvings: int, verify: Verify) -> list[Seen]:
    colour, grey = Pyramid(pixels), Pyramid(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))
    return find_boards(grey, find_circles(grey, halvings), lambda board: _read(colour, board, verify))


def _read(colour: Pyramid, board: Board, verify: Verify) -> Seen | None:
    view = evenly_lit(straightened(colour, board.matrix, board.width, board.height, CELL))
    discs = find_discs(view, board.radius)
    count, area = int(discs.present.sum()), board.width * board.height
    # A lattice of dots has a disc in every cell, which no puzzle does.
    if count < 2 or count > 0.9 * area or board.radius < 0.1:
        return None
    marks = read_marks(view, discs, board.ruling == "through")
    letters, others, stray, could_swap = read_colours(view, discs, marks.covered, marks.colour)
    if (inner := _without_labels(board, stray, discs.present)) is not None:
        return _read(colour, inner, verify)
    grid = Grid(["".join(row) for row in letters], marks.lines, marks.crosses)
    strays = [(row, column) for row, column in np.argwhere(stray).tolist()]
    unclear = len(others) + len(strays) + len(marks.doubtful) / 4
    ruled, small = board.ruling == "borders", min(board.width, board.height) < 5 or count < 5
    numbered = stray[discs.present].mean() > 0.4 or stray.mean() > 0.25
    # Letters and buttons can fall on a lattice by chance, but seldom on a large or a clean one.
    messy = unclear > min(area * (0.12 if small else 0.3), count * (2 if ruled else 0.6))
    # The round letters of a paragraph have other letters between them.
    prose = not ruled and stray[~discs.present].mean() > 0.2
    if (numbered or messy or prose) and (small or verify(grid).status != "unique"):
        if prose or count < (8 if ruled else 30) or not (numbered or ruled):
            return None
        cause = "has numbers or other symbols, as Masyu does not" if numbered else "is too unclear to read"
        return Seen(board.corners(), ParseError(f"the board {cause}"), count / 2)
    seen = Sighting(
        grid, others, strays, marks.doubtful, marks.hidden, marks.faint, could_swap, board.cut_off
    )
    outcome = checked(seen, verify)
    if small and not ruled and outcome.notes:
        return None
    settled = outcome.unique and not strays and (count > 7 or not outcome.notes)
    penalty = min(unclear, count / 2 if outcome.unique else unclear) / 2
    return Seen(board.corners(), outcome, count + 3 * outcome.solvable - penalty, settled)


def _without_labels(board: Board, stray: Array, pearls: Array) -> Board | None:
    """The board without outer rows and columns that hold writing and no pearl, if it has any."""
    sides = np.s_[:, 0], np.s_[0], np.s_[:, -1], np.s_[-1]
    left, top, right, bottom = (int(stray[side].mean() >= 0.5 and not pearls[side].any()) for side in sides)
    width, height = board.width - left - right, board.height - top - bottom
    if (
        (width, height) == (board.width, board.height)
        or min(width, height) < 3
        or stray[1:-1, 1:-1].mean() > 0.2
    ):
        return None
    return board._replace(matrix=board.matrix @ scaling(1, left, top), width=width, height=height)


def _in_reading_order(found: list[Seen]) -> list[Seen]:
    ordered, rest = [], sorted(found, key=lambda seen: seen.corners[:, 1].min())
    while rest:
        top, bottom = rest[0].corners[:, 1].min(), rest[0].corners[:, 1].max()
        count = sum(seen.corners[:, 1].min() < top + 0.6 * (bottom - top) for seen in rest)
        ordered += sorted(rest[:count], key=lambda seen: seen.corners[:, 0].min())
        rest = rest[count:]
    return ordered
