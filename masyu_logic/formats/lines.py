"""Numbered lines of text, with look-ahead."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..model.errors import ParseError
from .decoding import CHUNK, NAME_IT
from .limits import MAX_DOCUMENT, over

SURROGATE = re.compile("[\ud800-\udfff]")

_LINE_END = re.compile(r"(\r\n?|\n)")
# Byte-order marks turn up mid-file when files are joined, and old Windows tools end a file with Ctrl-Z.
_INVISIBLE = "\ufeff\u200b\u200e\u200f\x1a"


class Line(NamedTuple):
    number: int
    text: str
    bare: str
    """The text without the space around it."""
    end: str = ""
    fault: str | None = None
    """Why the text cannot be trusted."""


class Lines:
    """A cursor over lines. Only those looked at and not yet taken are held in memory."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self._coming = _numbered(chunks)
        self._ahead: deque[Line] = deque()

    def peek(self, offset: int = 0) -> Line | None:
        while len(self._ahead) <= offset:
            if (line := next(self._coming, None)) is None:
                return None
            self._ahead.append(line)
        return self._ahead[offset]

    def bare(self, offset: int = 0) -> str:
        """The stripped text of a line ahead; empty past the end."""
        line = self._ahead[offset] if offset < len(self._ahead) else self.peek(offset)
        return line.bare if line else ""

    def take(self) -> Line:
        return self._ahead.popleft() if self._ahead else next(self._coming)

    def take_many(self, count: int) -> list[Line]:
        return [self.take() for _ in range(count)]

    def abandon(self) -> None:
        """Drop the rest, unread."""
        self._coming = iter(())
        self._ahead.clear()


def _split(chunks: Iterable[str]) -> Iterator[tuple[str, str]]:
    unfinished: list[str] = []
    size, held = 0, ""
    for chunk in (whole[at : at + CHUNK] for whole in chunks for at in range(0, len(whole), CHUNK)):
        # A final CR waits, because its LF may open the next chunk.
        chunk = held + chunk
        held = "\r" if chunk.endswith("\r") else ""
        *pieces, tail = _LINE_END.split(chunk.removesuffix(held))
        if pieces:
            pieces[0] = "".join(unfinished) + pieces[0]
            unfinished, size = [], 0
            yield from zip(pieces[::2], pieces[1::2], strict=True)
        unfinished.append(tail)
        size += len(tail)
        if size > MAX_DOCUMENT:
            raise ParseError(over("the line", MAX_DOCUMENT))
    if size or held:
        yield "".join(unfinished), held


def _numbered(chunks: Iterable[str]) -> Iterator[Line]:
    number = 0
    try:
        for number, (text, end) in enumerate(_split(chunks), 1):
            fault = None
            if not text.isascii() and SURROGATE.search(text):
                text = SURROGATE.sub("\ufffd", text)
                fault = f"the line has bytes that cannot be decoded; {NAME_IT}"
            text = text.strip(_INVISIBLE) if number == 1 or not end else text
            yield Line(number, text, text.strip(_INVISIBLE).strip(), end, fault)
    except ParseError as error:
        yield Line(number + 1, "\ufffd", "\ufffd", fault=error.reason)
