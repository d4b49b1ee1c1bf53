"""How worker processes end, in the cases that could hang a program or leave one behind."""

import os
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor

import pytest

from masyu_logic.curation import batch
from masyu_logic.curation.pool import Pool

UNFINISHED = """
import os, time
from masyu_logic.curation import batch
results = batch(time.sleep, [0, 600, 600, 600], jobs=2)
next(results)
"""


def inner_batch(count):
    return sum(result for _, result in batch(abs, range(count), jobs=2))


def test_a_dead_worker_is_replaced():
    with Pool(1) as pool:
        first = pool.submit(os.getpid).result(20)
        with pytest.raises(BrokenExecutor):
            pool.submit(os._exit, 1).result(20)
        assert pool.submit(os.getpid).result(20) != first


def test_an_exception_comes_back_and_the_worker_goes_on():
    with Pool(1) as pool:
        first = pool.submit(os.getpid).result(20)
        with pytest.raises(ZeroDivisionError):
            pool.submit(divmod, 1, 0).result(20)
        assert pool.submit(os.getpid).result(20) == first


@pytest.mark.parametrize("delay", [0, 0.02, 0.05])
def test_stopping_in_the_middle_of_a_result_settles_every_future(delay):
    with Pool(2) as pool:
        futures = [pool.submit(bytes, 4_000_000) for _ in range(200)]
        time.sleep(delay)
    assert all(future.done() for future in futures)


def test_the_work_may_be_a_batch_of_its_own():
    assert list(batch(inner_batch, [3, 4], jobs=2)) == [(3, 3), (4, 6)]


@pytest.mark.parametrize("ending", ["", "os._exit(0)"], ids=["normal exit", "sudden death"])
def test_workers_end_with_a_parent_that_left_a_batch_unfinished(ending):
    # Workers share the pipes, so these close only when they have all gone.
    run = subprocess.run([sys.executable, "-c", UNFINISHED + ending], capture_output=True, timeout=60)
    assert (run.returncode, run.stderr) == (0, b"")
