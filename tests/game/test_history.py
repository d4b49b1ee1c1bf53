import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic import coach
from masyu_logic.game import Game, MoveRefused
from masyu_logic.game.history import HISTORY_LIMIT

from .puzzles import PUZZLE, RIGHT, SOLVED, WRONG

EDGES = st.sampled_from([*SOLVED.lines[:6], WRONG])
ACTIONS = st.one_of(
    EDGES.map(lambda edge: lambda game: game.toggle_line(*edge)),
    EDGES.map(lambda edge: lambda game: game.toggle_cross(*edge)),
    EDGES.map(lambda edge: lambda game: game.play([edge], extend=True)),
    EDGES.map(lambda edge: lambda game: game.play(erase=[edge], extend=True)),
    st.sampled_from([Game.undo, Game.redo, Game.note_check, Game.repair, Game.show_solution]),
    st.booleans().map(lambda another: lambda game: game.hint(another=another)[0]),
)


@given(st.lists(ACTIONS, max_size=15))
def test_the_history_leads_from_the_start_to_the_position_and_survives_saving(actions):
    game = Game(PUZZLE.with_marks([RIGHT]), None)
    for action in actions:
        try:
            game = action(game.tick(1))
        except MoveRefused:
            continue
    grid = game.start
    assert grid == PUZZLE.with_marks([RIGHT])
    for event in game.history:
        grid = grid.without_marks(event.removed.lines + event.removed.crosses)
        grid = grid.with_marks(event.added.lines, event.added.crosses)
    assert grid == game.grid
    assert Game.from_dict(json.loads(json.dumps(game.to_dict()))).history == game.history


def test_undone_moves_stay_with_their_times():
    game = Game(PUZZLE).tick(2).play([WRONG]).tick(3).undo().tick(1).play([RIGHT])
    assert [(event.kind, event.time) for event in game.history] == [("move", 2), ("undo", 5), ("move", 6)]
    assert game.history[1].removed.lines == (WRONG,)
    assert game.undo().redo() == game
    assert game.restart().history == ()


def test_each_edge_of_a_drag_has_its_own_time_and_the_drag_is_one_undo():
    game = Game(PUZZLE).tick(2).play([RIGHT], extend=True).tick(9).play([WRONG], extend=True)
    game = game.tick(1).play(erase=[WRONG], extend=True)
    assert [(event.time, event.added.lines, event.extend, event.ordered) for event in game.history] == [
        (2, (RIGHT,), False, True), (11, (WRONG,), True, True), (12, (), True, True),
    ]  # fmt: skip
    assert (game.undo().grid, coach.review(game).first_mistake) == (PUZZLE, None)


def test_only_an_event_of_one_edge_is_ordered():
    game = Game(PUZZLE).play(crosses=[RIGHT]).play([RIGHT]).undo().play(SOLVED.lines)
    assert [event.ordered for event in game.history] == [True, True, True, False]


def test_a_check_is_recorded_and_leaves_the_hint_open():
    game = Game(PUZZLE).hint()[0].tick(3).note_check()
    assert (game.history[-1].kind, game.history[-1].time, game.hint_depth) == ("check", 3, 1)
    assert game.hint()[0].hints_used == 1


def test_the_oldest_events_give_way_at_the_limit():
    game = Game(PUZZLE).play([RIGHT]).play(SOLVED.lines)
    for _ in range(HISTORY_LIMIT // 40):
        game = game.undo().redo()
    assert (
        HISTORY_LIMIT - 25 < sum(len(e.added.lines + e.removed.lines) for e in game.history) <= HISTORY_LIMIT
    )
    assert RIGHT in game.start.lines
    assert Game.from_dict(game.to_dict()).history == game.history


def test_a_clock_set_back_leaves_the_save_readable():
    saved = Game(PUZZLE).tick(9).play([RIGHT]).to_dict()
    game = Game.from_dict({**saved, "elapsed": 0}).undo()
    assert Game.from_dict(game.to_dict()).history[-1].time == 9


def test_another_hint_is_paid_for_and_later_presses_go_on_with_it():
    game, first = Game(PUZZLE, 2).hint()
    game, second = game.hint(another=True)
    assert (game.hint_depth, game.hints_left, second.skip) == (1, 0, 1)
    assert second.lines != first.lines
    with pytest.raises(MoveRefused):
        game.hint(another=True)
    game = Game.from_dict(game.to_dict()).hint()[0].hint()[0]
    assert game.grid == second.apply(PUZZLE)


def test_a_hint_seen_before_is_free():
    rules = ml.STANDARD.only("BB")
    game, seen = Game(PUZZLE, None), set()
    for _ in range(12):
        game, outcome = game.hint(rules, another=True)
        seen.add(outcome.lines)
    assert game.hints_used == len(seen) < 12


def test_a_plain_press_gives_the_plain_hint_and_known_techniques_are_heeded():
    assert Game(PUZZLE).hint()[1] == ml.hint(PUZZLE)
    assert [rule.code for rule in Game(PUZZLE).hint(known=[])[1].new] == [ml.hint(PUZZLE).technique]
