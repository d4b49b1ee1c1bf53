import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import masyu_logic as ml
from masyu_logic.research import ablate, stats

from .puzzles import OPEN, made


@pytest.fixture(scope="module")
def grids():
    return [made("easy", 6), made("medium", 6), made("hard", 6), OPEN]


def test_each_row_of_an_ablation_is_a_real_rating(grids):
    found = ablate(grids)
    assert len(found.puzzles) == len(grids) * len(ml.STANDARD)
    by_id = {grid.id: grid for grid in grids}
    for row in found.puzzles:
        whole, without = (
            ml.rate(by_id[row["id"]], r) for r in (ml.STANDARD, ml.STANDARD.without(row["technique"]))
        )
        assert (row["score"], row["score_without"]) == (whole.score, without.score)
        assert (row["effect"] == "unsolved") == (whole.score is not None and without.score is None)
        assert (row["effect"] == "harder") == ((without.score or 0) > (whole.score or 0))


def test_an_ablation_sums_up_each_technique(grids):
    rows = {row["technique"]: row for row in ablate(grids, techniques=["WI", "OW"]).techniques}
    assert list(rows) == ["OW", "WI"]
    assert [rows["WI"][name] for name in ("puzzles", "used_in", "unsolved", "same")] == [3, 1, 1, 2]
    assert rows["OW"]["harder"] > 0
    assert rows["OW"]["mean_change"] > 0
    with pytest.raises(ValueError, match="unknown technique 'ZZ'"):
        ablate(grids, techniques=["ZZ"])


def test_stats_are_those_of_the_ratings(grids):
    weights = {"level": 1000}
    found, ratings = stats(grids, weights=weights), [ml.rate(grid, weights=weights) for grid in grids]
    assert found.puzzles.column("score") == [rating.score for rating in ratings]
    assert found.puzzles.column("status") == ["rated"] * 3 + ["ambiguous"]
    for row in found.techniques:
        counts = [rating.parts.techniques.get(row["technique"], 0) for rating in ratings[:3]]
        assert (row["steps"], row["used_in"]) == (sum(counts), sum(map(bool, counts)))
    assert sum(found.techniques.column("hardest_in")) == 3


def test_any_executor_gives_the_same_tables(grids):
    with ThreadPoolExecutor(2) as threads:
        assert stats(grids, executor=threads) == stats(grids, jobs=2) == stats(grids)


def test_the_plot_shows_the_tables(grids, tmp_path):
    found = stats(grids)
    scores, techniques = found.figure().axes
    assert sum(bar.get_height() for bar in scores.patches) == 3
    assert [bar.get_height() for bar in techniques.containers[0]] == found.techniques.column("used_in")
    for name in ("a.svg", "b.svg"):
        found.plot(tmp_path / name)
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
    with pytest.raises(ValueError, match=r"ends in \.png"):
        found.plot(tmp_path / "a.txt")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(ml.MissingExtra, match=r"masyu-logic\[plot\]"):
        stats([]).figure()
