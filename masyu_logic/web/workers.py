"""Running jobs in other processes, where they neither hold the server's GIL nor outlive their limit.

There are three lanes, each with workers of its own: work that needs no search, a short first try at every
search, and the searches that the first try did not finish. So hard requests queue only behind each other.
"""

from collections.abc import Awaitable, Callable

import anyio
from anyio import to_process

from . import jobs, limits
from .replies import Reply

_STOPPING = Reply.error(503, "stopping", "the server is stopping")
_WARM_AT_START = 2
_ANY_QUESTION = {"grid": {"rows": ["..", ".."]}, "language": "en"}


class Workers:
    def __init__(self) -> None:
        self._instant = anyio.Semaphore(limits.INSTANT_WORKERS)
        self._quick = anyio.Semaphore(limits.QUICK_WORKERS)
        self._slow = anyio.Semaphore(limits.SLOW_WORKERS)
        # The lanes set the limit; without this, anyio would add its own of one process a core.
        self._all = anyio.CapacityLimiter(limits.INSTANT_WORKERS + limits.QUICK_WORKERS + limits.SLOW_WORKERS)
        self._running: set[anyio.CancelScope] = set()
        self._stopped = False

    async def start(self) -> None:
        """Have some workers ready for the first requests. Others start when they are needed."""
        async with anyio.create_task_group() as group:
            for _ in range(_WARM_AT_START):
                group.start_soon(self._run, self._quick, jobs.check, _ANY_QUESTION)

    def stop(self) -> None:
        """Kill the jobs in progress, whose clients are told so."""
        self._stopped = True
        for scope in self._running:
            scope.cancel()

    async def answer(self, job: jobs.Job, body: jobs.Body, hung_up: Callable[[], Awaitable[object]]) -> Reply:
        """The job's reply. The work is dropped as soon as `hung_up` returns."""
        if self._stopped:
            return _STOPPING
        reply = _STOPPING
        async with anyio.create_task_group() as group:

            async def watch() -> None:
                await hung_up()
                group.cancel_scope.cancel()

            group.start_soon(watch)
            self._running.add(group.cancel_scope)
            try:
                reply = await self._by_lanes(job, body)
            finally:
                self._running.discard(group.cancel_scope)
                group.cancel_scope.cancel()
        return reply

    async def _by_lanes(self, job: jobs.Job, body: jobs.Body) -> Reply:
        if "time_limit" not in body:
            # Reading cannot be cut short, and a small compressed link may hold a large puzzle.
            return (await self._run(self._quick if job is jobs.parse else self._instant, job, body))[0]
        first_try = min(body["time_limit"], limits.QUICK_SECONDS)
        reply, seconds = await self._run(self._quick, job, {**body, "time_limit": first_try})
        if seconds < first_try or first_try == body["time_limit"]:
            return reply
        return (await self._run(self._slow, job, body))[0]

    async def _run(self, lane: anyio.Semaphore, job: jobs.Job, body: jobs.Body) -> tuple[Reply, float]:
        with anyio.move_on_after(limits.LONGEST_WAIT) as queue:
            await lane.acquire()
        if queue.cancelled_caught:
            return Reply.error(503, "busy", "too many hard requests are waiting: try again later"), 0.0
        allowed = body.get("time_limit", limits.DEFAULT_SECONDS) + limits.GRACE_SECONDS
        try:
            with anyio.fail_after(allowed):
                return await to_process.run_sync(jobs.run, job, body, cancellable=True, limiter=self._all)
        except TimeoutError:
            return Reply.error(
                422, "budget_exceeded", "the time limit passed before there was an answer"
            ), allowed
        except KeyboardInterrupt:
            # Ctrl-C reaches the workers too, and anyio raises here what was raised there.
            return _STOPPING, 0.0
        except anyio.BrokenWorkerProcess:
            return Reply.error(503, "worker_lost", "the process doing the work ended early: try again"), 0.0
        finally:
            lane.release()
