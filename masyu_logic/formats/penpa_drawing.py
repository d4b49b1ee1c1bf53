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
_PEARLS = {1: "W", 6: "W", 8: "W", 2: "B"}
_SMALL_CIRCLES = {"circle_S", "circle_SS"}
_POINTER = re.compile("arrow|tri|inequality")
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

    def surrounds(self, index: object) -> bool:
        """Whether a point is inside the board's outline, and not on it."""
        part, (row, column) = self.point(str(index))
        if part > _EDGE_RIGHT:
            # Small numbers have four places in each cell, in two further ranges of indexes.
            return self.holds(self.point(str((int(str(index)) // 4) % self.size))[1])
        below, right = part in (_LOWER_RIGHT_CORNER, _EDGE_BELOW), part in (_LOWER_RIGHT_CORNER, _EDGE_RIGHT)
        return self.holds((row, column)) and self.holds((row + below, column + right))

    def on_screen(self, cell: Cell) -> Cell:
        (row, column), width, height = cell, self.width, self.height
        for _ in range(self.view.quarter_turns):
            row, column, width, height = column, height - 1 - row, height, width
        return (
            height - 1 - row if self.view.flipped else row,
            width - 1 - column if self.view.mirrored else column,
        )

    def edge(self, a: Cell, b: Cell) -> Edge:
        a, b = sorted((self.on_screen(a), self.on_screen(b)))
        return a, b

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


def without_margin_notes(board: Canvas, question: Layer) -> Layer:
    """The puzzle without the letters and arrows around it, by which contests name rows for the answer."""

    def is_note(kind: str, key: str, value: Any) -> bool:
        if not re.fullmatch("[0-9,]+", key) or any(map(board.surrounds, key.split(","))):
            return False
        if kind == "symbol":
            return bool(_POINTER.match(value[1]))
        # A number outside the board is a clue, unless it only counts the rows or columns.
        text = str(value[0]).partition("_")[0].strip() if kind.startswith("number") else ""
        return not text.isdigit() or text in labels

    labels = _counting_labels(board, question.get("number", {}))
    kept = dict(question)
    for kind in ("number", "numberS", "symbol", "freeline", "freelineE"):
        kept[kind] = {
            key: item for key, item in question.get(kind, {}).items() if not is_note(kind, key, item)
        }
    for kind in ("arrows", "direction"):
        kept[kind] = [points for points in question.get(kind, []) if any(map(board.surrounds, points))]
    return kept


def _counting_labels(board: Canvas, numbers: Layer) -> set[str]:
    """The numbers beside the board, if they are just 1, 2, 3 and so on along whole sides."""
    digits = {board.point(key)[1]: str(item[0]) for key, item in numbers.items() if str(item[0]).isdigit()}
    is_counting = all(
        text == str(1 + (row if 0 <= row < board.height else column))
        for (row, column), text in digits.items()
    )
    return set(digits.values()) if is_counting and len(digits) >= min(board.width, board.height) else set()


def foreign_contents(question: Layer) -> str:
    """What the puzzle holds that Masyu has no use for, in words; empty if nothing."""
    kinds = (key for key, held in question.items() if held and not key.startswith("command_"))
    names = sorted({_CONTENTS.get(kind, "other shapes") for kind in kinds if kind not in _UNDERSTOOD})
    return " and ".join(names + ([] if question.get("symbol") else ["no pearls"]))


def grid(board: Canvas, question: Layer, answer: Layer, colours: Layer) -> Grid:
    edges = question.get("lineE", {})
    if not all(style == _CROSS or _is_frame(board, key) for key, style in edges.items()):
        raise ValueError("not Masyu, or a variant: the Penpa+ puzzle has walls between cells")
    is_upright = board.view.quarter_turns % 2 == 0
    width, height = (board.width, board.height) if is_upright else (board.height, board.width)
    rows = [["."] * width for _ in range(height)]
    for index, symbol in question["symbol"].items():
        part, cell = board.point(index)
        if part != _CENTRE or not board.holds(cell):
            raise ValueError("not Masyu, or a variant: the Penpa+ puzzle has a symbol off the cells")
        row, column = board.on_screen(cell)
        rows[row][column] = _pearl(symbol, colours.get("symbol", {}).get(index), board.name(cell))
    _check_sizes(board, question["symbol"])
    lines = {*_lines(board, question), *_lines(board, answer)}
    # A cross stays under a line that is drawn over it, where the player no longer heeds it.
    crosses = {*_crosses(board, question), *_crosses(board, answer)} - lines
    return Grid(["".join(row) for row in rows], sorted(lines), sorted(crosses))


def _check_sizes(board: Canvas, symbols: Layer) -> None:
    """Large and medium circles look alike, and setters mix them. A small one among them is not a pearl."""
    shapes = {symbol[1] for symbol in symbols.values()}
    if len(shapes) > 1 and shapes & _SMALL_CIRCLES:
        smallest = max(shapes & _SMALL_CIRCLES)
        cell = next(board.point(index)[1] for index, symbol in symbols.items() if symbol[1] == smallest)
        raise ValueError(
            f"the circles are of two sizes (a variant?): there is a small one at {board.name(cell)}"
        )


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


def _crosses(board: Canvas, layer: Layer) -> Iterator[Edge]:
    """Line mode and Edge mode keep their crosses apart, but draw them in the same places."""
    for key, style in (*layer.get("line", {}).items(), *layer.get("lineE", {}).items()):
        # A cross on the outer border says nothing.
        if style == _CROSS and "," not in key and board.surrounds(key):
            part, (row, column) = board.point(key)
            if part in (_EDGE_BELOW, _EDGE_RIGHT):
                yield board.edge((row, column), (row + (part == _EDGE_BELOW), column + (part == _EDGE_RIGHT)))


def _lines(board: Canvas, layer: Layer) -> Iterator[Edge]:
    for key, style in layer.get("line", {}).items():
        # Dragging often overshoots the border, and the part outside is no edge of the board.
        if (style == _CROSS and "," not in key) or not all(map(board.surrounds, key.split(","))):
            continue
        (part, a), *others = map(board.point, key.split(","))
        other_part, b = others[0] if len(others) == 1 else (None, a)
        if not part == other_part == _CENTRE or abs(a[0] - b[0]) + abs(a[1] - b[1]) != 1:
            raise ValueError(f"a line at {board.name(a)} does not join two neighbouring cells")
        yield board.edge(a, b)


def has_line_leaving(board: Canvas, layer: Layer) -> bool:
    return any(len(set(map(board.surrounds, key.split(",")))) > 1 for key in layer.get("line", {}))
