"""masyu pack."""

import os
from pathlib import Path
from typing import Any

import click

import masyu_logic as ml

from . import options
from .answers import label_of
from .inputs import Puzzles
from .terminal import counted, inert, note, progress_meter


@click.command(short_help="Write each puzzle's hints as a file that needs no engine.")
@options.puzzles_argument
@click.option(
    "-o",
    "--output",
    "folder",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to. Other files in it are kept.",
)
@click.option(
    "--language",
    "languages",
    multiple=True,
    default=["en"],
    metavar="TAGS",
    help=f"The languages to include, joined by commas: {', '.join(ml.LANGUAGES)}. "
    "The first is the pack's default.  [default: en]",
)
@click.option("--vectors", is_flag=True, help="Also write test vectors, for porting the reader.")
@click.option(
    "--study",
    is_flag=True,
    help="Make the page a jsPsych study, with the first puzzle for practice. npm fetches jsPsych once.",
)
@options.rules_options
@options.jobs_option
@options.budget_option()
def pack(puzzles: Puzzles, folder: Path, languages: tuple[str, ...], study: bool, **settings: Any) -> None:
    """Write a hint pack for each puzzle, as DIR/ID.json, with a page that plays them.

    A pack gives an explained hint from any position, finds mistakes and knows a win. A puzzle that does not
    have exactly one solution is reported and left out. The budget is for each hint.

    DIR can go on any static host as it is. For your own page, it has the reader pack.js, the element
    masyu-board.js and the jsPsych plugin plugin-masyu.js. An index.html that this command did not write
    is kept.

    \b
      masyu pack puzzles.csv -o public/hints
      masyu pack 1-20 --language ja,en --vectors -o hints
      masyu pack 1-7 --study -o study
    """
    from masyu_logic.packs import write_packs

    from ..site.study import begin_study, list_puzzles

    def warn(entry: ml.Entry) -> None:
        cause = "these techniques do not finish it within the budget, so its pack reveals some lines"
        note(inert(f"{label_of(entry)}: {cause}."))

    if any(
        os.path.isdir(name) and folder.resolve().is_relative_to(Path(name).resolve())
        for name in puzzles.arguments
    ):
        raise click.UsageError(f"{folder} is in an input folder, so the packs would be read as puzzles.")
    tags = [tag for value in languages for tag in value.split(",")]
    if study:
        begin_study(folder, lambda text: note(inert(text)))
    with progress_meter("Packed", puzzles.total) as update:
        packed = write_packs(
            puzzles,
            folder,
            languages=tags,
            on_error=puzzles.fail,
            on_progress=update,
            on_stuck=warn,
            **settings,
        )
    note(inert(f"Wrote {counted(len(packed), 'pack')} to {folder}."))
    if study:
        list_puzzles(folder, packed)
        note(inert(f"The study is {folder / 'index.html'}, and its design is in {folder / 'study.js'}."))


COMMANDS = (pack,)
