"""One puzzle of a collection."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol, TypeAlias

import attrs

from .grid import Grid
from .stored import Stored


@attrs.frozen
class Entry(Stored):
    """A grid with what its collection says about it.

    Attributes:
        grid: The puzzle, with any marks.
        metadata: The collection's other keys or columns, such as a title.
        game: The saved game that it was read from, if any, as JSON data. The grid is then its last position.
        source: The file it came from, if any.
        line: The line it starts on, from 1, if known. In a workbook, its row.
        place: In a spreadsheet, its row in words, with the sheet's name if there are several.
    """

    grid: Grid
    metadata: Mapping[str, Any] = attrs.field(factory=dict, hash=False)
    game: Mapping[str, Any] | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    source: str | None = attrs.field(default=None, eq=False)
    line: int | None = attrs.field(default=None, eq=False)
    place: str | None = attrs.field(default=None, eq=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The entry as a line of a JSON Lines collection."""
        return {**self.metadata, **self.grid.to_dict()}


def text_of(entry: Entry, *keys: str) -> str:
    """The first of these pieces of metadata that is not empty. Spreadsheets' headings come in any case."""
    named = [(str(name).strip().lower(), value) for name, value in entry.metadata.items()]
    values = (value for key in keys for name, value in named if name == key.strip().lower())
    return next(filter(None, (str(value).strip() for value in values if value is not None)), "")


def title_of(entry: Entry) -> str:
    """A column called "name" stands in for the title, unless it is the author's."""
    name = text_of(entry, "name")
    return text_of(entry, "title") or ("" if name == text_of(entry, "author") else name)


def with_title(place: str, title: str) -> str:
    words = " ".join(title.split())
    return f"{place} ({words if len(words) <= 60 else words[:57] + '...'})" if words else place


def error_place(entry: Entry) -> tuple[str | None, int | None, str | None]:
    """The source, line and place of an error about the entry."""
    return entry.source, entry.line, entry.place and with_title(entry.place, title_of(entry))


class HasGrid(Protocol):
    @property
    def grid(self) -> Grid: ...


Puzzle: TypeAlias = Grid | HasGrid


def as_entry(puzzle: Puzzle) -> Entry:
    """A grid, an entry, or a catalogue entry, which keeps its number."""
    if isinstance(puzzle, Entry):
        return puzzle
    if isinstance(puzzle, Grid):
        return Entry(puzzle)
    if not isinstance(getattr(puzzle, "grid", None), Grid):
        raise TypeError(
            f"expected a Grid or an Entry, not {type(puzzle).__name__}; masyu_logic.load reads a file"
        )
    return Entry(puzzle.grid, {"number": puzzle.number} if hasattr(puzzle, "number") else {})


def as_entries(puzzles: Iterable[Puzzle]) -> Iterator[Entry]:
    if isinstance(puzzles, str | bytes | os.PathLike):
        raise TypeError("expected entries or grids, not a name or text; masyu_logic.load reads a file")
    return map(as_entry, puzzles)
