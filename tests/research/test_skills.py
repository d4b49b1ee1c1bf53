import random
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

import masyu_logic as ml
from masyu_logic import research
from masyu_logic.game import Game
from masyu_logic.research.intervals import median_interval, share_interval

from ..benchmark.skills import GLANCE, Solver, played
from .puzzles import made
from .test_exports import hinted

GRID = made("medium")
ENDINGS = ("taken", "aided", "wrong", "other", "stopped")


def test_planted_knowledge_and_speed_are_recovered(monkeypatch):
    monkeypatch.setattr("tests.benchmark.skills.NOISE", 0)
    solvers = [
        Solver("quick", dict.fromkeys(GLANCE, 3) | {"WT": 5}),
        Solver("slow", dict.fromkeys(GLANCE, 9) | {"WT": 12, "DE": 7, "EL": 40}),
    ]
    grids = [made("medium", 7, seed) for seed in range(3)]
    table = research.skills(played(one, grid, random.Random(0)) for one in solvers for grid in grids)
    for solver in solvers:
        rows = {row["technique"]: row for row in table if row["solver"] == solver.name and row["occasions"]}
        assert {"OW", "WT", "DE", "EL"} <= set(rows)
        for code, row in rows.items():
            assert row["rate"] == (code in solver.seconds)
            assert row["median_seconds"] == solver.seconds.get(code)
            assert row["occasions"] == sum(row[ending] for ending in ENDINGS)


def at_a_stall():
    """A game in which no glance gives a line, and the hint that does."""
    game = Game(GRID)
    while isinstance(hint := ml.hint(game.grid, ml.STANDARD.only(*GLANCE), lines_only=True), ml.Hint):
        game = game.tick(3).play(hint.lines)
    return game, ml.hint(game.grid, lines_only=True)


def test_an_occasion_ends_in_one_of_five_ways():
    game, hint = at_a_stall()
    loop, grid = ml.solutions(GRID, 1)[0], game.grid
    bare = [(r, c) for r in range(7) for c in range(7) if not grid.lines_at((r, c))]
    free = [(cell, other) for cell in bare for other in grid.neighbours(cell) if other in bare]
    wrong, leap = (next(edge for edge in free if loop.is_line(*edge) == right) for right in (False, True))

    def row_of(game):
        return next(row for row in research.skills([game]) if row["technique"] == hint.technique)

    def endings(game):
        return [ending for ending in ENDINGS for _ in range(row_of(game)[ending])]

    assert endings(game) == ["stopped"]
    assert endings(hinted(game))[:1] == ["aided"]
    # Passing the same step by twice is one occasion.
    assert endings(game.play([wrong]).undo().play([wrong])) == ["wrong"]
    assert endings(game.play([leap]))[0] == "other"
    crossed = game.tick(4).play(crosses=[wrong]).tick(7).play(hint.lines)
    assert (row_of(crossed)["taken"], row_of(crossed)["median_seconds"]) == (1, 11)


@given(st.integers(1, 200), st.integers(0, 200))
def test_the_interval_of_a_share_is_wilsons(whole, part):
    part %= whole + 1
    expected = binomtest(part, whole).proportion_ci(method="wilson")
    assert share_interval(part, whole) == pytest.approx(expected, abs=1e-4)


@given(st.integers(0, 80))
def test_the_interval_of_a_median_is_the_narrowest_that_covers(count):
    def coverage(rank):
        return sum(comb(count, below) for below in range(rank, count - rank + 1)) / 2**count

    low, high = median_interval(range(count, 0, -1))
    assert coverage(1 + (low or 0)) < 0.95
    assert (low, high) == (None, None) if count < 6 else coverage(low) >= 0.95 and high == count + 1 - low
