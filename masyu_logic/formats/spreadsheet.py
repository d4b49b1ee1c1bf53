"""A spreadsheet with a column of links, as CSV or from a workbook. The other columns become metadata."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, count, islice, repeat
from typing import NamedTuple

from ..model.entry import Entry, with_title
from ..model.errors import ParseError
from .columns import account, column_named, is_plain, label, roles_of, speaks_for
from .csv_cells import Record, record_at, unescaped
from .grid_json import GRID_KEYS, LINK_KEYS
from .lines import Lines
from .reader import FENCE, Context, Found, Reader, beside, is_comment, is_link, placed

_SAMPLE_ROWS = 30
# In order of preference, when several columns hold puzzles.
_LINK_COLUMNS = (*LINK_KEYS, "links", "urls", "puzzles", "puzz.link", "puzzle link", "puzzle url")
_SURE_COLUMNS = ("link", "url")
# A form's question may show what a link looks like.
_EXAMPLE = re.compile(r"(?:\b(?:e\.g|example|such as|like)|例)\W{0,3}https?://", re.IGNORECASE)
_ASKS_FOR_LINK = re.compile(r"\b(?:link|url)\b|リンク", re.IGNORECASE)
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?$')
_OTHER_FORMAT = re.compile(
    r"""\{\s*(?:"|$)|\[\s*(?:[]["'{]|$)|SAVEFILE:|pzprv3|[0-9,]+:[A-Za-z]+(?::[yn]*)?$"""
)


class Table(NamedTuple):
    header: list[str]
    column: int
    """Which column holds the puzzles."""
    start: int
    """How many lines, or rows of a workbook, come before the first puzzle's row."""
    width: int
    rivals: tuple[int, ...] = ()
    """The other columns of puzzles, if no heading says which to read."""
    separator: str = ""


def _holds_puzzle(cell: str, context: Context) -> bool:
    if re.fullmatch(r"[.WB]+(?:\r?\n[.WB]+)+\s*", cell) or cell.startswith('{"rows"'):
        return True
    return is_link(cell, context)


def _quoted_links(cell: str, context: Context) -> list[str]:
    """A link with no digit in it has no board, as when instructions point to a site's editor."""
    links = re.findall(r"https?://\S+", cell)[:20] if "://" in cell else ()
    return [link for link in links if re.search("[0-9]", link) and context.is_puzzle(link)]


def _puzzle_text(record: Record, column: int, context: Context) -> str:
    """A cell, or the link behind it. A link that the cell shows in full is what its author last typed."""
    cell, link = unescaped("".join(record.cells[column : column + 1])), record.links.get(column)
    if not link or not context.is_puzzle(link):
        return cell
    is_shown = _holds_puzzle(cell, context) or _quoted_links(cell, context)
    return cell if is_shown and not re.search(r"…|\w\.\.\.", cell) else link


def _puzzle_columns(record: Record, context: Context, quoted: bool = False) -> list[int]:
    texts = [(at, _puzzle_text(record, at, context)) for at in range(min(len(record.cells), 1000))]
    return [
        at
        for at, text in texts
        if _holds_puzzle(text, context)
        or (quoted and _quoted_links(text, context) and not _EXAMPLE.search(text))
    ]


def _is_form(record: Record) -> bool:
    return len(record.cells) > 2 and {"title", "author"} <= roles_of(record.cells[:100], 0, -1, {}).keys()


def _find_table(sample: Sequence[tuple[int, Record]], context: Context, is_sure: bool) -> Table | None:
    """The table that starts with these rows. Text that is not `is_sure` to be one may be a list of links."""
    holding = [_puzzle_columns(record, context) for _, record in sample]
    if is_sure and not any(holding):
        # A remark may quote a link, but so may every answer to a form's question.
        holding = [_puzzle_columns(record, context, quoted=True) for _, record in sample]
    columns = sorted({column for row in holding for column in row})
    first = next((index for index, row in enumerate(holding) if row), len(sample))
    widest = max((len(record.cells) for _, record in sample), default=0)
    named = context.spreadsheets.columns.get("puzzle")
    for at, record in sample[:first] if named else ():
        if named and (column := column_named(named, record.cells, 0)) is not None:
            return Table(record.cells, column, at + record.length, widest)
    for name in _LINK_COLUMNS:
        for at, record in sample[:first]:
            names = [cell.lower() for cell in record.cells]
            is_title = sum(map(bool, names)) == 1 and any(sum(map(bool, row.cells)) > 1 for _, row in sample)
            if name not in names or is_title:
                continue
            column = names.index(name)
            if column in columns or (not columns and (name in _SURE_COLUMNS or context.forced)):
                return Table(record.cells, column, at + record.length, widest)
    if not columns:
        # A form may have no answers yet, or only links that cannot be read.
        for at, record in sample[:1] if is_sure else ():
            asking = [column for column, cell in enumerate(record.cells) if _ASKS_FOR_LINK.search(cell)]
            if asking and _is_form(record):
                return Table(record.cells, asking[0], at + record.length, widest)
        return None
    column, width = holding[first][0], len(sample[first][1].cells)
    rivals = tuple(other for other in columns if other != column)
    if width == 1 and not is_sure:
        return None
    headers = [
        (at, record)
        for at, record in sample[:first]
        if len(record.cells) >= max(column + 1, min(width, 2))
        and record.cells[column]
        and ("://" not in record.cells[column] or _EXAMPLE.search(record.cells[column]))
    ]
    if not headers:
        return Table([], column, 0, widest, rivals)
    at, record = max(headers, key=lambda found: sum(map(bool, found[1].cells)))
    return Table(record.cells, column, at + record.length, widest, rivals)


def _names(header: Sequence[str], roles: Mapping[str, int]) -> list[str]:
    """Metadata keys, made distinct from each other, from a Grid's own keys and from another column's role."""
    names, taken = [], {"", *GRID_KEYS}
    for at, cell in enumerate(header):
        name = unescaped(cell)
        while name in taken or any(speaks_for(name, role) and at != own for role, own in roles.items()):
            name = f"{name or 'column'} {at + 1}"
        names.append(name)
        taken.add(name)
    return names


class _Rows:
    """Makes entries of a table's rows."""

    def __init__(self, table: Table, context: Context, sheet: str | None = None) -> None:
        self._table, self._context, self._sheet = table, context, sheet
        named = context.spreadsheets.columns
        self.roles = roles_of(table.header, table.width, table.column, named)
        self._column = self.roles["puzzle"]
        self._rivals = () if "puzzle" in named else table.rivals
        # A column that is said not to hold a role must not pass for it by its heading.
        self._names = _names(
            table.header, {role: self.roles.get(role, -1) for role in named if role != "puzzle"}
        )
        self._copied = [
            role
            for role, at in self.roles.items()
            if role != "puzzle"
            and (at == self._column or not speaks_for("".join(self._names[at : at + 1]), role))
        ]

    def is_filler(self, record: Record) -> bool:
        return not (record.fault or record.links) and (
            not any(record.cells) or record.cells == self._table.header
        )

    def read(self, record: Record, row: int, line: int) -> Found:
        place = f"sheet {self._sheet!r}, row {row}" if self._sheet else f"row {row}"
        own = {role: self._text(record, at) for role, at in self.roles.items() if role != "puzzle"}
        try:
            linked = self._puzzle(record)
        except ValueError as error:
            reason = placed(error, line).reason
            return ParseError(reason, self._context.source, line, with_title(place, own.get("title", "")))
        # A link may have a title of its own, but the editor's stands above it.
        metadata = {key: value for key, value in linked.metadata.items() if not own.get(key)}
        header = self._table.header
        cells = chain(map(unescaped, record.cells), repeat(""))
        names = self._names or _names([""] * len(record.cells), {})
        for column, (name, cell) in enumerate(zip(names, cells, strict=False)):
            if column != self._column and (cell or (header and header[column] and name not in metadata)):
                metadata[name] = (
                    "\n".join(filter(None, (metadata.get(name), cell))) if name == "notes" else cell
                )
        metadata |= {role: own[role] for role in self._copied if own[role]}
        if self._sheet:
            metadata.setdefault("sheet", self._sheet)
        return Entry(linked.grid, metadata, self._context.source, line, place)

    def _text(self, record: Record, column: int) -> str:
        """The words of a cell, which in the column of puzzles are those that a link is behind."""
        cell = unescaped("".join(record.cells[column : column + 1]))
        if column != self._column or _puzzle_text(record, column, self._context) != cell:
            return "" if column == self._column and "://" in cell else cell
        return beside(cell).get("title", "") if "://" in cell else ""

    def _puzzle(self, record: Record) -> Entry:
        table, context = self._table, self._context
        if record.fault:
            raise ValueError(record.fault)
        if table.header and any(record.cells[len(table.header) :]):
            raise ValueError(
                f"the row has {len(record.cells)} cells and the header {len(table.header)}; "
                f"put quotes around a cell that holds {table.separator!r}"
            )
        if not (text := _puzzle_text(record, self._column, context)):
            raise ValueError(f"the row has no puzzle in {label(self._column, table.header)}")
        linked = _read_cell(text, context)
        for rival in self._rivals:
            other = linked
            with suppress(ValueError):
                other = _read_cell(_puzzle_text(record, rival, context), context)
            if other.grid.rows != linked.grid.rows:
                columns = f"{label(self._column, table.header)} and {label(rival, table.header)}"
                raise ValueError(f"{columns} hold different puzzles; name one with --column puzzle=HEADING")
        return linked


def _read_cell(text: str, context: Context) -> Entry:
    """The words round a link in a cell are chatter, such as "here you go", and never its title."""
    is_bare = text.startswith("http") and text.isascii() and len(text.split()) == 1
    if is_bare or text.startswith(("{", "pzprv3")) or not (quoted := _quoted_links(text, context)):
        return context.read_embedded(text)
    if len(quoted) > 1:
        raise ValueError("the cell has several links; give each puzzle a row of its own")
    line = " ".join(text.split())
    linked, words = context.read_embedded(line), beside(line)
    metadata = {key: value for key, value in linked.metadata.items() if words.get(key) != value}
    return Entry(linked.grid, {**metadata, "notes": " ".join(words.values())} if words else metadata)


def read_worksheet(
    records: Mapping[int, Record], name: str | None, context: Context
) -> Iterator[Found] | None:
    """The entries of a workbook's sheet, or None if it has no column of puzzles."""
    filled = [(at, record) for at, record in records.items() if any(record.cells) or record.links]
    holding = (index for index, (_, record) in enumerate(filled) if _puzzle_columns(record, context, True))
    ends = list(islice(holding, _SAMPLE_ROWS))
    table = _find_table(filled[: ends[-1] + 1 if ends else _SAMPLE_ROWS], context, is_sure=True)
    if table is None:
        return None
    where = name and f"sheet {name!r}"

    def found() -> Iterator[Found]:
        try:
            rows = _Rows(table, context, name)
        except ValueError as error:
            yield ParseError(str(error), context.source, place=where)
            return
        context.spreadsheets.note(account(table.header, rows.roles), context.source, where)
        for at, record in filled:
            if at >= table.start and not rows.is_filler(record):
                yield rows.read(record, at + 1, at + 1)

    return found()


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
            puzzle_rows += bool(_puzzle_columns(record, context))
        at += record.length


def _table_with(lines: Lines, separator: str, context: Context) -> Table | None:
    sample = list(_sample(lines, separator, context))
    is_csv = context.forced or (context.source or "").lower().endswith((".csv", ".tsv"))
    # Text from a pipe has no suffix to go by, but its headings may show that it is a sheet.
    table = _find_table(sample, context, is_csv or any(_is_form(row) for _, row in sample[:1]))
    if table is None or table.header:
        return table and table._replace(separator=separator)
    # Without a header, a list of links with the odd remark is not a table.
    first = next((index for index, (_, row) in enumerate(sample) if _puzzle_columns(row, context)), None)
    if first is None:
        return None
    cells = sample[first][1].cells
    is_regular = all(len(record.cells) == len(cells) for _, record in sample[first:])
    is_regular &= not re.match(r"http\S* [^.012]", "".join(cells[table.column : table.column + 1]))
    # If the lines go on as JSON Lines, what looked like a row was a damaged entry.
    below = map(lines.bare, range(sample[-1][0] + 1, sample[-1][0] + _SAMPLE_ROWS))
    is_table = is_regular and len(cells) > 1 and not next(filter(None, below), "").startswith('{"')
    return table._replace(separator=separator) if is_table else None


def _read(lines: Lines, context: Context) -> Iterator[Found]:
    try:
        if (table := _table(lines, context)) is None:
            raise ValueError("the CSV has no column of puzzle links")
        rows = _Rows(table, context)
    except ValueError:
        lines.abandon()
        raise
    if context.spreadsheets.columns or not is_plain(table.header, rows.roles):
        context.spreadsheets.note(account(table.header, rows.roles), context.source)
    # A spreadsheet shows no row for the line that declares the separator.
    numbers = count(0 if _DECLARED_SEPARATOR.match(lines.bare()) else 1)
    while record := record_at(lines, 0, table.separator):
        if record.length > 1 and _swallows_rows(lines, record, table, context):
            record = Record([], 1, "a quoted cell is not closed on its row")
        line, row = lines.take_many(record.length)[0], next(numbers)
        is_remark = is_comment(line.bare) and not any(map(context.is_puzzle, record.cells))
        is_aside = FENCE.match(line.bare) or (is_remark and sum(map(bool, record.cells)) == 1)
        if line.number > table.start and not rows.is_filler(record) and (record.fault or not is_aside):
            yield rows.read(record, row, line.number)


def _swallows_rows(lines: Lines, record: Record, table: Table, context: Context) -> bool:
    """Whether a record runs from one stray quote to another, over rows that are good on their own."""
    own = "".join(record.cells[table.column : table.column + 1])
    if is_link(own, context) and "\n" not in own:
        return False
    # A link on a line of its own, under a greeting, belongs to the cell.
    if _quoted_links(own, context) and len(record.cells) == len(table.header) and own.count("://") == 1:
        return False
    cells = lines.bare(1).split(table.separator)
    return is_link("".join(cells[table.column : table.column + 1]), context)


READER = Reader(lambda lines, _, context: context.forced or _table(lines, context) is not None, _read)
