"""Numbered lines of text from a stream in any common encoding, with look-ahead."""

import codecs
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any, NamedTuple

from .limits import MAX_DOCUMENT, over

SURROGATE = re.compile("[\ud800-\udfff]")

_CHUNK = 1 << 16
_LINE_END = re.compile(r"(\r\n|\r|\n)")
# Byte-order marks turn up mid-file when files are joined, and old Windows tools end a file with Ctrl-Z.
_INVISIBLE = "\ufeff\u200b\u200e\u200f\x1a"
# Two kana or common kanji running. In Windows-1252 their first bytes are marks, seldom two bytes apart.
_JAPANESE_PAIR = re.compile(
    rb"[\x82\x83\x88-\x98][\x80-\xfc][\x81-\x83\x88-\x98][\x80-\xfc]|(?:\x83[\x40-\x96]){2}"
)
# Western text that is valid UTF-8 by chance: an accented letter before closing punctuation, as in É”.
_CHANCE_UTF8 = re.compile(
    rb"[\xc7-\xcb\xd1-\xdf]%s|[\xe0-\xef]%s{2}" % ((rb"[\x85\x92-\x94\x96\x97\xa0\xab\xbb]",) * 2)
)
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")
# What is left of a damaged UTF-8 character, or text in some third encoding.
_NOT_WESTERN = re.compile("[\udc80-\udcff]{3}|[\udcc2-\udcf4][\udc80-\udcbf]|[\udcc2\udcc3]")
# UTF-32's marks come first, because one starts with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a workbook; unpack it, or save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Office document; save it as CSV or plain text",
    b"\x1f\x8b": "a gzip archive; unpack it first",
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}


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
        line = self.peek(offset)
        return line.bare if line else ""

    def take(self) -> Line:
        self.peek()
        return self._ahead.popleft()

    def take_many(self, count: int) -> list[Line]:
        return [self.take() for _ in range(count)]

    def abandon(self) -> None:
        """Drop the rest, unread."""
        self._coming = iter(())
        self._ahead.clear()


class _Unreadable(Exception):
    """The rest of the stream cannot be read."""


def chunks_of(stream: IO[Any]) -> Iterator[str]:
    """The text of a binary or text stream, piece by piece, without waiting for a pipe to fill."""
    read = stream.readline if isinstance(stream.read(0), str) else getattr(stream, "read1", stream.read)
    try:
        head = read(_CHUNK)
        if isinstance(head, str):
            yield from chain([head], iter(lambda: read(_CHUNK), ""))
            return
    except UnicodeError as error:
        raise _Unreadable(f"the stream cannot be decoded ({error}); open it in binary mode") from None
    while 0 < len(head) < 4 and (more := read(_CHUNK)):
        head += more
    yield from _decoded(head, iter(lambda: read(_CHUNK), b""))


def _decoded(head: bytes, rest: Iterator[bytes]) -> Iterator[str]:
    for signature, kind in _NOT_TEXT.items():
        if head.startswith(signature):
            raise _Unreadable(f"this is not text but {kind}")
    encoding = _encoding(head)
    wide = encoding != "utf-8"
    decoder = codecs.getincrementaldecoder(encoding)("replace" if wide else "surrogateescape")
    for chunk in chain([head], rest, [b""]):
        text = decoder.decode(chunk, final=not chunk)
        # Whatever the encoding, a lone surrogate stands for bytes that did not decode.
        yield text.replace("\ufffd", "\ud800") if wide else text


def _encoding(head: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[:200:2].count(0), head[1:200:2].count(0)
    if abs(even - odd) * 4 > len(head[:200]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _split(chunks: Iterable[str]) -> Iterator[tuple[str, str]]:
    unfinished: list[str] = []
    size, held = 0, ""
    for chunk in chunks:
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
            raise _Unreadable(over("the line", MAX_DOCUMENT))
    if size or held:
        yield "".join(unfinished), held


def _numbered(chunks: Iterable[str]) -> Iterator[Line]:
    number, encoding = 0, None
    try:
        for number, (text, end) in enumerate(_split(chunks), 1):
            fault = None
            if not text.isascii():
                text, fault, encoding = _mended(text, encoding)
            text = text.strip(_INVISIBLE) if number == 1 or not end else text
            yield Line(number, text, text.strip(_INVISIBLE).strip(), end, fault)
    except _Unreadable as error:
        yield Line(number + 1, "\ufffd", "\ufffd", fault=str(error))


def _mended(text: str, encoding: str | None) -> tuple[str, str | None, str | None]:
    """A line whose bytes were tried as UTF-8, its fault, and the encoding that the file has shown so far."""
    strays = len(SURROGATE.findall(text))
    if not strays:
        return text, None, encoding or "utf-8"
    if strays > 1 and _is_shift_jis(text):
        # Read as Windows-1252 it would be nonsense, and so would the lines that follow.
        fault = "the line seems to be in Shift-JIS; save the file as UTF-8"
        return SURROGATE.sub("\ufffd", text), fault, "shift-jis"
    if encoding is None and not _holds_utf8(text):
        if western := _as_windows_1252(text):
            return western, None, None
    elif encoding != "shift-jis" and not _NOT_WESTERN.search(text):
        # A word pasted into a UTF-8 file from an older one: only its own bytes are read the old way.
        mended = _STRAY_BYTES.sub(lambda run: _as_windows_1252(run[0]) or run[0], text)
        if not SURROGATE.search(mended):
            return mended, None, "utf-8"
    fault = "the line has bytes that cannot be decoded; save the file as UTF-8"
    return SURROGATE.sub("\ufffd", text), fault, encoding


def _holds_utf8(text: str) -> bool:
    decoded = re.findall("[^\x00-\x7f\ud800-\udfff]+", text)
    return not all(_CHANCE_UTF8.fullmatch(run.encode()) for run in decoded)


def _is_shift_jis(text: str) -> bool:
    try:
        data = text.encode("utf-8", "surrogateescape")
        data.decode("cp932")
    except UnicodeError:
        return False
    return bool(_JAPANESE_PAIR.search(data))


def _as_windows_1252(text: str) -> str | None:
    try:
        return text.encode("utf-8", "surrogateescape").decode("cp1252")
    except UnicodeError:
        return None
