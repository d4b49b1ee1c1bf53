"""Local patterns beyond the classic eleven."""

from typing import ClassVar

from .classic import LEFT_ARM, RIGHT_EDGE, UPRIGHT
from .patterns.cases import Case, PatternRule
from .patterns.conditions import (
    DOWN,
    DOWN_LEFT,
    DOWN_RIGHT,
    HERE,
    LEFT,
    RIGHT,
    RIGHT2,
    RIGHT3,
    UP,
    UP_LEFT,
    UP_RIGHT,
    black,
    end,
    free,
    line,
    path,
    runs_on,
    shut,
    white,
)  # fmt: skip


class WhiteThree(PatternRule):
    """Three white pearls in a row have a line each, at right angles to the row.

    On one line through all three, the middle pearl would have no turn on either side.
    """

    code, name, cost = "W3", "White Three", 4
    cases = (
        Case(
            "W3",
            white(HERE) & white(LEFT) & white(RIGHT),
            lines=UPRIGHT + path(UP_LEFT, LEFT, DOWN_LEFT) + path(UP_RIGHT, RIGHT, DOWN_RIGHT),
            cells={"first": LEFT, "last": RIGHT},
        ),
    )


class WhiteNoTurn(PatternRule):
    """A white pearl avoids the way on which neither neighbour could turn.

    The loop must turn next to a white pearl. It cannot turn on a cell whose line already runs straight on, or
    on a cell with both sides shut. Next to another white pearl, White Two or White Three applies.
    """

    code, name, cost = "WN", "White No-Turn", 6
    cases = (
        Case(
            "WN",
            white(HERE) & free(HERE, UP) & runs_on(RIGHT, RIGHT) & runs_on(LEFT, LEFT),
            lines=UPRIGHT,
            cells={"first": LEFT, "last": RIGHT},
        ),
    )


class BlackGap(PatternRule):
    """A black pearl avoids a gap followed by two white pearls in line.

    The arm would run straight through the gap and on through both white pearls, leaving the first of them
    with no turn on either side.
    """

    code, name, cost = "BG", "Black Gap", 6
    cases = (
        Case(
            "BG",
            black(HERE) & free(HERE, LEFT) & white(RIGHT2) & white(RIGHT3),
            LEFT_ARM,
            RIGHT_EDGE,
            cells={"first": RIGHT2, "second": RIGHT3},
        ),
    )


class BlackRefused(PatternRule):
    """A black pearl avoids a pearl, two cells away, that cannot receive its arm.

    The arm arrives straight, so a white pearl there must be able to go on and then turn at once. A black
    pearl there must turn, so it cannot already have a line on its far side.
    """

    code, name, cost = "BR", "Black Refused", 7
    _choosing = black(HERE) & free(HERE, LEFT)
    cases = (
        Case(
            "BR.white",
            _choosing & white(RIGHT2) & (shut(RIGHT2, RIGHT3) | runs_on(RIGHT3, RIGHT)),
            LEFT_ARM,
            RIGHT_EDGE,
            cells={"other": RIGHT2},
        ),
        Case(
            "BR.black",
            _choosing & black(RIGHT2) & line(RIGHT2, RIGHT3),
            LEFT_ARM,
            RIGHT_EDGE,
            {"other": RIGHT2},
        ),
    )


class CornerWhite(PatternRule):
    """A cell with just two ways stays empty if using it would shut both ways through a diagonal white pearl.

    A cell with just two ways uses both or neither. When both lead to path ends beside the white pearl, using
    them fills both of those cells, and no line could run through the pearl.
    """

    code, name, cost = "CW", "Corner White", 8
    cases = (
        Case(
            "CW",
            white(DOWN_RIGHT) & free(HERE, RIGHT) & free(HERE, DOWN) & end(RIGHT) & end(DOWN)
            & shut(HERE, LEFT) & shut(HERE, UP) & free(RIGHT, DOWN_RIGHT) & free(DOWN, DOWN_RIGHT),
            crosses=path(RIGHT, HERE, DOWN),
            cells={"other": DOWN_RIGHT},
        ),
    )  # fmt: skip


class BlackSide(PatternRule):
    """A cell is a dead end if its only way on would turn into a black pearl.

    The cell next to a black pearl is the middle of an arm, and arms are straight.
    """

    code, name, cost = "BS", "Black Side", 7
    cases = (
        Case(
            "BS",
            black(UP) & free(HERE, RIGHT) & shut(HERE, LEFT) & (black(DOWN) | shut(HERE, DOWN)),
            crosses=RIGHT_EDGE,
            cells={"other": RIGHT, "pearl": UP},
        ),
    )


class StrandedNeighbour(PatternRule):
    """Two ends do not join if that would strand a third end or a white pearl in their square of four cells.

    Call the two ends A and B, the third C, beside A, and the fourth cell D, beside B and C. D has no ways but
    to B and C. Joining A to B fills both, so D becomes a dead end, and C can reach neither A nor D.
    """

    code, name, cost = "SN", "Stranded Neighbour", 15
    _square = (
        end(HERE) & end(RIGHT) & free(HERE, RIGHT) & shut(DOWN_RIGHT, (1, 2)) & shut(DOWN_RIGHT, (2, 1))
        & free(HERE, DOWN) & free(RIGHT, DOWN_RIGHT) & free(DOWN, DOWN_RIGHT)
    )  # fmt: skip
    _cornered = line(DOWN, DOWN_LEFT) & shut(DOWN, (2, 0)) | line(DOWN, (2, 0)) & shut(DOWN, DOWN_LEFT)
    _cells: ClassVar = {"other": RIGHT, "corner": DOWN_RIGHT, "victim": DOWN}
    cases = (
        Case("SN.white", _square & white(DOWN), crosses=RIGHT_EDGE, cells=_cells),
        Case("SN.end", _square & _cornered, crosses=RIGHT_EDGE, cells=_cells),
    )
