"""Writing files so that a failure or Ctrl-C leaves the old one whole."""

import io
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO, TypeAlias, cast

Target: TypeAlias = TextIO | str | os.PathLike[str]


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a file for bytes that replaces `path` only if the block ends without an exception."""
    if Path(path).exists() and not Path(path).is_file():
        # A device or a pipe cannot be replaced, and a folder fails here with the usual error.
        with open(path, "wb") as device:
            yield device
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        file = draft.open("xb")
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


class _Utf8(io.TextIOBase):
    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def write(self, text: str) -> int:
        self._file.write(text.encode("utf-8", "replace"))
        return len(text)


def as_text(file: BinaryIO) -> TextIO:
    """Writes UTF-8 with line ends untouched. Unlike a TextIOWrapper, it never closes the file."""
    return cast(TextIO, _Utf8(file))


@contextmanager
def text_target(target: Target) -> Iterator[TextIO]:
    """An open file as it is, or a path written atomically as UTF-8."""
    if not isinstance(target, str | os.PathLike):
        yield target
        return
    with atomic_write(target) as file:
        yield as_text(file)
