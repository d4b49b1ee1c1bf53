"""Asking the same question of one puzzle, or of each puzzle in a collection."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click

import masyu_logic as ml

from .errors import NEGATIVE, leave
from .inputs import Puzzles, place_of, warn_of_notes
from .output import write_lines
from .terminal import inert, note

UNSOUND = ("ambiguous", "unsolvable")
_NAMING_KEYS = ("title", "name", "id")
_LONGEST_NAME = 60
_SOUND_IN_A_ROW = 100
# Enough to tell swapped colours on nearly any published puzzle, and over in a moment on the largest board.
GLANCE_BUDGET = 20_000
_COUNTED_AS = {
    "unique": "with one solution",
    "ambiguous": "with several solutions",
    "unsolvable": "with no solution",
    "unknown": "beyond the budget",
    "stuck": "beyond the rules or the budget",
}


class Answer(NamedTuple):
    """What a worker sends back: JSON data or text, whichever was asked for."""

    shown: Any
    negative: bool = False
    warning: str | None = None
    status: str = ""
    """Of the puzzle, if the work found it out."""


def name_of(entry: ml.Entry) -> str:
    """What the collection calls an entry, short and on one line; empty if nothing."""
    values = {str(key).lower(): value for key, value in entry.metadata.items()}
    name = next((inert(values[key]) for key in _NAMING_KEYS if values.get(key) not in (None, "")), "")
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 3] + "..."


def label_of(entry: ml.Entry) -> str:
    name, place = name_of(entry), place_of(entry)
    return f"{place} ({name})" if name and place else name or place or entry.grid.id


def about(entry: ml.Entry) -> dict[str, Any]:
    """Tells apart the JSON answers for the puzzles of a collection."""
    return {"id": entry.grid.id, "source": entry.source, "line": entry.line, "metadata": dict(entry.metadata)}


def answer_each(
    puzzles: Puzzles, ask: Callable[[ml.Entry], Answer], as_json: bool, jobs: int, output: Path | None
) -> None:
    """Print each answer, labelled if there are several, and end with status 1 if any was negative."""
    negative = False

    def lines() -> Iterator[str]:
        nonlocal negative
        only = puzzles.only()
        for entry, answer in [(only, ask(only))] if only else puzzles.map(ask, "Puzzles", jobs):
            negative |= answer.negative
            warn(entry, answer.warning)
            if answer.status in UNSOUND:
                warn_of_notes(entry)
            if as_json:
                yield json.dumps(answer.shown if only else {**(answer.shown or {}), "entry": about(entry)})
            else:
                yield answer.shown if only else labelled(entry, answer.shown)

    write_lines(lines(), output)
    if negative:
        puzzles.finish()
        leave(NEGATIVE)


def labelled(entry: ml.Entry, text: str) -> str:
    label = click.style(f"{label_of(entry)}:", bold=True)
    return f"{label}\n{text}\n" if "\n" in text else f"{label} {text}"


def swap_warning(grid: ml.Grid, budget: int | None = None) -> str | None:
    """What to say if an unsolvable grid would have a solution with its colours swapped."""
    verdict = ml.verify(grid) if budget is None else ml.verify(grid, budget=budget)
    return verdict.text if verdict.colours_swapped else None


def warned_of_swaps(entries: Iterable[ml.Entry]) -> Iterator[ml.Entry]:
    """The entries, for a command that solves nothing itself and so should not be slowed much.

    Swapped colours usually run through a whole file, so the looking stops after many sound puzzles in a row.
    """
    sound = 0
    for entry in entries:
        if sound < _SOUND_IN_A_ROW:
            warning = swap_warning(entry.grid, GLANCE_BUDGET)
            sound = 0 if warning else sound + 1
            warn(entry, warning)
        yield entry


def warn(entry: ml.Entry, warning: str | None) -> None:
    if warning:
        note(f"Warning: {label_of(entry)}: {warning}")


def tally(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[key]:,} {words}" for key, words in _COUNTED_AS.items() if counts[key])
