"""masyu book."""

from pathlib import Path
from typing import Any

import click

import masyu_logic as ml

from . import options
from .inputs import Puzzles
from .pictures import pdf_output, without_stale_level
from .terminal import note, progress_meter


@click.command(short_help="Make a book of puzzles as a PDF.")
@options.puzzles_argument
@click.option("--title", default="", metavar="TEXT", help="The book's title.  [default: Masyu]")
@click.option(
    "--subtitle", default="", metavar="TEXT", help="A line under it.  [default: the number of puzzles]"
)
@click.option("--author", default="", metavar="TEXT", help="The name on the title page.")
@click.option(
    "--chapters",
    default="level",
    show_default=True,
    metavar="COLUMN",
    help="Make chapters by level, by a column of your own, or none.",
)
@click.option("--sort", is_flag=True, help="Put each chapter in order of score, not in the order given.")
@click.option("--nudges", is_flag=True, help="Add a section that gives each puzzle's hardest step.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter", "a5", "6x9"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of a page. 6x9 is in inches.",
)
@click.option(
    "--binding",
    type=click.FloatRange(0, 30),
    default=6,
    show_default=True,
    metavar="MM",
    help="Millimetres to add to the inner margin.",
)
@options.output_option
@options.rules_options
@options.language_option
@options.jobs_option
@options.budget_option()
@options.time_limit_option
def book(puzzles: Puzzles, rules: ml.RuleSet, chapters: str, output: Path | None, **settings: Any) -> None:
    """Make a book: a title page, the rules, contents, chapters of puzzles numbered from 1, and solutions.

    Each puzzle is shown with its title, author and level. One that does not have exactly one solution is
    reported and left out.

    \b
      masyu book picks.csv --title "Sixty Loops" --nudges -o book.pdf
      masyu book club.csv --chapters author --paper a5 --binding 10 -o club.pdf
    """
    from masyu_logic import curation

    bad: list[Exception] = []

    def leave_out(error: Exception) -> None:
        bad.append(error)
        puzzles.fail(error)

    with pdf_output(output) as file, progress_meter("Checked", puzzles.total) as update:
        settings |= {"chapters": None if chapters.lower() == "none" else chapters, "on_progress": update}
        entries = (without_stale_level(rules, entry) for entry in puzzles)
        file.write(curation.book(entries, rules, on_error=leave_out, **settings))
    if bad:
        note("masyu diagnose shows what is wrong with a puzzle, and how to mend it.")


COMMANDS = (book,)
