"""Writing files so that a failure or Ctrl-C leaves the old one whole."""

import errno
import io
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO, TypeAlias, cast

Target: TypeAlias = TextIO | str | os.PathLike[str]


_DRAFT = re.compile(r"\.(.+)\.[0-9a-f]{8}\.tmp", re.DOTALL)
_LARGE_FOLDER = 500
# A process cannot see its own locks, so it remembers the drafts that it is writing.
_own_drafts: set[str] = set()
# Listing a large folder for each of thousands of files would take longer than writing them.
_drafts_in_large_folders: dict[Path, list[str]] = {}


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Errors name the file that the caller asked for, and not its draft or nothing."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


class _NamedFile(io.FileIO):
    def __init__(self, file: str | os.PathLike[str], mode: str, path: str | os.PathLike[str]) -> None:
        self._path = path
        with _naming(path):
            super().__init__(file, mode)

    def write(self, data: Any) -> int:
        with _naming(self._path):
            return super().write(data)


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a file for bytes that replaces `path` only if the block ends without an exception."""
    if Path(path).exists() and not Path(path).is_file():
        # A device or a pipe cannot be replaced, and a folder fails here with the usual error.
        with io.BufferedWriter(_NamedFile(path, "wb", path)) as device:
            yield device
        return
    target = Path(path).resolve()
    # Renaming needs only the folder's permission. The bits are checked too, as root may write anything.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, "The file is read-only", os.fspath(path))
    # A name may take 255 bytes, and the draft's needs room for more.
    stem = os.fsencode(target.name[:100])[:200].decode(errors="ignore") or "_"
    _clear_abandoned(target.parent, stem)
    with _draft(target.parent, stem, path) as (draft, file):
        yield file
        with _naming(path):
            file.flush()
            os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            if sys.platform == "win32":
                # Windows cannot rename an open file. Elsewhere it stays open, and so locked.
                file.close()
            draft.replace(target)


@contextmanager
def _draft(folder: Path, stem: str, path: str | os.PathLike[str]) -> Iterator[tuple[Path, BinaryIO]]:
    """A new locked file, which is gone when the block ends."""
    while True:
        draft = folder / f".{stem}.{secrets.token_hex(4)}.tmp"
        _own_drafts.add(draft.name)
        try:
            with io.BufferedWriter(_NamedFile(draft, "xb", path)) as file:
                _lock(file, wait=True)
                # Another run may have cleared it in the moment before it was locked.
                if draft.exists():
                    yield draft, file
                    return
        finally:
            with suppress(OSError):
                draft.unlink()
            _own_drafts.discard(draft.name)


def _lock(file: BinaryIO, wait: bool) -> bool:
    """Whether the lock was got. The system frees it however the process ends, and workers do not share it."""
    try:
        import fcntl

        fcntl.lockf(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except (ImportError, OSError):
        return False
    return True


def _clear_abandoned(folder: Path, stem: str) -> None:
    """Remove the drafts of this file that a killed run left behind."""
    for name in _drafts_in(folder):
        draft, found = folder / name, _DRAFT.fullmatch(name)
        if not found or found[1] != stem or name in _own_drafts:
            continue
        with suppress(OSError):
            if sys.platform == "win32":
                # This fails for as long as the writer has it open.
                draft.unlink()
            elif draft.is_file():
                with draft.open("r+b") as file:
                    if _lock(file, wait=False):
                        draft.unlink()


def _drafts_in(folder: Path) -> list[str]:
    if folder in _drafts_in_large_folders:
        return _drafts_in_large_folders[folder]
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    drafts = [name for name in names if name.endswith(".tmp")]
    if len(names) > _LARGE_FOLDER:
        _drafts_in_large_folders[folder] = drafts
    return drafts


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
