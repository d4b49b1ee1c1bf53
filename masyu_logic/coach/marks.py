"""What an app shows about a drawing. It reads the marks alone, so it is instant and gives nothing away."""

from typing import Any, Literal, TypeAlias

import attrs

from .. import check
from ..model.geometry import Geometry, bits, lowest
from ..model.grid import Grid, pack
from ..model.places import DIRECTIONS, Cell, Edge, as_cell, cell_name, edges_to_json
from ..model.stored import Stored

Shape: TypeAlias = Literal[
    "empty", "end", "horizontal", "vertical", "up_left", "up_right", "down_left", "down_right", "branch"
]

_SHAPES: dict[tuple[str, ...], Shape] = {
    (): "empty",
    ("left", "right"): "horizontal",
    ("up", "down"): "vertical",
    ("up", "left"): "up_left",
    ("up", "right"): "up_right",
    ("left", "down"): "down_left",
    ("right", "down"): "down_right",
}


def automatic_crosses(grid: Grid) -> tuple[Edge, ...]:
    """The unmarked edges that the lines shut at once, because a cell at one end already has two lines.

    Show them without storing them, and they vanish when a line is erased.
    """
    packed = pack(grid)
    geometry, full = packed.geometry, packed.geometry.degrees(packed.lines)[1]
    return geometry.edges_in(geometry.around(full) & ~packed.lines & ~packed.crosses)


def on_board(grid: Grid, cell: Cell) -> Cell:
    if not pack(grid).geometry.holds(cell := as_cell(cell)):
        raise ValueError(f"{cell_name(cell)} is off the {grid.width}x{grid.height} board")
    return cell


def shape(grid: Grid, cell: Cell) -> Shape:
    """What the lines do in a cell.

    Two lines make ``horizontal``, ``vertical``, or a corner named by the sides that it joins: ``up_left``,
    ``up_right``, ``down_left`` or ``down_right``. Otherwise it is ``empty``, an ``end`` or a ``branch``.
    """
    row, column = cell = on_board(grid, cell)
    ways = tuple(
        way for (down, right), way in DIRECTIONS.items() if grid.is_line(cell, (row + down, column + right))
    )
    return _SHAPES.get(ways, "end" if len(ways) == 1 else "branch")


@attrs.frozen
class Path(Stored):
    """Lines that are joined to one another.

    Attributes:
        cells: Its cells, in order along it; in reading order if it branches.
        lines: Its edges, sorted.
        ends: Its loose ends. A closed loop has none.
    """

    cells: tuple[Cell, ...]
    lines: tuple[Edge, ...]
    ends: tuple[Cell, ...]

    def to_dict(self) -> dict[str, Any]:
        """The path as JSON data."""
        return {
            "cells": [[*cell] for cell in self.cells],
            "lines": edges_to_json(self.lines),
            "ends": [[*cell] for cell in self.ends],
        }


def paths(grid: Grid) -> tuple[Path, ...]:
    """The drawing's separate paths, in reading order of their first cells. Each line is in exactly one."""
    board = pack(grid)
    geometry, found = board.geometry, []
    visited, full, branches = geometry.degrees(board.lines)
    for cells in geometry.pieces(board.lines):
        lines, ends = board.lines & geometry.around(cells), (visited ^ full) & cells
        order = bits(cells) if cells & branches else _walk(geometry, lines, lowest(ends or cells))
        found.append(
            Path(tuple(map(geometry.cell, order)), geometry.edges_in(lines), geometry.cells_in(ends))
        )
    return tuple(found)


def _walk(geometry: Geometry, lines: int, start: int) -> list[int]:
    order = [start]
    while onward := lines & geometry.around(1 << order[-1]):
        edge = lowest(onward)
        lines ^= 1 << edge
        order.append(sum(geometry.ends(edge)) - order[-1])
    return order[:-1] if order[-1] == start else order


@attrs.frozen
class Progress(Stored):
    """How far a drawing has come, by the rules alone. A wrong line may count as much as a right one.

    Attributes:
        pearls: How many pearls the puzzle has.
        pearls_passed: How many of them have both their lines, and break no rule so far.
        lines: How many lines are drawn.
        paths: How many separate paths they make.
        solved: Whether they are a solution.
    """

    pearls: int
    pearls_passed: int
    lines: int
    paths: int
    solved: bool

    @property
    def fraction(self) -> float:
        """From 0 to 1, for a progress bar. Closing the loop counts as one more pearl."""
        return (self.pearls_passed + self.solved) / (self.pearls + 1)

    def to_dict(self) -> dict[str, Any]:
        """The progress as JSON data."""
        return {**attrs.asdict(self), "fraction": round(self.fraction, 4)}


def progress(grid: Grid) -> Progress:
    """How far the player has come. It never looks at the solution."""
    board, violations = pack(grid), check(grid)
    geometry, pearls = board.geometry, board.pearls
    faults = (v.cells[0] for v in violations if v.kind in ("branch", "wrong_white", "wrong_black"))
    passed = pearls & geometry.degrees(board.lines)[1] & ~geometry.cell_mask(faults)
    pieces = len(geometry.pieces(board.lines))
    return Progress(pearls.bit_count(), passed.bit_count(), board.lines.bit_count(), pieces, not violations)
