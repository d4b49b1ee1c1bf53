"""A whole game of Masyu as an immutable value, for an app to put its own screen on."""

from .errors import MoveRefused, SaveError
from .history import Event, Press
from .session import Game

__all__ = ["Event", "Game", "MoveRefused", "Press", "SaveError"]
