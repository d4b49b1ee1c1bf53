"""Budgets, caches, threads and processes change no answer, and the largest boards come to an end."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import masyu_logic as ml
from masyu_logic.board.budget import Budget

from ..notation import AMBIGUOUS, EASY, HARD, OTHER_HARD, images, marked
from ..strategies import with_pearls

_ANSWERS = """
import json, sys
import masyu_logic as ml

for grid in map(ml.Grid.from_dict, json.load(sys.stdin)):
    answers = [ml.solve(grid, budget=300), ml.hint(grid, budget=30), ml.solve(grid), ml.hint(grid)]
    answers.append(ml.verify(grid))
    print(json.dumps([answer.to_dict() for answer in answers]))
"""


def needing_a_what_if():
    return ml.solve(HARD, ml.STANDARD.without("WI", "NW")).final


def test_a_smaller_budget_gives_the_start_of_the_same_walkthrough():
    whole = ml.solve(HARD)
    assert ml.solve(HARD, budget=10**9, time_limit=3600) == whole
    for budget in (0, 5, 50, 500):
        walk = ml.solve(HARD, budget=budget)
        assert walk.status == "stuck"
        assert walk.steps == whole.steps[: len(walk.steps)]


@pytest.mark.parametrize("lines_only", [False, True])
def test_a_smaller_budget_gives_the_same_hint_or_says_that_it_ran_out(lines_only):
    grid = needing_a_what_if()
    best = ml.hint(grid, lines_only=lines_only)
    outcomes = {ml.hint(grid, lines_only=lines_only, budget=3**power) for power in range(13)}
    [stuck] = outcomes - {best}
    assert best in outcomes
    assert stuck.out_of_budget
    assert stuck.reveal in ml.solutions(HARD)[0].lines


@pytest.mark.parametrize("number", [np.int64, np.uint8, np.float32])
def test_a_numpy_number_is_a_budget_like_any_other(number):
    assert ml.solve(HARD, budget=number(50), time_limit=number(200)) == ml.solve(HARD, budget=50)
    assert ml.rate(HARD, budget=number(50)) == ml.rate(HARD, budget=50)


def test_a_share_of_a_budget_is_spent_from_the_whole():
    whole = Budget(10)
    whole.share(100).spend(6)
    with pytest.raises(ml.BudgetExceeded):
        whole.share(100).spend(6)


def test_a_spent_budget_is_not_reported_as_ambiguity():
    assert isinstance(ml.hint(AMBIGUOUS), ml.Hint)
    assert ml.hint(AMBIGUOUS, budget=0).kind == "stuck"
    assert ml.solve(AMBIGUOUS, budget=0).status == "stuck"


def test_running_out_of_time_is_reported_and_not_remembered():
    grid = ml.Grid([f"{row}......" for row in EASY.rows])
    assert ml.verify(grid, time_limit=0).status == "unknown"
    assert ml.hint(grid.with_line((2, 8), (2, 9)), time_limit=0) == ml.Stuck(out_of_budget=True)
    assert ml.verify(grid).status != "unknown"
    assert isinstance(ml.hint(grid), ml.Hint)


def test_deductions_are_lazy_and_raise_when_the_budget_ends():
    offered = ml.deductions(HARD, budget=0)
    assert next(offered).assume is None
    with pytest.raises(ml.BudgetExceeded):
        list(offered)


@pytest.mark.parametrize("limit", [{"budget": -1}, {"time_limit": -1}, {"time_limit": float("nan")}])
def test_a_meaningless_limit_is_refused(limit):
    with pytest.raises(ValueError, match="negative"):
        ml.hint(EASY, **limit)


def test_cold_and_warm_caches_agree_in_every_process():
    loose = ml.Grid(["........", *HARD.rows[1:]])
    grids = [HARD, needing_a_what_if(), loose, marked(loose, "00-07 10-17 x20-27")]

    def answers(order, hash_seed):
        text, environment = (
            json.dumps([grid.to_dict() for grid in order]),
            {**os.environ, "PYTHONHASHSEED": hash_seed},
        )
        command = [sys.executable, "-c", _ANSWERS]
        return subprocess.check_output(command, input=text, env=environment, text=True).splitlines()

    forwards = answers(grids * 2, "1")
    assert len(forwards) == 8
    assert forwards == answers(grids[::-1], "2")[::-1] * 2


def test_threads_agree():
    grids = images(OTHER_HARD) * 2
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(ml.solve, grids))
    finally:
        sys.setswitchinterval(interval)
    assert together == [ml.solve(grid) for grid in grids]


def test_an_empty_largest_board_is_ambiguous():
    grid = with_pearls(100, 100, {})
    assert ml.hint(grid).kind == ml.solve(grid).status == ml.verify(grid).status == "ambiguous"
    assert not list(ml.deductions(grid))


def test_a_sparse_largest_board_gets_its_forced_hints_and_is_then_ambiguous():
    pearls = {(7 + 17 * n % 85, 5 + 11 * n): "WB"[n % 2] for n in range(8)}
    grid = with_pearls(100, 100, {(99, 99): "B", **pearls})
    walk = ml.solve(grid)
    assert (walk.status, len(walk.final.lines)) == ("ambiguous", 4)
    last = ml.hint(walk.final)
    assert [ml.check(solution) for solution in last.solutions] == [(), ()]
    assert ml.hint(grid.with_cross((99, 98), (99, 99))).crosses == (((99, 98), (99, 99)),)
