"""Which corners between cells are known to lie on the same side of the loop, and by what route."""

from typing import NamedTuple

from ..model.geometry import bits
from .board import Board, Facts


class Colouring:
    """Union-find over corners. Node `2 * corner` is its colour and `2 * corner + 1` the opposite.

    A shut edge joins the corners on its two sides. With `lines`, a line makes them differ; with `whites`,
    so does a white pearl for its opposite corners.
    """

    __slots__ = ("clash", "crosses", "leader", "lines", "members", "seen", "whites")

    def __init__(self, board: Board, lines: bool, whites: bool, old: "Colouring | None") -> None:
        shape = board.shape
        span, stride = shape.span, shape.stride
        links = []
        if old:
            self.leader: list[int] = old.leader.copy()
            self.members: dict[int, int] = old.members.copy()
        else:
            self.leader = list(range(2 * span))
            self.members = {2 * shape.origin: shape.rim_corners, 2 * shape.origin + 1: 0}
            for corner in bits(shape.rim_corners):
                self.leader[2 * corner : 2 * corner + 2] = 2 * shape.origin, 2 * shape.origin + 1
        self.whites: int = board.white if whites else 0
        for cell in bits(self.whites ^ old.whites if old else self.whites):
            links += [(2 * cell, 2 * (cell + stride + 1) + 1), (2 * cell + 2, 2 * (cell + stride) + 1)]
        self.seen: int = shape.edges ^ board.open if lines else board.shut
        fresh = self.seen & ~old.seen if old else self.seen
        for differ, edges in ((0, fresh & ~board.lines), (1, fresh & board.lines)):
            links += [(2 * e + 2, 2 * (e + 1 + stride) + differ) for e in bits(edges & shape.plane)]
            links += [(2 * (e + stride), 2 * (e + stride + 1) + differ) for e in bits(edges >> span)]
        self.clash: int = old.clash if old else 0  # a corner that must differ from itself
        changed = self._join(links)
        # Edges whose two sides are known to match, and to differ.
        self.crosses: int = old.crosses if old else 0
        self.lines: int = old.lines if old else 0
        for root in changed if old else [root for root in self.members if not root & 1]:
            if root in self.members:
                one, other = self.members[root], self.members[root + 1]
                known = edges_between(one | other, span, stride)
                match = edges_between(one, span, stride) | edges_between(other, span, stride)
                self.crosses |= match
                self.lines |= known ^ match

    def find(self, node: int) -> int:
        while self.leader[node] != node:
            node = self.leader[node]
        return node

    def _join(self, links: list[tuple[int, int]]) -> set[int]:
        leader, members, changed = self.leader, self.members, set()
        for first, second in links:
            a, b = leader[first], leader[second]
            while leader[a] != a:
                a = leader[a]
            while leader[b] != b:
                b = leader[b]
            if a == b ^ 1:
                self.clash = self.clash or first >> 1
            elif a != b:
                if a not in members:
                    a, b = b, a
                    if a not in members:
                        members[a & ~1], members[a | 1] = 1 << (a >> 1), 0
                elif (
                    b in members
                    and (members[b] | members[b ^ 1]).bit_count() > (members[a] | members[a ^ 1]).bit_count()
                ):
                    a, b = b, a
                leader[b], leader[b ^ 1] = a, a ^ 1
                if b in members:
                    members[a] |= members.pop(b)
                    members[a ^ 1] |= members.pop(b ^ 1)
                else:
                    members[a ^ (b & 1)] |= 1 << (b >> 1)
                changed.add(a & ~1)
        return changed


def edges_between(corners: int, span: int, stride: int) -> int:
    """The edges with one of these corners on each side."""
    return (corners & corners >> stride) >> 1 | (corners & corners >> 1) >> stride << span


def colouring(board: Board, lines: bool = True, whites: bool = False) -> Colouring:
    key = (Colouring, lines, whites)
    found: Colouring | None = board.memo.get(key)
    if found is None:
        found = board.memo[key] = Colouring(board, lines, whites, board.inherited(key))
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
    shape, white = board.shape, board.white if whites else 0
    span, stride, rim = shape.span, shape.stride, shape.rim_corners
    shut = board.shut
    same = ((shut & shape.plane) << 1, shut >> span << stride)
    other = ((board.lines & shape.plane) << 1, board.lines >> span << stride)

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
                corner = min(bits(exits), key=lambda e: shape.distance(e, stops[-1][0]))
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
    low, gap, stride = min(a, b), abs(a - b), board.shape.stride
    if gap == 1:
        return Route([], 1 << (low - stride + board.shape.span), 0)
    if gap == stride:
        return Route([], 1 << (low - 1), 0)
    return Route([], 0, 1 << (low if gap == stride + 1 else low - 1))
