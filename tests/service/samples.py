"""A request for any route, made from the examples in its shape."""

from masyu_logic.game import Game
from tests.game.puzzles import PUZZLE, RIGHT

_BY_NAME = {"game": Game(PUZZLE).play([RIGHT]).to_dict(), "width": 6, "height": 5}


def sample_request(route):
    needed = {name: field for name, field in route.takes.items() if "default" not in field}
    return {name: _BY_NAME.get(name) or _example(field) for name, field in needed.items()}


def _example(field):
    # With no example the request is refused, and the refusal is then what is compared.
    return field.get("examples", [None])[0]
