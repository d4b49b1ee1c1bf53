"""SVG path data for things on a board, in units where the board's top left corner is the origin."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, pi, sin

from ..model.places import Cell, Edge, straight_runs

CELL = 40
HALF = CELL // 2

Point = tuple[int, int]


def centre(cell: Cell) -> Point:
    return cell[1] * CELL + HALF, cell[0] * CELL + HALF


def corner(cell: Cell) -> Point:
    return cell[1] * CELL, cell[0] * CELL


def middle(edge: Edge) -> Point:
    (x, y), (other_x, other_y) = map(centre, edge)
    return (x + other_x) // 2, (y + other_y) // 2


def is_across(edge: Edge) -> bool:
    return edge[0][0] == edge[1][0]


def stamps(points: Iterable[Point], shape: str) -> str:
    """A shape, given in relative path commands, at each point."""
    return "".join(f"M{x} {y}{shape}" for x, y in points)


def lines(edges: Iterable[Edge]) -> str:
    return "".join(
        stamps([centre(a)], f"h{(b[1] - a[1]) * CELL}" if a[0] == b[0] else f"v{(b[0] - a[0]) * CELL}")
        for a, b in straight_runs(edges)
    )


def crosses(edges: Iterable[Edge]) -> str:
    return stamps(map(middle, edges), "m-4-4l8 8m0-8l-8 8")


def discs(points: Iterable[Point], radius: int) -> str:
    half_turn = f"a{radius} {radius} 0 1 0"
    return stamps(points, f"m-{radius} 0{half_turn} {2 * radius} 0{half_turn}-{2 * radius} 0z")


def diamonds(points: Iterable[Point], radius: int) -> str:
    return stamps(points, f"m-{radius} 0l{radius}-{radius} {radius} {radius}-{radius} {radius}z")


def zigzags(edges: Iterable[Edge]) -> str:
    across, down = "h5l2.5-5 5 10 5-10 5 10 5-10 5 10 2.5-5h5", "v5l-5 2.5 10 5-10 5 10 5-10 5 10 5-5 2.5v5"
    return "".join(stamps([centre(edge[0])], across if is_across(edge) else down) for edge in edges)


def burst(around: Point) -> str:
    x, y = around
    spikes = ((24 if turn % 2 else 17, turn * pi / 12) for turn in range(24))
    return "M" + " ".join(f"{x + r * cos(angle):.1f} {y + r * sin(angle):.1f}" for r, angle in spikes) + "z"


def frame(around: Point) -> str:
    return stamps([around], "m-13-19h26q6 0 6 6v26q0 6-6 6h-26q-6 0-6-6v-26q0-6 6-6z")


def capsules(edges: Iterable[Edge]) -> str:
    """An outline round each edge, which says neither line nor cross."""
    across, down = (
        "m-11-11h22a11 11 0 0 1 0 22h-22a11 11 0 0 1 0-22z",
        "m11-11v22a11 11 0 0 1-22 0v-22a11 11 0 0 1 22 0z",
    )
    return "".join(stamps([middle(edge)], across if is_across(edge) else down) for edge in edges)


def squares(cells: Iterable[Cell]) -> str:
    return stamps(map(corner, cells), f"h{CELL}v{CELL}h-{CELL}z")


def outline(cells: Iterable[Cell]) -> str:
    """The border of a set of cells."""
    sides: set[Edge] = set()
    for row, column in set(cells):
        a, b, c, d = (row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)
        sides ^= {(a, b), (a, c), (b, d), (c, d)}
    return "".join(polyline([corner(start), corner(end)]) for start, end in straight_runs(sides))


def polyline(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{x} {y}" for x, y in points)


def patches(corners: Iterable[Cell], width: int, height: int) -> str:
    """The part of the board nearest to each corner: what the loop has on one side or the other."""
    parts = []
    for x, y in map(corner, corners):
        left, top = max(x - HALF, 0), max(y - HALF, 0)
        parts.append(f"M{left} {top}H{min(x + HALF, width * CELL)}V{min(y + HALF, height * CELL)}H{left}z")
    return "".join(parts)


_CLEAR = 6


def walk(corners: Sequence[Cell], width: int, height: int) -> str:
    """A route from corner to corner. Between two corners on the rim it takes the shorter way round."""
    rim = [
        *((0, column) for column in range(width)),
        *((row, width) for row in range(height)),
        *((height, column) for column in range(width, 0, -1)),
        *((row, 0) for row in range(height, 0, -1)),
    ]
    place = {stop: index for index, stop in enumerate(rim)}
    points = [corner(stop) for stop in corners[:1]]
    for here, there in pairwise(corners):
        if here in place and there in place:
            ahead = (place[there] - place[here]) % len(rim)
            way, length = (1, ahead) if 2 * ahead <= len(rim) else (-1, len(rim) - ahead)
            along = [rim[(place[here] + way * gone) % len(rim)] for gone in range(length + 1)]
            points += [_outside(stop, width, height) for stop in along]
        points.append(corner(there))
    return polyline(points) if points else ""


def _outside(stop: Cell, width: int, height: int) -> Point:
    """A corner on the rim, moved off the board so that the border does not hide a route there."""
    (row, column), (x, y) = stop, corner(stop)
    return x + _CLEAR * ((column == width) - (column == 0)), y + _CLEAR * ((row == height) - (row == 0))
