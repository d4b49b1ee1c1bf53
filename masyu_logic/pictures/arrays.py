"""The array type and the few operations on pixels that every stage uses."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]


class Pyramid:
    """A picture at full size, half size, and so on."""

    def __init__(self, pixels: Array) -> None:
        self._levels = [pixels]
        self.height, self.width = pixels.shape[:2]

    def level(self, halvings: int) -> Array:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            even = last[: max(len(last) & ~1, 2), : max(last.shape[1] & ~1, 2)]
            size = (max(even.shape[1] // 2, 1), max(len(even) // 2, 1))
            self._levels.append(cv2.resize(even, size, interpolation=cv2.INTER_AREA))
        return self._levels[halvings]

    def warped(self, matrix: Array, width: int, height: int) -> Array:
        """A view whose pixels `matrix` maps to the picture's, from a level at which thin lines survive."""
        middle, beside = projected(matrix, np.array([[0, 0], [1, 1]]) + np.array([width, height]) / 2)
        halvings = max(0, int(np.log2(np.hypot(*(beside - middle)))))
        scale = 0.5**halvings
        to_level = scaling(scale, (scale - 1) / 2, (scale - 1) / 2) @ matrix
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(
            self.level(halvings), to_level, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )


def floats(values: ArrayLike) -> Array:
    """In single precision, which OpenCV needs and which is twice as fast."""
    return np.asarray(values, np.float32)


def scaling(scale: float, x: float = 0, y: float = 0) -> Array:
    """The matrix that scales, and then moves by x and y."""
    return np.array([[scale, 0, x], [0, scale, y], [0, 0, 1]], float)


def projected(matrix: Array, points: Array) -> Array:
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def difference(a: Array, b: Array) -> Array:
    """How far apart colours are: the most that they differ in any channel."""
    gap = np.abs(a - b)
    return np.asarray(np.maximum(np.maximum(gap[..., 0], gap[..., 1]), gap[..., 2]))


def lightness(colours: Array) -> Array:
    return np.asarray(colours @ floats([0.3, 0.59, 0.11]))


def quantile(values: Array, share: float, axis: int | None = None, where: Array | None = None) -> Array:
    """The value that this share lies below, counting only some. NaN if none count.

    NumPy's own is many times slower on small arrays, and with gaps.
    """
    ordered = np.sort(values if where is None else np.where(where, values, np.nan), axis=axis)
    axis = axis or 0
    count = (~np.isnan(ordered)).sum(axis, keepdims=True)
    place = np.minimum((count * share).astype(int), np.maximum(count - 1, 0))
    return np.take_along_axis(ordered, place, axis).squeeze(axis)
