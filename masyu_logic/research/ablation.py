"""What each technique is worth: the same puzzles, rated without it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from functools import partial
from statistics import fmean
from typing import Any

import attrs

from .. import DEFAULT_BUDGET, LEVELS, STANDARD, WEIGHTS, Rating, RuleSet, rate
from ..curation import OnError, batch
from ..model.entry import Entry, Puzzle, as_entries
from ..model.stored import Stored
from ..rating import checked, plug_in_costs
from .tables import Row, Table, tabulate

_EFFECTS = ("unsolved", "harder", "same", "easier")
_PUZZLE_COLUMNS = (
    "technique", "uses", "effect", "status", "level", "score", "level_without", "score_without", "change",
    "hardest_without",
)  # fmt: skip
_TECHNIQUE_COLUMNS = ("technique", "name", "puzzles", "used_in", *_EFFECTS, "level_up", "mean_change")


@attrs.frozen
class Ablation(Stored):
    """A collection rated without each technique in turn.

    Attributes:
        techniques: One row a technique.
        puzzles: One row for each puzzle and technique.
    """

    techniques: Table
    puzzles: Table

    def to_dict(self) -> dict[str, Any]:
        """The two tables as JSON data."""
        return {"techniques": list(self.techniques), "puzzles": list(self.puzzles)}


def ablate(
    puzzles: Iterable[Puzzle],
    rules: RuleSet = STANDARD,
    weights: Mapping[str, float] = WEIGHTS,
    *,
    techniques: Iterable[str] | None = None,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
) -> Ablation:
    """For each technique, find what becomes unsolvable or harder without it.

    `techniques` are the codes to take out, one at a time; by default all. `weights`, `budget` and
    `time_limit` apply to each rating, as in :func:`~masyu_logic.rate`. `jobs`, `executor` and `on_error`
    are as in :func:`~masyu_logic.curation.batch`.
    """
    techniques = [techniques] if isinstance(techniques, str) else techniques
    codes = rules.codes if techniques is None else rules.only(*techniques).codes
    table = checked(weights, plug_in_costs(rules))
    work = partial(_ablated, rules=rules, weights=table, codes=codes, budget=budget, time_limit=time_limit)
    results = batch(work, as_entries(puzzles), jobs=jobs, executor=executor, on_error=on_error)
    tables = [tabulate(_PUZZLE_COLUMNS, rows, rules, entry) for entry, rows in results]
    each = Table.concat(tables or [tabulate(_PUZZLE_COLUMNS, [], rules)])
    return Ablation(tabulate(_TECHNIQUE_COLUMNS, _totals(each, rules.only(*codes)), rules), each)


def _ablated(
    entry: Entry,
    rules: RuleSet,
    weights: Mapping[str, float],
    codes: tuple[str, ...],
    budget: int,
    time_limit: float | None,
) -> list[Row]:
    rated = partial(rate, entry.grid, weights=weights, budget=budget, time_limit=time_limit)
    whole, rows = rated(rules), []
    for code in codes:
        row: Row = {"technique": code, "status": whole.status, "level": whole.level, "score": whole.score}
        if parts := whole.parts:
            # A technique with no step of its own may still be a link in a what-if.
            matters = code in parts.techniques or parts.chains
            row["uses"] = parts.techniques.get(code, 0)
            row |= _compared(whole, rated(rules.without(code)) if matters else whole)
        rows.append(row)
    return rows


def _compared(whole: Rating, without: Rating) -> Row:
    if whole.score is None or without.score is None or without.parts is None:
        return {"effect": "unsolved"}
    change = without.score - whole.score
    return {
        "effect": "harder" if change > 0 else "easier" if change < 0 else "same",
        "level_without": without.level,
        "score_without": without.score,
        "change": change,
        "hardest_without": without.parts.hardest,
    }


def _totals(each: Table, removed: RuleSet) -> Iterator[Row]:
    for rule in removed:
        rows = [row for row in each if row["technique"] == rule.code and row["effect"]]
        solved = [row for row in rows if row["effect"] != "unsolved"]
        effects = Counter(row["effect"] for row in rows)
        yield {
            "technique": rule.code,
            "name": rule.name,
            "puzzles": len(rows),
            "used_in": sum(row["uses"] > 0 for row in rows),
            **{effect: effects[effect] for effect in _EFFECTS},
            "level_up": sum(
                LEVELS.index(row["level_without"]) > LEVELS.index(row["level"]) for row in solved
            ),
            "mean_change": round(fmean(row["change"] for row in solved), 2) if solved else None,
        }
