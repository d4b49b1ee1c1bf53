"""The stored form of a game. Every version ever written must stay readable."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from ..model.grid import Grid
from ..model.marks import Marks
from .errors import SaveError
from .moves import Move, first_misfit

FORMAT = "masyu-game"
VERSION = 1
LARGEST_SAVE = 16 << 20
MOST_MOVES = 1000

# The game's attributes that are stored as they are, under their own names.
PLAIN_KEYS = ("hint_allowance", "hints_used", "hint_depth", "elapsed", "solution_shown")

_Part = TypeVar("_Part")


def encode(
    grid: Grid, plain: Mapping[str, Any], undo: Iterable[Move], redo: Iterable[Move]
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "id": grid.id,
        "grid": grid.to_dict(),
        **plain,
        "undo": [_move_to_dict(move) for move in undo],
        "redo": [_move_to_dict(move) for move in redo],
    }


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
    for key in ("id", "grid", *PLAIN_KEYS, "undo", "redo"):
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
    return {"grid": grid, "undo": undo, "redo": redo, **{key: data[key] for key in PLAIN_KEYS}}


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
