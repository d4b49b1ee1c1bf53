"""What was read, drawn over the picture that it was read from."""

from collections.abc import Callable, Iterable, Sequence

import cv2
import numpy as np

from ..model.grid import Grid
from ..model.places import Cell
from .arrays import Array, projected

# In OpenCV's order: blue, green, red.
_READ, _DOUBT, _WHITE, _BLACK = (196, 104, 10), (0, 138, 224), (255, 255, 255), (0, 0, 0)
_SMALLEST_CELL = 32
_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
_ROUND = np.array([[np.cos(angle), np.sin(angle)] for angle in np.linspace(0, 2 * np.pi, 24)])


def overlaid(render: Callable[[], Array], corners: Array, grid: Grid, doubts: Iterable[Cell]) -> bytes:
    """A PNG of the board and a little around it, paled, with the reading on top."""
    rim = (_SQUARE + 0.5) * [grid.width, grid.height] - 0.5
    cell = float(np.hypot(*(corners[1] - corners[0]))) / grid.width
    start = np.maximum(corners.min(axis=0) - cell, 0).astype(int)
    end = (corners.max(axis=0) + cell).astype(int)
    zoom = max(1, _SMALLEST_CELL / cell)
    canvas = cv2.resize(render()[start[1] : end[1], start[0] : end[0], ::-1], None, fx=zoom, fy=zoom)
    canvas = cv2.convertScaleAbs(canvas, alpha=0.6, beta=100)
    placed = (corners - start + 0.5) * zoom - 0.5
    matrix = cv2.getPerspectiveTransform(rim.astype(np.float32), placed.astype(np.float32))
    width = max(2, round(cell * zoom / 20))

    def draw(shape: Array, colour: Sequence[int], fill: Sequence[int] | None = None) -> None:
        points = [np.rint(projected(matrix, shape)).astype(np.int32)]
        if fill:
            cv2.fillPoly(canvas, points, fill, cv2.LINE_AA)
        cv2.polylines(canvas, points, True, colour, width, cv2.LINE_AA)

    draw(rim, _READ)
    for edge in grid.lines:
        draw(np.array(edge)[:, ::-1], _READ)
    for edge in grid.crosses:
        for stroke in (_SQUARE[::2], _SQUARE[1::2]):
            draw(np.mean(edge, axis=0)[::-1] + 0.2 * stroke, _READ)
    for cells, fill in ((grid.whites, _WHITE), (grid.blacks, _BLACK)):
        for row, column in cells:
            draw(0.16 * _ROUND + [column, row], _READ, fill)
    for row, column in doubts:
        draw(0.92 * _SQUARE + [column, row], _DOUBT)
    return cv2.imencode(".png", canvas)[1].tobytes()
