"""Finding round things, whatever their colour and whatever is drawn across them.

Grids, loops and window frames run along the axes. Only the four diagonal arcs of a circle are looked at,
where none of those can be mistaken for it or hide it.
"""

from typing import NamedTuple

import cv2
import numpy as np

from .arrays import Array, Pyramid, floats

# Two points on each diagonal arc, for radii across one halving of the picture.
_ARCS = ((3, 2), (4, 2), (4, 3), (5, 3), (6, 3), (6, 4))
_REACH = 6
_ANGLES = np.radians([quarter + part for quarter in range(0, 360, 90) for part in (28, 45, 62)])
_COS, _SIN = floats(np.cos(_ANGLES)), floats(np.sin(_ANGLES))
# A ray's length is the radius, plus the effects of an offset and of a stretch.
_SHAPE = floats(np.stack([np.ones(12), _COS, _SIN, np.cos(2 * _ANGLES)], axis=1))
# A thick line hides the rays nearest to it, and never the diagonal ones.
_RAY_WEIGHTS = np.tile(floats([1, 2, 1]), 4) / 16
_ALONG_RAY = np.linspace(0.68, 1.32, 9, dtype=np.float32)
_MOST_IN_A_LEVEL = 3000
# Grey levels a pixel. A gentler slope may be noise.
_FAINT = 2.0


class Circles(NamedTuple):
    """Centres, radii, how much wider than the radius each is, and roundness from 0 to 1."""

    centres: Array
    radii: Array
    stretch: Array
    roundness: Array

    def chosen(self, which: Array) -> "Circles":
        return Circles(*(field[which] for field in self))


def slopes(grey: Array) -> tuple[Array, Array]:
    return cv2.Scharr(grey, cv2.CV_32F, 1, 0, scale=1 / 32), cv2.Scharr(grey, cv2.CV_32F, 0, 1, scale=1 / 32)


def find_circles(grey: Pyramid, finest: int) -> Circles:
    """The circles whose radius is over about three pixels at the level `finest`, largest first."""
    found, halvings, finer = list[Circles](), finest, None
    while not found or min(grey.level(halvings).shape) > 4 * _REACH:
        slope = slopes(grey.level(halvings))
        centres, radii = _candidates(*slope)
        # At a few pixels across a square looks round, so each is measured in the level below.
        zoom = 1 if finer is None else 2
        circles = measure(finer or slope, (centres + 0.5) * zoom - 0.5, radii * zoom)
        scale = 2**halvings / zoom
        circles = circles._replace(centres=(circles.centres + 0.5) * scale - 0.5, radii=circles.radii * scale)
        found.append(circles.chosen(circles.roundness > 0.66))
        halvings, finer = halvings + 1, slope
    return _distinct(Circles(*map(np.concatenate, zip(*found, strict=True))))


def _candidates(across: Array, down: Array) -> tuple[Array, Array]:
    energy: Array = cv2.add(cv2.multiply(across, across), cv2.multiply(down, down))
    energy += _FAINT**2
    slant = cv2.blur(cv2.divide(cv2.multiply(across, down), energy, scale=254), (3, 3))
    falling, rising = (
        np.pad(cv2.convertScaleAbs(cv2.threshold(signed, 0, 0, cv2.THRESH_TOZERO)[1]), _REACH)
        for signed in (slant, -slant)
    )
    height, width = slant.shape

    def at(plane: Array, x: int, y: int) -> Array:
        return plane[_REACH + y : _REACH + y + height, _REACH + x : _REACH + x + width]

    scores = []
    for a, b in _ARCS:
        arcs = [
            cv2.add(at(plane, x * a, y * b), at(plane, x * b, y * a))
            for plane, x, y in ((falling, 1, 1), (falling, -1, -1), (rising, 1, -1), (rising, -1, 1))
        ]
        scores.append(cv2.min(cv2.min(arcs[0], arcs[1]), cv2.min(arcs[2], arcs[3])))
    best = scores[0]
    for score in scores[1:]:
        best = cv2.max(best, score)
    peaks = np.flatnonzero((best >= cv2.dilate(best, np.ones((5, 5), np.uint8))) & (best > 70))
    peaks = peaks[np.argsort(255 - best.flat[peaks], kind="stable")[:_MOST_IN_A_LEVEL]]
    radii = np.hypot(*np.array(_ARCS).T)[np.argmax([score.flat[peaks] for score in scores], axis=0)]
    return np.stack([peaks % width, peaks // width], axis=1), radii


def measure(slope: tuple[Array, Array], centres: Array, radii: Array) -> Circles:
    """The nearest thing to a circle at about each centre and radius."""
    centres, radii = centres.astype(np.float32), radii.astype(np.float32)
    if not len(radii):
        return Circles(centres, radii, radii, radii)
    for _ in range(2):
        steps = radii[:, None, None] * _ALONG_RAY
        x = (centres[:, 0, None, None] + steps * _COS[:, None]).reshape(len(radii), -1)
        y = (centres[:, 1, None, None] + steps * _SIN[:, None]).reshape(len(radii), -1)
        across, down = (cv2.remap(s, x, y, cv2.INTER_LINEAR).reshape(len(radii), 12, -1) for s in slope)
        energy = across**2 + down**2
        outward = (across * _COS[:, None] + down * _SIN[:, None]) ** 2
        facing = (outward / (energy + 1e-6)) ** 8
        # An edge counts if it is not much weaker than this circle's others.
        usual = np.sort((energy * facing).max(axis=2), axis=1)[:, 7, None, None]
        evidence = facing * energy / (energy + 0.08 * usual + 0.25 * _FAINT**2)
        weights = facing * np.minimum(energy, usual) + 1e-6
        lengths = (weights * steps).sum(axis=2) / weights.sum(axis=2)
        support = evidence.max(axis=2)
        weighted = _SHAPE * (support[:, :, None] ** 2 + 0.01)
        normal = weighted.transpose(0, 2, 1) @ _SHAPE
        fit = np.linalg.solve(normal, weighted.transpose(0, 2, 1) @ lengths[:, :, None])[:, :, 0]
        misfit = (lengths - fit @ _SHAPE.T) / radii[:, None]
        limit = 0.3 * radii[:, None]
        centres = centres + np.clip(fit[:, 1:3], -limit, limit)
        radii = np.clip(fit[:, 0], 0.7 * radii, 1.3 * radii)
    return Circles(centres, radii, fit[:, 3] / radii, support / (1 + (misfit / 0.16) ** 4) @ _RAY_WEIGHTS)


def _distinct(circles: Circles) -> Circles:
    """One circle for each that was found at several sizes."""
    circles = circles.chosen(np.argsort(-circles.roundness, kind="stable"))
    x, y, radii = *circles.centres.T, circles.radii
    kept = np.ones(len(radii), bool)
    for index, radius in enumerate(radii):
        if kept[index]:
            rest = slice(index + 1, None)
            near = (x[rest] - x[index]) ** 2 + (y[rest] - y[index]) ** 2 < radius**2 / 2
            kept[rest] &= ~near | (radii[rest] > 1.6 * radius)
    circles = circles.chosen(kept)
    return circles.chosen(np.argsort(-circles.radii, kind="stable"))
