"""Walks through text, handing each entry to the reader that recognises it."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from ..model.entry import Entry, error_place
from ..model.errors import ParseError
from . import answer_keys, grid_json, headings, jspsych_csv, variants
from .columns import Choices
from .decoding import NAME_IT
from .limits import MAX_ENTRY, MAX_HEADING_LINES, MAX_SKIPPED_LINES, over
from .lines import Line, Lines
from .reader import FENCE, Context, Found, Reader, Unrecognised, is_comment, placed, shown
from .registry import ALL_READERS, BLOCK_READERS, TABLE_READER, named, reader_of
from .typed_rows import SEPARATORS, size_line

_NO_CHOICES = Choices()
_WORDS = re.compile(r"[^\W\dWwBbOo_]{2}")


class Scanner:
    """Reads one source. Plain text between entries is a title where it can be, and otherwise an error."""

    def __init__(
        self,
        format: str | None,
        legend: Mapping[str, str],
        policy: variants.Policy,
        source: str | None,
        spreadsheets: Choices = _NO_CHOICES,
    ) -> None:
        self._format, self._policy = format, policy
        self._readers = named(format).readers if format else ALL_READERS
        # What the text above says of the entries that come next.
        self._noted: dict[str, str] = {}
        self._mention: variants.Mention | None = None
        self._context = Context(
            legend,
            source,
            bool(format),
            (),
            policy,
            _is_puzzle,
            self._read_embedded,
            self._other_starts,
            spreadsheets,
        )

    def scan(self, chunks: Iterable[str]) -> Iterator[Found]:
        """Every entry and error of a source, with the warnings that its entries deserve."""
        return self._with_warnings(self._one_error_if_foreign(self._walk(Lines(chunks), tables=True)))

    def scan_workbook(self, chunks: Iterable[bytes]) -> Iterator[Found]:
        # Imported here, as zip files and XML would slow the start of every command.
        from .workbooks import read_workbook

        return self._with_warnings(read_workbook(chunks, self._context))

    def _with_warnings(self, results: Iterator[Found]) -> Iterator[Found]:
        policy = self._policy
        for found in results:
            if isinstance(found, Entry):
                if not policy.doubts and (mention := variants.in_metadata(found.metadata)):
                    policy.judge(mention, "the text that comes with it")
                for doubt in dict.fromkeys(policy.doubts):
                    warnings.warn(variants.VariantWarning(doubt, *error_place(found)), stacklevel=4)
            policy.doubts.clear()
            yield ParseError(*found.args) if isinstance(found, Unrecognised) else found

    def _one_error_if_foreign(self, results: Iterator[Found]) -> Iterator[Found]:
        """Hold back errors until there is a puzzle, because a file of another kind is one mistake."""
        held: list[ParseError] = []
        first = None
        for found in islice(results, MAX_SKIPPED_LINES):
            if isinstance(found, Entry):
                first = found
                break
            held.append(found)
        unknown = [error for error in held if isinstance(error, Unrecognised)]
        if first is None and len(unknown) > 1 and 2 * len(unknown) > len(held):
            extent = f"up to line {held[-1].line:,}, where reading stopped"
            extent = extent if len(held) == MAX_SKIPPED_LINES else "in the rest of the text"
            yield ParseError(f"{held[0].reason}; no puzzle can be read {extent}", *held[0].args[1:])
            return
        yield from held
        yield from [first] if first else []
        yield from results

    def _walk(self, lines: Lines, tables: bool) -> Iterator[Found]:
        context = self._context
        may_be_csv = tables and self._format in (None, "csv")
        if may_be_csv and jspsych_csv.READER.starts(lines, 0, context):
            yield from self._read(jspsych_csv.READER, lines, [])
            return
        if may_be_csv and lines.peek() and TABLE_READER.starts(lines, 0, context):
            yield from self._read(TABLE_READER, lines, [])
            return
        heading: list[Line] = []
        previous: Reader | None = None
        while line := lines.peek():
            # Dots in a list of links or records stand for something left out, not for a board.
            is_elision = previous and not previous.titled and line.bare in ("...", "…")
            if not (is_elision and len(lines.bare(1)) != 3) and (reader := self._reader_for(lines, line)):
                if heading and not headings.belongs(heading, reader.titled, line):
                    yield from self._errors(heading, reader)
                    heading = [each for each in heading if _is_for_people(each, reader)]
                if heading or reader.titled or (previous and previous.titled):
                    self._mention = headings.mention(heading) if heading else None
                    self._noted = headings.metadata(heading, reader.titled, self._noted)
                yield from self._read(reader, lines, heading)
                heading, previous = [], reader
                continue
            lines.take()
            self._mention = None
            self._noted.pop("notes", None)
            if line.fault or len(line.text) > MAX_ENTRY:
                reason = line.fault or over("the line", MAX_ENTRY)
                yield Unrecognised(reason, context.source, line.number)
            elif not _is_filler(line):
                heading.append(line)
                if len(heading) > MAX_HEADING_LINES:
                    yield from self._errors([heading.pop(0)])
        if not (previous and previous.titled and _are_notes(heading)):
            yield from self._errors(heading, previous)

    def _reader_for(self, lines: Lines, line: Line) -> Reader | None:
        if (not self._format and line.bare[:1] == "{") or line.fault or len(line.text) > MAX_ENTRY:
            return grid_json.READER if grid_json.READER.starts(lines, 0, self._context) else None
        if not line.text.strip(" ") or FENCE.match(line.bare):
            return None
        # A comment may quote a link, but a row of a grid may start with # too.
        commented = is_comment(line.bare)
        linked = None if commented or self._format else reader_of(line.bare)
        # Only JSON and XML hold links of their own.
        if linked and "[" not in line.bare and "<" not in line.bare:
            return linked
        for reader in BLOCK_READERS if linked else self._readers:
            if (reader.titled or not commented) and reader.starts(lines, 0, self._context):
                return reader
        if self._format and self._readers[-1].decode and len(line.bare.split()) == 1 and not commented:
            return None if lines.peek(1) and headings.is_written(line.bare) else self._readers[-1]
        return linked

    def _read(self, reader: Reader, lines: Lines, heading: list[Line]) -> Iterator[Found]:
        number, noted = first.number if (first := lines.peek()) else None, self._noted
        context = self._context._replace(heading=heading) if heading else self._context
        try:
            for found in reader.read(lines, context):
                if isinstance(found, ParseError):
                    self._policy.doubts.clear()
                    yield placed(found, found.line or number, context.source)
                    continue
                metadata = {**noted, **found.metadata}
                below = self._take_notes(lines, found, reader) if reader.titled or reader.decode else []
                if below or "notes" in noted:
                    notes = [str(each["notes"]) for each in (noted, found.metadata) if "notes" in each]
                    metadata["notes"] = "\n".join(notes + below)
                self._policy.judge(self._mention, "the heading")
                yield Entry(
                    found.grid, metadata, context.source, found.line or number, found.place, game=found.game
                )
        except ValueError as error:
            self._policy.doubts.clear()
            yield placed(error, getattr(error, "line", None) or number, context.source)

    def _take_notes(self, lines: Lines, entry: Entry, reader: Reader) -> list[str]:
        """Pass over the answer under a grid, and take the notes under an entry that do not head the next."""
        if reader.titled and entry.grid == entry.grid.without_marks():
            lines.take_many(answer_keys.length(lines, 0, entry.grid.height, entry.grid))
        notes: list[Line] = []
        for offset in range(MAX_HEADING_LINES):
            line = lines.peek(offset)
            if line is None or (notes and line.bare in ("", "---") and notes[0] is lines.peek()):
                break
            has_words = _WORDS.search(line.bare, 0, 100)
            if line.fault or (self._other_starts(lines, offset) if has_words else not _is_filler(line)):
                return []
            notes += [] if _is_filler(line) else [line]
        else:
            return []
        stated = [note for note in notes if variants.is_field(note.bare)]
        are_notes = _are_notes(notes) if reader.titled else all(_is_for_people(n, reader) for n in notes)
        is_own = stated or (are_notes and not (line and headings.is_heading(notes[-1].bare)))
        lines.take_many(offset if is_own else 0)
        # A remark under a puzzle may be about some other one, so only a field is sure.
        remark = headings.mention(notes)
        mention = headings.mention(stated) or (remark and remark._replace(sure=False))
        self._policy.judge(mention, "the note under it")
        return headings.texts_of(notes) if is_own else []

    def _errors(self, strays: Iterable[Line], among: Reader | None = None) -> Iterator[ParseError]:
        for line in strays:
            if not _is_for_people(line, among):
                yield Unrecognised(self._why_unread(line.bare), self._context.source, line.number)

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
        if "\0" in text:
            return f"{shown(text)} is not text in a known encoding; {NAME_IT}"
        if re.match(r"<[A-Za-z!]", text):
            return f"{shown(text)} is HTML or XML, not a puzzle"
        could_be_row = len(text) > 2 and len(set(text) - set(SEPARATORS + " ")) <= 3
        advice = " (a grid in other symbols needs a legend)" if could_be_row else ""
        return f"{shown(text)} is not a puzzle in any known format{advice}"

    def _other_starts(self, lines: Lines, at: int) -> bool:
        is_link = bool(reader_of(lines.bare(at)))
        return is_link or any(reader.starts(lines, at, self._context) for reader in BLOCK_READERS)

    def _read_embedded(self, text: str) -> Entry:
        line = text.strip()
        is_line = "\n" not in line and len(line) <= MAX_ENTRY
        if is_line and (reader := reader_of(line)) and reader.decode:
            return reader.decode(line, self._context)
        if line.startswith(("{", "[")):
            # Only a plain Grid object, so that strings within strings cannot nest without limit.
            if entry := grid_json.quick_entry(line):
                return entry
            raise ParseError(f"{shown(text)} is not a link or a Grid object")
        inner = Scanner(None, self._context.legend, self._policy, None)
        return only_entry(inner._walk(Lines([text]), tables=False))


def _is_puzzle(text: str) -> bool:
    return bool(reader_of(text.partition("\n")[0].strip()))


def only_entry(results: Iterable[Found]) -> Entry:
    entries = []
    for found in islice(results, 2):
        if isinstance(found, ParseError):
            raise ParseError(found.reason, found.source, found.line)
        entries.append(found)
    if not entries:
        raise ParseError("there is no puzzle: the text is empty")
    if len(entries) > 1:
        reason = "there are several puzzles, where one is expected; load reads a collection"
        raise ParseError(reason, line=entries[1].line)
    return entries[0]


def _is_filler(line: Line) -> bool:
    """Whether the line is blank, a code fence, or a spreadsheet's empty row. A lone quote is none of them."""
    is_empty = not line.bare.strip(SEPARATORS + '" ') and line.bare.count('"') % 2 == 0
    return is_empty or bool(FENCE.match(line.bare))


def _is_for_people(line: Line, among: Reader | None) -> bool:
    return is_comment(line.bare) or bool(among and among.decode and headings.is_written(line.bare))


def _are_notes(lines: Sequence[Line]) -> bool:
    """Whether the lines after a grid are words, and not the start of a damaged one."""
    return not (lines and (headings.holds_data(lines) or size_line(lines[-1].bare)))
