import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic.research import replay

from .. import oracle, strategies
from .puzzles import FRAME, OPEN, edge, log, made

CORNER = ml.Grid(["B..", "...", "..."], lines=[edge("r1c1-r1c2"), edge("r1c2-r1c3")])


def columns(entry, *names, rules=ml.STANDARD):
    return [tuple(row[name] for name in names) for row in replay(entry, rules).moves]


def verdicts(entry, rules=ml.STANDARD):
    return replay(entry, rules).moves.column("verdict")


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_solve_by_hints_with_no_crosses_is_all_deduced(level):
    grid, moves = made(level), []
    while isinstance(hint := ml.hint(grid, lines_only=True), ml.Hint):
        moves += hint.lines
        grid = hint.apply(grid)
    (summary,) = replay(log(made(level), *moves)).summary
    assert (summary["explained"], summary["solved"], summary["deduced"]) == (1, True, len(moves))
    assert summary["predicted_easiest"] > summary["predicted_random"]


def test_the_easiest_technique_gets_the_credit_and_the_others_are_listed():
    ((technique, also),) = columns(log(CORNER, "r1c1-r2c1"), "technique", "also")
    assert technique == "BP"
    assert "BB" in also.split()


def test_an_arm_is_one_step_whichever_edge_comes_first():
    for moves in (("r1c1-r1c2", "r1c2-r1c3"), ("r1c2-r1c3", "r1c1-r1c2")):
        assert columns(log(OPEN, *moves), "technique", "continues") == [("BB", False), ("BB", True)]


def test_a_run_may_be_drawn_towards_its_reason():
    grid, rules = ml.Grid(["B.W..", "....."] + ["....."] * 2), ml.CLASSIC.only("BB", "WC")
    run = ["r1c3-r1c4", "r1c2-r1c3", "r1c1-r1c2"]
    assert columns(log(grid, *run), "technique", rules=rules) == [("WC",), ("BB",), ("BB",)]
    slowly = [{"edge": edge(name), "time": 10 * n} for n, name in enumerate(run)]
    assert verdicts(log(grid, *slowly), rules)[0] == "leap"


def test_an_unmarked_cross_is_credited_to_its_technique():
    drawn = [edge(name) for name in ("r1c1-r1c2", "r1c2-r1c3", "r1c3-r1c4")]
    grid = ml.Grid(["..W..", ".....", ".....", "....."], drawn)
    said = ("verdict", "technique", "steps")
    assert columns(log(grid, "r1c4-r2c4"), *said) == [("deduced", "WT", 1)]
    marked = log(grid, "cross r1c4-r1c5", "r1c4-r2c4")
    assert columns(marked, *said) == [("deduced", "WT", 1), ("deduced", "OW", 1)]


def test_a_leap_says_how_many_steps_and_the_hardest():
    grid, said = ml.Grid(["B..", "...", "..."]), ("verdict", "steps", "technique")
    rules = ml.CLASSIC.only("BB", "OW")
    assert columns(log(grid, "r1c3-r2c3"), *said, rules=rules) == [("leap", 2, "BB")]
    assert columns(log(grid, "r1c3-r2c3"), *said, rules=ml.RuleSet()) == [("leap", None, None)]


def test_a_move_that_needs_a_what_if_is_explained_by_one():
    grid = made("hard")
    grid = ml.solve(grid, ml.STANDARD.without("WI", "NW")).final
    step = ml.hint(grid).steps[0]
    move = {"action": "line" if step.lines else "cross", "edge": (step.lines or step.crosses)[0]}
    assert columns(log(grid, move), "verdict", "technique") == [("deduced", "WI")]


def test_a_slip_does_not_spoil_the_later_moves():
    entry = log(FRAME, "r1c2-r2c2", "cross r1c1-r2c1", "r1c1-r1c2", "erase r1c2-r2c2", "undo", "undo")
    assert verdicts(entry) == ["wrong", "wrong", "deduced", "erased", "wrong", "erased"]
    assert verdicts(log(FRAME.with_line((2, 2), (2, 3)), "r1c1-r1c2")) == ["deduced"]


def test_among_several_solutions_a_choice_binds_until_it_is_taken_back():
    entry = log(CORNER, "r3c2-r3c3", "r2c2-r2c3", "erase r3c2-r3c3", "r3c2-r3c3")
    assert verdicts(entry) == ["unforced", "wrong", "erased", "wrong"]


@settings(max_examples=60)
@given(strategies.positions, st.data())
def test_verdicts_agree_with_brute_force(grid, data):
    every = st.sampled_from(sorted(oracle.edges(grid.width, grid.height)))
    # Crosses join no runs, so each is judged in the order logged.
    moves = data.draw(st.lists(every, max_size=5, unique=True))
    moves = [move for move in moves if move not in grid.lines + grid.crosses]
    found = verdicts(log(grid, *({"action": "cross", "edge": move} for move in moves)))
    for move, verdict in zip(moves, found, strict=True):
        if not oracle.count(grid.rows, grid.lines, [*grid.crosses, move]):
            assert verdict == "wrong"
            continue
        is_free = oracle.count(grid.rows, [*grid.lines, move], grid.crosses)
        assert verdict in (["unforced"] if is_free else ["deduced", "leap"])
        grid = grid.with_cross(*move)


def test_times_distances_offers_and_the_profile():
    names = ["r1c1-r1c2", "r1c2-r1c3", "r5c4-r5c5"]
    moves = [{"edge": edge(name), "time": time} for name, time in zip(names, (1, 1.5, 9), strict=True)]
    moves[2]["technique"] = "WB"
    found = replay(log(FRAME, *moves, solver="p1"), ml.CLASSIC.only("BB", "WC"))
    assert found.moves.column("seconds") == [None, 0.5, 7.5]
    assert found.moves.column("distance") == [None, 0, 5]
    assert found.moves.column("on_offer") == [8, 8, 7]
    assert found.moves.column("offered") == ["BB"] * 3
    assert found.moves.column("claimed") == [None, None, "WB"]
    assert found.moves.column("predicted_easiest") == [None, None, False]
    profile = {row["technique"]: row for row in found.profile}
    assert [profile["BB"][name] for name in ("uses", "moves", "share", "median_seconds")] == [2, 3, 1, 7.5]
    assert [profile["WC"][name] for name in ("uses", "offered", "solver")] == [0, 0, "p1"]
    assert [found.summary[0][name] for name in ("solved", "seconds", "choices")] == [False, 8, 1]


def test_a_policy_of_ones_own_is_scored():
    policies = {"farthest": lambda offer: -offer.distance, "closest": lambda offer: offer.distance}
    entry = log(FRAME, "r1c1-r1c2", "r1c1-r2c1")
    last = replay(entry, ml.CLASSIC.only("BB"), policies=policies).moves[-1]
    assert last["predicted_farthest"] is False
    assert last["predicted_closest"] is True
    assert "predicted_easiest" not in last


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ([[4, 4], [4, 5]], "r5c5-r5c6 is off the 5x5 board"),
        ([[0, 0], [1, 1]], "not neighbours"),
        (7, "an edge is two cells"),
        ({"action": "line"}, "an edge is two cells"),
        ({"action": ["draw"]}, "unknown action"),
        ({"edge": [[0, 0], [0, 1]], "technique": "ZZ"}, "unknown technique 'ZZ'"),
        ({"edge": [[0, 0], [0, 1]], "time": "soon"}, "a time is a number"),
        ({"edge": [[0, 0], [0, 1]], "time": 1}, "earlier than 2"),
        ({"edge": [[0, 0], [0, 1]], "acton": "cross"}, "unknown key 'acton'"),
    ],
)
def test_a_bad_move_is_refused_with_its_place(move, cause):
    entry = attrs.evolve(log(FRAME, {"edge": edge("r1c1-r2c1"), "time": 2}, move), source="a.jsonl", line=3)
    with pytest.raises(ml.ParseError, match=f"^a.jsonl, line 3: move 2: .*{cause}"):
        replay(entry)


def test_logs_that_cannot_be_replayed():
    for entry, cause in [
        (ml.Entry(FRAME), 'needs "moves"'),
        (log(FRAME, "undo"), "nothing to undo"),
        (ml.Entry(FRAME, {"moves": [0] * 100_001}), "over the limit"),
        (log(ml.Grid(["W.", ".."])), "no solution"),
    ]:
        with pytest.raises(ValueError, match=cause):
            replay(entry)
    assert replay(log(FRAME)).summary[0]["explained"] is None


def test_look_aheads_are_always_on_offer_unless_the_replay_is_quick():
    grid = made("hard")
    # Out of order, so that some moves need a look-ahead while easy steps are on offer.
    solve = log(grid, *sorted(ml.solutions(grid, 1)[0].lines))
    far = {"CP", "HS", "TE", "PJ", "CH", "AP", "EW", "CB", "CC"}
    quick, full = replay(solve, quick=True).moves, replay(solve).moves
    for name in ("verdict", "technique", "cost", "steps", "continues"):
        assert quick.column(name) == full.column(name)
    assert far & set(quick.column("technique"))
    assert any(row["easiest_cost"] == 1 and far & set(row["offered"].split()) for row in full)
    for row, whole in zip(quick, full, strict=True):
        is_stall = (row["easiest_cost"] or 99) >= ml.STANDARD["CP"].cost
        assert row["offered"] == whole["offered"] if is_stall else not far & set(row["offered"].split())
