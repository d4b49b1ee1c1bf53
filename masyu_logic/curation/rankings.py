"""A collection sorted by difficulty."""

from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, Literal, TypeAlias

import attrs

from .. import DEFAULT_BUDGET, STANDARD, WEIGHTS, Rating, RuleSet, rate, verify
from ..engine import Budget
from ..files import Target
from ..formats import dump
from ..model.entry import Entry, Puzzle, as_entries
from ..model.grid import Grid
from ..model.places import Cell
from ..model.stored import Stored
from ..rating import check_level, checked, made_with, needed_at
from .audits import removable_pearls
from .batches import OnError, batch
from .flags import FLAGS, checked_flags, flags_of
from .spreadsheets import free_names, metadata_keys, without_stale, write_rows


@attrs.frozen
class Ranked(Stored):
    """One puzzle of a ranking.

    Attributes:
        entry: The puzzle, with its metadata and place.
        rating: Its difficulty.
        flags: Those of ``dull``, ``bottleneck``, ``hard_start`` and ``needless_pearls`` that it has.
            None if it is unrated.
        removable: The pearls that could each be removed alone. None if it is unrated, or the budget ran out.
    """

    entry: Entry
    rating: Rating
    flags: tuple[str, ...] | None = attrs.field(default=None, eq=False)
    removable: tuple[Cell, ...] | None = attrs.field(default=None, eq=False, repr=False)


_Judgement: TypeAlias = tuple[Rating, tuple[str, ...] | None, tuple[Cell, ...] | None]


@attrs.frozen
class _Judge:
    """Rates an entry in a worker, and gives None for one that a filter leaves out."""

    rules: RuleSet
    weights: dict[str, float]
    budget: int
    time_limit: float | None
    levels: tuple[str, ...]
    needed: tuple[str, ...]
    skipped: frozenset[str]

    def __call__(self, entry: Entry) -> _Judgement | None:
        # Made first, so that the search for removable pearls has only the time that the rating leaves.
        for_pearls = Budget(self.budget, self.time_limit)
        rating = rate(entry.grid, self.rules, self.weights, budget=self.budget, time_limit=self.time_limit)
        if self.levels and rating.level not in self.levels:
            return None
        if not all(self._needs(entry.grid, rating, code) for code in self.needed):
            return None
        if rating.score is None:
            return rating, None, None
        verdict = verify(entry.grid, budget=self.budget, time_limit=self.time_limit)
        if verdict.status != "unique":
            return rating, None, None
        removable = removable_pearls(entry.grid, for_pearls)
        flags = flags_of(rating, verdict.solutions[0], removable)
        return (rating, flags, removable) if self.skipped.isdisjoint(flags) else None

    def _needs(self, grid: Grid, rating: Rating, code: str) -> bool:
        # In an easy puzzle, a technique that the solve did not use cannot have been needed.
        if rating.parts is None or (rating.level == "easy" and code not in rating.parts.techniques):
            return False
        return needed_at(grid, rating.level, code, self.rules, self.budget)


def rank(
    puzzles: Iterable[Puzzle],
    rules: RuleSet = STANDARD,
    weights: Mapping[str, float] = WEIGHTS,
    *,
    levels: str | Collection[str] = (),
    sizes: Collection[tuple[int, int]] = (),
    needs: str | Collection[str] = (),
    skip: str | Collection[str] = (),
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
    on_progress: Callable[[int], object] | None = None,
) -> list[Ranked]:
    """Rate a collection and sort it, easiest first. Ties keep their order, and unrated puzzles come last.

    Args:
        puzzles: The collection, which is streamed.
        rules: As for :func:`~masyu_logic.rate`, like `weights`, `budget` and `time_limit`.
        levels: Keep only the puzzles at one of these levels.
        sizes: Keep only those of one of these sizes, each ``(width, height)``.
        needs: Keep only those that go unsolved at their own level without each of these techniques.
        skip: Leave out those that have any of these flags. ``flagged`` stands for all four.
        jobs: As for :func:`batch`, like `executor` and `on_error`.
        on_progress: Called after each rating with the number made so far.

    Raises:
        ValueError: A level, size, technique, flag or weight is not valid.
    """
    checked(weights, {})
    overrides = {} if weights is WEIGHTS else dict(weights)
    judge = _Judge(
        rules,
        overrides,
        budget,
        time_limit,
        _levels(levels),
        _codes(needs, rules),
        checked_flags(_several(skip)),
    )
    wanted = _sizes(sizes)
    sized = (e for e in as_entries(puzzles) if not wanted or (e.grid.width, e.grid.height) in wanted)
    ranking = []
    with closing(batch(judge, sized, jobs=jobs, executor=executor, on_error=on_error)) as results:
        for done, (entry, judgement) in enumerate(results, 1):
            if judgement is not None:
                ranking.append(Ranked(entry, *judgement))
            if on_progress:
                on_progress(done)
    ranking.sort(key=lambda ranked: (ranked.rating.score is None, ranked.rating.score or 0))
    return ranking


def _several(names: str | Collection[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _levels(names: str | Collection[str]) -> tuple[str, ...]:
    for name in _several(names):
        check_level(name)
    return _several(names)


def _codes(names: str | Collection[str], rules: RuleSet) -> tuple[str, ...]:
    return tuple(rules[name].code for name in _several(names))


def _sizes(sizes: Collection[tuple[int, int]]) -> set[tuple[int, int]]:
    if not all(isinstance(size, tuple | list) and len(size) == 2 for size in sizes):
        raise ValueError(f"sizes are pairs of width and height, such as [(10, 10)], not {sizes!r}")
    return {(width, height) for width, height in sizes}


_COLUMNS = (
    "score", "level", "status", "width", "height", "hardest", "hardest_cost", "steps", "effort",
    "effort_per_cell", "mean_on_offer", "what_ifs", "longest_chain", "techniques", "scale", "id",
)  # fmt: skip
_MADE_WITH = ("rule_set", "weights")
_KEYS = ("id", "rating")
_ALL_COLUMNS = (*_COLUMNS, *_MADE_WITH, *FLAGS, "removable")
_ALL_KEYS = (*_KEYS, *_MADE_WITH, "flags", "removable")


def _cells(ranked: Ranked) -> dict[str, Any]:
    grid, rating = ranked.entry.grid, ranked.rating.to_dict()
    cells = {**rating, **rating["parts"], "width": grid.width, "height": grid.height, "id": grid.id}
    if parts := ranked.rating.parts:
        cells["what_ifs"], cells["longest_chain"] = len(parts.chains), max(parts.chains, default=0)
        cells["techniques"] = " ".join(f"{code}:{count}" for code, count in parts.techniques.items())
    cells |= made_with(ranked.rating)
    cells["weights"] = " ".join(f"{key}:{value:g}" for key, value in cells["weights"].items()) or "default"
    cells |= {flag: int(flag in ranked.flags) for flag in FLAGS} if ranked.flags is not None else {}
    cells |= {"needless_pearls": None} if ranked.removable is None else {"removable": len(ranked.removable)}
    return {name: cells.get(name) for name in _ALL_COLUMNS}


def _members(ranked: Ranked) -> dict[str, Any]:
    return {
        "id": ranked.entry.grid.id,
        "rating": ranked.rating.to_dict(),
        **made_with(ranked.rating),
        "flags": None if ranked.flags is None else [*ranked.flags],
        "removable": None if ranked.removable is None else [[*cell] for cell in ranked.removable],
    }


def _without_stale(entry: Entry) -> Entry:
    # Each release has written more than the one before.
    for names in (_ALL_COLUMNS, _COLUMNS + _MADE_WITH, _COLUMNS, _ALL_KEYS, _KEYS + _MADE_WITH, _KEYS):
        entry = without_stale(entry, names)
    return entry


def write_ranking(
    ranking: Iterable[Ranked], file: Target, format: Literal["csv", "json"] = "csv"
) -> dict[str, str]:
    """Write a ranking as CSV or JSON Lines. Either reads back as the same puzzles, with their metadata.

    Each puzzle records the ``rule_set`` that rated it, and any ``weights`` that were not the defaults.

    The metadata keeps its names. Where it has a different value under a name that the ranking uses, such as
    ``level``, the ranking's is written as ``masyu_level`` throughout. `file` is as for
    :func:`~masyu_logic.dump`.

    Returns:
        The names that had to be changed, each with its replacement.
    """
    if format not in ("csv", "json"):
        raise ValueError(f"a ranking is written as 'csv' or 'json', not {format!r}")
    ours, keys = (_cells, _ALL_COLUMNS) if format == "csv" else (_members, _ALL_KEYS)
    rows = [attrs.evolve(row, entry=_without_stale(row.entry)) for row in ranking]
    names = free_names(keys, ((row.entry, ours(row)) for row in rows if row.entry.metadata))
    entries = (
        Entry(row.entry.grid, {**row.entry.metadata, **{names[k]: v for k, v in ours(row).items()}})
        for row in rows
    )
    if format == "json":
        dump(entries, file)
    else:
        theirs = [key for key in metadata_keys(row.entry for row in rows) if key not in names.values()]
        write_rows(entries, [*theirs, *names.values()], file, link_at=len(theirs))
    return {name: written for name, written in names.items() if name != written}
