"""Puzzles and logs that the research tests share."""

import re
from functools import cache

import masyu_logic as ml

# The border is the only loop.
FRAME = ml.Grid(["B...B", ".....", ".....", ".....", "B...B"])
# The corner's two arms are forced, and little else.
OPEN = ml.Grid(["B...", "....", "....", "...."])


@cache
def made(level, size=7, seed=0):
    return ml.generate(size, size, level, seed)


def edges(text):
    cells = [(int(row) - 1, int(column) - 1) for row, column in re.findall(r"r(\d+)c(\d+)", text or "")]
    return list(zip(cells[::2], cells[1::2], strict=True))


def edge(text):
    (only,) = edges(text)
    return only


def log(grid, *moves, **metadata):
    """Each move is an edge's name, "undo", an action and an edge's name, or a move as a file has it."""

    def written(move):
        if not isinstance(move, str):
            return move
        action, _, name = move.rpartition(" ")
        if name == "undo":
            return {"action": "undo"}
        return {"action": action, "edge": edge(name)} if action else edge(name)

    return ml.Entry(grid, {"moves": [written(move) for move in moves], **metadata})
