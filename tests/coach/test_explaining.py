import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic import coach
from masyu_logic.drawing import svg

from ..game.puzzles import IMPOSSIBLE, PUZZLE, RIGHT, SEVERAL, SOLVED, WRONG
from ..notation import AMBIGUOUS, HARD, MEDIUM, marked, position
from .players import assert_proves, edges_of


@st.composite
def slips(draw):
    """Some right marks and one to three wrong ones."""
    puzzle = draw(st.sampled_from([PUZZLE, MEDIUM, HARD, AMBIGUOUS]))
    loop, edges = set(ml.solutions(puzzle, 1)[0].lines), st.sampled_from(edges_of(puzzle))
    right, wrong = draw(st.sets(edges, max_size=20)), draw(st.sets(edges, min_size=1, max_size=3))
    return puzzle.with_marks(right & loop, right - loop).with_marks(wrong - loop, wrong & loop)


@settings(max_examples=60)
@given(slips())
def test_a_wrong_mark_is_disproved_from_the_right_ones(grid):
    assume(mistake := ml.mistakes(grid))
    why = coach.why_wrong(grid)
    assert why.grid == mistake.repaired
    end = assert_proves(why)
    for edge in why.wrong.lines:
        assert edge in mistake.lines
        assert end.why_blocked(*edge)
        assert why.apply(grid).is_cross(*edge)
    for edge in why.wrong.crosses:
        assert edge in mistake.crosses
        assert edge in why.steps[-1].lines
    assert len(why.wrong.lines + why.wrong.crosses) == 1
    assert why.tell(2, "ja") != why.tell(2)
    assert "<svg" in svg(why.grid, hint=why, mistake=why.mistake)


def test_there_is_nothing_to_disprove_without_a_wrong_mark():
    assert coach.why_wrong(PUZZLE.with_marks([RIGHT])) is coach.why_wrong(SOLVED) is None
    assert isinstance(coach.why_wrong(IMPOSSIBLE), ml.Unsolvable)


def test_a_chosen_mark_is_explained():
    grid = PUZZLE.with_marks([WRONG], [RIGHT])
    assert coach.why_wrong(grid, edge=WRONG[::-1]).wrong == ml.Marks([WRONG])
    assert coach.why_wrong(grid, edge=RIGHT).wrong == ml.Marks(crosses=[RIGHT])
    assert coach.why_wrong(grid, edge=SOLVED.lines[0]) is None
    with pytest.raises(ValueError, match="r5c6 is off"):
        coach.why_wrong(grid, edge=((4, 4), (4, 5)))


@pytest.mark.parametrize("rules", [ml.STANDARD, ml.CLASSIC])
def test_a_third_line_is_followed_to_the_branch(rules):
    [step] = coach.why_wrong(SOLVED.with_marks([WRONG]), rules).steps
    assert (step.crosses, step.chain) == ((WRONG,), ())


def test_without_a_proof_the_plain_mistake_is_given():
    grid = PUZZLE.with_marks([WRONG])
    assert coach.why_wrong(grid, ml.RuleSet()) == coach.why_wrong(grid, budget=0) == ml.mistakes(grid)


@settings(max_examples=15)
@given(slips(), st.integers(0, 4), st.integers(0, 4))
def test_what_is_known_at_a_cell_agrees_with_the_solutions(grid, row, column):
    findings, mistake = coach.ask(grid, (row, column)), ml.mistakes(grid)
    assert len(findings) == len(grid.neighbours((row, column)))
    for finding in findings:
        known = (mistake.repaired if mistake else grid).without_mark(*finding.edge)
        can = [bool(ml.solutions(mark(*finding.edge), 1)) for mark in (known.with_line, known.with_cross)]
        assert finding.verdict == ("unforced" if all(can) else "line" if can[0] else "cross")
        assert finding.wrong == bool(mistake and finding.edge in mistake.lines + mistake.crosses)
        if finding.proof:
            end = assert_proves(finding.proof)
            assert end.is_line(*finding.edge) if can[0] else end.why_blocked(*finding.edge)
            assert finding.tell().endswith(finding.tell(3))


def test_other_findings():
    assert [one.verdict for one in coach.ask(SEVERAL, ((2, 2), (2, 3)))] == ["unforced"]
    assert {one.verdict for one in coach.ask(IMPOSSIBLE, (1, 1))} == {"unsolvable"}
    assert coach.ask(PUZZLE, RIGHT, ml.RuleSet())[0].message.key == "why.unproved"
    with pytest.raises(ValueError, match="off the 5x5 board"):
        coach.ask(PUZZLE, (5, 0))


def test_known_techniques_come_before_easier_new_ones():
    grid = marked(position("6x6 B00 W33"), "33-34")
    assert coach.hint(grid, known=["WC"]).technique == "WC"
    assert coach.hint(grid, known=ml.STANDARD.only("BB")).technique == "BB"


@pytest.mark.parametrize("lines_only", [False, True])
def test_a_classic_player_is_taught_through_a_hard_puzzle(lines_only):
    grid, taught = HARD, 0
    while isinstance(hint := coach.hint(grid, lines_only=lines_only, known=ml.CLASSIC), ml.Hint):
        assert bool(hint.new) == isinstance(ml.hint(grid, ml.CLASSIC, lines_only), ml.Stuck)
        for rule in hint.new:
            assert rule not in ml.CLASSIC
            assert rule.idea in hint.tell(2)
            assert rule.to_dict("ja")["idea"] in hint.to_dict("ja")["depths"][1]
        grid, taught = hint.apply(grid), taught + bool(hint.new)
    assert isinstance(hint, ml.Solved)
    assert taught


@pytest.mark.parametrize("lines_only", [False, True])
def test_each_next_best_hint_adds_something_until_they_come_round(lines_only):
    seen = set()
    for skip in range(100):
        hint = coach.hint(MEDIUM, lines_only=lines_only, skip=skip)
        if hint.skip != skip:
            break
        assert_proves(hint)
        assert set(hint.lines + hint.crosses) - seen
        assert not (lines_only and hint.crosses)
        seen |= set(hint.lines + hint.crosses)
    assert skip > 1
    assert hint.steps == ml.hint(MEDIUM, lines_only=lines_only).steps


@pytest.mark.parametrize("options", [{"known": "WC"}, {"known": ["ZZ"]}, {"skip": -1}, {"skip": 1.5}])
def test_bad_options_are_refused(options):
    with pytest.raises((TypeError, ValueError), match=r"known is|unknown technique|skip must"):
        coach.hint(PUZZLE, **options)
