"""Writing the site's folder, so that a failure leaves the old one and the owner's own files are kept."""

import hashlib
import json
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeAlias

from ..files import naming, write_file

# Contents by relative path, with forward slashes.
Files: TypeAlias = dict[str, bytes]

# Lists what was written, so that the next version knows what it may replace.
RECORD = "masyu-site.json"
_SECONDS_TO_WAIT = 20


def read_tree(folder: Path) -> Files:
    paths = {
        path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()
    }
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if not any(part.startswith(".") or part == "__pycache__" for part in name.split("/"))
    }


def earlier_files(folder: Path) -> set[str]:
    """What an earlier build wrote here. Raises ValueError if the folder is something else."""
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise ValueError(f"{folder} is a file: name a folder for the site")
    if not (folder / RECORD).is_file():
        # A host's repository may be waiting for its first site.
        if any(not path.name.startswith(".") and path.name != "CNAME" for path in folder.iterdir()):
            raise ValueError(f"{folder} has other files in it: name a new folder, or one that holds a site")
        return set()
    try:
        names = set(json.loads((folder / RECORD).read_bytes())["files"])
        if all((folder / name).resolve().is_relative_to(folder.resolve()) for name in names):
            return names | {RECORD}
    except (ValueError, LookupError, TypeError):
        pass
    raise ValueError(f"{folder / RECORD} is damaged: name a new folder, or delete this one")


@contextmanager
def _in_turn(folder: Path) -> Iterator[None]:
    """Wait for any other run that is writing this folder.

    SQLite's is the standard library's one lock that works on every system and ends with a killed process.
    """
    name = hashlib.sha256(os.fsencode(f"{os.path.expanduser('~')} {folder.resolve()}")).hexdigest()[:16]
    path = Path(tempfile.gettempdir(), f"masyu-site-{name}.lock")
    try:
        with closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
    except sqlite3.Error as error:
        raise OSError(f"another run may be writing {folder} ({path}: {error}): try again") from None


def write_folder(folder: Path, files: Files) -> None:
    with _in_turn(folder):
        _write(folder, files)


def _write(folder: Path, files: Files) -> None:
    earlier = earlier_files(folder)
    for name in files.keys() - earlier:
        if os.path.lexists(folder / name):
            raise ValueError(f"{folder / name} is not part of the site, which now needs that name: move it")
    is_new = not folder.exists()
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Their names are fixed, so that what a killed run left is found.
    beside, within = folder.parent / f".masyu-site-{folder.name}", folder / ".masyu-site-draft"
    for left in (beside, *folder.glob(".masyu-site-*")):
        shutil.rmtree(left, ignore_errors=True)
    scratch = beside if is_new else within
    scratch.mkdir()
    try:
        draft = scratch / "draft"
        for name, data in {**files, RECORD: _record(files)}.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            with naming(folder / name):
                (draft / name).write_bytes(data)
        if is_new:
            draft.rename(folder)
        else:
            _replace(folder, draft, list(files), earlier - {RECORD})
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _record(names: Iterable[str]) -> bytes:
    return json.dumps({"files": sorted(names)}, indent=1).encode() + b"\n"


def _replace(folder: Path, draft: Path, names: list[str], earlier: set[str]) -> None:
    """Everything is on the disk by now, so what is left is a few renames. They are undone if one fails.

    Meanwhile the record lists the files of both versions, so that a run that is killed can be repeated.
    """
    moves: list[tuple[Path, Path]] = []

    def move(source: Path, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        source.rename(target)
        moves.append((source, target))

    stale, record = sorted(earlier - set(names)), folder / RECORD
    recorded = record.read_bytes() if record.is_file() else None
    write_file(record, _record({*names, *earlier}))
    try:
        for name in (*names, *stale):
            if (folder / name).is_file():
                move(folder / name, draft.with_name("old") / name)
            if name in names:
                move(draft / name, folder / name)
        (draft / RECORD).replace(record)
    except BaseException:
        for source, target in reversed(moves):
            target.rename(source)
        if recorded is None:
            record.unlink()
        else:
            write_file(record, recorded)
        raise
    for name in stale:
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):
                (folder / parent).rmdir()
