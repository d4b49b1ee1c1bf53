"""Commands that learn from a collection: a model of a solver's choices, and new techniques."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import masyu_logic as ml

from . import options
from .inputs import Puzzles
from .output import text_output, write_json, write_lines
from .research_tables import Report, aided_option, policies_option, report_options, table_option
from .terminal import counted, inert, note, progress, progress_meter, say

if TYPE_CHECKING:
    from masyu_logic.research import Table

_SHOWN_OF_CHOICES = "move taken technique marks cost distance gap continues premises age"
_SHOWN_OF_SKILLS = (
    "solver technique occasions taken rate rate_low rate_high median_seconds seconds_low seconds_high"
)
_SHOWN_OF_A_FIT = {
    "coefficients": "term estimate low high offers",
    "accuracy": "policy top_one top_three log_likelihood",
}


def _choices(log: ml.Entry, **settings: Any) -> "Table":
    from masyu_logic import research

    # The batch reports each failure with its place, so the error need not name it again.
    try:
        return research.choices(log, **settings)
    except ml.ParseError as error:
        raise ValueError(error.reason) from None


@click.command(short_help="List the moves on offer at each choice of recorded solves.")
@options.puzzles_argument
@aided_option
@options.rules_options
@options.budget_option()
@options.time_limit_option
@options.jobs_option
@report_options
def choices(puzzles: Puzzles, jobs: int, report: Report, **settings: Any) -> None:
    """List the moves on offer at each choice of recorded solves, one row a move.

    The CSV loads into a conditional logit: "taken" is the outcome, and "choice" the stratum.

    \b
      masyu choices solves.jsonl -o choices.csv
    """
    tables = puzzles.map(partial(_choices, **settings), "Replaying", jobs)
    report.write_all((table for _, table in tables), _SHOWN_OF_CHOICES, "no log could be replayed")


@click.command("fit-choices", short_help="Fit a model of which move a solver makes next.")
@options.puzzles_argument
@click.option(
    "--folds", type=click.IntRange(min=2), default=5, show_default=True, help="For cross-validation."
)
@table_option(*_SHOWN_OF_A_FIT, help="With --csv or --json: one row a term, or one a policy.")
@policies_option
@aided_option
@options.seed_option()
@options.rules_options
@options.budget_option()
@options.time_limit_option
@options.jobs_option
@partial(report_options, chooses_by_suffix=False)
def fit_choices(puzzles: Puzzles, table: str, report: Report, **settings: Any) -> None:
    """Fit a model of which move a solver makes next, and cross-validate it by puzzle.

    The report is printed, and --output gets the model, as a file that --policy reads.

    \b
      masyu fit-choices solves.jsonl -o model.json
      masyu replay others.jsonl --policy model.json --table summary
    """
    from masyu_logic import research

    if report.path and options.suffix_format(report.path) == "csv":
        raise click.UsageError("--output gets the model, as JSON. For the report, use --csv > FILE.")
    logs = progress(puzzles, "Replaying", puzzles.total)
    found = research.fit_choices(logs, on_error=puzzles.fail, **settings)
    if report.path:
        with text_output(report.path) as file:
            found.save(file)
    shows_report, screen = str(report.path) != "-", report._replace(path=None)
    if shows_report and report.is_for_people:
        for name, shown in _SHOWN_OF_A_FIT.items():
            screen.write(getattr(found, name), shown)
            say()
    elif shows_report:
        screen.write(getattr(found, table), "")
    total = found.accuracy[0]
    (say if shows_report and report.is_for_people else note)(
        f"{counted(total['choices'], 'choice')} in {counted(total['solves'], 'solve')}. The fitted model "
        f"predicts {total['top_one']:.1%} of them on puzzles that it was not fitted to."
    )


@click.command(short_help="Say which techniques each solver uses, and how quickly.")
@options.puzzles_argument
@click.option(
    "--solvers", metavar="COLUMN", help="The column of solvers' names.  [default: participant, or the like]"
)
@options.rules_options
@options.budget_option()
@options.time_limit_option
@options.jobs_option
@report_options
def skills(puzzles: Puzzles, report: Report, **settings: Any) -> None:
    """Say which techniques each solver uses, and how quickly, one row for each solver and technique.

    A row says how often the technique was the only easy way on, how often it was then taken unaided, and how
    long that took, with 95% intervals. Plain output leaves out the techniques that never came up.

    \b
      masyu skills results/ -o skills.csv
      masyu skills export.csv --solvers PROLIFIC_PID
    """
    from masyu_logic import research

    found = research.skills(progress(puzzles, "Replaying", puzzles.total), on_error=puzzles.fail, **settings)
    if not found:
        raise ValueError("no log could be replayed, practice trials aside")
    if report.is_for_people:
        found = research.Table(found.columns, tuple(row for row in found if row["occasions"]))
    report.write(found, _SHOWN_OF_SKILLS)


@click.command(short_help="Find the what-ifs that recur, as new techniques.")
@options.puzzles_argument
@click.option(
    "--limit", type=click.IntRange(1, 200), default=20, show_default=True, help="The most patterns to report."
)
@click.option(
    "--min-count",
    type=click.IntRange(min=1),
    default=2,
    show_default=True,
    help="How often a shape must occur.",
)
@click.option(
    "--pictures",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Draw each pattern and its first example here, as SVG.",
)
@options.rules_options
@options.budget_option()
@options.time_limit_option
@options.jobs_option
@report_options
def discover(puzzles: Puzzles, pictures: Path | None, report: Report, **settings: Any) -> None:
    """Find the what-ifs that recur in a collection, and turn the local ones into patterns.

    The text that it writes is a file of patterns, most useful first, which --rules reads.

    \b
      masyu discover puzzles.jsonl -o found.txt
      masyu solve 900 --rules standard,found.txt
      masyu discover 601-800 --rules classic --limit 5
    """
    from masyu_logic import drawing, research
    from masyu_logic.files import text_target

    if pictures:
        pictures.mkdir(exist_ok=True)
    with ExitStack() as stack:
        meters: list[Callable[[int], None]] = []

        def on_progress(done: int, total: int) -> None:
            if not meters:
                meters.append(stack.enter_context(progress_meter("Trying the patterns", total)))
            meters[0](done)

        entries = progress(puzzles, "Solving", puzzles.total)
        found = research.discover(entries, on_error=puzzles.fail, on_progress=on_progress, **settings)
    if report.as_json:
        write_json([found.to_dict()], report.path)
    elif report.as_csv:
        report.write(found.table, "")
    else:
        write_lines(map(inert, str(found).splitlines()), report.path)
    for candidate in found if pictures else ():
        bare, real = candidate.rule.example, candidate.examples[0]
        for suffix, grid, step in (("", bare.grid, bare.steps[0]), ("-example", real.grid, real.step)):
            with text_target(Path(pictures or "", f"{candidate.rule.code}{suffix}.svg")) as file:
                file.write(drawing.svg(grid, hint=step, key=True))
    if not found:
        note("No local what-if recurs, so there is no pattern.")
    if unfinished := found.summary[0]["unfinished"]:
        note(f"The rules and the budget did not finish {counted(unfinished, 'puzzle')}.")


@click.command(short_help="List the installed plug-in rules.")
@report_options
def plugins(report: Report) -> None:
    """List the installed plug-in rules, by the names that --rules and serve --plugin take."""
    from masyu_logic import research

    found = research.plugins()
    if found or not report.is_for_people:
        report.write(found, "plugin technique name cost package error")
    else:
        note("No plug-in is installed.")
