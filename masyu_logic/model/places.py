"""Cells and edges as users see them."""

from collections.abc import Collection, Iterable, Sequence
from operator import index
from typing import TypeAlias

Cell: TypeAlias = tuple[int, int]
Edge: TypeAlias = tuple[Cell, Cell]

DIRECTIONS: dict[Cell, str] = {(-1, 0): "up", (0, -1): "left", (0, 1): "right", (1, 0): "down"}


def as_cell(value: Sequence[int]) -> Cell:
    try:
        row, column = value
        if not isinstance(row, bool) and not isinstance(column, bool):
            return index(row), index(column)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"a cell is [row, column] in whole numbers, not {value!r:.60}")


def as_edge(value: Sequence[Sequence[int]]) -> Edge:
    try:
        first, second = value
    except (TypeError, ValueError):
        raise ValueError(f"an edge is two cells, not {value!r:.60}") from None
    a, b = as_cell(first), as_cell(second)
    if abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1:
        raise ValueError(f"{cell_name(a)} and {cell_name(b)} are not neighbours, so no edge joins them")
    return (a, b) if a < b else (b, a)


class Edges(tuple[Edge, ...]):
    """Edges known to be well formed, distinct and sorted, so that they need no second check."""

    __slots__ = ()


class Cells(tuple[Cell, ...]):
    """The same, for cells."""

    __slots__ = ()


def as_edges(values: Iterable[Sequence[Sequence[int]]]) -> tuple[Edge, ...]:
    return values if isinstance(values, Edges) else Edges(sorted({as_edge(value) for value in values}))


def as_cells(values: Iterable[Sequence[int]]) -> tuple[Cell, ...]:
    return values if isinstance(values, Cells) else tuple(sorted({as_cell(value) for value in values}))


def cell_name(cell: Cell) -> str:
    """The cell as people read it: ``(2, 3)`` is ``r3c4``."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def edges_to_json(edges: Collection[Edge]) -> list[list[list[int]]]:
    return [[[a, b], [c, d]] for (a, b), (c, d) in edges] if edges else []


def pieces(edges: Collection[Edge]) -> list[list[Edge]]:
    """The edges in groups that touch."""
    groups: list[set[Cell]] = []
    for edge in edges:
        joined = {*edge}.union(*(cells for cells in groups if not cells.isdisjoint(edge)))
        groups = [*(cells for cells in groups if cells.isdisjoint(edge)), joined]
    return [[edge for edge in edges if edge[0] in cells] for cells in groups]


def straight_runs(edges: Iterable[Edge]) -> list[tuple[Cell, Cell]]:
    """The first and last cell of each straight stretch that the edges make."""
    start_of: dict[tuple[Cell, bool], Cell] = {}
    for a, b in sorted(edges):
        across = a[0] == b[0]
        start_of[b, across] = start_of.pop((a, across), a)
    return sorted((start, end) for (end, _), start in start_of.items())
