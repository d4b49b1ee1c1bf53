"""Keeping a command's output from destroying its input."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from .inputs import Puzzles, opened


def protect_inputs(output: Path, rewrites: bool = False) -> None:
    """Refuse to replace an input, unless the output `rewrites` it: the same collection, nothing left out."""
    if output.is_file() and any(_reads(name, output) for name in also_read()):
        raise ValueError(f"{output} is left as it was: an option reads it. Write to another file")
    for puzzles, argument in _readers_of(output):
        if os.path.isdir(argument):
            cause = f"it is in the input folder {argument}, so it would be read too"
        elif not (rewrites and puzzles.replaceable):
            cause = "it is an input, and this output would not hold all that it does"
        elif puzzles.failures:
            cause = "replacing it could lose the bad entries"
        elif _is_workbook(output):
            cause = "it is a workbook, whose formatting and other sheets would be lost"
        elif puzzles.has_games:
            cause = "the input holds a saved game, whose history would be lost"
        else:
            continue
        raise ValueError(f"{output} is left as it was: {cause}. Write to another file")


def also_read() -> list[str]:
    """The files of patterns and of models that the running command has read."""
    context = click.get_current_context(silent=True)
    names: list[str] = context.meta.setdefault("masyu_logic.also_read", []) if context else []
    return names


def _readers_of(output: Path) -> Iterator[tuple[Puzzles, str]]:
    for puzzles in opened() if output.is_file() else ():
        yield from ((puzzles, argument) for argument in puzzles.arguments if _reads(argument, output))


def _reads(argument: str, file: Path) -> bool:
    # An argument may be a link or a grid, and standard input need not be a file.
    with suppress(OSError, ValueError):
        if argument == "-":
            return os.path.samestat(os.fstat(sys.stdin.fileno()), file.stat())
        if os.path.isdir(argument):
            return file.resolve().is_relative_to(Path(argument).resolve())
        return file.samefile(argument)
    return False


def _is_workbook(path: Path) -> bool:
    import zipfile

    return zipfile.is_zipfile(path)
