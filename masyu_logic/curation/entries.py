"""What the curator's functions accept as a collection."""

import os
from collections.abc import Iterable, Iterator

from ..model.entry import Entry
from ..model.grid import Grid


def as_entries(puzzles: Iterable[Entry | Grid]) -> Iterator[Entry]:
    if isinstance(puzzles, str | bytes | os.PathLike):
        raise TypeError("expected entries or grids, not a name or text; masyu_logic.load reads a file")
    return map(_as_entry, puzzles)


def _as_entry(puzzle: Entry | Grid) -> Entry:
    if not isinstance(puzzle, Entry | Grid):
        raise TypeError(f"expected an Entry or a Grid, not {type(puzzle).__name__}")
    return puzzle if isinstance(puzzle, Entry) else Entry(puzzle)
