"""Exit statuses, and errors as one line in place of a traceback.

A command just raises. ValueError, OSError and MissingExtra end it with status 2, BudgetExceeded with 1.
"""

import errno
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import click

import masyu_logic as ml
from masyu_logic.startup import INTERRUPTED, finish_startup

from .terminal import inert, note, prepare_streams

NEGATIVE, BAD_INPUT = 1, 2
# As a shell reports a program ended by SIGPIPE.
PIPE_CLOSED = 141
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def leave(status: int) -> NoReturn:
    raise click.exceptions.Exit(status)


def report(error: Exception) -> None:
    note(f"Error: {_cause(error)}")


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        cause = error.strerror[0].lower() + error.strerror[1:]
        name = error.filename or ("standard output" if _filled_stdout(error) else None)
        return inert(f"{name}: {cause}" if name else cause)
    # A wrong pattern's message ends with a picture of the loop that defies it.
    return inert(str(error), keep="\n" if isinstance(error, ml.UnsoundPattern) else "")


def _filled_stdout(error: OSError) -> bool:
    """Files name themselves in their errors. Standard output does not, and can fill only if it is a file."""
    return error.errno in _CANNOT_WRITE and sys.stdout.seekable() and not sys.stdout.isatty()


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order they were added, which keeps related commands together."""
        return list(self.commands)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # --help and --version print from here.
        prepare_streams()
        with _errors_as_lines():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _errors_as_lines(), _tidy_termination():
            finish_startup()
            return super().invoke(ctx)


@contextmanager
def _errors_as_lines() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        leave(PIPE_CLOSED)
    except KeyboardInterrupt:
        note("Interrupted.")
        leave(INTERRUPTED)
    except ml.BudgetExceeded as error:
        report(error)
        leave(NEGATIVE)
    except (ValueError, OSError, ml.MissingExtra) as error:
        report(error)
        try:
            sys.stdout.flush()
        except OSError:
            _discard_output()
        leave(BAD_INPUT)


def _discard_output() -> None:
    """Python flushes standard output once more as it exits, and would complain."""
    with suppress(OSError, ValueError):
        descriptor = sys.stdout.fileno()
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


@contextmanager
def _tidy_termination() -> Iterator[None]:
    """Unwind on SIGTERM as on Ctrl-C, so that drafts are removed and workers stopped."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous or signal.SIG_DFL)
