"""Commands for studying a whole collection."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import click

import masyu_logic as ml

from ..service import rule_names
from . import options
from .inputs import Puzzles
from .output import write_json
from .research_tables import Report, aided_option, report_options, table_option
from .terminal import note, progress, say

_SHOWN_OF_AN_ABLATION = {
    "techniques": "technique name puzzles used_in unsolved harder same easier level_up mean_change",
    "puzzles": "technique uses effect level score level_without score_without hardest_without",
}
_SHOWN_OF_A_FIT = {
    "weights": "weight default fitted used_in",
    "puzzles": "observed fold default_score held_out_score fitted_score",
    "solvers": "solver observations effect",
}
_SHOWN_OF_STATS = {
    "techniques": "technique name cost used_in share steps hardest_in",
    "puzzles": "width height status score level hardest steps effort what_ifs",
}


def _entries(puzzles: Puzzles) -> Iterator[ml.Entry]:
    return progress(puzzles, "Rating", puzzles.total)


@click.command()
@options.puzzles_argument
@click.option(
    "--techniques",
    multiple=True,
    metavar="CODES",
    help="Take out only these, in turn.  [default: each of them]",
)
@table_option(*_SHOWN_OF_AN_ABLATION, help="One row a technique, or one for each puzzle and technique.")
@options.rules_options
@options.weights_option
@options.budget_option()
@options.time_limit_option
@options.jobs_option
@report_options
def ablate(
    puzzles: Puzzles, techniques: tuple[str, ...], table: str, report: Report, **settings: Any
) -> None:
    """Find what becomes unsolvable or harder without each technique.

    \b
      masyu ablate 1-200
      masyu ablate puzzles.jsonl --techniques EL,IO --table puzzles --csv
    """
    from masyu_logic import research

    codes = rule_names.codes(techniques) or None
    found = research.ablate(_entries(puzzles), techniques=codes, on_error=puzzles.fail, **settings)
    report.write(getattr(found, table), _SHOWN_OF_AN_ABLATION[table])


@click.command()
@options.puzzles_argument
@click.option("--times", metavar="COLUMN", help="The column of solving times.  [default: seconds or time]")
@click.option("--grades", metavar="COLUMN", help="The column of grades, instead.  [default: grade]")
@click.option("--solvers", metavar="COLUMN", help="The column of solvers' names, to fit a term for each.")
@aided_option
@click.option(
    "--folds",
    type=click.IntRange(min=2),
    help="For cross-validation.  [default: 5, or fewer for a small study]",
)
@table_option(*_SHOWN_OF_A_FIT, help="Report one row a weight, an observation or a solver.")
@options.seed_option()
@options.rules_options
@options.budget_option()
@options.time_limit_option
@options.jobs_option
@partial(report_options, chooses_by_suffix=False)
def fit(puzzles: Puzzles, table: str, report: Report, **settings: Any) -> None:
    """Fit the weight table to solving times or grades.

    The report is printed, and --output gets the weights, as a file that --weights reads.

    \b
      masyu fit times.csv -o weights.json
      masyu rank puzzles.jsonl --weights weights.json
    """
    from masyu_logic import research

    options.at_most_one(times=settings["times"], grades=settings["grades"])
    if table == "solvers" and not settings["solvers"]:
        raise click.UsageError("--table solvers needs --solvers COLUMN.")
    if report.path and options.suffix_format(report.path) == "csv":
        raise click.UsageError("--output gets the weights, as JSON. For the report, use --csv > FILE.")
    read = count()
    entries = (entry for entry, _ in zip(_entries(puzzles), read, strict=False))
    found = research.fit(entries, on_error=puzzles.fail, **settings)
    if puzzles.has_games:
        unused = (
            "practice, copies or unsolved" if settings["aided"] else "practice, copies, unsolved or aided"
        )
        note(
            f"Fitted to {len(found.puzzles):,} of {next(read):,} games. Any that were {unused} are left out."
        )
    if report.path:
        write_json([dict(found.weights)], report.path)
    shows_report = str(report.path) != "-"
    if shows_report:
        report._replace(path=None).write(
            found.table if table == "weights" else getattr(found, table), _SHOWN_OF_A_FIT[table]
        )
    (say if shows_report and report.is_for_people else note)(
        f"Cross-validated rank correlation: {found.correlation:.3f} with fitted weights, "
        f"{found.default_correlation:.3f} with the defaults."
    )


def _plot_file(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    """Refuse now what would otherwise fail only after the whole collection was rated."""
    if path is None:
        return None
    from masyu_logic import research

    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise click.BadParameter(f"{path.name!r} does not end in .png, .svg or .pdf")
    if not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {str(path.parent)!r}")
    research.stats([]).figure()  # raises if the extra is missing
    return path


@click.command()
@options.puzzles_argument
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_plot_file,
    help="Draw the score distribution and technique use in this .png, .svg or .pdf file.",
)
@table_option(*_SHOWN_OF_STATS, help="One row a technique, or one a puzzle.")
@options.rules_options
@options.weights_option
@options.budget_option()
@options.time_limit_option
@options.jobs_option
@report_options
def stats(puzzles: Puzzles, plot: Path | None, table: str, report: Report, **settings: Any) -> None:
    """Sum up a collection's scores and technique use.

    \b
      masyu stats 1-1000 --plot catalogue.png
      masyu stats puzzles.jsonl --table puzzles --csv
    """
    from masyu_logic import research

    found = research.stats(_entries(puzzles), on_error=puzzles.fail, **settings)
    if plot:
        found.plot(plot)
    report.write(getattr(found, table), _SHOWN_OF_STATS[table])
    if report.is_for_people:
        for level in (*ml.LEVELS, None):
            if scores := [row["score"] for row in found.puzzles if row["level"] == level]:
                spread = f", scores {min(scores)} to {max(scores)}" if level else ""
                note(f"{level or 'unrated'}: {len(scores):,} of {len(found.puzzles):,}{spread}")
