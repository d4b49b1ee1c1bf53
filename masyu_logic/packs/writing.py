"""One pack, and a folder of them with the files that read them."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from .. import DEFAULT_BUDGET, STANDARD, Grid, RuleSet, match_language, verify
from ..curation import EntryError, OnError, batch
from ..files import write_file
from ..model.entry import Entry, Puzzle, as_entries
from ..page.script import board_files
from .encoding import FORMAT, as_json, encode
from .gathering import Gathering
from .index_page import index_page, may_replace
from .vectors import vectors as vectors_of

# A pack that is cut short or indented still has this, and a puzzle that only mentions the format does not.
_PACK_MARK = re.compile(rf'"format"\s*:\s*"{FORMAT}"'.encode())
_PLUGIN = "plugin-masyu.js"


class _Made(NamedTuple):
    pack: str
    vectors: str
    reveals: int


def make_pack(
    grid: Grid, rules: RuleSet = STANDARD, *, languages: Iterable[str] = ("en",), budget: int = DEFAULT_BUDGET
) -> dict[str, Any]:
    """A puzzle's pack, as JSON data. Marks are ignored.

    Args:
        grid: A puzzle with exactly one solution.
        rules: The techniques that its hints use. Where they find no move, the pack reveals a line.
        languages: Tags of the shipped languages to include. The first is the default.
        budget: The most work for each hint.

    Raises:
        ValueError: The puzzle does not have exactly one solution, or a language is not shipped.
    """
    pack: dict[str, Any] = json.loads(_make(rules, _tags(languages), budget, False, Entry(grid)).pack)
    return pack


def write_packs(
    puzzles: Iterable[Puzzle],
    folder: str | os.PathLike[str],
    rules: RuleSet = STANDARD,
    *,
    languages: Iterable[str] = ("en",),
    vectors: bool = False,
    budget: int = DEFAULT_BUDGET,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
    on_progress: Callable[[int], object] | None = None,
    on_stuck: Callable[[Entry], object] | None = None,
) -> list[Entry]:
    """Write ``ID.json`` for each puzzle, and the files that read them. Returns the entries that were packed.

    Those are the reader, the board element, its jsPsych plugin, and an ``index.html`` that plays them.

    A repeated puzzle is packed once. A rotation or a reflection of an earlier one is an error, as it has the
    same ID and needs other hints.

    Args:
        puzzles: The collection.
        folder: Made if it is missing. Earlier packs are replaced, and other files are left alone.
        rules: As for :func:`make_pack`, like `languages` and `budget`.
        vectors: Also write ``ID.vectors.jsonl``: positions with the answers that a reader must give.
        jobs: As for :func:`~masyu_logic.curation.batch`, like `executor` and `on_error`.
        on_progress: Called with the number of packs written.
        on_stuck: Called for each puzzle that the rules or the budget cannot finish. It is still packed.
    """
    languages = _tags(languages)
    work, folder = partial(_make, rules, languages, budget, vectors), Path(folder)
    entries, packed = _with_free_names(as_entries(puzzles), folder, on_error), list[Entry]()
    folder.mkdir(parents=True, exist_ok=True)
    with closing(batch(work, entries, jobs=jobs, executor=executor, on_error=on_error)) as results:
        for entry, made in results:
            write_file(folder / f"{entry.grid.id}.json", made.pack.encode())
            if made.vectors:
                write_file(folder / f"{entry.grid.id}.vectors.jsonl", made.vectors.encode())
            packed.append(entry)
            if made.reveals and on_stuck:
                on_stuck(entry)
            if on_progress:
                on_progress(len(packed))
    if packed:
        _write_board(folder, packed, languages[0])
    return packed


def _write_board(folder: Path, packed: Sequence[Entry], language: str) -> None:
    for name, data in board_files().items():
        write_file(folder / name, data)
    write_file(folder / _PLUGIN, (resources.files(__package__) / "files" / _PLUGIN).read_bytes())
    if may_replace(folder / "index.html"):
        write_file(folder / "index.html", index_page(packed, language))


def _tags(languages: Iterable[str]) -> list[str]:
    tags = list(dict.fromkeys(map(match_language, [languages] if isinstance(languages, str) else languages)))
    if not tags:
        raise ValueError("a pack needs at least one language")
    return tags


def _with_free_names(entries: Iterable[Entry], folder: Path, on_error: OnError) -> Iterator[Entry]:
    seen: dict[str, tuple[str, ...]] = {}
    for entry in entries:
        path = folder / f"{entry.grid.id}.json"
        if seen.get(path.name) == entry.grid.rows:
            continue
        if path.name in seen:
            cause = f"It is an earlier puzzle rotated or reflected, so both would be {path.name}."
        elif path.is_file() and (held := path.read_bytes()) and not _PACK_MARK.search(held):
            cause = f"{path} is not a pack, so it is left as it was."
        else:
            seen[path.name] = entry.grid.rows
            yield entry
            continue
        error = EntryError(
            f"{cause} Pack this puzzle into another folder.", entry.source, entry.line, entry.place
        )
        if on_error is None:
            raise error
        on_error(error)


def _make(rules: RuleSet, languages: Sequence[str], budget: int, vectors: bool, entry: Entry) -> _Made:
    grid = entry.grid.without_marks()
    if (verdict := verify(grid)).status != "unique":
        raise ValueError(verdict.text)
    solution = frozenset(verdict.solutions[0].lines)
    gathered = Gathering(grid, solution, rules, budget)
    pack, proofs = encode(grid, solution, gathered.proofs, languages)
    cases = vectors_of(grid, solution, proofs, languages) if vectors else ()
    return _Made(as_json(pack) + "\n", "".join(as_json(case) + "\n" for case in cases), gathered.reveals)
