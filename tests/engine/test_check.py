from collections import Counter

import pytest
from hypothesis import given, settings

import masyu_logic as ml

from .. import oracle, strategies
from ..notation import EASY, images, position


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3x3 B00 W01 00-02-22-20-00", {}),
        ("3x3 B00 00-02-22-20-00 x01-11", {}),
        ("3x3", {"empty": 1}),
        ("3x3 W01", {"missed": 1, "empty": 1}),
        ("3x3 00-01", {"loose_end": 2}),
        ("3x3 00-02 01-11", {"branch": 1, "loose_end": 3}),
        ("3x3 W00 00-02-22-20-00", {"wrong_white": 1}),  # it turns
        ("5x2 W02 00-04-14-10-00", {"wrong_white": 1}),  # no turn beside it
        ("3x3 B01 00-02-22-20-00", {"wrong_black": 1}),  # it goes straight
        ("3x2 B00 00-02-12-10-00", {"wrong_black": 1}),  # an arm is short
        ("5x5 W02 02-12", {"wrong_white": 1, "loose_end": 2}),  # it would run into the wall
        ("5x5 B12 02-12", {"wrong_black": 1, "loose_end": 2}),
        ("4x4 W32 00-01-11-10-00", {"early_loop": 1, "missed": 1}),
        ("4x4 00-01-11-10-00 32-33", {"stray_line": 1, "loose_end": 2}),
        ("4x4 W32 00-01-11-10-00 32-33", {"early_loop": 1, "loose_end": 2}),
        ("4x4 00-01-11-10-00 22-23-33-32-22", {"stray_line": 1, "early_loop": 1}),
    ],
)
def test_violations(text, expected):
    for grid in images(position(text)):
        assert Counter(violation.kind for violation in ml.check(grid)) == expected


def test_violations_say_where():
    loop, missed = ml.check(position("4x4 W32 00-01-11-10-00"))
    assert (loop.cells, loop.unfinished) == (((0, 0), (0, 1), (1, 0), (1, 1)), False)
    assert (missed.cells, missed.unfinished, missed.text) == (
        ((3, 2),),
        True,
        "The pearl at r4c3 is not visited.",
    )


def test_beside_a_loop_that_would_win_it_is_the_stray_line_that_is_flagged():
    stray, *_ = found = ml.check(position("4x4 B00 00-02-22-20-00 32-33"))
    assert (stray.kind, stray.unfinished) == ("stray_line", False)
    assert {cell for violation in found for cell in violation.cells} == {(3, 2), (3, 3)}


@settings(max_examples=400)
@given(strategies.near_solutions | strategies.drawings)
def test_it_agrees_with_the_oracle(grid):
    violations = ml.check(grid)
    assert (violations == ()) == (frozenset(grid.lines) in oracle.solutions(grid.rows, grid.lines))
    if oracle.count(grid.rows, grid.lines):
        assert all(violation.unfinished for violation in violations)
    degree = Counter(cell for edge in grid.lines for cell in edge)
    for kind, cells in {
        "branch": {cell for cell in degree if degree[cell] > 2},
        "loose_end": {cell for cell in degree if degree[cell] == 1},
        "missed": set(oracle.pearls_of(grid.rows)) - set(degree),
    }.items():
        assert {violation.cells[0] for violation in violations if violation.kind == kind} == cells


def test_it_gives_nothing_away():
    [loop] = oracle.solutions(EASY.rows)
    away_from_pearls = [edge for edge in oracle.edges(5, 5) if not any(map(EASY.pearl, edge))]
    assert {edge in loop for edge in away_from_pearls} == {True, False}
    for edge in away_from_pearls:
        assert all(violation.unfinished for violation in ml.check(EASY.with_line(*edge)))
        assert ml.check(EASY.with_cross(*edge)) == ml.check(EASY)
