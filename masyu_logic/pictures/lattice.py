"""The lattice that some pearls lie on, as a matrix from (column, row) to the pixel at that cell's centre."""

from collections.abc import Iterator

import cv2
import numpy as np

from .arrays import Array, Pyramid, projected, scaling
from .circles import slopes

# The neighbourhood of a pearl is looked at with the pearl's radius at this many pixels.
_RADIUS, _WINDOW = 4, 160
_PITCHES = _RADIUS * np.geomspace(1.85, 10, 170)
_MOST_TILT = 12


def guesses(grey: Pyramid, centre: Array, radius: float, others: Array) -> Iterator[Array]:
    """Lattices through one pearl that suit its neighbours and the ink around it, likeliest first."""
    offsets = (others - centre) * _RADIUS / radius
    tilt = _tilt_of_pairs(np.vstack([offsets, [0, 0]]))
    if len(offsets) > 3 and min(_fit(offsets @ _turning(tilt), axis).max() for axis in (0, 1)) < 0.45:
        return
    edges = _edges_around(grey, centre, radius)
    tilt = max((tilt, 0.0, _tilt_of_ink(edges)), key=lambda angle: _sharpness(edges, angle))
    level, offsets = _levelled(edges, tilt), offsets @ _turning(tilt)
    across, down = (_pitches(_fit(offsets, axis), level.mean(axis=axis)) for axis in (0, 1))
    # Most cells are square.
    pairs = [
        (a + b - 0.25 * (abs(np.log(x / y)) > 0.05) - 0.6 * abs(np.log(x / y)), x, y)
        for a, x in across
        for b, y in down
        if 0.55 < x / y < 1.8
    ]
    for _, x, y in sorted(pairs, reverse=True)[:3]:
        matrix = scaling(1, *centre)
        matrix[:2, :2] = _turning(tilt) * [x, y] * radius / _RADIUS
        yield matrix


def _turning(degrees: float) -> Array:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def _tilt_of_pairs(points: Array) -> float:
    """The angle at which most pairs of pearls share a row or a column."""
    gaps = (points[:, None] - points)[np.triu_indices(len(points), 1)]
    angles = np.radians(np.arange(-_MOST_TILT, _MOST_TILT + 0.1, 0.5))
    turned = (gaps[:, 0] + 1j * gaps[:, 1]) * np.exp(-1j * angles[:, None])
    aside = np.minimum(np.abs(turned.real), np.abs(turned.imag))
    return float(np.degrees(angles[np.argmax(np.exp(-(aside**2)).sum(axis=1) - 5 * np.abs(angles))]))


def _edges_around(grey: Pyramid, centre: Array, radius: float) -> Array:
    """Where there is an edge, with a faint grid counting nearly as much as a black one."""
    step = radius / _RADIUS / 2
    view = grey.warped(scaling(step, *(centre - step * (_WINDOW - 0.5))), 2 * _WINDOW, 2 * _WINDOW)
    slope = cv2.magnitude(*slopes(view))
    edges = slope / (slope + 4 + 3 * np.median(slope[::5, ::5]))
    return np.asarray(cv2.resize(edges, (_WINDOW, _WINDOW), interpolation=cv2.INTER_AREA))


def _levelled(edges: Array, degrees: float) -> Array:
    turn = cv2.getRotationMatrix2D(((_WINDOW - 1) / 2, (_WINDOW - 1) / 2), degrees, 1)
    return cv2.warpAffine(edges, turn, (_WINDOW, _WINDOW)) if degrees else edges


def _sharpness(edges: Array, degrees: float) -> float:
    level = _levelled(edges, degrees)
    profiles = [level.sum(axis=axis) for axis in (0, 1)]
    return float(sum(((profile[2:] - profile[:-2]) ** 2).sum() for profile in profiles))


def _tilt_of_ink(edges: Array) -> float:
    rough = max(range(-_MOST_TILT, _MOST_TILT + 1, 3), key=lambda angle: _sharpness(edges, angle))
    return max((rough - 1.0, rough, rough + 1.0), key=lambda angle: _sharpness(edges, angle))


def _fit(offsets: Array, axis: int) -> Array:
    """For each pitch, how nearly the neighbours are whole steps away. The nearest count most."""
    weights = 1 / (np.hypot(*offsets.T) + 4 * _RADIUS)
    return np.asarray(np.cos(2 * np.pi * offsets[:, axis] / _PITCHES[:, None]) @ weights / weights.sum())


def _pitches(fit: Array, profile: Array) -> list[tuple[float, float]]:
    """The best few pitches along one axis, each after its score."""
    detail = profile - cv2.GaussianBlur(profile[None], (0, 0), 2 * _RADIUS)[0]
    detail *= np.hanning(_WINDOW) ** 0.5
    echo = np.correlate(detail, detail, "full")[_WINDOW - 1 :]
    score = fit + np.interp(_PITCHES, np.arange(_WINDOW), echo / (echo[0] + 1e-9))
    peaks = np.flatnonzero((score >= np.roll(score, 1)) & (score > np.roll(score, -1)) & (fit > 0.4))
    return sorted(((score[i], _PITCHES[i]) for i in peaks if max(score[i], fit[i]) > 0.7), reverse=True)[:4]


def places(matrix: Array, centres: Array) -> tuple[Array, Array]:
    """The (column, row) nearest to each centre, and how far from it that is, in cells."""
    exact = projected(np.linalg.inv(matrix), centres)
    return np.rint(exact).astype(int), np.abs(exact - np.rint(exact)).max(axis=1)


def refitted(matrix: Array, centres: Array) -> Array:
    """The lattice moved, turned and put in perspective to suit these pearls, as far as they demand it."""
    cells = places(matrix, centres)[0]
    (u, v), (x, y) = cells.T, projected(np.linalg.inv(matrix), centres).T
    one, zero = np.ones(len(u)), np.zeros(len(u))
    terms = np.hstack(
        [[u, v, one, zero, zero, zero, -u * x, -v * x], [zero, zero, zero, u, v, one, -u * y, -v * y]]
    ).T
    wanted, weights = np.concatenate([x - u, y - v]), np.ones(2 * len(u))
    reluctance = np.diag([0.3, 0.6, 0.01, 0.6, 0.3, 0.01, 40, 40])
    for _ in range(3):
        change = np.linalg.solve(terms.T * weights @ terms + reluctance, terms.T * weights @ wanted)
        weights = 1 / (1 + ((terms @ change - wanted) / 0.06) ** 2)
    return np.asarray(matrix @ (np.eye(3) + np.append(change, 0).reshape(3, 3)))


def straightened(picture: Pyramid, matrix: Array, width: int, height: int, cell: int) -> Array:
    """So many cells from (0, 0), square and upright, at `cell` pixels each."""
    start = (0.5 / cell) - 0.5
    return picture.warped(matrix @ scaling(1 / cell, start, start), width * cell, height * cell)
