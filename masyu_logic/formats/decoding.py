"""The text of a stream, piece by piece."""

import codecs
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO, Any

from ..files import encoding_of
from ..model.errors import ParseError

CHUNK = 1 << 16
NAME_IT = "save the file as UTF-8, or name its encoding, as in --encoding cp1251 (encoding='cp1251')"

_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office document; save it as CSV, or as .xlsx with no password",
    b"\x1f\x8b": "a gzip archive; unpack it first",
}
# Bytes that do not decode leave a lone surrogate, which no good text has, so they cost only their line.
codecs.register_error(__name__, lambda error: ("\ud800", getattr(error, "end", 0)))


def check_encoding(encoding: str | None) -> None:
    try:
        b"    ".decode(encoding or "ascii", __name__)
    except (LookupError, ValueError):
        raise ValueError(f"there is no encoding {encoding!r:.40}; name one such as utf-8 or cp1251") from None


def bytes_of(stream: IO[Any]) -> tuple[bytes, Iterator[bytes]]:
    """The first chunk of a binary stream, and all its chunks, without waiting for a pipe to fill."""
    chunks = iter(partial(getattr(stream, "read1", stream.read), CHUNK), b"")
    first = b"" if isinstance(stream.read(0), str) else next(chunks, b"")
    return first, chain([first], chunks)


def chunks_of(
    stream: IO[Any], chunks: Iterator[bytes], encoding: str | None = None, source: str | None = None
) -> Iterator[str]:
    """The text of a text stream, or of a binary one's `chunks`."""
    try:
        if isinstance(stream.read(0), str):
            yield from iter(partial(stream.readline, CHUNK), "")
            return
        for number, chunk in enumerate(chunks):
            for signature, kind in () if number else _NOT_TEXT.items():
                if chunk.startswith(signature):
                    raise ParseError(f"this is not text but {kind}")
            # ASCII is the same in every candidate, so the choice waits for bytes that bear on it.
            if not encoding and chunk.isascii() and b"\0" not in chunk:
                yield chunk.decode()
                continue
            while not chunk.endswith(b"\n") and len(chunk) <= CHUNK and (more := next(chunks, b"")):
                chunk += more
            encoding = encoding or encoding_of(chunk, source, NAME_IT)
            yield from codecs.iterdecode(chain([chunk], chunks), encoding, __name__)
    except UnicodeError as error:
        advice = "open it in binary mode" if isinstance(stream.read(0), str) else NAME_IT
        raise ParseError(f"the stream cannot be decoded ({error}); {advice}") from None
