"""A board's inside and outside colours, and the route that shows two corners to match or differ.

The route is a breadth-first search on bitboards. Layer `n` holds the corners within `n` moves of the start,
as two masks: those of the start's colour, and those of the other. It is read backwards from the goal.
"""

from typing import NamedTuple

from ..model.colouring import Colouring
from ..model.geometry import bits
from .position import Board, Facts


def colouring(board: Board, lines: bool = True, whites: bool = False) -> Colouring:
    key = (Colouring, lines, whites)
    found: Colouring | None = board.memo.get(key)
    if found is None:
        found = board.memo[key] = Colouring(
            board.geometry,
            board.lines if lines else 0,
            board.shut,
            board.white if whites else 0,
            board.inherited(key),
        )
    return found


class Route(NamedTuple):
    """Corners in order, each with whether its colour differs from the first's, and what links them."""

    stops: list[tuple[int, int]]
    edges: int
    whites: int

    def facts(self, board: Board) -> Facts:
        return Facts(self.whites, self.edges & board.lines) | board.why_all_shut(self.edges & ~board.lines)


def route(board: Board, start: int, goal: int, differ: int, whites: bool) -> Route:
    """A shortest route that shows two corners to match or to differ. The colouring must know that they do."""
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

    def with_rim(corners: int) -> int:
        return corners | rim if corners & rim else corners

    layers = [(with_rim(1 << start), 0)]
    while not layers[-1][differ] >> goal & 1:
        even, odd = layers[-1]
        layers.append(
            (
                with_rim(even | across(even, same) | flipped(odd)),
                with_rim(odd | across(odd, same) | flipped(even)),
            )
        )
        assert layers[-1] != layers[-2], "no route links these corners"

    stops, edges, pearls = [(goal, differ)], 0, 0
    for layer in reversed(layers[:-1]):
        corner, side = stops[-1]
        if rim >> corner & 1:
            # The outside is all one colour, so the route may go round it to wherever it came out.
            exits = (across(layer[side], same) | flipped(layer[1 - side])) & rim
            if not exits >> corner & 1:
                corner = min(bits(exits), key=lambda e: geometry.distance(e, stops[-1][0]))
                stops.append((corner, side))
        bit = 1 << corner
        choices = [(c, side) for c in bits(across(bit, same) & layer[side])]
        choices += [(c, 1 - side) for c in bits(flipped(bit) & layer[1 - side])]
        stops.append(
            min(choices, key=lambda choice: board.burden(_link(board, corner, choice[0]).facts(board)))
        )
        link = _link(board, corner, stops[-1][0])
        edges, pearls = edges | link.edges, pearls | link.whites
    if stops[-1][0] != start:
        stops.append((start, 0))
    return Route(stops[::-1], edges, pearls)


def _link(board: Board, a: int, b: int) -> Route:
    """The edge or white pearl between two neighbouring corners."""
    low, gap, stride = min(a, b), abs(a - b), board.geometry.stride
    if gap == 1:
        return Route([], 1 << (low - stride + board.geometry.span), 0)
    if gap == stride:
        return Route([], 1 << (low - 1), 0)
    return Route([], 0, 1 << (low if gap == stride + 1 else low - 1))
