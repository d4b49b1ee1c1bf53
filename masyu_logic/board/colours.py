"""A board's inside and outside colours, and the route that shows two corners to match or differ.

The route is a breadth-first search on bitboards. Layer `n` holds the corners within `n` moves of the start,
as two masks: those of the start's colour, and those of the other. It is read backwards from the goal.
"""

from itertools import pairwise
from typing import NamedTuple

from ..model.colouring import Colouring
from ..model.deduction import Colour, Shade
from ..model.geometry import Geometry, bits
from .memory import Note
from .position import Board, Facts

# By whether lines count, and whether white pearls do.
_COLOURINGS = {kind: Note[Colouring](lasting=True) for kind in ((False, False), (True, False), (True, True))}


def colouring(board: Board, lines: bool = True, whites: bool = False) -> Colouring:
    """Its `moved` is the corners that have joined a larger group since the board's `since`."""
    note = _COLOURINGS[lines, whites]
    if (found := board.memory.get(note)) is None:
        if board.base:
            # Supposed boards are let go, so the base is coloured too, for later ones to start from.
            colouring(board.base, lines, whites)
        old, white = board.memory.earlier(note), board.white if whites else 0
        found = Colouring(board.geometry, board.lines if lines else 0, board.shut, white, old, marks=lines)
        found.moved = 0 if board.since is None else found.moved | (old.moved if old else 0)
        board.memory.put(note, found)
    return found


class Joins(NamedTuple):
    """The new leader of each root, in the order of joining, and how many edges have closed a ring."""

    leaders: dict[int, int]
    rings: int


def joins(board: Board, after: Board) -> Joins | None:
    """How a move links the groups of corners, for less than a colouring costs. None if the colours clash."""
    sides, find = board.geometry.sides, colouring(board, whites=True).find
    joined, rings = dict[int, int](), 0
    for edge in bits(board.open ^ after.open):
        one, other = sides(edge)
        a, b = find(2 * one), find(2 * other + (after.lines >> edge & 1))
        while a in joined:
            a = joined[a]
        while b in joined:
            b = joined[b]
        if a == b ^ 1:
            return None
        if a == b:
            rings += 1
        else:
            joined[a], joined[a ^ 1] = b, b ^ 1
    return Joins(joined, rings)


class Route(NamedTuple):
    """Corners in order, each with whether its colour differs from the first's, and the links between them.

    A link is an edge, a white pearl, or neither where the route goes round the outside of the board.
    """

    stops: list[tuple[int, int]]
    links: list[tuple[int, int]]

    def facts(self, board: Board) -> Facts:
        edges = whites = 0
        for edge, white in self.links:
            edges, whites = edges | edge, whites | white
        return Facts(whites, edges & board.lines) | board.why_all_shut(edges & ~board.lines)


def route(board: Board, start: int, goal: int, differ: int, whites: bool) -> Route:
    """A short route that shows two corners to match or to differ. The colouring must know that they do."""
    geometry = board.geometry
    found = _route(board, start, goal, differ, whites, rim_is_free=True)
    if _length(geometry, found) > len(found.links) + 1:
        walked = _route(board, start, goal, differ, whites, rim_is_free=False)
        found = min(found, walked, key=lambda one: _length(geometry, one))
    stops, links = found
    # A round trip may go out to its ring and come back the same way.
    while start == goal and len(links) > 2 and stops[1][0] == stops[-2][0] and links[0] == links[-1]:
        stops, links = stops[1:-1], links[1:-1]
    return Route([(corner, side ^ stops[0][1]) for corner, side in stops], links)


def shades(board: Board, found: Route) -> tuple[Shade, ...]:
    outside = next((side for corner, side in found.stops if board.geometry.rim_corners >> corner & 1), None)
    names: tuple[Colour, Colour] = ("a", "b") if outside is None else ("outside", "inside")
    return tuple(
        Shade(board.geometry.cell(corner), names[side ^ (outside or 0)]) for corner, side in found.stops
    )


def _length(geometry: Geometry, found: Route) -> float:
    """The outside asks nothing of a reader but to follow it, so it counts for a third."""
    ways = zip(found.links, pairwise(found.stops), strict=True)
    return sum(1 if any(link) else geometry.distance(a, b) / 3 for link, ((a, _), (b, _)) in ways)


def _route(board: Board, start: int, goal: int, differ: int, whites: bool, rim_is_free: bool) -> Route:
    geometry, white = board.geometry, board.white if whites else 0
    span, stride, rim = geometry.span, geometry.stride, geometry.rim_corners
    shut = board.shut
    same = ((shut & geometry.plane) << 1, shut >> span << stride)
    other = ((board.lines & geometry.plane) << 1, board.lines >> span << stride)

    def across(corners: int, gates: tuple[int, int]) -> int:
        down, right = gates
        return (
            (corners & down) << stride
            | corners >> stride & down
            | (corners & right) << 1
            | corners >> 1 & right
        )

    def flipped(corners: int) -> int:
        falling = (corners & white) << (stride + 1) | corners >> (stride + 1) & white
        rising = (corners & white << 1) << (stride - 1) | corners >> (stride - 1) & white << 1
        return across(corners, other) | falling | rising

    def kept(corners: int) -> int:
        """Where one move leads with no change of colour. The outside is all one colour."""
        outside = rim & (-1 if rim_is_free else geometry.spread(corners & rim, 1)) if corners & rim else 0
        return across(corners, same) | outside

    layers = [(1 << start, 0)]
    while not layers[-1][differ] >> goal & 1:
        even, odd = layers[-1]
        layers.append((even | kept(even) | flipped(odd), odd | kept(odd) | flipped(even)))
        assert layers[-1] != layers[-2], "no route links these corners"

    stops, links = [(goal, differ)], list[tuple[int, int]]()
    for layer in reversed(layers[:-1]):
        corner, side = stops[-1]
        bit = 1 << corner
        choices = [(c, side) for c in bits(across(bit, same) & layer[side])]
        choices += [(c, 1 - side) for c in bits(flipped(bit) & layer[1 - side])]
        if outside := bit & rim and kept(bit) & rim & layer[side]:
            stop = min(bits(outside), key=lambda other: geometry.distance(other, corner)), side
            if links and not any(links[-1]):
                stops[-1] = stop
                continue
        elif len(choices) > 1:
            stop = min(
                choices, key=lambda c: board.burden(Route([], [_link(board, corner, c[0])]).facts(board))
            )
        else:
            stop = choices[0]
        stops.append(stop)
        links.append((0, 0) if outside else _link(board, corner, stop[0]))
    return Route(stops[::-1], links[::-1])


def _link(board: Board, a: int, b: int) -> tuple[int, int]:
    """The edge or white pearl between two neighbouring corners."""
    low, gap, stride = min(a, b), abs(a - b), board.geometry.stride
    if gap == 1:
        return 1 << (low - stride + board.geometry.span), 0
    if gap == stride:
        return 1 << (low - 1), 0
    return 0, 1 << (low if gap == stride + 1 else low - 1)


def enclosed(geometry: Geometry, ring: Route) -> int:
    """The cells on the smaller side of a route that ends where it began."""
    rim = 0
    for (edge, white), ((a, _), (b, _)) in zip(ring.links, pairwise(ring.stops), strict=True):
        rim ^= edge
        if white:
            # Going round the underside of the pearl crosses one of its side edges and the one below it.
            rim ^= (white >> 1 if abs(a - b) > geometry.stride else white) | white << geometry.span
    rim &= geometry.edges
    across, down = rim & geometry.plane, rim >> geometry.span
    row, width = geometry.origin, (1 << geometry.width) - 1
    cells = flipped = 0
    for _ in range(geometry.height):
        # A running XOR along the row says whether the rim has been crossed an odd number of times.
        run = (across >> row & width) << 1 | flipped
        for power in range(geometry.width.bit_length()):
            run ^= run << (1 << power)
        cells |= (run & width) << row
        flipped ^= down >> row & 1
        row += geometry.stride
    return min(cells, geometry.cells ^ cells, key=int.bit_count)
