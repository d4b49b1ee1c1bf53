"""masyu diagnose."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import masyu_logic as ml

from . import options
from .answers import UNSOUND, Answer, answer_each
from .board import board
from .errors import NEGATIVE, leave
from .inputs import Puzzles, warn_of_notes
from .output import binary_output
from .terminal import inert, note

# The command imports it as it runs: multiprocessing would slow the start of every other command.
if TYPE_CHECKING:
    from masyu_logic.curation import Diagnosis


@click.command(short_help="What is wrong with a puzzle, and how to mend it.")
@options.puzzles_argument
@click.option(
    "--mends", type=click.IntRange(0, 100), default=4, show_default=True, help="The most mends to offer."
)
@click.option(
    "--symmetry",
    type=click.Choice(ml.SYMMETRIES, case_sensitive=False),
    help="Offer only mends whose pearls match under a half turn or in a mirror, or whose positions alone "
    "match under a half turn.",
)
@options.rules_options
@options.language_option
@options.budget_option()
@options.time_limit_option
@options.json_option
@options.output_option
@options.jobs_option
def diagnose(
    puzzles: Puzzles, language: str, as_json: bool, output: Path | None, jobs: int, **settings: Any
) -> None:
    """Say why a puzzle has no solution, or where its solutions differ, and offer mends.

    Clashing pearls are shown in brackets, and each edge on which solutions differ as a question mark. Each
    mend comes with a link, which every command reads. Name the output .svg or .png for a picture. The exit
    status is 1 unless every puzzle has exactly one solution.

    \b
      masyu diagnose draft.txt
      masyu diagnose draft.txt --symmetry turn
      masyu diagnose draft.txt -o fault.png
    """
    from masyu_logic import curation, drawing

    suffix = output.suffix.lower() if output and not as_json else ""
    if suffix not in (".svg", ".png"):
        if suffix in (".csv", *options.FOREIGN_SUFFIXES):
            raise click.UsageError(f"This command writes text, JSON, SVG or PNG, not {suffix}.")
        as_json = as_json or options.suffix_format(output) == "json"
        answer_each(puzzles, partial(_answer, settings, language, as_json), as_json, jobs, output)
        return
    if not (entry := puzzles.only()):
        raise click.UsageError("A picture shows one puzzle, so give just one.")
    with binary_output(output) as file:
        found = curation.diagnose(entry.grid, **settings)
        picture = found.svg(language=language)
        file.write(drawing.png(picture) if suffix == ".png" else f"{picture}\n".encode())
    note(found.message.render(language))
    if found.status in UNSOUND:
        warn_of_notes(entry)
    if found.status != "unique":
        leave(NEGATIVE)


def _answer(settings: dict[str, Any], language: str, as_json: bool, entry: ml.Entry) -> Answer:
    from masyu_logic import curation

    found = curation.diagnose(entry.grid, **settings)
    warning = (
        "No mend was found."
        if found.status in ("ambiguous", "unsolvable") and settings["mends"] and not found.mends
        else None
    )
    shown = found.to_dict(language) if as_json else _text(found, language)
    return Answer(shown, found.status != "unique", warning, found.status)


def _text(found: "Diagnosis", language: str) -> str:
    lines = inert(found.tell(language), keep="\n").split("\n")
    if found.status in ("unique", "unknown"):
        return lines[0]
    # The mends are the last lines, one each.
    for from_end, mend in enumerate(reversed(found.mends), 1):
        lines[-from_end] += f"\n     {ml.dumps(mend.grid, 'puzzlink')}"
    return "\n".join([_picture(found), "", *lines])


def _picture(found: "Diagnosis") -> str:
    if found.status == "unsolvable":
        grid = found.grid
        # Backwards, so that where the last step contradicts an earlier one, the earlier is shown.
        for step in reversed(found.steps):
            grid = step.apply(grid)
        return board(grid, bracketed=sum(found.other_clashes, found.clash), faults=found.clash)
    grid, cells = found.settled, [cell for area in found.open_areas for cell in area]
    edges = {(cell, other) for cell in cells for other in grid.neighbours(cell) if cell < other}
    return board(grid.without_marks(grid.crosses), undecided=edges - {*grid.lines, *grid.crosses})


COMMANDS = (diagnose,)
