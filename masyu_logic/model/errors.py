"""The exceptions that callers are expected to catch."""


def in_words(source: str | None, line: int | None, place: str | None) -> str:
    return ", ".join(filter(None, (source, place or (f"line {line}" if line else None))))


class PlacedError(Exception):
    """A cause, with the file and line that it concerns."""

    def __init__(
        self, reason: str, source: str | None = None, line: int | None = None, place: str | None = None
    ) -> None:
        super().__init__(reason, source, line)
        self.reason = reason
        self.source = source
        self.line = line
        self.place = place

    def __str__(self) -> str:
        place = in_words(self.source, self.line, self.place)
        return f"{place}: {self.reason}" if place else self.reason


class ParseError(PlacedError, ValueError):
    """Text that is not a puzzle this library can read.

    Attributes:
        reason: The cause, without the place.
        source: The file's name, if known.
        line: The line number, from 1, if known.
        place: In a spreadsheet, the row and its title in words, which the message gives instead of the line.
    """


class PictureWarning(PlacedError, UserWarning):
    """A board in a picture may have been misread or missed. Its `reason` names the cells or the pages."""


class BudgetExceeded(RuntimeError):
    """The work budget or the time limit ran out before there was an answer."""


class MissingExtra(ImportError):
    """A feature needs an optional dependency. The message names the extra to install."""

    @classmethod
    def of(cls, extra: str, purpose: str) -> "MissingExtra":
        """The error for a `purpose` such as "PDF output" that needs `extra`."""
        return cls(f"{purpose} needs the '{extra}' extra: install masyu-logic[{extra}]")
