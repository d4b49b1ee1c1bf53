"""Walks through text, handing each entry to the reader that recognises it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from ..model.entry import Entry
from ..model.errors import ParseError
from . import grid_json
from .limits import MAX_ENTRY, MAX_HEADING_LINES, over
from .lines import Line, Lines
from .reader import FENCE, Context, Found, Reader, is_comment, shown
from .registry import ALL_READERS, LINE_READERS, STRICT_READERS, TABLE_READER, named
from .typed_rows import SEPARATORS, size_line

_BROKEN_DATA = re.compile(r'^(?:https?://|www\.)\S*$|^\S{40,}$|"rows"|^[]}]|[\x00-\x08]')


class Scanner:
    """Reads one source. Plain text between entries is a title where it can be, and otherwise an error."""

    def __init__(self, format: str | None, legend: Mapping[str, str], source: str | None = None) -> None:
        self._format = format
        self._readers = named(format).readers if format else ALL_READERS
        self._context = Context(
            legend, source, bool(format), (), self._is_puzzle, self._read_embedded, self._other_starts
        )

    def scan(self, chunks: Iterable[str], tables: bool = True) -> Iterator[Found]:
        lines, context = Lines(chunks), self._context
        if (
            tables
            and self._format in (None, "csv")
            and lines.peek()
            and TABLE_READER.starts(lines, 0, context)
        ):
            yield from self._read(TABLE_READER, lines, [])
            return
        heading: list[Line] = []
        notes_allowed = False
        while line := lines.peek():
            if reader := self._reader_for(lines, line):
                kept = _is_heading(heading, reader, line)
                yield from self._errors([] if kept else heading)
                yield from self._read(reader, lines, heading if kept else [])
                heading, notes_allowed = [], reader.titled
                continue
            lines.take()
            if line.fault or len(line.text) > MAX_ENTRY:
                yield self._error(line.fault or over("the line", MAX_ENTRY), line.number)
            elif line.bare.strip(SEPARATORS + '" ') and not FENCE.match(line.bare):
                heading.append(line)
                if len(heading) > MAX_HEADING_LINES:
                    yield from self._errors([heading.pop(0)])
        if heading and (not notes_allowed or _holds_data(heading) or size_line(heading[-1].bare)):
            yield from self._errors(heading)

    def only_entry(self, chunks: Iterable[str], tables: bool = True) -> Entry:
        entries = []
        for found in islice(self.scan(chunks, tables), 2):
            if isinstance(found, ParseError):
                raise found
            entries.append(found)
        if not entries:
            raise ParseError("there is no puzzle: the text is empty")
        if len(entries) > 1:
            reason = "there are several puzzles, where one is expected; load reads a collection"
            raise ParseError(reason, line=entries[1].line)
        return entries[0]

    def _reader_for(self, lines: Lines, line: Line) -> Reader | None:
        if not line.text.strip(" ") or FENCE.match(line.bare):
            return None
        readers: Sequence[Reader] = self._readers
        if line.fault or len(line.text) > MAX_ENTRY:
            return grid_json.READER if grid_json.READER.starts(lines, 0, self._context) else None
        if is_comment(line.bare):
            # A comment may quote a link, but a row of a grid may start with # too.
            readers = [reader for reader in readers if reader.titled]
        for reader in readers:
            if reader.starts(lines, 0, self._context):
                return reader
        if self._format and len(readers) == len(self._readers) and line.bare and readers[-1] in LINE_READERS:
            return None if len(line.bare.split()) > 1 else readers[-1]
        return None

    def _read(self, reader: Reader, lines: Lines, heading: list[Line]) -> Iterator[Found]:
        first = lines.peek()
        number = first.number if first else None
        context = self._context._replace(heading=heading) if heading else self._context
        title = _title(heading) if reader.titled else {}
        try:
            for found in reader.read(lines, context):
                if isinstance(found, ParseError):
                    yield self._error(found.reason, found.line or number)
                else:
                    yield Entry(found.grid, {**title, **found.metadata}, context.source, found.line or number)
        except ParseError as error:
            yield self._error(error.reason, error.line or number)
        except ValueError as error:
            yield self._error(str(error), number)

    def _error(self, reason: str, line: int | None) -> ParseError:
        return ParseError(reason, self._context.source, line)

    def _errors(self, strays: Iterable[Line]) -> Iterator[ParseError]:
        for line in strays:
            if not is_comment(line.bare):
                yield self._error(self._why_unread(line.bare), line.number)

    def _why_unread(self, text: str) -> str:
        if self._format:
            return f"{shown(text)} is not a puzzle in the {self._format} format"
        if re.match(r"https?://|www\.", text):
            return (
                f"the link {shown(text)} holds no puzzle that can be read; links are never fetched, "
                "so open a shortened one and copy the full address"
            )
        if size_line(text):
            return f"the size {shown(text)} has no grid of pearls under it"
        return f"{shown(text)} is not a puzzle in any known format (a grid in other symbols needs a legend)"

    def _is_puzzle(self, text: str) -> bool:
        lines = Lines([text])
        return any(reader.starts(lines, 0, self._context) for reader in LINE_READERS)

    def _other_starts(self, lines: Lines, at: int) -> bool:
        return any(reader.starts(lines, at, self._context) for reader in STRICT_READERS)

    def _read_embedded(self, text: str) -> Entry:
        if text.lstrip().startswith(("{", "[")) and not self._is_puzzle(text):
            # Only a plain Grid object, so that strings within strings cannot nest without limit.
            if entry := grid_json.quick_entry(text.strip()):
                return entry
            raise ParseError(f"{shown(text)} is not a link or a Grid object")
        return Scanner(None, self._context.legend).only_entry([text], tables=False)


def _holds_data(heading: list[Line]) -> bool:
    """Whether the lines look like a broken entry, or a grid in unknown symbols, rather than words."""
    texts = [line.bare for line in heading if not is_comment(line.bare)]
    triples = zip(texts, texts[1:], texts[2:], strict=False)
    return any(len(a) == len(b) == len(c) for a, b, c in triples) or any(map(_BROKEN_DATA.search, texts))


def _is_heading(heading: list[Line], reader: Reader, first: Line) -> bool:
    if not heading:
        return True
    last = heading[-1]
    if reader.titled:
        # The address that a puzzle came from is often written above it.
        return not _holds_data([line for line in heading if not line.bare.startswith("http")])
    set_apart = last.bare.endswith(":") or (heading[0].number == 1 and last.number + 1 < first.number)
    return set_apart and not _holds_data(heading)


def _title(heading: list[Line]) -> dict[str, str]:
    for line in heading:
        text = line.bare.lstrip("#/ ").rstrip(SEPARATORS)
        if any(map(str.isalnum, text)) and not size_line(text) and text.lower() != "masyu":
            return {"title": text}
    return {}
