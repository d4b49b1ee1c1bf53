import json
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic import drawing
from masyu_logic.curation import diagnose

from .. import oracle
from ..strategies import with_pearls
from ..test_schema import checked
from .puzzles import AMBIGUOUS, SWAPPED, UNIQUE

TWO_CLASHES = ml.Grid(
    ["B..W....", ".W......", ".....B..", ".W......", "......W.", "..B.....", "........", "B.W.W.WB"]
)


@st.composite
def drafts(draw):
    """Some of the pearls that a loop allows, with a few slips."""
    random = Random(draw(st.integers(0, 2**32)))
    size = random.choice([(4, 4), (5, 4), (5, 5), (3, 6)])
    allowed, share = oracle.possible_pearls(random.choice(oracle.all_loops(*size))), random.random()
    pearls = {cell: pearl for cell, pearl in sorted(allowed.items()) if random.random() < share}
    for cell in random.sample(oracle.cells(*size), random.choice([0, 0, 1, 1, 3])):
        pearls[cell] = random.choice("WB")
    return with_pearls(*size, pearls)


def only(grid, cells):
    return with_pearls(grid.width, grid.height, {cell: grid.pearl(cell) for cell in cells}).rows


def single_changes(grid):
    cells = oracle.cells(grid.width, grid.height)
    return {grid.with_pearl(cell, pearl) for cell in cells for pearl in ("W", "B", None)} - {grid}


@given(drafts())
@settings(max_examples=150)
def test_the_fault_is_exact(grid):
    found, count = diagnose(grid, mends=0), oracle.count(grid.rows)
    assert found.status == ("unsolvable", "unique", "ambiguous")[min(count, 2)]
    assert (found.mends, found.out_of_budget, bool(found.clash)) == ((), False, not count)
    for clash in (found.clash, *found.other_clashes) if not count else ():
        assert not oracle.count(only(grid, clash))
        assert all(oracle.count(only(grid, set(clash) - {cell})) for cell in clash)
    if count:
        uses = {edge: oracle.count(grid.rows, [edge]) for edge in oracle.edges(grid.width, grid.height)}
        assert set(found.settled.lines) == {edge for edge, n in uses.items() if n == count}
        assert set(found.settled.crosses) == {edge for edge, n in uses.items() if not n}
        undecided = {cell for edge, n in uses.items() if 0 < n < count for cell in edge}
        assert sorted(cell for area in found.open_areas for cell in area) == sorted(undecided)


@given(drafts())
@settings(max_examples=150)
def test_the_reason_rests_on_the_clash_alone(grid):
    found, lines, crosses = diagnose(grid, mends=0), set(), set()
    for part in (*found.steps, found.contradiction) if found.contradiction else ():
        because = part.because
        assert set(because.pearls) <= set(found.clash)
        assert set(because.lines) <= lines
        assert set(because.crosses) <= crosses
        premises = only(grid, because.pearls), because.lines, because.crosses
        if part is found.contradiction:
            assert not oracle.count(*premises)
        else:
            with_move = premises[0], because.lines + part.lines, because.crosses + part.crosses
            assert oracle.count(*with_move) == oracle.count(*premises)
            lines, crosses = lines | {*part.lines}, crosses | {*part.crosses}


@given(drafts().filter(lambda grid: oracle.count(grid.rows) != 1))
@settings(max_examples=100)
def test_mends_work_and_single_ones_are_never_missed(grid):
    mends = diagnose(grid).mends
    assert len({mend.grid for mend in mends}) == len(mends) > 0
    for mend in mends:
        assert oracle.count(mend.grid.rows) == 1
        assert mend.rating == ml.rate(mend.grid)
        made = grid
        for change in mend.changes:
            assert grid.pearl(change.cell) == change.before != change.after
            made = made.with_pearl(change.cell, change.after)
        assert made == mend.grid
    sizes = [len(mend.changes) for mend in mends]
    singles = [other for other in single_changes(grid) if oracle.count(other.rows) == 1]
    assert sizes == sorted(sizes)
    assert sizes.count(1) >= min(len(singles), 3)


def image_of(rows, symmetry):
    if symmetry == "mirror":
        return tuple(row[::-1] for row in rows)
    return tuple(row[::-1] for row in reversed(rows))


def has_symmetry(rows, symmetry):
    rows = tuple(row.replace("B", "W") for row in rows) if symmetry == "positions" else rows
    return rows == image_of(rows, symmetry)


@given(drafts(), st.sampled_from(ml.SYMMETRIES), st.booleans())
@settings(max_examples=60)
def test_mends_keep_a_symmetry_and_one_pair_is_never_missed(grid, symmetry, is_even):
    width, height = grid.width, grid.height
    pairs = {
        (row, column): (row if symmetry == "mirror" else height - 1 - row, width - 1 - column)
        for row, column in oracle.cells(width, height)
    }
    for cell, twin in pairs.items() if is_even else ():
        grid = grid.with_pearl(twin, grid.pearl(cell))
    mends = diagnose(grid, mends=2, symmetry=symmetry).mends
    assert all(has_symmetry(x.grid.rows, symmetry) and oracle.count(x.grid.rows) == 1 for x in mends)
    near = {
        grid.with_pearl(cell, first).with_pearl(twin, second).rows
        for cell, twin in pairs.items()
        for first in ("W", "B", None)
        for second in ("W", "B", None)
    }
    possible = any(has_symmetry(rows, symmetry) and oracle.count(rows) == 1 for rows in near)
    if possible and oracle.count(grid.rows) != 1:
        assert min(len(mend.changes) for mend in mends) <= 2


@pytest.mark.parametrize("symmetry", ml.SYMMETRIES)
def test_an_empty_board_is_mended_with_a_symmetry(symmetry):
    [mend] = diagnose(ml.Grid(["......"] * 6), mends=1, symmetry=symmetry).mends
    assert has_symmetry(mend.grid.rows, symmetry)
    assert ml.verify(mend.grid).status == "unique"


@pytest.mark.parametrize("cell", UNIQUE.whites + UNIQUE.blacks)
def test_a_pearl_of_the_wrong_colour_is_found(cell):
    typo = UNIQUE.with_pearl(cell, "W" if UNIQUE.pearl(cell) == "B" else "B")
    found = diagnose(typo)
    assert found.status == "unique" or UNIQUE in [mend.grid for mend in found.mends]


def test_swapped_colours_are_offered_back():
    found = diagnose(SWAPPED)
    assert found.colours_swapped
    assert (found.mends[-1].grid, found.mends[-1].message.key) == (UNIQUE, "mend.swap")


def test_a_second_clash_is_named():
    found = diagnose(TWO_CLASHES)
    assert len(found.other_clashes) == 1
    assert found.contradiction
    assert all(ml.cell_name(cell) in found.tell() for cell in found.clash + found.other_clashes[0])


def test_a_clash_may_be_explained_by_cases():
    grid = ml.Grid(["......", ".W.B..", ".W.W..", ".W....", "...WB.", "......"])
    found = diagnose(grid, ml.STANDARD.only("WC", "BE", "WB", "BB", "BP", "OW", "WT", "WI"), mends=0)
    assert found.contradiction
    assert "WI" in [step.technique for step in found.steps]


def test_a_board_too_narrow_for_any_loop():
    found = diagnose(ml.Grid(["..W."]))
    assert (found.status, found.clash, found.mends) == ("unsolvable", (), ())
    assert "two rows" in found.text


def test_marks_are_ignored_and_the_answer_repeats():
    assert diagnose(AMBIGUOUS.with_line((3, 3), (3, 4))) == diagnose(AMBIGUOUS)


@pytest.mark.parametrize("grid", [TWO_CLASHES, AMBIGUOUS])
def test_a_small_budget_loses_answers_but_gives_no_wrong_one(grid):
    assert diagnose(grid, budget=0).status == "unknown"
    found = [diagnose(grid, budget=budget) for budget in (30, 100, 300, 1000)]
    assert any(one.out_of_budget and one.status != "unknown" for one in found)
    assert all(ml.verify(mend.grid).status == "unique" for one in found for mend in one.mends)
    assert not any(ml.solutions(ml.Grid(only(grid, one.clash))) for one in found if one.clash)


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("grid", [TWO_CLASHES, AMBIGUOUS, UNIQUE])
def test_json_and_pictures(grid, language):
    found = diagnose(grid)
    data = checked("diagnosis", found.to_dict(language))
    assert [ml.parse(json.dumps(mend)) for mend in data["mends"]] == [mend.grid for mend in found.mends]
    picture = ElementTree.fromstring(found.svg(language=language))
    layers = [path.get("class") for path in picture.findall(".//{*}path")]
    assert layers.count("border") == 1 + len(found.mends)
    assert ("contradiction" in layers, "region" in layers) == (grid == TWO_CLASHES, grid == AMBIGUOUS)
    assert drawing.png(found._repr_svg_(), scale=0.2).startswith(b"\x89PNG")


def test_refusals():
    with pytest.raises(ValueError, match="0 to 100"):
        diagnose(UNIQUE, mends=-1)
    with pytest.raises(ValueError, match="choose turn, mirror, positions"):
        diagnose(UNIQUE, symmetry="spin")
    with pytest.raises(TypeError, match="pass its"):
        diagnose(ml.Entry(UNIQUE))
