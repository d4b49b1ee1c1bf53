"""Explaining a recorded solve."""

from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random
from statistics import median
from typing import Any

import attrs

from .. import DEFAULT_BUDGET, STANDARD, RuleSet
from ..engine import Budget, Follower, Policy
from ..game import Game
from ..model.entry import Entry
from ..model.geometry import Geometry
from ..model.grid import pack
from ..model.stored import Stored
from .logs import Move, as_log, read_moves
from .policies import POLICIES
from .tables import Row, Table, edge_names, share, tabulate
from .verdicts import is_choice, judged, runs, verdict_row

VERDICTS = ("deduced", "leap", "unforced", "wrong", "erased")
_RIGHT = VERDICTS[:3]
_MOVE_COLUMNS = (
    "move", "action", "edge", "verdict", "technique", "also", "cost", "chain_length", "steps", "continues",
    "on_offer", "offered", "easiest_cost", "distance", "time", "seconds", "claimed", "aided",
    "ordered",
)  # fmt: skip
_PROFILE_COLUMNS = (
    "technique", "name", "uses", "share", "moves", "leaps", "offered", "median_seconds", "aided",
)  # fmt: skip


@attrs.frozen
class Replay(Stored):
    """A recorded solve, explained.

    Attributes:
        moves: One row a move.
        profile: One row a technique of the rule set.
        summary: One row for the whole solve.
    """

    moves: Table
    profile: Table
    summary: Table

    def to_dict(self) -> dict[str, Any]:
        """The three tables as JSON data."""
        return {"moves": list(self.moves), "profile": list(self.profile), "summary": list(self.summary)}


def replay(
    log: Entry | Game,
    rules: RuleSet = STANDARD,
    *,
    policies: Mapping[str, Policy] = POLICIES,
    seed: int = 0,
    aided: bool = False,
    quick: bool = False,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
) -> Replay:
    """Give each move of a recorded solve a verdict, and sum the solve up as a technique profile.

    Args:
        log: An entry whose metadata has ``moves``. Its grid is the position before the first move. Or a
            :class:`~masyu_logic.game.Game`, or an entry that was read from one, whose history is the log.
        rules: The techniques that may explain a move.
        policies: The orders of solving, by name, whose predictions of the next move are recorded.
        seed: For policies that use chance.
        aided: Count aided moves in the profile, the summary and the predictions, as if they were unaided.
        quick: Count look-aheads as on offer only where nothing cheaper is, and settle for a proof by one
            what-if. It is several times faster.
        budget: The most work to spend on the proof of one leap.
        time_limit: The most seconds to take over the whole solve.

    Raises:
        ParseError: A move cannot be read. The message has the entry's line and the move's number.
        ValueError: The puzzle has no solution.
        BudgetExceeded: The time ran out, or the exact solver cannot tell whether a move is wrong.
    """
    entry, work = as_log(log, rules, budget, time_limit), Budget(budget, time_limit)
    moves = read_moves(entry, rules)
    geometry = pack(entry.grid).geometry
    follower = Follower(entry.grid, rules, work, survey=Random(seed), quick=quick)
    verdicts: list[Row] = []
    for run in runs(geometry, moves):
        scored = policies if is_choice(run, aided) else {}
        verdicts += [verdict_row(one, rules, scored) for one in judged(follower, run)]
        work.spend(0)  # only to look at the clock
    rows = [facts | verdict for facts, verdict in zip(_as_logged(geometry, moves), verdicts, strict=True)]
    predictions = [f"predicted_{name}" for name in policies]
    table = tabulate([*_MOVE_COLUMNS, *predictions], rows, rules, entry)
    own, given = list[Row](), list[Row]()
    for move, row in zip(moves, table, strict=True):
        (given if move.helped and not aided and row["verdict"] in _RIGHT else own).append(row)
    summary = _summary(table, own, predictions, follower.solved)
    return Replay(
        table,
        tabulate(_PROFILE_COLUMNS, _profile(own, given, rules), rules, entry),
        tabulate(summary, [summary], rules, entry),
    )


def _as_logged(geometry: Geometry, moves: list[Move]) -> Iterator[Row]:
    for number, move in enumerate(moves, 1):
        row: Row = {"move": number, "action": move.action, "time": move.time, "claimed": move.claimed}
        row |= {"edge": edge_names([geometry.edge(move.edge)]), "aided": move.aided, "ordered": move.ordered}
        if number > 1 and not move.merged:
            last = moves[number - 2]
            row["distance"] = min(
                geometry.distance(a, b) for a in geometry.ends(last.edge) for b in geometry.ends(move.edge)
            )
            if move.time is not None and last.time is not None:
                row["seconds"] = round(move.time - last.time, 6)
        yield row


def _profile(moves: list[Row], given: list[Row], rules: RuleSet) -> Iterator[Row]:
    starts = [row for row in moves if not row["continues"]]
    uses = [row for row in starts if row["verdict"] == "deduced" and row["technique"]]
    marks = Counter(row["technique"] for row in moves if row["verdict"] == "deduced")
    leaps = Counter(row["technique"] for row in starts if row["verdict"] == "leap")
    offered = Counter(code for row in starts for code in (row["offered"] or "").split())
    aided = Counter(row["technique"] for row in given)
    for rule in rules:
        own = [row for row in uses if row["technique"] == rule.code]
        pauses = [row["seconds"] for row in own if row["seconds"] is not None]
        yield {
            "technique": rule.code,
            "name": rule.name,
            "uses": len(own),
            "share": share(len(own), len(uses)),
            "moves": marks[rule.code],
            "leaps": leaps[rule.code],
            "offered": offered[rule.code],
            "median_seconds": median(pauses) if pauses else None,
            "aided": aided[rule.code],
        }


def _summary(moves: Table, own: list[Row], predictions: list[str], solved: bool) -> Row:
    verdicts = Counter(row["verdict"] for row in own)
    deduced = [row for row in own if row["verdict"] == "deduced" and row["technique"]]
    times = [time for time in moves.column("time") if time is not None]
    guesses = {name: [hit for hit in moves.column(name) if hit is not None] for name in predictions}
    return {
        "moves": len(moves),
        **{verdict: verdicts[verdict] for verdict in VERDICTS},
        "aided": len(moves) - len(own),
        "explained": share(verdicts["deduced"], len(own) - verdicts["erased"]),
        "hardest": max(deduced, key=lambda row: row["cost"])["technique"] if deduced else None,
        "solved": solved,
        "seconds": round(times[-1] - times[0], 6) if times else None,
        "choices": max(map(len, guesses.values()), default=0),
        **{name: share(sum(hits), len(hits)) for name, hits in guesses.items()},
    }
