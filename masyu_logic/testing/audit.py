"""Whether one deduction is a proof."""

from collections.abc import Iterable
from typing import NamedTuple

from ..model.deduction import Deduction
from ..model.grid import Grid
from ..model.marks import Premises
from ..model.places import Edge, cell_name
from .judge import Judge


class Flaw(NamedTuple):
    """What is wrong with a deduction, and perhaps a solved grid of its premises that shows it."""

    deduction: Deduction
    fault: str
    loop: Grid | None = None


def _name(edge: Edge) -> str:
    return "-".join(map(cell_name, edge))


def _on_board(grid: Grid, edges: Iterable[Edge]) -> list[Edge]:
    return [edge for edge in edges if all(0 <= r < grid.height and 0 <= c < grid.width for r, c in edge)]


def new_marks(grid: Grid, deduction: Deduction) -> tuple[list[Edge], list[Edge]]:
    """Its lines and crosses, less those that the engine ignores: off the board, or already made."""
    lines = [edge for edge in _on_board(grid, deduction.lines) if not grid.is_line(*edge)]
    return lines, [edge for edge in _on_board(grid, deduction.crosses) if not grid.is_cross(*edge)]


class Auditor:
    def __init__(self) -> None:
        self._judges: dict[tuple[int, int], Judge] = {}

    def close(self) -> None:
        for judge in self._judges.values():
            judge.close()

    def flaw(self, grid: Grid, deduction: Deduction) -> Flaw | None:
        return self._flaw(grid, deduction, set(grid.lines), set(grid.crosses))

    def _flaw(self, grid: Grid, deduction: Deduction, lines: set[Edge], crosses: set[Edge]) -> Flaw | None:
        """`lines` and `crosses` are the marks so far. Inside a what-if, an edge may be among both."""
        because = deduction.because
        if absent := _absent(grid, because, lines, crosses):
            return Flaw(deduction, f"it cites {absent}, which is not on the board")
        drawn, crossed = new_marks(grid, deduction)
        for edge in drawn:
            if loop := self.loop(grid, because | Premises(crosses=[edge])):
                loop = loop if edge in because.crosses else loop.without_mark(*edge)
                return Flaw(
                    deduction, f"it draws {_name(edge)}, but a loop that fits its premises does not", loop
                )
        for edge in crossed:
            if loop := self.loop(grid, because | Premises(lines=[edge])):
                return Flaw(
                    deduction, f"it crosses {_name(edge)}, but a loop that fits its premises uses it", loop
                )
        return self._flaw_in_chain(grid, deduction) if deduction.assume else None

    def _flaw_in_chain(self, grid: Grid, what_if: Deduction) -> Flaw | None:
        """A right conclusion is not enough: each link must follow, and the end must be impossible."""
        assume, end = what_if.assume, what_if.contradiction
        if not (assume and end):
            return Flaw(what_if, "it supposes something, but reaches no contradiction")
        lines, crosses = {*what_if.because.lines, *assume.lines}, {*what_if.because.crosses, *assume.crosses}
        for number, link in enumerate(what_if.chain, 1):
            if flaw := self._flaw(grid, link, lines, crosses):
                return Flaw(
                    what_if, f"at link {number} ({link.technique}) of its chain, {flaw.fault}", flaw.loop
                )
            lines, crosses = lines | {*link.lines}, crosses | {*link.crosses}
        if absent := _absent(grid, end.because, lines, crosses):
            return Flaw(what_if, f"its contradiction cites {absent}, which the chain does not give")
        if loop := self.loop(grid, end.because):
            return Flaw(what_if, "its contradiction is none, as a loop fits those facts", loop)
        return None

    def loop(self, grid: Grid, facts: Premises) -> Grid | None:
        """A solved grid of these facts alone, on a board of this one's size."""
        size = grid.width, grid.height
        if size not in self._judges:
            self._judges[size] = Judge(*size)
        pearls = {cell: grid.pearl(cell) or "." for cell in facts.pearls}
        loop = self._judges[size].loop(pearls, facts.lines, facts.crosses)
        if loop is None:
            return None
        rows = ["".join(pearls.get((r, c), ".") for c in range(grid.width)) for r in range(grid.height)]
        return Grid(rows, loop, facts.crosses)


def _absent(grid: Grid, because: Premises, lines: set[Edge], crosses: set[Edge]) -> str | None:
    missing = [
        *(f"a pearl at {cell_name(cell)}" for cell in because.pearls if not grid.pearl(cell)),
        *(f"the line {_name(edge)}" for edge in because.lines if edge not in lines),
        *(f"the cross {_name(edge)}" for edge in because.crosses if edge not in crosses),
    ]
    return missing[0] if missing else None
