"""Rebuilds the catalogue: ``python -m masyu_logic.catalogues.build puzzles/catalogue.jsonl``.

Finished puzzles are appended to a ``.partial`` file beside the target, from which an interrupted run resumes.
"""

import json
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

import click

from ..engine.walkthroughs import solve
from ..files import atomic_write
from ..model.grid import Grid
from ..rating.parts import SCALE
from ..rating.scorer import rate, rating_from_dict
from .choosing import Candidate, chosen
from .entries import CatalogueEntry
from .recipes import Kept, Recipe, recipes


def _key(recipe: Recipe | Kept) -> str:
    return " ".join(map(str, (SCALE, *recipe)))


def _record(recipe: Recipe | Kept) -> str:
    made = {}
    if (grid := recipe.make()) and (rating := rate(grid)).level:
        # What a beginner meets is what the hints use, which may be more than the rating needs.
        hinted = sorted({step.technique for step in solve(grid).steps}) if rating.level == "easy" else []
        made = {"rows": grid.rows, "rating": rating.to_dict(), "hinted": hinted}
    return json.dumps({"recipe": _key(recipe), **made})


def build(wanted: Sequence[Recipe | Kept], partial: Path, jobs: int | None) -> list[Candidate]:
    """The puzzle of each recipe that worked. Only those missing from `partial` are made."""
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
    return [
        Candidate.of(Grid(made["rows"]), rating_from_dict(made["rating"]), made["hinted"], recipe)
        for recipe in wanted
        if "rows" in (made := done[_key(recipe)])
    ]


@click.command()
@click.argument("target", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--jobs", type=click.IntRange(1), help="Processes to use; by default one a core.")
def main(target: Path, jobs: int | None) -> None:
    """Generate, rate and order the catalogue, and write it to TARGET. Run it again to resume."""
    partial = target.with_name(target.name + ".partial")
    try:
        puzzles = chosen(build(recipes(), partial, jobs))
        with atomic_write(target) as file:
            for number, puzzle in enumerate(puzzles, 1):
                record = CatalogueEntry(number, puzzle.grid, puzzle.rating).to_dict()
                file.write(json.dumps(record, separators=(",", ":")).encode() + b"\n")
    except (OSError, ValueError) as error:
        raise click.ClickException(str(error)) from None
    partial.unlink()


if __name__ == "__main__":
    main()
