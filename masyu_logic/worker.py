"""A process that runs calls for its parent, one at a time. The standard pools cannot kill one job alone."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
import weakref
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from typing import Any

# Python seldom gives memory back, so a server's worker that has once needed this much is ended.
_LARGEST_MEGABYTES = 400
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _run_apart; _run_apart()"


class Worker:
    """Each has a pipe of its own, so a death at any moment is just the end of that pipe."""

    _send: Callable[[bytes], object]
    _receive: Callable[[], bytes]
    died = False

    def run(self, call: Callable[[], Any]) -> Any:
        """Return or raise what the call does, or raise `BrokenExecutor` if the process dies first."""
        request = pickle.dumps(call)
        try:
            self._send(request)
            reply = self._receive()
        except (EOFError, OSError, ValueError, pickle.UnpicklingError) as error:
            self.died = True
            raise BrokenExecutor("a worker process died") from error
        result, raised = pickle.loads(reply)
        if raised is not None:
            raise raised
        return result


class BatchWorker(Worker):
    """Started by `multiprocessing`, so that it knows the functions of the main script."""

    def __init__(self) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        self._send, self._receive = self.pipe.send_bytes, self.pipe.recv_bytes
        # As a daemon, it cannot hold up the exit of a program that left a batch unfinished.
        self.process = multiprocessing.Process(target=_run_in_batch, args=(far_end,), daemon=True)
        with far_end:
            self.process.start()


class ServerWorker(Worker):
    """A new interpreter: an application that mounts the service does not expect its script to run again."""

    def __init__(self) -> None:
        command, pipe = [sys.executable, "-P", "-c", _START, *map(str, sys.path)], subprocess.PIPE
        # A signal sent to the server's group is the server's to act on: it may want the work finished.
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
        assert self.process.stdout
        self._send = partial(_write, self.process.stdin)
        self._receive = partial(pickle.load, self.process.stdout)
        # This also runs at exit, since a mounted application is never told that its host is stopping.
        self.kill = weakref.finalize(self, _end, self.process)

    def run(self, call: Callable[[], Any]) -> Any:
        result, is_bloated = super().run(partial(_measured, call))
        if is_bloated:
            self.kill()
        return result


def _measured(call: Callable[[], Any]) -> tuple[Any, bool]:
    try:
        result = call()
    except BaseException:
        # Raised again in the server, a plug-in's SystemExit would end it.
        traceback.print_exc()
        os._exit(1)
    with suppress(OSError), open("/proc/self/statm", encoding="ascii") as file:
        return result, int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6 > _LARGEST_MEGABYTES
    return result, False


def _write(stream: Any, data: bytes) -> None:
    pickle.dump(data, stream)
    stream.flush()


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()


def _run_in_batch(pipe: Any) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # A daemon may start no processes, but the work may be a batch of its own.
    multiprocessing.current_process().daemon = False
    _serve(pipe.send_bytes, pipe.recv_bytes)


def _run_apart() -> None:
    # A service manager may signal every process at once. The worker ends when the server closes its input.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    # Whatever a plug-in prints must stay out of the answers.
    with suppress(OSError), open(os.dup(1), "wb") as answers:
        os.dup2(2, 1)
        _serve(partial(_write, answers), partial(pickle.load, sys.stdin.buffer))


def _serve(send: Callable[[bytes], object], receive: Callable[[], bytes]) -> None:
    # Ctrl-C is the parent's. It is blocked too, as the SAT solver installs its own handler while it runs.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_after, args=(parent.join,), daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            send(_reply(receive()))


def _reply(request: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(request)(), None))
    except BaseException as error:
        return pickle.dumps((None, error))
    finally:
        # Workers end by being killed, which would lose what the work has printed.
        for stream in (sys.stdout, sys.stderr):
            with suppress(AttributeError, OSError, ValueError):
                stream.flush()


def _exit_after(wait: Callable[[], object]) -> None:
    wait()
    os._exit(1)
