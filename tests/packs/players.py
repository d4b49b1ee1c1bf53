"""Players who take their own way through a puzzle, and how a pack serves them beside the engine."""

from typing import NamedTuple

import masyu_logic as ml
from masyu_logic.packs import make_pack
from masyu_logic.rating.levels import level_of

from .reader import ask


class Comparison(NamedTuple):
    harder: bool
    half_drawn: bool
    cells_further: int


def recorded(moves):
    return [({"lines": moves[:count]}, moves[count - 1]) for count in range(1, len(moves))]


def upside_down(grid, marks_crosses):
    """The engine's solve of the turned board starts from the other corner. It is drawn one line at a time."""

    def back(edge):
        return tuple((grid.height - 1 - row, grid.width - 1 - column) for row, column in edge[::-1])

    lines, crosses, asked = [], [], []
    for step in ml.solve(grid.rotated(2)).steps:
        crosses = [*crosses, *map(back, step.crosses)] if marks_crosses else []
        for line in map(back, step.lines):
            lines = [*lines, line]
            asked.append(({"lines": lines, "crosses": crosses}, line))
    return asked[:-1]


def compare(grid, asked):
    answers = ask([make_pack(grid)], [[0, position, {"lastMove": last}] for position, last in asked])
    for (position, last), answer in zip(asked, answers, strict=True):
        live = ml.hint(grid.with_marks(**position), lines_only=True, last_move=last)
        costs = answer["cost"], max(step.cost for step in live.steps)
        ours, engines = (ml.LEVELS.index(level_of(cost)) for cost in costs)
        far, near = (
            min(abs(focus[0] - row) + abs(focus[1] - column) for row, column in last)
            for focus in (answer["focus"], live.focus)
        )
        yield Comparison(
            ours > engines, answer["frames"][-1]["marks"][-1]["lines"] != answer["lines"], far - near
        )
