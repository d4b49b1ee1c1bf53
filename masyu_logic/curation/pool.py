"""Local worker processes that can be stopped at once, and replaced if one dies."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_MOST_ON_WINDOWS = 61


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool(Executor):
    def __init__(self, workers: int) -> None:
        self._workers = min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
        self._processes: ProcessPoolExecutor | None = None

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        if self._processes is not None:
            try:
                return self._processes.submit(fn, *args, **kwargs)
            except BrokenExecutor:
                self.shutdown()
        self._processes = ProcessPoolExecutor(self._workers, initializer=_serve_parent)
        return self._processes.submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop now: a puzzle in progress could keep Ctrl-C waiting for minutes."""
        pool, self._processes = self._processes, None
        if pool is None:
            return
        # Python has no public way to do this before 3.14.
        for process in list((pool._processes or {}).values()):
            process.kill()
        # A worker killed halfway through a result would leave the pool waiting for the rest of it.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        pool.shutdown(wait)


def _serve_parent() -> None:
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
