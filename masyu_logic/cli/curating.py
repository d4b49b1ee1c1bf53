"""The commands that vet a collection: verify and dedupe."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

import masyu_logic as ml

from . import options
from .answers import UNSOUND, about, label_of, labelled, tally
from .board import two_solutions
from .errors import NEGATIVE, leave
from .exports import target_format, target_options, write_puzzles
from .inputs import Puzzles, warn_of_notes
from .output import write_lines
from .terminal import counted, note, progress

# The commands import it as they run: multiprocessing would slow the start of every other command.
if TYPE_CHECKING:
    from masyu_logic.curation import Audit


@click.command(short_help="None, one or several solutions?")
@options.puzzles_argument
@click.option("--removable", is_flag=True, help="List the pearls that a unique puzzle could do without.")
@click.option("-q", "--quiet", is_flag=True, help="Leave out the puzzles that have exactly one solution.")
@options.budget_option()
@options.time_limit_option
@options.answer_options
@options.jobs_option
def verify(
    puzzles: Puzzles,
    removable: bool,
    quiet: bool,
    budget: int,
    time_limit: float | None,
    as_json: bool,
    output: Path | None,
    jobs: int,
) -> None:
    """Count each puzzle's solutions exactly, showing two that differ. Lines and crosses are ignored.

    The exit status is 1 unless every puzzle has exactly one. For each bad puzzle it prints the
    diagnose command that explains and mends it.

    \b
      masyu verify book.jsonl --quiet
      masyu verify puzzle.txt --removable
    """
    from masyu_logic.curation import audit

    options.at_most_one(removable=removable, quiet=quiet)
    counts, only = Counter[str](), puzzles.only()

    def lines() -> Iterator[str]:
        audits = audit(
            puzzles,
            removable=removable,
            budget=budget,
            time_limit=time_limit,
            jobs=jobs,
            on_error=puzzles.fail,
        )
        for found in progress(audits, "Verified", puzzles.total):
            counts[found.verdict.status] += 1
            if found.verdict.status in UNSOUND:
                warn_of_notes(found.entry)
            if quiet and found.verdict.status == "unique":
                continue
            if as_json:
                yield json.dumps(found.to_dict() | ({} if only else {"entry": about(found.entry)}))
            else:
                text = _audit_text(found, removable)
                if found.verdict.status in UNSOUND:
                    text += ("\n\n" if "\n" in text else "\n") + _pointer(found.entry.grid)
                yield text if only else labelled(found.entry, text)

    write_lines(lines(), output)
    if counts and not only:
        note(f"{counted(counts.total(), 'puzzle')}: {tally(counts)}.")
    if counts.total() != counts["unique"]:
        puzzles.finish()
        leave(NEGATIVE)


def _pointer(grid: ml.Grid) -> str:
    return f'For the cause and some mends, run: masyu diagnose "{ml.dumps(grid.without_marks(), "puzzlink")}"'


def _audit_text(found: "Audit", with_removable: bool) -> str:
    verdict = found.verdict
    if verdict.status == "ambiguous":
        first, second = verdict.solutions
        edge = "-".join(map(ml.cell_name, min(set(first.lines) ^ set(second.lines))))
        return f"{verdict.text} Only one of these two uses {edge}.\n\n{two_solutions(verdict.solutions)}"
    if verdict.status != "unique" or not with_removable:
        return verdict.text
    if found.removable is None:
        return f"{verdict.text} The budget ran out before every pearl was tried."
    if not found.removable:
        return f"{verdict.text} Every pearl is needed."
    pearls = ", ".join(map(ml.cell_name, found.removable))
    return f"{verdict.text} Any one of these pearls could be removed: {pearls}."


@click.command(short_help="Drop repeated puzzles, however they are turned.")
@options.puzzles_argument
@click.option(
    "--against",
    multiple=True,
    metavar="FILE",
    help="Also drop the puzzles that are in this collection. May be repeated.",
)
@target_options
@options.output_option
def dedupe(
    puzzles: Puzzles,
    against: tuple[str, ...],
    to: str | None,
    as_json: bool,
    as_csv: bool,
    output: Path | None,
) -> None:
    """Print the first copy of each puzzle, as JSON Lines by default, and name the others on standard error.

    A rotation or a reflection is a copy. Lines and crosses are ignored.

    \b
      masyu dedupe submitted/ --against published.csv -o new.csv
    """
    from masyu_logic import curation

    format = target_format(as_json, as_csv, output, to) or "json"
    if "-" in against and "-" in puzzles.arguments:
        raise click.UsageError("Standard input cannot be both the puzzles and --against.")
    published, kept, dropped = Puzzles(against, as_masyu=puzzles.as_masyu, beside=True), 0, 0

    def drop(entry: ml.Entry, original: ml.Entry) -> None:
        nonlocal dropped
        dropped += 1
        turned = "" if entry.grid.rows == original.grid.rows else ", rotated or reflected"
        note(f"{label_of(entry)} repeats {label_of(original)}{turned}")

    def firsts() -> Iterator[ml.Entry]:
        nonlocal kept
        for entry in curation.dedupe(progress(puzzles, "Read", puzzles.total), published, on_duplicate=drop):
            kept += 1
            yield entry

    write_puzzles(firsts(), format, output, puzzles.fail)
    note(f"Kept {counted(kept, 'puzzle')}, and dropped {counted(dropped, 'duplicate')}.")
    puzzles.failures += published.failures


COMMANDS = (verify, dedupe)
