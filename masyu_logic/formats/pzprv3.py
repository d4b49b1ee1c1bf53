"""pzprv3 files, which hold a position: on many lines, on one, or inside a link."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from urllib.parse import quote, unquote

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.grid import Grid
from ..model.places import Cell, Edge, cell_name
from .json_values import cleaned, take_value, value_at
from .limits import MAX_ENTRY, over
from .lines import Lines
from .puzzlink import ADDRESS, FULL_MASYU, check_genre
from .reader import FENCE, Context, Found, Reader, check_size, line_reader, shown

Item = tuple[int | None, str]
"""A line of the file, with its number unless the whole file is on one line."""

_HEADER = re.compile(r"pzprv3(?:\.\d+)?/?$")
_INLINE = re.compile(r"(?:^|[?&])((?:v(?::|%3A)\w*/)?pzprv3(?:\.\d+)?(?:/|%2F).+)", re.IGNORECASE)
_JSON_TRAILER = re.compile(r"(?:info|history):")
_OTHER_TRAILER = re.compile(r"TrialData|http://|__HISTORY__|history:|info:")
_DATA_ROW = re.compile(r"(?:-1|[.012])(?: (?:-1|[.012]))++$")
_CELLS = {".": ".", "1": "W", "2": "B"}


def write(entry: Entry) -> str:
    grid = entry.grid
    marks = dict.fromkeys(grid.lines, "1") | dict.fromkeys(grid.crosses, "-1")
    rows = [list(row.replace("W", "1").replace("B", "2")) for row in grid.rows]
    for down, right in ((0, 1), (1, 0)):
        rows += [
            [marks.get(((r, c), (r + down, c + right)), "0") for c in range(grid.width - right)]
            for r in range(grid.height - down)
        ]
    body = ("".join(f"{token} " for token in row) for row in rows)
    return "\n".join(["pzprv3", "mashu", str(grid.height), str(grid.width), *body])


def write_link(entry: Entry) -> str:
    return ADDRESS + quote(write(entry).replace("\n", "/")) + "/"


def _starts(lines: Lines, at: int, _: Context) -> bool:
    return bool(_HEADER.match(lines.bare(at + lines.bare(at).startswith("v:"))))


def _read(lines: Lines, context: Context) -> Iterator[Found]:
    opening = lines.take_many(1 + lines.bare().startswith("v:"))
    items: list[Item] = [(line.number, line.bare.rstrip("/ ")) for line in opening]
    info, size, after_gap = "", 0, False
    while (line := lines.peek()) and not FENCE.match(line.bare):
        if _JSON_TRAILER.match(line.bare):
            info += "".join(taken.bare for taken in take_value(lines))
            continue
        is_trailer = _OTHER_TRAILER.match(line.bare) and not after_gap
        is_next = after_gap and line.bare[:1].isalpha() and len(items) > 4 and "TrialData" not in line.bare
        # From its size on, the file looks like the start of a Pencil Box file.
        is_own = is_trailer or _DATA_ROW.match(line.bare) or (len(items) < 4 and line.bare.isdigit())
        if is_next or (line.bare and not is_own and context.other_starts(lines, 0)):
            break
        size += len(lines.take().text) + 1
        after_gap = not line.bare
        if size <= MAX_ENTRY:
            items += [(line.number, line.bare)] if is_trailer else _items(line.number, line.bare.split("/"))
    if size > MAX_ENTRY:
        raise ValueError(over("the pzprv3 file", MAX_ENTRY))
    yield Entry(_grid(items, context), _metadata(info))


def _decode_inline(text: str, context: Context) -> Entry:
    found = _INLINE.search(text)
    if not found:
        raise ValueError("not a pzprv3 file, whose first line is pzprv3")
    file = found[1]
    if found.start(1):
        file = re.split("[&#?]", file, maxsplit=1)[0].replace("+", " ")
        file = "\n".join(map(unquote, file.split("/")))
    # The JSON can hold slashes, so it comes off before they are taken as line breaks.
    board, *info = re.split(r"(?=info:|history:)", file, maxsplit=1)
    return Entry(_grid(_items(None, re.split("[/\n]", board)), context), _metadata("".join(info)))


def _items(number: int | None, texts: Sequence[str]) -> list[Item]:
    return [(number, text.strip()) for text in texts if text.strip()]


def _metadata(info: str) -> dict[str, Any]:
    try:
        given = cleaned(value_at(info.removeprefix("info:").lstrip())[0]["metadata"])
        return {key: given[key] for key in ("author", "source", "hard", "comment") if given.get(key)}
    except (ValueError, LookupError, TypeError, AttributeError):
        # The board is whole without its notes.
        return {}


def _grid(items: list[Item], context: Context) -> Grid:
    if not items[0][1].lower().startswith("pzprv3"):
        context.variants.refuse("the file is marked as a rule variant (v:)")
        items = items[1:]
    if len(items) > 1:
        check_genre(items[1][1], "file")
    if len(items) > 4 and items[4][1] == "f":
        context.variants.refuse(FULL_MASYU)
        del items[4]
    return position_of(*board_of(items[2:], "pzprv3 file"), "pzprv3 file")


def board_of(items: Sequence[Item], holder: str) -> tuple[list[str], Iterator[Item]]:
    """The rows under a height and a width, and the rest. The `holder` is what messages call the text."""
    if len(items) < 2:
        raise ValueError(f"the {holder} ends before its size (cut off?)")
    for number, side in items[:2]:
        if not re.fullmatch("[0-9]{1,9}", side):
            raise ParseError(f"the size must be a whole number, not {shown(side)}", line=number)
    height, width = int(items[0][1]), int(items[1][1])
    check_size(width, height)
    rows, rest = [""] * height, iter(items[2:])
    for (row, _), letter in _section(rest, holder, "cells", width, height, pearl_of):
        rows[row] += letter
    return rows, rest


def position_of(rows: list[str], items: Iterator[Item], holder: str) -> Grid:
    """The board with the marks of the two sections of edges that come next."""
    width, height = len(rows[0]), len(rows)
    marks: dict[str, list[Edge]] = {"1": [], "-1": [], "0": []}
    for name, down, right in (("horizontal edges", 0, 1), ("vertical edges", 1, 0)):
        for (row, column), mark in _section(items, holder, name, width - right, height - down, _mark):
            marks[mark].append(((row, column), (row + down, column + right)))
    number, extra = next(items, (None, ""))
    if extra and not _OTHER_TRAILER.match(extra) and not extra.startswith("http:"):
        raise ParseError(f"{shown(extra)} follows the end of the {width}x{height} board", line=number)
    return Grid(rows, marks["1"], marks["-1"])


def _section(
    items: Iterator[Item],
    holder: str,
    name: str,
    width: int,
    height: int,
    meaning: Callable[[str, Cell], str],
) -> Iterator[tuple[Cell, str]]:
    for row in range(height if width else 0):
        number, text = next(items, (None, ""))
        if not text:
            raise ValueError(f"the {holder} ends after {row} of {height} rows of {name} (cut off?)")
        tokens = text.split()
        try:
            if len(tokens) != width:
                raise ValueError(f"row {row + 1} of the {name} has {len(tokens)} entries, {width} expected")
            for column, token in enumerate(tokens):
                yield (row, column), meaning(token, (row, column))
        except ValueError as error:
            raise ParseError(str(error), line=number) from None


def pearl_of(token: str, cell: Cell) -> str:
    if token in ("-", "3"):
        raise ValueError(f"pearl of unknown colour ({token!r}) at {cell_name(cell)}")
    if token not in _CELLS:
        raise ValueError(f"{shown(token)} at {cell_name(cell)} is not . 1 or 2")
    return _CELLS[token]


def _mark(token: str, cell: Cell) -> str:
    if token not in ("1", "-1", "0"):
        raise ValueError(f"the edge {shown(token)} beside {cell_name(cell)} is not 1, -1 or 0")
    return token


FILE_READER = Reader(_starts, _read, titled=True)
INLINE_READER = line_reader(lambda text: "pzprv3" in text.lower() and _INLINE.search(text), _decode_inline)
