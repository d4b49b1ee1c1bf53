"""What a solve remembers saves work, and changes no step."""

import pytest

import masyu_logic as ml
from masyu_logic.board.budget import Budget
from masyu_logic.board.position import Board
from masyu_logic.board.recall import Recall
from masyu_logic.search.assumptions import assumptions
from masyu_logic.search.plan import plan
from masyu_logic.search.what_ifs import Search
from masyu_logic.techniques.following import Attempts, Following
from masyu_logic.techniques.rounds import UNLIMITED

from ..notation import HARD, OTHER_HARD, marked, position
from .stalls import FEW, WHITES, positions

EASY_RULES = plan(ml.STANDARD).easy
CORNERED = position("6x5 W01 W15 W22 B00 B40 00-03 00-40 03-13 04-05 04-34 05-45 33-34 40-45")


def next_board(board, marks):
    after = Board.of(marked(board.grid(), marks))
    return board.after(after.lines, after.crosses)


def failing(board, search=None, rounds=UNLIMITED):
    search, tried = search or Search([EASY_RULES], Budget()), assumptions(board, board.open, board.open)
    return [failure.assumption for failure in search.failures(board, tried, EASY_RULES, rounds)]


def is_kept(before, after, cell):
    """Whether an attempt that read one cell of the first position is still known in the second."""
    board = Board.of(position(before))
    known = Recall(board, None)
    known.put("attempt", True, board.geometry.cell_mask([cell]))
    return bool(Recall(Board.of(position(after)), known).get("attempt"))


@pytest.mark.parametrize("rules", [FEW, ml.STANDARD], ids=["few", "standard"])
@pytest.mark.parametrize("grid", [HARD, OTHER_HARD], ids=["hard", "other hard"])
def test_a_solve_takes_the_steps_that_fresh_hints_give(grid, rules):
    last = None
    for now, step in positions(grid, rules):
        if step.cost > 1:
            assert ml.hint(now, rules, last_move=last).steps == (step,)
        last = step.focus


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        pytest.param("7x7 11-15", "7x7 11-15 x55-56", True, id="a far mark"),
        pytest.param("7x7 11-15", "7x7 11-16", False, id="the far end of its path"),
        pytest.param("7x7 11-15", "7x7 11-15 x11-21", False, id="a mark at the cell"),
        pytest.param("7x7 11-12", "7x7 x11-12", False, id="the other mark, under another supposition"),
        pytest.param("7x7 11-15", "7x7 11-15 W55", False, id="a pearl"),
    ],
)
def test_an_attempt_is_forgotten_when_what_it_read_has_changed(before, after, kept):
    assert is_kept(before, after, (1, 1)) == kept


def test_a_trial_is_made_again_after_a_mark_beside_the_cells_that_it_changed():
    board, search = Board.of(CORNERED), Search([EASY_RULES], Budget())
    failing(board, search)
    board = next_board(board, "12-13 x13-23")
    assert failing(board, search) == failing(Board.of(board.grid()))


def test_a_trial_that_was_stopped_is_followed_further_when_asked():
    board, search = Board.of(WHITES), Search([EASY_RULES], Budget())
    assert failing(board, search, rounds=0) != failing(board, search) == failing(Board.of(WHITES))


def test_a_remembered_trial_is_not_paid_for_again():
    board, search = Board.of(CORNERED), Search([EASY_RULES], budget := Budget(1000))
    failing(board, search)
    first = 1000 - budget.left
    failing(board, search)
    assert 1000 - budget.left < 2 * first


@pytest.mark.parametrize(("marks", "times"), [("x24-25", 2), ("x65-66", 1)], ids=["near", "far"])
def test_a_barren_look_ahead_is_tried_again_only_after_a_mark_near_it(marks, times):
    board, tried = Board.of(position("8x8")), []

    def attempt(now, key, _):
        tried.append(key)
        return None, now.geometry.cell_mask([(2, 2)])

    attempts = Attempts(Following.forcing, lambda _: ["move"], attempt)
    assert attempts.results(board) == attempts.results(next_board(board, marks)) == []
    assert len(tried) == times
