"""Techniques that follow from the loop being all one piece."""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import combinations
from operator import or_

from ..board.colours import colouring
from ..board.paths import paths
from ..board.position import Board, Facts
from ..board.regions import empty_regions
from ..board.steps import Clash, Reason, Step, edge_name
from ..model.colouring import edges_between
from ..model.geometry import bits, lowest
from ..model.message import Message
from .loops import left_outside
from .rule import BoardRule, Reach


def _smaller_side(board: Board, cells: int, seed: int, ways: int) -> int:
    """The smaller of a region and the piece that `ways` connect to a seed beyond it."""
    return min(cells, board.geometry.flood(seed, ways), key=int.bit_count)


def walled(board: Board, region: int) -> Facts:
    return board.why_all_shut(board.geometry.rim(region) & board.shut)


def both_sides(board: Board, region: int) -> tuple[Message, Message, Facts]:
    inside, here = left_outside(board, ~region)
    outside, there = left_outside(board, region)
    return inside, outside, here | there | walled(board, region)


def cut_off(board: Board) -> int:
    """A region whose pearls or lines the rest cannot reach, or 0."""
    required, ways = board.required, board.open | board.lines
    reached = board.geometry.flood(required & -required, ways)
    stranded = required & ~reached
    return _smaller_side(board, reached, stranded & -stranded, ways) if stranded else 0


class CutOffRegion(BoardRule):
    """An empty region that is cut off from the pearls, or that opens onto a single cell, stays empty.

    The loop is one piece. To visit the region and also the pearls outside, it needs one way in and another
    way out, and it cannot pass through the same cell twice.
    """

    code, name, cost = "CR", "Cut-off Region", 11
    reach = Reach.REGIONS

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        geometry, required = board.geometry, board.required
        for region, door in empty_regions(board):
            ways = geometry.around(region) & board.open
            if ways & wanted and door.bit_count() <= 1 < region.bit_count() and required & ~door:
                yield Step(self, lowest(region), 0, ways, partial(self._reason, board, region, door))

    @staticmethod
    def _reason(board: Board, region: int, door: int) -> Reason:
        outside, witness = left_outside(board, region | door)
        message = Message.of("CR", cell=board.geometry.cell(lowest(region)), outside=outside)
        if door:
            message = Message("CR.door", (*message.args, ("door", board.geometry.cell(lowest(door)))))
        return Reason(witness | walled(board, region), message, region)

    def clash(self, board: Board) -> Clash | None:
        # Nothing can be newly cut off unless shut edges have just closed a ring.
        if board.since is not None and not colouring(board, lines=False).ringed:
            return None
        if not (region := cut_off(board)):
            return None
        inside, outside, facts = both_sides(board, region)
        message = Message.of("clash.cut_off", inside=inside, outside=outside)
        return Clash(board.witness(~region)[0], Reason(facts, message, region))


def _gaps(board: Board) -> Iterator[list[int]]:
    """The open edges, grouped by the two walls of shut edges they bridge. Two of a group cut the board."""
    geometry, walls = board.geometry, colouring(board, lines=False)
    on_walls = reduce(or_, walls.members.values())
    bridges = board.open & edges_between(on_walls, geometry.span, geometry.stride)
    waiting = bridges
    if board.since is not None:
        # Only a wall that has just grown or joined another can have a new pair of bridges.
        waiting &= geometry.edges_at(walls.moved)
    at_wall: dict[int, int] = {}
    for edge in bits(waiting):
        if waiting >> edge & 1:
            first, second = geometry.sides(edge)
            one, other = walls.find(2 * first), walls.find(2 * second)
            if one == other:
                continue
            for root in (one, other):
                if root not in at_wall:
                    at_wall[root] = bridges & geometry.edges_at(walls.members[root])
            group = at_wall[one] & at_wall[other]
            if group != 1 << edge:
                waiting &= ~group
                yield bits(group)


def _bottlenecks(board: Board, wanted: int) -> Iterator[int]:
    """Each two edges that cut the board, and leave pearls or lines on both sides."""
    geometry, required, ways = board.geometry, board.required, board.open | board.lines
    for edges in _gaps(board):
        for first, second in combinations(edges, 2):
            pair = 1 << first | 1 << second
            if pair & wanted and geometry.degrees(pair)[1] & ~required == 0:
                sides = geometry.touched(1 << first)
                if geometry.flood(required, ways ^ pair, sides) & sides == sides:
                    yield pair


class Bottleneck(BoardRule):
    """When just two ways link two parts of the board that both hold pearls or lines, both are lines.

    The loop must visit both parts, so it goes over by one way and comes back by the other.
    """

    code, name, cost = "BN", "Bottleneck", 16
    reach = Reach.REGIONS

    def scan(self, board: Board) -> tuple[int, int]:
        return reduce(or_, _bottlenecks(board, board.open), 0), 0

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        geometry = board.geometry
        for pair in _bottlenecks(board, wanted):
            (first, second), ways = bits(pair), (board.open | board.lines) ^ pair
            near, far = geometry.ends(first)
            region = _smaller_side(board, geometry.flood(1 << near, ways), 1 << far, ways)
            focus = near if region >> near & 1 else far
            yield Step(self, focus, pair, 0, partial(self._reason, board, region, first, second))

    @staticmethod
    def _reason(board: Board, region: int, first: int, second: int) -> Reason:
        inside, outside, facts = both_sides(board, region)
        one, other = edge_name(board.geometry, first), edge_name(board.geometry, second)
        return Reason(
            facts, Message.of("BN", inside=inside, outside=outside, first=one, second=other), region
        )


class PocketJoin(BoardRule):
    """A sealed pocket with just two path ends joins them. So the two paths are already one, and their other
    ends must not meet while something is still outside.

    Each end must go on, and inside the pocket it has nowhere to go but the other end.
    """

    code, name, cost = "PJ", "Pocket Join", 17
    reach = Reach.LOOKAHEAD

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        geometry, ends = board.geometry, paths(board).ends
        pocket_at = {}
        for pocket in geometry.pieces(board.open):
            if (pocket & board.ends).bit_count() == 2:
                first, second = bits(pocket & board.ends)
                pocket_at[first], pocket_at[second] = (second, pocket), (first, pocket)
        for edge in bits(geometry.within(board.ends) & wanted if pocket_at else 0):
            start, goal = geometry.ends(edge)
            (end, lines), pockets = ends[start], 0
            while end != goal and end in pocket_at:
                entry, pocket = pocket_at[end]
                end, path = ends[entry]
                lines, pockets = lines | path, pockets | pocket
            if end == goal and pockets and board.required & ~(geometry.touched(lines) | pockets):
                yield Step(self, start, 0, 1 << edge, partial(self._reason, board, edge, lines, pockets))

    @staticmethod
    def _reason(board: Board, edge: int, lines: int, pockets: int) -> Reason:
        geometry = board.geometry
        outside, facts = left_outside(board, geometry.touched(lines) | pockets)
        for pocket in geometry.pieces(geometry.within(pockets) & board.open):
            facts |= walled(board, pocket)
        cell = geometry.cell(lowest(pockets & board.ends))
        message = Message.of("PJ", cell=cell, edge=edge_name(geometry, edge), outside=outside)
        return Reason(facts | Facts(0, lines), message, pockets)
