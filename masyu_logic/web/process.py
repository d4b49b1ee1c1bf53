"""One worker process: the loop that it runs, and the server's handle on it.

The standard pools would run the main script again in each worker, which an application that mounts the
service does not expect, and they cannot kill one job alone.
"""

import os
import pickle
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..service.answering import load_plugins, warm_up

# Python seldom gives memory back, so a worker that has once needed this much is replaced.
_LARGEST_MEGABYTES = 400
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import main; main()"


class Lost(Exception):
    """The process ended before it answered."""


class Process:
    """Its methods block, so the server calls them in a thread."""

    def __init__(self) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A signal sent to the server's group is the server's to act on: it may want the work finished.
            start_new_session=True,
        )
        # This also runs at exit, since a mounted application is never told that its host is stopping.
        self.kill = weakref.finalize(self, _end, self._child)

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def run(self, function: Callable[..., Any], *arguments: object) -> Any:
        requests, answers = self._child.stdin, self._child.stdout
        assert requests
        assert answers
        try:
            requests.write(pickle.dumps((function, arguments)))
            requests.flush()
            answer, is_bloated = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.kill()
            raise Lost from None
        if is_bloated:
            self.kill()
        return answer


def _end(child: "subprocess.Popen[bytes]") -> None:
    child.kill()
    child.wait()
    for pipe in (child.stdin, child.stdout):
        with suppress(OSError):
            assert pipe
            pipe.close()


def prepare(plugins: tuple[str, ...]) -> None:
    """A new worker's first job, so that no request's time is spent on imports."""
    load_plugins(plugins)
    warm_up()


def main() -> None:
    # A service manager may signal every process at once. The worker ends when the server closes its input.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    # Whatever a plug-in prints must stay out of the answers.
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            data = memoryview(pickle.dumps((function(*arguments), _megabytes() > _LARGEST_MEGABYTES)))
            while data:
                data = data[answers.write(data) :]


def _megabytes() -> float:
    """The memory in use, where the system tells it cheaply."""
    try:
        with open("/proc/self/statm", encoding="ascii") as file:
            return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    except OSError:
        return 0
