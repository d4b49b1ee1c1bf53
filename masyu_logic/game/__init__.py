"""A whole game of Masyu as an immutable value, for an app to put its own screen on."""

from .errors import MoveRefused, SaveError
from .session import Game

__all__ = ["Game", "MoveRefused", "SaveError"]
