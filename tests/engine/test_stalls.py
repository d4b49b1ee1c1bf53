"""When no easy step is left, the hint leads to a line, by the lightest way or the likeliest."""

import pytest

import masyu_logic as ml
from masyu_logic.board.weight import total_weight
from masyu_logic.engine.likely import shipped_coefficients
from masyu_logic.engine.lines import steps_to_a_line
from masyu_logic.engine.stalls import TERMS, candidates, likeliest_way
from masyu_logic.model.deduction import EASY

from ..notation import position
from ..techniques.proofs import assert_all_proved
from .stalls import finder_at

POCKET = position(
    "6x6 W01 W21 W23 W25 W31 W34 W41 W44 00-02 00-10 14-24 15-35 20-24 30-32 33-35 40-42 43-45 45-55 52-55"
)
TWO_SIDES = position(
    "6x6 W10 W11 W12 W14 W23 W24 W32 W45 W52 00-01 00-30 01-21 02-03 02-22 35-55 51-53 54-55"
)


def offered(grid, *last):
    finder, board = finder_at(grid)
    cells = board.geometry.cell_mask(last)
    return board.geometry, candidates(finder, board, cells, steps_to_a_line(finder, board, cells))


def test_a_step_that_draws_comes_before_an_equally_cheap_cross():
    cheapest = next(ml.deductions(POCKET))
    [step] = ml.hint(POCKET, last_move=(4, 5)).steps
    assert step.cost == cheapest.cost > EASY
    assert step.lines


def test_a_cross_that_leads_to_no_line_is_passed_over():
    grid = position(
        "7x6 W05 W10 W13 W14 W21 W24 W34 W42 W51"
        " 00-01 00-20 02-06 06-36 12-15 15-25 23-25 33-35 40-50 50-52 x11-12"
    )
    named = ml.STANDARD.without("WI", "NW")
    assert ml.hint(grid, named).crosses
    assert ml.solve(grid, named).final.lines == grid.lines
    assert ml.hint(grid).lines


def test_a_dearer_technique_is_told_where_it_is_the_lighter_way_to_a_line():
    grid = position(
        "7x6 W11 W16 W24 W30 W31 W33 B03 B04 01-03 03-23 04-06 04-34 06-26 20-40 21-41 x15-25 x34-44"
    )
    [step] = ml.hint(grid, lines_only=True, last_move=(4, 3)).steps
    assert step.cost > next(ml.deductions(grid)).cost > EASY


def test_a_named_technique_is_told_before_a_what_if_that_is_only_a_little_lighter():
    grid = position(
        "8x8 W01 W05 W11 W17 W21 W25 W33 W41 W42 W60 W63 B23 B37 B54 B72 B77 00-03 00-10 03-23 04-07 04-14"
        " 07-37 10-12 12-22 14-16 16-26 20-22 20-30 23-26 32-34 35-37 50-70 52-72 53-73 54-56 57-77 70-72"
        " 73-74 75-77 x02-12 x03-04 x12-13 x26-27 x51-61 x53-54 x72-73"
    )
    assert [step.technique for step in ml.hint(grid, lines_only=True).steps] == ["IO"]


def test_a_much_lighter_what_if_replaces_a_heavy_fence_in_a_lines_only_hint():
    grid = position(
        "9x9 W01 W04 W15 W17 B20 W22 B23 W24 W27 B37 W41 W47 B51 W61 W64 B65 W66 B68 W71 W73 W84 W87"
        " 43-23-20-00-02-12-13-03-06-16-14-24-34-37-07-08-48-45-65-68-88-86-76-75-85-82 51-53 54-74-72"
        " x11-12 x13-23 x20-30 x23-24 x25-26 x25-35 x37-38 x37-47 x46-56 x48-68 x50-51 x56-58 x64-65 x65-75"
        " x76-77"
    )
    named = ml.hint(grid, ml.STANDARD.without("WI", "NW"), lines_only=True)
    assert "CB" in [step.technique for step in named.steps]
    assert ml.hint(grid, lines_only=True).technique == "WI"
    assert not any(step.assume for step in ml.solve(grid).steps)


def test_so_does_a_what_if_of_a_few_easy_steps_where_the_fence_is_small():
    grid = position(
        "8x8 W05 W10 W21 B23 W26 B45 B52 B54 W66 W67 W72 00-01 00-20 04-06 16-36 23-25 32-52 33-43 37-77"
        " 43-45 50-60 52-54 54-74 56-76 71-73 76-77"
    )
    assert any(step.bay for step in ml.hint(grid, ml.STANDARD.without("WI", "NW"), lines_only=True).steps)
    assert [step.technique for step in ml.hint(grid, lines_only=True).steps] == ["WI"]


def test_it_does_so_with_crosses_too_if_the_puzzle_needs_a_what_if_anyway():
    grid = position(
        "10x10 W04 W18 W31 W35 W56 W57 W66 W69 W85 W86 W89 B05 B14 B20 B29 B43 B50 B75 B81 00-05 00-20 05-25"
        " 06-09 06-26 09-19 12-14 12-22 14-34 17-19 17-27 20-22 27-29 29-49 30-32 30-40 36-37 43-63 46-76"
        " 47-67 48-49 50-52 55-75 58-59 59-99 61-81 73-75 76-77 81-83 84-87 84-94 98-99 x07-17 x16-17 x19-29"
        " x20-30 x23-43 x36-46 x49-59 x75-76 x76-86 x80-81 x81-91 x83-84 x87-88"
    )
    named = ml.STANDARD.without("WI", "NW")
    assert (ml.hint(grid, named).technique, ml.solve(grid, named).status) == ("CC", "stuck")
    assert ml.hint(grid).technique == "WI"


def test_a_cross_is_still_given_where_no_line_is_forced():
    grid, rules = position("2x4 10-11 11-21 20-21"), ml.STANDARD.only("CR")
    assert ml.hint(grid, rules).crosses
    assert not isinstance(ml.hint(grid, rules, lines_only=True), ml.Hint)


def test_each_candidate_at_a_stall_is_a_proof_of_a_line():
    geometry, found = offered(TWO_SIDES, (0, 3))
    assert len(found) > 2
    for one in found:
        assert one.proof[-1].lines
        assert len(one.terms) == len(TERMS)
        assert_all_proved([step.deduction(geometry) for step in one.proof], TWO_SIDES)


@pytest.mark.parametrize("lines_only", [False, True])
def test_the_likely_hint_at_a_stall_is_the_models_choice(lines_only):
    geometry, found = offered(TWO_SIDES, (0, 3))
    best = likeliest_way(found, shipped_coefficients("stalls"))
    told = ml.hint(TWO_SIDES, lines_only=lines_only, last_move=(0, 3), prefer="likely").steps
    assert told[0] == best.proof[0].deduction(geometry)
    assert not all(one.lines & best.lines for one in found)


def test_a_line_with_two_ways_beats_a_slightly_likelier_way_and_is_told_by_the_lighter():
    _, found = offered(TWO_SIDES, (0, 3))
    one = found[0]
    other = next(way for way in found if not way.lines & one.lines)
    ways = [other._replace(technique="CH"), one._replace(technique="WI", weight=60), one._replace(weight=50)]
    model = dict.fromkeys(TERMS, 0)
    assert likeliest_way(ways, model | {"technique_CH": 0.5}) == ways[2]
    assert likeliest_way(ways, model | {"technique_CH": 1}) == ways[0]


def test_a_likely_hint_is_never_much_heavier_than_the_lightest():
    geometry, found = offered(TWO_SIDES, (0, 3))
    lightest, *others = (total_weight(geometry, one.proof) for one in found)
    assert max(others) <= lightest + 50


def test_the_model_of_stalls_names_only_its_terms_and_built_in_techniques():
    names = set(shipped_coefficients("stalls"))
    assert set(TERMS) <= names <= {*TERMS, *(f"technique_{code}" for code in ml.STANDARD.codes)}
