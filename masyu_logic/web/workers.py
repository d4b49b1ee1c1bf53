"""Running jobs in other processes, where they neither hold the server's GIL nor outlive their limit.

There are three lanes, each with a queue and a share of the workers: work that needs no search, a short first
try at every search, and pictures with the searches that the first try did not finish. So hard requests queue
only behind each other.
"""

import time
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import Any

import anyio
from anyio import to_thread

from ..service.answering import Service, Unfinished, warm_up
from ..service.fields import DEFAULT_SECONDS
from ..service.replies import Reply
from ..service.routes import Route
from ..worker import ServerWorker
from .limits import Limits

# A search that needs longer than this gives up its place to the easy ones, and starts again with the hard.
FIRST_TRY_SECONDS = 0.25
# A worker that overruns its time limit by this much is killed.
GRACE_SECONDS = 5.0
_START_SECONDS = 60.0
_WARM_AT_START = 2
# An answer this recent shows that the workers work, so that frequent health checks cost nothing.
_PROOF_SECONDS = 1.0

BUSY = Reply.error(503, "busy", "too many requests are waiting: try again later")
_STOPPING = Reply.error(503, "stopping", "the server is stopping")
_LOST = Reply.error(503, "worker_lost", "the process doing the work ended early: try again")
_OVERRUN = Reply.error(422, "budget_exceeded", "the time limit passed before there was an answer")


class _Lane:
    def __init__(self, workers: int, queue: int) -> None:
        self.places = anyio.Semaphore(workers)
        self.room = workers + queue
        self.requests = 0

    @property
    def full(self) -> bool:
        return self.requests >= self.room


class Workers:
    """Needs no start: a mounted application is not told when its host starts."""

    def __init__(self, service: Service, limits: Limits) -> None:
        self._service, self._limits = service, limits
        quarter = max(1, limits.workers // 4)
        self._instant, self._slow = _Lane(quarter, limits.queue), _Lane(quarter, limits.queue)
        self._quick = _Lane(limits.workers - 2 * quarter, limits.queue)
        # The lanes set the limit; this keeps the workers from using up the host application's threads.
        self._threads = anyio.CapacityLimiter(limits.workers)
        self._idle: list[ServerWorker] = []
        self._running: set[anyio.CancelScope] = set()
        self._answered_at = -_PROOF_SECONDS
        self._stopped = False

    async def start(self) -> None:
        """Have some workers ready for the first requests. Others start when they are needed."""
        self._stopped = False
        async with anyio.create_task_group() as group:
            for _ in range(_WARM_AT_START):
                group.start_soon(self._run, self._quick, GRACE_SECONDS, int)

    def stop(self) -> None:
        """Kill the workers. The clients of jobs in progress are told so."""
        self._stopped = True
        for scope in self._running:
            scope.cancel()
        while self._idle:
            self._idle.pop().kill()

    async def trouble(self) -> Reply | None:
        """Why an easy request would not be answered now, if it would not."""
        if self._stopped:
            return _STOPPING
        if self._quick.full or self._instant.full:
            return BUSY
        if time.monotonic() - self._answered_at < _PROOF_SECONDS:
            return None
        answer = await self._run(self._instant, GRACE_SECONDS, int)
        return None if answer == 0 else _LOST if answer is _OVERRUN else answer

    @property
    def load(self) -> dict[str, int]:
        """The requests that are running or waiting."""
        return {"easy": self._instant.requests + self._quick.requests, "hard": self._slow.requests}

    async def answer(self, route: Route, body: bytes, hung_up: Callable[[], Awaitable[object]]) -> Reply:
        """The route's reply. Long work is dropped as soon as `hung_up` returns."""
        reply: Reply | Unfinished
        job = (self._service.answer, route.path, body)
        if route.work in ("instant", "reading"):
            lane = self._instant if route.work == "instant" else self._quick
            reply = await self._run(lane, DEFAULT_SECONDS + GRACE_SECONDS, *job)
        elif route.work == "long":
            reply = Unfinished(DEFAULT_SECONDS)
        else:
            reply = await self._run(self._quick, FIRST_TRY_SECONDS + GRACE_SECONDS, *job, FIRST_TRY_SECONDS)
        if isinstance(reply, Reply):
            return reply
        # Short work is left to finish, which costs less than starting another process.
        seconds, last = reply.seconds + GRACE_SECONDS, _STOPPING
        async with anyio.create_task_group() as group:

            async def watch() -> None:
                await hung_up()
                group.cancel_scope.cancel()

            group.start_soon(watch)
            last = await self._run(self._slow, seconds, *job)
            group.cancel_scope.cancel()
        return last

    async def _run(
        self, lane: _Lane, seconds: float, function: Callable[..., Any], *arguments: object
    ) -> Any:
        """What the function returns in a worker, or else a reply that says why it did not."""
        if self._stopped:
            return _STOPPING
        if lane.full:
            return BUSY
        lane.requests += 1
        with anyio.CancelScope() as scope:
            self._running.add(scope)
            try:
                with anyio.move_on_after(self._limits.wait) as queue:
                    await lane.places.acquire()
                if queue.cancelled_caught:
                    return BUSY
                try:
                    return await self._in_worker(seconds, partial(function, *arguments))
                finally:
                    lane.places.release()
            finally:
                lane.requests -= 1
                self._running.discard(scope)
        return _STOPPING

    async def _in_worker(self, seconds: float, job: Callable[[], Any]) -> Any:
        async def call(worker: ServerWorker, allowed: float, job: Callable[[], Any]) -> Any:
            try:
                with anyio.fail_after(allowed):
                    return await to_thread.run_sync(
                        worker.run, job, abandon_on_cancel=True, limiter=self._threads
                    )
            except BaseException:
                worker.kill()
                raise

        self._idle = [worker for worker in self._idle if worker.process.poll() is None]
        try:
            if self._idle:
                worker = self._idle.pop()
            else:
                worker = ServerWorker()
                await call(worker, _START_SECONDS, partial(warm_up, self._service.plugins))
        except (BrokenExecutor, OSError):
            return _LOST
        try:
            answer = await call(worker, seconds, job)
        except BrokenExecutor:
            return _LOST
        except TimeoutError:
            return _OVERRUN
        self._idle.append(worker)
        self._answered_at = time.monotonic()
        return answer
