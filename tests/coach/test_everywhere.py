"""Python, the commands and the routes give the same JSON, and it fits the schema."""

import json
from typing import get_args

import pytest
from click.testing import CliRunner

import masyu_logic as ml
from masyu_logic import coach
from masyu_logic.cli import main
from masyu_logic.game import Game
from masyu_logic.service.answering import Service
from masyu_logic.service.routes import ROUTES

from ..game.puzzles import PUZZLE, RIGHT, WRONG
from ..test_schema import checked, run
from .players import eventful_game

SLIP = PUZZLE.with_marks([RIGHT, WRONG])
LANGUAGES = pytest.mark.parametrize("language", ["en", "ja-JP"])


def post(route, status=200, **body):
    reply = Service().answer(route, json.dumps(body))
    assert reply.status == status, reply.body
    return json.loads(reply.body)


def command(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


@LANGUAGES
def test_why_wrong_and_ask(language):
    asked = {"grid": SLIP.to_dict(), "language": language}
    why = checked("outcome", coach.why_wrong(SLIP).to_dict(language))
    assert (
        [why]
        == [post("coach/why_wrong", **asked)]
        == run("why-wrong", "-", "--json", "--language", language, grids=[SLIP])
    )
    assert post("coach/why_wrong", **asked, edge=RIGHT) is None
    findings = [checked("finding", one.to_dict(language)) for one in coach.ask(SLIP, (2, 2))]
    assert post("coach/ask", **asked, place=[2, 2]) == findings


@LANGUAGES
def test_hints(language):
    hint = checked("outcome", coach.hint(PUZZLE, known=[], skip=1).to_dict(language))
    assert post("coach/hint", grid=PUZZLE.to_dict(), known=[], skip=1, language=language) == hint
    first = post("game/hint", game=Game(PUZZLE).to_dict(), known=[])
    assert post("game/hint", game=first["game"], known=[], another=True, language=language)["outcome"] == hint


@LANGUAGES
def test_review_and_suggestion(language, tmp_path):
    game, path = eventful_game(), tmp_path / "game.json"
    game.save(path)
    review = checked("review", coach.review(game).to_dict(language))
    assert post("coach/review", game=game.to_dict(), language=language) == review
    assert run("review", str(path), "--json", "--language", language) == [review]
    suggestion = checked("suggestion", coach.suggest([review]).to_dict(language))
    assert post("coach/suggest", reviews=[review], language=language) == suggestion
    assert (
        command("review", path, "--language", language).stdout == f"{review['text']}\n{suggestion['text']}\n"
    )


@LANGUAGES
def test_lessons(language):
    lesson, flags = coach.lesson("BB"), ("--json", "--language", language)
    asked = {"technique": "BB", "language": language}
    assert (
        run("lessons", "bb", *flags)
        == [post("coach/lesson", **asked)]
        == [checked("lesson", lesson.to_dict(language))]
    )
    listed = post("coach/lessons", language=language)
    assert listed == [ml.STANDARD[one.technique].to_dict(language) for one in coach.lessons()]
    assert post("techniques", language=language) == [rule.to_dict(language) for rule in ml.STANDARD]
    grid = lesson.fresh(3)
    assert (
        run("lessons", "BB", "--seed", "3", *flags)
        == [post("coach/exercise", technique="BB", seed=3)]
        == [grid.to_dict()]
    )
    edge = ml.hint(grid).lines[0]
    feedback = checked("feedback", lesson.judge(grid, crosses=[edge]).to_dict(language))
    assert post("coach/judge", **asked, grid=grid.to_dict(), crosses=[edge]) == feedback
    answer = "x" + "-".join(map(ml.cell_name, edge))
    assert run("lessons", "BB", "--seed", "3", "--answer", answer, *flags) == [feedback]


def test_marks_and_the_daily_puzzle():
    marks = post("coach/marks", grid=SLIP.to_dict())
    assert marks.pop("shapes")[0] == ["empty", "empty", "empty", "end", "end"]
    assert ROUTES["coach/marks"].gives["properties"]["shapes"]["items"]["items"]["enum"] == [
        *get_args(coach.Shape)
    ]
    assert marks["paths"] == [checked("path", path.to_dict()) for path in coach.paths(SLIP)]
    assert marks["progress"] == checked("progress", coach.progress(SLIP).to_dict())
    assert marks.items() <= post("game/new", grid=SLIP.to_dict()).items()
    daily = checked("daily", coach.daily("2027-01-31", "hard").to_dict())
    assert run("daily", "2027-01-31", "--level", "hard", "--json") == [daily]
    assert post("coach/daily", date="2027-01-31", level="hard") == daily


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("coach/lesson", {"technique": "ZZ"}, 404),
        ("coach/daily", {"date": "tomorrow"}, 422),
        ("coach/ask", {"grid": SLIP.to_dict(), "place": [9, 9]}, 422),
        ("coach/hint", {"grid": SLIP.to_dict(), "known": ["ZZ"]}, 422),
        ("coach/suggest", {"reviews": [{}]}, 422),
        ("coach/review", {"game": {}}, 422),
    ],
)
def test_bad_requests_are_told_their_cause(route, body, status):
    assert post(route, status, **body)["text"]


def test_replay_reads_a_saved_game(tmp_path):
    eventful_game().save(path := tmp_path / "game.json")
    rows = run("replay", str(path), "--json")
    assert [row["verdict"] for row in rows] == [move.verdict for move in coach.review(eventful_game()).moves]


def test_the_commands_in_words(tmp_path):
    Game(SLIP).save(path := tmp_path / "game.json")
    wrong = command("why-wrong", path)
    assert (wrong.exit_code, wrong.stdout.splitlines()[-1]) == (
        1,
        coach.why_wrong(SLIP).tell().splitlines()[-1],
    )
    assert len(command("lessons").stdout.splitlines()) == len(coach.lessons())
    assert str(coach.lesson("BW").exercises[1]) in command("lessons", "BW", "--exercise", 2).stdout
    assert coach.lesson("BW").worked.tell(3) in command("lessons", "BW").stdout
    for refused in (
        ["lessons", "--exercise", 1],
        ["lessons", "BW", "--exercise", 9],
        ["review", path, "-o", path],
    ):
        assert command(*refused).exit_code == 2
    assert Game.load(path) == Game(SLIP)
