"""Grid JSON: one object, JSON Lines, or an array. Also a matrix of cells, in JSON or in Python."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.grid import Grid
from . import saved_games, variants
from .json_values import cleaned, strings_in, take_value, value_at
from .lines import Line, Lines
from .puzzlink import check_genre
from .reader import Context, Found, Reader, Unrecognised, check_size, is_link, placed, shown
from .typed_rows import Row, grid_from, is_row

GRID_KEYS = ("rows", "lines", "crosses")

_OPENING = re.compile(r"""\{|(?:\w{1,40} ?= ?)?\[\s*+(?:[]["'{]|$)""")
_BETWEEN_MEMBERS = re.compile(r"\s*[\[,]\s*")
_BETWEEN_VALUES = re.compile(r"[\s,]*")
LINK_KEYS = ("link", "url", "puzzle")
_MATRIX_KEYS = ("rows", "grid", "board", "cells", "puzzle", "problem")
_SIDE_KEYS = {"rows": "height", "height": "height", "width": "width", "cols": "width", "columns": "width"}
_LONGEST_LITERAL = 200_000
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
    others = {cleaned(key): cleaned(member, 1) for key, member in value.items() if key not in GRID_KEYS}
    return Entry(grid, others)


def _read(lines: Lines, context: Context) -> Iterator[Found]:
    entry = quick_entry(first.bare) if (first := lines.peek()) and not first.fault else None
    if entry and not variants.in_keys(entry.metadata):
        lines.take()
        yield entry
        return
    taken = take_value(lines)
    try:
        members = _members(taken)
    except ParseError as error:
        if not (members := _python_members(taken)):
            yield from _salvaged(taken, error, context)
            return
    if any(saved_games.SIGN.search(line.bare) for line in taken):
        yield from _among_games(members, context)
        return
    values = [value for value, _ in members]
    has_links = any(isinstance(value, str) and context.is_puzzle(value) for value in values)
    if not has_links and (rows := _cells(values)):
        yield Entry(_matrix(rows, context))
        return
    for value, line in members:
        yield from _entries(value, line, context)


def _among_games(members: list[tuple[Any, int]], context: Context) -> list[Found]:
    """The saved games, and any other puzzles. A study's trials that hold neither are passed over."""
    games = [saved_games.games_in(value, line) for value, line in members]
    found: list[Found] = []
    for (value, line), own in zip(members, games, strict=True):
        if own or not saved_games.is_trial(value):
            found += own or _entries(value, line, context)
        elif not any(games):
            found += (one for one in _entries(value, line, context) if not isinstance(one, Unrecognised))
    return saved_games.numbered(found)


def _python_members(taken: list[Line]) -> list[tuple[Any, int]]:
    """The members of a Python list of several strings or lists. Nothing is run."""
    text = re.sub(r"^\w+ ?= ?", "", "\n".join(line.bare for line in taken)).rstrip(";")
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        # Python warns of odd escapes, and no grid needs one.
        is_plain = len(text) <= _LONGEST_LITERAL and not re.search(r"[{\\\ufffd]", text)
        if is_plain and len(values := ast.literal_eval(text)) > 1:
            return [(value, taken[0].number) for value in values]
    return []


def _cells(value: Any) -> list[list[str]]:
    """The symbols in a list of strings or of lists, row by row; none if it is anything else."""
    if not isinstance(value, list):
        return []
    if all(isinstance(row, str) for row in value):
        has_dots = any("." in row for row in value)
        return [[cell.strip() for cell in row if cell != " " or not has_dots] for row in value]
    if len(value) < 2 or not all(isinstance(row, list) and len(row) > 1 for row in value):
        return []
    return [["" if cell is None else str(cell).strip().removesuffix(".0") for cell in row] for row in value]


def _matrix(rows: list[list[str]], context: Context) -> Grid:
    check_size(len(rows[0]), len(rows))
    # Line 0 leaves the place to the caller, who knows where the matrix starts.
    return grid_from([Row(Line(0, "", ""), cells) for cells in rows], context.legend)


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
            yield from _among_games(_members([line._replace(bare=line.bare.removesuffix(","))]), context)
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
        if text[end:].strip() and saved_games.SIGN.search(text):
            return _joined(text, first)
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
    members, start, end, number = [], 0, 0, first
    for value in whole:
        between = _BETWEEN_MEMBERS.match(text, end)
        assert between
        number += text.count("\n", start, between.end())
        start, end = between.end(), value_at(text, between.end())[1]
        members.append((value, number))
    return members


def _joined(text: str, number: int) -> list[tuple[Any, int]]:
    """A study's host appends each result to the last, with nothing between them."""
    members, start = list[tuple[Any, int]](), 0
    while start < len(text):
        value, end = value_at(text, start)
        members += [(member, number) for member in (value if isinstance(value, list) else [value])]
        between = _BETWEEN_VALUES.match(text, end)
        assert between
        start, number = between.end(), number + text.count("\n", start, between.end())
    return members


def _entries(value: Any, line: int, context: Context) -> Iterator[Found]:
    records = [value]
    if isinstance(value, dict) and "rows" not in value and isinstance(data := value.get("data"), dict):
        # A data set of puzzlekit's.
        check_genre(str(value.get("name", "masyu")), "data set")
        records = [{"id": key, **held} if isinstance(held, dict) else None for key, held in data.items()]
    for record in records:
        try:
            entry = _entry(record, context)
            # A collection that this library wrote must open whole, whatever its metadata says.
            if isinstance(record, dict) and not all(key in record for key in GRID_KEYS):
                context.variants.judge(variants.in_keys(record), "the record")
            yield Entry(entry.grid, entry.metadata, line=line)
        except ValueError as error:
            yield placed(error, line)


def _entry(value: Any, context: Context) -> Entry:
    if isinstance(value, str):
        return context.read_embedded(value)
    if not isinstance(value, dict):
        raise Unrecognised(_NO_PUZZLE)
    if "rows" in value:
        try:
            return _grid_entry(value)
        except ValueError:
            # Other programs use the key for a matrix, or for the height. Only our own records have marks.
            grids = dict(_grids_in(value, context))
            is_foreign = "rows" in grids or (grids and isinstance(value["rows"], int))
            if not is_foreign or "lines" in value or "crosses" in value:
                raise
    elif isinstance(value.get("problem"), str):
        return _puzzlekit_entry(value, context)
    return _record_entry(value, context)


def _puzzlekit_entry(record: dict[str, Any], context: Context) -> Entry:
    """A record's solution is an answer key, not a player's progress, and is left out."""
    try:
        grid = context.read_embedded(record["problem"]).grid
    except ValueError as error:
        name = f"puzzle {shown(str(record['id']))}: " if "id" in record else ""
        raise ValueError(name + placed(error, None).reason) from None
    kept = {key: value for key, value in record.items() if key not in ("problem", "solution") and value != ""}
    return Entry(grid, cleaned(kept))


def _grids_in(record: dict[str, Any], context: Context) -> list[tuple[str, Any]]:
    """The members that are grids. Narrow lists are coordinates, unless the key is meant for a grid."""

    def is_wide_row(cells: list[str]) -> bool:
        return len(cells) > 3 and max(map(len, cells)) < 2 and is_row("".join(cells) or ".", context.legend)

    return [
        (key, value)
        for key, value in record.items()
        if (rows := _cells(value.splitlines() if isinstance(value, str) else value))[1:]
        if key.lower() in _MATRIX_KEYS or (all(map(is_wide_row, rows)) and not _ANSWER_KEY.search(key))
    ]


def _record_entry(record: dict[str, Any], context: Context) -> Entry:
    """The puzzle under a key that is meant for it, or else the only one that the record holds."""
    links = [
        (key, text) for key, value in record.items() for text in strings_in(value) if is_link(text, context)
    ]
    named = [
        (key, text) for key, text in record.items() if key.lower() in LINK_KEYS and isinstance(text, str)
    ]
    chosen = [pair for pair in named if context.is_puzzle(pair[1]) or "\n" in pair[1]][:1]
    chosen = chosen or [pair for pair in links if not _ANSWER_KEY.search(pair[0])]
    chosen = chosen or _grids_in(record, context) or named[:1]
    if not chosen:
        raise Unrecognised(_NO_PUZZLE)
    if "lines" in record or "crosses" in record:
        raise ValueError('"lines" and "crosses" need "rows" as strings of . W and B')
    entry, *rivals = (
        context.read_embedded(held) if isinstance(held, str) else Entry(_matrix(_cells(held), context))
        for _, held in chosen
    )
    key, held = chosen[0]
    for (other, _), rival in zip(chosen[1:], rivals, strict=True):
        if rival.grid.rows != entry.grid.rows:
            keys = f"{shown(key)} and {shown(other)} hold" if other != key else f"{shown(key)} holds"
            raise ValueError(f'{keys} different puzzles; put the one to read under "link" or "rows"')
    # A matrix of another size is cut short, turned, or a list of coordinates.
    for name, side in _SIDE_KEYS.items() if isinstance(held, list) else [("rows", "height")]:
        if isinstance(stated := record.get(name), int) and stated != getattr(entry.grid, side):
            raise ValueError(f'"{name}" is {stated}, but the grid has {getattr(entry.grid, side)}')
    others = {
        name: member for name, member in record.items() if name != "rows" and (name, member) != (key, held)
    }
    return Entry(entry.grid, {**entry.metadata, **cleaned(others)})


READER = Reader(lambda lines, at, _: bool(_OPENING.match(lines.bare(at))), _read)
