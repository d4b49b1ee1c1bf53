"""The what-if told is a light one, with no padding, and gets the player somewhere."""

import pytest
from hypothesis import given, settings

import masyu_logic as ml
from masyu_logic.board.position import Board
from masyu_logic.board.weight import weight
from masyu_logic.model.deduction import EASY
from masyu_logic.search.inference import Inference
from masyu_logic.search.what_ifs import FARTHEST, FRUITLESS
from masyu_logic.techniques.supposing import SHORT_CHAIN

from .. import oracle, strategies
from ..notation import OTHER_HARD, position, puzzle
from ..techniques.proofs import assert_all_proved, assert_proved
from .stalls import FEW, WHITES, finder_at, positions, what_if

TWO_WHITES = position("5x4 W11 W13 01-21 02-12 14-24 22-32 32-33")


def codes(step):
    return [link.technique for link in step.chain]


def test_no_listed_what_if_is_much_lighter_than_the_one_told():
    stalls = [now for now, step in positions(OTHER_HARD, FEW) if step.technique == "WI"]
    assert stalls
    for now in stalls:
        finder, board = finder_at(now, FEW)
        listed = finder.search.each(board, finder.suppositions(board))
        least = min(weight(board.geometry, step) for step in listed)
        assert weight(board.geometry, finder.what_if(board)) <= least + FRUITLESS + FARTHEST


def test_a_what_if_that_draws_beats_a_slightly_lighter_one_that_leads_nowhere():
    assert what_if(WHITES, FEW).lines


def test_of_several_light_what_ifs_the_one_by_the_last_move_is_told():
    grid = position(
        "6x6 W10 W11 W12 W14 W23 W24 W32 W45 W52 00-01 00-30 01-21 02-03 02-22 03-13 15-25 35-55 51-53 54-55"
    )
    assert [what_if(grid, FEW, near).focus for near in [(0, 5), (0, 2), (5, 5)]] == [(0, 4), (1, 4), (2, 4)]


def test_a_near_tie_goes_to_the_what_if_that_stays_within_the_hard_level():
    grid = position(
        "7x8 W04 W05 W10 W15 W20 W22 W23 W32 W35 W51 W54 W56 W61 W64"
        " 00-01 00-30 03-06 03-13 06-16 14-16 14-24 30-31 46-66"
    )
    assert (
        len(what_if(grid, ml.CLASSIC.without("W2", "WP", "BW", "BP").with_rules("WI")).chain) <= SHORT_CHAIN
    )


def test_a_chain_has_no_padding():
    grid = position(
        "8x8 W04 W10 W17 W25 W51 W55 W64 W72 W76 B13 B32 B43 B46 00-01 00-20 02-05 05-15 06-07 06-16"
        " 07-27 13-33 26-46 30-32 44-46 54-56 67-77 71-73 75-77 x32-33"
    )
    # As first traced, this chain also has a White Blocked.
    step = what_if(grid, FEW, near=(6, 4))
    assert codes(step) == ["OW"]
    assert_proved(step, grid)


def test_a_chain_does_not_say_by_colouring_what_an_easy_rule_says():
    grid = position("7x6 W05 W10 W13 W14 W21 W24 W34 W42 W51 00-01 00-20 02-03 04-06 06-16 40-50 50-52")
    finder, board = finder_at(grid, FEW)
    upright = board.geometry.edge_mask([((0, 3), (1, 3)), ((1, 3), (2, 3))])
    tried = [one for one in finder.suppositions(board) if one.lines == upright]
    [failure] = finder.search.failures(board, tried, finder.search.stages[-1])
    assert codes(finder.search.explain(board, failure).deduction(board.geometry)) == ["W2", "W2"]


def test_wider_rules_are_brought_in_where_the_easy_ones_fail():
    grid, rules = TWO_WHITES, ml.STANDARD.only("IO", "WI")
    assert what_if(grid, rules.without("IO")) is None
    assert_proved(step := what_if(grid, rules), grid)
    assert step.contradiction.route or any(link.cost > EASY for link in step.chain)


def test_connected_colours_is_a_link_where_nothing_else_works():
    grid, rules = WHITES, ml.STANDARD.only("WC", "BE", "OW", "WB", "BB", "CC", "WI", "NW")
    [step] = ml.hint(grid, rules).steps
    assert (step.technique, "CC" in codes(step)) == ("WI", True)
    assert_proved(step, grid)


def test_connected_colours_is_no_link_while_another_rule_marks_anything():
    board = Board.of(position("7x7 00-01-11 20-21 W44 43-44"))
    white, colours = ml.STANDARD["WC"], ml.STANDARD["CC"]
    assert any(colours.scan(board))
    made = Inference([white, colours]).advance(board)
    assert (made.lines, made.crosses) == white.scan(board)


def test_the_lightest_nested_what_if_is_told(monkeypatch):
    finder, board = finder_at(TWO_WHITES, ml.STANDARD.only("WI", "NW"))
    explain, written = finder.search.explain, []

    def recording(*args):
        written.append(explain(*args))
        return written[-1]

    monkeypatch.setattr(finder.search, "explain", recording)
    told = finder.what_if(board)
    weights = [weight(board.geometry, step) for step in written if step.rule.code == "NW"]
    assert weight(board.geometry, told) == min(weights) < max(weights)


def test_a_line_that_every_solution_has_is_deduced_or_revealed():
    grid, shared = ml.parse("https://puzz.link/p?masyu/7/7/06090002i00000160"), ((2, 6), (3, 6))
    assert shared in ml.solve(grid).final.lines
    stalled = ml.hint(ml.solve(grid, ml.CLASSIC).final, ml.CLASSIC)
    assert stalled.reveal
    assert not ml.solutions(grid.with_cross(*stalled.reveal))
    assert "a reveal, not a deduction" in stalled.text
    assert "reveal" not in stalled.tell(1)


@settings(max_examples=60)
@given(strategies.positions)
def test_an_ambiguous_board_reveals_a_line_exactly_when_one_is_left(grid):
    final = ml.solve(grid, ml.CLASSIC).final
    if isinstance(found := ml.hint(final, ml.CLASSIC), ml.Ambiguous):
        undrawn = set(found.solutions[0].lines) - set(final.lines)
        shared = {
            edge for edge in undrawn if not oracle.count(grid.rows, final.lines, (*final.crosses, edge))
        }
        assert found.reveal in (shared or {None})


@pytest.mark.parametrize("text", ["2x2", "3x2 x01-02"])
def test_the_only_loop_of_a_board_with_no_pearls_is_deduced(text):
    walk = ml.solve(position(text))
    assert walk.status == "solved"
    assert_all_proved(walk.steps, walk.grid)


@pytest.mark.parametrize("limit", [{"time_limit": 0}, {"time_limit": 1e-4}, {"budget": 200}])
def test_a_direct_move_does_not_wait_for_the_exact_solver(limit):
    grid = puzzle("/".join(["B" + "." * 59, *(["." * 60, "..W." * 15, "." * 60] * 19), "." * 60]))
    for _ in range(2):
        found = ml.hint(grid, **limit)
        assert found.kind == "hint"
        grid = found.apply(grid)
