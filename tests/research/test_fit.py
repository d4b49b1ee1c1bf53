import json
import math
import sys
from random import Random
from statistics import fmean

import pytest
from scipy.stats import spearmanr

import masyu_logic as ml
from masyu_logic.research import fit

from .puzzles import OPEN, made

# For these solvers White Turn is hard, Early Loop is easy, and the level matters in itself.
TRUE = {**ml.WEIGHTS, "WT": 15, "EL": 1, "level": 40, "hardest": 5, "effort": 80, "narrow": 2}


@pytest.fixture(scope="module")
def grids():
    return [
        made(level, size, seed) for level in ("easy", "medium") for size in (6, 7, 8) for seed in range(12)
    ]


def simulated(grids, noise):
    random = Random(0)
    logs = [2 + ml.rate(grid, weights=TRUE).score / 40 + random.gauss(0, noise) for grid in grids]
    return [ml.Entry(grid, {"seconds": math.exp(log)}) for grid, log in zip(grids, logs, strict=True)]


def test_known_weights_are_recovered_from_simulated_times(grids):
    found = fit(simulated(grids, noise=0.02))
    for key in ("WT", "effort", "level"):
        assert found.weights[key] == pytest.approx(TRUE[key], rel=0.2)
    assert found.weights["EL"] == pytest.approx(TRUE["EL"], abs=1)
    assert found.weights["NW"] == ml.WEIGHTS["NW"], "the data say nothing of it"
    assert found.correlation > 0.95 > found.default_correlation


def test_the_figures_are_those_of_real_scores_on_unseen_puzzles(grids, tmp_path):
    entries = simulated(grids, noise=0.3)
    found = fit(entries, folds=3)
    found.save(tmp_path / "weights.json")
    saved = json.loads((tmp_path / "weights.json").read_text())
    assert found.puzzles.column("fitted_score") == [ml.rate(grid, weights=saved).score for grid in grids]
    figures = []
    for fold in (1, 2, 3):
        unseen = [e for e, row in zip(entries, found.puzzles, strict=True) if row["fold"] == fold]
        trained = fit([entry for entry in entries if entry not in unseen], folds=2).weights
        times = [entry.metadata["seconds"] for entry in unseen]
        scores = ([ml.rate(e.grid, weights=table).score for e in unseen] for table in (trained, ml.WEIGHTS))
        figures.append([spearmanr(each, times).statistic for each in scores])
    means = [fmean(column) for column in zip(*figures, strict=True)]
    assert [found.correlation, found.default_correlation] == pytest.approx(means, abs=1e-4)


def test_a_term_for_each_solver_keeps_a_quick_solver_from_making_hard_puzzles_look_easy(grids):
    entries = sorted(simulated(grids[::2], noise=0.02), key=lambda entry: entry.metadata["seconds"])
    # The quick solver takes the harder half, and is so quick that those times are the shorter.
    paces = [("slow", 3), ("quick", -3)]
    entries = [
        ml.Entry(entry.grid, {"seconds": entry.metadata["seconds"] * math.exp(pace), "who": name})
        for place, entry in enumerate(entries)
        for name, pace in [paces[2 * place >= len(entries)]]
    ]
    errors = []
    found = fit(
        [*entries, ml.Entry(grids[1], {"seconds": 9})], solvers="who", folds=3, on_error=errors.append
    )
    assert found.correlation > 0.8 > fit(entries, folds=3).correlation
    assert found.solvers.column("solver") == ["quick", "slow"]
    assert found.solvers.column("effect") == pytest.approx([-3, 3], abs=0.4)
    assert [str(error) for error in errors] == ["it has no 'who', only seconds"]
    with pytest.raises(ValueError, match="more than one puzzle"):
        fit([ml.Entry(grid, {"grade": n, "who": n}) for n, grid in enumerate(grids)], solvers="who")


def test_noise_is_not_mistaken_for_a_fit(grids):
    random = Random(1)
    luck = {grid: random.uniform(10, 100) for grid in grids}
    found = fit(ml.Entry(image, {"time": luck[grid]}) for grid in grids for image in (grid, grid.rotated()))
    assert abs(found.correlation) < 0.35
    assert found.puzzles.column("fold")[::2] == found.puzzles.column("fold")[1::2]


def test_grades_clock_times_and_bad_entries(grids):
    entries = [ml.Entry(g, {"Grade": ml.rate(g).level.title(), "took": f"{g.width}:05"}) for g in grids]
    bad = [ml.Entry(OPEN, {"Grade": 1}, line=7), ml.Entry(grids[0], {"Grade": "nasty"}), ml.Entry(grids[0])]
    errors = []
    assert fit(entries + bad, on_error=errors.append).default_correlation > 0.75
    assert str(errors[0]) == "line 7: the puzzle has no score to fit, as it is ambiguous"
    assert "not 'nasty'" in str(errors[1])
    assert str(errors[2]) == "it has no 'Grade'"
    assert fit(entries, times="took").puzzles[0]["observed"] == 365


def test_data_that_cannot_be_fitted(grids):
    alike = [ml.Entry(grid, {"grade": 2}) for grid in grids]
    for entries, options, cause in [
        ([], {}, "no puzzles"),
        (grids, {}, "name the column"),
        (alike[:6], {}, "at least 20 different"),
        (alike, {}, "varies too little"),
        (alike, {"folds": 1}, "2 folds or more"),
        (alike, {"times": "a", "grades": "b"}, "not both"),
    ]:
        with pytest.raises(ValueError, match=cause):
            fit(entries, **options)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "masyu_logic.research.regression", raising=False)
    monkeypatch.setitem(sys.modules, "scipy.optimize", None)
    with pytest.raises(ml.MissingExtra, match=r"masyu-logic\[fit\]"):
        fit([])
