"""The curator's commands: rate, rank, verify and dedupe."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

import masyu_logic as ml

from . import options
from .answers import Answer, about, answer_each, label_of, labelled, name_of, swap_warning, warn
from .board import outcome_text, two_solutions
from .errors import NEGATIVE, leave
from .exports import target_format, target_options, write_puzzles
from .inputs import Puzzles, place_of
from .output import line_output, text_output, write_lines
from .terminal import counted, note, progress, progress_meter, table

# The commands import it as they run: multiprocessing would slow the start of every other command.
if TYPE_CHECKING:
    from masyu_logic.curation import Audit, Ranked

_COUNTED_AS = {
    "unique": "with one solution",
    "ambiguous": "with several solutions",
    "unsolvable": "with no solution",
    "unknown": "beyond the budget",
    "stuck": "beyond the rules or the budget",
}


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[key]:,} {words}" for key, words in _COUNTED_AS.items() if counts[key])


@click.command(short_help="A puzzle's score and level.")
@options.puzzles_argument
@click.option("--explain", is_flag=True, help="Say why it has this score, and show its hardest moment.")
@options.rules_options
@options.weights_option
@options.budget_option
@options.time_limit_option
@options.json_option
@options.output_option
@options.jobs_option
def rate(
    puzzles: Puzzles,
    explain: bool,
    rules: ml.RuleSet,
    weights: Mapping[str, float],
    budget: int,
    time_limit: float | None,
    as_json: bool,
    output: Path | None,
    jobs: int,
) -> None:
    """Rate each puzzle by the reasoning that it needs. Lines and crosses are ignored.

    \b
      masyu rate puzzle.txt --explain
    """
    ask = partial(_rate, rules, weights, budget, time_limit, explain, as_json)
    answer_each(puzzles, ask, as_json, jobs, output)


def _rate(
    rules: ml.RuleSet,
    weights: Mapping[str, float],
    budget: int,
    time_limit: float | None,
    explain: bool,
    as_json: bool,
    entry: ml.Entry,
) -> Answer:
    rating = ml.rate(entry.grid, rules, weights, budget=budget, time_limit=time_limit)
    position = rating.hardest_position if explain else None
    hardest = ml.hint(position, rules, budget=budget, time_limit=time_limit) if position else None
    swapped = swap_warning(entry.grid) if rating.status == "unsolvable" else None
    if as_json:
        data = rating.to_dict()
        if explain:
            data["explanation"] = rating.explain()
            data["hardest_position"] = position.to_dict() if position else None
            data["hardest_hint"] = hardest.to_dict() if hardest else None
        return Answer(data, warning=swapped)
    if rating.score is None:
        return Answer(f"Not rated. {swapped}" if swapped else rating.explain())
    text = f"{rating.level}, score {rating.score}"
    if position and hardest:
        moment = outcome_text(position, hardest)
        text = f"{text}\n\n{rating.explain()}\n\nThe hardest moment, with its move made:\n\n{moment}"
    return Answer(text)


@click.command(short_help="Sort a collection by difficulty.")
@options.puzzles_argument
@options.filter_options
@click.option(
    "--needs",
    multiple=True,
    metavar="CODES",
    help="Keep the puzzles that go unsolved at their own level without each of these techniques.",
)
@options.rules_options
@options.weights_option
@options.budget_option
@options.time_limit_option
@options.json_option
@options.csv_option
@options.output_option
@options.jobs_option
def rank(
    puzzles: Puzzles,
    levels: tuple[str, ...],
    sizes: tuple[tuple[int, int], ...],
    needs: tuple[str, ...],
    rules: ml.RuleSet,
    weights: Mapping[str, float],
    budget: int,
    time_limit: float | None,
    as_json: bool,
    as_csv: bool,
    output: Path | None,
    jobs: int,
) -> None:
    """Rate a collection and list it, easiest first, with unrated puzzles last.

    The CSV and the JSON Lines keep your own columns, and read back as the same puzzles. An output file's
    suffix chooses between them.

    \b
      masyu rank book.csv -o ranked.csv
      masyu rank puzzles/ --level medium --size 10 --needs IO
    """
    from masyu_logic import curation

    format = target_format(as_json, as_csv, output)

    def ranked() -> list["Ranked"]:
        with progress_meter("Rated", None if sizes else puzzles.total) as update:
            return curation.rank(
                puzzles, rules, weights, levels=levels, sizes=sizes, needs=options.codes(needs),
                budget=budget, time_limit=time_limit, jobs=jobs, on_error=puzzles.fail, on_progress=update,
            )  # fmt: skip

    # The output is opened first, so that a path that cannot be written does not waste the whole batch.
    if format in ("csv", "json"):
        with text_output(output) as file:
            ranking = ranked()
            renamed = curation.write_ranking(ranking, file, "csv" if format == "csv" else "json")
        for name, written in renamed.items():
            note(f"Your {name!r} is kept as it is; the ranking's is written as {written!r}.")
    else:
        with line_output(output) as write:
            ranking = ranked()
            for line in _ranking_table(ranking) if ranking else ():
                write(line)
    _summarise(ranking)


def _ranking_table(ranking: Sequence["Ranked"]) -> Iterator[str]:
    def row(number: int, entry: ml.Entry, rating: ml.Rating) -> tuple[object, ...]:
        size, parts = f"{entry.grid.width}x{entry.grid.height}", rating.parts
        hardest, steps = (parts.hardest, parts.steps) if parts else (None, None)
        level = rating.level or rating.status
        return (
            number,
            rating.score,
            level,
            size,
            hardest,
            steps,
            name_of(entry) or entry.grid.id,
            place_of(entry),
        )

    rows = (row(number, ranked.entry, ranked.rating) for number, ranked in enumerate(ranking, 1))
    return table(("#", "score", "level", "size", "hardest", "steps", "puzzle", "from"), rows)


def _summarise(ranking: Sequence["Ranked"]) -> None:
    unrated = [ranked for ranked in ranking if ranked.rating.score is None]
    for ranked in unrated:
        if ranked.rating.status == "unsolvable":
            warn(ranked.entry, swap_warning(ranked.entry.grid))
    if unrated:
        note(f"Not rated: {_tally(Counter(ranked.rating.status for ranked in unrated))}.")
    if not ranking:
        note("No puzzle matches.")


@click.command(short_help="None, one or several solutions?")
@options.puzzles_argument
@click.option("--removable", is_flag=True, help="List the pearls that a unique puzzle could do without.")
@click.option("-q", "--quiet", is_flag=True, help="Leave out the puzzles that have exactly one solution.")
@options.budget_option
@options.time_limit_option
@options.json_option
@options.output_option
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

    The exit status is 1 unless every puzzle has exactly one.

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
            if quiet and found.verdict.status == "unique":
                continue
            if as_json:
                yield json.dumps(found.to_dict() | ({} if only else {"entry": about(found.entry)}))
            else:
                text = _audit_text(found, removable)
                yield text if only else labelled(found.entry, text)

    write_lines(lines(), output)
    if counts and not only:
        note(f"{counted(counts.total(), 'puzzle')}: {_tally(counts)}.")
    if counts.total() != counts["unique"]:
        puzzles.finish()
        leave(NEGATIVE)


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
    published, kept, dropped = Puzzles(against), 0, 0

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


COMMANDS = (rate, rank, verify, dedupe)
