"""Techniques that try one move, and find that the cells it fills seal an area badly."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from typing import NamedTuple

from ..board.colours import Route, colouring, enclosed, joins, route
from ..board.memory import Note
from ..board.paths import paths
from ..board.position import Board, Facts
from ..board.steps import Reason, Step
from ..model.geometry import bits, lowest
from ..model.message import Message, counted, name_cells
from .choices import Assumption, moves
from .connection import both_sides, cut_off, walled
from .following import LookAhead, real_facts

# More pearls than this are more than a person adds up along one rim.
_MOST_PEARLS = 4


class _Sealing(NamedTuple):
    """A move, the position after it, and the area at fault. `pearls` are those counted on its rim.

    The area is 0 for an odd ring through white pearls, which is worked out only if Area Parity is asked.
    """

    move: Assumption
    after: Board
    area: int
    odd: bool
    pearls: int = 0


_FOUND = Note[list[_Sealing]]()


def _sealings(board: Board) -> list[_Sealing]:
    if (found := board.memory.get(_FOUND)) is None:
        tried = moves(board, board.geometry.cells)
        sound = not (colouring(board, whites=True).clash or paths(board).loop or cut_off(board))
        found = board.memory.put(_FOUND, [one for move in tried if sound and (one := _try(board, move))])
    return found


def _try(board: Board, move: Assumption) -> _Sealing | None:
    geometry = board.geometry
    after = board.supposing(move.lines, 0, board)
    if after.branches:
        return None
    linked = joins(board, after)
    if odd_ring := linked is None:
        areas = geometry.pieces(after.open)
        if odd := [area for area in areas if (area & after.ends).bit_count() & 1]:
            return _Sealing(move, after, min(odd, key=int.bit_count), True)
    # The ring round a cell that the move itself has filled says nothing.
    rings = linked is None or linked.rings > (after.full ^ board.full).bit_count()
    joins_paths = (board.ends & after.full).bit_count() > 1
    if (rings or joins_paths) and _may_cut(board, after) and (area := cut_off(after)):
        return None if paths(after).loop else _Sealing(move, after, area, False)
    return _Sealing(move, after, 0, True) if odd_ring else None


def _may_cut(board: Board, after: Board) -> bool:
    """False if the two sides of every newly shut edge are still linked, which is usually seen nearby."""
    geometry, ways = board.geometry, after.open | after.lines
    sides = geometry.touched(board.open & ~ways) & (geometry.touched(ways) | after.required)
    return bool(sides & ~geometry.flood(sides & -sides, ways, sides))


class _Crossing(NamedTuple):
    """A white pearl crossed from corner to corner, and the group of corners that this leads to."""

    pearl: int
    start: int
    end: int
    group: int


def _pearl_rings(board: Board, after: Board) -> Iterator[list[_Crossing]]:
    """Each odd ring that the move closes through a few white pearls, fewest first.

    A ring goes from one group of corners to another across a pearl, so it is a short cycle among the groups.
    """
    geometry, known, stride = after.geometry, colouring(after), after.geometry.stride
    right, down = after.open & geometry.plane, after.open >> geometry.span
    left, up, white = right << 1, down << stride, 0 if known.clash else after.white
    # On one side of the diagonal, both of the pearl's edges must be undecided.
    diagonals = [(cell, cell, cell + stride + 1) for cell in bits(white & (left & down | up & right))]
    diagonals += [(cell, cell + 1, cell + stride) for cell in bits(white & (left & up | down & right))]
    links = defaultdict[int, list[_Crossing]](list)
    for (cell, *corners), side in product(diagonals, (0, 1)):
        for a, b in permutations(corners):
            links[known.find(2 * a + side)].append(_Crossing(1 << cell, a, b, known.find(2 * b + 1 - side)))
    starts = {known.find(2 * geometry.sides(edge)[0]) for edge in bits(board.open ^ after.open)}
    walks = [[_Crossing(0, 0, 0, start)] for start in sorted(starts)]
    for _ in range(_MOST_PEARLS):
        onward = [[*walk, link] for walk in walks for link in links[walk[-1].group]]
        onward = [walk for walk in onward if len({one.pearl for one in walk}) == len(walk)]
        yield from (walk[1:] for walk in onward if walk[-1].group == walk[0].group ^ 1)
        walks = [walk for walk in onward if len({one.group >> 1 for one in walk}) == len(walk)]


def _with_pearls(move: Assumption, after: Board, crossings: list[_Crossing]) -> _Sealing | None:
    """The area inside an odd ring, if its rim is undecided only in pairs at the ring's pearls."""
    geometry, find, ring = after.geometry, colouring(after).find, Route([(crossings[0].start, 0)], [])
    for one, following in zip(crossings, [*crossings[1:], crossings[0]], strict=True):
        way = route(after, one.end, following.start, find(2 * one.end) != find(2 * following.start), False)
        ring = Route(ring.stops + way.stops, [*ring.links, (0, one.pearl), *way.links])
    inside, whites = enclosed(geometry, ring), sorted(one.pearl for one in crossings)
    # The rim may pass a pearl on either side, and must not share an edge between two of them.
    for flipped in product(*((0, white) for white in whites)):
        area = inside ^ sum(flipped)
        rim = geometry.rim(area)
        undecided, pearls = rim & after.open, 0
        for white in whites:
            pair = geometry.around(white) & rim & after.open
            if pair.bit_count() == 2 and (pair & geometry.plane).bit_count() == 1 and not pair & ~undecided:
                undecided, pearls = undecided ^ pair, pearls | white
        if pearls and not undecided and ((rim & after.lines).bit_count() + pearls.bit_count()) & 1:
            return _Sealing(move, after, area, True, pearls)
    return None


class _Seals(LookAhead):
    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        counts_pearls = isinstance(self, AreaParity)
        for one in _sealings(board):
            move = one.move
            if bool(one.area) != counts_pearls and (move.else_lines | move.else_crosses) & wanted:
                rims = (_with_pearls(move, one.after, ring) for ring in _pearl_rings(board, one.after))
                found = next(filter(None, rims), None) if counts_pearls else one
                if found:
                    why = partial(_reason, board, found)
                    yield Step(self, move.focus, move.else_lines, move.else_crosses, why)


def _reason(board: Board, found: _Sealing) -> Reason:
    geometry, (move, after, area, odd, pearls) = board.geometry, found
    filled = name_cells(geometry.cells_in(after.full ^ board.full))
    fills = Message.of("CH.fills", suppose=move.said(board, "suppose"), cells=filled)
    so = move.said(board, "so")
    if odd:
        entering = geometry.rim(area) & after.lines
        facts = Facts(pearls, entering) | walled(after, area)
        cell, lines = geometry.cell(lowest(area)), counted("lines", entering.bit_count())
        message = Message.of("CH.odd", fills=fills, cell=cell, lines=lines, so=so)
        if pearls:
            key, total = f"AP.pearls.{min(pearls.bit_count(), 2)}", entering.bit_count() + pearls.bit_count()
            more = Message.of(key, names=name_cells(geometry.cells_in(pearls)))
            message = Message("AP", (*message.args, ("pearls", more), ("total", total)))
    else:
        inside, outside, facts = both_sides(after, area)
        message = Message.of("CH", fills=fills, inside=inside, outside=outside, so=so)
    return Reason(real_facts(board, facts | Facts(move.pearl), ()), message, area, supposed=(move.lines, 0))


class Chokepoint(_Seals):
    """A move is not made if the cells that it fills are the last ways into an area that needs them.

    The loop passes a cell once, so a cell that serves one side cannot serve the other. The move would seal
    the area off, either from the rest of the loop or with an odd number of lines going into it.
    """

    code, name, cost = "CH", "Chokepoint", 17


class AreaParity(_Seals):
    """A move is not made if it would leave an area's rim crossed an odd number of times, counting one for
    each white pearl on a corner of the rim.

    The loop leaves an area of any shape as often as it enters. A white pearl uses exactly one of two edges at
    right angles, so it sends one line over a corner of the rim whichever way it runs.
    """

    code, name, cost = "AP", "Area Parity", 19
