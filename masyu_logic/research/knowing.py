"""Who knows what: how each solver fares when one technique is the only easy way on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from statistics import median
from typing import Literal, NamedTuple, get_args

from .. import DEFAULT_BUDGET, STANDARD, RuleSet
from ..curation import OnError, batch
from ..engine import Budget, Follower
from ..game import Game
from ..model.entry import Entry
from ..model.grid import pack
from ..techniques.ruleset import direct
from .intervals import median_interval, share_interval
from .logs import Move, as_log, for_models, read_moves, unplaced
from .observations import column_of, solver_column, solver_of
from .tables import Row, Table, share, tabulate
from .verdicts import is_aided, judged, runs

Ending = Literal["taken", "aided", "wrong", "other", "stopped"]

_COLUMNS = (
    "solver", "condition", "solves", "technique", "name", "cost", "occasions", *get_args(Ending),
    "rate", "rate_low", "rate_high", "timed", "median_seconds", "seconds_low", "seconds_high",
)  # fmt: skip


class _Occasion(NamedTuple):
    technique: str
    ending: Ending
    seconds: float | None = None


class _Solve(NamedTuple):
    solver: str
    condition: str | None
    occasions: list[_Occasion]


def skills(
    logs: Iterable[Entry | Game],
    rules: RuleSet = STANDARD,
    *,
    solvers: str | None = None,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
) -> Table:
    """One row for each solver and technique, about the occasions when it was the only easy way on.

    The row says how many there were, how often the technique was then taken unaided, and how long that took,
    with 95% intervals. `budget` and `time_limit` apply to each log, as in :func:`replay`. `jobs`, `executor`
    and `on_error` are as in :func:`~masyu_logic.curation.batch`.

    Args:
        logs: Entries with ``moves``, or games. A study's practice trials are left out.
        rules: The techniques. What-ifs get no rows.
        solvers: The metadata key that says whose log each is. By default it is ``participant``, ``solver`` or
            another usual name. Logs that have none are all one solver's, unless they are a study's trials.
    """
    work = partial(_read, rules=rules, solvers=solvers, limits=(budget, time_limit))
    by_solver: dict[str, list[_Solve]] = defaultdict(list)
    for _, solve in batch(work, for_models(logs), jobs=jobs, executor=executor, on_error=on_error):
        by_solver[solve.solver].append(solve)
    return tabulate(_COLUMNS, (row for solves in by_solver.values() for row in _rows(solves, rules)), rules)


def _read(log: Entry | Game, rules: RuleSet, solvers: str | None, limits: tuple[int, float | None]) -> _Solve:
    with unplaced():
        entry = as_log(log, rules, *limits)
        column = solvers or solver_column(entry)
        if column is None and "trial_type" in entry.metadata:
            raise ValueError(
                "name the column of solvers, or 'file' if each has a file: "
                f"the trial has {', '.join(key for key in entry.metadata if key != 'moves'):.300}"
            )
        condition = entry.metadata.get(column_of(entry, "condition") or "")
        return _Solve(
            solver_of(entry, column),
            None if condition is None else str(condition),
            list(_occasions(entry, rules, Budget(*limits))),
        )


def _occasions(entry: Entry, rules: RuleSet, work: Budget) -> Iterator[_Occasion]:
    """One begins when a new line is drawn, and the next new line ends it. Crosses and erasures do not."""
    moves, geometry = read_moves(entry, rules), pack(entry.grid).geometry
    # Only right and wrong matter here, so no long proof is looked for.
    follower = Follower(entry.grid, rules, work, patience=0)
    drawn = set(map(geometry.edge_index, entry.grid.lines))
    counted: dict[str, set[int]] = defaultdict(set)
    way, since, helped = None, None, False
    for stroke in _strokes(runs(geometry, moves)):
        verdicts = [one for run in stroke for one in judged(follower, run)]
        work.spend(0)  # only to look at the clock
        made = [move for run in stroke for move in run]
        helped |= is_aided([move for move in made if move.mark and move.edge not in drawn])
        if not (new := [move for move in made if move.mark == "line" and move.edge not in drawn]):
            continue
        wrong = {one.edge for one in verdicts if one and one.verdict == "wrong"}
        if way:
            code, lines = way
            if helped or wrong or lines.isdisjoint(move.edge for move in new):
                yield _Occasion(code, "aided" if helped else "wrong" if wrong else "other")
            else:
                began = made[0].time
                yield _Occasion(code, "taken", None if since is None or began is None else began - since)
        drawn |= {move.edge for move in new} - wrong
        # A solver who has erased right lines has seen the way on from here before.
        way = follower.only_way() if len(follower.right.lines) == len(drawn) else None
        since, helped = made[-1].time, False
        # A step that is passed by stays on offer, and must not count against the solver at every move.
        if way and way[1] <= counted[way[0]]:
            way = None
        elif way:
            counted[way[0]] |= way[1]
    if way:
        yield _Occasion(way[0], "aided" if helped else "stopped")


def _strokes(every: Iterable[list[Move]]) -> list[list[list[Move]]]:
    """The runs, with those that were recorded in one piece kept together."""
    strokes: list[list[list[Move]]] = []
    for run in every:
        if not (strokes and run[0].merged):
            strokes.append([])
        strokes[-1].append(run)
    return strokes


def _rows(solves: list[_Solve], rules: RuleSet) -> Iterator[Row]:
    conditions = sorted({solve.condition for solve in solves if solve.condition is not None})
    who = {
        "solver": solves[0].solver or None,
        "condition": " ".join(conditions) or None,
        "solves": len(solves),
    }
    for rule in direct(rules):
        own = [one for solve in solves for one in solve.occasions if one.technique == rule.code]
        endings = Counter(one.ending for one in own)
        times = [round(one.seconds, 3) for one in own if one.seconds is not None]
        row: Row = {
            **who,
            "technique": rule.code,
            "name": rule.name,
            "cost": rule.cost,
            "occasions": len(own),
        }
        row |= {ending: endings[ending] for ending in get_args(Ending)}
        row |= {"rate": share(endings["taken"], len(own)), "timed": len(times)}
        row["rate_low"], row["rate_high"] = share_interval(endings["taken"], len(own))
        row["median_seconds"] = round(median(times), 3) if times else None
        row["seconds_low"], row["seconds_high"] = median_interval(times)
        yield row
