"""The scores and techniques of a collection."""

import os
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING, Any

import attrs

from .. import DEFAULT_BUDGET, STANDARD, WEIGHTS, RuleSet, rate
from ..curation import OnError, batch
from ..model.entry import Entry, Puzzle, as_entries
from ..model.stored import Stored
from ..rating import checked, plug_in_costs
from . import plots
from .tables import Row, Table, share, tabulate

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PARTS = ("hardest", "hardest_cost", "steps", "effort", "effort_per_cell", "mean_on_offer")
_PUZZLE_COLUMNS = (
    "width", "height", "pearls", "status", "score", "level", "scale", *_PARTS, "what_ifs", "longest_chain",
)  # fmt: skip
_TECHNIQUE_COLUMNS = ("technique", "name", "cost", "used_in", "share", "steps", "hardest_in")


@attrs.frozen
class Stats(Stored):
    """A collection's ratings, and the techniques behind them.

    Attributes:
        puzzles: One row a puzzle.
        techniques: One row a technique.
    """

    puzzles: Table
    techniques: Table

    def figure(self) -> "Figure":
        """The score distribution and technique use, as a Matplotlib figure. Needs the ``plot`` extra."""
        return plots.figure(self.puzzles, self.techniques)

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Write that figure to a ``.png``, ``.svg`` or ``.pdf`` file."""
        plots.save(self.figure(), path)

    def to_dict(self) -> dict[str, Any]:
        """The two tables as JSON data."""
        return {"puzzles": list(self.puzzles), "techniques": list(self.techniques)}


def stats(
    puzzles: Iterable[Puzzle],
    rules: RuleSet = STANDARD,
    weights: Mapping[str, float] = WEIGHTS,
    *,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
) -> Stats:
    """Rate a collection, and count the techniques that its solves use.

    `weights`, `budget` and `time_limit` are as in :func:`~masyu_logic.rate`. `jobs`, `executor` and
    `on_error` are as in :func:`~masyu_logic.curation.batch`.
    """
    table = checked(weights, plug_in_costs(rules))
    work = partial(_measured, rules=rules, weights=table, budget=budget, time_limit=time_limit)
    results = batch(work, as_entries(puzzles), jobs=jobs, executor=executor, on_error=on_error)
    columns = [*_PUZZLE_COLUMNS, *(f"steps_{code}" for code in rules.codes)]
    tables = [tabulate(columns, [row], rules, entry) for entry, row in results]
    each = Table.concat(tables or [tabulate(columns, [], rules)])
    return Stats(each, tabulate(_TECHNIQUE_COLUMNS, _totals(each, rules), rules))


def _measured(
    entry: Entry, rules: RuleSet, weights: Mapping[str, float], budget: int, time_limit: float | None
) -> Row:
    grid = entry.grid
    rating = rate(grid, rules, weights, budget=budget, time_limit=time_limit)
    row: Row = {"width": grid.width, "height": grid.height, "pearls": len(grid.whites + grid.blacks)}
    row |= {"status": rating.status, "score": rating.score, "level": rating.level, "scale": rating.scale}
    if parts := rating.parts:
        row |= {name: getattr(parts, name) for name in _PARTS}
        row |= {"what_ifs": len(parts.chains), "longest_chain": max(parts.chains, default=0)}
        row |= {f"steps_{code}": parts.techniques.get(code, 0) for code in rules.codes}
    return row


def _totals(each: Table, rules: RuleSet) -> Iterator[Row]:
    rated = [row for row in each if row["status"] == "rated"]
    for rule in rules:
        counts = [count for row in rated if (count := row[f"steps_{rule.code}"])]
        yield {
            "technique": rule.code,
            "name": rule.name,
            "cost": rule.cost,
            "used_in": len(counts),
            "share": share(len(counts), len(rated)),
            "steps": sum(counts),
            "hardest_in": sum(row["hardest"] == rule.code for row in rated),
        }
