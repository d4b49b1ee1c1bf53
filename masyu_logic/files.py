"""Telling a file's encoding, and writing files so that a failure or Ctrl-C leaves the old one whole."""

import errno
import io
import os
import secrets
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO, TypeAlias, cast

Target: TypeAlias = TextIO | str | os.PathLike[str]

_SURE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")
# A few titles cannot tell one single-byte code page from another, so only the commonest is a candidate.
_GUESSED = ("utf-16-le", "utf-16-be", "cp1252", "cp932", "gb18030")


def encoding_of(sample: bytes, source: str | None, advice: str) -> str:
    # chardet would call plain ASCII Windows-1252, which needs a warning.
    if sample.isascii() and b"\0" not in sample:
        return "utf-8"
    # Imported here, as it is slow to load, and a browser is only ever given text.
    import chardet

    found = chardet.detect(sample, include_encodings=_SURE + _GUESSED, no_match_encoding="utf-8")
    encoding = found["encoding"] or "utf-8"
    if encoding.lower() not in (*_SURE, "ascii"):
        reason = f"the text is not UTF-8, and is read as {encoding}; if words look wrong, {advice}"
        warnings.warn(f"{source}: {reason}" if source else reason, UnicodeWarning, stacklevel=2)
    return encoding


@contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Errors name the file that the caller asked for, and not its draft or nothing."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


class _NamedFile(io.FileIO):
    def write(self, data: Any) -> int:
        with naming(self.name):
            return super().write(data)


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a file for bytes that replaces `path` only if the block ends without an exception."""
    if Path(path).exists() and not Path(path).is_file():
        # A device or a pipe cannot be replaced, and a folder fails here with the usual error.
        with io.BufferedWriter(_NamedFile(os.fspath(path), "wb")) as device:
            yield device
        return
    target = Path(path).resolve()
    # Renaming needs only the folder's permission. The bits are checked too, as root may write anything.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, "The file is read-only", os.fspath(path))
    # The work goes to a file with no name, which the system removes however the process ends.
    with naming(path), tempfile.TemporaryFile(dir=target.parent) as nameless:
        spool = _NamedFile(os.dup(nameless.fileno()), "r+b")
    spool.name = os.fspath(path)
    with io.BufferedWriter(spool) as file:
        yield file
        file.flush()
        with naming(path):
            _replace(target, spool)


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    with atomic_write(path) as file:
        file.write(data)


def _replace(target: Path, contents: io.FileIO) -> None:
    draft = target.with_name(f".masyu-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            contents.seek(0)
            shutil.copyfileobj(contents, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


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
