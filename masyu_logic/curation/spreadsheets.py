"""Collections as spreadsheets, and our findings beside a curator's own metadata."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from ..files import Target, text_target
from ..formats import dumps, write_csv
from ..model.entry import Entry, Puzzle, as_entries
from ..model.grid import Grid
from ..rating import SCALE

_PREFIX = "masyu_"


def write_sheet(puzzles: Iterable[Puzzle], file: Target) -> None:
    """Write a collection as CSV that :func:`~masyu_logic.load` reads back: a link, then the metadata.

    The header needs every entry's keys, so the whole collection is read before anything is written.
    `file` is as for :func:`~masyu_logic.dump`.
    """
    rows = list(as_entries(puzzles))
    write_rows(rows, metadata_keys(rows), file)


def metadata_keys(entries: Iterable[Entry]) -> list[str]:
    return list({key: None for entry in entries for key in entry.metadata})


def write_rows(entries: Iterable[Entry], columns: Sequence[str], file: Target, link_at: int = 0) -> None:
    # The reader takes the first column called "link" in any case, so a curator's own can keep its name.
    link = next((name for name in ("link", "Link", "LINK") if name not in columns), "lINK")
    link_at = min([link_at, *(at for at, name in enumerate(columns) if str(name).lower() == "link")])
    rows = ({**entry.metadata, link: _link(entry.grid)} for entry in entries)
    with text_target(file) as out:
        write_csv(rows, out, [*columns[:link_at], link, *columns[link_at:]])


def _link(grid: Grid) -> str:
    return dumps(grid, "puzzlink" if grid == grid.without_marks() else "pzprlink")


def without_stale(entry: Entry, names: Sequence[str]) -> Entry:
    """The entry less an earlier ranking's values, if its pearls or the scale have changed since."""
    theirs = entry.metadata
    used = {name: _PREFIX + name if _PREFIX + name in theirs else name for name in names}
    if not all(key in theirs for key in used.values()):
        return entry
    # A curator may well have an "id" and a "rating" of their own, but not one with our scale in it.
    rating = (
        theirs[used["rating"]] if "rating" in used else {"scale": theirs.get(used.get("scale", ""), SCALE)}
    )
    if not (isinstance(rating, Mapping) and "scale" in rating):
        return entry
    if theirs[used["id"]] == entry.grid.id and str(rating["scale"]) == str(SCALE):
        return entry
    # The prefixed keys stay, to be refreshed under the same names.
    return attrs.evolve(entry, metadata={k: v for k, v in theirs.items() if used.get(k) != k})


def free_names(names: Iterable[str], rows: Iterable[tuple[Entry, Mapping[str, Any]]]) -> dict[str, str]:
    """The key for each of our values: its own name, unless some metadata says something else there."""
    free = {name: name for name in names}
    for entry, ours in rows:
        theirs = entry.metadata
        for name in free:
            if _PREFIX + name in theirs or (name in theirs and not _agree(theirs[name], ours[name])):
                free[name] = _PREFIX + name
    return free


def _agree(theirs: Any, ours: Any) -> bool:
    """Whether two values are the same, allowing for one's having been through a spreadsheet."""
    if isinstance(ours, float) and theirs == f"{ours:.15g}":
        return True
    return bool(theirs == ours or theirs == ("" if ours is None else json.dumps(ours, ensure_ascii=False)))
