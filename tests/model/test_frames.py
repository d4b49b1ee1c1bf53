"""What holds of every frame, whichever technique it tells of."""

import re
from collections import Counter

import attrs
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
    r"\bmarked (white |black )?pearl": {"fact"},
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


def own_steps(*codes):
    cases = [(code, position(text)) for code, text, _ in FIRES if code in codes]
    return [(grid, step) for code, grid in cases for step in ml.deductions(grid) if step.technique == code]


def frames_of(grid, step):
    return ml.Hint(grid, (step,), step.lines, step.crosses).frames


def corners_of(frame, *roles):
    return {corner for mark in frame.marks if mark.role in roles for corner in mark.corners}


def test_a_shaded_bay_has_no_way_out_but_over_a_line_or_to_the_other_colour():
    # Here the fence is first found from its other side, which holds the border.
    inland = position("8x8 34-36 37-47-46-66-63 42-44 50-60 51-52 61-62 72-73")
    steps = [(inland, step) for step in ml.deductions(inland) if step.bay]
    for grid, step in own_steps("CB", "CC") + steps:
        frame = frames_of(grid, step)[-2]
        bay, ringed = corners_of(frame, "region"), corners_of(frame, "clash")
        assert len(ringed & bay) == len(ringed - bay) == 1
        assert all(0 < row < grid.height and 0 < column < grid.width for row, column in bay)
        posts = corners_of(frame, *{"inside", "outside", "a", "b"} - {step.route[0].colour})
        lines = {edge for kind, edge in marks_of(frame, "fact", "supposed") if kind == "lines"}
        for r, c in bay:
            ways = {
                (r - 1, c): ((r - 1, c - 1), (r - 1, c)),
                (r + 1, c): ((r, c - 1), (r, c)),
                (r, c - 1): ((r - 1, c - 1), (r, c - 1)),
                (r, c + 1): ((r - 1, c), (r, c)),
            }
            for (row, column), edge in ways.items():
                if 0 < row < grid.height and 0 < column < grid.width:
                    assert (row, column) in bay | posts or edge in lines


def test_each_mark_of_an_early_loop_is_first_shown_by_the_step_that_forces_it():
    # Here two steps would force the line through the second pearl.
    twice = position("8x8 W55 W66 W75 64-65 74-76")
    steps = own_steps("TE", "HS", "CP") + [(twice, step) for step in ml.STANDARD["TE"].deductions(twice)]
    for grid, step in steps:
        opening, *between, closing, _ = frames_of(grid, step)
        drawn = marks_of(opening, "supposed")
        for frame in between:
            assert frame.technique != step.technique
            assert marks_of(frame, "supposed") <= drawn
            assert not marks_of(frame, "follows") & drawn
            drawn |= marks_of(frame, "follows")
        assert made(step.supposed) <= drawn
        assert {("lines", line) for line in step.supposed.lines} == marks_of(closing, "supposed")


def test_a_closed_loop_is_shown_with_nothing_but_the_pearl_that_it_misses():
    for grid, step in own_steps("TE", "HS", "CP"):
        closing = frames_of(grid, step)[-2]
        visits = Counter(cell for _, line in marks_of(closing, "fact", "supposed") for cell in line)
        pearls = [cell for mark in closing.marks if mark.role == "fact" for cell in mark.cells]
        if "leaves out the pearl" in step.text:
            assert {*visits.values()} == {2}
            assert len(pearls) == closing.text.count("the marked pearl") == 1
            assert not visits.keys() & pearls
        else:
            assert made(step.because) <= marks_of(closing, "fact")


def test_the_pearls_that_area_parity_marks_are_those_that_it_counts():
    found = [(grid, step) for grid, step in own_steps("AP") if grid.pearl(step.focus)]
    assert found
    for grid, step in found:
        counting = frames_of(grid, step)[1]
        pearls = {cell for mark in counting.marks if mark.role == "fact" for cell in mark.cells}
        assert pearls == {*step.because.pearls} - {step.focus} != set()


def test_an_arm_that_is_not_drawn_is_not_spoken_of():
    grid = position("7x5 W21 B22 01-00-40-41 11-31 22-24 42-44-34")
    frames = [frame for step in ml.deductions(grid) if step.forced for frame in frames_of(grid, step)]
    blocked = [frame for frame in frames if frame.technique == "BB"]
    drawing = [any(kind == "lines" for kind, _ in marks_of(frame, "follows")) for frame in blocked]
    assert False in drawing
    assert ["its arm goes" in frame.text for frame in blocked] == drawing


def test_a_summary_gives_the_step_that_leads_to_the_move_rather_than_a_side_proof():
    grid, step = own_steps("TE")[0]
    side, easy = attrs.evolve(step, name="Side", cost=40), attrs.evolve(step, name="Easy", cost=1)
    side, easy = (attrs.evolve(one, message=f"{one.name}.") for one in (side, easy))
    assert ml.Hint(grid, (side, easy, easy), step.lines, step.crosses).summary.startswith("Side. Easy.")
    assert ml.Hint(grid, (side, step, easy), step.lines, step.crosses).summary.startswith("Twin Ends")
    crossed = attrs.evolve(side, crosses=[edge := ((0, 0), (0, 1))])
    citing = attrs.evolve(easy, because=ml.Premises(crosses=[edge]))
    assert ml.Hint(grid, (crossed, step, citing), step.lines, step.crosses).summary.startswith("Side.")


def test_corner_loop_speaks_of_a_loop_only_where_one_could_close():
    for grid, step in own_steps("CL"):
        meets_an_end = all(any(cell in line for line in grid.lines) for cell in step.crosses[0])
        assert ("loop too early" in frames_of(grid, step)[1].text) != meets_an_end


def test_like_steps_share_a_frame_unless_they_are_far_apart():
    for columns, count in (((1, 5), 1), ((1, 8), 2)):
        grid = position("10x5 " + " ".join(f"B2{column} 2{column}-0{column}" for column in columns))
        steps = tuple(step for step in ml.deductions(grid) if step.message.key == "BE.behind")
        hint = ml.Hint(grid, steps, (), steps[-1].crosses)
        assert (len(steps), len(hint.frames)) == (2, count)
        assert_followable(hint)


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
