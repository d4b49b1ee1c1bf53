"""Picking puzzles that rise evenly in difficulty."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from math import log2
from typing import Any, NamedTuple

from .. import STANDARD, WEIGHTS, RuleSet
from ..model.entry import Puzzle
from .duplicates import dedupe
from .rankings import Ranked, rank

# What a pick pays, where being a whole step away from its even place costs 1: for each doubling or halving
# of the area since the pick before (squared), and for having the same hardest technique as that one.
_LURCH, _DWELL = 0.5, 0.5
# The candidates for a place are this many puzzles on either side, and as many others of different kinds.
_NEIGHBOURS = 12
# Keeps puzzles with equal scores in order.
_TIE = 1e-3


class _Candidate(NamedTuple):
    height: float
    log_area: float
    hardest: str


def ramp(
    puzzles: Iterable[Puzzle],
    count: int,
    rules: RuleSet = STANDARD,
    weights: Mapping[str, float] = WEIGHTS,
    **options: Any,
) -> list[Ranked]:
    """Pick puzzles that rise evenly from the collection's lowest score to its highest.

    No two are rotations or reflections of each other. Where there is a choice, a pick is close in size to the
    one before, and has a different hardest technique. Unrated puzzles are never picked.

    Args:
        puzzles: The collection.
        count: How many to pick.
        rules: As for :func:`rank`, like `weights`.
        options: The keywords of :func:`rank`, such as `levels`, `sizes`, `needs` and `jobs`. With
            ``skip="flagged"``, no flagged puzzle is picked.

    Raises:
        ValueError: Fewer than `count` different, rated puzzles pass the filters.
    """
    if not isinstance(count, int) or count < 1:
        raise ValueError(f"a ramp has a whole number of puzzles, from 1, not {count!r}")
    ranking = rank(puzzles, rules, weights, **options)
    rated = [ranked for ranked in ranking if ranked.rating.score is not None]
    distinct = {id(entry) for entry in dedupe(ranked.entry for ranked in rated)}
    pool = list({id(r.entry): r for r in rated if id(r.entry) in distinct}.values())
    if len(pool) < count:
        filtered = any(options.get(name) for name in ("levels", "sizes", "needs", "skip"))
        raise ValueError(
            _too_few(count, len(pool), len(rated) - len(pool), len(ranking) - len(rated), filtered)
        )
    return [pool[index] for index in (_picks(pool, count) if count > 1 else [0])]


def _too_few(count: int, usable: int, repeats: int, unrated: int, filtered: bool) -> str:
    others = [f"{n:,} {what}" for n, what in ((repeats, "repeated"), (unrated, "unrated")) if n]
    return (
        f"too few puzzles for a ramp of {count:,}: the collection has {usable:,}"
        + (" within the filters" if filtered else "")
        + (f", not counting {' and '.join(others)}" if others else "")
    )


def _heights(scores: Sequence[int], count: int) -> list[float]:
    """Each score in steps from the lowest, so that the highest is `count - 1`.

    A gap in the collection that is wider than a step counts as one step. Otherwise the picks that belong in
    it would pile up on either side.
    """
    gaps = [higher - lower + _TIE for lower, higher in pairwise(scores)]
    rest, steps = sum(gaps), count - 1
    for gap in sorted(gaps, reverse=True):
        if steps == 1 or gap <= rest / steps:
            break
        rest, steps = rest - gap, steps - 1
    return list(accumulate((min(1.0, gap * steps / rest) for gap in gaps), initial=0.0))


def _picks(pool: Sequence[Ranked], count: int) -> list[int]:
    """The indexes of the cheapest rising sequence, by dynamic programming over a few candidates a place."""
    scores = [ranked.rating.score or 0 for ranked in pool]
    heights = _heights(scores, count)
    candidates = [
        _Candidate(
            height,
            log2(r.entry.grid.width * r.entry.grid.height),
            r.rating.parts.hardest if r.rating.parts else "",
        )
        for height, r in zip(heights, pool, strict=True)
    ]
    # For each place, each candidate's least cost and the pick before it.
    layers: list[dict[int, tuple[float, int]]] = []
    anchor = -1
    for place in range(count):
        # The anchors alone make a ramp, so there always is one.
        anchor = min(max(anchor + 1, bisect_left(heights, place - 1e-9)), len(pool) - count + place)
        anchor = len(pool) - 1 if place == count - 1 else anchor
        layer = {}
        for index in _near(candidates, anchor):
            if place in (0, count - 1) and scores[index] != scores[anchor]:
                continue
            pick = candidates[index]
            ways = (
                (cost + _step_cost(candidates[before], pick), before)
                for before, (cost, _) in layers[-1].items()
                if before < index
            ) if place else iter([(0.0, -1)])  # fmt: skip
            if best := min(ways, default=None):
                # Rounded so that the last digit of a platform's logarithm cannot change a pick.
                layer[index] = round(best[0] + (pick.height - place) ** 2, 6), best[1]
        layers.append(layer)
    picks = [min(layers[-1], key=lambda index: layers[-1][index])]
    for layer in layers[:0:-1]:
        picks.append(layer[picks[-1]][1])
    return picks[::-1]


def _step_cost(before: _Candidate, pick: _Candidate) -> float:
    uneven = (pick.height - before.height - 1) ** 2
    return round(
        uneven + _LURCH * (pick.log_area - before.log_area) ** 2 + _DWELL * (pick.hardest == before.hardest),
        6,
    )


def _near(candidates: Sequence[_Candidate], anchor: int) -> list[int]:
    """The anchor's neighbours, and the nearest puzzle of each size and technique within a step of it."""
    height, kinds = candidates[anchor].height, dict[tuple[float, str], int]()
    low, high = (bisect_left(candidates, (height + step,)) for step in (-1, 1))
    for index in sorted(range(low, high), key=lambda index: abs(candidates[index].height - height)):
        kinds.setdefault(candidates[index][1:], index)
    beside = range(max(0, anchor - _NEIGHBOURS), min(len(candidates), anchor + _NEIGHBOURS + 1))
    return sorted({*beside, *list(kinds.values())[: 2 * _NEIGHBOURS]})
