"""One puzzle from text, and collections from files, folders and streams."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import IO, Any

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.grid import Grid
from .alphabet import read_legend
from .columns import Choices, checked_columns
from .decoding import bytes_of, check_encoding, chunks_of
from .grid_json import quick_entry
from .limits import MAX_DOCUMENT, MAX_ENTRY, over
from .picture_files import OnPicture, is_picture, scan_picture
from .reader import Found
from .scanner import Scanner, only_entry
from .variants import Policy, in_metadata

_Scan = Callable[[IO[Any], str | None], Iterator[Found]]

_ZIP = b"PK\x03\x04"
# What systems, editors and authors leave in a folder besides puzzles.
_CLUTTER = re.compile(
    r"\.|~\$|.*~$|__MACOSX$|thumbs\.db$|desktop\.ini$|(?:readme|licen[cs]e)(?:\.\w+)?$", re.I
)


def parse(
    text: str | bytes, *, format: str | None = None, legend: str | None = None, as_masyu: bool = False
) -> Grid:
    """Read exactly one puzzle, with any lines and crosses. Links are decoded, never fetched.

    Args:
        text: The puzzle in any supported format. Bytes are a picture, a workbook, or text in any encoding.
        format: A name in :data:`FORMATS`. By default the format is recognised.
        legend: What a typed grid's symbols mean, such as ``"0=W,1=B,x=."``.
        as_masyu: Read a puzzle as plain Masyu even if its heading, title, tags or flags name a variant.

    Warns:
        VariantWarning: The words that come with a puzzle suggest other rules, without naming a variant.

    Raises:
        ParseError: The text is not one Masyu puzzle, or could be read two ways.
        ValueError: The format or the legend is not valid.
    """
    if not isinstance(text, str | bytes):
        others = "load reads a file, and Grid.from_dict JSON data"
        raise TypeError(f"parse takes str or bytes, not {type(text).__name__}; {others}")
    if len(text) > MAX_DOCUMENT:
        raise ParseError(over("the text", MAX_DOCUMENT))
    is_plain = format in (None, "json") and legend is None and isinstance(text, str) and text.startswith("{")
    entry = quick_entry(str(text).rstrip()) if is_plain and len(text) <= MAX_ENTRY else None
    if entry and not in_metadata(entry.metadata):
        return entry.grid
    if isinstance(text, bytes):
        return only_entry(load(io.BytesIO(text), format=format, legend=legend, as_masyu=as_masyu)).grid
    return only_entry(Scanner(format, read_legend(legend), Policy(as_masyu), None).scan([text])).grid


def load(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    format: str | None = None,
    legend: str | None = None,
    on_error: Callable[[ParseError], object] | None = None,
    as_masyu: bool = False,
    encoding: str | None = None,
    on_picture: "OnPicture | None" = None,
    max_pixels: int | None = None,
    columns: Mapping[str, str] | None = None,
    worksheet: str | None = None,
    on_note: Callable[[str], object] | None = None,
) -> Iterator[Entry]:
    """Read a collection lazily. Each entry knows its source and line.

    Args:
        source: The path of a file or a folder, or an open binary or text stream, which is left open.
        format: A name in :data:`FORMATS`. By default the format is recognised.
        legend: What a typed grid's symbols mean, such as ``"0=W,1=B,x=."``.
        on_error: Called with each bad entry's error, after which the rest are read.
        as_masyu: Read a puzzle as plain Masyu even if its heading, title, tags or flags name a variant.
        encoding: The encoding of files and binary streams, such as ``"cp1251"``. By default it is detected.
        on_picture: Called with the :class:`~masyu_logic.pictures.PictureReading` of each board in a picture
            or a PDF, in place of any warning about it.
        max_pixels: Refuse a larger image before it is decoded. It can only lower the usual limit.
        columns: A spreadsheet's heading or letter for ``puzzle``, ``title``, ``author`` or ``level``,
            such as ``{"author": "Your name"}``. By default the first three are found. ``""`` means none.
        worksheet: The one sheet of a workbook to read. By default, every visible sheet that holds puzzles.
        on_note: Called with a sentence that says which columns and sheets of a spreadsheet were used.

    Warns:
        VariantWarning: The words that come with a puzzle suggest other rules, without naming a variant.
        UnicodeWarning: The encoding had to be guessed.
        PictureWarning: A board in a picture may have been misread, or some pages of a PDF gave no board.

    Raises:
        ParseError: During iteration, for a bad entry when there is no `on_error`.
        OSError: The path cannot be read.
        ValueError: The format, the legend, the encoding or a key of `columns` is not valid.
    """
    choices = Choices(checked_columns(columns), worksheet, on_note)
    scanner_for = partial(Scanner, format, read_legend(legend), Policy(as_masyu), spreadsheets=choices)
    # Bad arguments and a missing file are reported now, not at the first entry.
    scanner_for(None)
    check_encoding(encoding)

    def scan(stream: IO[Any], name: str | None) -> Iterator[Found]:
        first, chunks = bytes_of(stream)
        if is_picture(first):
            yield from scan_picture(chunks, name, on_picture, max_pixels)
        elif first.startswith(_ZIP):
            yield from scanner_for(name).scan_workbook(chunks)
        else:
            yield from scanner_for(name).scan(chunks_of(stream, chunks, encoding, name))

    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "read"):
            raise TypeError(f"load takes a path or an open file, not {type(source).__name__}")
        name = getattr(source, "name", None)
        # Standard input's encoding is the locale's guess, and what is piped in need not agree.
        stream = getattr(source, "buffer", source) if source is sys.stdin else source
        return _entries(scan(stream, name if isinstance(name, str) else None), on_error)
    path = os.fspath(source)
    os.stat(path)
    return _entries((_folder if os.path.isdir(path) else _file)(path, scan), on_error)


def _entries(results: Iterable[Found], on_error: Callable[[ParseError], object] | None) -> Iterator[Entry]:
    for found in results:
        if isinstance(found, Entry):
            yield found
        elif on_error is None:
            raise found
        else:
            on_error(found)


def _file(path: str, scan: _Scan) -> Iterator[Found]:
    with open(path, "rb") as file:
        yield from scan(file, path)


def _folder(path: str, scan: _Scan) -> Iterator[Found]:
    with os.scandir(path) as listing:
        items = sorted(listing, key=lambda item: _natural_order(item.name))
    for item in items:
        if _CLUTTER.match(item.name):
            continue
        try:
            # A link to a folder is not followed, as it could lead back here.
            if item.is_dir(follow_symlinks=False):
                yield from _folder(item.path, scan)
            elif item.is_file():
                yield from _file(item.path, scan)
        except OSError as error:
            yield ParseError(f"cannot be read: {error.strerror}", item.path)


def _natural_order(name: str) -> tuple[str, str]:
    """Puts 2.txt before 10.txt, the same on every platform."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name.lower()), name
