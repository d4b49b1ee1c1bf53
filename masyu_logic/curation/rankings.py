"""A collection sorted by difficulty."""

from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, Literal

import attrs

from .. import DEFAULT_BUDGET, STANDARD, WEIGHTS, Rating, RuleSet, rate
from ..files import Target
from ..formats import dump
from ..model.entry import Entry, Puzzle, as_entries
from ..model.grid import Grid
from ..model.stored import Stored
from ..rating import check_level, checked, made_with, needed_at
from .batches import OnError, batch
from .spreadsheets import free_names, metadata_keys, without_stale, write_rows


@attrs.frozen
class Ranked(Stored):
    """One puzzle of a ranking.

    Attributes:
        entry: The puzzle, with its metadata and place.
        rating: Its difficulty.
    """

    entry: Entry
    rating: Rating


@attrs.frozen
class _Judge:
    """Rates an entry in a worker, and gives None for one that a filter leaves out."""

    rules: RuleSet
    weights: dict[str, float]
    budget: int
    time_limit: float | None
    levels: tuple[str, ...]
    needed: tuple[str, ...]

    def __call__(self, entry: Entry) -> Rating | None:
        rating = rate(entry.grid, self.rules, self.weights, budget=self.budget, time_limit=self.time_limit)
        if self.levels and rating.level not in self.levels:
            return None
        return rating if all(self._needs(entry.grid, rating, code) for code in self.needed) else None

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
        jobs: As for :func:`batch`, like `executor` and `on_error`.
        on_progress: Called after each rating with the number made so far.

    Raises:
        ValueError: A level, size, technique or weight is not valid.
    """
    checked(weights, {})
    overrides = {} if weights is WEIGHTS else dict(weights)
    judge = _Judge(rules, overrides, budget, time_limit, _levels(levels), _codes(needs, rules))
    wanted = _sizes(sizes)
    sized = (e for e in as_entries(puzzles) if not wanted or (e.grid.width, e.grid.height) in wanted)
    ranking = []
    with closing(batch(judge, sized, jobs=jobs, executor=executor, on_error=on_error)) as results:
        for done, (entry, rating) in enumerate(results, 1):
            if rating is not None:
                ranking.append(Ranked(entry, rating))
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


def _cells(ranked: Ranked) -> dict[str, Any]:
    grid, rating = ranked.entry.grid, ranked.rating.to_dict()
    cells = {**rating, **rating["parts"], "width": grid.width, "height": grid.height, "id": grid.id}
    if parts := ranked.rating.parts:
        cells["what_ifs"], cells["longest_chain"] = len(parts.chains), max(parts.chains, default=0)
        cells["techniques"] = " ".join(f"{code}:{count}" for code, count in parts.techniques.items())
    cells |= made_with(ranked.rating)
    cells["weights"] = " ".join(f"{key}:{value:g}" for key, value in cells["weights"].items()) or "default"
    return {name: cells.get(name) for name in (*_COLUMNS, *_MADE_WITH)}


def _members(ranked: Ranked) -> dict[str, Any]:
    return {"id": ranked.entry.grid.id, "rating": ranked.rating.to_dict(), **made_with(ranked.rating)}


def _without_stale(entry: Entry) -> Entry:
    for names in (_COLUMNS + _MADE_WITH, _COLUMNS, _KEYS + _MADE_WITH, _KEYS):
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
    findings, keys = (_cells, _COLUMNS + _MADE_WITH) if format == "csv" else (_members, _KEYS + _MADE_WITH)
    rows = [Ranked(_without_stale(row.entry), row.rating) for row in ranking]
    names = free_names(keys, ((row.entry, findings(row)) for row in rows if row.entry.metadata))
    entries = (
        Entry(row.entry.grid, {**row.entry.metadata, **{names[k]: v for k, v in findings(row).items()}})
        for row in rows
    )
    if format == "json":
        dump(entries, file)
    else:
        theirs = [key for key in metadata_keys(row.entry for row in rows) if key not in names.values()]
        write_rows(entries, [*theirs, *names.values()], file, link_at=len(theirs))
    return {name: written for name, written in names.items() if name != written}
