"""Reading the cells of a straightened board. What each colour looks like is learnt from the board itself."""

from typing import NamedTuple

import cv2
import numpy as np

from .arrays import Array, difference, floats, lightness, quantile
from .circles import measure, slopes

CELL = 32
# Each pixel's offset from the centre of its cell, in cells.
OFFSETS = (np.arange(CELL, dtype=np.float32) + 0.5) / CELL - 0.5
_DISTANCE = np.hypot(OFFSETS, OFFSETS[:, None])
_DIAGONALS = floats([[1, 1], [1, -1], [-1, 1], [-1, -1]]) / np.sqrt(floats(2))
_OUTWARD = np.arange(0.1, 0.63, 0.02, dtype=np.float32)


class Discs(NamedTuple):
    """By row and column: whether there is a pearl, its offset, and how far it reaches across and down."""

    radius: float
    present: Array
    doubtful: Array
    offsets: Array
    reach: Array
    ground: Array


class Colours(NamedTuple):
    """Each cell's letter, the other letters that doubtful cells could have, and cells with something else."""

    letters: Array
    others: dict[tuple[int, int], str]
    stray: Array
    could_swap: bool


def cells_of(view: Array) -> Array:
    """The view by row, column, y and x."""
    return view.reshape(len(view) // CELL, CELL, -1, CELL, 3).transpose(0, 2, 1, 3, 4)


def evenly_lit(view: Array) -> Array:
    """The view as floats, without the gradual shadow that a photograph of paper has."""
    view = view.astype(np.float32)
    near_corners = cells_of(view)[:, :, 3::25, 3::25]
    paper = quantile(lightness(near_corners).reshape(*near_corners.shape[:2], 4), 0.5, 2)
    y, x = (
        np.linspace(-1, 1, side)[index].ravel()
        for side, index in zip(paper.shape, np.indices(paper.shape), strict=True)
    )
    terms = np.stack([np.ones_like(x), x, y, x * y, x * x, y * y], axis=1)
    light = (terms @ np.linalg.lstsq(terms, paper.ravel(), rcond=None)[0]).reshape(paper.shape)
    if light.min() < 60 or np.ptp(light) < max(12, 5 * np.abs(light - paper).mean()):
        return view
    gain = cv2.resize(floats(light.max() / light), (view.shape[1], len(view)))
    return np.asarray(view * gain[:, :, None])


def find_discs(view: Array, radius: float) -> Discs:
    shape = (len(view) // CELL, view.shape[1] // CELL)
    centres = (np.indices(shape)[::-1].reshape(2, -1).T + 0.5) * CELL - 0.5
    slope = slopes(lightness(view))
    circles = measure(slope, centres, np.full(len(centres), radius * CELL))
    # One colour of pearl may be drawn smaller than the other, or larger.
    for scale in (0.75, 1.25):
        weak = np.flatnonzero((circles.roundness < 0.7) & (circles.roundness > 0.1))
        again = measure(slope, centres[weak], np.full(len(weak), min(radius * scale, 0.48) * CELL))
        better = again.roundness > np.maximum(circles.roundness[weak], 0.7)
        for field, new in zip(circles, again, strict=True):
            field[weak[better]] = new[better]
    offsets, radii = (circles.centres - centres) / CELL, circles.radii / CELL
    sized = (
        (radii > 0.62 * radius) & (radii < max(0.51, 1.15 * radius)) & (np.abs(offsets).max(axis=1) < 0.17)
    )
    roundness = circles.roundness * sized
    # A white pearl on white paper may show only its shaded side. Many alike, on clean paper, are no accident.
    partial = (roundness > 0.48) & (roundness < 0.66) & (np.abs(radii / radius - 1) < 0.2)
    apart = partial.sum() > max(
        2, 0.3 * (roundness > 0.66).sum(), 2 * (np.abs(roundness - 0.36) < 0.12).sum()
    )
    least = 0.48 if apart else 0.6
    likely = (roundness > least)[:, None]
    at = (
        np.where(likely, circles.centres, centres)[:, None, None]
        + _DIAGONALS[:, None] * _OUTWARD[:, None] * CELL
    )
    rays = cv2.remap(view, floats(at.reshape(len(centres), -1, 2)), None, cv2.INTER_LINEAR)
    rays = rays.reshape(len(centres), 4, -1, 3)
    profile = quantile(rays, 0.5, 1)
    outside = (min(radius + 0.14, 0.55) < _OUTWARD) & (min(radius + 0.26, 0.61) > _OUTWARD)
    # A thick frame lies where the outer cells' own ground would be sampled.
    beside = np.indices(shape)[::-1].reshape(2, -1).T[:, None] + np.sign(_DIAGONALS)
    inward = ((beside >= 0) & (beside < shape[::-1])).all(axis=2).repeat(outside.sum(), axis=1)
    ground = quantile(rays[:, :, outside].reshape(len(centres), -1, 3), 0.5, 1, inward[..., None])
    ink = difference(profile, ground[:, None]) * (0.6 * radius < _OUTWARD) * (radius + 0.15 > _OUTWARD)
    contrast = ink.max(axis=1)
    usual = float(quantile(contrast[likely[:, 0]], 0.25)) if likely.any() else 0
    present = likely[:, 0] & (contrast > max(6, 0.06 * usual))
    unlike = _unlikeness(profile - ground[:, None], present & (roundness > least + 0.08), radius)
    present |= (unlike < 0.4) & (circles.roundness > 0.25)
    faint_ring = (roundness > 0.55) & (contrast > 0.6 * usual)
    doubtful = np.where(present, (roundness < least + 0.06) & (unlike > 0.3), (unlike < 0.6) | faint_ring)
    rim = np.where(ink > 0.25 * contrast[:, None], _OUTWARD, 0).max(axis=1) + 0.02
    stretch = float(quantile(circles.stretch[present], 0.5)) if present.any() else 0
    reach = np.maximum(rim, radii)[:, None] * [1 + stretch, 1 - stretch] * present[:, None]
    fields = present, doubtful, offsets * present[:, None], reach, ground
    return Discs(radius, *(field.reshape(*shape, *field.shape[1:]) for field in fields))


def _unlikeness(profiles: Array, sure: Array, radius: float) -> Array:
    """How far each cell's rim is from that of the most similar sure pearl: 0 if the same, 1 if blank."""
    rims = profiles[:, (0.7 * radius < _OUTWARD) & (radius + 0.12 > _OUTWARD)].reshape(len(profiles), -1)
    known = rims[sure][:200]
    sizes = (known**2).sum(axis=1) + 1e-6
    gaps = ((rims**2).sum(axis=1)[:, None] - 2 * rims @ known.T + sizes) / sizes
    return np.asarray(np.sqrt(np.abs(gaps.min(axis=1, initial=1))))


def read_colours(view: Array, discs: Discs, covered: Array, line: Array) -> Colours:
    """`covered` marks the pixels of each cell that lines, whose colour is `line`, may hide."""
    cells, present = cells_of(view), discs.present
    on_diagonals = np.abs(np.abs(OFFSETS) - np.abs(OFFSETS[:, None])) < 0.07
    sample = on_diagonals & (0.3 * discs.radius < _DISTANCE) & (0.74 * discs.radius > _DISTANCE)
    clear = ~covered[:, :, sample]
    # Under a very thick line, the samples least like it are the best there are.
    buried, unlike = np.asarray(~clear.any(axis=2)), difference(cells[:, :, sample], line)
    clear |= buried[..., None] & (unlike >= quantile(unlike, 0.8, 2)[..., None])
    inside = quantile(cells[:, :, sample], 0.5, 2, clear[..., None])
    ground = quantile(discs.ground.reshape(-1, 3), 0.5, 0)
    kinds, second = _two_kinds(inside[present])
    names, could_swap = _names(kinds, ground)
    letters = np.full(present.shape, ".")
    letters[present] = np.array(names)[second.astype(int)]

    gaps = difference(inside[:, :, None], kinds)
    nearest = np.array(names)[gaps.argmin(axis=2)]
    apart = float(difference(kinds[0], kinds[-1])) or 150
    # Where the other pearls agree closely, even a pale grey one stands out.
    spread = float(quantile(gaps.min(axis=2)[present], 0.75))
    off_colour = present & (gaps.min(axis=2) > min(0.3 * apart, 36 + 4 * spread))
    # A disc that stands out by its hue alone has no edge in grey.
    stands_out = np.minimum(difference(inside, discs.ground), difference(inside, ground)) > 40
    filled = ~present & ~buried & stands_out & (gaps.min(axis=2) < 0.3 * apart)
    others = {}
    for row, column in np.argwhere(discs.doubtful | off_colour | filled).tolist():
        opposite = "B" if nearest[row, column] == "W" else "W"
        unsure = "." if present[row, column] else nearest[row, column]
        others[row, column] = opposite + "." if off_colour[row, column] else unsure + opposite
    stray = _stray(cells, letters, covered, discs.radius)
    # A few grey cells are blocks, as some variants have. Many are a chequered board, or the loop's inside.
    shade = np.abs(lightness(discs.ground - ground))
    blocks = shade > (60 if (shade > 30).mean() < 0.12 else 110)
    return Colours(letters, others, stray | blocks, could_swap)


def _two_kinds(colours: Array) -> tuple[Array, Array]:
    """The one or two colours that the pearls have, and which pearls have the second."""
    centred = colours - colours.mean(axis=0)
    along = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1]
    ordered, count = np.sort(along), np.arange(1, len(along))
    below = np.cumsum(ordered)[:-1]
    second = along > ordered[np.argmax(below**2 / (count * count[::-1]))]
    if second.any():
        kinds = np.stack([quantile(colours[side], 0.5, 0) for side in (~second, second)])
        if difference(kinds[0], kinds[1]) > 45:
            return kinds, second
    return quantile(colours, 0.5, 0)[None], np.zeros(len(colours), bool)


def _names(kinds: Array, ground: Array) -> tuple[tuple[str, ...], bool]:
    """Each kind's letter, and whether a theme might mean them the other way round."""
    light, dark, fill = lightness(kinds), lightness(ground) < 110, difference(kinds, ground)
    hollow = fill < max(14, 0.25 * fill.max())
    if len(kinds) == 1:
        return ("W" if hollow[0] or light[0] > 150 else "B",), bool(dark or 90 < light[0] < 170)
    white = int(np.argmax(light))
    plain = kinds[white].min() > 170
    # Beside a coloured disc, a ring is the white pearl. Beside a white disc, it is the black one.
    if hollow.sum() == 1 and not plain:
        white = int(np.argmax(hollow))
    return ("B", "W") if white else ("W", "B"), bool((dark and hollow.any()) or np.ptp(light) < 50)


def _stray(cells: Array, letters: Array, covered: Array, radius: float) -> Array:
    """The cells that hold something which others of their kind do not, such as a number."""
    stray = np.zeros(letters.shape, bool)
    for letter in ".WB":
        kind = letters == letter
        if not kind.any():
            continue
        area = (0.3 if letter == "." else 0.66 * radius) > _DISTANCE
        patches, clear = cells[kind][:, area], ~covered[kind][:, area]
        # The inside of the loop may be shaded. Unlike a symbol, that reaches a corner of the cell.
        corners = cells[kind][:, 5::21, 5::21].reshape(-1, 1, 4, 3)
        ink = letter != "." or difference(patches[:, :, None], corners).min(axis=2) > 40
        patches = patches - quantile(patches, 0.5, 1, clear[..., None])[:, None]
        usual = quantile(patches[:60], 0.5, 0, clear[:60, :, None])
        odd = (difference(patches, usual) > 70) & clear & ink
        stray[kind] = odd.sum(axis=1) > 0.09 * area.sum()
    return stray
