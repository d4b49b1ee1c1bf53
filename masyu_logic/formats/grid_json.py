"""Grid JSON: one object, JSON Lines, or an array."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.grid import Grid
from . import puzzlekit, variants
from .json_values import cleaned, take_value, value_at
from .lines import Line, Lines
from .reader import Context, Found, Reader, Unrecognised, is_link, shown

GRID_KEYS = ("rows", "lines", "crosses")

_OPENING = re.compile(r'\{|\[\s*+(?:[]["{]|$)')
_SPACE = re.compile(r"\s*")
_LINK_KEYS = ("link", "url", "puzzle")
_ANSWER_KEY = re.compile("solution|solved|answer", re.IGNORECASE)
_NO_PUZZLE = 'the JSON holds no puzzle: it needs "rows", such as ["..W", "B.."], or a link'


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
    first_line = lines.peek()
    entry = quick_entry(lines.bare()) if first_line and not first_line.fault else None
    if entry and not variants.in_metadata(entry.metadata):
        lines.take()
        yield entry
        return
    taken = take_value(lines)
    try:
        members = _members(taken)
    except ParseError as error:
        yield from _salvaged(taken, error, context)
        return
    values = [value for value, _ in members]
    if values and all(isinstance(value, str) and not context.is_puzzle(value) for value in values):
        has_dots = any("." in row for row in values)
        yield Entry(Grid(values if has_dots else [row.replace(" ", ".") for row in values]))
        return
    if len(values) > 1 and all(map(_is_row_of_cells, values)):
        rows = (f"|{'|'.join(map(str, row))}|" for row in values)
        try:
            yield Entry(context.read_embedded("\n".join(["+-+", *rows, "+-+"])).grid)
        except ParseError as error:
            # Its line is one of the frame's, not of the file's.
            raise ValueError(error.reason) from None
        return
    for value, line in members:
        yield from _entries(value, line, context)


def _is_row_of_cells(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and all(len(str(cell)) <= 1 for cell in value)


def _salvaged(taken: list[Line], error: ParseError, context: Context) -> Iterator[Found]:
    """What a broken value holds if each line has one member or one stray. Any other is one error."""
    filled = [line for line in taken if line.bare]
    are_strays = all(line.text.startswith(("[", "{")) and not line.bare.endswith(",") for line in filled)
    inner = filled if are_strays else [line for line in filled[1:] if line.bare != "]"]
    is_array = filled[0].bare == "[" and inner and all(line.bare.startswith("{") for line in inner)
    if len(filled) == 1 or not (are_strays or is_array):
        raise error
    for line in inner:
        try:
            for value, _ in _members([line._replace(bare=line.bare.removesuffix(","))]):
                yield from _entries(value, line.number, context)
        except ParseError as own:
            yield own
    if not are_strays and filled[-1].bare != "]":
        yield ParseError("the JSON array is never closed (cut off?)", line=filled[-1].number)


def _members(taken: list[Line]) -> list[tuple[Any, int]]:
    """An array's members, or else the one value, each with its line."""
    for line in taken:
        if line.fault:
            raise ParseError(line.fault, line=line.number)
    text, first = "\n".join(line.bare for line in taken), taken[0].number
    try:
        whole, end = value_at(text)
        if text[end:].strip():
            raise json.JSONDecodeError("Extra data", text, end)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it ends too soon (cut off?)" if cut else f"{error.msg} at column {error.colno}"
        last = first + text.rstrip().count("\n")
        raise ParseError(f"not valid JSON: {cause}", line=min(first + error.lineno - 1, last)) from None
    except ValueError as error:
        raise ParseError(str(error), line=first) from None
    if not isinstance(whole, list):
        return [(whole, first)]
    members, start, end, offset = [], 0, 0, 0
    for value in whole:
        previous, start = start, _after_space(text, end + 1)
        offset += text.count("\n", previous, start)
        members.append((value, first + offset))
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
            _check_rules(record, context)
            yield Entry(entry.grid, entry.metadata, line=line)
        except Unrecognised as error:
            yield Unrecognised(error.reason, line=line)
        except ValueError as error:
            yield ParseError(error.reason if isinstance(error, ParseError) else str(error), line=line)


def _check_rules(record: Any, context: Context) -> None:
    if isinstance(record, dict) and (mention := variants.in_metadata(record)):
        # A collection that this library wrote must open whole, whatever its metadata says.
        is_own = all(key in record for key in GRID_KEYS)
        context.variants.judge(mention._replace(sure=mention.sure and not is_own), "the record")


def _entry(value: Any, context: Context) -> Entry:
    if isinstance(value, str):
        return context.read_embedded(value)
    if isinstance(value, dict) and "rows" not in value:
        if value.get("format") == "masyu-game":
            return Entry(Grid.from_dict(value.get("grid", {})))
        if "problem" in value:
            return puzzlekit.entry(value, context)
        return _linked_entry(value, context)
    if not isinstance(value, dict):
        raise Unrecognised(_NO_PUZZLE)
    return _grid_entry(value)


def _linked_entry(record: dict[str, Any], context: Context) -> Entry:
    """The puzzle under a key that is meant for it, or else the only one that the record links to."""
    links = [
        (key, text) for key, value in record.items() for text in _strings(value) if is_link(text, context)
    ]
    named = [
        (key, text) for key, text in record.items() if key.lower() in _LINK_KEYS and isinstance(text, str)
    ]
    chosen = [pair for pair in named if context.is_puzzle(pair[1]) or "\n" in pair[1]][:1]
    chosen = chosen or [pair for pair in links if not _ANSWER_KEY.search(pair[0])] or named[:1]
    if not chosen:
        raise Unrecognised(_NO_PUZZLE)
    if "lines" in record or "crosses" in record:
        raise ValueError('"lines" and "crosses" need "rows", not a link')
    (key, link), *rivals = chosen
    linked = context.read_embedded(link)
    for other, text in rivals:
        if context.read_embedded(text).grid.rows != linked.grid.rows:
            keys = f"{shown(key)} and {shown(other)} hold" if other != key else f"{shown(key)} holds"
            raise ValueError(f'{keys} different puzzles; put the one to read under "link"')
    others = {name: member for name, member in record.items() if name != key or member != link}
    return Entry(linked.grid, {**linked.metadata, **cleaned(others)})


def _strings(value: Any, depth: int = 2) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif depth and isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _strings(member, depth - 1)


READER = Reader(lambda lines, at, _: bool(_OPENING.match(lines.bare(at))), _read)
