"""One function over a stream of entries, in order, on any executor."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import closing
from itertools import chain, islice
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from ..model.entry import Entry, error_place
from ..model.errors import BudgetExceeded, PlacedError
from .pool import Pool, core_count

T = TypeVar("T")
R = TypeVar("R")

# Entries travel in chunks of about this much work, so that quick ones are not swamped by the cost of a task.
_CHUNK_SECONDS = 0.1
_LARGEST_CHUNK = 64
_CHUNKS_A_WORKER = 3
_ENTRIES_A_WORKER = 256
_WORKERS_ASSUMED = 32


class EntryError(PlacedError, RuntimeError):
    """The work on one entry of a batch failed.

    Attributes:
        reason: The cause, without the place.
        source: The entry's file, if known.
        line: The line it starts on, from 1, if known.
        place: In a spreadsheet, its row and title in words.
    """


OnError: TypeAlias = Callable[[EntryError], object] | None


class _Failed(NamedTuple):
    """An exception as text, because not every exception survives the trip back from a worker."""

    reason: str

    @classmethod
    def by(cls, error: Exception) -> "_Failed":
        if isinstance(error, BrokenExecutor):
            return cls("the worker process died")
        explains_itself = isinstance(error, ValueError | BudgetExceeded) and str(error)
        return cls(str(error) if explains_itself else f"{type(error).__name__}: {error}")


def batch(
    work: Callable[[T], R],
    entries: Iterable[T],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
) -> Generator[tuple[T, R], None, None]:
    """Yield ``(entry, work(entry))`` for each entry, lazily and in the order given.

    At most 256 entries a worker are read ahead, so the input can be of any length. Closing the generator
    stops the work.

    Args:
        work: A function of one entry. Other processes need it, and its results, to be picklable.
        entries: Usually from :func:`~masyu_logic.load`, but any values will do.
        jobs: How many processes to start; 0 is one for each core. By default the work is done in this
            process. With an `executor`, how many of its workers to keep busy; by default 32.
        executor: Runs the work instead, and is left open.
        on_error: Called for each entry on which `work` raised, after which the rest go on.

    Raises:
        EntryError: During iteration, for a failed entry when there is no `on_error`.
    """
    if jobs is not None and jobs < 0:
        raise ValueError(f"the number of jobs cannot be negative, as {jobs} is")
    if executor is not None:
        return _reported(_Window(work, executor, jobs or _WORKERS_ASSUMED).run(iter(entries)), on_error)
    workers = 1 if jobs is None else jobs or core_count()
    if workers > 1:
        _require_picklable(work)
    return _reported(_locally(work, iter(entries), workers), on_error)


def _require_picklable(work: object) -> None:
    try:
        pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ValueError(
            f"several jobs need a function and rules defined at a module's top level: {error}"
        ) from error


def _reported(
    outcomes: Generator[tuple[T, R | _Failed], None, None], on_error: OnError
) -> Generator[tuple[T, R], None, None]:
    with closing(outcomes):
        for entry, outcome in outcomes:
            if not isinstance(outcome, _Failed):
                yield entry, outcome
                continue
            place = getattr(entry, "source", None), getattr(entry, "line", None)
            error = EntryError(outcome.reason, *(error_place(entry) if isinstance(entry, Entry) else place))
            if on_error is None:
                raise error
            on_error(error)


def _locally(
    work: Callable[[T], R], entries: Iterator[T], workers: int
) -> Generator[tuple[T, R | _Failed], None, None]:
    first = list(islice(entries, workers))
    if len(first) < 2:
        for entry in chain(first, entries):
            yield entry, _attempt(work, entry)
        return
    with Pool(len(first)) as pool:
        yield from _Window(work, pool, len(first)).run(chain(first, entries))


def _attempt(work: Callable[[T], R], entry: T) -> R | _Failed:
    try:
        return work(entry)
    except Exception as error:
        return _Failed.by(error)


class _Task(Generic[T, R]):
    """A chunk and its work as one opaque callable: Dask would look for tasks inside lists and tuples."""

    def __init__(self, work: Callable[[T], R], chunk: list[T]) -> None:
        self.work, self.chunk = work, chunk

    def __call__(self) -> tuple[list[R | _Failed], float]:
        start = time.perf_counter()
        return [_attempt(self.work, entry) for entry in self.chunk], time.perf_counter() - start


class _Window(Generic[T, R]):
    """The chunks that have been submitted and not yet handed on."""

    def __init__(self, work: Callable[[T], R], executor: Executor, workers: int) -> None:
        self._work, self._executor, self._workers = work, executor, workers
        self._pending: deque[tuple[list[T], Future[Any]]] = deque()
        self._chunk_size = 1

    def run(self, entries: Iterator[T]) -> Generator[tuple[T, R | _Failed], None, None]:
        try:
            while True:
                running = self._fill(entries)
                if not self._pending:
                    return
                chunk, future = self._pending[0]
                if not future.done():
                    # Results wait behind a slow puzzle, but the other workers need not.
                    wait(running, return_when=FIRST_COMPLETED)
                    continue
                outcomes = self._outcomes(chunk, future)
                self._pending.popleft()
                yield from zip(chunk, outcomes, strict=True)
        finally:
            for _, future in self._pending:
                future.cancel()

    def _fill(self, entries: Iterator[T]) -> list[Future[Any]]:
        """Submit as much as there is room for, and return the futures that are not known to be done."""
        running = [future for _, future in self._pending if not future.done()]
        room = self._workers * _ENTRIES_A_WORKER - sum(len(chunk) for chunk, _ in self._pending)
        while len(running) < self._workers * _CHUNKS_A_WORKER and room >= self._chunk_size:
            if not (chunk := list(islice(entries, self._chunk_size))):
                break
            room -= len(chunk)
            running.append(self._submit(chunk))
            self._pending.append((chunk, running[-1]))
        return running

    def _submit(self, chunk: list[T]) -> Future[Any]:
        return self._executor.submit(_Task(self._work, chunk))

    def _outcomes(self, chunk: list[T], future: Future[Any]) -> list[R | _Failed]:
        try:
            outcomes, seconds = future.result()
        except Exception:
            # A dead worker or an unpicklable value fails innocent entries too, so each is tried alone.
            for _, other in self._pending:
                if not other.cancelled():
                    other.exception()
            return [self._alone(entry) for entry in chunk]
        fitting = int(len(chunk) * _CHUNK_SECONDS / max(seconds, 1e-6))
        self._chunk_size = max(1, min(fitting, 2 * self._chunk_size, _LARGEST_CHUNK))
        return list(outcomes)

    def _alone(self, entry: T) -> R | _Failed:
        future = self._submit([entry])
        try:
            outcome: R | _Failed = future.result()[0][0]
        except Exception as error:
            return _Failed.by(error)
        return outcome
