"""Techniques that follow from the inside of the loop being one piece, and the outside another.

Lines, and corners of one colour, make a fence that the other colour cannot pass. Neither colour need be known
to be the inside.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import partial, reduce
from operator import or_
from typing import ClassVar, NamedTuple

from ..board.colours import Route, colouring, joins, route, shades
from ..board.memory import Note
from ..board.position import Board, Facts
from ..board.steps import Reason, Step
from ..model.geometry import Geometry, bits, lowest
from ..model.message import Message
from .choices import Assumption, moves
from .following import LookAhead, real_facts


class _Bay(NamedTuple):
    """Corners that hold some of one `colour` but not all, and the `posts` of the other that fence them in."""

    corners: int
    posts: int
    colour: int


# By the corners that are in the way, what a flood has reached. Many moves leave those corners the same.
_FLOODS = Note[dict[int, int]]()
# This bounds the memory that a very large board takes.
_MOST_FLOODS = 300


def _gates(geometry: Geometry, corners: int, lines: int) -> int:
    """The ways between these corners that cross no line, laid out like edges so that they can be flooded."""
    right = corners & corners >> 1 & ~(lines >> geometry.span << geometry.stride)
    down = corners & corners >> geometry.stride & ~((lines & geometry.plane) << 1)
    return right | down << geometry.span


def _parts(board: Board, colour: int, other: int) -> list[int]:
    """The parts into which the lines and the other colour split a colour; none if it is in one piece."""
    geometry = board.geometry
    gates, parts, rest = _gates(geometry, geometry.corners ^ other, board.lines), [], colour
    while rest:
        parts.append(geometry.flood(rest & -rest, gates, colour))
        rest &= ~parts[-1]
    return parts if len(parts) > 1 else []


def _made_alike(board: Board, move: Assumption) -> list[int]:
    """The roots that a move gives the colour of one side of its line; none if the colours clash."""
    if not (linked := joins(board, board.supposing(move.lines, 0, board))):
        return []
    top = colouring(board, whites=True).find(2 * board.geometry.sides(lowest(move.lines))[0])
    while top in linked.leaders:
        top = linked.leaders[top]
    roots = [top]
    # Going backwards meets each leader before the roots that it leads.
    for root, leader in reversed(linked.leaders.items()):
        if leader in roots:
            roots.append(root)
    return roots


def _splits(board: Board, roots: Iterable[int]) -> bool:
    """Whether a colour would be in pieces if these roots had the same one."""
    geometry, known, one, another = board.geometry, colouring(board, whites=True), 0, 0
    for root in roots:
        same, opposite = known.group(root)
        one, another = one | same, another | opposite
    floods = board.memory.get(_FLOODS) or board.memory.put(_FLOODS, {})
    if len(floods) > _MOST_FLOODS:
        floods.clear()
    for colour, other in ((one, another), (another, one)):
        if not (reached := floods.get(other, 0)) & colour:
            reached = colour & -colour
        # Lines alone split nothing until the loop has closed.
        if other and colour & ~reached:
            gates = _gates(geometry, geometry.corners ^ other, board.lines)
            floods[other] = reached = geometry.flood(reached, gates, colour)
            if colour & ~reached:
                return True
    return False


def _bays(board: Board, colour: int, other: int) -> Iterator[_Bay]:
    geometry, parts = board.geometry, _parts(board, colour, other)
    for part in parts:
        at_part = part | part >> 1 | (part | part >> geometry.stride) << geometry.span
        beside = geometry.flood(part, _gates(geometry, geometry.corners, board.lines) & at_part)
        # Whatever else the part surrounds is no piece of its fence.
        ways = _gates(geometry, geometry.corners ^ part, 0)
        for beyond in sorted({geometry.flood(one & -one, ways) for one in parts if one != part}):
            yield _Bay(geometry.corners ^ beyond, _posts(geometry, beside & beyond), colour)


def _posts(geometry: Geometry, corners: int) -> int:
    """The rim is all of one colour, so one of its corners stands for the rest."""
    rim = corners & geometry.rim_corners
    return corners ^ rim | rim & -rim


def _round_the_fence(board: Board, bay: _Bay, whites: bool) -> Route:
    """A walk that colours the fence: from a corner in the bay, by every post, to a like corner beyond."""
    geometry, waiting = board.geometry, bay.posts

    def nearest(corners: int, to: int) -> int:
        return min(bits(corners), key=lambda corner: geometry.distance(corner, to))

    walk = Route([(nearest(bay.colour & bay.corners, lowest(waiting or bay.corners)), 0)], [])
    while not (bay.colour & ~bay.corners) >> (here := walk.stops[-1][0]) & 1 or waiting:
        goal, side = nearest(waiting or bay.colour & ~bay.corners, here), walk.stops[-1][1]
        stops, links = route(board, here, goal, side ^ bool(waiting), whites)
        walk = Route(walk.stops + [(corner, other ^ side) for corner, other in stops[1:]], walk.links + links)
        waiting &= ~sum({1 << corner for corner, _ in stops})
    return walk


class _Fences(LookAhead):
    walks = whites = True
    # A fence with more corners than this is more than one picture can show.
    most_posts: ClassVar[int]

    @abstractmethod
    def tried(self, board: Board, wanted: int) -> Iterable[Assumption]:
        """The moves that may fence something in, and whose opposite marks a wanted edge."""

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        for move in () if colouring(board, whites=True).clash else self.tried(board, wanted):
            after = board.supposing(move.lines, move.crosses, board.base or board)
            if not after.branches and (bay := self._smallest(after, move, whites=True)):
                why = partial(self._reason, board, after, move, bay)
                yield Step(self, move.focus, move.else_lines, move.else_crosses, why)

    def _smallest(self, after: Board, move: Assumption, whites: bool) -> _Bay | None:
        if (known := colouring(after, whites=whites)).clash:
            return None
        roots = {known.find(2 * after.geometry.sides(edge)[0]) for edge in bits(move.lines | move.crosses)}
        fitting = [
            bay
            for root in sorted(roots)
            for side in (0, 1)
            for bay in _bays(after, *known.group(root ^ side))
            if bay.posts.bit_count() <= self.most_posts
        ]
        return min(fitting, key=lambda bay: (bay.posts.bit_count(), bay.corners.bit_count()), default=None)

    def _reason(self, board: Board, after: Board, move: Assumption, bay: _Bay) -> Reason:
        geometry, plain = board.geometry, self._smallest(after, move, whites=False)
        bay = plain or bay
        walk = _round_the_fence(after, bay, whites=not plain)
        fence = (
            after.lines & geometry.edges_at(bay.corners) & geometry.edges_at(geometry.corners ^ bay.corners)
        )
        message = Message.of(
            "fence",
            suppose=move.said(board, "suppose"),
            first=geometry.cell(walk.stops[0][0]),
            last=geometry.cell(walk.stops[-1][0]),
            so=move.said(board, "so"),
        )
        facts = real_facts(board, walk.facts(after) | Facts(move.pearl, fence), ())
        tried, enclosed = (move.lines, move.crosses), bay.corners
        if enclosed & geometry.rim_corners:
            # What looks shut in is the side of the fence that is away from the border.
            beyond = geometry.corners ^ bay.corners ^ bay.posts
            enclosed = geometry.flood(1 << walk.stops[-1][0], _gates(geometry, beyond, 0))
        return Reason(facts, message, route=shades(after, walk), supposed=tried, bay=enclosed)


class ClosedBay(_Fences):
    """A pearl or an end does not take a way that would close a bay: a stretch of the loop's inside or outside
    whose mouth is blocked by one or two corners from the other side.

    The inside of the loop is one piece, and so is the outside. A bay with lines round it needs an open mouth
    to the rest of its own side.
    """

    code, name, cost = "CB", "Closed Bay", 19
    most_posts = 2

    def tried(self, board: Board, wanted: int) -> Iterator[Assumption]:
        for move in moves(board, board.geometry.cells):
            if (move.else_lines | move.else_crosses) & wanted and _splits(board, _made_alike(board, move)):
                yield move


class ConnectedColours(_Fences):
    """An edge does not take the mark after which one colour would be split in two, by lines and by up to six
    corners of the other colour.

    The inside of the loop is one piece, and so is the outside. So the corners of one colour are all linked
    side by side, and it does not matter whether that colour is the inside or the outside.
    """

    code, name, cost = "CC", "Connected Colours", 19
    most_posts, last_link = 6, True

    def tried(self, board: Board, wanted: int) -> Iterator[Assumption]:
        geometry, known = board.geometry, colouring(board, whites=True)
        # An edge between two lone corners fences nothing in.
        for edge in bits(board.open & wanted & geometry.edges_at(reduce(or_, known.members.values()))):
            first, second = geometry.sides(edge)
            one, other = known.find(2 * first), known.find(2 * second)
            if one >> 1 != other >> 1:
                bit, focus = 1 << edge, geometry.ends(edge)[0]
                if _splits(board, (one, other)):
                    yield Assumption(0, bit, bit, 0, focus)
                elif _splits(board, (one, other ^ 1)):
                    yield Assumption(bit, 0, 0, bit, focus)
