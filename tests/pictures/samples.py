import io

import masyu_logic as ml

from .painter import painted, saved

PUZZLE = ml.Grid(
    [".W.....B", "W..WW...", "..W.....", "B...W.B.", "...BB.W.", "........", "W.WWB..W", "........"]
)
SOLVED = ml.solutions(PUZZLE)[0]
PART = PUZZLE.with_marks(lines=SOLVED.lines[::3], crosses=[((2, 3), (2, 4))])
PNG = saved(painted(PART))
# One pearl short, so it has several solutions.
LOOSE = PUZZLE.with_pearl((1, 0), None)
DOUBTFUL = saved(painted(LOOSE))


def readings(data):
    found = []
    list(ml.load(io.BytesIO(data), on_picture=found.append))
    return found
