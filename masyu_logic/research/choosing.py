"""The choices of a recorded solve, as a table for a conditional logit."""

import hashlib
import json
from collections.abc import Iterator
from random import Random

from .. import DEFAULT_BUDGET, STANDARD, RuleSet
from ..engine import Budget, Choice, Features, Follower
from ..game import Game
from ..model.entry import Entry
from ..model.grid import pack
from ..model.places import cell_name
from .logs import Move, as_log, read_moves
from .tables import Row, Table, edge_names, tabulate
from .verdicts import is_aided, is_choice, judged, runs

_COLUMNS = (
    "choice", "move", "action", "on_offer", "taken", "made", "technique", "focus", "row", "column", "marks",
    *Features._fields, "aided", "ordered",
)  # fmt: skip


def choices(
    log: Entry | Game,
    rules: RuleSet = STANDARD,
    *,
    aided: bool = False,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
) -> Table:
    """One row for each move on offer at each choice of a recorded solve. Exactly one row a choice is taken.

    A choice at which the solver took none of the offers is left out, and so is an aided one unless `aided` is
    set. The other arguments and the errors are as in :func:`replay`.
    """
    entry = as_log(log, rules, budget, time_limit)
    found = choices_in(entry, rules, 0, Budget(budget, time_limit), aided)
    # A number alone would join the choices of different solves once their tables were put together.
    solve = _fingerprint(entry)
    rows = (
        row | {"aided": int(is_aided(run)), "ordered": int(all(move.ordered for move in run))}
        for number, run, choice in found
        if choice.taken is not None
        for row in _rows(solve, number, choice)
    )
    return tabulate(_COLUMNS, rows, rules, entry)


def choices_in(
    entry: Entry, rules: RuleSet, seed: int, work: Budget, aided: bool
) -> Iterator[tuple[int, list[Move], Choice]]:
    """Each choice, with the number of the move that made it, and the run that began there."""
    moves, follower = read_moves(entry, rules), Follower(entry.grid, rules, work, survey=Random(seed))
    number = 1
    for run in runs(pack(entry.grid).geometry, moves):
        verdicts = judged(follower, run)
        if is_choice(run, aided):
            yield from ((number, run, one.choice) for one in verdicts if one and one.choice)
        work.spend(0)  # only to look at the clock
        number += len(run)


def _fingerprint(entry: Entry) -> str:
    written = json.dumps([entry.to_dict(), entry.line], default=str)
    return hashlib.sha256(written.encode()).hexdigest()[:12]


def _rows(solve: str, move: int, choice: Choice) -> Iterator[Row]:
    for place, (offer, made) in enumerate(zip(choice.offers, choice.made, strict=True)):
        yield {
            "choice": f"{solve}-{move}",
            "move": move,
            "action": choice.action,
            "on_offer": len(choice.offers),
            "taken": int(place == choice.taken),
            "made": int(made),
            "technique": offer.technique,
            "focus": cell_name(offer.focus),
            "row": offer.focus[0],
            "column": offer.focus[1],
            "marks": edge_names(offer.lines if choice.action == "line" else offer.crosses),
            **offer.features._asdict(),
        }
