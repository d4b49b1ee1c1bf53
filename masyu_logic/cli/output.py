"""Data for programs: UTF-8 with LF line ends, on standard output or in a file replaced only on success."""

import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO, cast

import click

from masyu_logic.files import as_text, atomic_write

from .protection import protect_inputs
from .terminal import inert, make_way, say


class _Screen(io.TextIOBase):
    """Data shown in a terminal is read by a person, and must not be able to steer the terminal."""

    def write(self, text: str) -> int:
        make_way()
        encoding = sys.stdout.encoding
        sys.stdout.write(inert(text, keep="\n").encode(encoding, "backslashreplace").decode(encoding))
        return len(text)


def _is_stdout(path: Path | None) -> bool:
    return path is None or str(path) == "-"


@contextmanager
def binary_output(path: Path | None, rewrites: bool = False) -> Iterator[BinaryIO]:
    """The file that -o names, or else standard output. Only what `rewrites` an input may replace it."""
    if path is None or _is_stdout(path):
        sys.stdout.flush()
        yield sys.stdout.buffer
        return
    protect_inputs(path, rewrites)
    with atomic_write(path) as file:
        yield file
        # Only now is it known whether some entries were bad.
        protect_inputs(path, rewrites)


@contextmanager
def text_output(path: Path | None, rewrites: bool = False) -> Iterator[TextIO]:
    """The file that -o names, or else standard output."""
    if _is_stdout(path) and sys.stdout.isatty():
        yield cast(TextIO, _Screen())
        return
    with binary_output(path, rewrites) as file:
        yield as_text(file)


def write_json(objects: Iterable[Any], path: Path | None = None) -> None:
    """One JSON object a line."""
    with text_output(path) as file:
        for data in objects:
            file.write(json.dumps(data) + "\n")


def write_lines(lines: Iterable[str], path: Path | None = None) -> None:
    """Text for people, which loses its colours in a file."""
    with line_output(path) as write:
        for line in lines:
            write(line)


@contextmanager
def line_output(path: Path | None) -> Iterator[Callable[[str], object]]:
    """A function that writes one line for people."""
    if _is_stdout(path):
        yield say
        return
    with text_output(path) as file:
        yield lambda line: file.write(click.unstyle(line) + "\n")
