"""Small puzzles with known properties."""

from functools import cache

import masyu_logic as ml

UNIQUE = ml.Grid([".....B", "W.W...", "...W..", ".....B", "W.....", "..BW.B"])
OTHER = ml.Grid(["...W..", ".WW..W", "......", ".W.B..", "......", "B...W."])
AMBIGUOUS = ml.Grid(["B....", ".....", ".....", ".....", "....."])
UNSOLVABLE = ml.Grid(["W...B", ".....", ".....", ".....", "....."])
SWAPPED = ml.Grid([row.translate(str.maketrans("WB", "BW")) for row in UNIQUE.rows])


@cache
def at_level(level):
    return ml.generate(7, 6, level, seed=1)


def solved(grid):
    return ml.solutions(grid)[0]
