"""A pattern as a few facts about cells and edges, and the text picture that shows them."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from ...model.errors import ParseError
from ...model.places import Cell, Edge
from .conditions import Turn

# Every cell must be within the board's padding of some cell near the middle.
LARGEST_SIDE = 7
# As for any step.
MOST_LINES = 8

Kind = Literal["W", "B", "line", "shut", "border", "joined", "draw", "cross"]

_CELL = re.compile(r"[.WB#]")
_ACROSS: dict[str, Kind] = {"-": "line", "x": "shut", "+": "draw", "!": "cross"}
_DOWN: dict[str, Kind] = {"|": "line", "x": "shut", "+": "draw", "!": "cross"}
_STRAY = re.compile(r"[^.WB#|x+! -]")


class Fact(NamedTuple):
    """A pearl on one cell, or something true of two.

    `draw` and `cross` are the marks that follow. `border` has a cell on the board and then its neighbour off
    it. `joined` has the two ends of one drawn path; a pattern cannot say that, but a report can.
    """

    kind: Kind
    cells: tuple[Cell, ...]

    @property
    def edge(self) -> Edge:
        return self.cells[0], self.cells[-1]

    @property
    def follows(self) -> bool:
        return self.kind in ("draw", "cross")


Diagram: TypeAlias = tuple[Fact, ...]


class Box(NamedTuple):
    """A rectangle of cells. `bottom` and `right` are inside it."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def around(cls, facts: Iterable[Fact]) -> "Box":
        rows, columns = zip(*(cell for fact in facts for cell in fact.cells), strict=True)
        return cls(min(rows), min(columns), max(rows), max(columns))

    @property
    def longer_side(self) -> int:
        return max(self.bottom - self.top, self.right - self.left) + 1

    def grown(self, margin: int) -> "Box":
        return Box(self.top - margin, self.left - margin, self.bottom + margin, self.right + margin)

    def holds(self, cell: Cell) -> bool:
        return self.top <= cell[0] <= self.bottom and self.left <= cell[1] <= self.right

    def cells(self) -> list[Cell]:
        return [(r, c) for r in range(self.top, self.bottom + 1) for c in range(self.left, self.right + 1)]


def moved(facts: Iterable[Fact], move: Turn) -> Diagram:
    def placed(fact: Fact) -> Fact:
        cells = [move(cell) for cell in fact.cells]
        return Fact(fact.kind, tuple(cells if fact.kind == "border" else sorted(cells)))

    return tuple(sorted(map(placed, facts)))


def counted_from(facts: Iterable[Fact], origin: Cell) -> Diagram:
    return moved(facts, lambda cell: (cell[0] - origin[0], cell[1] - origin[1]))


def is_beyond(facts: Iterable[Fact], cell: Cell) -> bool:
    """Whether the facts' border leaves this cell off the board."""
    borders = (fact.edge for fact in facts if fact.kind == "border")
    return any(
        (cell[0] - r) * (far_r - r) + (cell[1] - c) * (far_c - c) > 0 for (r, c), (far_r, far_c) in borders
    )


def draw(facts: Diagram) -> str:
    """The picture, spaced as a grid prints. The two ends of a path share a small letter."""
    box = Box.around(facts)
    height, width = box.bottom - box.top + 1, box.right - box.left + 1
    facts = counted_from(facts, (box.top, box.left))
    canvas = [[" "] * (4 * width) for _ in range(2 * height - 1)]
    for row in range(height):
        canvas[2 * row][::4] = ["#" if is_beyond(facts, (row, column)) else "." for column in range(width)]
    across = {"line": "---", "shut": " x ", "draw": " + ", "cross": " ! "}
    for fact in facts:
        (row, column), (other_row, _) = fact.edge
        if fact.kind in ("W", "B"):
            canvas[2 * row][4 * column] = fact.kind
        elif fact.kind in across and row == other_row:
            canvas[2 * row][4 * column + 1 : 4 * column + 4] = across[fact.kind]
        elif fact.kind in across:
            canvas[2 * row + 1][4 * column] = across[fact.kind][1].replace("-", "|")
    for number, fact in enumerate(fact for fact in facts if fact.kind == "joined"):
        for row, column in fact.cells:
            on_a_pearl = canvas[2 * row][4 * column] != "."
            canvas[2 * row][4 * column + on_a_pearl] = chr(ord("a") + number)
    return "\n".join("".join(letters).rstrip() for letters in canvas)


def read(picture: str) -> Diagram:
    """The facts of a picture, counted from its top left fact. An error has the line within the picture."""
    reader = _Reader()
    for number, text in enumerate(picture.split("\n"), 1):
        try:
            reader.read(text.rstrip(), number)
        except ParseError as error:
            raise ParseError(error.reason, line=error.line or number) from None
    facts = reader.finished()
    return counted_from(facts, Box.around(facts)[:2])


class _Reader:
    def __init__(self) -> None:
        self._rows: list[str] = []
        self._numbers: list[int] = []
        self._columns: list[int] = []
        # Each fact, with the line that it is on.
        self._facts: dict[Fact, int] = {}
        self._edges_above: int | None = None

    def read(self, text: str, number: int) -> None:
        if stray := _STRAY.search(text):
            raise ParseError(
                f"{stray[0]!r} in column {stray.end()} is not a cell (. W B #), a mark on the board (- | x) "
                "or a mark that follows (+ !)"
            )
        if _CELL.search(text):
            self._cells(text, number)
        elif text:
            self._edges(text, number)

    def _cells(self, text: str, number: int) -> None:
        columns, row = [found.start() for found in _CELL.finditer(text)], len(self._rows)
        if max(len(columns), row + 1) > LARGEST_SIDE:
            raise ParseError(f"a pattern is limited to {LARGEST_SIDE}x{LARGEST_SIDE} cells")
        if self._rows and columns != self._columns:
            raise ParseError(f"the cells of this row are not under the {len(self._columns)} of the row above")
        if text[: columns[0]].strip() or text[columns[-1] + 1 :]:
            raise ParseError("a mark needs a cell on both sides; add a . beyond it")
        self._rows.append("".join(text[place] for place in columns))
        self._numbers.append(number)
        self._columns, self._edges_above = columns, None
        for column, symbol in enumerate(self._rows[-1]):
            if symbol in "WB":
                self._facts[Fact("W" if symbol == "W" else "B", ((row, column),))] = number
        for column, (start, end) in enumerate(pairwise(columns)):
            if between := text[start + 1 : end].strip():
                if len(set(between)) > 1 or between[0] not in _ACROSS:
                    raise ParseError(f"{between!r:.20} between two cells of a row is not one of - x + !")
                self._facts[Fact(_ACROSS[between[0]], ((row, column), (row, column + 1)))] = number

    def _edges(self, text: str, number: int) -> None:
        if not self._rows or self._edges_above:
            raise ParseError("a row of marks needs a row of cells above it")
        self._edges_above, row = number, len(self._rows)
        for found in re.finditer(r"\S", text):
            if found.start() not in self._columns or found[0] not in _DOWN:
                raise ParseError(f"{found[0]!r} in column {found.end()} is not one of | x + ! under a cell")
            column = self._columns.index(found.start())
            self._facts[Fact(_DOWN[found[0]], ((row - 1, column), (row, column)))] = number

    def finished(self) -> list[Fact]:
        if self._edges_above:
            raise ParseError("a row of marks needs a row of cells below it", line=self._edges_above)
        if not any(fact.follows for fact in self._facts):
            reason = "the picture has no mark that follows: + draws a line, and ! crosses an edge out"
            raise ParseError(reason, line=self._numbers[0] if self._numbers else None)
        if extra := [number for fact, number in self._facts.items() if fact.kind == "draw"][MOST_LINES:]:
            raise ParseError(f"a pattern draws at most {MOST_LINES} lines", line=extra[0])
        for fact, number in self._facts.items():
            if any(self._rows[row][column] == "#" for row, column in fact.cells):
                raise ParseError("a mark cannot touch a # cell, which is off the board", line=number)
        borders = list(self._borders(min(self._facts).cells[0]))
        for row, text in enumerate(self._rows):
            if any((symbol == "#") != is_beyond(borders, (row, n)) for n, symbol in enumerate(text)):
                reason = "# cells must fill one outer row, one outer column, or one of each"
                raise ParseError(reason, line=self._numbers[row])
        return [*self._facts, *borders]

    def _borders(self, beside: Cell) -> Iterator[Fact]:
        rows, (row, column) = self._rows, beside
        height, width = len(rows), len(rows[0])
        if set(rows[0]) == {"#"}:
            yield Fact("border", ((1, column), (0, column)))
        elif set(rows[-1]) == {"#"}:
            yield Fact("border", ((height - 2, column), (height - 1, column)))
        if {text[0] for text in rows} == {"#"}:
            yield Fact("border", ((row, 1), (row, 0)))
        elif {text[-1] for text in rows} == {"#"}:
            yield Fact("border", ((row, width - 2), (row, width - 1)))
