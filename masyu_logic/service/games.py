"""The jobs that drive a game. The saved game travels with each request and each answer."""

from typing import Any

from masyu_logic.game import Game

from .coaching import about_marks
from .request import Request


def new_game(request: Request) -> object:
    return view(Game(request.grid, request["hint_allowance"]), request)


def view_game(request: Request) -> object:
    return view(request.game, request)


def play(request: Request) -> object:
    return view(request.game.play(**request.pick("lines", "crosses", "erase", "extend")), request)


def undo(request: Request) -> object:
    return view(request.game.undo(), request)


def redo(request: Request) -> object:
    return view(request.game.redo(), request)


def restart(request: Request) -> object:
    return view(request.game.restart(), request)


def press_hint(request: Request) -> object:
    game, outcome = request.game.hint(request.rules, **request.pick("known", "another"), **request.hinting)
    return {**view(game, request), "outcome": outcome.to_dict(request.language)}


def follow_hint(request: Request) -> object:
    return view(request.game.follow_hint(**request.pick("lines", "crosses")), request)


def note_check(request: Request) -> object:
    return view(request.game.note_check(), request)


def repair(request: Request) -> object:
    return view(request.game.repair(**request.bounds), request)


def show_solution(request: Request) -> object:
    return view(request.game.show_solution(**request.bounds), request)


def view(game: Game, request: Request) -> dict[str, Any]:
    return {
        "game": game.to_dict(),
        "solved": game.solved,
        "won": game.won,
        "hints_left": game.hints_left,
        "can_undo": game.can_undo,
        "can_redo": game.can_redo,
        "violations": [violation.to_dict(request.language) for violation in game.check()],
        **about_marks(game.grid),
    }
