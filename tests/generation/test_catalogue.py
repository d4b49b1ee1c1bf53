import json
from collections import Counter
from itertools import pairwise

import pytest

import masyu_logic as ml
from masyu_logic.catalogues import build
from masyu_logic.catalogues.recipes import Recipe, recipes


def test_a_thousand_distinct_puzzles_in_order():
    entries = ml.catalogue()
    assert [entry.number for entry in entries] == list(range(1, 1001))
    assert len({entry.id for entry in entries}) == 1000
    assert all(0 <= b.rating.score - a.rating.score <= 70 for a, b in pairwise(entries))


def test_it_spans_the_levels_sizes_and_techniques():
    entries = ml.catalogue()
    levels = Counter(entry.rating.level for entry in entries)
    sizes = {(entry.grid.width, entry.grid.height) for entry in entries}
    assert all(levels[level] >= 100 for level in ml.LEVELS)
    assert {(6, 6), (25, 25), (18, 10)} <= sizes
    assert {code for entry in entries for code in entry.rating.parts.techniques} == set(ml.STANDARD.codes)


def test_every_puzzle_is_unique():
    assert [entry.number for entry in ml.catalogue() if len(ml.solutions(entry.grid)) != 1] == []


@pytest.mark.parametrize("number", range(1, 1001, 37))
def test_a_stored_rating_is_current_and_hints_finish_the_puzzle(number):
    entry = ml.catalogue()[number - 1]
    assert ml.rate(entry.grid) == entry.rating
    assert ml.solve(entry.grid).status == "solved"


def test_the_recipes_still_make_the_shipped_puzzles():
    lesson = next(recipe for recipe in recipes() if recipe.needs == "CW")
    assert lesson.make() in {entry.grid for entry in ml.catalogue()}


def test_a_build_resumes_from_what_it_finished(tmp_path):
    wanted, partial = [Recipe(6, 6, "easy", seed) for seed in range(3)], tmp_path / "some.partial"
    whole = build.build(wanted, partial, jobs=1)
    first, second, _ = partial.read_text().split("\n")[1:]
    partial.write_text(f"{first}\n{second[:30]}")
    assert build.build(wanted, partial, jobs=1) == whole
    remade = [json.loads(line)["recipe"] for line in partial.read_text().split("\n")[2:]]
    assert [key.split()[4] for key in remade] == ["1", "2"]
