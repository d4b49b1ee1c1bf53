"""A run of One Ways is told as one step, but never before a step that it rests on."""

import pytest

import masyu_logic as ml
from masyu_logic.board.position import Board, Facts
from masyu_logic.board.steps import Reason, Step
from masyu_logic.techniques.runs import merge_runs

GEOMETRY = Board.of(ml.Grid(["." * 12] * 3)).geometry


def rightwards(code, cell, cites=0):
    focus = GEOMETRY.index(cell)
    return Step(ml.STANDARD[code], focus, 1 << focus, 0, Reason(Facts(0, cites), ml.Message(code)))


@pytest.mark.parametrize(
    ("cites_first", "is_cited", "told"),
    [(True, False, ["OW", "WC"]), (False, True, ["WC", "OW"]), (True, True, ["OW", "WC", "OW"])],
)
def test_a_run_is_joined_round_another_step_only_if_the_premises_stay_in_order(cites_first, is_cited, told):
    first = rightwards("OW", (0, 0))
    between = rightwards("WC", (2, 5), first.lines * cites_first)
    second = rightwards("OW", (0, 1), first.lines | between.lines * is_cited)
    assert [step.rule.code for step in merge_runs(GEOMETRY, [first, between, second])] == told


def test_a_run_draws_at_most_eight_lines():
    steps = [rightwards("OW", (0, column)) for column in range(10)]
    assert [step.lines.bit_count() for step in merge_runs(GEOMETRY, steps)] == [8, 2]
