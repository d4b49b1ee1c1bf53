import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic import coach, research
from masyu_logic.game import Game, MoveRefused

from ..game.puzzles import IMPOSSIBLE, PUZZLE, RIGHT, SEVERAL, SOLVED, WRONG
from ..notation import HARD
from .players import edges_of, eventful_game, follow_hints

VERSION_1 = Path(__file__).parents[1] / "game" / "version_1.json"


def test_an_eventful_game():
    game = eventful_game()
    review = coach.review(game)
    assert review.solved
    assert [move.verdict for move in review.moves[:4]] == ["wrong", "deduced", "deduced", "erased"]
    assert review.first_mistake == coach.FirstMistake(1, PUZZLE.with_marks([WRONG]), 4, 2, 10)
    [taken] = review.hints
    assert (taken.after_move, taken.time, taken.press.depth) == (4, 103, 3)
    assert {move.edge for move in review.moves if move.aided} == set(taken.press.edges)
    assert review.techniques[taken.press.technique].hinted == 1
    assert [(pause.seconds, pause.after_move) for pause in review.pauses] == [(90, 4), (6, 3), (4, 1)]
    assert review.pauses[0].hint.technique in review.pauses[0].offered
    assert isinstance(review.pauses[1].hint, ml.Mistake)
    assert "It lasted one move and 10 seconds." in review.tell()
    assert "You used one hint." in review.tell()
    assert not any(line.isascii() for line in review.tell(language="ja").splitlines())
    assert coach.review(Game.from_dict(game.to_dict())) == review


def test_a_player_who_makes_the_hinted_moves_deduces_them():
    review = coach.review(follow_hints(Game(HARD)))
    assert {move.verdict for move in review.moves} <= {"deduced", "leap"}
    assert sum(move.verdict == "deduced" for move in review.moves) > 0.9 * len(review.moves)
    assert review.first_mistake is None
    assert review.hardest.cost > max(rule.cost for rule in ml.CLASSIC)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(edges_of(PUZZLE)), st.sampled_from("llxu")), max_size=12))
def test_wrong_means_against_the_solution_whatever_else_is_on_the_board(actions):
    game = Game(PUZZLE)
    for edge, action in actions:
        try:
            game = (
                {"l": game.toggle_line, "x": game.toggle_cross}[action](*edge)
                if action != "u"
                else game.undo()
            )
        except MoveRefused:
            continue
    review, grid = coach.review(game), PUZZLE
    for move in review.moves:
        marks = {"line": grid.with_line, "cross": grid.with_cross, "erase": grid.without_mark}
        grid = marks[move.action](*move.edge)
        is_wrong = move.action != "erase" and (move.action == "line") != SOLVED.is_line(*move.edge)
        assert (move.verdict == "wrong") == is_wrong
    assert grid == game.grid


def test_a_drag_is_judged_in_the_order_that_explains_it_as_replay_does():
    game = Game(PUZZLE).play(SOLVED.lines)
    moves = coach.review(game).moves
    assert {move.verdict for move in moves} == {"deduced"}
    assert research.replay(game).moves.column("verdict") == ["deduced"] * len(moves)


def test_guesses():
    assert [move.verdict for move in coach.review(Game(SEVERAL).play([((2, 2), (2, 3))])).guesses] == [
        "unforced"
    ]
    review = coach.review(Game(PUZZLE).play([RIGHT]).undo().redo(), ml.RuleSet())
    assert [(move.number, move.verdict) for move in review.guesses] == [(1, "leap")]


def test_a_hinted_move_made_by_hand_is_aided_and_so_is_all_after_the_solution():
    game, hint = Game(PUZZLE).hint()
    assert coach.review(game.play(hint.lines)).hardest is None
    review = coach.review(Game(PUZZLE).show_solution().undo().play([RIGHT]))
    assert (review.moves[-1].aided, review.hardest) == (True, None)


def test_a_version_1_save_is_reviewed_as_far_as_it_allows():
    review = coach.review(Game.load(VERSION_1))
    assert [move.verdict for move in review.moves[:3]] == ["deduced", "deduced", "wrong"]
    assert (review.first_mistake.taken_back, review.first_mistake.seconds) == (4, None)
    assert (review.pauses, review.hints, review.hardest, review.hints_used) == ((), (), None, 1)
    assert {move.aided for move in review.moves} == {None}
    unhinted = Game.from_dict({**json.loads(VERSION_1.read_text()), "hints_used": 0, "hint_depth": 0})
    assert coach.review(unhinted).hardest


def test_what_cannot_be_reviewed():
    assert coach.review(Game(PUZZLE)).moves == ()
    with pytest.raises(ValueError, match="no solution"):
        coach.review(Game(IMPOSSIBLE))
    with pytest.raises(TypeError, match="expected a Game"):
        coach.review(PUZZLE)
    with pytest.raises(ml.BudgetExceeded):
        coach.review(eventful_game(), time_limit=0)


def skills(**counts):
    records = {
        code: dict(zip(("found", "hinted", "missed"), row, strict=True)) for code, row in counts.items()
    }
    return {"id": PUZZLE.id, "solved": True, "techniques": records}


def test_a_beginner_starts_with_the_first_lesson():
    suggestion = coach.suggest()
    assert (suggestion.lesson, suggestion.reason, suggestion.known) == (coach.lessons()[0], "next", ())
    assert suggestion.lesson.technique in suggestion.puzzle.rating.parts.techniques
    assert suggestion.puzzle.rating.level == "easy"


def test_trouble_comes_first_until_the_lesson_is_taken():
    reviews = [skills(OW=(9, 0, 1), EL=(1, 1, 1))]
    suggestion = coach.suggest(reviews)
    assert (suggestion.lesson.technique, suggestion.reason) == ("EL", "trouble")
    assert "OW" in suggestion.known
    assert coach.suggest(reviews, known=["EL"]).reason == "next"
    assert coach.suggest([skills(EL=(0, 0, 1))]).reason == "next"


def test_a_strong_player_is_not_sent_back_to_the_first_lesson_or_to_a_played_puzzle():
    suggestion = coach.suggest([skills(EL=(2, 0, 0))])
    assert {"EL", coach.lessons()[0].technique} <= set(suggestion.known)
    again = coach.suggest([{**skills(EL=(2, 0, 0)), "id": suggestion.puzzle.id}])
    assert again.puzzle.id != suggestion.puzzle.id
    assert coach.suggest(known=ml.STANDARD).lesson is None


def test_a_drag_is_judged_as_one_stroke_from_either_end():
    frame = ml.Grid(["B......B", "........", "........", "B......B"])
    path = [((0, column), (0, column + 1)) for column in (2, 1, 0)]
    game = Game(frame.with_marks(crosses=[((0, 2), (1, 2))]))
    for number, edge in enumerate(path):
        game = game.tick(1).play([edge], extend=number > 0)
    moves = coach.review(game).moves
    assert [(move.edge, move.time, move.verdict) for move in moves] == [
        (edge, time, "deduced") for time, edge in enumerate(path, 1)
    ]


def test_what_a_hint_explained_is_not_known():
    game = Game(ml.catalogue()[20].grid, None)
    while not game.solved:
        game, hint = game.hint(lines_only=True)
        for step in hint.steps:
            game = game.play(step.lines, step.crosses)
    assert game.grid.crosses
    assert coach.suggest([coach.review(game)]).known == ()


def test_only_an_unaided_solve_shows_the_simplest_techniques():
    alone = {**skills(EL=(2, 0, 0)), "solved": True}
    assert "OW" in coach.suggest([alone]).known
    for helped in (skills(EL=(2, 0, 0), WT=(0, 1, 0)), {"solution_shown": True}, {"hints_used": 1}):
        assert coach.suggest([alone | helped | {"solved": True}]).known == ("EL",)


def test_reviews_and_their_json_suggest_the_same():
    review = coach.review(eventful_game())
    assert coach.suggest([review]) == coach.suggest([json.loads(json.dumps(review.to_dict()))])
    with pytest.raises(ValueError, match="review 2 needs"):
        coach.suggest([review, skills(OW=("many", 0, 0))])
