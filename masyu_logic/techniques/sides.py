"""Inside and outside, and parity: the loop crosses every closed border an even number of times."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from ..board.colours import Route, colouring, route
from ..board.position import Board
from ..board.steps import Clash, Reason, Step, edge_name
from ..model.deduction import Colour, Shade
from ..model.geometry import bits, lowest
from ..model.message import Message, joined, listed
from .rule import BoardRule, Reach

# Past this many cells, people find it easier to follow colours than to count a region's border.
LARGEST_POCKET = 10
_MOST_NAMED = 4


def _focus(board: Board, edge: int) -> int:
    first, second = board.geometry.ends(edge)
    return second if board.required >> second & 1 and not board.required >> first & 1 else first


def _shades(board: Board, found: Route) -> tuple[Shade, ...]:
    outside = next((side for corner, side in found.stops if board.geometry.rim_corners >> corner & 1), None)
    names: tuple[Colour, Colour] = ("a", "b") if outside is None else ("outside", "inside")
    return tuple(
        Shade(board.geometry.cell(corner), names[side ^ (outside or 0)]) for corner, side in found.stops
    )


class _Colours(BoardRule):
    reach = Reach.COLOURS
    whites: ClassVar[bool] = False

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
        shades = _shades(board, found)
        start = "relative" if shades[0].colour in ("a", "b") else "outside"
        swaps = found.whites | found.edges & board.lines
        message = Message.of(
            "colours.line" if is_line else "colours.cross" if swaps else "colours.same",
            edge=edge_name(board.geometry, edge),
            walk=Message(f"colours.{start}"),
            changes=_changes(board, found),
        )
        return Reason(found.facts(board), message, route=shades)

    def clash(self, board: Board) -> Clash | None:
        corner = colouring(board, whites=self.whites).clash
        if not corner:
            return None
        found = route(board, corner, corner, 1, self.whites)
        focus = lowest(found.whites or board.geometry.touched(found.edges & board.lines))
        changes = _changes(board, found)
        message = Message.of("clash.colours", cell=board.geometry.cell(focus), changes=changes)
        return Clash(focus, Reason(found.facts(board), message, route=_shades(board, found)))


def _changes(board: Board, found: Route) -> Message:
    """What swaps the colour along a route: named while few, so that the words work without a picture."""
    geometry, parts = board.geometry, []
    lines, whites = bits(found.edges & board.lines), bits(found.whites)
    for what, names in (
        ("lines", [edge_name(geometry, edge) for edge in lines]),
        ("whites", [Message.of("the.cell", cell=geometry.cell(cell)) for cell in whites]),
    ):
        if len(names) > _MOST_NAMED:
            parts.append(_count(what, len(names)))
        elif names:
            parts.append(Message.of(f"named.{what}.{min(len(names), 2)}", names=listed(names)))
    return joined("colours.both", parts) if parts else _count("lines", 0)


def _count(what: str, number: int) -> Message:
    return Message.of(f"count.{what}.{min(number, 2)}", n=number)


class InsideOutside(_Colours):
    """Colour the points where cells meet. A line separates two colours; an edge that is shut does not.
    An undecided edge with different colours on its two sides is a line, and one with the same colour is not.

    A closed loop splits the board into an inside and an outside, and only crossing the loop changes side. It
    is enough to know that two corners match or differ, even with no route to the border.
    """

    code, name, cost = "IO", "Inside Outside", 13


class OppositeCorners(_Colours):
    """When colouring inside and outside, opposite corners of a white pearl always differ.

    The loop runs straight through the pearl, so whichever way it goes it passes between them. A diagonal of
    white pearls thus swaps the colour once a pearl, before any of them is solved.
    """

    code, name, cost = "OC", "Opposite Corners", 16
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
        border = Route([], board.geometry.rim(pocket) ^ 1 << edge, 0)
        count = (border.edges & board.lines).bit_count()
        message = Message.of(
            "PP.line" if count & 1 else "PP.cross",
            cell=board.geometry.cell(lowest(pocket & board.geometry.touched(1 << edge))),
            size=_count("cells", pocket.bit_count()),
            lines=_count("lines", count),
            edge=edge_name(board.geometry, edge),
        )
        return Reason(border.facts(board), message, pocket)


def _pocket(board: Board, cells: int, ways: int) -> int:
    """The cells that these ways reach, or 0 if they are too many."""
    while cells.bit_count() <= LARGEST_POCKET:
        grown = cells | board.geometry.touched(board.geometry.around(cells) & ways)
        if grown == cells:
            return cells
        cells = grown
    return 0
