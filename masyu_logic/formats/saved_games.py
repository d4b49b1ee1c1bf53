"""Saved games, alone or in what holds them: the page's storage, or the trials of a jsPsych export."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import attrs

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.grid import Grid
from .json_values import cleaned, value_at
from .reader import Found, placed

# Any text that holds a game or a trial has one of these, however many times it has been quoted.
SIGN = re.compile("masyu-game|trial_type")

FORMAT, _TRIAL_TYPE = "masyu-game", "masyu"
_KEYS_OF_A_SAVE = (
    "format", "version", "id", "hint_allowance", "hints_used", "hint_depth", "elapsed", "solution_shown",
)  # fmt: skip
# A backup's values hold the text of a shelf, whose list holds records, which hold games.
_DEEPEST = 6
_LONGEST_SPREADSHEET_CELL = 32_767


def is_trial(value: Any) -> bool:
    return isinstance(value, dict) and "trial_type" in value


def games_in(value: Any, line: int) -> list[Found]:
    """An entry for each saved game in some JSON data, with the position that it has reached."""
    return [_entry(game, about, line) for game, about in _held(value, {}, _DEEPEST)]


def numbered(found: list[Found]) -> list[Found]:
    """Games that share a line, and are not trials, may have nothing else to tell them apart."""
    if sum(isinstance(one, Entry) and one.game is not None for one in found) < 2:
        return found
    return [
        attrs.evolve(one, metadata={"save": number, **one.metadata})
        if isinstance(one, Entry) and one.game is not None and "trial" not in one.metadata
        else one
        for number, one in enumerate(found, 1)
    ]


def _held(value: Any, outer: dict[str, Any], depth: int) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Each game, with what is said of it. A host may name the participant in an object round the trials."""
    if not depth:
        return
    if isinstance(value, str) and SIGN.search(value):
        value = _decoded(value)
    if isinstance(value, list):
        for member in value:
            yield from _held(member, outer, depth - 1)
    if not isinstance(value, dict) or isinstance(value.get("rows"), list):
        return
    game = _decoded(value.get("game"))
    if value.get("format") == FORMAT:
        yield value, _plain(value, *_KEYS_OF_A_SAVE)
    elif is_trial(value):
        if _is_save(game) or (value["trial_type"] == _TRIAL_TYPE and "game" in value):
            yield game, _about_trial(outer | _plain(value, "game"))
    elif _is_save(game):
        # The page's record keeps its own working state beside the game.
        yield game, _plain(value["about"] if isinstance(value.get("about"), dict) else value, "game")
    else:
        inner = outer | _plain(value)
        for member in value.values():
            yield from _held(member, inner, depth - 1)


def _is_save(value: Any) -> bool:
    return isinstance(value, dict) and value.get("format") == FORMAT


def _decoded(value: Any) -> Any:
    """Browsers' storage, CSV and some hosts keep JSON as text."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError):
            return value_at(value)[0]
    return value


def _plain(record: dict[str, Any], *unwanted: str) -> dict[str, Any]:
    return {
        key: value
        for key, value in record.items()
        if key not in unwanted and isinstance(value, str | int | float) and value != ""
        if not (isinstance(value, str) and SIGN.search(value))
    }


def _about_trial(row: dict[str, Any]) -> dict[str, Any]:
    first = {key: row[key] for key in ("participant", "condition") if key in row}
    # R and spreadsheets write TRUE, and pandas True or 1.0.
    practice = str(row.pop("practice", "")).lower() in ("true", "1", "1.0")
    return first | {"trial": row.get("trial_index"), "practice": practice} | row


def _entry(game: Any, about: dict[str, Any], line: int) -> Found:
    try:
        if isinstance(game, str) and len(game) == _LONGEST_SPREADSHEET_CELL:
            raise ValueError(
                "a spreadsheet has cut the saved game short; use the export as it was first saved"
            )
        if not _is_save(game):
            raise ValueError('its "game" is not a whole saved game')
        return Entry(Grid.from_dict(game.get("grid", {})), cleaned(about), line=line, game=game)
    except ValueError as error:
        trial = f"trial {about['trial']!s:.20}: " if about.get("trial") is not None else ""
        return ParseError(trial + placed(error, line).reason, line=line)
