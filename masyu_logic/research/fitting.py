"""Fitting the weight table to solving times or grades."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import lru_cache, partial
from itertools import chain
from random import Random
from statistics import fmean
from typing import Any

import attrs

from .. import DEFAULT_BUDGET, STANDARD, Parts, RuleSet, rate
from ..curation import OnError, batch
from ..files import write_file
from ..game import Game
from ..model.entry import Entry, as_entries
from ..model.errors import MissingExtra
from ..model.grid import Grid
from ..model.stored import Stored
from ..rating import checked, plug_in_costs
from .logs import about, for_models, game_of, unplaced
from .observations import Measure, solver_of
from .tables import Row, Table, tabulate

# A fold is ranked within itself, which takes two puzzles if each has many observations.
_FEWEST_IN_A_FOLD, _FEWEST_IF_REPEATED = 4, 2
_USUAL_FOLDS = 5
_AIDS = ("hint", "repair")
_PUZZLE_COLUMNS = ("observed", "fold", "default_score", "held_out_score", "fitted_score")
_SOLVER_COLUMNS = ("solver", "observations", "effect")
_WEIGHT_COLUMNS = (
    "weight", "default", "fitted", "used_in", "puzzles", "folds", "seed",
    "correlation", "default_correlation",
)  # fmt: skip


@attrs.frozen
class Fit(Stored):
    """A fitted weight table, and how well such tables rank puzzles that they were not fitted to.

    Attributes:
        weights: The table fitted to all the data, for :func:`~masyu_logic.rate`.
        correlation: Spearman's, between held-out scores and observations, averaged over the folds.
        default_correlation: The same for the default weights, on the same folds.
        table: One row a weight.
        puzzles: One row an observation.
        solvers: One row a solver, if the fit had a term for each.
    """

    weights: Mapping[str, float] = attrs.field(hash=False, repr=False)
    correlation: float
    default_correlation: float
    table: Table = attrs.field(repr=False)
    puzzles: Table = attrs.field(repr=False)
    solvers: Table = attrs.field(default=Table((), ()), repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the weights as the JSON file that ``--weights`` reads."""
        write_file(path, json.dumps(dict(self.weights), indent=2).encode() + b"\n")

    def to_dict(self) -> dict[str, Any]:
        """The fit as JSON data."""
        return {
            "weights": dict(self.weights),
            "correlation": self.correlation,
            "default_correlation": self.default_correlation,
            "table": list(self.table),
            "puzzles": list(self.puzzles),
            "solvers": list(self.solvers),
        }


def fit(
    puzzles: Iterable[Entry],
    rules: RuleSet = STANDARD,
    *,
    times: str | None = None,
    grades: str | None = None,
    solvers: str | None = None,
    aided: bool = False,
    folds: int | None = None,
    seed: int = 0,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
) -> Fit:
    """Fit the weight table to observed difficulty, and cross-validate it. Needs the ``fit`` extra.

    `budget` and `time_limit` are as in :func:`~masyu_logic.rate`. `jobs`, `executor` and `on_error` are as in
    :func:`~masyu_logic.curation.batch`; an entry with no rating or no observation is an error.

    Args:
        puzzles: Entries with an observation in their metadata. One puzzle may come many times. For an entry
            that was read from a saved game, ``seconds`` is the game's clock. Practice trials are left out,
            and so are the times of unsolved games.
        rules: The techniques that the solver knows.
        times: The metadata key of solving times. By default ``seconds`` or ``time``, if there is one.
        grades: The key of grades, instead. By default ``grade``.
        solvers: The key that says whose observation each is. Each solver then gets a term of their own.
        aided: Keep the games in which a hint, a repair or the solution was taken.
        folds: How many parts the puzzles are dealt into. By default 5, or fewer for a study in which many
            people did a few puzzles.
        seed: For that deal.
    """
    try:
        from .regression import TERMS, amounts, fitted, rank_correlation, solver_effects
    except ModuleNotFoundError:
        raise MissingExtra.of("fit", "Fitting weights") from None
    if times is not None and grades is not None:
        raise ValueError("fit to times or to grades, not both")
    if folds is not None and folds < 2:
        raise ValueError(f"cross-validation needs 2 folds or more, not {folds}")
    stream = _observations(for_models(as_entries(puzzles)), grades is None, aided, on_error)
    if (first := next(stream, None)) is None:
        raise ValueError("there are no puzzles to fit to")
    measure = Measure.of(first, times, grades)
    work = partial(
        _observed, measure=measure, solvers=solvers, rules=rules, budget=budget, time_limit=time_limit
    )
    results = list(batch(work, chain([first], stream), jobs=jobs, executor=executor, on_error=on_error))
    parts, values = [result[0] for _, result in results], [result[1] for _, result in results]
    ids = [entry.grid.id for entry, _ in results]
    folds = _fold_count(ids, folds)
    fold_of, defaults = _dealt(ids, folds, seed), checked({}, plug_in_costs(rules))

    scaled, who = [measure.scaled(value) for value in values], [solver_of(e, solvers) for e, _ in results]
    if len(set(zip(who, ids, strict=True))) == len(set(who)):
        raise ValueError("a term for each solver needs a solver who has done more than one puzzle")

    def table_from(places: Sequence[int]) -> dict[str, float]:
        return fitted(
            [parts[n] for n in places], [scaled[n] for n in places], [who[n] for n in places], defaults
        )

    def effects(table: Mapping[str, float], places: Sequence[int]) -> dict[str, float]:
        scores = [parts[n].score(table) for n in places]
        return solver_effects(scores, [scaled[n] for n in places], [who[n] for n in places])

    def correlation(table: Mapping[str, float], fold: int) -> float:
        """On one fold, less each solver's effect as the other folds show it."""
        known, test = effects(table, trains[fold]), tests[fold]
        adjusted = [scaled[n] - known.get(who[n], 0) for n in test]
        return rank_correlation([parts[n].score(table) for n in test], adjusted)

    everything = range(len(ids))
    trains = [[n for n in everything if fold_of[ids[n]] != fold] for fold in range(folds)]
    tests = [[n for n in everything if fold_of[ids[n]] == fold] for fold in range(folds)]
    weights, tables = table_from(everything), [table_from(train) for train in trains]
    rows: list[Row] = [
        {
            "observed": value,
            "fold": fold_of[key] + 1,
            "default_score": own.score(defaults),
            "held_out_score": own.score(tables[fold_of[key]]),
            "fitted_score": own.score(weights),
        }
        for key, own, value in zip(ids, parts, values, strict=True)
    ]
    # Each fold's table has a scale of its own, so scores are ranked within a fold, never across them.
    varied = [fold for fold, test in enumerate(tests) if len({values[n] for n in test}) > 1]
    if not varied:
        raise ValueError(f"{measure.column!r} varies too little for puzzles to be ranked by it")
    held_out = round(fmean(correlation(tables[fold], fold) for fold in varied), 4)
    default = round(fmean(correlation(defaults, fold) for fold in varied), 4)
    overall = {"puzzles": len(fold_of), "folds": folds, "seed": seed}
    figures = {"correlation": held_out, "default_correlation": default}
    distinct = dict(zip(ids, parts, strict=True)).values()
    each_weight = [
        {"weight": key, "default": defaults[key], "fitted": weights[key], **overall, **figures}
        | {"used_in": sum(key in TERMS or bool(amounts(own).get(key)) for own in distinct)}
        for key in (*rules.codes, "link", *TERMS)
    ]
    each = (tabulate(_PUZZLE_COLUMNS, [row], rules, e) for (e, _), row in zip(results, rows, strict=True))
    counts = Counter(who)
    each_solver = [
        {"solver": name, "observations": counts[name], "effect": round(effect, 4)}
        for name, effect in (effects(weights, everything) if solvers is not None else {}).items()
    ]
    by_weight, by_solver = (
        tabulate(_WEIGHT_COLUMNS, each_weight, rules),
        tabulate(_SOLVER_COLUMNS, each_solver, rules),
    )
    return Fit(weights, held_out, default, by_weight, Table.concat(each), by_solver)


def _observations(entries: Iterable[Entry], timed: bool, aided: bool, on_error: OnError) -> Iterator[Entry]:
    """The entries, with each game's as its bare puzzle and its clock."""
    for entry, game in batch(_game, entries, on_error=on_error):
        if game is None:
            yield entry
            continue
        helped = game.hints_used or game.solution_shown or any(e.kind in _AIDS for e in game.history)
        if (game.solved or not timed) and (aided or not helped):
            metadata = {**about(entry), "seconds": game.elapsed}
            yield attrs.evolve(entry, grid=game.grid.without_marks(), metadata=metadata, game=None)


def _game(entry: Entry) -> Game | None:
    with unplaced():
        return game_of(entry)


def _fold_count(ids: list[str], asked: int | None) -> int:
    puzzles = len(set(ids))
    if len(ids) >= _FEWEST_IN_A_FOLD * puzzles:
        each, advice = _FEWEST_IF_REPEATED, ""
        folds = asked or max(2, min(_USUAL_FOLDS, puzzles // each))
    else:
        each, folds = _FEWEST_IN_A_FOLD, asked or _USUAL_FOLDS
        advice = f"; fewer will do if they average {_FEWEST_IN_A_FOLD} observations each"
    if puzzles < each * folds:
        advice = f"; these allow {most} folds" if (most := puzzles // each) > 1 else advice
        raise ValueError(
            f"{folds} folds need at least {each * folds} different rated puzzles, not {puzzles}{advice}"
        )
    return folds


def _dealt(ids: list[str], folds: int, seed: int) -> dict[str, int]:
    """A fold for each puzzle, so that no puzzle is tested by a table that has seen another solve of it."""
    distinct = sorted(set(ids))
    Random(seed).shuffle(distinct)
    return {key: place % folds for place, key in enumerate(distinct)}


def _observed(
    entry: Entry, measure: Measure, solvers: str | None, rules: RuleSet, budget: int, time_limit: float | None
) -> tuple[Parts, float]:
    value = measure.read(entry)
    solver_of(entry, solvers)  # refuses an entry that names none
    return _parts(entry.grid, rules, budget, time_limit), value


# A study has many solves of each puzzle.
@lru_cache(maxsize=2048)
def _parts(grid: Grid, rules: RuleSet, budget: int, time_limit: float | None) -> Parts:
    rating = rate(grid, rules, budget=budget, time_limit=time_limit)
    if rating.parts is None:
        raise ValueError(f"the puzzle has no score to fit, as it is {rating.status}")
    return rating.parts
