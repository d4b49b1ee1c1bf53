import datetime
import hashlib
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given

import masyu_logic as ml
from masyu_logic import coach

from .. import strategies
from ..game.puzzles import PUZZLE, SOLVED
from ..notation import marked, position
from .players import edges_of


@given(strategies.drawings)
def test_automatic_crosses_and_paths_follow_from_the_lines(grid):
    degree = Counter(cell for line in grid.lines for cell in line)
    blank = [edge for edge in edges_of(grid) if edge not in grid.lines + grid.crosses]
    assert set(coach.automatic_crosses(grid)) == {e for e in blank if max(degree[e[0]], degree[e[1]]) >= 2}
    paths = coach.paths(grid)
    assert sorted(line for path in paths for line in path.lines) == list(grid.lines)
    assert sorted(cell for path in paths for cell in path.cells) == sorted(degree)
    for path in paths:
        assert set(path.ends) == {cell for cell in path.cells if degree[cell] == 1}
        if all(degree[cell] <= 2 for cell in path.cells):
            assert all(grid.is_line(*step) for step in pairwise(path.cells))


def test_every_shape():
    grid = position("6x3 00-02-22-20-00 04-24 14-15")
    assert [[coach.shape(grid, (row, column)) for column in range(5)] for row in range(3)] == [
        ["down_right", "horizontal", "down_left", "empty", "end"],
        ["vertical", "empty", "vertical", "empty", "branch"],
        ["up_right", "horizontal", "up_left", "empty", "end"],
    ]
    with pytest.raises(ValueError, match="r4c1 is off"):
        coach.shape(grid, (3, 0))


def test_progress_heeds_the_rules_and_not_the_solution():
    assert (coach.progress(PUZZLE).fraction, coach.progress(SOLVED).fraction) == (0, 1)
    assert coach.progress(SOLVED.without_mark((0, 0), (0, 1))).fraction < 1
    right, wrong, illegal = (coach.progress(marked(PUZZLE, path)) for path in ("13-33", "22-24", "13-23-24"))
    assert right == wrong == coach.Progress(7, 1, 2, 1, False)
    assert illegal.pearls_passed == 0


def test_the_daily_puzzles_never_change():
    """Players compare these across releases. If this fails, mend the code and leave the test alone."""
    days = [datetime.date(2027, 1, 1) + datetime.timedelta(days) for days in range(366)]
    rows = "\n".join("/".join(coach.daily(day, level).grid.rows) for level in ml.LEVELS for day in days)
    assert hashlib.sha256(rows.encode()).hexdigest()[:16] == "873015ccb431d485"
    assert coach.daily("2027-01-31", "easy").grid.id == "96bb95b0505c"
    assert len({coach.daily(day, "expert").grid for day in days[:98]}) == 98


def test_dates():
    assert coach.daily(datetime.datetime(2027, 1, 31, 23, 59)) == coach.daily("2027-01-31")
    for date in ("31/01/2027", "2027-02-30", 20270131):
        with pytest.raises(ValueError, match="a date is written like"):
            coach.daily(date)
    with pytest.raises(ValueError, match="unknown level"):
        coach.daily("2027-01-31", "tricky")
