"""Rules that are a few local cases, each valid under all eight symmetries."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial, reduce
from itertools import combinations
from operator import or_
from typing import ClassVar, NamedTuple

from ...board.position import Board, Facts
from ...board.steps import Reason, Step, edge_name
from ...model.geometry import Geometry, bits, lowest
from ...model.grid import Grid
from ...model.message import Argument, Message, fields_of
from ...model.places import DIRECTIONS, Cell, Edge
from ..rule import BoardRule, Reach
from .compiler import Locator, Scanner, compile_locator, compile_scanner
from .conditions import DOWN, HERE, LEFT, RIGHT, Condition, Turn, cite

TURNS: list[Turn] = [
    lambda c: c, lambda c: (c[1], -c[0]), lambda c: (-c[0], -c[1]), lambda c: (-c[1], c[0]),
    lambda c: (-c[0], c[1]), lambda c: (c[1], c[0]), lambda c: (c[0], -c[1]), lambda c: (-c[1], -c[0]),
]  # fmt: skip


class Case:
    """When a pattern fires, what it marks, and the key of its sentence.

    `when` is parts joined by ``&``, and holds only where the focus is on the board.

    The sentence may name `cell` (the focus) and any of `cells`. It may also use the case's own directions,
    which turn with it: `way` and `side` for its right, `back` and `other_side` for its left, and the axes
    `along` and `across`. `blocker` names the border, cross, line or black pearl that is in the way.
    """

    def __init__(
        self,
        key: str,
        when: Condition,
        lines: Iterable[Edge] = (),
        crosses: Iterable[Edge] = (),
        cells: Mapping[str, Cell] | None = None,
        turn: Turn = TURNS[0],
    ) -> None:
        assert when.kind == "all", "write each alternative as a case of its own"
        self.key, self.when, self.turn = key, when.turned(turn), turn
        self.lines, self.crosses = _turned(lines, turn), _turned(crosses, turn)
        self.cells = {name: turn(cell) for name, cell in {"cell": HERE, **(cells or {})}.items()}

    def images(self) -> list["Case"]:
        """The case in each orientation that differs."""
        distinct: dict[object, Case] = {}
        for turn in TURNS:
            image = type(self)(self.key, self.when, self.lines, self.crosses, self.cells, turn)
            distinct.setdefault((image.when.normal(), image.lines, image.crosses), image)
        return list(distinct.values())

    def reason(self, board: Board, focus: int) -> Reason:
        geometry = board.geometry
        masks, shift = _masks(self, geometry), focus - geometry.origin
        found = cite(self._varying, board, focus)
        assert found is not None, "the compiled pattern and the written one disagree"
        pearls, lines = masks.pearls << shift, masks.cited_lines << shift
        facts = Facts(found.pearls | pearls, found.lines | lines, found.crosses)
        row, column = geometry.cell(focus)
        args: list[tuple[str, Argument]] = []
        for name, value in self._fields:
            if isinstance(value, tuple):
                args.append((name, (row + value[0], column + value[1])))
            else:
                args.append((name, value or _blocker(board, focus, facts)))
        return Reason(facts, Message(self.key, tuple(args)))

    @cached_property
    def _varying(self) -> Condition:
        """The condition, less the parts that `_masks` cites and those that are never premises."""
        settled = ("white", "black", "line", "open", "plain", "given")
        return Condition("all", (), tuple(part for part in self.when.parts if part.kind not in settled))

    @cached_property
    def _fields(self) -> list[tuple[str, Cell | Message | None]]:
        """The sentence's fields, each with its offset or direction. The blocker has neither."""
        return [
            (name, None if name == "blocker" else self.cells.get(name) or _direction(name, self.turn))
            for name in fields_of(self.key)
        ]

    def step(self, rule: BoardRule, board: Board, focus: int) -> Step:
        masks, shift = _masks(self, board.geometry), focus - board.geometry.origin
        lines, crosses = masks.lines << shift & board.open, masks.crosses << shift & board.open
        return Step(rule, focus, lines, crosses, partial(self.reason, board, focus))


class _Masks(NamedTuple):
    """A case's marks, and the pearls and lines that it always cites, with its focus on the top left cell."""

    lines: int
    crosses: int
    pearls: int
    cited_lines: int


@lru_cache(maxsize=2048)
def _masks(case: Case, geometry: Geometry) -> _Masks:
    pearls = [part.cells[0] for part in case.when.parts if part.kind in ("white", "black")]
    cited = [(part.cells[0], part.cells[1]) for part in case.when.parts if part.kind == "line"]
    edges = geometry.edge_mask
    return _Masks(edges(case.lines), edges(case.crosses), geometry.cell_mask(pearls), edges(cited))


def _blocker(board: Board, focus: int, facts: Facts) -> Message:
    """What stands in a pearl's way, read from the premises that are not the pattern's own pearls."""
    geometry = board.geometry
    if facts.crosses:
        return Message.of("blocker.cross", edge=edge_name(geometry, lowest(facts.crosses)))
    if full := geometry.degrees(facts.lines)[1]:
        return Message.of("blocker.full", cell=geometry.cell(lowest(full)))
    if facts.lines:
        return Message.of("blocker.line", edge=edge_name(geometry, lowest(facts.lines)))
    if other := facts.pearls & board.black & ~(1 << focus):
        return Message.of("blocker.black", cell=geometry.cell(lowest(other)))
    return Message("blocker.border")


def _turned(edges: Iterable[Edge], turn: Turn) -> tuple[Edge, ...]:
    return tuple(sorted((min(turn(a), turn(b)), max(turn(a), turn(b))) for a, b in edges))


def _direction(field: str, turn: Turn) -> Message:
    if field in ("along", "across"):
        level = turn(RIGHT if field == "along" else DOWN)[0] == 0
        return Message("axis.horizontal" if level else "axis.vertical")
    way = DIRECTIONS[turn({"way": RIGHT, "side": RIGHT, "back": LEFT, "other_side": LEFT}[field])]
    return Message(f"side.{way}" if field.endswith("side") else f"way.{way}")


@cache
def oriented(cases: tuple[Case, ...]) -> tuple[Case, ...]:
    return tuple(image for case in cases for image in case.images())


def radius(cases: tuple[Case, ...]) -> int:
    """The most steps between two marks that one of these cases reads."""

    def places(condition: Condition) -> list[tuple[Cell, ...]]:
        own = [condition.cells] if condition.kind in ("line", "shut", "open", "end") else []
        return own + [place for part in condition.parts for place in places(part)]

    gaps = (
        min(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a in one for b in other)
        for case in cases
        for one, other in combinations(set(places(case.when)), 2)
    )
    return max(gaps, default=0)


@cache
def locator(cases: tuple[Case, ...]) -> Locator:
    return compile_locator(oriented(cases))


class PatternRule(BoardRule):
    reach = Reach.LOCAL
    cases: ClassVar[tuple[Case, ...]]

    def scan(self, board: Board) -> tuple[int, int]:
        lines, crosses, _ = _scanner(self.cases)(board)
        return lines, crosses

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        seen = set()
        for case, foci in zip(oriented(self.cases), locator(self.cases)(board, wanted), strict=True):
            if foci:
                for focus in bits(foci):
                    step = case.step(self, board, focus)
                    if (step.lines, step.crosses) not in seen:
                        seen.add((step.lines, step.crosses))
                        yield step


def marked_by(rules: Iterable[PatternRule], grid: Grid) -> list[int]:
    """The edges that each of these patterns marks in a position."""
    board = Board.of(grid)
    return [or_(*rule.scan(board)) for rule in rules]


class Patterns:
    """Several pattern rules compiled as one, to find the nearest of their steps in one pass."""

    def __init__(self, rules: Sequence[PatternRule]) -> None:
        self._cases = [(rule, case) for rule in rules for case in oriented(rule.cases)]
        self._locate = compile_locator([case for _, case in self._cases])

    def nearest(self, board: Board, near: int) -> Step | None:
        """Of steps equally close to these cells, the first rule's."""
        found = self._locate(board, board.open)
        if not (hits := [*filter(None, found)]):
            return None
        foci = reduce(or_, hits)
        while not near & foci:
            near = board.geometry.widened(near)
        own = next(filter(near.__and__, hits))
        # Of cases with equal foci, `index` finds the first, as `next` did.
        rule, case = self._cases[found.index(own)]
        return case.step(rule, board, lowest(own & near))


@cache
def _scanner(cases: tuple[Case, ...]) -> Scanner:
    return compile_scanner(oriented(cases))
