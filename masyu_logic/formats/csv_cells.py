"""CSV records and cells, safe to open in a spreadsheet.

The standard `csv` module is not used: its limit on a cell's length is global and too low for a large position
in a link, and one stray quote makes it swallow the rows that follow.
"""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TextIO

from .json_values import cleaned
from .limits import MAX_CELL_LINES, MAX_ENTRY, over
from .lines import Lines

_FORMULA = re.compile(r"[\t\r\n]|\s*+[-=+@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
# Semicolons and tabs too, as they separate cells in some locales.
_NEEDS_QUOTES = re.compile(r'[",;|\t\r\n]|^[\s#]|\s$')
# A cell in quotes: its text, its closing quote and whatever comes after that. Or else a bare cell.
_CELL = r'[^\S{0}]*+"((?:[^"]++|"")*+)("?)([^{0}]*)|([^{0}]*)'


def write_csv(rows: Iterable[Mapping[str, Any]], file: TextIO, columns: Iterable[str]) -> None:
    """Write a header and rows as CSV that is safe to open in a spreadsheet.

    Text that a spreadsheet would run as a formula gets a leading apostrophe, which :func:`load` takes off.
    Numbers stay numbers. None, NaN and missing keys leave the cell empty; lists and mappings become JSON.

    Args:
        rows: One mapping a row. Keys that are not in `columns` are left out.
        file: An open text file.
        columns: The header, in order. For :func:`load` to read the file, one column holds links.
    """
    names = list(columns)
    file.write(_record(names))
    for row in rows:
        file.write(_record(row.get(name) for name in names))


def _record(values: Iterable[Any]) -> str:
    return (",".join(map(_cell, values)) or '""') + "\n"


def _cell(value: Any) -> str:
    value = cleaned(value)
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    if _needs_apostrophe(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _needs_apostrophe(text: str) -> bool:
    # Text that already looks escaped is escaped again, so that taking one apostrophe off is always right.
    text = text.lstrip("'")
    return bool(_FORMULA.match(text)) and not _NEGATIVE_NUMBER.fullmatch(text)


def unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell) else cell


class Record(NamedTuple):
    cells: list[str]
    length: int
    """How many lines it takes."""
    fault: str | None = None
    links: Mapping[int, str] = {}
    """The addresses behind a workbook's cells, by column."""


def record_at(lines: Lines, at: int, separator: str) -> Record | None:
    """The record that starts at a line ahead. A broken one takes just that line, so the rest can be read."""
    line = lines.peek(at)
    if line is None:
        return None
    if len(line.text) > MAX_ENTRY:
        return Record([], 1, over("the row", MAX_ENTRY))
    if '"' not in line.text:
        return Record([cell.strip() for cell in line.text.split(separator)], 1, line.fault)
    pattern = re.compile(_CELL.format(re.escape(separator)))
    cells, text, length, position, fault = list[str](), line.text, 1, 0, line.fault
    while position <= len(text) and (cell := pattern.match(text, position)):
        quoted, closing, after, bare = cell.groups()
        if quoted is not None and not closing:
            # Lines are added up to one that could close the cell, which is then matched again.
            while not closing:
                end, line = line.end, lines.peek(at + length)
                if line is None or length >= MAX_CELL_LINES or len(text) > MAX_ENTRY:
                    return Record([], 1, "a quoted cell is never closed")
                text, length, fault = text + end + line.text, length + 1, fault or line.fault
                closing = '"' in line.text.replace('""', "")
        elif after and not after.isspace():
            return Record([], 1, "a quoted cell is not closed where it ends")
        else:
            cells.append(bare.strip() if quoted is None else quoted.replace('""', '"'))
            position = cell.end() + 1
    return Record(cells, length, fault)
