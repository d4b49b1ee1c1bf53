"""An executor that can be stopped at once, which `ProcessPoolExecutor` cannot before Python 3.14."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeAlias, TypeVar

from ..worker import BatchWorker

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
        self._workers: list[BatchWorker] = []
        self._threads: list[threading.Thread] = []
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
            self._workers.append(BatchWorker())
        for worker in self._workers:
            self._threads.append(threading.Thread(target=_feed, args=(worker, self._tasks), daemon=True))
            self._threads[-1].start()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop now: a puzzle in progress could keep Ctrl-C waiting for minutes."""
        workers, threads, self._workers, self._threads = self._workers, self._threads, [], []
        for worker in workers:
            worker.process.kill()
            self._tasks.put(None)
        for worker in workers if wait else ():
            worker.process.join()
        for thread in threads:
            if wait and thread.is_alive() and not sys.is_finalizing():
                thread.join()


def _feed(worker: BatchWorker, tasks: _Tasks) -> None:
    with worker.pipe:
        for future, call in iter(tasks.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(worker.run(call))
                except BaseException as error:
                    future.set_exception(error)
