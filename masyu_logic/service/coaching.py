"""The coach's jobs."""

from typing import Any

import masyu_logic as ml
from masyu_logic import coach

from .request import NotFound, Request


def why_wrong(request: Request) -> object:
    options = request.pick("edge", "longest", "lines_only")
    found = coach.why_wrong(request.grid, request.rules, **options, **request.bounds)
    return found and found.to_dict(request.language)


def ask(request: Request) -> object:
    findings = coach.ask(request.grid, request["place"], request.rules, **request.bounds)
    return [finding.to_dict(request.language) for finding in findings]


def tailored_hint(request: Request) -> object:
    options = request.pick("known", "skip", "last_move")
    return coach.hint(request.grid, request.rules, **options, **request.hinting).to_dict(request.language)


def describe_marks(request: Request) -> object:
    grid = request.grid
    shapes = [
        [coach.shape(grid, (row, column)) for column in range(grid.width)] for row in range(grid.height)
    ]
    return {**about_marks(grid), "shapes": shapes}


def about_marks(grid: ml.Grid) -> dict[str, Any]:
    return {
        "automatic_crosses": ml.Marks(crosses=coach.automatic_crosses(grid)).to_dict()["crosses"],
        "paths": [path.to_dict() for path in coach.paths(grid)],
        "progress": coach.progress(grid).to_dict(),
    }


def review(request: Request) -> object:
    return coach.review(request.game, request.rules, **request.bounds).to_dict(request.language)


def lessons(request: Request) -> object:
    return [ml.STANDARD[one.technique].to_dict(request.language) for one in coach.lessons()]


def _lesson(request: Request) -> coach.Lesson:
    try:
        return coach.lesson(request["technique"])
    except ValueError as error:
        raise NotFound(str(error)) from None


def lesson(request: Request) -> object:
    return _lesson(request).to_dict(request.language)


def judge(request: Request) -> object:
    feedback = _lesson(request).judge(request.grid, **request.pick("lines", "crosses", "time_limit"))
    return feedback.to_dict(request.language)


def fresh_exercise(request: Request) -> object:
    return _lesson(request).fresh(**request.pick("seed", "time_limit")).to_dict()


def suggest(request: Request) -> object:
    return coach.suggest(request["reviews"], request["known"]).to_dict(request.language)


def daily(request: Request) -> object:
    return coach.daily(request["date"], request["level"]).to_dict()
