"""Reading a recorded solve."""

import hashlib
import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, Literal, NamedTuple, TypeVar, get_args

import attrs

from .. import STANDARD, RuleSet
from ..coach import review
from ..game import Game, SaveError
from ..model.entry import Entry, as_entry
from ..model.errors import ParseError
from ..model.grid import pack
from .observations import solver_column
from .tables import read_edge

Action = Literal["line", "cross", "erase", "undo"]
Mark = Literal["line", "cross"] | None
_Log = TypeVar("_Log", bound=Entry | Game)

MOST_MOVES = 100_000
_KEYS = ("action", "edge", "time", "technique", "aided", "ordered", "extend")


class Move(NamedTuple):
    """`mark` is what the edge, an index, has afterwards; `claimed` is the technique that the log names.

    A move is `helped` if it was aided, or may have been. It is `merged` if it was recorded in one piece with
    the move before, so that nobody chose to make it second.
    """

    action: Action
    edge: int
    mark: Mark
    time: float | None = None
    claimed: str | None = None
    aided: bool | None = None
    ordered: bool = True
    helped: bool = False
    merged: bool = False


def as_log(log: Entry | Game, rules: RuleSet, budget: int, time_limit: float | None) -> Entry:
    """A game, or an entry that was read from one, as an entry with moves."""
    if isinstance(log, Game):
        entry, game = Entry(log.grid), log
    elif (saved := game_of(entry := as_entry(log))) is None:
        return entry
    else:
        game = saved
    made = review(game, rules, budget=budget, time_limit=time_limit).to_log()
    aids = {"hints_used": game.hints_used, "checks": sum(event.kind == "check" for event in game.history)}
    return attrs.evolve(entry, grid=made.grid, metadata={**about(entry), **aids, **made.metadata}, game=None)


def game_of(entry: Entry) -> Game | None:
    try:
        return None if entry.game is None else Game.from_dict(entry.game)
    except SaveError as error:
        # A whole export may be one line.
        names = (key for key in (solver_column(entry), "trial") if key and key in entry.metadata)
        which = "".join(f"{key} {entry.metadata[key]!s:.40}: " for key in names)
        raise ParseError(f"{which}{error}", entry.source, entry.line) from None


def about(entry: Entry) -> Mapping[str, Any]:
    """The metadata. Games of one puzzle have the same ID, so theirs also says where each was found."""
    if entry.game is None or entry.source is None:
        return entry.metadata
    place = (
        {"file": entry.source} if "trial" in entry.metadata else {"file": entry.source, "line": entry.line}
    )
    return {**entry.metadata, **place, **entry.metadata}


def for_models(logs: Iterable[_Log]) -> Iterator[_Log]:
    """Without a study's practice trials, and with each trial once, though a host may have saved it twice."""
    if isinstance(logs, str | bytes | os.PathLike):
        raise TypeError("expected entries, not a name or text; masyu_logic.load reads a file")
    seen = set[bytes]()

    def counts(log: _Log) -> bool:
        if not (isinstance(log, Entry) and log.game and "trial" in log.metadata):
            return True
        names = [str(log.metadata.get(key or "")) for key in (solver_column(log), "trial")]
        digest = hashlib.sha256(json.dumps([names, log.game], sort_keys=True).encode()).digest()
        is_new = digest not in seen
        seen.add(digest)
        return is_new and not log.metadata.get("practice")

    return filter(counts, logs)


@contextmanager
def unplaced() -> Iterator[None]:
    """For work in a batch, which adds the entry's place to an error itself."""
    try:
        yield
    except ParseError as error:
        raise ValueError(error.reason) from None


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
        # A version 1 save counts its hints, but does not say where they were taken.
        self._has_hints = bool(log.metadata.get("hints_used"))

    def read(self, value: Mapping[str, Any]) -> Move:
        if stray := [key for key in value if key not in _KEYS]:
            raise ValueError(f"unknown key {stray[0]!r:.40}: a move may have {', '.join(_KEYS)}")
        action, claimed = value.get("action", "line"), value.get("technique")
        if action not in get_args(Action):
            raise ValueError(f"unknown action {action!r:.40}: choose {', '.join(get_args(Action))}")
        if claimed is not None and claimed not in self._codes:
            raise ValueError(f"unknown technique {claimed!r:.40}: the codes are {', '.join(self._codes)}")
        for key in ("aided", "ordered", "extend"):
            if not isinstance(value.get(key), bool | None):
                raise ValueError(f'"{key}" is true or false, not {value[key]!r:.40}')
        if action != "undo":
            edge, mark = self._edge(value.get("edge")), None if action == "erase" else action
            self._replaced.append((edge, self._marks.get(edge)))
        elif self._replaced:
            edge, mark = self._replaced.pop()
        else:
            raise ValueError("there is nothing to undo")
        self._marks[edge] = mark
        aided, ordered = value.get("aided"), value.get("ordered") is not False
        helped = self._has_hints and "aided" in value if aided is None else aided
        merged = not ordered and value.get("extend") is True
        return Move(
            action, edge, mark, self._time(value.get("time")), claimed, aided, ordered, helped, merged
        )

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
