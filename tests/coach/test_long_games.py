"""What a review and a question say does not depend on how long a game was, or take without limit."""

from itertools import pairwise

import attrs
import pytest

import masyu_logic as ml
from masyu_logic import coach
from masyu_logic.coach import history
from masyu_logic.game import Game
from tests.game.puzzles import LOOP, PUZZLE, WRONG
from tests.notation import HARD


@pytest.mark.parametrize("edge_by_edge", [False, True], ids=["game", "element"])
def test_a_drag_is_one_move_in_words_and_a_pause_is_rounded_as_a_clock_is(edge_by_edge):
    drag = list(pairwise(LOOP[:4]))
    game = Game(PUZZLE)
    for stroke in [[edge] for edge in drag] if edge_by_edge else [drag]:
        game = game.play(stroke)
    saved = game.tick(7.8).play([WRONG]).undo().to_dict()
    if edge_by_edge:
        saved["version"] = 3
        for event in saved["history"][1:3]:
            event["extend"] = True
    review = coach.review(Game.from_dict(saved))
    assert [move.turn for move in review.moves] == [1, 1, 1, 2, 3]
    for words in ("taken 3 moves and 7 seconds", "at move 2.", "before move 2, lasted 7 seconds"):
        assert words in review.tell()


def test_once_its_patience_is_spent_a_review_names_only_easy_steps_and_accuses_nobody(monkeypatch):
    game = Game(HARD)
    for edge in ml.solutions(HARD)[0].lines[::-3]:
        game = game.play([edge])
    full = coach.review(game, budget=20_000).moves
    monkeypatch.setattr(history, "_PATIENCE", 0)
    hurried = coach.review(game, budget=1000).moves
    changed = [
        (one, other) for one, other in zip(full, hurried, strict=True) if one.technique != other.technique
    ]
    assert changed
    assert attrs.astuple(changed[-1][1], filter=attrs.filters.include("verdict", "technique", "guess")) == (
        "leap",
        None,
        False,
    )


def test_a_game_that_took_back_hundreds_of_marks_has_less_patience(monkeypatch):
    monkeypatch.setattr(history, "_PATIENCE", 12_000)

    def explained(taken_back):
        game, lines = Game(HARD), ml.solutions(HARD)[0].lines
        for _ in range(taken_back // 10):
            game = game.play(crosses=lines[:10]).undo()
        for edge in lines[::-3]:
            game = game.play([edge])
        return sum(
            bool(move.technique) for move in coach.review(game, budget=20_000).moves if move.action == "line"
        )

    assert explained(0) == explained(300) > explained(1800)


def test_ask_keeps_to_its_budget_when_it_looks_for_mistakes(monkeypatch):
    monkeypatch.setattr("masyu_logic.coach.explaining.why_edge", None)
    with pytest.raises(ml.BudgetExceeded):
        coach.ask(ml.Grid(["." * 9] * 8 + ["W.B.W.B.."]).with_line((4, 4), (4, 5)), (0, 0), budget=1)


def test_the_exercises_of_a_lesson_have_their_answers_in_different_places():
    for lesson in coach.lessons():
        hints = [ml.hint(grid) for grid in (lesson.example, *lesson.exercises)]
        assert len({hint.lines + hint.crosses for hint in hints}) >= 4, lesson.technique
