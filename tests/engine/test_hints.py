import pickle
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml

from .. import oracle, strategies
from ..notation import AMBIGUOUS, EASY, HARD, MEDIUM, UNSOLVABLE, marked, position
from ..techniques.proofs import assert_all_proved


def play(grid, **options):
    """Each position in turn with its outcome, following hints until there are none."""
    while True:
        outcome = ml.hint(grid, **options)
        yield grid, outcome
        if not isinstance(outcome, ml.Hint):
            return
        grid = outcome.apply(grid)


def test_a_hint_has_three_depths():
    found = ml.hint(position("5x5 B21"), ml.CLASSIC)
    assert (found.technique, found.focus) == ("BB", (2, 1))
    assert [found.tell(depth) for depth in (1, 2, 3)] == [
        "Look at r3c2.",
        f"Black Blocked (BB): {found.text}",
        "Draw r3c2–r3c4. Cross out r3c1–r3c2.",
    ]
    assert found.text == (
        "The black pearl at r3c2 has no room for an arm to the left, because of the border, "
        "so its arm goes right."
    )
    with pytest.raises(ValueError, match="1, 2 or 3"):
        found.tell(4)


def test_mistake():
    found = ml.hint(position("5x5 B00 x00-01"))
    assert (found.kind, found.lines, found.crosses) == ("mistake", (), (((0, 0), (0, 1)),))
    assert found.repaired == position("5x5 B00")
    assert "r1c1–r1c2" in found.text


@pytest.mark.parametrize("crosses", ["", "x01-21"])
def test_solved_with_or_without_crosses(crosses):
    assert ml.hint(position(f"3x3 B00 00-02-22-20-00 {crosses}")) == ml.Solved()


def test_ambiguous_comes_after_the_forced_hints():
    *hints, (grid, last) = play(AMBIGUOUS)
    assert hints
    assert last.kind == "ambiguous"
    loops = {frozenset(solution.lines) for solution in last.solutions}
    assert len(loops & oracle.solutions(grid.rows, grid.lines, grid.crosses)) == 2


def test_unsolvable_says_when_the_colours_are_swapped():
    assert ml.hint(UNSOLVABLE) == ml.Unsolvable(colours_swapped=False)
    assert ml.hint(position("3x3 W00 B01")) == ml.Unsolvable(colours_swapped=True)


def test_stuck_reveals_a_true_line_and_labels_it():
    *_, (grid, last) = play(MEDIUM, rules=ml.CLASSIC)
    [loop] = oracle.solutions(MEDIUM.rows)
    assert (last.kind, last.out_of_budget) == ("stuck", False)
    assert last.reveal in loop - set(grid.lines)
    assert "reveal" in last.text


@settings(max_examples=300)
@given(strategies.drawings | strategies.near_solutions | strategies.positions, st.booleans())
def test_the_outcome_is_true_of_any_drawing(grid, classic):
    outcome = ml.hint(grid, ml.CLASSIC if classic else ml.STANDARD)
    fitting = oracle.solutions(grid.rows, grid.lines, grid.crosses)
    if not fitting:
        assert outcome.kind == ("mistake" if oracle.count(grid.rows) else "unsolvable")
    elif frozenset(grid.lines) in fitting:
        assert outcome.kind == "solved"
    elif outcome.kind == "hint":
        [step] = outcome.steps
        after = outcome.apply(grid)
        assert after == step.apply(grid) != grid
        assert oracle.count(after.rows, after.lines, after.crosses) == len(fitting)
    else:
        assert outcome.kind == ("stuck" if len(fitting) == 1 else "ambiguous")
    assert pickle.loads(pickle.dumps(outcome)) == outcome


@settings(max_examples=60)
@given(strategies.unique_puzzles.filter(lambda grid: grid.whites or grid.blacks))
def test_hints_finish_every_unique_puzzle(grid):
    *_, (end, last) = play(grid)
    assert last == ml.Solved()
    assert {frozenset(end.lines)} == oracle.solutions(grid.rows)


@settings(max_examples=150)
@given(strategies.positions | strategies.unique_positions)
def test_the_easiest_comes_first(grid):
    offered, outcome = list(ml.deductions(grid)), ml.hint(grid)
    assert [step.cost for step in offered] == sorted(step.cost for step in offered)
    assert bool(offered) == isinstance(outcome, ml.Hint)
    if offered and not offered[0].assume:
        assert outcome.steps[0].cost == offered[0].cost


def _steps_apart(cell, others):
    return min(abs(cell[0] - row) + abs(cell[1] - column) for row, column in others)


def test_among_equals_the_nearest_the_last_move_comes_first():
    grid = ml.Grid(
        [
            ".W..W..W..W..W..W.",
            *["." * 18, "B" + "." * 16 + "B", "." * 18] * 3,
            "." * 18,
            ".W..W..W..W..W..W.",
        ]
    )
    offered = list(ml.deductions(grid, ml.CLASSIC))
    foci = [step.focus for step in offered if step.cost == offered[0].cost]
    assert len(foci) > 12
    for edge in oracle.edges(grid.width, grid.height)[::3]:
        for move, cells in ((edge, edge), (edge[0], edge[:1]), ([list(edge[1]), list(edge[0])], edge)):
            nearest = min(_steps_apart(focus, cells) for focus in foci)
            assert _steps_apart(ml.hint(grid, ml.CLASSIC, last_move=move).focus, cells) == nearest


def test_nearness_never_beats_ease():
    grid = position("9x9 W11 W65 W66 W67 10-11")
    assert "W3" in [step.technique for step in ml.deductions(grid, ml.STANDARD.without("WI"))]
    assert ml.hint(grid, last_move=(6, 6)).technique == "WC"


@pytest.mark.parametrize(
    ("move", "cause"),
    [((5, 0), "off the 5x5 board"), (((0, 0), (1, 1)), "not neighbours"), ((1, 2, 3), "a cell")],
)
def test_a_bad_last_move_is_refused(move, cause):
    with pytest.raises(ValueError, match=cause):
        ml.hint(EASY, last_move=move)


def _assert_lines_only(grid, found):
    *crossing, drawing = found.steps
    assert found.lines == drawing.lines != ()
    assert found.apply(grid) == grid.with_marks(found.lines)
    assert found.crosses == ()
    assert max(step.cost for step in found.steps) in [
        s.cost for s in found.steps if s.technique == found.technique
    ]
    for number, step in enumerate(crossing, 1):
        assert not step.lines
        assert any({*step.crosses} & {*later.because.crosses} for later in found.steps[number:]), found.tell(
            2
        )


@settings(max_examples=60)
@given(strategies.unique_puzzles | strategies.positions)
def test_lines_only_hints_draw_a_line_with_just_the_crosses_it_needs(start):
    *hints, (end, last) = play(start, lines_only=True)
    for grid, found in hints:
        _assert_lines_only(grid, found)
        assert_all_proved(found.steps, grid)
    walk = ml.solve(start)
    assert (last.kind, end.lines) == (walk.status, walk.final.lines)


def test_lines_only_hints_finish_a_hard_puzzle():
    *hints, (end, last) = play(HARD, lines_only=True)
    for grid, found in hints:
        _assert_lines_only(grid, found)
    assert (last, end.crosses) == (ml.Solved(), ())


@pytest.mark.parametrize(
    ("code", "text"), [("WT", "6x5 W02 10-00-03"), ("DE", "5x5 11-12 x01-11 x10-00 x10-20")]
)
def test_a_lines_only_hint_names_the_rule_that_made_the_cross(code, text):
    found = ml.hint(position(text), ml.CLASSIC.only(code, "OW"), lines_only=True)
    assert [step.technique for step in found.steps] == [code, "OW"]
    assert found.technique == code


@pytest.mark.parametrize(
    ("grid", "rules", "status"),
    [
        (EASY, ml.CLASSIC, "solved"),
        (MEDIUM, ml.CLASSIC, "stuck"),
        (MEDIUM, ml.STANDARD.without("WI", "NW"), "solved"),
        (AMBIGUOUS, ml.STANDARD, "ambiguous"),
        (UNSOLVABLE, ml.STANDARD, "unsolvable"),
        (marked(AMBIGUOUS, "x00-01"), ml.STANDARD, "mistake"),
    ],
)
def test_walkthrough_statuses(grid, rules, status):
    walk = ml.solve(grid, rules)
    assert walk.status == status
    assert (ml.check(walk.final) == ()) == (status == "solved")


def test_a_walkthrough_takes_the_easiest_step_each_time():
    steps, grids = ml.solve(MEDIUM).steps, [MEDIUM]
    for step in steps:
        assert step.cost == next(ml.deductions(grids[-1])).cost
        grids.append(step.apply(grids[-1]))
    assert all(before != after for before, after in pairwise(grids))


@pytest.mark.parametrize(
    "function", [ml.hint, ml.solve, ml.deductions, ml.check, ml.mistakes, ml.verify, ml.solutions]
)
def test_text_in_place_of_a_grid_points_to_parse(function):
    with pytest.raises(TypeError, match="parse"):
        function("W..\n...")


@pytest.mark.parametrize("function", [ml.hint, ml.solve, ml.rate])
def test_an_unsound_plug_in_is_named_and_its_move_withheld(function):
    class Rash(ml.Rule):
        code, name, cost = "RA", "Rash", 1

        def deductions(self, grid):
            yield self.deduce((0, 0), "A guess.", crosses=[((0, 1), (0, 2))], because=ml.Premises())

    with pytest.raises(ml.RuleError, match=r"RA \(Rash\) is unsound"):
        function(ml.Grid(["B..", "...", "..B"]), ml.RuleSet([Rash()]))


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: ml.rate("W.."), "parse"),
        (lambda: ml.hint(ml.catalogue()[0]), r"\.grid"),
        (lambda: ml.solve({"rows": ["W.."]}), "from_dict"),
        (lambda: ml.hint(ml.Grid(["B..", "...", "..B"]), budget=None), "budget"),
        (lambda: ml.hint(ml.Grid(["B..", "...", "..B"])).tell(1, None), "en or ja"),
        (lambda: ml.STANDARD.without(["WI"]), "argument of its own"),
    ],
)
def test_a_slip_in_an_argument_gets_advice(slip, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        slip()


def test_a_what_if_never_repeats_a_cross_that_a_named_technique_gives():
    # A short what-if also empties the corner that these lines cut off.
    assert ml.hint(position("6x6 B22 W44 02-22 20-22 02-03 20-30")).technique == "CR"
