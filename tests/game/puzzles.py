from itertools import pairwise

import masyu_logic as ml

PUZZLE = ml.Grid(["....B", "WW...", "...W.", "..W..", "B..W."])
LOOP = [
    (0, 0), (0, 1), (1, 1), (2, 1), (3, 1), (3, 2), (3, 3), (2, 3), (1, 3), (1, 2), (0, 2), (0, 3), (0, 4),
    (1, 4), (2, 4), (3, 4), (4, 4), (4, 3), (4, 2), (4, 1), (4, 0), (3, 0), (2, 0), (1, 0), (0, 0),
]  # fmt: skip
SOLVED = PUZZLE.with_marks(pairwise(LOOP))
RIGHT = ((0, 3), (0, 4))
WRONG = ((2, 1), (2, 2))
SEVERAL = ml.Grid(["B...", "....", "....", "...."])
IMPOSSIBLE = ml.Grid(["W..", "...", "..."])
