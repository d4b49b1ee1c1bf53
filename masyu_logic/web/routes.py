"""The JSON routes. None keeps anything between requests."""

from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

import masyu_logic as ml

from . import answers, jobs, questions
from .replies import Reply
from .workers import Workers

_PROBLEM = {"model": answers.Problem, "description": "The request failed; the body says why."}

router = APIRouter(prefix="/api", responses={"4XX": _PROBLEM, "503": _PROBLEM})


def respond(reply: Reply) -> Response:
    return Response(reply.body, reply.status, media_type="application/json")


def _add(path: str, job: jobs.Job, question: type[questions.Question], answer: Any, summary: str) -> None:
    async def endpoint(body: question, request: Request) -> Response:  # type: ignore[valid-type]
        workers: Workers = request.app.state.workers
        # With the body read, the next thing that a connection can report is that it has closed.
        return respond(await workers.answer(job, question.model_dump(body), request.receive))

    tag = "game" if path.startswith("/game/") else "puzzles"
    router.post(path, response_model=answer, operation_id=job.__name__, summary=summary, tags=[tag])(endpoint)


for _route in (
    ("/hint", jobs.hint, questions.HintQuestion, answers.Outcome,
     "The easiest move that the position forces, or the reason that there is none"),
    ("/check", jobs.check, questions.CheckQuestion, answers.Check,
     "What a drawing breaks, by the rules alone"),
    ("/mistakes", jobs.mistakes, questions.ExactQuestion, answers.Mistake | answers.Unsolvable | None,
     "The marks to take back, or null if there are none"),
    ("/verify", jobs.verify, questions.ExactQuestion, answers.Verdict,
     "Whether the pearls have no solution, one or several"),
    ("/solve", jobs.solve, questions.SolveQuestion, answers.Walkthrough, "The whole solve, step by step"),
    ("/rate", jobs.rate, questions.RateQuestion, answers.Rating, "How hard the puzzle is"),
    ("/parse", jobs.parse, questions.ParseQuestion, questions.Grid, "Read a link, an ID or a typed grid"),
    ("/generate", jobs.generate, questions.GenerateQuestion, questions.Grid,
     "A new puzzle with exactly one solution"),
    ("/game/new", jobs.new_game, questions.NewGameQuestion, answers.GameView, "Start a game"),
    ("/game/view", jobs.view_game, questions.GameQuestion, answers.GameView, "Open a saved game"),
    ("/game/play", jobs.play, questions.PlayQuestion, answers.GameView, "Draw, cross out or erase"),
    ("/game/undo", jobs.undo, questions.GameQuestion, answers.GameView, "Take back the last move"),
    ("/game/redo", jobs.redo, questions.GameQuestion, answers.GameView, "Make it again"),
    ("/game/restart", jobs.restart, questions.GameQuestion, answers.GameView, "Start the puzzle afresh"),
    ("/game/hint", jobs.press_hint, questions.GameHintQuestion, answers.HintedGameView,
     "Press the hint button: where to look, then the reason, then the move"),
    ("/game/repair", jobs.repair, questions.GameSearchQuestion, answers.GameView, "Remove the wrong marks"),
    ("/game/show_solution", jobs.show_solution, questions.GameSearchQuestion, answers.GameView,
     "Show a solution"),
):  # fmt: skip
    _add(*_route)

_CATALOGUE: dict[str, Any] = {
    "response_model": answers.CataloguePage,
    "summary": "Puzzles from the catalogue, easiest first",
    "tags": ["puzzles"],
}


@cache
def _entries() -> list[dict[str, Any]]:
    return [entry.to_dict() for entry in ml.catalogue()]


@router.post("/catalogue", operation_id="catalogue", **_CATALOGUE)
def catalogue(wanted: questions.CatalogueQuestion) -> Response:
    entries = _entries()
    matches = [
        entry
        for entry in entries
        if wanted.number in (None, entry["number"])
        and wanted.id in (None, entry["id"])
        and wanted.level in (None, entry["rating"]["level"])
    ]
    if not matches and (wanted.number is not None or wanted.id is not None):
        cause = f"no such puzzle is in the catalogue, whose numbers run from 1 to {len(entries)}"
        return respond(Reply.error(404, "not_found", cause))
    page = matches[wanted.offset :][: wanted.limit]
    return respond(Reply.of({"total": len(entries), "matches": len(matches), "entries": page}))


@router.get("/catalogue", operation_id="get_catalogue", **_CATALOGUE)
def get_catalogue(wanted: Annotated[questions.CatalogueQuestion, Query()]) -> Response:
    return catalogue(wanted)


@router.get(
    "/techniques",
    response_model=list[answers.Technique],
    operation_id="techniques",
    summary="The techniques, easiest first",
    tags=["puzzles"],
)
def techniques(_: Annotated[questions.Question, Query()]) -> Response:
    return respond(Reply.of([rule.to_dict() for rule in ml.STANDARD]))


@router.get(
    "/wording",
    response_model=dict[str, str],
    operation_id="wording",
    summary="Each message key's template, for apps that translate",
    tags=["puzzles"],
)
def wording(wanted: Annotated[questions.WordingQuestion, Query()]) -> Response:
    return respond(Reply.of(dict(ml.wording(wanted.language))))
