"""A small language for local patterns, in which each is written once, facing right.

`compiler` turns a pattern into shifts and ANDs over the whole board; `cite` reads the same pattern at one
cell to find its premises. Cells are offsets from the focus.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Literal

import attrs

from ...board.position import NO_FACTS, Board, Facts
from ...model.places import Cell, Edge

HERE, UP, DOWN, LEFT, RIGHT = (0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)
LEFT2, RIGHT2, RIGHT3 = (0, -2), (0, 2), (0, 3)
UP_RIGHT, DOWN_RIGHT, UP_LEFT, DOWN_LEFT = (-1, 1), (1, 1), (-1, -1), (1, -1)

Turn = Callable[[Cell], Cell]
Kind = Literal[
    "white", "black", "plain", "on_board", "off_board", "end", "line", "shut", "open", "all", "any", "given"
]


@attrs.frozen(cache_hash=True, order=True)
class Condition:
    """A fact about one cell or one edge, or a combination of `parts`."""

    kind: Kind
    cells: tuple[Cell, ...] = ()
    parts: tuple["Condition", ...] = ()

    def __and__(self, other: "Condition") -> "Condition":
        return self._joined("all", other)

    def __or__(self, other: "Condition") -> "Condition":
        return self._joined("any", other)

    def _joined(self, kind: Kind, other: "Condition") -> "Condition":
        return Condition(
            kind, (), tuple(p for c in (self, other) for p in (c.parts if c.kind == kind else (c,)))
        )

    def turned(self, turn: Turn) -> "Condition":
        cells = tuple(sorted(map(turn, self.cells)))
        return Condition(self.kind, cells, tuple(part.turned(turn) for part in self.parts))

    def normal(self) -> "Condition":
        """The same, whatever order its parts were written in."""
        return Condition(self.kind, self.cells, tuple(sorted(part.normal() for part in self.parts)))


def white(cell: Cell) -> Condition:
    return Condition("white", (cell,))


def black(cell: Cell) -> Condition:
    return Condition("black", (cell,))


def plain(cell: Cell) -> Condition:
    """No pearl. It only chooses which rule gets the credit, and is never a premise."""
    return Condition("plain", (cell,))


def on_board(cell: Cell) -> Condition:
    """Like `off_board`, it is true of the bare board, and so needs no premise."""
    return Condition("on_board", (cell,))


def off_board(cell: Cell) -> Condition:
    return Condition("off_board", (cell,))


def end(cell: Cell) -> Condition:
    """Exactly one line, which is the premise."""
    return Condition("end", (cell,))


def line(a: Cell, b: Cell) -> Condition:
    return Condition("line", (min(a, b), max(a, b)))


def shut(a: Cell, b: Cell) -> Condition:
    return Condition("shut", (min(a, b), max(a, b)))


def free(a: Cell, b: Cell) -> Condition:
    """An open edge. Never a premise."""
    return Condition("open", (min(a, b), max(a, b)))


def given(condition: Condition) -> Condition:
    """Part of the technique's name, but not of its proof."""
    return Condition("given", (), (condition,))


def path(*cells: Cell) -> tuple[Edge, ...]:
    return tuple(pairwise(cells))


def step(cell: Cell, way: Cell, times: int = 1) -> Cell:
    return cell[0] + times * way[0], cell[1] + times * way[1]


def sideways(cell: Cell, way: Cell) -> tuple[Cell, Cell]:
    return step(cell, way[::-1]), step(cell, way[::-1], -1)


def arm_blocked(pearl: Cell, way: Cell) -> Condition:
    """A black pearl here could not send two straight edges this way."""
    middle, tip = step(pearl, way), step(pearl, way, 2)
    one, other = sideways(middle, way)
    return shut(pearl, middle) | shut(middle, tip) | line(middle, one) | line(middle, other) | black(middle)


def axis_blocked(pearl: Cell, way: Cell) -> Condition:
    return shut(pearl, step(pearl, way)) | shut(pearl, step(pearl, way, -1))


def runs_on(cell: Cell, way: Cell) -> Condition:
    """A line arriving this way could not turn here, whatever the cell holds."""
    one, other = sideways(cell, way)
    return line(cell, step(cell, way)) | (shut(cell, one) & shut(cell, other))


def cite(condition: Condition, board: Board, focus: int) -> Facts | None:
    """The lightest facts that make the condition true at one cell; None if it is false there."""
    kind, cells = condition.kind, condition.cells
    if kind == "any":
        best = None
        for part in condition.parts:
            facts = cite(part, board, focus)
            if facts is not None and (best is None or board.burden(facts) < board.burden(best)):
                best = facts
        return best
    if kind in ("all", "given"):
        pearls = lines = crosses = 0
        for part in condition.parts:
            if (facts := cite(part, board, focus)) is None:
                return None
            pearls, lines, crosses = pearls | facts[0], lines | facts[1], crosses | facts[2]
        return Facts(pearls, lines, crosses) if kind == "all" else NO_FACTS
    geometry = board.geometry
    row, column = cells[0]
    index = focus + row * geometry.stride + column
    if len(cells) == 2:
        edge = index if cells[1][0] == row else index + geometry.span
        if board.lines & (bit := 1 << edge):
            return Facts(0, bit) if kind == "line" else None
        if board.open & bit:
            return NO_FACTS if kind == "open" else None
        return board.why_shut(edge) if kind == "shut" else None
    if kind in ("white", "black"):
        return Facts(1 << index) if (board.white if kind == "white" else board.black) >> index & 1 else None
    if kind == "plain":
        return None if board.pearls >> index & 1 else NO_FACTS
    if kind == "end":
        return Facts(0, geometry.around(1 << index) & board.lines) if board.ends >> index & 1 else None
    return NO_FACTS if (geometry.cells >> index & 1) == (kind == "on_board") else None
