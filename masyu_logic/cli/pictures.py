"""masyu render and masyu print."""

import shlex
import sys
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import attrs
import click

import masyu_logic as ml

from . import options
from .errors import NEGATIVE, leave
from .inputs import Puzzles, place_of, warn_of_notes
from .output import binary_output
from .terminal import note, progress

if TYPE_CHECKING:
    from masyu_logic.drawing import Printable

_MOST_FRESH = 10_000


@click.command()
@options.puzzle_argument
@click.option("--hint", "with_hint", is_flag=True, help="Show the next move, or the marks to take back.")
@click.option(
    "--depth",
    type=click.IntRange(1, 3),
    help="How much of the hint: 1 where to look, 2 why, 3 the move. Implies --hint.  [default: 3]",
)
@click.option(
    "--frame",
    "number",
    type=click.IntRange(min=1),
    metavar="N",
    help="Show only this frame of the hint, from 1, with its sentence. Implies --hint.",
)
@click.option("--lines-only", is_flag=True, help="Choose a hint that draws a line. Implies --hint.")
@click.option("--mistakes", is_flag=True, help="Show the marks to take back, if there are any.")
@click.option("--solution", is_flag=True, help="Draw a solution in place of the marks.")
@click.option("--shading", is_flag=True, help="Tint the inside of the loop, as far as the marks settle it.")
@click.option("--caption/--no-caption", default=True, help="Put a key and the hint's words under the board.")
@click.option("--coordinates/--no-coordinates", default=True, help="Name the rows and columns on the rim.")
@click.option(
    "--cell-size", type=click.IntRange(4, 400), help="In pixels.  [default: 40 for SVG, 80 for PNG]"
)
@click.option(
    "--to",
    "kind",
    type=click.Choice(["svg", "png"], case_sensitive=False),
    help="The kind of picture.  [default: by the file's ending, else svg]",
)
@options.output_option
@options.rules_options
@options.language_option
@options.budget_option()
@options.time_limit_option
def render(
    entry: ml.Entry,
    with_hint: bool,
    depth: int | None,
    number: int | None,
    lines_only: bool,
    mistakes: bool,
    solution: bool,
    shading: bool,
    caption: bool,
    coordinates: bool,
    cell_size: int | None,
    kind: str | None,
    output: Path | None,
    rules: ml.RuleSet,
    language: str,
    **limits: Any,
) -> None:
    """Draw a puzzle, a hint or a solution as SVG or PNG.

    \b
      masyu render 250 -o puzzle.svg
      masyu render position.json --hint -o hint.png
      masyu render position.json --frame 2 -o second.svg
      masyu render 250 --solution --shading -o solved.svg
    """
    from masyu_logic import drawing

    with_hint = with_hint or lines_only or depth is not None or number is not None
    options.at_most_one(depth=depth, frame=number)
    options.at_most_one(hint=with_hint, mistakes=mistakes, solution=solution)
    kind, depth, grid = kind or _kind_of(output), depth or 3, entry.grid
    if kind == "png":
        _refuse_terminal(output, "PNG")
    outcome: ml.Outcome | None = None
    if with_hint:
        outcome = ml.hint(grid, rules, lines_only, **limits)
    elif mistakes:
        if not (outcome := ml.mistakes(grid, **limits)):
            note("There are no mistakes to show.")
    elif solution:
        verdict = ml.verify(grid, **limits)
        if verdict.status != "unique":
            note(verdict.message.render(language))
        if not verdict.solutions:
            leave(NEGATIVE)
        grid = verdict.solutions[0]
    if outcome and not isinstance(outcome, ml.Hint | ml.Mistake):
        note(outcome.message.render(language))
    words = _words(outcome, depth, language) if outcome else ""
    overlay: dict[str, Any] = {}
    if number and isinstance(outcome, ml.Hint | ml.Mistake):
        if number > len(frames := outcome.frames):
            raise ValueError(f"there is no frame {number}: this {outcome.kind} has {len(frames)}")
        overlay["frame"] = frames[number - 1]
        words = f"{number}/{len(frames)}  {frames[number - 1].message.render(language)}"
    elif isinstance(outcome, ml.Hint | ml.Mistake):
        overlay[outcome.kind] = outcome
    picture = drawing.svg(
        grid,
        **overlay,
        depth=depth,
        shading=shading,
        coordinates=coordinates,
        key=caption,
        caption=words if caption else "",
        cell_size=cell_size or (80 if kind == "png" else 40),
        language=language,
    )
    with binary_output(output) as file:
        file.write(drawing.png(picture, scale=1) if kind == "png" else f"{picture}\n".encode())


def _kind_of(output: Path | None) -> str:
    ending = output.suffix.lower() if output else ""
    if ending not in ("", ".svg", ".png"):
        other = " For PDF, use masyu print." if ending == ".pdf" else ""
        raise click.UsageError(f"Name the file .svg or .png, not {ending}, or choose with --to.{other}")
    return ending[1:] or "svg"


def _refuse_terminal(output: Path | None, kind: str) -> None:
    if str(output or "-") == "-" and sys.stdout.isatty():
        raise click.UsageError(f"A {kind} cannot be shown in a terminal. Name a file with -o.")


def _words(outcome: ml.Outcome, depth: int, language: str) -> str:
    if not isinstance(outcome, ml.Hint):
        return outcome.message.render(language)
    return "\n".join(outcome.tell(level, language) for level in range(min(depth, 2), depth + 1))


@click.command("print")
@options.optional_puzzles_argument
@click.option("--per-page", type=click.IntRange(1, 4), default=4, show_default=True, help="Puzzles a page.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="Print it at 100%.",
)
@click.option("--solutions/--no-solutions", default=False, help="Add solution pages at the end.")
@click.option("--title", default="", metavar="TEXT", help="The heading of each page.  [default: Masyu]")
@options.size_option(help="Make fresh puzzles of this size, such as 6, 8, 10, 12 or 12x8.")
@options.level_option(help="The level of fresh puzzles.  [default: medium]")
@options.count_option(None, help="How many fresh puzzles.  [default: a page of them]")
@options.seed_option(None, help="The first fresh puzzle's seed; the rest count on from it.  [default: 0]")
@options.output_option
@options.rules_options
@options.language_option
@options.jobs_option
@options.budget_option("as generate or rate")
@options.time_limit_option
def print_sheets(
    puzzles: Puzzles,
    per_page: int,
    paper: str,
    solutions: bool,
    title: str,
    size: tuple[int, int] | None,
    level: str | None,
    count: int | None,
    seed: int | None,
    output: Path | None,
    rules: ml.RuleSet,
    language: str,
    jobs: int,
    budget: int | None,
    time_limit: float | None,
) -> None:
    """Make a PDF of puzzles to solve on paper.

    Give catalogue numbers or any collection, or --size for fresh puzzles. Each puzzle is checked: one with
    several solutions is printed with a warning, and one with none is left out. The rules are those by
    which puzzles are rated or made. For a whole book, use the book command.

    \b
      masyu print 1-8 --per-page 4 --paper a4 --solutions -o sheet.pdf
      masyu print club.csv --per-page 2 --title "Puzzle club" -o club.pdf
      masyu print --size 10 --level hard --count 12 --seed 7 -o fresh.pdf
    """
    from masyu_logic import drawing

    if puzzles.arguments and any(value is not None for value in (size, level, count, seed)):
        raise click.UsageError("--size, --level, --count and --seed make fresh puzzles: give no PUZZLES.")
    if not (puzzles.arguments or size):
        raise click.UsageError("Give some PUZZLES, such as 1-8, or --size for fresh ones.")
    if (count or 0) > _MOST_FRESH:
        raise click.UsageError(f"--count is at most {_MOST_FRESH:,}.")
    limits = {"time_limit": time_limit} | ({} if budget is None else {"budget": budget})
    if size:
        level, seeds = level or "medium", range(seed or 0, (seed or 0) + (count or per_page))
        chosen = _fresh(size, level, seeds, solutions, jobs, limits | {"rules": rules})
        footer = f"masyu print --size {size[0]}x{size[1]} --level {level} "
        footer += f"--count {len(seeds)} --seed {seeds[0]}{_rules_as_typed()}"
    else:
        chosen, footer = _collected(puzzles, rules, solutions, language, jobs, limits), ""
    with pdf_output(output) as file:
        file.write(
            drawing.pdf(chosen, per_page=per_page, paper=paper, title=title, footer=footer, language=language)
        )


@contextmanager
def pdf_output(output: Path | None) -> Iterator[BinaryIO]:
    """The file for a PDF. Warnings given while it is made are shown afterwards."""
    if output and output.suffix.lower() in (".png", ".svg", ".html"):
        raise click.UsageError(f"This command writes PDF, not {output.suffix}. For a picture, use render.")
    _refuse_terminal(output, "PDF")
    with binary_output(output) as file, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield file
    for warning in caught:
        note(f"Warning: {warning.message}")


def _rules_as_typed() -> str:
    given = click.get_current_context().params
    return "".join(
        f" --{name} {shlex.quote(value)}" for name in ("rules", "without") for value in given[name]
    )


def without_stale_level(rules: ml.RuleSet, entry: ml.Entry) -> ml.Entry:
    """The catalogue's levels hold for the standard rules, so under others they have to be found anew."""
    stale = rules != ml.STANDARD and entry.line is None and (entry.source or "").startswith("catalogue ")
    return attrs.evolve(entry, metadata={**entry.metadata, "level": None}) if stale else entry


def _generate(request: dict[str, Any], solved: bool, seed: int) -> tuple[ml.Grid, ml.Grid | None]:
    grid = ml.generate(seed=seed, **request)
    return grid, ml.solutions(grid, limit=1)[0] if solved else None


def _fresh(
    size: tuple[int, int], level: str, seeds: range, solutions: bool, jobs: int, limits: dict[str, Any]
) -> Iterator["Printable"]:
    from masyu_logic.curation import EntryError, batch
    from masyu_logic.drawing import Printable

    def give_up(error: EntryError) -> None:
        raise ml.BudgetExceeded(error.reason)

    make = partial(_generate, {"width": size[0], "height": size[1], "level": level, **limits}, solutions)
    # The first is made here, so that an impossible request is refused as one.
    made = [(seeds[0], make(seeds[0]))]
    with closing(batch(make, seeds[1:], jobs=jobs, on_error=give_up)) as rest:
        for seed, (grid, loop) in progress(chain(made, rest), "Generating", len(seeds)):
            yield Printable(grid, level=level, note=f"seed {seed}", solution=loop)


def _examine(rules: ml.RuleSet, limits: dict[str, Any], entry: ml.Entry) -> tuple[ml.Verdict, str | None]:
    verdict, level = ml.verify(entry.grid, **limits), _field(without_stale_level(rules, entry), "level")
    if verdict.status == "unsolvable":
        raise ValueError(verdict.text)
    if not level and verdict.status == "unique":
        return verdict, ml.rate(entry.grid, rules, **limits).level
    return verdict, level


def _collected(
    puzzles: Puzzles, rules: ml.RuleSet, solutions: bool, language: str, jobs: int, limits: dict[str, Any]
) -> Iterator["Printable"]:
    from masyu_logic.drawing import Printable

    examined = puzzles.map(partial(_examine, rules, limits), "Checking", jobs)
    for place, (entry, (verdict, level)) in enumerate(examined, 1):
        name = _field(entry, "name")
        number, remarks = _field(entry, "number") or place, [_field(entry, "author")]
        if verdict.status != "unique":
            note(f"Warning: {place_of(entry) or f'puzzle {number}'}: {verdict.text}")
        if verdict.status == "ambiguous":
            warn_of_notes(entry)
            remarks.append(verdict.message.render(language))
        yield Printable(
            entry.grid.without_marks(),
            number=number,
            title=_field(entry, "title") or ("" if name == _field(entry, "author") else name),
            level=level,
            note=" · ".join(filter(None, remarks)),
            solution=verdict.solutions[0] if solutions and verdict.solutions else None,
        )


def _field(entry: ml.Entry, name: str) -> str:
    """A piece of metadata as text. Spreadsheets' headings come in any case."""
    values = (value for key, value in entry.metadata.items() if key.strip().lower() == name)
    return next((str(value).strip() for value in values if value is not None), "")


COMMANDS = (render, print_sheets)
