"""The work behind each route, as the worker processes run it: checked JSON in, a reply out."""

import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

import masyu_logic as ml
from masyu_logic.game import Game, MoveRefused, SaveError

from .replies import Reply

Body: TypeAlias = dict[str, Any]
Job: TypeAlias = Callable[[Body], object]


def run(job: Job, body: Body) -> tuple[Reply, float]:
    """The reply, and the seconds that it took."""
    _warm_up()
    start = time.monotonic()
    return _reply(job, body), time.monotonic() - start


def _reply(job: Job, body: Body) -> Reply:
    try:
        return Reply.of(job(body))
    except MoveRefused as error:
        text = error.message.render(body["language"])
        return Reply.error(409, "refused", text, cell=error.cell, message=error.message.to_dict())
    except SaveError as error:
        return Reply.error(422, "newer_save" if error.newer else "damaged_save", str(error))
    except ml.BudgetExceeded as error:
        return Reply.error(422, "budget_exceeded", str(error))
    except ValueError as error:
        return Reply.error(422, "bad_input", str(error))


@cache
def _warm_up() -> None:
    """The first search in a process imports the solver, which would make an easy request look hard."""
    ml.hint(ml.Grid(["B..", "...", "..B"]))


def _grid(body: Body) -> ml.Grid:
    try:
        return ml.Grid.from_dict(body["grid"])
    except ValueError as error:
        raise ValueError(f"grid: {error}") from None


def _rules(body: Body) -> ml.RuleSet:
    # Codes are looked up among the built-in rules only, so that no request can load a plug-in.
    names = [body["rules"]] if isinstance(body["rules"], str) else body["rules"]
    sets = {name: rules.codes for name, rules in ml.RULE_SETS.items()}
    codes = [code for name in names for code in sets.get(name, [name])]
    return ml.STANDARD.only(*codes).without(*body["without"])


def _bounds(body: Body) -> dict[str, Any]:
    return {key: body[key] for key in ("budget", "time_limit") if body[key] is not None}


def hint(body: Body) -> object:
    outcome = ml.hint(
        _grid(body), _rules(body), body["lines_only"], last_move=body["last_move"], **_bounds(body)
    )
    return outcome.to_dict(body["language"])


def check(body: Body) -> object:
    found = ml.check(_grid(body))
    return {"solved": not found, "violations": [violation.to_dict(body["language"]) for violation in found]}


def mistakes(body: Body) -> object:
    fault = ml.mistakes(_grid(body), **_bounds(body))
    return fault and fault.to_dict(body["language"])


def verify(body: Body) -> object:
    return ml.verify(_grid(body), **_bounds(body)).to_dict(body["language"])


def solve(body: Body) -> object:
    return ml.solve(_grid(body), _rules(body), **_bounds(body)).to_dict(body["language"])


def rate(body: Body) -> object:
    return ml.rate(_grid(body), _rules(body), {**ml.WEIGHTS, **body["weights"]}, **_bounds(body)).to_dict()


def parse(body: Body) -> object:
    return ml.parse(body["text"], format=body["format"], legend=body["legend"]).to_dict()


def generate(body: Body) -> object:
    wishes = {key: body[key] for key in ("width", "height", "level", "seed", "needs", "symmetric", "full")}
    return ml.generate(**wishes, rules=_rules(body), **_bounds(body)).to_dict()


def new_game(body: Body) -> object:
    return _view(Game(_grid(body), body["hint_allowance"]), body)


def view_game(body: Body) -> object:
    return _view(_game(body), body)


def play(body: Body) -> object:
    return _view(_game(body).play(body["lines"], body["crosses"], body["erase"], extend=body["extend"]), body)


def undo(body: Body) -> object:
    return _view(_game(body).undo(), body)


def redo(body: Body) -> object:
    return _view(_game(body).redo(), body)


def restart(body: Body) -> object:
    return _view(_game(body).restart(), body)


def press_hint(body: Body) -> object:
    game, outcome = _game(body).hint(_rules(body), body["lines_only"], **_bounds(body))
    return {**_view(game, body), "outcome": outcome.to_dict(body["language"])}


def repair(body: Body) -> object:
    return _view(_game(body).repair(**_bounds(body)), body)


def show_solution(body: Body) -> object:
    return _view(_game(body).show_solution(**_bounds(body)), body)


def _game(body: Body) -> Game:
    return Game.from_dict(body["game"]).tick(body["seconds"])


def _view(game: Game, body: Body) -> Body:
    return {
        "game": game.to_dict(),
        "solved": game.solved,
        "won": game.won,
        "hints_left": game.hints_left,
        "can_undo": game.can_undo,
        "can_redo": game.can_redo,
        "violations": [violation.to_dict(body["language"]) for violation in game.check()],
    }
