import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic.curation import inspect_draft

from .. import oracle
from ..test_schema import checked
from .puzzles import AMBIGUOUS, UNIQUE, UNSOLVABLE
from .test_diagnose import TWO_CLASHES, drafts

STATUSES = ("unsolvable", "unique", "ambiguous")


def smallest(level):
    grids = (entry.grid for entry in ml.catalogue() if entry.rating.level == level)
    return min((grid for grid in grids if grid.rotated(2) != grid), key=lambda grid: grid.width * grid.height)


@given(drafts(), st.booleans())
@settings(max_examples=120)
def test_what_is_forced_holds_in_every_solution(grid, what_ifs):
    found, loops = inspect_draft(grid, what_ifs=what_ifs, options=False), [*oracle.solutions(grid.rows)]
    assert (found.status, found.out_of_budget) == (STATUSES[min(len(loops), 2)], False)
    lines = [edge for marks in found.forced.values() for edge in marks.lines]
    crosses = [edge for marks in found.forced.values() for edge in marks.crosses]
    assert len(lines + crosses) == len({*lines, *crosses})
    assert oracle.count(grid.rows, lines, crosses) == len(loops)
    assert {cell for loop in loops for edge in loop ^ loops[0] for cell in edge} <= set(found.open)
    assert bool(found.frames) == (not loops)
    if what_ifs and len(loops) == 1:
        assert (set(lines), found.open) == (loops[0], ())


@given(drafts().filter(lambda grid: oracle.count(grid.rows)), st.sampled_from([None, *ml.SYMMETRIES]))
@settings(max_examples=120)
def test_the_options_are_exact(grid, symmetry):
    found, count = inspect_draft(grid, what_ifs=False, symmetry=symmetry), oracle.count(grid.rows)
    expected = {"W": [], "B": [], None: []}
    for row, column in oracle.cells(grid.width, grid.height):
        cell = twin = row, column
        if symmetry:
            twin = row if symmetry == "mirror" else grid.height - 1 - row, grid.width - 1 - column
        if grid.pearl(cell):
            if oracle.count(grid.with_pearl(cell, None).with_pearl(twin, None).rows) == count:
                expected[None].append(cell)
            continue
        for pearl in "WB":
            others = {"W", "B"} if symmetry == "positions" else {pearl}
            others &= {grid.pearl(twin)} if grid.pearl(twin) else others
            if any(oracle.count(grid.with_pearl(twin, x).with_pearl(cell, pearl).rows) for x in others):
                expected[pearl].append(cell)
    assert [*map(list, (found.white_fits, found.black_fits, found.needless))] == [*expected.values()]


@pytest.mark.parametrize("level", ml.LEVELS)
def test_a_finished_draft_agrees_with_its_rating_whichever_way_it_faces(level):
    grid = smallest(level)
    found, turned = inspect_draft(grid), inspect_draft(grid.rotated(2))
    assert found.rating == ml.rate(grid)
    assert (list(found.forced)[-1], found.hardest.code) == (level, found.rating.parts.hardest)
    assert turned.focus == (grid.height - 1 - found.focus[0], grid.width - 1 - found.focus[1])
    quick = inspect_draft(grid, what_ifs=False)
    assert (quick.status, bool(quick.open)) == ("unique", level in ("hard", "expert"))


def test_what_ifs_go_on_in_a_draft_with_several_solutions():
    grid = smallest("hard")
    loose = (grid.with_pearl(cell, None) for cell in grid.whites + grid.blacks)
    reports = (inspect_draft(draft, options=False) for draft in loose)
    assert any(found.status == "ambiguous" and found.hardest.code == "WI" for found in reports)


def test_the_frames_go_from_the_pearls_to_the_contradiction():
    first, *steps, last = inspect_draft(ml.Grid([".WWW..", *["......"] * 4])).frames
    assert first.marks == (ml.Highlight("clash", [(0, 1), (0, 2), (0, 3)]),)
    assert [step.technique for step in steps] == ["W3"]
    assert "clash" in [mark.role for mark in last.marks]


def test_every_marked_clash_is_accounted_for():
    assert inspect_draft(TWO_CLASHES).text.endswith("Another clash is marked too.")


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("grid", [TWO_CLASHES, UNSOLVABLE, AMBIGUOUS, UNIQUE, ml.Grid(["..."])])
def test_json(grid, language):
    found = inspect_draft(grid)
    assert checked("draft_report", found.to_dict(language))["status"] == ml.verify(grid).status
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("grid", [TWO_CLASHES, AMBIGUOUS, UNIQUE])
def test_a_small_budget_loses_answers_but_gives_no_wrong_one(grid):
    whole = inspect_draft(grid)
    for budget in (0, 30, 300):
        found = inspect_draft(grid, budget=budget)
        assert found.status in ("unknown", whole.status)
        assert found.needless in (None, whole.needless)
        assert found.out_of_budget or budget


def test_marks_are_ignored_and_bad_arguments_are_refused():
    assert inspect_draft(AMBIGUOUS.with_line((3, 3), (3, 4))) == inspect_draft(AMBIGUOUS)
    with pytest.raises(ValueError, match="unknown symmetry"):
        inspect_draft(UNIQUE, symmetry="spin")
    with pytest.raises(TypeError, match="pass its"):
        inspect_draft(ml.Entry(UNIQUE))
