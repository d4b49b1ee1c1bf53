"""A spreadsheet's CSV with a column of links. The other columns become metadata."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..model.entry import Entry
from .csv_cells import Record, record_at, unescaped
from .grid_json import GRID_KEYS, LINK_KEYS
from .lines import Lines
from .reader import FENCE, Context, Found, Reader, is_comment, is_link, placed

_SAMPLE_ROWS = 30
# In order of preference, when several columns hold puzzles.
_LINK_COLUMNS = (*LINK_KEYS, "links", "urls", "puzzles", "puzz.link", "puzzle link", "puzzle url")
_SURE_COLUMNS = ("link", "url")
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?$')
_OTHER_FORMAT = re.compile(
    r"""\{\s*(?:"|$)|\[\s*(?:[]["'{]|$)|SAVEFILE:|pzprv3|[0-9,]+:[A-Za-z]+(?::[yn]*)?$"""
)


class Table(NamedTuple):
    separator: str
    header: list[str]
    column: int
    """Which column holds the puzzles."""
    start: int
    """How many lines come before the first puzzle's row."""
    rivals: tuple[int, ...] = ()
    """The other columns of puzzles, if no heading says which to read."""


def _table(lines: Lines, context: Context) -> Table | None:
    if _OTHER_FORMAT.match(lines.bare()):
        return None
    first = lines.peek()
    declared = _DECLARED_SEPARATOR.match(first.text) if first else None
    tables = [_table_with(lines, separator, context) for separator in (declared[1] if declared else ",;\t|")]
    return max(filter(None, tables), key=lambda table: (_is_named(table), len(table.header)), default=None)


def _is_named(table: Table) -> bool:
    return "".join(table.header[table.column : table.column + 1]).lower() in _LINK_COLUMNS


def _sample(lines: Lines, separator: str, context: Context) -> Iterator[tuple[int, Record]]:
    at = puzzle_rows = 0
    for _ in range(_SAMPLE_ROWS):
        record = record_at(lines, at, separator)
        # A few rows are enough, and a slow pipe is not kept waiting for more.
        if record is None or puzzle_rows == 3 or lines.bare(at).startswith('{"'):
            return
        if any(record.cells) and not _DECLARED_SEPARATOR.match(lines.bare(at)):
            yield at, record
            puzzle_rows += any(_holds_puzzle(cell, context) for cell in record.cells[:1000])
        at += record.length


def _holds_puzzle(cell: str, context: Context) -> bool:
    if re.fullmatch(r"[.WB]+(?:\r?\n[.WB]+)+\s*", cell) or cell.startswith('{"rows"'):
        return True
    return is_link(cell, context)


def _table_with(lines: Lines, separator: str, context: Context) -> Table | None:
    sample = list(_sample(lines, separator, context))
    holding = [
        [column for column, cell in enumerate(record.cells[:1000]) if _holds_puzzle(cell, context)]
        for _, record in sample
    ]
    columns = sorted({column for row in holding for column in row})
    first = next((index for index, row in enumerate(holding) if row), len(sample))
    for name in _LINK_COLUMNS:
        for at, record in sample[:first]:
            names = [cell.lower() for cell in record.cells]
            is_title = sum(map(bool, names)) == 1 and any(sum(map(bool, row.cells)) > 1 for _, row in sample)
            if name not in names or is_title:
                continue
            column = names.index(name)
            if column in columns or (not columns and (name in _SURE_COLUMNS or context.forced)):
                return Table(separator, record.cells, column, at + record.length)
    if not columns:
        return None
    column, width = holding[first][0], len(sample[first][1].cells)
    rivals = tuple(other for other in columns if other != column)
    is_csv = context.forced or (context.source or "").lower().endswith((".csv", ".tsv"))
    if width == 1 and not is_csv:
        return None
    headers = [
        (at, record)
        for at, record in sample[:first]
        if len(record.cells) >= max(column + 1, min(width, 2))
        and record.cells[column]
        and "://" not in record.cells[column]
    ]
    if not headers:
        # Without a header, a list of links with the odd remark is not a table.
        is_regular = all(len(record.cells) == width for _, record in sample[first:])
        is_regular &= not re.match(r"http\S* [^.012]", sample[first][1].cells[column])
        # If the lines go on as JSON Lines, what looked like a row was a damaged entry.
        below = map(lines.bare, range(sample[-1][0] + 1, sample[-1][0] + _SAMPLE_ROWS))
        is_table = is_regular and width > 1 and not next(filter(None, below), "").startswith('{"')
        return Table(separator, [], column, 0, rivals) if is_table else None
    at, record = max(headers, key=lambda found: sum(map(bool, found[1].cells)))
    return Table(separator, record.cells, column, at + record.length, rivals)


def _names(header: list[str]) -> list[str]:
    """Metadata keys, made distinct from each other and from a Grid's own keys."""
    names, taken = [], {"", *GRID_KEYS}
    for number, cell in enumerate(header, 1):
        name = unescaped(cell)
        while name in taken:
            name = f"{name or 'column'} {number}"
        names.append(name)
        taken.add(name)
    return names


def _read(lines: Lines, context: Context) -> Iterator[Found]:
    table = _table(lines, context)
    if table is None:
        lines.abandon()
        raise ValueError("the CSV has no column of puzzle links")
    lines.take_many(table.start)
    names = _names(table.header)
    while record := record_at(lines, 0, table.separator):
        if record.length > 1 and _swallows_rows(lines, record, table, context):
            record = Record([], 1, "a quoted cell is not closed on its row")
        line = lines.take_many(record.length)[0]
        is_remark = is_comment(line.bare) and not any(map(context.is_puzzle, record.cells))
        is_filler = not any(record.cells) or record.cells == table.header or FENCE.match(line.bare)
        if not record.fault and (is_filler or (is_remark and sum(map(bool, record.cells)) == 1)):
            continue
        try:
            yield _entry(record, table, names, line.number, context)
        except ValueError as error:
            yield placed(error, line.number)


def _swallows_rows(lines: Lines, record: Record, table: Table, context: Context) -> bool:
    """Whether a record runs from one stray quote to another, over rows that are good on their own."""
    own = "".join(record.cells[table.column : table.column + 1])
    if is_link(own, context) and "\n" not in own:
        return False
    cells = lines.bare(1).split(table.separator)
    return is_link("".join(cells[table.column : table.column + 1]), context)


def _entry(record: Record, table: Table, names: list[str], line: int, context: Context) -> Entry:
    if record.fault:
        raise ValueError(record.fault)
    cells = [unescaped(cell) for cell in record.cells]
    if table.header and any(cells[len(names) :]):
        raise ValueError(
            f"the row has {len(cells)} cells and the header {len(names)}; "
            f"put quotes around a cell that holds {table.separator!r}"
        )
    if not any(cells[table.column : table.column + 1]):
        raise ValueError(f"the row has no puzzle in column {table.column + 1}")
    linked = context.read_embedded(cells[table.column])
    for rival in table.rivals:
        other = linked
        with suppress(ValueError, IndexError):
            other = context.read_embedded(cells[rival])
        if other.grid.rows != linked.grid.rows:
            columns = f"columns {table.column + 1} and {rival + 1}"
            raise ValueError(f"{columns} hold different puzzles; give the one to read the heading 'link'")
    metadata = dict(linked.metadata)
    for column, name in enumerate(names or _names([""] * len(cells))):
        cell = cells[column] if column < len(cells) else ""
        if column != table.column and (cell or (table.header and table.header[column])):
            metadata[name] = cell
    return Entry(linked.grid, metadata, line=line)


READER = Reader(lambda lines, _, context: context.forced or _table(lines, context) is not None, _read)
