import pytest

import masyu_logic as ml
from masyu_logic import coach
from masyu_logic.coach.build import build

from ..game.puzzles import PUZZLE, SEVERAL, WRONG
from ..notation import marked, position
from .players import assert_proves

REBUILD = "run: python -m masyu_logic.coach.build puzzles/lessons.jsonl"
EVERY_LESSON = pytest.mark.parametrize("lesson", coach.lessons(), ids=lambda lesson: lesson.technique)


def test_every_technique_has_a_lesson_easiest_first():
    codes = [lesson.technique for lesson in coach.lessons()]
    assert sorted(codes) == sorted(ml.STANDARD.codes), REBUILD
    assert [ml.STANDARD[code].cost for code in codes] == [rule.cost for rule in ml.STANDARD]
    assert codes.index("WB") < codes.index("WP")


@EVERY_LESSON
def test_each_exercise_calls_for_the_technique_and_is_judged(lesson):
    grids = (lesson.example, *lesson.exercises)
    assert len({grid.id for grid in grids}) >= 6, REBUILD
    for grid in grids:
        hint = ml.hint(grid)
        assert hint.technique == lesson.technique, REBUILD
        assert lesson.judge(grid, hint.lines, hint.crosses).verdict == "wanted"
    opposite = lesson.judge(grid, hint.crosses, hint.lines)
    assert opposite.verdict == "wrong"
    assert_proves(opposite.proof)
    assert lesson.picture("ja").startswith("<svg")


def test_a_move_that_is_right_for_another_reason():
    feedback = coach.lesson("WC").judge(marked(position("6x6 B00 W33"), "33-34"), [((0, 0), (0, 1))])
    assert (feedback.verdict, feedback.proof.technique) == ("right", "BB")
    assert feedback.proof.tell(2, "ja") in feedback.tell(language="ja")
    assert coach.lesson("BB").judge(SEVERAL, [((2, 2), (2, 3))]).verdict == "unforced"


def test_a_learner_who_draws_no_crosses_may_give_the_line_that_follows():
    grid = marked(position("6x6 W02"), "00-03")
    feedback = coach.lesson("WT").judge(grid, [((0, 3), (1, 3))])
    assert feedback.verdict == "wanted"
    assert_proves(feedback.proof)


@pytest.mark.parametrize(
    ("grid", "lines", "cause"),
    [
        (PUZZLE, [], "must add"),
        (PUZZLE.with_marks(crosses=[WRONG]), [WRONG], "must add"),
        (PUZZLE.with_marks([WRONG]), [((0, 3), (0, 4))], "has a wrong mark"),
        (PUZZLE, [((9, 9), (9, 8))], "off the"),
    ],
)
def test_what_cannot_be_judged(grid, lines, cause):
    with pytest.raises(ValueError, match=cause):
        coach.lesson("BB").judge(grid, lines)


def test_an_unknown_lesson_is_refused():
    with pytest.raises(ValueError, match="no lesson in 'ZZ'"):
        coach.lesson("ZZ")


@pytest.mark.parametrize("code", ["WC", "BW", "WI", "NW"])
def test_fresh_exercises_follow_from_the_seed(code):
    lesson = coach.lesson(code)
    grid = lesson.fresh(1)
    assert grid == lesson.fresh(1) != lesson.fresh(2)
    assert ml.hint(grid).technique == code
    assert grid.id not in {exercise.id for exercise in lesson.exercises}


def test_the_builder_keeps_what_is_valid_and_fills_the_gaps():
    kept = coach.lesson("DE").exercises[:2]
    built = build([*kept, PUZZLE, PUZZLE.with_marks([WRONG])], ["DE"])["DE"]
    assert set(kept) < set(built)
    assert [ml.hint(grid).technique for grid in built] == ["DE"] * 6
    assert build(built, ["DE"])["DE"] == built
