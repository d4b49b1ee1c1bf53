"""Local worker processes that can be stopped at once, and are replaced if one dies.

`ProcessPoolExecutor` has no public way to kill its workers before Python 3.14. They also share one pipe for
results, so killing one in the middle of a result leaves the pool waiting for the rest. Here each worker has
its own pipe, and a thread that feeds it: a death at any moment is just the end of that pipe.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, ParamSpec, TypeAlias, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

P = ParamSpec("P")
R = TypeVar("R")

# None tells one thread to stop.
_Tasks: TypeAlias = SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None]


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool(Executor):
    """When a worker dies, tasks fail with `BrokenExecutor` until the next `submit` starts new workers."""

    def __init__(self, workers: int) -> None:
        self._size = workers
        self._workers: list[_Worker] = []
        self._tasks: _Tasks = SimpleQueue()

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        if not self._workers or any(worker.died for worker in self._workers):
            self._restart()
        future: Future[R] = Future()
        self._tasks.put((future, partial(fn, *args, **kwargs)))
        return future

    def _restart(self) -> None:
        self.shutdown()
        self._tasks = SimpleQueue()
        # Every process starts before any thread, because forking beside a running thread can deadlock.
        for _ in range(self._size):
            self._workers.append(_Worker(self._tasks))
        for worker in self._workers:
            worker.thread.start()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop now: a puzzle in progress could keep Ctrl-C waiting for minutes."""
        workers, self._workers = self._workers, []
        for worker in workers:
            worker.process.kill()
            self._tasks.put(None)
        for worker in workers if wait else ():
            worker.process.join()
            if worker.thread.is_alive() and not sys.is_finalizing():
                worker.thread.join()


class _Worker:
    """A process, and the thread that passes it one task at a time."""

    def __init__(self, tasks: _Tasks) -> None:
        self.died = False
        self._pipe, far_end = multiprocessing.Pipe()
        # As daemons, neither can hold up the exit of a program that left a batch unfinished.
        self.thread = threading.Thread(target=self._feed, args=(tasks,), daemon=True)
        self.process = multiprocessing.Process(target=_serve, args=(far_end,), daemon=True)
        with far_end:
            self.process.start()

    def _feed(self, tasks: _Tasks) -> None:
        with self._pipe:
            for future, call in iter(tasks.get, None):
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(self._run(call))
                    except BaseException as error:
                        future.set_exception(error)

    def _run(self, call: Callable[[], Any]) -> Any:
        request = pickle.dumps(call)
        try:
            self._pipe.send_bytes(request)
            reply = self._pipe.recv_bytes()
        except (EOFError, OSError) as error:
            self.died = True
            raise BrokenExecutor("a worker process died") from error
        result, raised = pickle.loads(reply)
        if raised is not None:
            raise raised
        return result


def _serve(pipe: "Connection") -> None:
    _defer_to_parent()
    # A daemon may start no processes, but the work may be a batch of its own.
    multiprocessing.current_process().daemon = False
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_reply(pipe.recv_bytes()))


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


def _defer_to_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "pthread_sigmask"):
        # The SAT solver installs a handler of its own while it runs.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
