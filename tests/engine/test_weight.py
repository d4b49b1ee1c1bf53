"""Reasons are compared by how much a reader must take in, and none asks for too much."""

import pytest

import masyu_logic as ml
from masyu_logic import coach
from masyu_logic.board.position import Board
from masyu_logic.board.steps import Step
from masyu_logic.board.weight import total_weight, weight
from masyu_logic.model.deduction import count_steps

from ..notation import marked, position
from ..techniques.proofs import assert_proved
from .stalls import FEW, WHITES, finder_at

OPPOSITE = position("6x6 W01 W21 W23 W25 W31 W34 W41 W44 00-02 00-10 15-35 20-22 30-32 40-42")
RIGHT_SO_FAR = position("7x6 W11 W16 W24 W30 W31 W33 B03 B04 01-03 03-23 04-06 04-34 06-26 20-40 21-41")
SLIP = marked(RIGHT_SO_FAR, "x15-25 x21-22 x34-44 40-41")
FENCES = {
    "CB": marked(WHITES, "22-24"),
    "CC": position(
        "7x8 W04 W24 W26 W32 W60 B00 B23 B30 B40 B53 B62 00-02 00-30 02-12 03-05 03-23 16-36 30-33 33-53"
        " 40-42 40-70 42-62 46-76 53-55 55-65 62-65 70-76 x51-61"
    ),
}


def steps_of(code, grid):
    board = Board.of(grid)
    return board.geometry, list(ml.STANDARD[code].steps(board, board.open))


def test_three_one_ways_are_lighter_than_any_colouring_walk():
    geometry, [one_way] = steps_of("OW", position("6x6 00-03 03-13 13-12 x12-11 x00-10"))
    _, walks = steps_of("OC", OPPOSITE)
    assert total_weight(geometry, [one_way] * 3) < min(weight(geometry, walk) for walk in walks)


def test_a_walk_weighs_more_than_the_facts_that_it_cites():
    geometry, [walk, *_] = steps_of("OC", OPPOSITE)
    bare = Step(walk.rule, walk.focus, walk.lines, walk.crosses, walk.reason._replace(route=()))
    assert weight(geometry, walk) > weight(geometry, bare)


def test_a_what_if_weighs_more_the_further_its_chain_is_from_the_supposition():
    finder, board = finder_at(WHITES, FEW)
    geometry, step = board.geometry, finder.what_if(board)
    far = Step(step.rule, geometry.index((0, 0)), step.lines, step.crosses, step.reason)
    assert (
        total_weight(geometry, step.reason.refutation.chain) < weight(geometry, step) < weight(geometry, far)
    )


def test_either_way_follows_each_option_for_one_move_at_most():
    # With the white pearl at r2c3 upright, r1c3 is filled only by two moves, one from each side.
    grid = position("4x5 W10 W12 W22 W41 00-01 00-20 13-23 21-22 31-32 41-42 x03-13")
    assert not any(((0, 2), (1, 2)) in step.crosses for step in ml.STANDARD["EW"].deductions(grid))


@pytest.mark.parametrize("code", FENCES)
def test_a_fence_that_needs_too_many_posts_is_not_told(code):
    rule = ml.STANDARD[code]
    unbounded = type("Unbounded", (type(rule),), {"most_posts": 99})()
    told, every = (list(one.deductions(FENCES[code])) for one in (rule, unbounded))
    assert len(told) < len(every)


def test_a_wrong_line_is_followed_from_the_players_own_mark():
    why = coach.why_wrong(SLIP)
    assert [step.assume for step in why.steps] == [why.wrong]


def test_longest_counts_the_steps_inside_a_what_if_and_may_be_met_exactly():
    most = count_steps(coach.why_wrong(SLIP).steps)
    assert count_steps(coach.why_wrong(SLIP, longest=most).steps) == most > 2
    for longest in range(1, most):
        why = coach.why_wrong(SLIP, longest=longest)
        assert isinstance(why, ml.Mistake) or count_steps(why.steps) <= longest


@pytest.mark.parametrize("lines_only", [False, True])
def test_beyond_longest_the_next_real_hint_is_offered(lines_only):
    found = coach.why_wrong(SLIP, longest=1, lines_only=lines_only)
    assert found.lines == (wrong := ((4, 0), (4, 1)),)
    assert found.next_hint == ml.hint(found.repaired, lines_only=lines_only, last_move=wrong)
    assert_proved(found.next_hint.steps[0], found.repaired)


@pytest.mark.parametrize("longest", [0, -1, 1.5, True, "3"])
def test_longest_is_a_whole_number_from_one(longest):
    with pytest.raises(ValueError, match="longest must be"):
        coach.why_wrong(SLIP, longest=longest)
