"""Choosing the catalogue's thousand puzzles from those that were made."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from ..model.grid import Grid, row_images
from ..rating.levels import LEVELS
from ..rating.scorer import Rating
from ..techniques.ruleset import CLASSIC, STANDARD
from .recipes import Kept, Recipe

COUNT, OPENING = 1000, 100
_OPENING_CELLS = 100
# So many of the first puzzles have pearls of both colours, so that a newcomer learns all the rules.
_MIXED = 20
# So many puzzles should go by between one new technique and the next.
_PRACTICE = 4
_FEWEST_OF_A_LEVEL, _FEWEST_DESIGNED, _FEWEST_OF_A_TECHNIQUE = 110, 270, 3
# The score at which the opening ends: enough for a puzzle to need the hardest of the classic eleven.
_OPENING_SCORE = 230
# The usual size just after the opening, and at the end.
_FIRST_CELLS, _LAST_CELLS = 64, 256
# The most that a score of the opening should rise, once there is a choice of puzzles.
_STEEPEST = 7
_CLASSIC, _ALL = frozenset(CLASSIC.codes), frozenset(STANDARD.codes)


class Candidate(NamedTuple):
    """`techniques` are those that its rating or its hints use."""

    grid: Grid
    rating: Rating
    techniques: frozenset[str]
    designed: bool
    kept: bool

    @classmethod
    def of(cls, grid: Grid, rating: Rating, hinted: Iterable[str], recipe: Recipe | Kept) -> "Candidate":
        used = frozenset([*hinted, *(rating.parts.techniques if rating.parts else ())])
        designed = row_images(grid.rows).count(grid.rows) > 1 or not (grid.whites and grid.blacks)
        return cls(grid, rating, used, designed, isinstance(recipe, Kept))

    @property
    def score(self) -> int:
        return self.rating.score or 0

    @property
    def has_both_colours(self) -> bool:
        return bool(self.grid.whites and self.grid.blacks)

    @property
    def cells(self) -> int:
        return self.grid.width * self.grid.height


def chosen(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The catalogue, in order of score."""
    pool = sorted(
        {one.grid.id: one for one in candidates}.values(), key=lambda one: (one.score, one.grid.rows)
    )
    opening = _opening(pool)
    return opening + _thinned([one for one in pool if one.score > opening[-1].score], COUNT - OPENING)


def _opening(pool: Sequence[Candidate]) -> list[Candidate]:
    """Small puzzles that rise evenly, each with at most one technique that none before it has."""
    small = [one for one in pool if one.cells <= _OPENING_CELLS and one.rating.level == "easy"]
    lowest = [one for one in small if one.has_both_colours][: len(small) // 20]
    picked = [min(lowest, key=lambda one: (len(one.techniques), one.score))]
    known, practised, first = picked[0].techniques, 0, picked[0].score
    while len(picked) < OPENING:
        target = first + (_OPENING_SCORE - first) * len(picked) / (OPENING - 1)
        # The classic techniques all come before any other.
        teachable = _ALL if known >= _CLASSIC else _CLASSIC
        ready = [
            one
            for one in small
            if one.score >= picked[-1].score
            and len(new := one.techniques - known) <= 1
            and new <= teachable
            and one not in picked
            and (one.has_both_colours or len(picked) >= _MIXED)
        ]
        ready = [one for one in ready if one.score <= picked[-1].score + _STEEPEST] or ready
        if not ready:
            raise ValueError(f"no puzzle was made that could be number {len(picked) + 1}")
        picked.append(min(ready, key=partial(_unfitness, target, known, practised >= _PRACTICE)))
        practised = 0 if picked[-1].techniques - known else practised + 1
        known |= picked[-1].techniques
    return picked


def _unfitness(target: float, known: frozenset[str], due: bool, one: Candidate) -> float:
    """In points of score. A new classic technique is welcome once one is due, and any other is not."""
    new = one.techniques - known
    teaching = 0 if not new else -12 if due and new <= _CLASSIC else 12
    return abs(one.score - target) + one.cells / 20 + teaching - 3 * one.kept - one.designed


def _thinned(pool: list[Candidate], count: int) -> list[Candidate]:
    """So many of the puzzles, dropping those that fit their neighbours least where the scores crowd most."""
    if len(pool) < count:
        raise ValueError(f"only {len(pool)} puzzles were made for {count} places")
    misfit = dict(zip(pool, _misfits(pool), strict=True))
    kept = list(pool)
    while len(kept) > count:
        spare = _is_spare(kept)
        inner = [place for place in range(len(kept) - 1) if spare(kept[place])]

        def worth(place: int) -> float:
            gap = kept[min(place + 5, len(kept) - 1)].score - kept[max(place - 5, 0)].score
            return math.log(1 + gap) / 2 - misfit[kept[place]] + 2 * kept[place].kept

        del kept[min(inner, key=worth)]
    return kept


def _is_spare(kept: list[Candidate]) -> Callable[[Candidate], bool]:
    """Whether a puzzle can go without leaving too few of its level, of its techniques or with a design."""
    levels, designed = Counter(one.rating.level for one in kept), sum(one.designed for one in kept)
    uses = Counter(code for one in kept for code in one.techniques)
    rare = {code for code, times in uses.items() if times <= _FEWEST_OF_A_TECHNIQUE}
    return lambda one: (
        not (
            levels[one.rating.level] <= _FEWEST_OF_A_LEVEL
            or (one.designed and designed <= _FEWEST_DESIGNED)
            or one.techniques & rare
        )
    )


def _misfits(pool: list[Candidate]) -> list[float]:
    """How far each puzzle is from a steady rise in size, and from the level of its neighbours."""
    ranks = [LEVELS.index(one.rating.level or "easy") for one in pool]
    misfits = []
    for place, one in enumerate(pool):
        cells = _FIRST_CELLS * (_LAST_CELLS / _FIRST_CELLS) ** (place / len(pool))
        near = ranks[max(place - 100, 0) : place + 100]
        misfits.append(abs(math.log(one.cells / cells)) + abs(ranks[place] - sum(near) / len(near)) / 2)
    return misfits
