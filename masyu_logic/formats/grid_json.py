"""Grid JSON: one object, JSON Lines, or an array."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.grid import Grid
from . import puzzlekit
from .json_values import cleaned, take_value, value_at
from .lines import Lines
from .reader import Context, Found, Reader

GRID_KEYS = ("rows", "lines", "crosses")

_OPENING = re.compile(r'\{|\[\s*+(?:[]["{]|$)')
_SPACE = re.compile(r"\s*")
_LINK_KEYS = ("link", "url", "puzzle")


def write(entry: Entry) -> str:
    return json.dumps({**cleaned(entry.metadata), **entry.grid.to_dict()})


def quick_entry(text: str) -> Entry | None:
    """The entry, if the text is exactly one good Grid object. Anything else is left to the full reader."""
    try:
        value, end = value_at(text)
        return _grid_entry(value) if end == len(text) else None
    except ValueError:
        return None


def _grid_entry(value: Any) -> Entry:
    grid = Grid.from_dict(value)
    return Entry(grid, cleaned({key: member for key, member in value.items() if key not in GRID_KEYS}))


def _read(lines: Lines, context: Context) -> Iterator[Found]:
    if entry := quick_entry(lines.bare()):
        lines.take()
        yield entry
        return
    taken = take_value(lines)
    for line in taken:
        if line.fault:
            raise ParseError(line.fault, line=line.number)
    text, first = "\n".join(line.bare for line in taken), taken[0].number
    try:
        members = _members(text)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it ends too soon (cut off?)" if cut else f"{error.msg} at column {error.colno}"
        last = first + text.rstrip().count("\n")
        raise ParseError(f"not valid JSON: {cause}", line=min(first + error.lineno - 1, last)) from None
    values = [value for value, _ in members]
    if values and all(isinstance(value, str) and not context.is_puzzle(value) for value in values):
        yield Entry(Grid(values))
        return
    for value, offset in members:
        yield from _entries(value, first + offset, context)


def _members(text: str) -> list[tuple[Any, int]]:
    """An array's members, or else the one value, each with the number of lines before it."""
    whole, end = value_at(text)
    if text[end:].strip():
        raise json.JSONDecodeError("Extra data", text, end)
    if not isinstance(whole, list):
        return [(whole, 0)]
    members, start, end, offset = [], 0, 0, 0
    for value in whole:
        previous, start = start, _after_space(text, end + 1)
        offset += text.count("\n", previous, start)
        members.append((value, offset))
        end = _after_space(text, value_at(text, start)[1])
    return members


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _entries(value: Any, line: int, context: Context) -> Iterator[Found]:
    records = puzzlekit.records(value) if puzzlekit.is_dataset(value) else [value]
    for record in records:
        try:
            entry = _entry(record, context)
            yield Entry(entry.grid, entry.metadata, line=line)
        except ValueError as error:
            yield ParseError(error.reason if isinstance(error, ParseError) else str(error), line=line)


def _entry(value: Any, context: Context) -> Entry:
    if isinstance(value, str):
        return context.read_embedded(value)
    if isinstance(value, dict) and "rows" not in value:
        if value.get("format") == "masyu-game":
            return Entry(Grid.from_dict(value.get("grid", {})))
        if "problem" in value:
            return puzzlekit.entry(value, context)
        for key, link in value.items():
            if key.lower() in _LINK_KEYS and isinstance(link, str):
                if "lines" in value or "crosses" in value:
                    raise ValueError('"lines" and "crosses" need "rows", not a link')
                linked = context.read_embedded(link)
                others = {name: member for name, member in value.items() if name != key}
                return Entry(linked.grid, {**linked.metadata, **cleaned(others)})
    return _grid_entry(value)


READER = Reader(lambda lines, at, _: bool(_OPENING.match(lines.bare(at))), _read)
