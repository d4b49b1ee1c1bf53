"""The same puzzle twice, however it is turned."""

from collections.abc import Callable, Iterable, Iterator

from ..model.entry import Entry, Puzzle, as_entries
from ..model.grid import Grid, row_images


def dedupe(
    puzzles: Iterable[Puzzle],
    against: Iterable[Puzzle] = (),
    *,
    on_duplicate: Callable[[Entry, Entry], object] | None = None,
) -> Iterator[Entry]:
    """Yield, lazily, the first copy of each puzzle. Rotations and reflections are copies; marks are ignored.

    Args:
        puzzles: The collection to thin out.
        against: Puzzles already used. Their copies are dropped, and they are not yielded.
        on_duplicate: Called with each entry dropped, and the earlier entry that it repeats.
    """
    seen: dict[str, Entry] = {}
    for entry in as_entries(against):
        seen.setdefault(_pearls(entry.grid), entry)
    for entry in as_entries(puzzles):
        key = _pearls(entry.grid)
        if key not in seen:
            seen[key] = entry
            yield entry
        elif on_duplicate:
            on_duplicate(entry, seen[key])


def _pearls(grid: Grid) -> str:
    # Not grid.id: however unlikely, two IDs that collided would drop a puzzle without a word.
    return "/".join(min(row_images(grid.rows)))
