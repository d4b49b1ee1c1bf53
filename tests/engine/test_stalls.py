"""When no easy step is left, the hint leads to a line, by the lightest way or the likeliest."""

import pytest

import masyu_logic as ml
from masyu_logic.board.weight import EASY, total_weight
from masyu_logic.engine.likely import shipped_coefficients
from masyu_logic.engine.lines import steps_to_a_line
from masyu_logic.engine.stalls import TERMS, candidates

from ..notation import position
from ..techniques.proofs import assert_all_proved
from .stalls import finder_at

POCKET = position(
    "6x6 W01 W21 W23 W25 W31 W34 W41 W44 00-02 00-10 14-24 15-35 20-24 30-32 33-35 40-42 43-45 45-55 52-55"
)
TWO_SIDES = position(
    "6x6 W10 W11 W12 W14 W23 W24 W32 W45 W52 00-01 00-30 01-21 02-03 02-22 35-55 51-53 54-55"
)
BOTTLENECK = position(
    "8x8 W06 W10 W11 W22 W34 W36 W42 W52 W65 W67 W71 W76 B04 B40 B73"
    " 00-01 00-30 01-21 04-24 05-07 07-17 33-43 40-43 51-53 53-73 57-77 60-70 70-72 75-77"
)


def offered(grid, last):
    finder, board = finder_at(grid)
    cells = board.geometry.cell_mask([last])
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
def test_the_likely_hint_at_a_stall_is_the_one_that_appeals_most(lines_only):
    geometry, found = offered(TWO_SIDES, (0, 3))
    found.sort(key=lambda one: -one.appeal(shipped_coefficients("stalls")))
    told = ml.hint(TWO_SIDES, lines_only=lines_only, last_move=(0, 3), prefer="likely").steps
    assert told[0] == found[0].proof[0].deduction(geometry) != found[-1].proof[0].deduction(geometry)


def test_a_likely_hint_is_never_much_heavier_than_the_lightest():
    geometry, found = offered(BOTTLENECK, (3, 4))
    lightest, *others = (total_weight(geometry, one.proof) for one in found)
    assert max(others) <= lightest + 50


def test_the_model_of_stalls_names_only_its_terms_and_built_in_techniques():
    names = set(shipped_coefficients("stalls"))
    assert set(TERMS) <= names <= {*TERMS, *(f"technique_{code}" for code in ml.STANDARD.codes)}
