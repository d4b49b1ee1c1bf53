import json
import math
import pickle
import subprocess
import sys
from collections import Counter

import pytest

import masyu_logic as ml
from masyu_logic.board.budget import Budget
from masyu_logic.rating.run import RatingRun

from ..notation import MEDIUM


@pytest.fixture(scope="module")
def by_level():
    return {level: ml.generate(7, 8, level, seed=1) for level in ml.LEVELS}


def images(grid):
    return [turned for n in range(4) for turned in (grid.rotated(n), grid.rotated(n).reflected())]


@pytest.mark.parametrize("level", ml.LEVELS)
def test_a_rating_is_the_same_under_all_symmetries(by_level, level):
    assert len({ml.rate(image) for image in images(by_level[level])}) == 1


def test_the_score_is_the_logarithm_of_the_squared_costs_of_the_waves(by_level):
    rating = ml.rate(by_level["hard"])
    parts = rating.parts
    direct = sum(ml.WEIGHTS[code] ** 2 * waves for code, waves in parts.waves.items() if code != "WI")
    what_ifs = sum((20 + 2 * length) ** 2 for length in parts.chains)
    assert rating.score == int(110 * math.log1p((direct + what_ifs) / 10))


def test_a_long_solve_outscores_a_short_one_of_a_higher_level():
    small, large = ml.rate(MEDIUM), ml.rate(ml.catalogue(edition=1)[299].grid)
    assert (small.level, large.level) == ("medium", "easy")
    assert small.score < large.score


def test_moves_that_nobody_needs_are_not_counted():
    grid = ml.catalogue(edition=1)[579].grid
    turns = RatingRun(grid, ml.STANDARD, Budget(ml.DEFAULT_BUDGET)).turns(one_by_one=True)
    taken = Counter(step.rule.code for turn in turns for step in turn.steps)
    counted = Counter(ml.rate(grid).parts.techniques)
    assert counted < taken
    assert counted["DE"] < taken["DE"]


def test_the_weights_of_scale_1_still_give_each_level_its_points(by_level):
    terms = {"level": 200, "hardest": 120, "effort": 110, "narrow": 20}
    points = ml.rate(by_level["hard"]).parts.points(terms)
    assert points["level"] == 400
    assert ml.rate(by_level["hard"], weights=terms).score == int(sum(points.values()))


def test_an_explanation_follows_the_language(by_level):
    rating = ml.rate(by_level["hard"])
    assert "The hardest reasoning needed is hard" in rating.explain()
    assert f"スコア{rating.score}" in rating.explain("ja-JP")


@pytest.mark.parametrize("level", ml.LEVELS[:2])
def test_the_hardest_position_faces_the_callers_way_and_needs_the_hardest_step(by_level, level):
    for image in images(by_level[level]):
        rating = ml.rate(image)
        assert rating.hardest_position.rows == image.rows
        assert ml.hint(rating.hardest_position).steps[0].cost == rating.parts.hardest_cost


def test_the_parts_add_up(by_level):
    rating = ml.rate(by_level["expert"])
    parts = rating.parts
    costs = sum(ml.STANDARD[code].cost * count for code, count in parts.techniques.items())
    assert parts.effort == costs + ml.WEIGHTS["link"] * sum(parts.chains)
    assert parts.effort_per_cell == pytest.approx(parts.effort / 56, abs=0.001)
    assert max(parts.chains) > 6
    assert parts.score() == rating.score == int(sum(parts.points().values()))
    assert f"Score {rating.score} " in rating.explain()
    assert pickle.loads(pickle.dumps(rating)) == rating


def test_marks_are_ignored_even_wrong_ones(by_level):
    grid = by_level["easy"]
    assert ml.rate(grid.with_unused(grid.whites[0])) == ml.rate(grid)


def test_another_process_agrees(by_level):
    grid = by_level["expert"]
    program = f"import json, masyu_logic as ml; print(json.dumps(ml.rate(ml.{grid!r}).to_dict()))"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    assert json.loads(printed) == ml.rate(grid).to_dict()


def test_weights_move_the_score_and_nothing_else(by_level):
    plain, costly = ml.rate(by_level["hard"]), ml.rate(by_level["hard"], weights={"WI": 900})
    assert costly.score > plain.score
    assert (costly.level, costly.parts) == (plain.level, plain.parts)
    assert plain.parts.score({"WI": 900}) == costly.score


@pytest.mark.parametrize("weights", [{"efort": 1}, {"wc": 1}, {"WC": -1}, {"WC": "1"}, {"WC": float("nan")}])
def test_a_bad_weight_is_named(by_level, weights):
    with pytest.raises(ValueError, match=next(iter(weights))):
        ml.rate(by_level["easy"], weights=weights)


def test_what_cannot_be_rated_has_a_status_and_no_score(by_level):
    ratings = {
        "ambiguous": [ml.rate(ml.Grid(["....."] * 5)), ml.rate(ml.Grid(["B...."] + ["....."] * 4))],
        "unsolvable": [ml.rate(ml.Grid(["W..", "...", "..."]))],
        "stuck": [ml.rate(by_level["hard"], ml.CLASSIC), ml.rate(by_level["expert"], budget=50)],
    }
    for status, found in ratings.items():
        for rating in found:
            assert rating.to_dict() == {
                "status": status,
                "score": None,
                "level": None,
                "scale": 3,
                "parts": {},
            }


def test_needing_a_technique_is_more_than_using_it(by_level):
    grid = by_level["hard"]
    assert ml.needs(grid, "WI")
    assert "EL" in ml.rate(grid).parts.techniques
    assert not ml.needs(grid, "EL")
    assert not ml.needs(ml.Grid(["....."] * 5), "WC")


def test_a_nested_what_if_is_priced_as_one_even_if_a_simple_one_is_longer():
    parts = ml.Parts("NW", 70, 110, 1, 1, [10, 5], {"WI": 1, "NW": 1}, {"WI": 1, "NW": 1}, nested=[5])
    assert parts.work() == {"WI": (20 + 2 * 10) ** 2, "NW": (60 + 2 * 5) ** 2}


def test_a_released_edition_keeps_the_scores_of_its_own_parts():
    assert all(entry.rating.parts.score() == entry.rating.score for entry in ml.catalogue(edition=2))


def test_the_hardest_hint_is_by_the_technique_that_the_rating_names():
    ratings = [ml.rate(entry.grid) for entry in ml.catalogue(edition=2)[300:700:10]]
    assert any(ml.hint(one.hardest_position).technique != one.parts.hardest for one in ratings)
    assert all(one.hardest_hint().technique == one.parts.hardest for one in ratings)
