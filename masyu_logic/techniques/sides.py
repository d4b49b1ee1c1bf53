"""Inside and outside, and parity: the loop crosses every closed border an even number of times."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from ..board.colours import Route, colouring, route, shades
from ..board.position import Board, Facts
from ..board.steps import Clash, Reason, Step, edge_name
from ..model.geometry import bits, lowest
from ..model.message import Message, counted, joined, listed
from .rule import BoardRule, Reach

# Past this many cells, people find it easier to follow colours than to count a region's border.
LARGEST_POCKET = 10
_MOST_NAMED = 4


def _focus(board: Board, edge: int) -> int:
    first, second = board.geometry.ends(edge)
    return second if board.required >> second & 1 and not board.required >> first & 1 else first


class _Colours(BoardRule):
    reach, walks = Reach.COLOURS, True

    def scan(self, board: Board) -> tuple[int, int]:
        known = colouring(board, whites=self.whites)
        return known.lines & board.open, known.crosses & board.open

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        lines, crosses = self.scan(board)
        for edge in bits((lines | crosses) & wanted):
            bit = 1 << edge
            why = partial(self._reason, board, edge, lines >> edge & 1)
            yield Step(self, _focus(board, edge), bit & lines, bit & crosses, why)

    def _reason(self, board: Board, edge: int, is_line: int) -> Reason:
        found = route(board, *board.geometry.sides(edge), is_line, self.whites)
        facts = found.facts(board)
        swaps = _swaps(board, found)
        message = Message.of(
            "colours.line" if is_line else "colours.cross" if any(swaps) else "colours.same",
            edge=edge_name(board.geometry, edge),
            walk=Message("colours.outside" if (0, 0) in found.links else "colours.relative"),
            changes=_changes(board, *swaps),
        )
        return Reason(facts, message, route=shades(board, found))

    def clash(self, board: Board) -> Clash | None:
        corner = colouring(board, whites=self.whites).clash
        if not corner:
            return None
        found = route(board, corner, corner, 1, self.whites)
        facts, (lines, whites) = found.facts(board), _swaps(board, found)
        focus = whites[0] if whites else board.geometry.ends(lines[0])[0]
        changes = _changes(board, lines, whites)
        message = Message.of("clash.colours", cell=board.geometry.cell(focus), changes=changes)
        return Clash(focus, Reason(facts, message, route=shades(board, found)))

    def is_contradictory(self, board: Board) -> bool:
        return bool(colouring(board, whites=self.whites).clash)


def _swaps(board: Board, found: Route) -> tuple[list[int], list[int]]:
    """The lines and the white pearls that a route crosses, in order, once for each time."""
    lines = [lowest(edge) for edge, _ in found.links if edge & board.lines]
    return lines, [lowest(white) for _, white in found.links if white]


def _changes(board: Board, lines: list[int], whites: list[int]) -> Message:
    """What swaps the colour along a route: named while few, so that the words work without a picture."""
    geometry, parts = board.geometry, []
    pearls = [
        Message.of("the.cell" if times == 1 else "named.twice", cell=geometry.cell(cell))
        for cell, times in Counter(whites).items()
    ]
    if len(lines) > _MOST_NAMED:
        parts.append(counted("lines", len(lines)))
    elif lines:
        names = listed([edge_name(geometry, edge) for edge in lines])
        parts.append(Message.of(f"named.lines.{min(len(lines), 2)}", names=names))
    if len(pearls) == len(whites) > _MOST_NAMED:
        parts.append(counted("whites", len(whites)))
    elif pearls:
        parts.append(Message.of(f"named.whites.{min(len(pearls), 2)}", names=listed(pearls)))
    return joined("colours.both", parts) if parts else counted("lines", 0)


class InsideOutside(_Colours):
    """Colour the points where cells meet. A line separates two colours; an edge that is shut does not.
    An undecided edge with different colours on its two sides is a line, and one with the same colour is not.

    A closed loop splits the board into an inside and an outside, and only crossing the loop changes side. It
    is enough to know that two corners match or differ, even with no route to the border.
    """

    code, name, cost = "IO", "Inside Outside", 12


class OppositeCorners(_Colours):
    """When colouring inside and outside, opposite corners of a white pearl always differ.

    The loop runs straight through the pearl, so whichever way it goes it passes between them. A diagonal of
    white pearls thus swaps the colour once a pearl, before any of them is solved.
    """

    code, name, cost = "OC", "Opposite Corners", 18
    whites = True
    extends = "IO"

    def scan(self, board: Board) -> tuple[int, int]:
        # What plain colouring finds is not this rule's, or leaving Inside Outside out would remove nothing.
        lines, crosses = self.scan_with_base(board)
        if not lines | crosses:
            return 0, 0
        plain = colouring(board)
        return lines & ~plain.lines, crosses & ~plain.crosses

    def scan_with_base(self, board: Board) -> tuple[int, int]:
        return super().scan(board)


class PocketParity(BoardRule):
    """Count the lines that enter a small region with just one undecided way in. If the count is odd, that way
    is a line; if even, it is not.

    The loop leaves a region as often as it enters, so it crosses the region's border an even number of times.
    """

    code, name, cost = "PP", "Pocket Parity", 10
    reach = Reach.COLOURS
    special_case_of = "IO"

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        geometry, known = board.geometry, colouring(board)
        for edge in bits((known.lines | known.crosses) & wanted):
            bit = 1 << edge
            for cell in geometry.ends(edge):
                if pocket := _pocket(board, 1 << cell, board.open ^ bit):
                    odd = (geometry.rim(pocket) & board.lines).bit_count() & 1
                    if geometry.rim(pocket) & bit:
                        why = partial(self._reason, board, edge, pocket)
                        yield Step(self, cell, bit * odd, bit * (1 - odd), why)
                    break

    @staticmethod
    def _reason(board: Board, edge: int, pocket: int) -> Reason:
        rim = board.geometry.rim(pocket) ^ 1 << edge
        count = (rim & board.lines).bit_count()
        message = Message.of(
            "PP.line" if count & 1 else "PP.cross",
            cell=board.geometry.cell(lowest(pocket & board.geometry.touched(1 << edge))),
            size=counted("cells", pocket.bit_count()),
            lines=counted("lines", count),
            edge=edge_name(board.geometry, edge),
        )
        return Reason(Facts(0, rim & board.lines) | board.why_all_shut(rim & ~board.lines), message, pocket)


def _pocket(board: Board, cells: int, ways: int) -> int:
    """The cells that these ways reach, or 0 if they are too many."""
    while cells.bit_count() <= LARGEST_POCKET:
        grown = cells | board.geometry.touched(board.geometry.around(cells) & ways)
        if grown == cells:
            return cells
        cells = grown
    return 0
