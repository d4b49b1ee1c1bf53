"""What the rules may change in a reading, and what they may not."""

import masyu_logic as ml
from masyu_logic.pictures.checking import Sighting, checked

from .samples import LOOSE, PART, PUZZLE, SOLVED

[MISSING] = set(PUZZLE.whites) - set(LOOSE.whites)
[UNUSED] = PART.crosses


def check(grid, others=(), doubtful=(), hidden=(), faint=False):
    seen = Sighting(grid, dict(others), [], list(doubtful), list(hidden), faint, False, False)
    result = checked(seen, ml.verify)
    return result.grid, " ".join(note.render() for note in result.notes)


def test_a_doubtful_cell_is_changed_if_there_is_no_solution():
    grid, said = check(PUZZLE.with_pearl((0, 0), "W"), {(0, 0): (PUZZLE.pearl((0, 0)) or ".") + "B"})
    assert grid == PUZZLE
    assert "the reading was changed: r1c1" in said


def test_a_doubtful_cell_is_not_changed_to_make_the_solution_unique():
    grid, said = check(LOOSE, {MISSING: "WB"})
    assert grid == LOOSE
    assert f"not clear what is at {ml.cell_name(MISSING)}" in said


def test_a_side_that_the_only_loop_never_reaches_is_named():
    assert "may not include r1c4, r2c4 and r3c4" in check(ml.Grid(["BWB.", "W.W.", "BWB."]))[1]


def test_an_unclear_wrong_line_is_left_out_aloud():
    grid, said = check(PUZZLE.with_marks(lines=[UNUSED]), doubtful=[UNUSED])
    assert grid == PUZZLE
    assert ml.cell_name(UNUSED[0]) in said


def test_a_hidden_line_completes_a_loop_and_is_otherwise_a_guess():
    hidden, *rest = SOLVED.lines
    assert check(PUZZLE.with_marks(lines=rest), hidden=[hidden]) == (SOLVED, "")
    assert "not clear what is drawn" in check(PUZZLE.with_marks(lines=rest[:3]), hidden=[hidden])[1]


def test_faint_ink_is_kept_only_if_it_follows_the_loop():
    pencil = SOLVED.lines[:8]
    grid, said = check(PUZZLE.with_marks(lines=pencil), doubtful=pencil, faint=True)
    assert grid.lines == pencil
    assert said
    grain = [((row, column), (row, column + 1)) for row in (2, 4) for column in range(7)]
    grid, said = check(PUZZLE.with_marks(lines=grain), doubtful=grain, faint=True)
    assert grid == PUZZLE
    assert "taken for noise" in said
