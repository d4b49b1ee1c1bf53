"""Rules that are a few local cases, each valid under all eight symmetries."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from string import Formatter
from typing import ClassVar

from ...board.position import Board
from ...board.steps import Reason, Step
from ...model.geometry import Geometry, bits
from ...model.message import Argument, Message, wording
from ...model.places import DIRECTIONS, Cell, Edge
from ..rule import BoardRule
from .compiler import Locator, Scanner, compile_locator, compile_scanner
from .conditions import DOWN, HERE, LEFT, RIGHT, Condition, Turn, cite

_TURNS: list[Turn] = [
    lambda c: c, lambda c: (c[1], -c[0]), lambda c: (-c[0], -c[1]), lambda c: (-c[1], c[0]),
    lambda c: (-c[0], c[1]), lambda c: (c[1], c[0]), lambda c: (c[0], -c[1]), lambda c: (-c[1], -c[0]),
]  # fmt: skip


class Case:
    """When a pattern fires, what it marks, and the key of its sentence.

    The sentence may name `cell` (the focus) and any of `cells`. It may also use the case's own directions,
    which turn with it: `way` and `side` for its right, `back` and `other_side` for its left, and the axes
    `along` and `across`.
    """

    def __init__(
        self,
        key: str,
        when: Condition,
        lines: Iterable[Edge] = (),
        crosses: Iterable[Edge] = (),
        cells: Mapping[str, Cell] | None = None,
        turn: Turn = _TURNS[0],
    ) -> None:
        self.key, self.when, self.turn = key, when.turned(turn), turn
        self.lines, self.crosses = _turned(lines, turn), _turned(crosses, turn)
        self.cells = {name: turn(cell) for name, cell in {"cell": HERE, **(cells or {})}.items()}

    def images(self) -> list["Case"]:
        """The case in each orientation that differs."""
        distinct: dict[object, Case] = {}
        for turn in _TURNS:
            image = Case(self.key, self.when, self.lines, self.crosses, self.cells, turn)
            distinct.setdefault((image.when.normal(), image.lines, image.crosses), image)
        return list(distinct.values())

    def reason(self, board: Board, focus: int) -> Reason:
        facts = cite(self.when, board, focus)
        assert facts is not None, "the compiled pattern and the written one disagree"
        row, column = board.geometry.cell(focus)
        args: list[tuple[str, Argument]] = [
            (name, (row + self.cells[name][0], column + self.cells[name][1]))
            if name in self.cells
            else (name, _direction(name, self.turn))
            for name in _fields(self.key)
        ]
        return Reason(facts, Message(self.key, tuple(args)))


def _turned(edges: Iterable[Edge], turn: Turn) -> tuple[Edge, ...]:
    return tuple(sorted((min(turn(a), turn(b)), max(turn(a), turn(b))) for a, b in edges))


@cache
def _fields(key: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for _, name, _, _ in Formatter().parse(wording()[key]) if name))


@cache
def _direction(field: str, turn: Turn) -> Message:
    if field in ("along", "across"):
        level = turn(RIGHT if field == "along" else DOWN)[0] == 0
        return Message("axis.horizontal" if level else "axis.vertical")
    way = DIRECTIONS[turn({"way": RIGHT, "side": RIGHT, "back": LEFT, "other_side": LEFT}[field])]
    return Message(f"side.{way}" if field.endswith("side") else f"way.{way}")


@cache
def oriented(cases: tuple[Case, ...]) -> tuple[Case, ...]:
    return tuple(image for case in cases for image in case.images())


@cache
def locator(cases: tuple[Case, ...]) -> Locator:
    return compile_locator(oriented(cases))


class PatternRule(BoardRule):
    cases: ClassVar[tuple[Case, ...]]

    def scan(self, board: Board) -> tuple[int, int]:
        lines, crosses, _ = _scanner(self.cases)(board)
        return lines, crosses

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        geometry, seen = board.geometry, set()
        for case, foci in zip(oriented(self.cases), locator(self.cases)(board, wanted), strict=True):
            for focus in bits(foci):
                lines = _placed(case.lines, geometry, focus) & board.open
                crosses = _placed(case.crosses, geometry, focus) & board.open
                if (lines, crosses) not in seen:
                    seen.add((lines, crosses))
                    yield Step(self, focus, lines, crosses, partial(case.reason, board, focus))


@cache
def _scanner(cases: tuple[Case, ...]) -> Scanner:
    return compile_scanner(oriented(cases))


def _placed(edges: tuple[Edge, ...], geometry: Geometry, focus: int) -> int:
    mask = 0
    for (row, column), (other_row, _) in edges:
        mask |= 1 << (focus + row * geometry.stride + column + (0 if row == other_row else geometry.span))
    return mask
