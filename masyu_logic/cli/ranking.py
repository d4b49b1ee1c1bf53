"""The commands about difficulty: rate, rank and ramp."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import masyu_logic as ml

from ..service import rule_names
from . import options
from .answers import UNSOUND, Answer, answer_each, name_of, swap_warning, tally, warn
from .board import outcome_text
from .exports import target_format
from .inputs import Puzzles, place_of, warn_of_notes
from .output import line_output, text_output
from .terminal import note, progress_meter, table

# The commands import it as they run: multiprocessing would slow the start of every other command.
if TYPE_CHECKING:
    from masyu_logic.curation import Ranked


@click.command(short_help="A puzzle's score and level.")
@options.puzzles_argument
@click.option("--explain", is_flag=True, help="Say why it has this score, and show its hardest moment.")
@options.language_option
@options.rules_options
@options.weights_option
@options.budget_option()
@options.time_limit_option
@options.answer_options
@options.jobs_option
def rate(
    puzzles: Puzzles,
    explain: bool,
    language: str,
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
    ask = partial(_rate, rules, weights, budget, time_limit, explain, language, as_json)
    answer_each(puzzles, ask, as_json, jobs, output)


def _rate(
    rules: ml.RuleSet,
    weights: Mapping[str, float],
    budget: int,
    time_limit: float | None,
    explain: bool,
    language: str,
    as_json: bool,
    entry: ml.Entry,
) -> Answer:
    rating = ml.rate(entry.grid, rules, weights, budget=budget, time_limit=time_limit)
    position = rating.hardest_position if explain else None
    hardest = rating.hardest_hint(rules, budget=budget, time_limit=time_limit) if position else None
    swapped = swap_warning(entry.grid) if rating.status == "unsolvable" else None
    if as_json:
        data = rating.to_dict()
        if explain:
            data["explanation"] = rating.explain(language)
            data["hardest_position"] = position.to_dict() if position else None
            data["hardest_hint"] = hardest.to_dict(language) if hardest else None
        return Answer(data, warning=swapped, status=rating.status)
    if rating.score is None:
        return Answer(f"Not rated. {swapped}" if swapped else rating.explain(language), status=rating.status)
    text = f"{rating.level}, score {rating.score}"
    if position and hardest:
        moment = outcome_text(position, hardest, language=language)
        text = "\n\n".join(
            [text, rating.explain(language), ml.Message("rating.moment").render(language), moment]
        )
    return Answer(text)


def _ranking_options(command: options.Callback) -> options.Callback:
    needs = click.option(
        "--needs",
        multiple=True,
        metavar="CODES",
        help="Keep the puzzles that go unsolved at their own level without each of these techniques.",
    )
    skip = click.option(
        "--skip",
        multiple=True,
        metavar="FLAGS",
        help="Leave out the puzzles with any of these flags: dull, bottleneck, hard_start, needless_pearls, "
        "or flagged for all four.",
    )
    for option in reversed((
        options.puzzles_argument, options.filter_options, needs, skip, options.rules_options,
        options.weights_option, options.budget_option(), options.time_limit_option, options.json_option,
        options.csv_option, options.output_option, options.language_option, options.jobs_option,
    )):  # fmt: skip
        command = option(command)
    return command


@click.command(short_help="Sort a collection by difficulty.")
@_ranking_options
def rank(**given: Any) -> None:
    """Rate a collection and list it, easiest first, with unrated puzzles last.

    The CSV and the JSON Lines keep your own columns, and read back as the same puzzles. An output file's
    suffix chooses between them. Name it .html for a review sheet: one page of pictures, charts and flags,
    which sorts, filters and compares the puzzles.

    \b
      masyu rank submissions.xlsx -o sheet.html
      masyu rank book.csv -o ranked.csv
      masyu rank puzzles/ --level medium --size 10 --needs TE
    """
    _list_ranked(None, **given)


@click.command(short_help="Pick puzzles that rise evenly in difficulty.")
@click.option("--count", type=click.IntRange(min=1), required=True, help="How many puzzles to pick.")
@_ranking_options
def ramp(count: int, **given: Any) -> None:
    """Pick puzzles that rise evenly from the collection's lowest score to its highest.

    Repeats and unrated puzzles are passed over. Where there is a choice, each pick is close in size to the
    one before and has a different hardest technique. The filters and the output are those of rank.

    \b
      masyu ramp heap.csv --count 60 --skip flagged -o picks.csv
      masyu ramp 1-1000 --count 12 --level easy --level medium --size 10
    """
    _list_ranked(count, **given)


def _list_ranked(
    count: int | None,
    puzzles: Puzzles,
    needs: tuple[str, ...],
    skip: tuple[str, ...],
    language: str,
    as_json: bool,
    as_csv: bool,
    output: Path | None,
    **given: Any,
) -> None:
    """The whole ranking, or a ramp of so many puzzles."""
    from masyu_logic import curation

    is_page = output and output.suffix.lower() in (".html", ".htm") and not (as_json or as_csv)
    format = "html" if is_page else target_format(as_json, as_csv, output)
    given["skip"] = [name.lower().replace("-", "_") for value in skip for name in rule_names.split(value)]
    whole = not (count or needs or skip or given["levels"] or given["sizes"])

    def ranked() -> list["Ranked"]:
        with progress_meter("Rated", None if given["sizes"] else puzzles.total) as update:
            given.update(needs=rule_names.codes(needs), on_error=puzzles.fail, on_progress=update)
            return curation.ramp(puzzles, count, **given) if count else curation.rank(puzzles, **given)

    # The output is opened first, so that a path that cannot be written does not waste the whole batch.
    if format == "html":
        errors: list[Exception] = []
        puzzles.on_failure = errors.append
        settings = {name: given[name] for name in ("rules", "budget", "time_limit", "jobs")}
        with text_output(output) as file:
            ranking = ranked()
            with progress_meter("Drawn", len(ranking)) as update:
                settings |= {"errors": errors, "on_error": puzzles.fail, "on_progress": update}
                file.write(
                    curation.review_sheet(ranking, title=_heading(puzzles), language=language, **settings)
                )
    elif format in ("csv", "json"):
        with text_output(output, rewrites=whole) as file:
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
    if count and not skip and (flagged := sum(bool(pick.flags) for pick in ranking)):
        note(f"Flagged: {flagged:,} of the picks. To leave such puzzles out, add --skip flagged.")


def _heading(puzzles: Puzzles) -> str:
    return ", ".join(Path(argument).name for argument in puzzles.arguments[:3] if os.path.exists(argument))


def _ranking_table(ranking: Sequence["Ranked"]) -> Iterator[str]:
    def row(number: int, ranked: "Ranked") -> tuple[object, ...]:
        entry, rating = ranked.entry, ranked.rating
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
            " ".join(ranked.flags or ()),
        )

    rows = (row(number, ranked) for number, ranked in enumerate(ranking, 1))
    return table(("#", "score", "level", "size", "hardest", "steps", "puzzle", "from", "flags"), rows)


def _summarise(ranking: Sequence["Ranked"]) -> None:
    unrated = [ranked for ranked in ranking if ranked.rating.score is None]
    for ranked in unrated:
        if ranked.rating.status == "unsolvable":
            warn(ranked.entry, swap_warning(ranked.entry.grid))
        if ranked.rating.status in UNSOUND:
            warn_of_notes(ranked.entry)
    if unrated:
        note(f"Not rated: {tally(Counter(ranked.rating.status for ranked in unrated))}.")
    if not ranking:
        note("No puzzle matches.")


COMMANDS = (rate, rank, ramp)
