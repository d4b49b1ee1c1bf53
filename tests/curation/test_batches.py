import itertools
import multiprocessing
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import masyu_logic as ml
from masyu_logic.curation import EntryError, audit, batch, rank

from .puzzles import AMBIGUOUS, OTHER, UNIQUE


def slower_first(number):
    time.sleep(0.02 if number < 3 else 0)
    return number * number


def width_unless_marked(entry):
    return entry.grid.width // (not entry.metadata.get("bad"))


def die_on_seven(number):
    if number == 7:
        os._exit(1)
    return number


def lock_on_seven(number):
    return threading.Lock() if number == 7 else number


def process_id(_):
    time.sleep(0.02)
    return os.getpid()


@pytest.mark.parametrize("jobs", [None, 0, 1, 3])
def test_results_keep_the_order_of_the_input(jobs):
    assert list(batch(slower_first, range(300), jobs=jobs)) == [(n, n * n) for n in range(300)]


def test_jobs_are_other_processes_and_the_default_is_this_one():
    assert {pid for _, pid in batch(process_id, range(2))} == {os.getpid()}
    assert os.getpid() not in {pid for _, pid in batch(process_id, range(4), jobs=2)}


def test_endless_input_is_read_only_a_window_ahead():
    source = itertools.count()
    with ThreadPoolExecutor(2) as executor:
        results = batch(abs, source, jobs=2, executor=executor)
        assert len(list(itertools.islice(results, 5000))) == 5000
        results.close()
        assert executor.submit(abs, -1).result() == 1
    assert next(source) <= 5000 + 2 * 256


def test_one_slow_entry_does_not_idle_the_other_workers():
    far_ahead = threading.Event()

    def work(number):
        if number == 200:
            far_ahead.set()
        return number > 0 or far_ahead.wait(20)

    with ThreadPoolExecutor(2) as executor:
        assert all(result for _, result in batch(work, range(300), jobs=2, executor=executor))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failed_entry_is_reported_with_its_line_and_the_rest_go_on(jobs):
    entries = [ml.Entry(UNIQUE, {"bad": line == 3}, "book.jsonl", line) for line in range(1, 6)]
    errors = []
    results = batch(width_unless_marked, entries, jobs=jobs, on_error=errors.append)
    assert [entry.line for entry, _ in results] == [1, 2, 4, 5]
    assert [(error.source, error.line) for error in errors] == [("book.jsonl", 3)]
    with pytest.raises(EntryError, match=r"book\.jsonl, line 3: ZeroDivisionError"):
        list(batch(width_unless_marked, entries, jobs=jobs))


@pytest.mark.parametrize(("work", "cause"), [(die_on_seven, "process died"), (lock_on_seven, "pickle")])
def test_a_dead_worker_or_an_unpicklable_result_costs_one_entry(work, cause):
    errors = []
    results = [result for _, result in batch(work, range(60), jobs=2, on_error=errors.append)]
    assert results == [number for number in range(60) if number != 7]
    assert [cause in error.reason for error in errors] == [True]


def test_closing_stops_busy_workers_at_once():
    before, start = set(multiprocessing.active_children()), time.monotonic()
    results = batch(time.sleep, [0, 60, 60, 60], jobs=2)
    next(results)
    results.close()
    assert time.monotonic() - start < 20
    assert set(multiprocessing.active_children()) <= before


def test_bad_requests_are_refused_before_any_work():
    with pytest.raises(ValueError, match="top level"):
        batch(lambda number: number, range(9), jobs=2)
    with pytest.raises(ValueError, match="negative"):
        batch(abs, range(9), jobs=-1)


def test_a_dask_cluster_gives_the_same_results():
    distributed = pytest.importorskip("distributed")
    entries = [
        ml.Entry(grid, {"bad": n == 4}, "f", n) for n, grid in enumerate([UNIQUE, AMBIGUOUS, OTHER] * 4)
    ]
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster,
        distributed.Client(cluster) as client,
    ):
        executor, errors = client.get_executor(), []
        assert rank(entries, executor=executor) == rank(entries)
        statuses = [found.verdict.status for found in audit(entries, executor=executor)]
        assert statuses == ["unique", "ambiguous", "unique"] * 4
        assert len(list(batch(width_unless_marked, entries, executor=executor, on_error=errors.append))) == 11
        assert [error.line for error in errors] == [4]
