import hashlib
import json
from collections import Counter
from itertools import pairwise
from statistics import median

import pytest
from click.testing import CliRunner

import masyu_logic as ml
from masyu_logic.catalogues import build
from masyu_logic.catalogues.recipes import Recipe, recipes
from masyu_logic.cli import main

from ..notation import images

ELEVEN = set(ml.CLASSIC.codes) - {"EL"}


def cells(entry):
    return entry.grid.width * entry.grid.height


def test_a_thousand_distinct_puzzles_rise_without_a_cliff():
    entries = ml.catalogue()
    assert [entry.number for entry in entries] == list(range(1, 1001))
    assert len({entry.id for entry in entries}) == 1000
    rises = [b.rating.score - a.rating.score for a, b in pairwise(entries)]
    assert min(rises) >= 0
    assert max(rises[20:-20]) <= 8


def test_it_spans_the_levels_and_techniques():
    entries = ml.catalogue()
    levels = Counter(entry.rating.level for entry in entries)
    assert all(levels[level] >= 100 for level in ml.LEVELS)
    assert {code for entry in entries for code in entry.rating.parts.techniques} == set(ml.STANDARD.codes)


def test_size_and_level_rise():
    parts = [ml.catalogue()[start : start + 250] for start in range(0, 1000, 250)]
    for measure in (cells, lambda entry: ml.LEVELS.index(entry.rating.level)):
        middles = [median(map(measure, part)) for part in parts]
        assert middles == sorted(middles)
        assert middles[0] < middles[-1]


def test_the_first_hundred_are_small_and_bring_in_one_technique_at_a_time():
    known = set()
    for entry in ml.catalogue()[:100]:
        used = {step.technique for step in ml.solve(entry.grid).steps}
        assert cells(entry) <= 100
        assert len(used - known) <= (1 if known else 4), entry.number
        known |= used
    assert known >= ELEVEN


def test_a_quarter_have_a_design():
    grids = [entry.grid for entry in ml.catalogue()]
    assert sum(images(grid).count(grid) > 1 or not (grid.whites and grid.blacks) for grid in grids) >= 250


def test_every_puzzle_is_unique():
    assert [entry.number for entry in ml.catalogue() if len(ml.solutions(entry.grid)) != 1] == []


@pytest.mark.parametrize("number", range(1, 1001, 47))
def test_a_stored_rating_is_current_and_hints_finish_the_puzzle(number):
    entry = ml.catalogue()[number - 1]
    assert ml.rate(entry.grid) == entry.rating
    assert ml.solve(entry.grid).status == "solved"


def test_the_first_edition_is_as_released():
    lines = [json.dumps(entry.to_dict(), separators=(",", ":")) + "\n" for entry in ml.catalogue(edition=1)]
    # The hash of the file that release 1.0 shipped.
    assert hashlib.sha256("".join(lines).encode()).hexdigest() == (
        "bd7b4883ae62b0df061df0956558a13f7f4306e58e129064447948862f2da0dc"
    )
    assert all(entry.rating.parts.score() == entry.rating.score for entry in ml.catalogue(edition=1))


@pytest.mark.parametrize("edition", [1, 2])
def test_every_earlier_id_is_found_in_the_latest_edition_that_has_it(edition):
    latest = {entry.id: (entry, number) for number in (1, 2, 3) for entry in ml.catalogue(number)}
    for old in ml.catalogue(edition):
        found = ml.catalogue_entry(old.id)
        assert (found, found.edition) == latest[old.id]
        assert ml.catalogue_entry(old.id, edition=edition) == old
    assert ml.catalogue_entry("0" * 12) is None


def test_the_commands_reach_the_first_edition():
    def rows(*arguments):
        return tuple(json.loads(CliRunner().invoke(main, arguments).stdout)["rows"])

    current = {entry.id for entry in ml.catalogue()}
    dropped = next(entry for entry in ml.catalogue(edition=1) if entry.id not in current)
    for command in (["catalogue", "--json"], ["convert", "--to", "json"]):
        assert rows(*command, str(dropped.number), "--edition", "1") == dropped.grid.rows
        assert rows(*command, dropped.id) == dropped.grid.rows
    assert "editions 1 to 3" in CliRunner().invoke(main, ["hint", "1", "--edition", "4"]).stderr


def test_the_recipes_still_make_the_shipped_puzzles():
    shipped = {entry.grid for entry in ml.catalogue()}
    assert any(recipe.make() in shipped for recipe in recipes()[300:310])


def test_a_build_resumes_from_what_it_finished(tmp_path):
    wanted, partial = [Recipe(6, 6, "easy", seed) for seed in range(3)], tmp_path / "some.partial"
    whole = build.build(wanted, partial, jobs=1)
    first, second, _ = partial.read_text().split("\n")[1:]
    partial.write_text(f"{first}\n{second[:30]}")
    assert build.build(wanted, partial, jobs=1) == whole
    remade = [json.loads(line)["recipe"] for line in partial.read_text().split("\n")[2:]]
    assert [key.split()[4] for key in remade] == ["1", "2"]
