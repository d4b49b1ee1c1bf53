"""Finding the boards in a picture: from a pearl to its lattice, and along the lattice to the board's rim."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

import cv2
import numpy as np

from ..model.geometry import MAX_SIDE
from .arrays import Array, Pyramid, floats, projected, scaling
from .circles import Circles
from .lattice import guesses, places, refitted
from .ruling import Box, Kind, Survey


class _Result(Protocol):
    @property
    def merit(self) -> float:
        """How much of the picture it explains."""

    @property
    def settled(self) -> bool:
        """Whether there is no need to look for a better."""


T = TypeVar("T", bound=_Result)

_NEIGHBOURS, _NEAREST = 10, 4
# Text and textures are full of small circles. The search ends when false starts have surveyed so many cells.
_MOST_WASTED = 20_000
_COST_OF_A_SEED = 100


class Board(NamedTuple):
    """Where a board is. The pearls' radius is in cells."""

    matrix: Array
    width: int
    height: int
    ruling: Kind
    radius: float
    cut_off: bool

    def corners(self) -> Array:
        """Clockwise from the top left, in pixels."""
        box = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * [self.width, self.height]
        return projected(self.matrix, box - 0.5)

    def covers(self, points: Array) -> Array:
        cells = places(self.matrix, points)[0]
        return np.asarray(((cells >= 0) & (cells < [self.width, self.height])).all(axis=1))


def find_boards(grey: Pyramid, circles: Circles, read: Callable[[Board], T | None]) -> list[T]:
    """What `read` makes of each board. It gives None for what proves not to be one.

    A board that reads badly may be on the wrong lattice, so a few more of its pearls are tried as seeds.
    """
    centres, radii = circles.centres, circles.radii
    free, tried, wasted = np.ones(len(radii), bool), np.zeros(len(radii), bool), 0
    found: list[tuple[Board, T]] = []

    def settles(board: Board) -> bool:
        rivals = [pair for pair in found if _overlap(board, pair[0])]
        if any(seen.settled or np.abs(board.corners() - other.corners()).max() < 3 for other, seen in rivals):
            return False
        seen = read(board)
        if seen is None or (rivals and seen.merit <= sum(other.merit for _, other in rivals)):
            return False
        found[:] = [pair for pair in found if not _overlap(board, pair[0])] + [(board, seen)]
        covered = np.flatnonzero(board.covers(centres))
        free[covered] = not seen.settled
        tried[np.setdiff1d(covered, covered[:: len(covered) // 4 + 1])] = True
        return seen.settled

    for seed, radius in enumerate(radii):
        if tried[seed] or not free[seed] or wasted > _MOST_WASTED:
            continue
        # Once a sound board is known, the look for more need not start from every round letter.
        if circles.roundness[seed] < 0.8 and not free.all():
            continue
        kin = np.flatnonzero(free & (radii > radius / 1.35) & (radii < radius * 1.35))
        distances = np.hypot(*(centres[kin] - centres[seed]).T)
        order = np.argsort(distances, kind="stable")[1 : _NEIGHBOURS + 1]
        near = kin[order[distances[order] < 50 * radius]]
        # Buttons and the letters of a caption stand in one row, as a board's pearls do not.
        if np.ptp(centres[[seed, *near], 1]) < radius:
            continue
        # Round buttons beside a small board are among a pearl's neighbours, but not among its nearest.
        circle_is_clear = circles.roundness[seed] > 0.85
        groups = (near, near[:_NEAREST]) if circle_is_clear and len(near) > _NEAREST else (near,)
        lattices = (
            matrix
            for group in groups
            for matrix in guesses(
                grey, centres[seed], float(np.median(radii[[seed, *group]])), centres[group]
            )
        )
        for matrix in lattices:
            board, surveyed = _board(grey, matrix, circles.chosen(kin))
            if board and settles(board):
                break
            wasted += surveyed
        else:
            tried[near[: len(near) // 3]] = True
            wasted += _COST_OF_A_SEED
    return [seen for _, seen in found]


def _overlap(a: Board, b: Board) -> bool:
    one, other = floats(a.corners()), floats(b.corners())
    return bool(cv2.intersectConvexConvex(one, other)[0] > 0.2 * min(map(cv2.contourArea, (one, other))))


def _board(grey: Pyramid, matrix: Array, circles: Circles) -> tuple[Board | None, int]:
    """The board around cell (0, 0), and how many cells were surveyed.

    The lattice is fitted again as the board grows, to follow any perspective.
    """
    box, margin, known, surveyed = (0, 0, 1, 1), 3, None, 0
    for turns_left in reversed(range(12)):
        cells, misfit = places(matrix, circles.centres)
        own = _inside(cells, _widened(box, 0 if known else 3)) & (misfit < 0.2)
        if own.any():
            matrix = refitted(matrix, circles.centres[own])
        left, top, right, bottom = view = _widened(box, margin)
        cells, misfit = places(matrix, circles.centres)
        pearls = cells[_inside(cells, view) & (misfit < 0.2)] - [left, top]
        if not len(pearls):
            return None, surveyed
        survey = Survey(grey, matrix @ scaling(1, left, top), right - left, bottom - top, pearls)
        surveyed += (right - left) * (bottom - top)
        known = known or survey.ruling()
        if known is None:
            return None, surveyed
        grown = _moved(survey.grown(_moved(box, -left, -top), known), left, top)
        if grown == box or not turns_left:
            break
        box, margin = grown, max(3, (grown[2] - grown[0]) // 3, (grown[3] - grown[1]) // 3)
        if max(box[2] - box[0], box[3] - box[1]) > MAX_SIDE:
            return None, surveyed
    own = _inside(cells, box) & (misfit < 0.2)
    if known is None or min(box[2] - box[0], box[3] - box[1]) < 3 or own.sum() < 2:
        return None, surveyed
    cut_off = survey.runs_off(_moved(box, -left, -top), known)
    drift = survey.drift(_moved(box, -left, -top)) if known.kind == "borders" else np.zeros(2)
    matrix = matrix @ scaling(1, *(drift + box[:2]))
    board = Board(matrix, box[2] - box[0], box[3] - box[1], known.kind, 0, cut_off)
    pitch = np.sqrt(cv2.contourArea(board.corners().astype(np.float32)) / board.width / board.height)
    return board._replace(radius=float(np.median(circles.radii[own]) / pitch)), surveyed


def _inside(cells: Array, box: Box) -> Array:
    return np.asarray(((cells >= box[:2]) & (cells < box[2:])).all(axis=1))


def _widened(box: Box, by: int) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _moved(box: Box, x: int, y: int) -> Box:
    return box[0] + x, box[1] + y, box[2] + x, box[3] + y
