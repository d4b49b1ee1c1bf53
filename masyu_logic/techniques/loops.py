"""Techniques that forbid closing the loop while a pearl or a line is still outside it."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product

from ..board.paths import changed_cells, paths
from ..board.position import Board, Facts
from ..board.regions import empty_regions
from ..board.steps import Reason, Step, edge_name
from ..model.geometry import bits, lowest
from ..model.message import Argument, Message
from .rule import BoardRule, Reach


def left_outside(board: Board, inside: int) -> tuple[Message, Facts]:
    """One pearl or line that a loop within these cells would miss."""
    cell, facts = board.witness(inside)
    return Message.of("the.pearl" if facts.pearls else "the.line", cell=board.geometry.cell(cell)), facts


def _early(board: Board, key: str, inside: int, facts: Facts, region: int = 0, **args: Argument) -> Reason:
    outside, witness = left_outside(board, inside)
    return Reason(facts | witness, Message.of(key, outside=outside, **args), region)


class EarlyLoop(BoardRule):
    """A way is shut if it would close a loop while a pearl or a line is still outside it.

    There is only one loop, and it visits every pearl. The way may be a single edge, or a black pearl's
    whole arm.
    """

    code, name, cost = "EL", "Early Loop", 5
    reach = Reach.LOCAL

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        geometry, found = board.geometry, paths(board)
        for edge in bits(found.closing & wanted):
            end = geometry.ends(edge)[0]
            path = found.ends[end][1]
            if board.required & ~(inside := geometry.touched(path)):
                yield Step(self, end, 0, 1 << edge, partial(self._edge, board, edge, inside, path))
        for end in bits(board.black & board.ends & changed_cells(board)):
            other, path = found.ends[end]
            if abs(other - end) in (2, 2 * geometry.stride):
                edge = 1 << geometry.between(end, (end + other) // 2)
                inside = geometry.touched(path | edge)
                if edge & wanted and board.required & ~inside:
                    cells = {"cell": geometry.cell(end), "other": geometry.cell(other)}
                    why = partial(_early, board, "EL.arm", inside, Facts(1 << end, path), 0, **cells)
                    yield Step(self, end, 0, edge, why)

    @staticmethod
    def _edge(board: Board, edge: int, inside: int, path: int) -> Reason:
        return _early(board, "EL", inside, Facts(0, path), edge=edge_name(board.geometry, edge))


class EarlyPearl(BoardRule):
    """A pearl does not join the two ends of one path while something is still outside it.

    The line runs the other way through a white pearl between the two ends. A pearl with just three ways, two
    of them to those ends, uses the third.
    """

    code, name, cost = "EP", "Early Pearl", 6
    reach = Reach.LOCAL

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        geometry = board.geometry
        beside_two_ends = geometry.degrees(geometry.around(board.ends) & board.open)[1]
        waiting = board.pearls & ~board.visited & beside_two_ends
        if waiting and (waiting := waiting & geometry.widened(changed_cells(board))):
            found = (*self._through_whites(board, waiting), *self._third_ways(board, waiting))
            yield from (step for step in found if (step.lines | step.crosses) & wanted)

    def _through_whites(self, board: Board, waiting: int) -> Iterator[Step]:
        geometry, ends = board.geometry, paths(board).ends
        for middle, axis in product(bits(waiting & board.white), (1, geometry.stride)):
            first = middle - axis
            last, path = ends.get(first, (0, 0))
            if last == middle + axis:
                way = 1 << geometry.between(first, middle) | 1 << geometry.between(middle, last)
                inside = geometry.touched(path | way)
                if way & board.open == way and board.required & ~inside:
                    facts = Facts(1 << middle, path)
                    why = partial(_early, board, "EP.white", inside, facts, cell=geometry.cell(middle))
                    yield Step(self, middle, geometry.around(1 << middle) & board.open ^ way, way, why)

    def _third_ways(self, board: Board, waiting: int) -> Iterator[Step]:
        geometry, ends = board.geometry, paths(board).ends
        for cell in bits(waiting):
            ways = geometry.around(1 << cell) & board.open
            beside = bits(geometry.touched(ways) ^ 1 << cell) if ways.bit_count() == 3 else []
            for end in beside:
                other, path = ends.get(end, (0, 0))
                inside = geometry.touched(path) | 1 << cell
                if end < other and other in beside and board.required & ~inside:
                    facts = Facts(1 << cell, path) | board.why_all_shut(geometry.around(1 << cell) ^ ways)
                    why = partial(_early, board, "EP.third", inside, facts, cell=geometry.cell(cell))
                    yield Step(self, cell, ways & ~geometry.around(1 << end | 1 << other), 0, why)


class CornerLoop(BoardRule):
    """A path's end does not take a way that would force a diagonal white pearl to close the loop.

    Two cells lie between the end and the pearl. One, call it D, has no ways but to those two. If the end goes
    to the other, D becomes a dead end, and the pearl must carry the line straight on to the path's far end.
    If the other cell already holds an end, the pearl has no way at all.
    """

    code, name, cost = "CL", "Corner Loop", 13
    reach = Reach.LOCAL

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        geometry = board.geometry
        stride, whites = geometry.stride, board.white & ~board.visited
        # A knight's move between the ends: twice the pearl's axis, and once across it.
        moves = _knight_moves(stride)
        ends = paths(board).ends
        for end in bits(board.ends & geometry.widened(changed_cells(board))):
            other, path = ends[end]
            if other - end in moves:
                along, across = moves[other - end]
                corner, beside, pearl = end + along, end + across, end + along + across
                if whites >> pearl & 1 and (edge := 1 << geometry.between(end, beside)) & wanted:
                    ways = 1 << geometry.between(end, corner) | 1 << geometry.between(corner, pearl)
                    walls = geometry.around(1 << corner) ^ ways
                    inside = geometry.touched(path | edge) | 1 << pearl
                    if ways & board.open == ways and not walls & ~board.shut and board.required & ~inside:
                        places = {"cell": end, "other": beside, "corner": corner, "pearl": pearl}
                        yield Step(self, end, 0, edge, partial(self._reason, board, places, path, walls))

    @staticmethod
    def _reason(board: Board, places: dict[str, int], path: int, walls: int) -> Reason:
        geometry, pearl, other = board.geometry, 1 << places["pearl"], 1 << places["other"]
        cells = {name: geometry.cell(index) for name, index in places.items()}
        facts = Facts(pearl) | board.why_all_shut(walls)
        if not board.visited & other:
            inside = geometry.touched(path) | other | pearl
            return _early(board, "CL", inside, facts | Facts(0, path), 0, **cells)
        # The way meets another end, so the pearl's line could not even start.
        joined = geometry.around(1 << places["cell"] | other) & board.lines
        return Reason(facts | Facts(0, joined), Message.of("CL.full", victim=cells.pop("pearl"), **cells))


@cache
def _knight_moves(stride: int) -> dict[int, tuple[int, int]]:
    ways = (1, -1, stride, -stride)
    return {
        2 * along + across: (along, across) for along in ways for across in ways if abs(along) != abs(across)
    }


class EarlyCorridor(BoardRule):
    """An empty corridor that leads only from one end of a path to its other end is not used.

    Once inside, the path would have no choice but to close the loop, and something is still outside it.
    """

    code, name, cost = "EC", "Early Corridor", 13
    reach = Reach.REGIONS

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        geometry, ends = board.geometry, paths(board).ends
        for corridor, doors in empty_regions(board):
            end = lowest(doors)
            other, path = ends.get(end, (0, 0))
            if path and doors == 1 << end | 1 << other:
                inside = geometry.touched(path) | corridor
                ways = geometry.rim(corridor) & board.open
                if ways & wanted and board.required & ~inside:
                    why = partial(self._corridor, board, end, other, corridor, inside, path)
                    yield Step(self, end, 0, ways, why)

    @staticmethod
    def _corridor(board: Board, end: int, other: int, corridor: int, inside: int, path: int) -> Reason:
        geometry = board.geometry
        facts = Facts(0, path) | board.why_all_shut(geometry.rim(corridor) & board.shut)
        return _early(
            board, "EC", inside, facts, corridor, cell=geometry.cell(end), other=geometry.cell(other)
        )
