"""Puzzle arguments: files, folders, standard input, links, IDs and catalogue numbers."""

import io
import os
import re
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, TypeAlias, TypeVar

import attrs
import click

import masyu_logic as ml

from .errors import BAD_INPUT, NEGATIVE, leave, report
from .terminal import counted, inert, note, progress

R = TypeVar("R")
_Placed: TypeAlias = ml.VariantWarning | ml.PictureWarning

_NUMBERS = re.compile(r"[0-9]{1,9}(-[0-9]{1,9})?(,[0-9]{1,9}(-[0-9]{1,9})?)*")
_STABLE_ID = re.compile(r"[0-9a-f]{12}")
# What a file's name is unlikely to hold, and a link, an ID or a pasted grid is sure to.
_PUZZLE_TEXT = re.compile(
    r"""  \n | :// | \?[\w:.]+[/=]              # a grid or a link
        | ^\s*[{\[]\s*["{\[]                  # JSON
        | ^(\#m=|pzprv3[./]|(masyu|mashu|pearl)/[0-9]+/[0-9]+/\w*$)  # a link without its address
        | ^[0-9]+x[0-9]+\w*[:\#]              # a Pearl ID
    """,
    re.VERBOSE,
)
_PROSE_KEY = re.compile("title|name|heading|note|comment|rule|descr|remark", re.IGNORECASE)
_OTHER_KEY = re.compile("author|setter|source|file|date|time|sheet|url|link", re.IGNORECASE)
_LONGEST_QUOTE, _MOST_RECENT = 200, 5000
_UNSOUND = tuple(map(ml.Message, ("unsolvable", "unsolvable.swapped", "verify.ambiguous")))
_OPENED, _EDITION, _ENCODING = "masyu_logic.inputs", "masyu_logic.edition", "masyu_logic.encoding"
_COLUMNS, _WORKSHEET = "masyu_logic.columns", "masyu_logic.worksheet"
ON_PICTURE = "masyu_logic.on_picture"


class Puzzles:
    """The entries that some arguments name, streamed. Bad ones are reported, counted and passed over.

    Iteration ends the command with status 2 if there was no good entry, so no output file is replaced.
    """

    def __init__(
        self,
        arguments: Sequence[str],
        format: str | None = None,
        legend: str | None = None,
        as_masyu: bool = False,
        beside: bool = False,
    ) -> None:
        """A collection read `beside` the command's puzzles has its own columns, and is never replaced."""
        self.arguments, self.as_masyu, self._format = tuple(arguments), as_masyu, format
        context = click.get_current_context(silent=True)
        shared = context.meta if context else {}
        reader = partial(ml.load, encoding=shared.get(_ENCODING), on_picture=shared.get(ON_PICTURE))
        if not beside:
            reader = partial(
                reader, columns=shared.get(_COLUMNS), worksheet=shared.get(_WORKSHEET), on_note=_note_columns
            )
        self._reader = partial(reader, format=format, legend=legend, as_masyu=as_masyu)
        self.failures = self._read = 0
        self.replaceable = not beside
        self.on_failure: Callable[[Exception], object] | None = None
        # Every argument is opened now, so that a mistyped name stops the command before any work.
        self._sources = [self._open(argument, place) for place, argument in enumerate(arguments, 1)]
        self._stream, self.has_games = self._entries(), False
        self._ahead: deque[ml.Entry] = deque()
        # A batch reports a failure by its place, some time after it has taken the entry.
        self._recent: deque[ml.Entry] = deque(maxlen=_MOST_RECENT)
        opened().append(self)

    @property
    def total(self) -> int | None:
        """How many entries there are, if that is known without reading files."""
        known = [source for source in self._sources if isinstance(source, list)]
        return sum(map(len, known)) if len(known) == len(self._sources) else None

    def only(self) -> ml.Entry | None:
        """The entry, if the input is exactly one puzzle. Ask before iterating, which it does not affect."""
        self._ahead.extend(islice(self._stream, 2 - len(self._ahead)))
        return self._ahead[0] if len(self._ahead) == 1 and not self.failures else None

    def __iter__(self) -> Iterator[ml.Entry]:
        while self._ahead:
            yield self._ahead.popleft()
        yield from self._stream

    def _entries(self) -> Iterator[ml.Entry]:
        for argument, source in zip(self.arguments, self._sources, strict=True):
            before = self._read + self.failures
            for entry in source:
                self._read += 1
                self.has_games |= entry.game is not None
                self._recent.append(entry)
                yield entry
            if self._read + self.failures == before and not isinstance(source, list):
                self.fail(ml.ParseError("it is empty, or holds no puzzle", _source_name(argument)))
        if self.failures and not self._read:
            leave(BAD_INPUT)

    def fail(self, error: Exception) -> None:
        """Report a bad entry. Pass this as `on_error`."""
        self.failures += 1
        report(error)
        if self.on_failure:
            self.on_failure(error)
        if not isinstance(error, ml.ParseError) and any(text.render() in error.args for text in _UNSOUND):
            for entry in self._recent:
                if (entry.source, entry.line) == error.args[1:]:
                    warn_of_notes(entry)

    def map(self, work: Callable[[ml.Entry], R], label: str, jobs: int) -> Iterator[tuple[ml.Entry, R]]:
        """Each entry with the result of its work, in order, with progress shown and failures reported."""
        from masyu_logic.curation import batch

        with closing(batch(work, self, jobs=jobs, on_error=self.fail)) as results:
            yield from progress(results, label, self.total)

    def finish(self) -> None:
        """End with status 1 if any entry was bad."""
        if self.failures:
            note(f"Left out {counted(self.failures, 'bad entry', 'bad entries')}.")
            leave(NEGATIVE)

    def _open(self, argument: str, place: int) -> Iterable[ml.Entry]:
        if argument == "-":
            if sys.stdin is None:
                raise ValueError("standard input is closed")
            if sys.stdin.isatty():
                note(f"Paste the puzzle, then press {'Ctrl-Z and Enter' if os.name == 'nt' else 'Ctrl-D'}.")
            return self._load(sys.stdin, "standard input")
        if os.path.exists(argument):
            entries = _with_warnings(self._reader(argument, on_error=self.fail), lambda warning: warning)
            if not os.path.isdir(argument):
                return entries
            return (_with_file(entry, argument, len(self.arguments) > 1) for entry in entries)
        if _NUMBERS.fullmatch(argument) or _STABLE_ID.fullmatch(argument):
            return [as_entry(entry) for entry in from_catalogue(argument)]
        name = f"argument {place}" if len(self.arguments) > 1 else None
        if _PUZZLE_TEXT.search(argument):
            return self._pasted(argument, name)
        # A task string looks like any word, so it is a puzzle only if it reads as one.
        with suppress(ml.ParseError):
            if self._format not in (None, "task") or re.fullmatch("[a-zWB]+", argument):
                return [ml.Entry(ml.parse(argument, format=self._format or "task"), source=name)]
        raise ValueError(f"{argument[:200]!r}: no such file, and it is not a puzzle's link, ID or number")

    def _pasted(self, text: str, name: str | None) -> list[ml.Entry]:
        before = self.failures
        entries = list(self._load(io.StringIO(text), name, numbered="\n" in text))
        if not entries and self.failures == before:
            self.fail(ml.ParseError("the argument holds no puzzle", name))
        return entries

    def _load(self, stream: IO[Any], name: str | None, numbered: bool = True) -> Iterator[ml.Entry]:
        def placed(problem: ml.ParseError | _Placed) -> ml.ParseError:
            return ml.ParseError(problem.reason, name, problem.line if numbered else None, problem.place)

        entries = self._reader(stream, on_error=lambda error: self.fail(placed(error)))
        for entry in _with_warnings(entries, placed):
            yield attrs.evolve(entry, source=name, line=entry.line if numbered else None)


def _with_warnings(entries: Iterator[ml.Entry], placed: Callable[[_Placed], Exception]) -> Iterator[ml.Entry]:
    """The entries, with each warning that reading one gives printed as a line."""
    while True:
        with warnings.catch_warnings(record=True, action="always", category=ml.VariantWarning) as caught:
            warnings.simplefilter("always", UnicodeWarning)
            warnings.simplefilter("always", ml.PictureWarning)
            entry = next(entries, None)
        for warning in (each.message for each in caught or ()):
            note(f"Warning: {inert(placed(warning) if isinstance(warning, _Placed) else warning)}")
        if entry is None:
            return
        yield entry


def _note_columns(text: str) -> None:
    note(inert(re.sub("^<stdin>", "standard input", text)))


def _with_file(entry: ml.Entry, folder: str, among_others: bool) -> ml.Entry:
    """In a folder, a file's name is often all that its puzzle is called."""
    path = Path(entry.source or "")
    # Each player's folder may have a game.json.
    name = (path if entry.game and among_others else path.relative_to(folder)).as_posix()
    return attrs.evolve(entry, metadata={"file": name, **entry.metadata})


def _source_name(argument: str) -> str:
    return "standard input" if argument == "-" else argument


def one_puzzle(
    argument: str, format: str | None = None, legend: str | None = None, as_masyu: bool = False
) -> ml.Entry:
    """The only entry that an argument names."""
    puzzles = Puzzles([argument], format, legend, as_masyu)
    entries = list(islice(puzzles, 2))
    if puzzles.failures:
        leave(BAD_INPUT)
    if len(entries) > 1:
        name = "the argument" if "\n" in argument else _source_name(argument)
        raise ValueError(f"{name} holds several puzzles, and this command takes one")
    return entries[0]


def _keep_edition(context: click.Context, parameter: click.Parameter, edition: int | None) -> None:
    try:
        context.meta[_EDITION] = None if edition is None else ml.catalogue(edition)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


edition_option = click.option(
    "--edition",
    type=int,
    metavar="N",
    expose_value=False,
    callback=_keep_edition,
    help="The edition of the catalogue that numbers refer to: 1 for release 1.0, 2 for 1.1.  [default: 3]",
)


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    expose_value=False,
    callback=lambda context, _, name: context.meta.update({_ENCODING: name}),
    help="The encoding of puzzle files, such as cp1251 or shift_jis.  [default: detected]",
)


def _keep_columns(context: click.Context, parameter: click.Parameter, values: tuple[str, ...]) -> None:
    pairs = [value.partition("=") for value in values]
    for value, equals, _ in pairs:
        if not equals:
            raise click.BadParameter(
                f'{value!r:.60} does not say what the column holds, as author="Your name" does'
            )
    context.meta[_COLUMNS] = {role.strip().lower(): heading for role, _, heading in pairs}


def spreadsheet_options(command: Callable[..., Any]) -> Callable[..., Any]:
    command = click.option(
        "--worksheet",
        metavar="NAME",
        expose_value=False,
        callback=lambda context, _, name: context.meta.update({_WORKSHEET: name}),
        help="The sheet of a workbook to read.  [default: all that hold puzzles]",
    )(command)
    return click.option(
        "--column",
        multiple=True,
        metavar="WHAT=HEADING",
        expose_value=False,
        callback=_keep_columns,
        help="A spreadsheet's column for the puzzle, title, author or level, by heading or letter.",
    )(command)


def chosen_edition() -> tuple[ml.CatalogueEntry, ...]:
    """The catalogue that --edition names."""
    context = click.get_current_context(silent=True)
    return (context and context.meta.get(_EDITION)) or ml.catalogue()


def from_catalogue(argument: str) -> list[ml.CatalogueEntry]:
    """The entries named by a stable ID, or by numbers and ranges such as ``1-8,12``."""
    shipped = chosen_edition()
    if _STABLE_ID.fullmatch(argument):
        if found := ml.catalogue_entry(argument, shipped[0].edition):
            return [found]
        raise ValueError(f"no such file, and no catalogue puzzle has the ID {argument}")
    if not _NUMBERS.fullmatch(argument):
        raise ValueError(f"{argument!r} is not a catalogue number, a range such as 1-8, or a puzzle's ID")
    entries = []
    for part in argument.split(","):
        first, last = int(part.partition("-")[0]), int(part.rpartition("-")[2])
        if first > last:
            raise ValueError(f"the range {part} runs backwards; write {last}-{first}")
        if first < 1 or last > len(shipped):
            raise ValueError(
                f"{part} is outside the catalogue, whose puzzles are numbered 1 to {len(shipped)}"
            )
        entries += [shipped[index] for index in range(first - 1, last)]
    return entries


def as_entry(entry: ml.CatalogueEntry) -> ml.Entry:
    metadata = {
        "number": entry.number,
        "id": entry.id,
        "level": entry.rating.level,
        "score": entry.rating.score,
    }
    # A number from an earlier edition is said to be one, unless that edition was asked for.
    if entry.edition != chosen_edition()[0].edition:
        metadata["edition"] = entry.edition
    return ml.Entry(entry.grid, metadata, source=f"catalogue {entry.number}")


def place_of(entry: ml.Entry) -> str:
    """Where an entry came from, for people."""
    within = entry.place or (f"line {entry.line}" if entry.line else None)
    return inert(", ".join(filter(None, (entry.source, within))))


def warn_of_notes(entry: ml.Entry) -> None:
    """For a puzzle with no solution or several: its words may state rules in a way that no check knows."""
    texts = list(
        {
            " ".join(text.split()): None
            for key, value in entry.metadata.items()
            for text in (value if isinstance(value, list) else [value])
            if isinstance(text, str) and text.strip() and not _OTHER_KEY.search(key)
            if _PROSE_KEY.search(key) or " " in text or not text.isascii()
            if text != entry.metadata.get("author")
        }
    )
    if texts and not any(puzzles.as_masyu for puzzles in opened()):
        cut = (text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..." for text in texts[:5])
        quotes = ", ".join(f'"{inert(text)}"' for text in cut)
        place = place_of(entry) or entry.grid.id
        reason = "as plain Masyu it has no single solution, so its title or notes may state other rules"
        note(f"Warning: {place}: {reason}: {quotes}")


def opened() -> list[Puzzles]:
    """The inputs of the command that is running."""
    context = click.get_current_context(silent=True)
    inputs: list[Puzzles] = context.meta.setdefault(_OPENED, []) if context else []
    return inputs
