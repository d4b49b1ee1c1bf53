"""Turns patterns into straight-line Python that tests every cell at once.

Walking a pattern's tree for each test costs several times more than the shifts themselves, and a what-if
search runs these tests thousands of times. The source is made of this file's own words and of whole-number
offsets, so no text from a user's pattern can reach it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from ...board.position import Board
from ...model.geometry import REACH
from ...model.places import Cell, Edge
from .conditions import Condition

# New lines, new crosses, and the cells where a case with no marks (a contradiction) holds.
Scanner = Callable[[Board], tuple[int, int, int]]
# For each case, the cells where it holds and would mark one of the given edges.
Locator = Callable[[Board, int], list[int]]


class Pattern(Protocol):
    when: Condition
    lines: tuple[Edge, ...]
    crosses: tuple[Edge, ...]


_PLANES = {
    "white": "board.white",
    "black": "board.black",
    "plain": "geometry.cells ^ board.pearls",
    "on_board": "geometry.cells",
    "off_board": "plane ^ geometry.cells",
    "end": "board.visited ^ board.full",
    "line_h": "board.lines & plane",
    "line_v": "board.lines >> span",
    "open_h": "board.open & plane",
    "open_v": "board.open >> span",
    "shut_h": "plane ^ (board.lines | board.open) & plane",
    "shut_v": "plane ^ (board.lines | board.open) >> span",
    "wanted_h": "wanted & plane",
    "wanted_v": "wanted >> span",
}


def compile_scanner(cases: Sequence[Pattern]) -> Scanner:
    source = _Source(cases)
    body = ["lines_h = lines_v = crosses_h = crosses_v = broken = 0"]
    for case in cases:
        marks = [
            f"{kind}_{_axis(edge)} |= {source.shifted('hit', (-edge[0][0], -edge[0][1]))}"
            for kind, edges in (("lines", case.lines), ("crosses", case.crosses))
            for edge in edges
        ]
        body.append(f"if {source.test(case.when)}: {'; '.join(marks) or 'broken |= hit'}")
    body += [f"{kind} = ({kind}_h | {kind}_v << span) & board.open" for kind in ("lines", "crosses")]
    body.append("return lines, crosses, broken")
    scanner: Scanner = source.function("board", body)
    return scanner


def compile_locator(cases: Sequence[Pattern]) -> Locator:
    source = _Source(cases)
    tests = []
    for case in cases:
        marks = [source.plane(f"wanted_{_axis(edge)}", edge[0]) for edge in case.lines + case.crosses]
        tests.append(source.test(case.when) + (f" and hit & ({' | '.join(marks)})" if marks else ""))
    locator: Locator = source.function("board, wanted", [f"return [{', '.join(tests)}]"])
    return locator


def _axis(edge: Sequence[Cell]) -> str:
    return "h" if edge[0][0] == edge[1][0] else "v"


class _Source:
    """The text of one function, with each repeated expression computed once at its top."""

    def __init__(self, cases: Sequence[Pattern]) -> None:
        self._names: dict[str, str] = {}
        self._uses: Counter[Condition] = Counter()
        for case in cases:
            self._count(case.when)

    def _count(self, condition: Condition) -> None:
        self._uses[condition.normal()] += 1
        for part in condition.parts:
            self._count(part)

    def _named(self, expression: str) -> str:
        return self._names.setdefault(expression, f"v{len(self._names)}")

    def shifted(self, name: str, cell: Cell) -> str:
        """The mask that has, at each cell, the bit that `name` has at this offset from it."""
        if not all(type(offset) is int and abs(offset) <= REACH for offset in cell):
            raise ValueError("a pattern's offsets are whole numbers within the board's padding")
        row, column = max(cell, (-cell[0], -cell[1]))
        distance = self._named(f"{row} * stride + {column}") if row else column
        return f"({name} {'>>' if cell > (0, 0) else '<<'} {distance})" if distance else name

    def plane(self, name: str, cell: Cell) -> str:
        return self.shifted(self._named(_PLANES[name]), cell)

    def _expression(self, condition: Condition) -> str:
        if condition.parts:
            parts = map(self._expression, condition.parts)
            text = f"({(' | ' if condition.kind == 'any' else ' & ').join(sorted(parts))})"
        else:
            suffix = f"_{_axis(condition.cells)}" if len(condition.cells) == 2 else ""
            text = self.plane(condition.kind + suffix, condition.cells[0])
        return self._named(text) if self._uses[condition.normal()] > 1 and "(" in text else text

    def test(self, condition: Condition) -> str:
        """Leaves the cells where the condition holds in `hit`, and gives up as soon as there are none."""
        first, second, *rest = map(self._expression, condition.parts)
        return " and ".join([f"(hit := {first} & {second})", *(f"(hit := hit & {part})" for part in rest)])

    def function(self, parameters: str, body: list[str]) -> Any:
        start = [
            "geometry = board.geometry",
            "plane, span, stride = geometry.plane, geometry.span, geometry.stride",
        ]
        shared = [f"{name} = {expression}" for expression, name in self._names.items()]
        scope: dict[str, Any] = {}
        text = "\n    ".join([f"def patterns({parameters}):", *start, *shared, *body])
        exec(compile(text, "<compiled patterns>", "exec"), scope)
        return scope["patterns"]
