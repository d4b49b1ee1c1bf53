"""The player's commands: hint, solve, check, mistakes and techniques."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

import attrs
import click

import masyu_logic as ml

from ..service import rule_names
from . import options
from .answers import GLANCE_BUDGET, Answer, answer_each, name_of, swap_warning
from .board import board, outcome_text
from .inputs import Puzzles, one_puzzle
from .output import text_output, write_json, write_lines
from .terminal import inert, wrapped

_CELL = r"r([0-9]{1,4})c([0-9]{1,4})"
_MOVE = re.compile(rf"{_CELL}(?:[-–, ]*{_CELL})?", re.IGNORECASE)


class Reasoning(NamedTuple):
    """How to look for moves, and how to tell them."""

    rules: ml.RuleSet
    budget: int
    time_limit: float | None
    language: str
    as_json: bool


def _last_move(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[ml.Cell, ...]:
    if text is None:
        return ()
    found = _MOVE.fullmatch(text.strip())
    if not found:
        raise click.BadParameter(f"{text!r} is not a cell such as r3c4, or an edge such as r3c4-r3c5")
    numbers = [int(digits) - 1 for digits in found.groups() if digits]
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _require_one(puzzles: Puzzles, flag: str) -> None:
    if not puzzles.only():
        raise click.UsageError(f"{flag} takes one puzzle, and the input holds several entries.")


def _save(entry: ml.Entry, grid: ml.Grid, path: Path) -> None:
    with text_output(path, rewrites=True) as file:
        ml.dump([attrs.evolve(entry, grid=grid)], file)


_save_type = click.Path(dir_okay=False, path_type=Path)


@click.command(short_help="The next move, by name, with its proof.")
@options.puzzles_argument
@click.option(
    "--depth",
    type=click.IntRange(1, 3),
    default=3,
    show_default=True,
    help="1 says where to look, 2 adds the technique and why, 3 adds the move.",
)
@click.option("--lines-only", is_flag=True, help="Always draw a line, for players who mark no crosses.")
@click.option(
    "--last-move", metavar="r3c4-r3c5", callback=_last_move, help="Prefer moves near this edge or cell."
)
@click.option(
    "--prefer",
    type=click.Choice(["easiest", "likely"], case_sensitive=False),
    default="easiest",
    show_default=True,
    help="The easiest move, or the one that a player would most likely find after --last-move.",
)
@click.option(
    "--intended", metavar="SOLUTION", help="Of several solutions, the one that a free choice should follow."
)
@options.frames_option
@click.option(
    "--save", type=_save_type, help="Write the position as JSON, with the move made or mistakes removed."
)
@options.rules_options
@options.budget_option()
@options.time_limit_option
@options.language_option
@options.answer_options
@options.jobs_option
def hint(
    puzzles: Puzzles,
    depth: int,
    lines_only: bool,
    last_move: tuple[ml.Cell, ...],
    prefer: Literal["easiest", "likely"],
    intended: str | None,
    as_frames: bool,
    save: Path | None,
    rules: ml.RuleSet,
    budget: int,
    time_limit: float | None,
    language: str,
    as_json: bool,
    output: Path | None,
    jobs: int,
) -> None:
    """Give the easiest move that a position forces, or the reason that there is none.

    A position with a mistake gets the marks to take back in place of a hint.

    \b
      masyu hint "https://puzz.link/p?masyu/6/5/k200090ai0" --depth 1
      masyu hint position.json --frames
      masyu hint position.json --save position.json
    """
    if save:
        _require_one(puzzles, "--save")
    if as_frames and depth < 3:
        raise click.UsageError("The last of the --frames holds the move, so they need --depth 3.")
    how = Reasoning(rules, budget, time_limit, language, as_json)
    aim = one_puzzle(intended).grid if intended else None
    wishes = {"lines_only": lines_only, "prefer": prefer, "intended": aim}
    answer_each(
        puzzles, partial(_hint, how, depth, as_frames, last_move, wishes, save), as_json, jobs, output
    )


def _hint(
    how: Reasoning,
    depth: int,
    as_frames: bool,
    near: tuple[ml.Cell, ...],
    wishes: dict[str, Any],
    save: Path | None,
    entry: ml.Entry,
) -> Answer:
    grid = entry.grid
    for row, column in near:
        if not (0 <= row < grid.height and 0 <= column < grid.width):
            raise ValueError(f"the last move {ml.cell_name((row, column))} is off the {_size(grid)} board")
    move = None if not near else near[0] if len(near) == 1 else (near[0], near[1])
    outcome = ml.hint(grid, how.rules, last_move=move, budget=how.budget, time_limit=how.time_limit, **wishes)
    if save:
        after = outcome.repaired if isinstance(outcome, ml.Mistake) else grid
        _save(entry, outcome.apply(grid) if isinstance(outcome, ml.Hint) else after, save)
    if how.as_json:
        return Answer(outcome.to_dict(how.language), status=outcome.kind)
    return Answer(outcome_text(grid, outcome, depth, how.language, as_frames), status=outcome.kind)


def _size(grid: ml.Grid) -> str:
    return f"{grid.width}x{grid.height}"


@click.command(short_help="The whole solve, step by step.")
@options.puzzles_argument
@click.option("--html", type=_save_type, help="Write a page that steps through the solve.")
@click.option("--steps/--no-steps", default=True, help="List the steps, or show only where they end.")
@options.rules_options
@options.budget_option()
@options.time_limit_option
@options.language_option
@options.answer_options
@options.jobs_option
def solve(
    puzzles: Puzzles,
    html: Path | None,
    steps: bool,
    rules: ml.RuleSet,
    budget: int,
    time_limit: float | None,
    language: str,
    as_json: bool,
    output: Path | None,
    jobs: int,
) -> None:
    """Apply the techniques as far as they go, explaining each step.

    \b
      masyu solve puzzle.txt --rules classic
      masyu solve 250 --html solve.html
    """
    if html:
        _require_one(puzzles, "--html")
    how = Reasoning(rules, budget, time_limit, language, as_json)
    answer_each(puzzles, partial(_solve, how, steps and not html, html), as_json, jobs, output)


def _page_title(entry: ml.Entry, language: str) -> str:
    number = entry.metadata.get("number")
    if entry.source == f"catalogue {number}" and "edition" not in entry.metadata:
        return ml.Message.of("drawing.page.number", number=str(number)).render(language)
    return name_of(entry)


def _solve(how: Reasoning, with_steps: bool, page: Path | None, entry: ml.Entry) -> Answer:
    walk = ml.solve(entry.grid, how.rules, budget=how.budget, time_limit=how.time_limit)
    if page:
        from masyu_logic.drawing import html

        with text_output(page) as file:
            file.write(html(walk, title=_page_title(entry, how.language), language=how.language))
    if how.as_json:
        warning = swap_warning(entry.grid) if walk.status == "unsolvable" else None
        return Answer(walk.to_dict(how.language), warning=warning, status=walk.status)
    if walk.status in ("mistake", "unsolvable"):
        # Steps built on a mistake would mislead.
        text = outcome_text(entry.grid, _ending(how, entry.grid), language=how.language)
        return Answer(text, status=walk.status)
    told = [_step(step, number, how.language) for number, step in enumerate(walk.steps, 1)]
    ending = outcome_text(walk.final, _ending(how, walk.final), language=how.language)
    return Answer("\n".join([*told, "", ending]) if told and with_steps else ending, status=walk.status)


def _step(step: ml.Deduction, number: int, language: str) -> str:
    move = step.tell(3, language)
    reason = inert(step.tell(2, language), keep="\n").replace("\n", "\n      ")
    return f"{number:>4}. {reason}\n      {click.style(move, fg='green')}"


def _ending(how: Reasoning, grid: ml.Grid) -> ml.Outcome:
    outcome = ml.hint(grid, how.rules, budget=how.budget, time_limit=how.time_limit)
    # A move that the solve did not make is one that it had no budget left for.
    return ml.Stuck(out_of_budget=True) if isinstance(outcome, ml.Hint) else outcome


@click.command(short_help="Test a drawing against the rules alone.")
@options.puzzles_argument
@click.option("--partial", "in_progress", is_flag=True, help="Allow loose ends and pearls not yet reached.")
@options.language_option
@options.answer_options
def check(puzzles: Puzzles, in_progress: bool, language: str, as_json: bool, output: Path | None) -> None:
    """Say which rules a drawing breaks. Nothing is given away about the solution.

    The exit status is 1 unless the drawing is a solution or, with --partial, breaks no rule so far.
    """
    answer_each(puzzles, partial(_check, in_progress, language, as_json), as_json, 1, output)


def _check(in_progress: bool, language: str, as_json: bool, entry: ml.Entry) -> Answer:
    found = ml.check(entry.grid)
    counted = [violation for violation in found if not (in_progress and violation.unfinished)]
    swapped = swap_warning(entry.grid, GLANCE_BUDGET) if found else None
    if as_json:
        violations = [violation.to_dict(language) for violation in counted]
        return Answer({"solved": not found, "violations": violations}, bool(counted), swapped)
    if not counted:
        return Answer(ml.Message("check.none" if found else "solved").render(language), warning=swapped)
    picture = board(entry.grid, faults=[cell for violation in counted for cell in violation.cells])
    return Answer(
        "\n".join([picture, "", *(violation.message.render(language) for violation in counted)]),
        True,
        swapped,
    )


@click.command(short_help="The marks to take back.")
@options.puzzles_argument
@click.option("--save", type=_save_type, help="Write the position as JSON, with the mistakes removed.")
@options.budget_option()
@options.time_limit_option
@options.language_option
@options.answer_options
@options.jobs_option
def mistakes(
    puzzles: Puzzles,
    save: Path | None,
    budget: int,
    time_limit: float | None,
    language: str,
    as_json: bool,
    output: Path | None,
    jobs: int,
) -> None:
    """Name the lines and crosses that no solution allows.

    The exit status is 1 if there are any, or if no loop fits the pearls at all.
    """
    if save:
        _require_one(puzzles, "--save")
    how = Reasoning(ml.STANDARD, budget, time_limit, language, as_json)
    answer_each(puzzles, partial(_mistakes, how, save), as_json, jobs, output)


def _mistakes(how: Reasoning, save: Path | None, entry: ml.Entry) -> Answer:
    fault = ml.mistakes(entry.grid, budget=how.budget, time_limit=how.time_limit)
    if save:
        _save(entry, fault.repaired if isinstance(fault, ml.Mistake) else entry.grid, save)
    if fault is None:
        return Answer(None if how.as_json else ml.Message("mistake.none").render(how.language))
    if how.as_json:
        return Answer(fault.to_dict(how.language), True, status=fault.kind)
    return Answer(outcome_text(entry.grid, fault, language=how.language), True, status=fault.kind)


@click.command(short_help="List the techniques.")
@click.argument("codes", nargs=-1)
@options.rules_options
@options.language_option
@options.answer_options
def techniques(
    codes: tuple[str, ...], rules: ml.RuleSet, language: str, as_json: bool, output: Path | None
) -> None:
    """List the techniques, easiest first. Name some CODES to see why each holds.

    \b
      masyu techniques --rules classic
      masyu techniques BW IO --language ja
    """
    chosen = rules.only(*rule_names.codes(codes)) if codes else rules
    if as_json:
        write_json((rule.to_dict(language) for rule in chosen), output)
    else:
        write_lines((line for rule in chosen for line in _described(rule, bool(codes), language)), output)


def _described(rule: ml.Rule, with_proof: bool, language: str) -> Iterator[str]:
    words = rule.to_dict(language)
    cost = ml.Message.of("technique.cost", cost=rule.cost).render(language)
    yield click.style(f"{rule.code}  {inert(words['name'])}", bold=True) + f"  {cost}"
    yield from wrapped(words["idea"], "    ")
    if "picture" in words:
        yield from (f"      {row}".rstrip() for row in words["picture"].split("\n"))
    if with_proof and words["proof"]:
        yield from wrapped(ml.Message.of("technique.why", proof=words["proof"]).render(language), "    ")


COMMANDS = (hint, solve, check, mistakes, techniques)
