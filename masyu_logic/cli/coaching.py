"""The coach's commands: why-wrong, review, lessons and daily."""

import datetime
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import masyu_logic as ml

from ..service import rule_names
from . import options
from .board import board, edges_of, outcome_text
from .errors import NEGATIVE, leave
from .output import write_json, write_lines
from .terminal import inert, wrapped

if TYPE_CHECKING:
    from masyu_logic import coach
    from masyu_logic.game import Game

_EDGE = re.compile(r"(x?)r([0-9]{1,4})c([0-9]{1,4})[-–, ]*r([0-9]{1,4})c([0-9]{1,4})")


def _mark(text: str) -> tuple[ml.Edge, bool]:
    """An edge, and whether it is crossed out."""
    if not (found := _EDGE.fullmatch(text.strip().lower())):
        raise click.BadParameter(f"{text!r:.40} is not an edge such as r3c4-r3c5")
    row, column, other_row, other_column = (int(digits) - 1 for digits in found.groups()[1:])
    return ((row, column), (other_row, other_column)), bool(found[1])


@click.command("why-wrong", short_help="Prove that a mark is wrong.")
@options.puzzle_argument
@click.option(
    "--edge", metavar="r3c4-r3c5", help="The mark to ask about.  [default: the quickest to explain]"
)
@click.option(
    "--longest",
    type=click.IntRange(min=1),
    metavar="N",
    help="The most steps that a proof may have. Beyond that, give the mistake and the next hint.",
)
@click.option("--lines-only", is_flag=True, help="Make no crosses, for players who mark none.")
@options.frames_option
@options.rules_options
@options.budget_option()
@options.time_limit_option
@options.language_option
@options.answer_options
def why_wrong(
    entry: ml.Entry,
    edge: str | None,
    as_frames: bool,
    language: str,
    as_json: bool,
    output: Path | None,
    **settings: Any,
) -> None:
    """Prove that a line or a cross is wrong, from the marks that are right.

    The exit status is 1 if a mark is wrong.

    \b
      masyu why-wrong game.json
      masyu why-wrong game.json --longest 12 --frames
    """
    from masyu_logic import coach

    found = coach.why_wrong(entry.grid, edge=_mark(edge)[0] if edge else None, **settings)
    if as_json:
        write_json([found and found.to_dict(language)], output)
    elif isinstance(found, coach.WhyWrong) and not as_frames:
        cited, wrong = (edges_of(found.frames, role) for role in ("fact", "wrong"))
        picture = board(found.mistake.grid, focus=[found.focus], cited=cited, wrong=wrong)
        write_lines([picture, "", inert(found.tell(2, language), keep="\n")], output)
    elif found:
        told = [outcome_text(entry.grid, found, 3, language, as_frames)]
        if isinstance(found, ml.Mistake) and found.next_hint:
            told += ["", outcome_text(found.repaired, found.next_hint, 3, language, as_frames)]
        write_lines(told, output)
    else:
        write_lines([ml.Message("coach.not_wrong" if edge else "mistake.none").render(language)], output)
    if found:
        leave(NEGATIVE)


def _only_game(path: Path) -> "Game":
    """A saved game, or the one that the page's storage or a study's export holds."""
    from masyu_logic.game import Game, SaveError

    try:
        return Game.load(path)
    except SaveError:
        games = [entry.game for entry in ml.load(path, on_error=lambda _: None) if entry.game]
        if not games:
            raise
    if len(games) > 1:
        raise ValueError(f"{path} holds {len(games):,} games, and review takes one: use masyu replay")
    try:
        return Game.from_dict(games[0])
    except SaveError as error:
        raise SaveError(f"{path}: {error}", error.newer) from None


@click.command(short_help="Say how a saved game went.")
@click.argument("game", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.rules_options
@options.budget_option()
@options.time_limit_option
@options.language_option
@options.answer_options
def review(game: Path, language: str, as_json: bool, output: Path | None, **settings: Any) -> None:
    """Say how a saved game went, and what to learn next.

    With --json, every move is listed with its verdict. For a table of the moves, use replay.

    \b
      masyu review game.json
    """
    from masyu_logic import coach

    if output and output.exists() and output.samefile(game):
        raise click.UsageError(f"{output} is the saved game; write the review to another file.")
    found = coach.review(_only_game(game), **settings)
    if as_json:
        write_json([found.to_dict(language)], output)
    else:
        told = (found.tell(language=language), coach.suggest([found]).tell(language=language))
        write_lines((inert(text, keep="\n") for text in told), output)


@click.command(short_help="Learn a technique, and practise it.")
@click.argument("code", required=False)
@click.option("--exercise", type=click.IntRange(min=1), metavar="N", help="Show the exercise of this number.")
@options.seed_option(None, "Show a new exercise, made from this seed.")
@click.option(
    "--answer",
    "answers",
    multiple=True,
    metavar="r3c4-r3c5",
    help="Judge this line as the exercise's move; xr3c4-r3c5 is a cross. May be repeated.",
)
@options.language_option
@options.answer_options
def lessons(
    code: str | None,
    exercise: int | None,
    seed: int | None,
    answers: tuple[str, ...],
    language: str,
    as_json: bool,
    output: Path | None,
) -> None:
    """List the lessons in teaching order, or take the one for a technique's CODE.

    The exit status is 1 if an answer is wrong or not forced.

    \b
      masyu lessons BW
      masyu lessons BW --exercise 2
      masyu lessons BW --exercise 2 --answer r3c4-r3c5
    """
    from masyu_logic import coach

    options.at_most_one(exercise=exercise, seed=seed is not None)
    practising = exercise is not None or seed is not None
    if (practising and not code) or (answers and not practising):
        raise click.UsageError("Name a lesson and one of its exercises, as in: masyu lessons BW --exercise 1")
    chosen = [coach.lesson(rule_names.code(code))] if code else coach.lessons()
    if practising:
        _practise(chosen[0], _exercise(chosen[0], exercise, seed), answers, language, as_json, output)
    elif as_json:
        write_json((lesson.to_dict(language) for lesson in chosen), output)
    elif code:
        write_lines(_taught(chosen[0], language), output)
    else:
        titles = (lesson.tell(language=language).partition("\n")[0] for lesson in chosen)
        write_lines((f"{number:2}. {title}" for number, title in enumerate(titles, 1)), output)


def _exercise(lesson: "coach.Lesson", number: int | None, seed: int | None) -> ml.Grid:
    if number is None:
        return lesson.fresh(seed or 0)
    if number > len(lesson.exercises):
        raise click.UsageError(f"The lesson has {len(lesson.exercises)} exercises; --seed makes more.")
    return lesson.exercises[number - 1]


def _taught(lesson: "coach.Lesson", language: str) -> Iterator[str]:
    title, *paragraphs = lesson.tell(language=language).split("\n")
    yield click.style(title, bold=True)
    yield from (line for paragraph in paragraphs for line in wrapped(paragraph))
    yield from ("", outcome_text(lesson.example, lesson.worked, language=language))


def _practise(
    lesson: "coach.Lesson",
    grid: ml.Grid,
    answers: tuple[str, ...],
    language: str,
    as_json: bool,
    output: Path | None,
) -> None:
    if not answers:
        name = ml.STANDARD[lesson.technique].to_dict(language)["name"]
        task = ml.Message.of("lesson.task", name=name).render(language)
        return (
            write_json([grid.to_dict()], output) if as_json else write_lines([board(grid), "", task], output)
        )
    marks = [_mark(answer) for answer in answers]
    lines, crosses = ([edge for edge, crossed in marks if crossed == kind] for kind in (False, True))
    feedback = lesson.judge(grid, lines, crosses)
    if as_json:
        write_json([feedback.to_dict(language)], output)
    else:
        write_lines([feedback.tell(language=language)], output)
    if feedback.verdict in ("wrong", "unforced"):
        leave(NEGATIVE)
    return None


@click.command(short_help="The puzzle of the day.")
@click.argument("date", required=False)
@options.level_option("medium")
@options.answer_options
def daily(date: str | None, level: ml.Level, as_json: bool, output: Path | None) -> None:
    """Show the puzzle for a DATE such as 2027-01-31; by default, today's. It never changes.

    \b
      masyu daily --level hard
      masyu daily 2027-01-31 -o today.json
    """
    from masyu_logic import coach

    puzzle = coach.daily(date or datetime.date.today(), level)
    if as_json:
        write_json([puzzle.to_dict()], output)
    else:
        write_lines([board(puzzle.grid)], output)


COMMANDS = (why_wrong, review, lessons, daily)
