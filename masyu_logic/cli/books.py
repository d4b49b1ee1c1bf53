"""masyu book."""

import os
import re
from pathlib import Path
from typing import Any

import click

import masyu_logic as ml

from . import options
from .inputs import Puzzles
from .pictures import pdf_output, without_stale_level
from .protection import also_read
from .terminal import note, progress_meter


class _Paper(click.Choice[str]):
    """The names are offered for completion, but the library takes any size."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return value


def _file_or_text(context: click.Context, option: click.Parameter, value: str) -> Path | str:
    """What looks like a file's name is one, so that a slip in it is not printed in the book."""
    if os.path.isfile(value) or re.fullmatch(r"(?i)[^©\n]*\.(txt|md|rtf|docx?|odt|pdf)|[\w.~-]*/\S+", value):
        also_read().append(value)
        return Path(value)
    return value


@click.command(short_help="Make a book of puzzles as a PDF.")
@options.puzzles_argument
@click.option("--title", default="", metavar="TEXT", help="The book's title.  [default: Masyu]")
@click.option(
    "--subtitle", default="", metavar="TEXT", help="A line under it.  [default: the number of puzzles]"
)
@click.option("--author", default="", metavar="TEXT", help="The name on the title page.")
@click.option(
    "--copyright",
    default="",
    callback=_file_or_text,
    metavar="FILE|TEXT",
    help="The text of the copyright page.",
)
@click.option(
    "--foreword", default="", callback=_file_or_text, metavar="FILE|TEXT", help="The text of a foreword."
)
@click.option(
    "--chapters",
    default="level",
    show_default=True,
    metavar="COLUMN",
    help="Make chapters by level, by a column of your own, or none.",
)
@click.option("--sort", is_flag=True, help="Put each chapter in order of score, not in the order given.")
@click.option("--fill", is_flag=True, help="Move a puzzle up a few places where that fills a gap on a page.")
@click.option(
    "--turn/--no-turn",
    default=True,
    show_default=True,
    help="Give a wide board a quarter turn if its cells would be under 5 mm.",
)
@click.option("--nudges", is_flag=True, help="Add pictures of where to look for each puzzle's hardest step.")
@click.option(
    "--paper",
    type=_Paper(["a4", "letter", "a5", "6x9"]),
    default="a4",
    show_default=True,
    metavar="SIZE",
    help="The trim size: a4, letter, a5, 6x9, or any other, as in 5.5x8.5in or 170x240mm.",
)
@click.option(
    "--binding",
    type=click.FloatRange(0, 30),
    default=6,
    show_default=True,
    metavar="MM",
    help="Millimetres to add to the inner margin.",
)
@click.option(
    "--print-ready",
    is_flag=True,
    help="Embed every letter, leave out links and bookmarks, and pad to a multiple of four pages.",
)
@click.option(
    "--font",
    "fonts",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False),
    metavar="FILE",
    help="A TrueType or OpenType font to use for the letters that it has. Repeat it for more.",
)
@options.output_option
@options.rules_options
@options.language_option
@options.jobs_option
@options.budget_option()
@options.time_limit_option
def book(puzzles: Puzzles, rules: ml.RuleSet, chapters: str, output: Path | None, **settings: Any) -> None:
    """Make a book: front matter, the rules, chapters of puzzles numbered from 1, and solutions.

    Each puzzle is shown with its title, author and level. One that does not have exactly one solution is
    reported and left out.

    \b
      masyu book picks.csv --title "Sixty Loops" --nudges -o book.pdf
      masyu book club.csv --chapters author --paper a5 --binding 10 -o club.pdf
      masyu book picks.csv --paper 7x10in --copyright rights.txt --fill --print-ready -o inside.pdf
    """
    from masyu_logic import curation

    bad: list[Exception] = []
    also_read().extend(settings["fonts"])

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
