"""The classic eleven, with the codes and names of the PZL Masyu game.

The seven that take one glance at one cell share a cost because, in recorded solves, people take the nearest.
"""

from .patterns.cases import Case, PatternRule
from .patterns.conditions import (
    DOWN,
    DOWN_RIGHT,
    HERE,
    LEFT,
    LEFT2,
    RIGHT,
    RIGHT2,
    UP,
    UP_RIGHT,
    arm_blocked,
    axis_blocked,
    black,
    free,
    given,
    line,
    path,
    plain,
    runs_on,
    shut,
    white,
)  # fmt: skip

LEFT_ARM = path(HERE, LEFT, LEFT2)
RIGHT_EDGE = path(HERE, RIGHT)
UPRIGHT = path(UP, HERE, DOWN)
_NEEDS_LEFT_ARM = black(HERE) & free(HERE, LEFT)


class WhiteContinuation(PatternRule):
    """A line that enters a white pearl leaves by the opposite side.

    The loop goes straight through every white pearl.
    """

    code, name, cost = "WC", "White Continuation", 1
    cases = (Case("WC", white(HERE) & free(HERE, RIGHT) & line(LEFT, HERE), lines=RIGHT_EDGE),)


class BlackExtension(PatternRule):
    """A line that leaves a black pearl goes on for a second cell, and none leaves by the opposite side.

    The loop turns at a black pearl, and goes straight through the next cell on both sides. These two straight
    stretches are the pearl's arms.
    """

    code, name, cost = "BE", "Black Extension", 1
    cases = (
        Case(
            "BE",
            black(HERE) & line(HERE, RIGHT) & free(RIGHT, RIGHT2),
            lines=path(RIGHT, RIGHT2),
            crosses=path(HERE, LEFT),
        ),
        Case(
            "BE.behind",
            black(HERE) & line(HERE, RIGHT) & free(HERE, LEFT) & given(line(RIGHT, RIGHT2)),
            crosses=path(HERE, LEFT),
        ),
    )


class OneWay(PatternRule):
    """A path's end with only one way left takes it.

    The loop has no loose ends. A cell with no line yet is different: it may stay empty.
    """

    code, name, cost = "OW", "One Way", 1
    cases = tuple(
        Case(
            "OW", free(HERE, RIGHT) & line(HERE, a) & shut(HERE, b) & shut(HERE, c) & plain(HERE), RIGHT_EDGE
        )
        for a, b, c in ((LEFT, UP, DOWN), (UP, LEFT, DOWN))
    )


class WhiteParallel(PatternRule):
    """A white pearl beside a solved white pearl runs the same way as it.

    The solved pearl's cell is full, so the loop cannot pass from one pearl to the other. That leaves the
    parallel way.
    """

    code, name, cost = "WP", "White Parallel", 1
    special_case_of = "WB"
    cases = (
        Case(
            "WP",
            white(HERE) & given(white(RIGHT)) & line(UP_RIGHT, RIGHT) & line(RIGHT, DOWN_RIGHT),
            lines=UPRIGHT,
            cells={"other": RIGHT},
        ),
    )


class BlackPerpendicular(PatternRule):
    """A black pearl has one arm, and one of the two ways at right angles is blocked: it takes the other.

    The second arm is at right angles to the first, so there are only two ways for it to go.
    """

    code, name, cost = "BP", "Black Perpendicular", 1
    special_case_of = "BB"
    cases = (
        Case(
            "BP",
            _NEEDS_LEFT_ARM & given(line(HERE, UP) | line(HERE, DOWN)) & arm_blocked(HERE, RIGHT),
            LEFT_ARM,
            RIGHT_EDGE,
        ),
    )


class WhiteBlocked(PatternRule):
    """If the line cannot run through a white pearl one way, it runs through the other way.

    The loop goes straight through a white pearl, so it needs the edges on both sides. A wall, a cross or a
    full cell on either side rules that way out.
    """

    code, name, cost = "WB", "White Blocked", 1
    cases = (
        Case("WB", white(HERE) & (free(HERE, UP) | free(HERE, DOWN)) & axis_blocked(HERE, RIGHT), UPRIGHT),
    )


class BlackBlocked(PatternRule):
    """A black pearl with no room for an arm one way sends an arm the opposite way.

    A black pearl has one horizontal arm and one vertical arm, each two edges long. A wall, a cross, a full
    cell, a line running sideways or another black pearl next door can leave no room.
    """

    code, name, cost = "BB", "Black Blocked", 1
    cases = (Case("BB", _NEEDS_LEFT_ARM & arm_blocked(HERE, RIGHT), LEFT_ARM, RIGHT_EDGE),)


class WhiteTurn(PatternRule):
    """When the loop runs straight for two edges on one side of a white pearl, it turns on the other side.

    The loop must turn in at least one of the two cells next to a white pearl.
    """

    code, name, cost = "WT", "White Turn", 2
    cases = (
        Case(
            "WT",
            white(HERE) & line(LEFT, HERE) & free(RIGHT, RIGHT2) & line(LEFT2, LEFT),
            crosses=path(RIGHT, RIGHT2),
            cells={"turn": RIGHT},
        ),
    )


class DeadEnd(PatternRule):
    """A way that leads only into a dead end is not taken.

    A cell with three sides shut could be entered, but never left.
    """

    code, name, cost = "DE", "Dead End", 2
    cases = (
        Case(
            "DE",
            free(HERE, RIGHT) & shut(HERE, LEFT) & shut(HERE, UP) & shut(HERE, DOWN),
            crosses=RIGHT_EDGE,
            cells={"other": RIGHT},
        ),
    )


class WhiteTwo(PatternRule):
    """Two white pearls side by side are threaded on one line or have a line each. If one is impossible, it
    is the other.

    Threaded together, neither pearl can be the other's turn, so the loop must turn in both outer cells.
    With a line each, they need all four side edges.
    """

    code, name, cost = "W2", "White Two", 4
    _pair = white(HERE) & white(RIGHT)
    _apart = UPRIGHT + path(UP_RIGHT, RIGHT, DOWN_RIGHT)
    cases = (
        Case("W2.shut", _pair & axis_blocked(HERE, RIGHT), lines=_apart, cells={"other": RIGHT}),
        Case("W2.apart", _pair & runs_on(LEFT, LEFT), lines=_apart, cells={"other": RIGHT}),
        Case(
            "W2.threaded",
            _pair & axis_blocked(HERE, DOWN),
            lines=path(LEFT, HERE, RIGHT, RIGHT2),
            cells={"other": RIGHT},
        ),
    )


class BlackWhite(PatternRule):
    """A black pearl with white pearls on both diagonals of one side sends its arm the other way.

    An arm between the white pearls would make both run alongside it, into the cells next to the black pearl.
    The black pearl's second arm would then have no room either way.
    """

    code, name, cost = "BW", "Black White", 4
    cases = (
        Case(
            "BW",
            _NEEDS_LEFT_ARM & white(UP_RIGHT) & white(DOWN_RIGHT),
            LEFT_ARM,
            RIGHT_EDGE,
            cells={"first": UP_RIGHT, "second": DOWN_RIGHT},
        ),
    )
