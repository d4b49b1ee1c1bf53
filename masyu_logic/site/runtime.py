"""The pinned Python runtime for browsers: fetching it, checking it and keeping it."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

_WHEEL_TAGS = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
_SECONDS_TO_FETCH = 600
_LINES_TOLD = 4


class Archive(NamedTuple):
    tool: str
    package: str
    file: str
    sha256: str

    @property
    def arguments(self) -> list[str]:
        """What makes the tool download this file into the current folder."""
        if self.tool == "npm":
            return ["pack", self.package]
        return ["download", "--no-deps", "--only-binary=:all:", *_WHEEL_TAGS, self.package]

    def or_else(self, remedy: str) -> str:
        return f"{remedy}, or name a copy of the runtime with --runtime" if self in ARCHIVES else remedy

    def holds(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256


PYODIDE = Archive(
    "npm",
    "pyodide@314.0.8",
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
PYSAT = Archive(
    "pip",
    "python-sat==1.9.dev27",
    "python_sat-1.9.dev27-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "839eb452b1793d37fa70292297cfec7b8783d04e1bc5ccf06428e4a83b98a0cb",
)
ATTRS = Archive(
    "pip",
    "attrs==26.1.0",
    "attrs-26.1.0-py3-none-any.whl",
    "c647aa4a12dfbad9333ca4e71fe62ddc36f4e63b2d260a37a8b83d2f043ac309",
)
ARCHIVES = (PYODIDE, PYSAT, ATTRS)

Runtime = dict[Archive, bytes]


def cache_folder() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(home) / "masyu-logic" / "runtime"


def read_runtime(folder: Path) -> Runtime:
    """The archives from a copy on disk, each checked."""
    runtime = {}
    for archive in ARCHIVES:
        path, remedy = (
            folder / archive.file,
            f"run `{archive.tool} {' '.join(archive.arguments)}` in {folder}",
        )
        if not path.is_file():
            raise ValueError(f"{path} is missing: {remedy}")
        runtime[archive] = path.read_bytes()
        if not archive.holds(runtime[archive]):
            raise ValueError(f"{path} does not have the pinned checksum: delete it and {remedy}")
    return runtime


def fetch_runtime(tell: Callable[[str], object], archives: Iterable[Archive] = ARCHIVES) -> Runtime:
    """The archives from the cache. Those that are missing or damaged there are downloaded."""
    folder, runtime = cache_folder(), {}
    for archive in archives:
        path = folder / archive.file
        if not (path.is_file() and archive.holds(path.read_bytes())):
            command = [*_tool(archive), *archive.arguments]
            tell(f"Fetching {archive.package} with {archive.tool}, to keep in {folder}.")
            _download(archive, command, folder)
        runtime[archive] = path.read_bytes()
    return runtime


def _tool(archive: Archive) -> list[str]:
    name = archive.tool
    if name == "pip" and find_spec("pip"):
        return [sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-input"]
    if found := shutil.which(name):
        return [found]
    source = "Node.js, which includes it" if name == "npm" else "it"
    raise OSError(
        f"{name} is needed to fetch {archive.package}, and is not on PATH: "
        + archive.or_else(f"install {source}")
    )


def _download(archive: Archive, command: list[str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    failure = f"{archive.tool} could not fetch {archive.package}"
    with tempfile.TemporaryDirectory(dir=folder, prefix=".fetching-") as scratch:
        # The tool runs in the user's own folder, where a project's .npmrc may name a mirror.
        destination = ["--pack-destination" if archive.tool == "npm" else "--dest", scratch]
        try:
            done = subprocess.run(
                [*command, *destination],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_SECONDS_TO_FETCH,
            )
        except subprocess.TimeoutExpired:
            raise OSError(f"{failure} within {_SECONDS_TO_FETCH} seconds") from None
        path = Path(scratch) / archive.file
        if done.returncode or not path.is_file():
            lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
            # npm gives the cause first, and pip last.
            said = " / ".join(lines[:_LINES_TOLD] if archive.tool == "npm" else lines[-_LINES_TOLD:])
            raise OSError(f"{failure} ({said[:600]}): {archive.or_else('try again')}")
        if not archive.holds(path.read_bytes()):
            raise OSError(f"{failure}: the file that arrived does not have the pinned checksum")
        path.replace(folder / archive.file)
