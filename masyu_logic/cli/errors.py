"""Exit statuses, and errors as one line in place of a traceback.

A command just raises. ValueError, OSError and MissingExtra end it with status 2, BudgetExceeded with 1.
"""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import click

import masyu_logic as ml

from .terminal import inert, note

NEGATIVE, BAD_INPUT = 1, 2
# As a shell reports a program ended by SIGINT or SIGPIPE.
INTERRUPTED, PIPE_CLOSED = 130, 141


def leave(status: int) -> NoReturn:
    raise click.exceptions.Exit(status)


def report(error: Exception) -> None:
    note(f"Error: {_cause(error)}")


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        cause = error.strerror[0].lower() + error.strerror[1:]
        return inert(f"{error.filename}: {cause}" if error.filename else cause)
    return inert(str(error))


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order they were added, which keeps related commands together."""
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        # Python leaves a stream as None if the caller closed it, or if there is no console.
        sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
        sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
        try:
            with _tidy_termination():
                try:
                    return super().invoke(ctx)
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
