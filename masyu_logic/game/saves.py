"""The stored form of a game. Every version ever written must stay readable."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, get_args

import attrs

from ..model.grid import Grid, pack
from ..model.marks import Marks
from ..model.places import edges_to_json
from .errors import SaveError
from .history import HISTORY_LIMIT, WATCHING, Event, EventKind, History, Press, change, is_one_edge, size
from .moves import Move, first_misfit

FORMAT = "masyu-game"
VERSION = 3
LARGEST_SAVE = 16 << 20
MOST_MOVES = 1000
LONGEST_CLOCK = 1e12

# The game's attributes that are stored as they are, under their own names.
PLAIN_KEYS = ("hint_allowance", "hints_used", "hint_depth", "elapsed", "solution_shown")

_Part = TypeVar("_Part")


def encode(
    grid: Grid, plain: Mapping[str, Any], undo: Iterable[Move], redo: Iterable[Move], history: Sequence[Event]
) -> dict[str, Any]:
    # Release 1.1 can open whatever does not need version 3.
    needs_latest = any(event.extend or event.kind in WATCHING for event in history)
    return {
        "format": FORMAT,
        "version": VERSION if needs_latest else 2,
        "id": grid.id,
        "grid": grid.to_dict(),
        **plain,
        "undo": [_move_to_dict(move) for move in undo],
        "redo": [_move_to_dict(move) for move in redo],
        "history": [_event_to_dict(event) for event in history],
    }


def _event_to_dict(event: Event) -> dict[str, Any]:
    data = {"kind": event.kind, "time": event.time, **_move_to_dict(change(event))}
    if press := event.press:
        data["press"] = {**attrs.asdict(press, recurse=False), "edges": edges_to_json(press.edges)}
    if event.extend:
        data["extend"] = True
    if event.seconds is not None:
        data["seconds"] = event.seconds
    if event.ordered:
        data["ordered"] = True
    return data


def _move_to_dict(move: Move) -> dict[str, Any]:
    sides = {"removed": move.removed.to_dict(), "added": move.added.to_dict()}
    kept = {side: {kind: edges for kind, edges in marks.items() if edges} for side, marks in sides.items()}
    return {side: marks for side, marks in kept.items() if marks}


def read_json(text: bytes) -> Any:
    if len(text) > LARGEST_SAVE:
        raise SaveError(f"this is not a saved game: it is over the limit of {LARGEST_SAVE >> 20} MB")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise damaged(f"it is not valid JSON ({error})") from None


def damaged(cause: str) -> SaveError:
    return SaveError(f"the saved game is damaged: {cause}")


def decode(data: Any) -> dict[str, Any]:
    """The arguments for a Game, which checks the plain values itself."""
    _require_known_version(data)
    has_history = data["version"] > 1
    for key in ("id", "grid", *PLAIN_KEYS, "undo", "redo", *["history"] * has_history):
        if key not in data:
            raise damaged(f'it has no "{key}"')
    grid, undo, redo = (
        _part(data, "grid", Grid.from_dict),
        _part(data, "undo", _moves),
        _part(data, "redo", _moves),
    )
    if len(undo) + len(redo) > MOST_MOVES:
        raise damaged(f"it has more than {MOST_MOVES} moves")
    if data["id"] != grid.id:
        raise damaged(f"its pearls have the ID {grid.id}, not {data['id']!r:.40}")
    for key, moves in (("undo", [move.reversed() for move in undo]), ("redo", redo)):
        if (index := first_misfit(grid, reversed(moves))) is not None:
            raise damaged(f'move {len(moves) - index} in "{key}" does not fit the board')
    history = _history(data, grid) if has_history else History.implied_by(undo, redo)
    plain = {key: data[key] for key in PLAIN_KEYS}
    return {"grid": grid, "undo": undo, "redo": redo, "history": history, **plain}


def _history(data: Mapping[str, Any], grid: Grid) -> History:
    too_long = damaged(f'"history" has more than {HISTORY_LIMIT} marks')
    if not isinstance(data["history"], list):
        raise damaged('in "history", a list of events is expected')
    if len(data["history"]) > HISTORY_LIMIT:
        raise too_long
    events, latest = [], 0.0
    for number, value in enumerate(data["history"], 1):
        try:
            events.append(_event(value, grid, latest))
        except ValueError as error:
            raise damaged(f'event {number} in "history": {error}') from None
        latest = events[-1].time or latest
    if sum(map(size, events)) > HISTORY_LIMIT:
        raise too_long
    backwards = (change(event).reversed() for event in reversed(events))
    if (index := first_misfit(grid, backwards, may_be_empty=True)) is not None:
        raise damaged(f'event {len(events) - index} in "history" does not fit the board')
    return History.of(events)


def _event(value: Any, grid: Grid, latest: float) -> Event:
    removed, added = _marks(value, "removed"), _marks(value, "added")
    kind, time = value.get("kind"), value.get("time")
    if kind not in get_args(EventKind):
        raise ValueError(f'"kind" is one of {", ".join(get_args(EventKind))}, not {kind!r:.40}')
    if time is not None and not (type(time) in (int, float) and latest <= time <= LONGEST_CLOCK):
        raise ValueError(f'"time" is null or a number of seconds from {latest}, not {time!r:.40}')
    seconds = value.get("seconds") if kind == "pause" else None
    if kind == "pause" and not (type(seconds) in (int, float) and 0 <= value["seconds"] <= LONGEST_CLOCK):
        raise ValueError(f'a pause has "seconds", a number from 0, not {seconds!r:.40}')
    press = _press(value.get("press"), grid) if kind == "hint" else None
    extend = kind == "move" and value.get("extend") is True
    ordered = value.get("ordered") is True and is_one_edge(Move(removed, added))
    event = Event(kind, time, removed, added, press, extend, seconds, ordered)
    if kind in WATCHING and change(event).edges:
        raise ValueError(f"a {kind} changes no marks")
    if not size(event):
        raise ValueError("it has no marks")
    return event


def _press(value: Any, grid: Grid) -> Press:
    match value:
        case {
            "outcome": "hint" | "mistake" | "stuck" as outcome,
            "depth": 1 | 2 | 3 as depth,
            "technique": str() | None as technique,
            "edges": list(edges),
            "skip": int(skip),
        } if skip >= 0:
            press = Press(outcome, int(depth), technique, edges, int(skip))
            if all(pack(grid).geometry.holds(cell) for edge in press.edges for cell in edge):
                return press
    raise ValueError('a hint needs a "press" with an outcome, depth, technique, edges on the board and skip')


def _require_known_version(data: Any) -> None:
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise SaveError(f'this is not a saved game: it lacks "format": "{FORMAT}"')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise damaged(f'"version" must be a whole number from 1, not {version!r:.40}')
    if version > VERSION:
        raise SaveError(
            f"the game was saved in format version {version}, and this release reads up to {VERSION}: "
            "upgrade masyu-logic to open it",
            newer=True,
        )


def _part(data: Mapping[str, Any], key: str, read: Callable[[Any], _Part]) -> _Part:
    try:
        return read(data[key])
    except ValueError as error:
        raise damaged(f'in "{key}", {error}') from None


def _moves(values: Any) -> tuple[Move, ...]:
    if not isinstance(values, list):
        raise ValueError("a list of moves is expected")
    return tuple(Move(_marks(value, "removed"), _marks(value, "added")) for value in values)


def _marks(move: Any, side: str) -> Marks:
    marks = move.get(side, {}) if isinstance(move, Mapping) else None
    if isinstance(marks, Mapping):
        lines, crosses = marks.get("lines", []), marks.get("crosses", [])
        if isinstance(lines, list) and isinstance(crosses, list):
            return Marks(lines, crosses)
    raise ValueError(f'a move is an object whose "{side}" has lists of "lines" and "crosses"')
