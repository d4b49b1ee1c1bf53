"""What a solve remembers saves work, and changes no step."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic.board.budget import Budget
from masyu_logic.board.colours import colouring
from masyu_logic.board.position import Board
from masyu_logic.board.recall import Recall
from masyu_logic.model.geometry import bits
from masyu_logic.search.assumptions import assumptions
from masyu_logic.search.inference import Inference
from masyu_logic.search.plan import plan
from masyu_logic.search.what_ifs import Search
from masyu_logic.techniques.choices import Assumption, moves
from masyu_logic.techniques.fences import ClosedBay, ConnectedColours
from masyu_logic.techniques.following import Attempts, Following, LookAhead
from masyu_logic.techniques.rounds import UNLIMITED
from masyu_logic.techniques.rule import BoardRule

from ..notation import HARD, OTHER_HARD, marked, position
from .stalls import FEW, WHITES, positions

EASY_RULES = plan(ml.STANDARD).easy
CORNERED = position("6x5 W01 W15 W22 B00 B40 00-03 00-40 03-13 04-05 04-34 05-45 33-34 40-45")


def next_board(board, marks):
    after = Board.of(marked(board.grid(), marks))
    return board.after(after.lines, after.crosses)


def failing(board, search=None, rounds=UNLIMITED):
    search, tried = search or Search([EASY_RULES], Budget()), assumptions(board, board.open, board.open)
    return [failure.assumption for failure in search.failures(board, tried, search.stages[-1], rounds)]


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


def test_a_trial_by_colours_is_made_again_after_a_mark_anywhere():
    grid = position(
        "10x8 W08 W17 W21 W28 W37 W41 W52 B00 B05 B23 B32 B35 B59 B60 B66 B79 00-02 00-20 03-23 05-25 07-09"
        " 09-19 32-34 40-60 46-66 57-59 59-79 60-62 64-66 77-79 x08-18 x31-32 x60-70 x66-69 x66-76 x70-72"
    )
    stages = [Inference([*EASY_RULES.rules, ml.STANDARD["IO"], ml.STANDARD["OC"]])]
    failing(board := Board.of(grid), search := Search(stages, Budget()))
    board = next_board(board, "46-47")
    assert failing(board, search) == failing(Board.of(board.grid()), Search(stages, Budget()))


def test_a_trial_is_made_again_while_the_easy_rules_have_a_mark_to_make():
    grid = position("6x6 W01 W21 W23 W25 W31 W34 W41 W44 00-02 00-10 15-35 20-22 30-32 40-42")
    failing(board := Board.of(grid), search := Search([EASY_RULES], Budget()))
    board = next_board(board, "10-11")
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


def test_a_stopped_trial_goes_on_from_where_it_stopped():
    board, search = Board.of(WHITES), Search([EASY_RULES], Budget())
    tried = list(assumptions(board, board.open, board.open))

    def swept(search, rounds):
        before = search.budget.left
        results = [result for _, result, _ in search.sweep(board, tried, EASY_RULES, lambda: rounds)]
        return results, before - search.budget.left

    swept(search, 1)
    for rounds in (2, 3, UNLIMITED):
        (resumed, less), (whole, more) = swept(search, rounds), swept(Search([EASY_RULES], Budget()), rounds)
        assert resumed == whole != []
        assert 0 < less < more


@pytest.mark.parametrize(
    ("marks", "times"),
    [
        pytest.param("x24-25", 2, id="near"),
        pytest.param("x65-66", 1, id="far"),
        pytest.param("76-77", 1, id="forcing a far move"),
        pytest.param("x25-26 x25-35 15-25", 2, id="forcing a near move"),
    ],
)
def test_a_barren_look_ahead_is_tried_again_only_after_a_mark_that_could_reach_it(marks, times):
    board, tried = Board.of(position("8x8")), []

    def attempt(now, key, _):
        tried.append(key)
        return None, now.geometry.cell_mask([(2, 2)])

    attempts = Attempts(Following.forcing, lambda _: ["move"], attempt)
    assert attempts.results(board) == attempts.results(next_board(board, marks)) == []
    assert len(tried) == times


def played(grid, seed):
    """The boards of a player who makes right marks in any order."""
    board, loop = Board.of(grid), Board.of(ml.solutions(grid)[0]).lines
    for edge in Random(seed).sample(bits(board.open), 70):
        yield (board := board.after(1 << edge & loop, 1 << edge & ~loop))


@settings(max_examples=3)
@given(st.sampled_from([HARD, OTHER_HARD]), st.integers())
def test_look_aheads_find_the_same_whatever_came_before(grid, seed):
    def marks(board):
        return [rule.scan(board) for rule in ml.STANDARD if isinstance(rule, LookAhead)]

    for board in played(grid, seed):
        assert marks(board) == marks(Board.of(board.grid()))


@pytest.mark.parametrize("code", ["CP", "TE", "EW"])
def test_a_look_ahead_is_not_misled_by_one_with_other_rules_on_the_same_board(code):
    narrow, wide = (ml.STANDARD[code].among(rules) for rules in (ml.STANDARD.only("WC"), ml.STANDARD))
    for board in played(HARD, 0):
        narrow.scan(board)
        assert wide.scan(board) == wide.scan(Board.of(board.grid()))


def test_closed_bay_passes_over_no_move_that_closes_a_bay():
    class Unsifted(ClosedBay):
        def tried(self, board, wanted):
            return moves(board, board.geometry.cells)

    boards = [board for seed in range(3) for board in played(HARD, seed)]
    found = [ClosedBay().scan(board) for board in boards]
    assert found == [Unsifted().scan(board) for board in boards]
    assert sum(map(any, found)) > 10


def test_connected_colours_passes_over_no_cross_that_splits_a_colour():
    class Unsifted(ConnectedColours):
        def tried(self, board, wanted):
            known = colouring(board, whites=True)
            edges = bits(board.open & ~known.lines & ~known.crosses)
            return [Assumption(0, 1 << edge, 1 << edge, 0, 0) for edge in edges]

    boards = [board for seed in range(3) for board in played(HARD, seed)]
    lines = [ConnectedColours().scan(board)[0] for board in boards]
    assert lines == [Unsifted().scan(board)[0] for board in boards]
    assert sum(map(bool, lines)) > 10


def test_a_bottleneck_is_scanned_as_its_steps_mark():
    rule, boards = ml.STANDARD["BN"], list(played(HARD, 0))
    found = [rule.scan(board) for board in boards]
    assert found == [BoardRule.scan(rule, board) for board in boards]
    assert sum(map(any, found)) > 10


@pytest.mark.parametrize(
    ("code", "text", "supposed", "follows"),
    [
        ("EL", "6x6 B22 22-42-44-34 00-01", "24-34", "x22-23"),  # at the far end of the path
        ("BN", "6x4 W01 W04 x12-13", "x22-23", "02-03 32-33"),
        ("CR", "6x4 W01 W04 x02-03 x12-13 x22-23", "x32-33", None),
    ],
)
def test_a_rule_that_looks_only_at_what_has_changed_misses_nothing(code, text, supposed, follows):
    grid, stage = position(text), Inference([ml.STANDARD[code]])

    def masks(marks):
        return Board.of(marked(grid.without_marks(), marks)).packed[-2:]

    board = Board.of(grid)
    assert stage.is_quiet(board)
    made = stage.advance(stage.start(board, *masks(supposed)))
    assert (made and (made.lines, made.crosses)) == (follows and masks(follows))
