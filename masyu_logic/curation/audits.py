"""Whether the puzzles of a collection are fit to publish."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing, suppress
from functools import partial
from typing import Any

import attrs

from .. import verify
from ..engine import Budget
from ..exact.drafts import cells_of, pearls_of
from ..exact.options import OptionSolver
from ..exact.solutions import EXACT_BUDGET
from ..model.entry import Entry, Puzzle, as_entries
from ..model.errors import BudgetExceeded
from ..model.grid import Grid, pack
from ..model.places import Cell
from ..model.reports import Verdict
from ..model.stored import Stored
from .batches import OnError, batch


@attrs.frozen
class Audit(Stored):
    """What :func:`audit` found out about one entry.

    Attributes:
        entry: The puzzle, with its metadata and place.
        verdict: None, one or several solutions, with witnesses.
        removable: The pearls of a unique puzzle that could each be removed alone, leaving it unique. None if
            they were not asked for, the puzzle is not unique, or the budget ran out.
    """

    entry: Entry
    verdict: Verdict
    removable: tuple[Cell, ...] | None = None

    def to_dict(self, language: str = "en") -> dict[str, Any]:
        """The verdict as JSON data, with ``removable`` if it is known."""
        data = self.verdict.to_dict(language)
        if self.removable is not None:
            data["removable"] = [[*cell] for cell in self.removable]
        return data


def audit(
    puzzles: Iterable[Puzzle],
    *,
    removable: bool = False,
    budget: int = EXACT_BUDGET,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
) -> Iterator[Audit]:
    """Verify each puzzle of a collection, lazily and in order. Marks are ignored.

    Args:
        puzzles: The collection.
        removable: Also find the pearls that a unique puzzle could do without, at one exact solve a pearl.
        budget: The most work for each exact solve.
        time_limit: The most seconds for each puzzle.
        jobs: As for :func:`batch`, like `executor` and `on_error`.
    """
    work = partial(_findings, removable, budget, time_limit)
    with closing(
        batch(work, as_entries(puzzles), jobs=jobs, executor=executor, on_error=on_error)
    ) as results:
        for entry, (verdict, spare) in results:
            yield Audit(entry, verdict, spare)


def _findings(
    removable: bool, budget: int, time_limit: float | None, entry: Entry
) -> tuple[Verdict, tuple[Cell, ...] | None]:
    grid = entry.grid
    # One solver answers for every pearl, so their budgets are pooled.
    pooled = Budget(budget * len(grid.whites + grid.blacks), time_limit)
    verdict = verify(grid, budget=budget, time_limit=time_limit)
    return verdict, removable_pearls(grid, pooled) if removable and verdict.status == "unique" else None


def removable_pearls(grid: Grid, budget: Budget) -> tuple[Cell, ...] | None:
    position = pack(grid)
    geometry = position.geometry
    with suppress(BudgetExceeded), OptionSolver(geometry, budget) as solver:
        return geometry.cells_in(cells_of(geometry, solver.needless(pearls_of(position), None)))
    return None
