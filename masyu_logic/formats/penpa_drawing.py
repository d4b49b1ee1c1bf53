"""A Penpa+ drawing as a position. Penpa stores no rules, so anything but pearls and lines is refused."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from ..model.grid import Grid
from ..model.places import Cell, Edge, cell_name
from .reader import check_size, shown

Layer = dict[str, Any]

_CROSS = 98
_PEARLS = {1: "W", 8: "W", 2: "B"}
_OTHER_CIRCLES = {0: "double", 3: "grey", 5: "grey", 9: "grey", 4: "dashed"}
_OWN_COLOUR = {
    "W": re.compile(r"#fff(fff)?|white|rgba?\(255,255,255(,1)?\)"),
    "B": re.compile(r"#000(000)?|black|rgba?\(0,0,0(,1)?\)"),
}
# Erased grid lines only change the look; the others are read.
_UNDERSTOOD = ("symbol", "line", "lineE", "deletelineE")
_CONTENTS = {
    "number": "numbers",
    "numberS": "numbers",
    "surface": "shading",
    "wall": "walls",
    "cage": "cages",
    "killercages": "cages",
    "freeline": "free lines",
    "freelineE": "free lines",
}
# A point's index is a cell's, plus a multiple of the canvas's size that says what part of the cell it is.
_CENTRE, _LOWER_RIGHT_CORNER, _EDGE_BELOW, _EDGE_RIGHT = range(4)


class View(NamedTuple):
    """How the screen shows the stored board."""

    quarter_turns: int
    mirrored: bool
    flipped: bool


class Canvas(NamedTuple):
    """Where the board lies among Penpa's numbered points."""

    stride: int
    size: int
    top: int
    left: int
    width: int
    height: int
    view: View

    def point(self, index: str) -> tuple[int, Cell]:
        """The part of a cell that an index names, and the cell, which may be off the board."""
        if not re.fullmatch("[0-9]{1,9}", index):
            raise ValueError(f"the Penpa+ drawing has something off the cells, at {shown(index)}")
        part, rest = divmod(int(index), self.size)
        return part, (rest // self.stride - self.top, rest % self.stride - self.left)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def on_screen(self, cell: Cell) -> Cell:
        (row, column), width, height = cell, self.width, self.height
        for _ in range(self.view.quarter_turns):
            row, column, width, height = column, height - 1 - row, height, width
        return (
            height - 1 - row if self.view.flipped else row,
            width - 1 - column if self.view.mirrored else column,
        )

    def name(self, cell: Cell) -> str:
        return cell_name(self.on_screen(cell))


def canvas(columns: int, rows: int, cell_steps: list[int], view: View) -> Canvas:
    """The board is the cells listed, whatever the margins say, because cells can be added and removed."""
    if min(columns, rows) < 1 or not cell_steps or not all(isinstance(step, int) for step in cell_steps):
        raise ValueError("the Penpa+ data is damaged: it lists no cells")
    stride = columns + 4
    cells = {divmod(index, stride) for index in accumulate(cell_steps)}
    used_rows, used_columns = zip(*cells, strict=True)
    top, left = min(used_rows), min(used_columns)
    width, height = max(used_columns) - left + 1, max(used_rows) - top + 1
    check_size(width, height)
    if len(cells) != width * height:
        raise ValueError("the Penpa+ board is not a full rectangle: it has cells removed (a variant)")
    return Canvas(stride, stride * (rows + 4), top, left, width, height, view)


def foreign_contents(question: Layer) -> str:
    """What the puzzle holds that Masyu has no use for, in words; empty if nothing."""
    kinds = (key for key, held in question.items() if held and not key.startswith("command_"))
    names = sorted({_CONTENTS.get(kind, "other shapes") for kind in kinds if kind not in _UNDERSTOOD})
    return " and ".join(names + ([] if question.get("symbol") else ["no pearls"]))


def grid(board: Canvas, question: Layer, answer: Layer, colours: Layer) -> Grid:
    if contents := foreign_contents(question):
        raise ValueError(f"not Masyu, or a variant: the Penpa+ puzzle has {contents}")
    if not all(_is_frame(board, key) for key in question.get("lineE", {})):
        raise ValueError("not Masyu, or a variant: the Penpa+ puzzle has walls between cells")
    width, height = (
        (board.height, board.width) if board.view.quarter_turns % 2 else (board.width, board.height)
    )
    rows = [["."] * width for _ in range(height)]
    for index, symbol in question["symbol"].items():
        part, cell = board.point(index)
        if part != _CENTRE or not board.holds(cell):
            raise ValueError("not Masyu, or a variant: the Penpa+ puzzle has a symbol off the cells")
        row, column = board.on_screen(cell)
        rows[row][column] = _pearl(symbol, colours.get("symbol", {}).get(index), board.name(cell))
    marks = [*_marks(board, question), *_marks(board, answer)]
    lines = [edge for edge, is_line in marks if is_line]
    return Grid(["".join(row) for row in rows], lines, [edge for edge, is_line in marks if not is_line])


def _pearl(symbol: list[Any], colour: object, place: str) -> str:
    style, shape = symbol[:2]
    if not shape.startswith("circle_"):
        raise ValueError(f"not Masyu, or a variant: the symbol at {place} is {shown(shape)}, not a pearl")
    if style not in _PEARLS:
        kind = _OTHER_CIRCLES.get(style, "coloured")
        raise ValueError(f"{kind} circle at {place}: a variant, as Masyu's pearls are white or black")
    if colour and not _OWN_COLOUR[_PEARLS[style]].fullmatch(str(colour).lower().replace(" ", "")):
        raise ValueError(f"the circle at {place} is repainted in a custom colour (a variant?)")
    return _PEARLS[style]


def _is_frame(board: Canvas, key: str) -> bool:
    points = [board.point(index) for index in key.split(",")]
    rows, columns = ({cell[axis] for _, cell in points} for axis in (0, 1))
    on_outline = rows in ({-1}, {board.height - 1}) or columns in ({-1}, {board.width - 1})
    return on_outline and all(part == _LOWER_RIGHT_CORNER for part, _ in points)


def _marks(board: Canvas, layer: Layer) -> Iterator[tuple[Edge, bool]]:
    """Each marked edge as the screen shows it, and whether its mark is a line."""
    for key, style in layer.get("line", {}).items():
        (part, a), *others = map(board.point, key.split(","))
        if style == _CROSS and not others and part in (_EDGE_BELOW, _EDGE_RIGHT):
            b = (a[0] + 1, a[1]) if part == _EDGE_BELOW else (a[0], a[1] + 1)
            # A cross on the outer border says nothing.
            if board.holds(a) and board.holds(b):
                yield (board.on_screen(a), board.on_screen(b)), False
            continue
        other_part, b = others[0] if len(others) == 1 else (None, a)
        joins_cells = part == other_part == _CENTRE and board.holds(a) and board.holds(b)
        if not joins_cells or abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1:
            where = f"at {board.name(a)}" if board.holds(a) else "outside the board"
            raise ValueError(f"a line {where} does not join two neighbouring cells")
        yield (board.on_screen(a), board.on_screen(b)), True
