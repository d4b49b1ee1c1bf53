"""Reading the lines and crosses of a straightened board.

Each edge is looked at as a strip from one cell's centre to the next. Ink is whatever differs from the
strip's own flanks, which takes out the grid, its dashes, and any shading.
"""

from typing import NamedTuple

import numpy as np

from ..model.places import Edge
from .arrays import Array, difference, quantile
from .pearls import CELL, OFFSETS, Discs, cells_of

_SIDEWAYS = np.abs(OFFSETS)
_FLANKS = np.flatnonzero((_SIDEWAYS > 0.24) & (_SIDEWAYS < 0.38))
_OUTER_FLANKS = np.flatnonzero((_SIDEWAYS > 0.37) & (_SIDEWAYS < 0.44))
_MIDDLE = slice(9, 23)
_ASIDE = OFFSETS[_MIDDLE]
# In grey levels. Fainter ink is taken for noise.
_FAINTEST = 20


class Marks(NamedTuple):
    """`hidden` edges lie between pearls so close that a line could be there unseen.

    They are `faint` if none of them stands out from the paper.
    """

    lines: list[Edge]
    crosses: list[Edge]
    doubtful: list[Edge]
    hidden: list[Edge]
    faint: bool
    covered: Array
    colour: Array


class _Strips(NamedTuple):
    """What was measured of each edge. A half that a pearl hides has the strength NaN."""

    halves: Array
    amounts: Array
    width: Array
    colour: Array
    gap: Array
    gap_ink: Array
    over: Array
    over_colour: Array
    broad: Array
    wall: Array
    blot: Array
    cross: Array


def read_marks(view: Array, discs: Discs, ruled_through: bool) -> Marks:
    height, width = discs.present.shape
    edges: list[Edge] = [((r, c), (r, c + 1)) for r in range(height) for c in range(width - 1)]
    edges += [((r, c), (r + 1, c)) for c in range(width) for r in range(height - 1)]
    offsets, reach = (field.transpose(1, 0, 2)[..., ::-1] for field in (discs.offsets, discs.reach))
    across = _measured(view, discs.offsets, discs.reach, ruled_through)
    down = _measured(view.transpose(1, 0, 2), offsets, reach, ruled_through)
    strips = _Strips(*map(np.concatenate, zip(across, down, strict=True)))

    halves = _beyond_ruling(strips.amounts) if ruled_through else strips.halves
    weaker, stronger = np.fmin(*halves.T), np.fmax(*halves.T)
    tight = np.isnan(weaker)
    top = np.nanmax(weaker, initial=0)
    level = float(quantile(weaker[weaker >= 0.4 * top], 0.5)) if top else 0
    least = max(_FAINTEST, 0.3 * level)
    crossed = strips.cross > np.fmax(_FAINTEST, 0.25 * stronger)
    lines = (weaker > least) & ~crossed
    colour = quantile(strips.colour[lines], 0.5, 0) if lines.any() else np.full(3, -255.0)
    # Where lines are drawn on top of pearls, they show there too.
    over = (strips.over > least) & (difference(strips.over_colour, colour) < strips.over) & lines.any()
    on_top = tight & over.any(axis=1)
    unseen = (np.isnan(strips.gap_ink) & lines.any()) | (difference(strips.gap, colour) < 0.6 * level)
    hidden = tight & ~on_top & ~crossed & unseen
    # Only a line could show its hue in the gap.
    has_hue = (np.ptp(colour) > 50) & (difference(strips.gap, colour) < 0.25 * level)
    if (shows := lines[:, None] & over).any():
        hidden &= ~_like(shows, view, edges) | has_hue
    on_top |= hidden & has_hue & (strips.gap_ink > least)
    hidden &= ~on_top
    # A paler ink, such as a trial line's, is as strong along the whole edge as at its middle.
    pale = ~lines & ~crossed & (weaker > 1.5 * _FAINTEST) & ~(strips.blot > 1.2 * weaker)
    broad = ~lines & ~crossed & (strips.broad > 2 * _FAINTEST) & (strips.broad > 0.5 * level)
    # A ruling through the centres would pass for either.
    broad &= not ruled_through
    lines |= on_top | broad | (pale & (not ruled_through))

    blot = np.where(lines | hidden, 0, strips.blot)
    least_blot = max(_FAINTEST, 0.3 * float(np.nanmax(blot, initial=0)))
    crossed = (crossed | (blot > least_blot)) & ~on_top
    doubtful = ~crossed & (stronger > 0.7 * least) & (weaker < 1.3 * least)
    doubtful |= (np.abs(blot / least_blot - 0.95) < 0.25) & ~(strips.cross > 2 * _FAINTEST)
    doubtful |= lines & (level < 2 * _FAINTEST)
    doubtful |= crossed & (np.fmax(blot, strips.cross) < 1.3 * _FAINTEST)
    doubtful |= pale | broad | (~lines & ~crossed & (strips.wall > 3 * _FAINTEST))
    # The rules can say whether half a line belongs to a finished loop.
    broken = doubtful & ~lines & (stronger > least)
    between_pearls = discs.present[*np.array(edges).T].all(axis=0)
    # A cross between two pearls may be too cramped to have a shape.
    squeezed = (tight | np.isnan(strips.blot)) & ~lines & ~crossed & ~hidden
    doubtful |= squeezed & (strips.gap_ink > 3 * _FAINTEST)
    if crossed.any():
        doubtful |= ~crossed & (blot > 0.5 * least_blot)
        doubtful |= crossed & between_pearls & ~(strips.cross > least_blot)
        cramped = squeezed & (strips.gap_ink > least_blot)
        odd = lines & ~on_top & (difference(strips.colour, colour) > 0.3 * level)
        cramped |= odd & between_pearls
        doubtful |= cramped | (hidden & (strips.gap_ink > least_blot))
        doubtful |= tight & ~lines & ~crossed & np.isnan(strips.gap_ink)
        lines, crossed = lines & ~cramped, crossed | cramped

    def named(which: Array) -> list[Edge]:
        return [edges[index] for index in np.flatnonzero(which)]

    thickness = float(quantile(strips.width[lines & ~tight], 0.75)) if lines.any() else 0
    inks = [stronger / 1.5, strips.broad * broad, strips.wall / 1.5, blot, strips.cross]
    faint = bool(np.nanmax(inks, initial=0) < 2 * _FAINTEST)
    covered = _covered(discs, named(lines | doubtful | hidden), thickness, ruled_through)
    return Marks(
        named(lines), named(crossed), named(doubtful), named(hidden | broken), faint, covered, colour
    )


def _like(shows: Array, view: Array, edges: list[Edge]) -> Array:
    """The edges that end at a pearl of a colour on which lines are seen to show."""
    fills = cells_of(view)[:, :, 11::9, 11::9].mean(axis=(2, 3))
    ends = fills[*np.array(edges).transpose(2, 0, 1)]
    return np.asarray((difference(ends, quantile(ends[shows], 0.5, 0)) < 40).any(axis=1))


def _measured(view: Array, offsets: Array, reach: Array, ruled_through: bool) -> _Strips:
    """The edges that run across, row by row. A strip's axes are sideways, along, and colour."""
    strips = cells_of(view[:, CELL // 2 : -CELL // 2]).reshape(-1, CELL, CELL, 3)
    flanks, middle = strips[:, _FLANKS], strips[:, _MIDDLE]
    # The outer flanks of the first and last rows are cut short of the frame.
    row, half = view.shape[1] // CELL - 1, len(_FLANKS) // 2
    flanks[:row, :half], flanks[-row:, half:] = flanks[:row, half - 1, None], flanks[-row:, half, None]
    ink = difference(middle, np.clip(middle, flanks.min(axis=1)[:, None], flanks.max(axis=1)[:, None]))

    # The pearls at the two ends, as ellipses.
    ends = np.stack([offsets[:, :-1] - [0.5, 0], offsets[:, 1:] + [0.5, 0]], axis=2).reshape(-1, 2, 2, 1, 1)
    sizes = np.stack([reach[:, :-1], reach[:, 1:]], axis=2).reshape(-1, 2, 2, 1, 1) + 1e-6
    along, aside = OFFSETS - ends[:, :, 0], _ASIDE[:, None] - ends[:, :, 1]
    within = (along / sizes[:, :, 0]) ** 2 + (aside / sizes[:, :, 1]) ** 2
    open_ = (within > 1).all(axis=1)
    stretch = open_.all(axis=1) & (_SIDEWAYS > 0.04) & (_SIDEWAYS < 0.29)
    sides = [stretch & side for side in (OFFSETS < 0, OFFSETS > 0)]
    sides = [side & (side.sum(axis=1, keepdims=True) > 1) for side in sides]

    sections = np.stack([quantile(ink, 0.4, 2, side[:, None]) for side in sides], axis=1)
    halves, section = sections[:, :, 2:-2].max(axis=2), np.nan_to_num(np.fmin(sections[:, 0], sections[:, 1]))
    width = (section > 0.4 * section.max(axis=1, keepdims=True)).sum(axis=1) / CELL
    colour = quantile(middle[np.arange(len(ink)), section.argmax(axis=1)], 0.5, 1, stretch[..., None])
    summed = (middle.sum(axis=1) - len(_ASIDE) * flanks.mean(axis=1)) / 3
    amounts = np.stack([quantile(summed, 0.5, 1, side[..., None]) for side in sides], axis=1)

    inner = (within < 0.45) & (within > 0.1) & (np.abs(_ASIDE[:, None]) < 0.03)
    insides = [_over(strips, inner[:, end].any(axis=1), end) for end in (0, 1)]
    over, over_colour = (np.stack(field, axis=1) for field in zip(*insides, strict=True))
    gap = strips[:, 15:17, 14:18].mean(axis=(1, 2))
    gap_ink = np.fmax.reduce(np.where(open_, ink, np.nan)[:, 6:8, 14:18], axis=(1, 2))
    well_clear = (within > (1 + 0.045 / sizes[:, :, 0]) ** 2).all(axis=1)
    # A scan in black and white makes the ruling ragged, which leaves specks along it.
    profile = flanks.mean(axis=1)
    steps = np.pad(difference(profile[:, 1:], profile[:, :-1]), ((0, 0), (1, 1)))
    ragged = 0.25 * np.maximum(steps[:, 1:], steps[:, :-1])[:, None] * (_SIDEWAYS < 0.08)
    crosses = _crosses(np.where(well_clear, np.maximum(ink - ragged, 0), np.nan), ruled_through)
    # A line so broad that it fills the flanks still leaves the cell's rim.
    axis, outer = strips[:, 15:17].mean(axis=1), strips[:, _OUTER_FLANKS]
    beyond = difference(axis, np.clip(axis, outer.min(axis=1), outer.max(axis=1)))
    broad = np.minimum(*(quantile(beyond, 0.4, 1, side) for side in sides))
    seen = gap, gap_ink, over, over_colour, broad, _walls(strips, ends, sizes, row)
    return _Strips(halves, amounts, width, colour, *seen, *crosses)


def _walls(strips: Array, ends: Array, sizes: Array, row: int) -> Array:
    """How much more ink the border that each edge crosses has than the others in line with it."""
    aside = np.flatnonzero((_SIDEWAYS > 0.15) & (_SIDEWAYS < 0.3))
    across = strips[:, aside, 12:20]
    shores = across[:, :, [0, -1]]
    ink = difference(across, np.clip(across, shores.min(axis=2)[:, :, None], shores.max(axis=2)[:, :, None]))
    along, sideways = OFFSETS[[12, 19]] - ends[:, :, 0], OFFSETS[aside, None] - ends[:, :, 1]
    within = (along / sizes[:, :, 0]) ** 2 + (sideways / sizes[:, :, 1]) ** 2
    open_ = within.min(axis=(1, 3)) > 1
    amounts = ink.sum(axis=2)
    least, most = (quantile(amounts, share, 1, open_).reshape(-1, row) for share in (0.2, 0.9))
    # Every fifth line may be heavier, and a dashed one has gaps.
    return np.ravel(least - 1.6 * quantile(most, 0.3, 0))


def _beyond_ruling(amounts: Array) -> Array:
    """Where every edge has a thin line, how much each half differs from that. Sums withstand blur."""
    sizes = difference(amounts, np.zeros(3))
    ruling = quantile(amounts[sizes <= quantile(sizes, 0.4)], 0.5, 0)
    size = np.abs(ruling).max()
    return np.asarray(np.maximum(difference(amounts, ruling) - 0.4 * size, 0) * (sizes > 0.7 * size))


def _over(strips: Array, along: Array, end: int) -> tuple[Array, Array]:
    """How much the inside of a pearl differs along the edge from its diagonals, and its colour there."""
    steps = np.arange(CELL // 2)
    slant = (steps / np.sqrt(2) + 0.2).astype(int)
    strips, along = (strips[:, :, ::-1], along[:, ::-1]) if end else (strips, along)
    axis = strips[:, 15:17, : CELL // 2]
    one, other = (difference(axis, strips[:, side, slant][:, None]) for side in (15 - slant, 16 + slant))
    along = along[:, : CELL // 2]
    colour = quantile(axis.mean(axis=1), 0.5, 1, along[..., None])
    return quantile(np.minimum(one, other).max(axis=1), 0.5, 1, along), colour


def _crosses(ink: Array, ruled_through: bool) -> tuple[Array, Array]:
    """The ink in every open quarter around an edge's middle, and how much of it has a cross's shape."""
    square = ink[:, :, _MIDDLE]
    half = square.shape[1] // 2
    ways = slice(half, None), slice(half - 1, None, -1)
    quarters = np.stack([square[:, y, x] for y in ways for x in ways], axis=1)
    steps = np.arange(half)
    slanting = np.abs(steps - steps[:, None]) <= 1
    arms = np.fmax.reduce(np.where(slanting, quarters, np.nan), axis=3)
    first = 3 if ruled_through else 1
    near = np.where(np.isnan(arms[:, :, 3]), np.nan, np.fmax.reduce(arms[:, :, first:5], axis=2))
    blot = np.where(np.isnan(near).sum(axis=1) > 2, np.nan, np.fmin.reduce(near, axis=1))
    # A line has ink on its axis, between the arms.
    axis = np.fmax.reduce(np.fmax.reduce(quarters[:, :, :2], axis=2), axis=1)
    return blot, np.fmax.reduce((arms.min(axis=1) - axis)[:, 3:], axis=1)


def _covered(discs: Discs, edges: list[Edge], thickness: float, ruled_through: bool) -> Array:
    """By cell, the pixels that these edges would hide."""
    covered = np.zeros((*discs.present.shape, CELL, CELL), bool)
    margin = thickness / 2 + 0.06
    band, after, before = margin > _SIDEWAYS, -margin < OFFSETS, margin > OFFSETS
    for a, b in edges:
        for cell, part in ((a, after), (b, before)):
            covered[cell] |= np.outer(band, part) if a[0] == b[0] else np.outer(part, band)
    if ruled_through:
        covered |= (_SIDEWAYS < 0.08) | (_SIDEWAYS[:, None] < 0.08)
    return covered
