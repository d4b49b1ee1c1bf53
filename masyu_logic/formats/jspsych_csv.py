"""A jsPsych CSV export, in which each puzzle trial's row has a saved game in one cell."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..model.errors import ParseError
from . import spreadsheet
from .csv_cells import record_at
from .json_values import value_at
from .limits import MAX_SKIPPED_LINES
from .lines import Lines
from .reader import Context, Found, Reader
from .saved_games import FORMAT, games_in


def _header(lines: Lines) -> tuple[str, list[str]] | None:
    """The separator and the columns, if the next line heads a CSV export."""
    for separator in ",;\t" if "trial_type" in lines.bare() and lines.bare()[0] not in "[{" else "":
        record = record_at(lines, 0, separator)
        # A file that is joined to another keeps its byte-order mark.
        names = [cell.strip('\ufeff"') for cell in record.cells] if record else []
        if "trial_type" in names and ("game" in names or "trial_index" in names):
            return separator, names
    return None


def _typed(cell: str) -> Any:
    """The value that the JSON export has, unless it would be written otherwise, as the ID 007 would."""
    with suppress(ValueError):
        value = value_at(cell)[0]
        if isinstance(value, dict | list) or (not isinstance(value, str) and json.dumps(value) == cell):
            return value
    return cell


def _read(lines: Lines, context: Context) -> Iterator[Found]:
    separator, names = ",", list[str]()
    while line := lines.peek():
        # Each of several joined exports has a header, with columns in an order of its own.
        if header := _header(lines):
            separator, names = header
            lines.take()
            continue
        record = record_at(lines, 0, separator)
        assert record
        lines.take_many(record.length)
        if record.fault:
            yield ParseError(record.fault, line=line.number)
        elif any(record.cells) and len(record.cells) != len(names):
            reason = f"the row has {len(record.cells)} cells and the header {len(names)}"
            yield ParseError(reason, line=line.number)
        else:
            row = {name: _typed(cell) for name, cell in zip(names, record.cells, strict=False) if name}
            yield from games_in(row, line.number)


def _starts(lines: Lines, at: int, context: Context) -> bool:
    if not _header(lines):
        return False
    # A study that kept links in place of games is an ordinary spreadsheet.
    has_game = any(FORMAT in lines.bare(ahead) for ahead in range(MAX_SKIPPED_LINES))
    return has_game or not spreadsheet.READER.starts(lines, at, context._replace(forced=False))


READER = Reader(_starts, _read)
