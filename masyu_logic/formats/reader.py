"""What a format's reader is given, and what readers share."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.geometry import geometry_of
from ..model.grid import Grid
from .columns import Choices
from .lines import Line, Lines
from .variants import Policy, in_title, strongest

Found = Entry | ParseError

FENCE = re.compile(r"(?:```|~~~)[`~]*+ ?[\w-]*$")


class Unrecognised(ParseError):
    """Text that no reader knows, as opposed to a damaged puzzle. Callers get a plain ParseError."""


class Context(NamedTuple):
    """The caller's choices, and the way back to the other formats for those that embed puzzles."""

    legend: Mapping[str, str]
    source: str | None
    forced: bool
    """Whether the caller named the format."""
    heading: Sequence[Line]
    """The lines of plain text just above the entry."""
    variants: Policy
    is_puzzle: Callable[[str], bool]
    """Whether a string is meant as a link or an ID, well formed or not."""
    read_embedded: Callable[[str], Entry]
    other_starts: Callable[[Lines, int], bool]
    """Whether anything but a typed grid starts at a line ahead."""
    spreadsheets: Choices


class Reader(NamedTuple):
    """One layout of text.

    `starts` looks at the line at an offset and takes nothing. `read` takes at least one line. It raises
    ValueError for a bad entry once it has taken all of it, or yields a ParseError if it has more to read.
    """

    starts: Callable[[Lines, int, Context], bool]
    read: Callable[[Lines, Context], Iterable[Found]]
    titled: bool = False
    """Whether text directly above is one entry's title, and not the heading of a list."""
    recognise: Callable[[str], object] | None = None
    decode: Callable[[str, Context], Entry] | None = None
    """With `recognise`, the way to read a lone string, if the format takes one line an entry."""


def line_reader(recognise: Callable[[str], object], decode: Callable[[str, Context], Entry]) -> Reader:
    """The reader for a format that takes one line an entry."""

    def decode_line(line: str, context: Context) -> Entry:
        if line.startswith("http") and line.isascii() and " " not in line and "http" not in line[4:]:
            return decode(unwrapped(line), context)
        links = re.split(r"(?<=[\s,;|(<\"])(?=https?://)", unwrapped(line), maxsplit=20)
        if len(links) > 1 and sum(map(context.is_puzzle, links)) > 1:
            raise ValueError("the line has several links; put one on each line")
        entry, words = decode(unwrapped(line), context), beside(line) if "://" in line else {}
        if words:
            context.variants.judge(strongest(map(in_title, words.values())), "the text beside the link")
        return Entry(entry.grid, {**words, **entry.metadata}) if words else entry

    return Reader(
        lambda lines, at, _: bool(recognise(unwrapped(lines.bare(at)))),
        lambda lines, context: [decode_line(lines.take().bare, context)],
        recognise=recognise,
        decode=decode_line,
    )


def beside(line: str) -> dict[str, str]:
    """The words before a link, as in "Stroll: https://..." and in Markdown, and those after it."""
    before, *after = re.split("[a-z]{0,5}://[!-~]*", line, maxsplit=1)
    title, notes = before.strip(" \t-–—*•:,;|[]("), "".join(after).strip().strip("-–—#,;| ")
    # A formula or a tag around the link is not a title, and the rest of a link with spaces is not a note.
    words = {
        "title": "" if re.search('[="<]', title) else title,
        "notes": "" if re.search("[A-Za-z0-9/]{25}|/.*/.*/|</", notes) else notes,
    }
    return {key: text for key, text in words.items() if any(map(str.isalpha, text))}


def unwrapped(text: str) -> str:
    """A link or an ID without the quotes or Markdown around it."""
    if text.startswith("[") and text.endswith(")"):
        text = text[:-1].rpartition("](")[2]
    return text.strip("\"'`<>“”‘’ ")


def is_link(text: str, context: Context) -> bool:
    """Whether a cell or a JSON string is a puzzle's link or ID, and not a remark that quotes one."""
    is_whole = " " not in text or text.startswith(("=", "'=", "pzprv3", "http"))
    return is_whole and ("/" in text or ":" in text or "=" in text) and context.is_puzzle(text)


def is_comment(text: str) -> bool:
    # The part of a Penpa+ link after its address starts with # too.
    return text.startswith(("#", "// ")) and not text.startswith("#m=")


def placed(error: ValueError, line: int | None, source: str | None = None) -> ParseError:
    """The error of an entry as a ParseError at a line."""
    if isinstance(error, ParseError):
        return type(error)(error.reason, source, line, error.place)
    return ParseError(str(error), source, line)


def check_size(width: int, height: int) -> None:
    geometry_of(width, height)


def grid_of(cells: str, width: int) -> Grid:
    """The grid whose cells, in reading order, are these letters."""
    return Grid([cells[start : start + width] for start in range(0, len(cells), width)])


def shown(text: str) -> str:
    """Input quoted in a message: short, and with no control characters."""
    return repr(text if len(text) <= 40 else text[:40] + "...")
