"""What holds of every frame, whichever technique it tells of."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic import coach

from .. import strategies
from ..notation import HARD, OTHER_HARD, position
from ..techniques.cases import FIRES

PLACE = re.compile(r"r\d+c\d+(?:–r\d+c\d+)?")
CODE = re.compile(rf"\b(?:{'|'.join(ml.STANDARD.codes)})\b")
# What a sentence may point at, and the roles of which it then needs one.
POINTERS = {
    r"\bdashed\b": {"supposed"},
    r"\bshaded\b": {"region"},
    r"\bringed\b": {"clash"},
    r"\bdotted\b": {"walk"},
    r"\bmarked (white )?pearl": {"fact"},
    r"\b[Tt]his (white pearl|black pearl|pearl|cell|end)\b": {"focus", "clash"},
    r"\bof yours\b": {"wrong"},
}
# With few techniques, small boards need what-ifs too.
rule_sets = st.sampled_from([ml.STANDARD, ml.STANDARD.only("WC", "BE", "OW", "IO", "PP", "WI", "NW")])


def marks_of(frame, *roles):
    own = [mark for mark in frame.marks if mark.role in roles]
    return {(kind, edge) for mark in own for kind in ("lines", "crosses") for edge in getattr(mark, kind)}


def made(marks):
    return {(kind, edge) for kind in ("lines", "crosses") for edge in getattr(marks, kind)}


def assert_readable(frame):
    assert 0 < len(frame.text) <= 140
    assert len(PLACE.findall(frame.text)) <= 2, frame.text
    assert not CODE.search(frame.text)
    assert frame.to_dict("ja")["text"] != frame.text
    for words, roles in POINTERS.items():
        assert not re.search(words, frame.text) or roles & {mark.role for mark in frame.marks}, frame


def assert_followable(hint):
    known = made(hint.grid)
    for frame in hint.frames:
        assert_readable(frame)
        assert marks_of(frame, "fact") <= known, frame
        assert all(
            hint.grid.pearl(cell) for mark in frame.marks if mark.role == "fact" for cell in mark.cells
        )
        # What follows from a supposition is no fact.
        if not marks_of(frame, "supposed"):
            known |= marks_of(frame, "follows")
    assert not any(marks_of(frame, "move") for frame in hint.frames[:-1])


def assert_tells_its_move(hint):
    assert_followable(hint)
    assert marks_of(hint.frames[-1], "move") == made(hint)


@settings(max_examples=60)
@given(strategies.unique_positions | strategies.unique_puzzles, rule_sets, st.booleans())
def test_every_hint_of_a_solve_can_be_followed(grid, rules, lines_only):
    while isinstance(hint := ml.hint(grid, rules, lines_only), ml.Hint):
        assert_tells_its_move(hint)
        grid = hint.apply(grid)


@pytest.mark.parametrize("grid", [HARD, OTHER_HARD], ids=["hard", "other"])
def test_so_can_those_of_a_hard_puzzle(grid):
    while isinstance(hint := ml.hint(grid, lines_only=True), ml.Hint):
        assert_tells_its_move(hint)
        grid = hint.apply(grid)
    assert isinstance(hint, ml.Solved)


@pytest.mark.parametrize("text", dict.fromkeys(text for _, text, _ in FIRES))
def test_so_can_each_techniques_own_cases(text):
    grid = position(text)
    steps = list(ml.deductions(grid))
    assert steps
    for step in steps:
        assert_tells_its_move(ml.Hint(grid, (step,), step.lines, step.crosses))


@settings(max_examples=150)
@given(strategies.drawings, rule_sets, st.sampled_from([None, 1, 12]), st.booleans())
def test_a_reason_against_a_mark_shows_it_throughout(grid, rules, longest, lines_only):
    found = coach.why_wrong(grid, rules, longest=longest, lines_only=lines_only)
    if isinstance(found, coach.WhyWrong):
        assert_followable(found)
        assert all(marks_of(frame, "wrong") == made(found.wrong) for frame in found.frames)
        assert "erase it" in found.frames[-1].text
    elif isinstance(found, ml.Mistake):
        [frame] = found.frames
        assert_readable(frame)
        assert marks_of(frame, "wrong") == made(found)
