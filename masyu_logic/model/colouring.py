"""Which corners between cells are known to lie on the same side of the loop.

This is union-find with parity. Each corner has two nodes: `2 * corner` stands for its colour, and
`2 * corner + 1` for the opposite colour. A shut edge joins like nodes of the corners on its two sides. A line
joins each to the other's opposite, and so does a white pearl for its diagonal corners. The corners on the rim
start joined, as they are all outside. A corner whose two nodes meet is a contradiction.

Each root keeps its corners as a bitboard in `members`, so one shift finds every edge that has members of a
class on both sides: such an edge is a cross, and one between a class and its opposite is a line.
"""

from .geometry import Geometry, bits


class Colouring:
    """What some lines, shut edges and white pearls show. `old` is the same with fewer of them.

    Without `marks`, only the groups are kept up, and `lines` and `crosses` stay empty.
    """

    __slots__ = ("clash", "crosses", "leader", "lines", "members", "moved", "ringed", "seen", "whites")

    def __init__(
        self,
        geometry: Geometry,
        lines: int,
        shut: int,
        whites: int = 0,
        old: "Colouring | None" = None,
        marks: bool = True,
    ) -> None:
        span, stride = geometry.span, geometry.stride
        links = []
        if old:
            self.leader: list[int] = old.leader.copy()
            self.members: dict[int, int] = old.members.copy()
        else:
            self.leader = list(range(2 * span))
            self.members = {2 * geometry.origin: geometry.rim_corners, 2 * geometry.origin + 1: 0}
            for corner in bits(geometry.rim_corners):
                self.leader[2 * corner : 2 * corner + 2] = 2 * geometry.origin, 2 * geometry.origin + 1
        self.whites = whites
        for cell in bits(self.whites ^ old.whites if old else self.whites):
            links += [(2 * cell, 2 * (cell + stride + 1) + 1), (2 * cell + 2, 2 * (cell + stride) + 1)]
        self.seen = lines | shut
        fresh = self.seen & ~old.seen if old else self.seen
        for differ, edges in ((0, fresh & ~lines), (1, fresh & lines)):
            links += [(2 * e + 2, 2 * (e + 1 + stride) + differ) for e in bits(edges & geometry.plane)]
            links += [(2 * (e + stride), 2 * (e + stride + 1) + differ) for e in bits(edges >> span)]
        self.clash: int = old.clash if old else 0  # a corner that must differ from itself
        self.moved = 0  # the corners that have joined a larger group since `old`
        self.ringed = False  # whether a link since `old` has closed a ring
        changed = self._join(links)
        # Edges whose two sides are known to match, and to differ.
        self.crosses: int = old.crosses if old else 0
        self.lines: int = old.lines if old else 0
        if not marks:
            return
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

    def group(self, root: int) -> tuple[int, int]:
        """The corners of a root's colour, and those of the opposite colour."""
        if root in self.members:
            return self.members[root], self.members[root ^ 1]
        return (0, 1 << (root >> 1)) if root & 1 else (1 << (root >> 1), 0)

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
            elif a == b:
                self.ringed = True
            else:
                if a not in members:
                    a, b = b, a
                    if a not in members:
                        members[a & ~1], members[a | 1] = 1 << (a >> 1), 0
                        self.moved |= 1 << (a >> 1)
                elif (
                    b in members
                    and (members[b] | members[b ^ 1]).bit_count() > (members[a] | members[a ^ 1]).bit_count()
                ):
                    a, b = b, a
                leader[b], leader[b ^ 1] = a, a ^ 1
                if b in members:
                    self.moved |= members[b] | members[b ^ 1]
                    members[a] |= members.pop(b)
                    members[a ^ 1] |= members.pop(b ^ 1)
                else:
                    self.moved |= 1 << (b >> 1)
                    members[a ^ (b & 1)] |= 1 << (b >> 1)
                changed.add(a & ~1)
        return changed


def edges_between(corners: int, span: int, stride: int) -> int:
    """The edges with one of these corners on each side."""
    return (corners & corners >> stride) >> 1 | (corners & corners >> 1) >> stride << span
