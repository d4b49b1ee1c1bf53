"""Puzzles as text that reads back the same."""

import warnings
from collections.abc import Callable, Iterable

from ..files import Target, text_target
from ..model.entry import Entry, Puzzle, as_entries, as_entry
from .registry import FORMATS, REGISTRY


class MarksLostWarning(UserWarning):
    """The format written holds only the pearls, so the lines and crosses were left out."""


def dumps(puzzle: Puzzle, format: str = "json") -> str:
    """One puzzle as text, with no final line break. Only ``json`` keeps an entry's metadata.

    Args:
        puzzle: A grid, or an entry of a collection.
        format: A writable name in :data:`FORMATS`.

    Warns:
        MarksLostWarning: The grid has marks, and the format cannot hold them.

    Raises:
        ValueError: The format cannot be written, or cannot hold a board of this size.
    """
    return _text(as_entry(puzzle), format)


def dump(puzzles: Iterable[Puzzle], file: Target, format: str = "json") -> None:
    """Write a collection that :func:`load` reads back, one puzzle at a time. Otherwise like :func:`dumps`.

    `file` is an open text file, or a path, which is replaced only once the writing is complete.
    """
    _writer(format)
    between, previous = REGISTRY[format].between, None
    with text_target(file) as out:
        for entry in as_entries(puzzles):
            gap = between(previous, entry.grid) if between and previous is not None else ""
            out.write(f"{gap}{_text(entry, format)}\n")
            previous = entry.grid


def _writer(format: str) -> Callable[[Entry], str]:
    if format in REGISTRY and (write := REGISTRY[format].write):
        return write
    names = ", ".join(name for name, info in FORMATS.items() if info.writable)
    sheets = "; curation.write_sheet writes CSV" if format == "csv" else ""
    raise ValueError(f"the format {format!r} cannot be written; choose from {names}{sheets}")


def _text(entry: Entry, format: str) -> str:
    text = _writer(format)(entry)
    if not FORMATS[format].holds_marks and entry.grid != entry.grid.without_marks():
        names = ", ".join(name for name, info in FORMATS.items() if info.writable and info.holds_marks)
        message = (
            f"the {format} format cannot hold lines and crosses, so they are left out; these can: {names}"
        )
        warnings.warn(message, MarksLostWarning, stacklevel=3)
    return text
