"""What a game raises."""

from ..model.message import Message
from ..model.places import Cell


class MoveRefused(ValueError):
    """The game does not allow this move. ``str(error)`` is the reason in English.

    Attributes:
        message: The reason, for ``render(language)``. Its key is ``game.third_line`` or
            ``game.no_hints_left``.
        cell: The cell that would get a third line, if that is the reason.
    """

    def __init__(self, message: Message, cell: Cell | None = None) -> None:
        super().__init__(message, cell)
        self.message = message
        self.cell = cell

    def __str__(self) -> str:
        return self.message.render()


class SaveError(ValueError):
    """A saved game cannot be read. Do not overwrite it: another release may be able to.

    Attributes:
        newer: Whether a later release wrote it, as opposed to its being damaged.
    """

    def __init__(self, reason: str, newer: bool = False) -> None:
        super().__init__(reason)
        self.newer = newer
