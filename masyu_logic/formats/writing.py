"""Puzzles as text that reads back the same."""

import warnings
from collections.abc import Callable, Iterable
from typing import TextIO

from ..model.entry import Entry
from ..model.grid import Grid
from .registry import FORMATS, REGISTRY


class MarksLostWarning(UserWarning):
    """The format written holds only the pearls, so the lines and crosses were left out."""


def dumps(puzzle: Grid | Entry, format: str = "json") -> str:
    """One puzzle as text, with no final line break. Only ``json`` keeps an entry's metadata.

    Args:
        puzzle: A grid, or an entry of a collection.
        format: A writable name in :data:`FORMATS`.

    Warns:
        MarksLostWarning: The grid has marks, and the format cannot hold them.

    Raises:
        ValueError: The format cannot be written, or cannot hold a board of this size.
    """
    return _text(_as_entry(puzzle), format)


def dump(puzzles: Iterable[Grid | Entry], file: TextIO, format: str = "json") -> None:
    """Write a collection that :func:`load` reads back, one puzzle at a time. Otherwise like :func:`dumps`."""
    _writer(format)
    between, previous = REGISTRY[format].between, None
    for entry in map(_as_entry, puzzles):
        gap = between(previous, entry.grid) if between and previous is not None else ""
        file.write(f"{gap}{_text(entry, format)}\n")
        previous = entry.grid


def _as_entry(puzzle: Grid | Entry) -> Entry:
    if not isinstance(puzzle, Grid | Entry):
        raise TypeError(f"expected a Grid or an Entry, not {type(puzzle).__name__}")
    return puzzle if isinstance(puzzle, Entry) else Entry(puzzle)


def _writer(format: str) -> Callable[[Entry], str]:
    write = REGISTRY[format].write if format in REGISTRY else None
    if write is None:
        names = ", ".join(name for name, info in FORMATS.items() if info.writable)
        raise ValueError(f"the format {format!r} cannot be written; choose from {names}")
    return write


def _text(entry: Entry, format: str) -> str:
    text = _writer(format)(entry)
    if not FORMATS[format].holds_marks and entry.grid != entry.grid.without_marks():
        names = ", ".join(name for name, info in FORMATS.items() if info.writable and info.holds_marks)
        message = (
            f"the {format} format cannot hold lines and crosses, so they are left out; these can: {names}"
        )
        warnings.warn(message, MarksLostWarning, stacklevel=3)
    return text
