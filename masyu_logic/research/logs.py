"""Reading a recorded solve."""

import json
import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple, get_args

from .. import STANDARD, RuleSet
from ..coach import review
from ..game import Game
from ..model.entry import Entry, as_entry
from ..model.errors import ParseError
from ..model.grid import pack
from .tables import read_edge

Action = Literal["line", "cross", "erase", "undo"]
Mark = Literal["line", "cross"] | None

MOST_MOVES = 100_000
_KEYS = ("action", "edge", "time", "technique")


class Move(NamedTuple):
    """`mark` is what the edge, an index, has afterwards; `claimed` is the technique that the log names."""

    action: Action
    edge: int
    mark: Mark
    time: float | None = None
    claimed: str | None = None


def as_log(log: Entry | Game, rules: RuleSet, budget: int, time_limit: float | None) -> Entry:
    if isinstance(log, Game):
        return review(log, rules, budget=budget, time_limit=time_limit).to_log()
    return as_entry(log)


def read_moves(log: Entry, rules: RuleSet) -> list[Move]:
    written = log.metadata.get("moves")
    if isinstance(written, str):
        # A spreadsheet's cell holds the list as text.
        with suppress(ValueError, RecursionError):
            written = json.loads(written)
    if not isinstance(written, list | tuple):
        raise ParseError('a log needs "moves", a list of edges', log.source, log.line)
    if len(written) > MOST_MOVES:
        raise ParseError(f"the log is over the limit of {MOST_MOVES:,} moves", log.source, log.line)
    reader, moves = _Reader(log, rules), []
    for number, value in enumerate(written, 1):
        try:
            moves.append(reader.read(value if isinstance(value, Mapping) else {"edge": value}))
        except ValueError as error:
            raise ParseError(f"move {number}: {error}", log.source, log.line) from None
    return moves


class _Reader:
    def __init__(self, log: Entry, rules: RuleSet) -> None:
        self._geometry = geometry = pack(log.grid).geometry
        self._codes = tuple(dict.fromkeys([*STANDARD.codes, *rules.codes]))
        self._marks: dict[int, Mark] = {geometry.edge_index(edge): "line" for edge in log.grid.lines}
        self._marks |= {geometry.edge_index(edge): "cross" for edge in log.grid.crosses}
        self._replaced: list[tuple[int, Mark]] = []
        self._latest = -math.inf

    def read(self, value: Mapping[str, Any]) -> Move:
        if stray := [key for key in value if key not in _KEYS]:
            raise ValueError(f"unknown key {stray[0]!r:.40}: a move may have {', '.join(_KEYS)}")
        action, claimed = value.get("action", "line"), value.get("technique")
        if action not in get_args(Action):
            raise ValueError(f"unknown action {action!r:.40}: choose {', '.join(get_args(Action))}")
        if claimed is not None and claimed not in self._codes:
            raise ValueError(f"unknown technique {claimed!r:.40}: the codes are {', '.join(self._codes)}")
        if action != "undo":
            edge, mark = self._edge(value.get("edge")), None if action == "erase" else action
            self._replaced.append((edge, self._marks.get(edge)))
        elif self._replaced:
            edge, mark = self._replaced.pop()
        else:
            raise ValueError("there is nothing to undo")
        self._marks[edge] = mark
        return Move(action, edge, mark, self._time(value.get("time")), claimed)

    def _edge(self, value: Any) -> int:
        return self._geometry.edge_index(read_edge(value, self._geometry))

    def _time(self, value: Any) -> float | None:
        if value is None:
            return None
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e15:
            raise ValueError(f"a time is a number of seconds, not {value!r:.40}")
        if value < self._latest:
            raise ValueError(f"the time {value} is earlier than {self._latest}, the one before")
        self._latest = value
        return float(value)
