"""Where puzzles come from: generate, catalogue and convert."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import click
from click.core import ParameterSource

import masyu_logic as ml

from ..service import rule_names
from . import options
from .answers import warned_of_swaps
from .board import board
from .errors import NEGATIVE, leave, report
from .exports import target_format, target_options, write_puzzles
from .inputs import Puzzles, as_entry, chosen_edition, edition_option, from_catalogue, one_puzzle
from .output import write_json, write_lines
from .terminal import counted, note, progress, table

# So many seeds in a row with nothing new mean that the request is hopeless, or the board's puzzles used up.
_MOST_FAILURES, _MOST_REPEATS = 3, 200


@click.command(short_help="Make puzzles with exactly one solution.")
@options.size_option("10x10")
@options.level_option("medium")
@options.count_option()
@options.seed_option(help="The first puzzle's seed; the rest count on from it.")
@click.option("--needs", metavar="CODE", help="A technique without which it cannot be solved at its level.")
@click.option("--symmetric", is_flag=True, help="Keep the pearls' positions the same under a half turn.")
@click.option("--full", is_flag=True, help="Make the loop visit every cell.")
@click.option(
    "--style",
    type=click.Choice(ml.STYLES, case_sensitive=False),
    help="The pearls match under a half turn or in a mirror, have one colour, or repeat a small figure.",
)
@click.option(
    "--keep",
    metavar="PUZZLE",
    help="A draft to finish: its pearls stay, and it sets the size. A file, a link, or - for standard input.",
)
@options.rules_options
@options.budget_option("the generator's")
@options.time_limit_option
@target_options
@options.output_option
@options.jobs_option
def generate(
    size: tuple[int, int],
    level: ml.Level,
    count: int,
    seed: int,
    needs: str | None,
    symmetric: bool,
    full: bool,
    style: ml.Style | None,
    keep: str | None,
    rules: ml.RuleSet,
    budget: int | None,
    time_limit: float | None,
    to: str | None,
    as_json: bool,
    as_csv: bool,
    output: Path | None,
    jobs: int,
) -> None:
    """Make different puzzles at the level asked for, as plain grids by default.

    The same options give the same puzzles everywhere. JSON and CSV also record each puzzle's seed.

    \b
      masyu generate --size 12x8 --level hard --seed 7 | masyu solve -
      masyu generate --level medium --needs TE --count 20 -o lesson.jsonl
      masyu generate --size 12 --style mirror
      masyu generate --keep draft.txt --level hard
    """
    format = target_format(as_json, as_csv, output, to) or "text"
    draft = None if keep is None else one_puzzle(keep).grid
    if (
        draft is not None
        and click.get_current_context().get_parameter_source("size") is ParameterSource.DEFAULT
    ):
        size = draft.width, draft.height
    make = partial(
        ml.generate, *size, level, needs=needs and rule_names.code(needs), symmetric=symmetric, full=full,
        rules=rules, style=style, keep=draft, time_limit=time_limit,
    )  # fmt: skip
    # An impossible request is refused before any work, and here only once.
    with suppress(ml.BudgetExceeded):
        make(seed, budget=0)
    make = make if budget is None else partial(make, budget=budget)
    made = 0

    def entries() -> Iterator[ml.Entry]:
        nonlocal made
        for used, grid in progress(_different(make, seed, count, jobs), "Generated", count):
            made += 1
            yield ml.Entry(
                grid, {"id": grid.id, "level": level, "seed": used} | ({"style": style} if style else {})
            )
        if not made:
            leave(NEGATIVE)

    write_puzzles(entries(), format, output, report)
    if made < count:
        note(f"Made only {made:,} of {counted(count, 'different puzzle')}.")
        leave(NEGATIVE)


def _attempt(make: Callable[[int], ml.Grid], seed: int) -> ml.Grid | ml.BudgetExceeded:
    try:
        return make(seed)
    except ml.BudgetExceeded as error:
        return error


def _different(
    make: Callable[[int], ml.Grid], seed: int, count: int, jobs: int
) -> Iterator[tuple[int, ml.Grid]]:
    """Seeds and their puzzles. A seed that repeats a puzzle is replaced; a failed one is not."""
    from masyu_logic.curation import EntryError, batch

    def give_up(error: EntryError) -> None:
        raise ValueError(error.reason)

    seen, failures, repeats = set[str](), 0, 0
    while count:
        seeds, seed, count = range(seed, seed + count), seed + count, 0
        with closing(batch(partial(_attempt, make), seeds, jobs=jobs, on_error=give_up)) as results:
            for used, grid in results:
                if isinstance(grid, ml.BudgetExceeded):
                    failures += 1
                    report(ml.BudgetExceeded(f"seed {used}: {grid}"))
                elif grid.id in seen:
                    count, repeats = count + 1, repeats + 1
                else:
                    failures = repeats = 0
                    seen.add(grid.id)
                    yield used, grid
                if failures == _MOST_FAILURES or repeats == _MOST_REPEATS:
                    return


@click.command(short_help="List or show the shipped puzzles.")
@click.argument("numbers", nargs=-1)
@edition_option
@options.filter_options
@target_options
@options.output_option
def catalogue(
    numbers: tuple[str, ...],
    levels: tuple[str, ...],
    sizes: tuple[tuple[int, int], ...],
    to: str | None,
    as_json: bool,
    as_csv: bool,
    output: Path | None,
) -> None:
    """List the catalogue, easiest first, or show the puzzles that NUMBERS, ranges or IDs name.

    \b
      masyu catalogue --level hard --size 10
      masyu catalogue 1-8 --to puzzlink
    """
    format = target_format(as_json, as_csv, output, to)
    named = [entry for argument in numbers for entry in from_catalogue(argument)]
    chosen = [
        entry
        for entry in named or chosen_edition()
        if (not levels or entry.rating.level in levels)
        and (not sizes or (entry.grid.width, entry.grid.height) in sizes)
    ]
    if not chosen:
        note("No puzzle matches.")
    if format == "json":
        write_json((entry.to_dict() for entry in chosen), output)
    elif format:
        write_puzzles(map(as_entry, chosen), format, output, report)
    elif chosen:
        write_lines(["\n\n".join(map(_shown, chosen))] if numbers else _listed(chosen), output)


def _shown(entry: ml.CatalogueEntry) -> str:
    earlier = "" if entry.edition == ml.catalogue()[0].edition else f" of edition {entry.edition}"
    heading = (
        f"Puzzle {entry.number}{earlier}: {entry.rating.level}, score {entry.rating.score}, ID {entry.id}"
    )
    return f"{click.style(heading, bold=True)}\n{ml.dumps(entry.grid, 'puzzlink')}\n\n{board(entry.grid)}"


def _listed(entries: Sequence[ml.CatalogueEntry]) -> Iterator[str]:
    def row(entry: ml.CatalogueEntry) -> tuple[object, ...]:
        grid, rating = entry.grid, entry.rating
        hardest = rating.parts.hardest if rating.parts else None
        return entry.number, rating.score, rating.level, f"{grid.width}x{grid.height}", hardest, entry.id

    return table(("number", "score", "level", "size", "hardest", "id"), map(row, entries))


@click.command(short_help="Write puzzles in another format.")
@options.puzzles_argument
@target_options
@options.output_option
def convert(puzzles: Puzzles, to: str | None, as_json: bool, as_csv: bool, output: Path | None) -> None:
    """Read puzzles in any supported format and write them in one, JSON Lines by default.

    Only json and csv keep metadata such as titles. Links are decoded, never fetched.

    \b
      masyu convert book.csv --to puzzlink
      masyu convert typed.txt --legend 0=W,1=B --to text
    """
    format = target_format(as_json, as_csv, output, to) or "json"
    write_puzzles(
        progress(warned_of_swaps(puzzles), "Converted", puzzles.total), format, output, puzzles.fail
    )


COMMANDS = (generate, catalogue, convert)
