"""Commands for studying one solve at a time. The library's research package is loaded only when they run."""

from functools import partial
from typing import TYPE_CHECKING, Any

import click

import masyu_logic as ml

from . import options
from .board import board, two_solutions
from .errors import NEGATIVE, leave
from .inputs import Puzzles, place_of
from .output import write_json, write_lines
from .research_collections import ablate, fit, stats
from .research_models import choices, discover, fit_choices, plugins, skills
from .research_tables import (
    POLICY,
    Report,
    aided_option,
    policies_option,
    policy_named,
    report_options,
    table_option,
)
from .terminal import counted, inert, note

if TYPE_CHECKING:
    from masyu_logic.research import Explanation, Table

_SHOWN_OF_A_REPLAY = {
    "moves": "move edge verdict technique also steps continues aided on_offer distance",
    "profile": "technique name uses share moves leaps offered median_seconds",
    "summary": "moves deduced leap unforced wrong erased aided explained hardest",
}


@click.command()
@options.puzzles_argument
@click.option(
    "--policy",
    type=POLICY,
    callback=lambda ctx, param, name: policy_named(name),
    metavar="POLICY",
    default="easiest",
    show_default=True,
    help="Which deduction on offer to take: easiest, nearest, random, likely, or a file from fit-choices.",
)
@options.seed_option()
@options.rules_options
@options.budget_option()
@options.time_limit_option
@options.jobs_option
@report_options
def trace(puzzles: Puzzles, policy: tuple[str, Any], jobs: int, report: Report, **settings: Any) -> None:
    """List every step of a solve, one row a step.

    A row has the step's technique, cost, place and chain length, the earlier steps it depends on, and how
    many deductions were on offer.

    \b
      masyu trace 250
      masyu trace 1-100 --policy random --seed 3 --csv -o steps.csv
    """
    from masyu_logic import research

    tables, (name, key) = [], policy
    for entry, steps in puzzles.map(partial(research.trace, policy=key, **settings), "Tracing", jobs):
        for row in steps:
            row["policy"] = name
        tables.append(steps)
        if not steps or steps[0]["status"] != "solved":
            ending = (
                f"ends {steps[0]['status']} after {counted(len(steps), 'step')}" if steps else "has no step"
            )
            note(f"{place_of(entry) or entry.grid.id}: the trace {ending}.")
    shown = "step technique cost focus chain_length on_offer distance depends_on"
    report.write(research.Table.concat(tables), shown)


@click.command()
@options.puzzle_argument
@click.argument("edge")
@options.rules_options
@options.budget_option()
@options.time_limit_option
@options.language_option
@report_options
def why(entry: ml.Entry, edge: str, language: str, report: Report, **settings: Any) -> None:
    """Prove one edge, or show that it is not forced.

    EDGE is two neighbouring cells. The exit status is 1 unless there is a proof.

    \b
      masyu why 250 r3c4-r3c5
    """
    from masyu_logic import research

    answer = research.why(entry, edge, **settings)
    if report.as_json:
        write_json([answer.to_dict(language)], report.path)
    elif report.as_csv:
        report.write(answer.table, "")
    else:
        write_lines([_picture(answer), "", inert(answer.tell(language=language), keep="\n")], report.path)
    if not answer.proved:
        leave(NEGATIVE)


def _picture(answer: "Explanation") -> str:
    if answer.solutions:
        return two_solutions(answer.solutions)
    grid = answer.grid
    for step in answer.steps:
        grid = step.apply(grid)
    made = [edge for step in answer.steps for edge in step.lines + step.crosses]
    return board(grid, focus=answer.edge, cited=made, new=[answer.edge] if answer.proved else [])


def _replayed(log: ml.Entry, table: str, **settings: Any) -> "Table":
    from masyu_logic import research

    # The batch reports each failure with its place, so the error need not name it again.
    try:
        wanted: Table = getattr(research.replay(log, **settings), table)
    except ml.ParseError as error:
        raise ValueError(error.reason) from None
    return wanted


@click.command()
@options.puzzles_argument
@table_option(*_SHOWN_OF_A_REPLAY, help="One row a move, a technique of each solve, or a solve.")
@policies_option
@aided_option
@click.option(
    "--quick",
    is_flag=True,
    help="Count look-aheads as on offer only where nothing cheaper is. Several times faster.",
)
@options.seed_option()
@options.rules_options
@options.budget_option()
@options.time_limit_option
@options.jobs_option
@report_options
def replay(puzzles: Puzzles, table: str, jobs: int, report: Report, **settings: Any) -> None:
    """Explain recorded solves, move by move.

    A log is a collection entry with "moves", a saved game, or a trial in a jsPsych export. Each move is
    deduced, a leap, unforced, wrong or erased.

    \b
      masyu replay solves.jsonl --csv -o moves.csv
      masyu replay solves.jsonl --table profile
    """
    from masyu_logic import research

    tables = [rows for _, rows in puzzles.map(partial(_replayed, table=table, **settings), "Replaying", jobs)]
    if not tables:
        raise ValueError("no log could be replayed")
    scores = [f"predicted_{name}" for name in settings["policies"] if table == "summary"]
    report.write(research.Table.concat(tables), [*_SHOWN_OF_A_REPLAY[table].split(), *scores])


COMMANDS = (trace, why, replay, skills, choices, fit_choices, discover, ablate, fit, stats, plugins)
