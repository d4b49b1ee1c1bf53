import pickle
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic.game import Game, MoveRefused

from .puzzles import IMPOSSIBLE, LOOP, PUZZLE, RIGHT, SEVERAL, SOLVED, WRONG

NEW = Game(PUZZLE)


def pressed(game, times, **options):
    for _ in range(times):
        game, outcome = game.hint(**options)
    return game, outcome


def test_a_move_makes_a_new_value():
    game = NEW.toggle_line(*RIGHT)
    assert (NEW.grid.lines, game.grid.lines) == ((), (RIGHT,))
    assert len({game, NEW.toggle_line(*RIGHT), pickle.loads(pickle.dumps(game))}) == 1


def test_toggles_erase_their_own_mark_and_replace_the_other():
    assert NEW.toggle_line(*RIGHT).toggle_line(*RIGHT).grid == PUZZLE
    assert NEW.toggle_cross(*RIGHT).toggle_cross(*RIGHT).grid == PUZZLE
    assert NEW.toggle_cross(*RIGHT).toggle_line(*RIGHT).grid == PUZZLE.with_line(*RIGHT)
    assert NEW.toggle_unused((2, 2)).grid == PUZZLE.with_unused((2, 2))
    assert NEW.toggle_unused((2, 2)).toggle_unused((2, 2)).grid == PUZZLE


def test_changing_nothing_is_no_move():
    assert NEW.play(erase=[RIGHT]) == NEW.undo() == NEW.redo() == NEW.repair() == NEW


def test_a_new_move_drops_what_could_be_redone():
    undone = NEW.toggle_line(*RIGHT).undo()
    assert (undone.can_undo, undone.can_redo) == (False, True)
    assert not undone.toggle_line(*WRONG).can_redo


def test_a_drag_is_one_move():
    before = NEW.toggle_line(*RIGHT)
    game = before
    for index, edge in enumerate(pairwise(LOOP[:5])):
        game = game.play([edge], extend=index > 0)
    assert len(game.grid.lines) == 5
    assert game.undo().grid == before.grid
    assert before.play(erase=[RIGHT], extend=True) == NEW


def test_a_third_line_is_refused_with_a_reason():
    game = NEW.play(pairwise(LOOP[2:5]))
    with pytest.raises(MoveRefused, match="r3c2 would have more than two lines") as refusal:
        game.toggle_line(*WRONG)
    assert pickle.loads(pickle.dumps(refusal.value)).cell == (2, 1)
    assert "枝分かれ" in refusal.value.message.render("ja")
    assert game.play([WRONG], erase=[LOOP[2:4]]).grid.is_line(*WRONG)


def test_a_position_that_arrives_with_a_branch_can_be_played_on():
    game = Game(PUZZLE.with_marks([*pairwise(LOOP[2:5]), WRONG])).toggle_line(*RIGHT)
    assert "branch" in {violation.kind for violation in game.check()}
    assert not game.toggle_line(*WRONG).grid.is_line(*WRONG)


def test_any_valid_loop_wins():
    loops = ml.solutions(SEVERAL, 5)
    assert [Game(SEVERAL).play(loop.lines).won for loop in loops] == [True] * 5
    assert not NEW.play(SOLVED.lines[1:]).won


def test_a_hint_takes_three_presses_and_is_paid_for_once():
    games = [pressed(NEW, times)[0] for times in (1, 2, 3, 4)]
    assert [(game.hint_depth, game.hints_left) for game in games] == [(1, 4), (2, 4), (3, 4), (1, 3)]
    outcomes = {pressed(NEW, times)[1] for times in (1, 2, 3)}
    assert len(outcomes) == 1
    assert (games[1].grid, games[2].grid) == (PUZZLE, outcomes.pop().apply(PUZZLE))
    assert (games[2].undo().grid, games[2].undo().hints_left) == (PUZZLE, 4)


def test_a_move_ends_the_hint_in_progress():
    assert pressed(NEW, 2)[0].toggle_line(*RIGHT).hint_depth == 0


def test_the_last_hint_can_be_finished_but_no_more_taken():
    game, _ = pressed(NEW, 15)
    assert (game.hints_used, game.hint_depth) == (5, 3)
    with pytest.raises(MoveRefused, match="no hints left"):
        game.hint()


@pytest.mark.parametrize("lines_only", [False, True])
def test_hints_alone_win(lines_only):
    game = Game(PUZZLE, hint_allowance=None)
    for _ in range(40):
        game, _ = pressed(game, 3, lines_only=lines_only)
    assert (game.won, game.hints_left) == (True, None)
    assert not (lines_only and game.grid.crosses)


def test_mistakes_are_shown_and_removed_for_nothing():
    game = Game(PUZZLE, 0).play([RIGHT, WRONG], [LOOP[:2]])
    shown, outcome = game.hint()
    assert outcome == game.mistakes()
    assert (outcome.lines, outcome.crosses, shown.grid) == ((WRONG,), (tuple(LOOP[:2]),), game.grid)
    mended, _ = shown.hint()
    assert mended.grid == game.repair().grid == PUZZLE.with_line(*RIGHT)
    assert (mended.hints_used, mended.undo().grid) == (0, game.grid)


def test_a_reveal_costs_a_hint():
    game, outcome = pressed(NEW, 2, rules=ml.RuleSet())
    assert (outcome.kind, game.grid.lines, game.hints_used) == ("stuck", (outcome.reveal,), 1)


@pytest.mark.parametrize("grid", [SOLVED, IMPOSSIBLE])
def test_no_move_to_give_costs_nothing(grid):
    assert Game(grid).hint()[0] == Game(grid)


def test_a_solution_once_shown_rules_out_a_win():
    game = NEW.toggle_line(*WRONG)
    shown = game.show_solution()
    assert (shown.grid, shown.solved, shown.won) == (SOLVED, True, False)
    assert shown.undo().grid == game.grid
    assert not shown.restart().play(SOLVED.lines).won
    assert Game(SOLVED).show_solution().won
    with pytest.raises(ValueError, match="no solution to show"):
        Game(IMPOSSIBLE).show_solution()


def test_the_solution_shown_keeps_a_drawing_that_fits_one():
    for loop in ml.solutions(SEVERAL, 4):
        assert Game(SEVERAL).play(loop.lines[:-1]).show_solution().grid == loop


def test_the_clock_stops_at_the_win_and_restart_resets_it():
    game = pressed(Game(PUZZLE, 3), 1)[0].tick(2).tick(0.5).play(SOLVED.lines).tick(60)
    assert game.elapsed == 2.5
    assert game.restart() == Game(PUZZLE, 3)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: NEW.tick(-1), "seconds"),
        (lambda: NEW.tick(float("nan")), "seconds"),
        (lambda: Game(PUZZLE, -1), "hint_allowance"),
        (lambda: NEW.toggle_line((0, 0), (2, 2)), "not neighbours"),
        (lambda: NEW.toggle_line((0, 4), (0, 5)), "off the 5x5 board"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_only_the_latest_moves_are_remembered():
    game = NEW
    for _ in range(1003):
        game = game.toggle_line(*RIGHT)
    assert len(game.to_dict()["undo"]) == 1000
    assert Game.from_dict(game.to_dict()) == game


CELLS = st.tuples(st.integers(0, 3), st.integers(0, 3))
EDGES = st.builds(lambda cell, down: (cell, (cell[0] + down, cell[1] + 1 - down)), CELLS, st.integers(0, 1))
ACTIONS = st.one_of(
    st.tuples(st.sampled_from(["toggle_line", "toggle_line", "toggle_cross"]), EDGES),
    st.tuples(st.just("toggle_unused"), st.tuples(CELLS)),
    st.tuples(st.sampled_from(["undo", "redo", "repair", "show_solution"]), st.just(())),
)


@given(st.lists(ACTIONS, max_size=25))
def test_any_game_saves_and_unwinds(actions):
    game = NEW
    for name, arguments in actions:
        with suppress(MoveRefused):
            game = getattr(game, name)(*arguments)
    assert "branch" not in {violation.kind for violation in game.check()}
    assert Game.from_dict(game.to_dict()) == game
    rewound, moves = game, 0
    while rewound.can_undo:
        rewound, moves = rewound.undo(), moves + 1
    assert rewound.grid == PUZZLE
    for _ in range(moves):
        rewound = rewound.redo()
    assert rewound == game


def test_free_choices_cost_a_hint_each_and_lead_to_the_intended_loop():
    for intended in ml.solutions(SEVERAL, limit=3):
        game, kinds = Game(SEVERAL, None), set()
        while not game.solved:
            before = game
            game, outcome = game.hint(intended=intended)
            assert game != before
            if isinstance(outcome, ml.Ambiguous) and outcome.choice:
                kinds.add((game.hint_depth, game.hints_used - before.hints_used))
        assert kinds == {(2, 1), (3, 0)}
        assert game.grid.lines == intended.lines
        assert Game.from_dict(game.to_dict()).history == game.history


def test_with_no_hints_left_there_is_no_free_choice_and_no_refusal():
    game = Game(ml.solve(SEVERAL).final, 0)
    after, outcome = game.hint()
    assert (after, outcome.kind, outcome.choice) == (game, "ambiguous", None)
