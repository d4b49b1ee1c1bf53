"""Going on with a hint after other moves, and a reveal on a board with several solutions."""

import masyu_logic as ml
from masyu_logic import coach
from masyu_logic.game import Game

from .puzzles import PUZZLE, SEVERAL, SOLVED


def test_a_hint_is_followed_after_other_moves_for_nothing():
    game, hint = Game(PUZZLE, 1).hint(lines_only=True)
    other = next(edge for edge in SOLVED.lines if edge not in hint.lines)
    game = game.play([other]).follow_hint()
    assert (game.hint_depth, game.grid.lines) == (2, (other,))
    game = Game.from_dict(game.follow_hint(hint.lines).to_dict())
    assert (game.hint_depth, game.hints_used, set(game.grid.lines)) == (3, 1, {other, *hint.lines})
    assert game.undo().grid.lines == (other,)
    [taken] = coach.review(game).to_dict()["hints"]
    assert (taken["technique"], taken["depth"]) == (hint.technique, 3)


def test_the_reveal_of_an_ambiguous_board_costs_a_hint_and_is_played():
    game, outcome = Game(SEVERAL).hint(ml.RuleSet())
    assert (outcome.kind, game.hint_depth, game.hints_used) == ("ambiguous", 2, 1)
    game, _ = game.hint(ml.RuleSet())
    assert (game.grid.lines, game.hints_used) == ((outcome.reveal,), 1)


def test_another_hint_never_charges_for_the_one_in_hand():
    game, first = Game(PUZZLE).hint()
    game, second = game.hint(another=True)
    # A move and its undo end the run of presses, so the count of skipped hints starts again.
    resumed = Game.from_dict(game.play(SOLVED.lines[:1]).undo().to_dict() | {"hint_depth": 1})
    game, third = resumed.hint(another=True)
    assert first.lines != second.lines == third.lines
    assert game.hints_used == 2
