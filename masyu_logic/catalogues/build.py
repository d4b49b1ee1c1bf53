"""Rebuilds the catalogue: ``python -m masyu_logic.catalogues.build puzzles/catalogue.jsonl``.

Finished puzzles are appended to a ``.partial`` file beside the target, from which an interrupted run resumes.
"""

import json
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import click

from ..files import atomic_write
from ..model.grid import Grid
from ..rating.parts import SCALE
from ..rating.scorer import rate, rating_from_dict
from .entries import CatalogueEntry
from .recipes import QUOTAS, Recipe, recipes


def _key(recipe: Recipe) -> str:
    return " ".join(map(str, (SCALE, *recipe)))


def _record(recipe: Recipe) -> str:
    grid = recipe.make()
    made = {"rows": grid.rows, "rating": rate(grid).to_dict()} if grid else {}
    return json.dumps({"recipe": _key(recipe), **made})


def build(wanted: Sequence[Recipe], partial: Path, jobs: int | None) -> list[tuple[Recipe, CatalogueEntry]]:
    """Each recipe that worked, with its unnumbered puzzle. Only those missing from `partial` are made."""
    done = {}
    for line in partial.read_text(encoding="utf-8").splitlines() if partial.exists() else ():
        with suppress(ValueError):  # a line cut short by an interruption
            record = json.loads(line)
            done[record["recipe"]] = record
    missing = [recipe for recipe in wanted if _key(recipe) not in done]
    pool = ProcessPoolExecutor(jobs)
    try:
        with (
            partial.open("a", encoding="utf-8") as log,
            click.progressbar(
                pool.map(_record, missing), len(missing), "Generating", file=sys.stderr
            ) as lines,
        ):
            for line in lines:
                print(f"\n{line}", end="", file=log, flush=True)
                record = json.loads(line)
                done[record["recipe"]] = record
    finally:
        pool.shutdown(cancel_futures=True)
    made = ((recipe, done[_key(recipe)]) for recipe in wanted)
    return [
        (r, CatalogueEntry(0, Grid(m["rows"]), rating_from_dict(m["rating"]))) for r, m in made if "rows" in m
    ]


def _score(entry: CatalogueEntry) -> int:
    return entry.rating.score or 0


def thinned(entries: Iterable[CatalogueEntry], count: int, pinned: set[Grid]) -> list[CatalogueEntry]:
    """So many of the entries in order, dropping from wherever the scores crowd most."""
    kept = sorted(entries, key=lambda entry: (_score(entry), entry.id))
    if len(kept) < count:
        raise ValueError(f"only {len(kept)} puzzles were made for a level that needs {count}")
    while len(kept) > count:
        inner = (place for place in range(3, len(kept) - 3) if kept[place].grid not in pinned)
        del kept[min(inner, key=lambda place: _score(kept[place + 3]) - _score(kept[place - 3]))]
    return kept


@click.command()
@click.argument("target", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--jobs", type=click.IntRange(1), help="Processes to use; by default one a core.")
def main(target: Path, jobs: int | None) -> None:
    """Generate, rate and order the catalogue, and write it to TARGET. Run it again to resume."""
    partial = target.with_name(target.name + ".partial")
    try:
        made = build(recipes(), partial, jobs)
        pinned = {entry.grid for recipe, entry in made if recipe.needs}
        distinct = {entry.id: entry for _, entry in made}.values()
        chosen = [
            entry
            for level, quota in QUOTAS.items()
            for entry in thinned((one for one in distinct if one.rating.level == level), quota, pinned)
        ]
        with atomic_write(target) as file:
            for number, entry in enumerate(chosen, 1):
                record = CatalogueEntry(number, entry.grid, entry.rating).to_dict()
                file.write(json.dumps(record, separators=(",", ":")).encode() + b"\n")
    except (OSError, ValueError) as error:
        raise click.ClickException(str(error)) from None
    partial.unlink()


if __name__ == "__main__":
    main()
