"""Positions drawn in text: `str(grid)`, what Pearl copies, and compact ones such as `B-.-.`."""

import re
from collections.abc import Iterator

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.geometry import MAX_SIDE
from ..model.grid import Grid
from ..model.places import Edge, cell_name
from .lines import Line, Lines
from .reader import Context, Found, Reader, shown
from .typed_rows import Row, grid_from

_NUMBERED_ROW = re.compile(r"([0-9]{1,3}) +(?=[.+WB])")
_BETWEEN_ROWS = re.compile(r"[|x ]*$")
_PLAIN = str.maketrans("\xa0─│×", " -|x")
# By the columns from one cell to the next: a whole row, and a sure sign of one that may be damaged.
_ROWS = {4: re.compile(r"\S(?:(?:   |---| x )\S)+$"), 2: re.compile(r"[^-|\s](?:[- x][^-|\s])+$")}
_DRAWN = {
    4: re.compile(r"[.+WB](?:   |---| x )|---[.+WB]|\|"),
    2: re.compile(r"[.+WB][- x][.+WB]|\||[^-\w](?:[- x][^-\w]){2}|^[^-](?:[- x]\S)+$"),
}


def _bare(lines: Lines, at: int) -> str:
    text = lines.bare(at)
    return text if text.isascii() else text.translate(_PLAIN)


def is_numbered(lines: Lines, at: int) -> bool:
    if not _bare(lines, at).startswith("1"):
        return False
    numbers = _bare(lines, at).split()
    first_row = _bare(lines, at + 1)
    return (
        numbers == [str(number) for number in range(1, len(numbers) + 1)]
        and bool(re.match(r"1 [.WB](?:   |---| x |$)", first_row))
        and (len(numbers) > 1 or len(first_row) == 3)
    )


def _pitch(lines: Lines, at: int) -> int:
    """How many columns apart the cells are, in a drawing that starts at a line ahead; 0 if none does."""
    if is_numbered(lines, at):
        return 4
    first = _bare(lines, at)
    pitch = 4 if _ROWS[4].match(first) and "-" not in first[::4] else 2 if _ROWS[2].match(first) else 0
    if not (pitch and _BETWEEN_ROWS.match(_bare(lines, at + 1))):
        return 0
    drawing = [_bare(lines, at + offset) for offset in range(_length(lines, at, pitch))]
    gaps = "".join(row[pitch // 2 :: pitch] for row in drawing[::2] if _ROWS[pitch].match(row))
    # With no marks it is a typed grid with wide spacing, and dashes that leave no gap may be its empty cells.
    # A few compact rows with a mark may be the mistyped end of one typed grid, and the start of the next.
    has_marks = gaps.strip() and (set(first) & set("+. ") if pitch == 4 else " " in gaps and drawing[4:])
    return pitch if has_marks or any(map(_BETWEEN_ROWS.match, filter(None, drawing[1::2]))) else 0


def _length(lines: Lines, at: int, pitch: int, numbered: bool = False) -> int:
    """The lines of the drawing, damaged ones too, so that it is refused whole and not read in part."""
    length = 1
    while length <= 2 * MAX_SIDE:
        is_gap = length % 2 == 1 and not _bare(lines, at + length)
        text = _bare(lines, at + length + is_gap)
        if not (_is_drawn(text, pitch) or (numbered and _NUMBERED_ROW.match(text))):
            break
        length += 1 + is_gap
    return length


def _is_drawn(text: str, pitch: int) -> bool:
    return bool(text and (_BETWEEN_ROWS.match(text) or _DRAWN[pitch].search(text)))


def _read(lines: Lines, context: Context) -> Iterator[Found]:
    pitch = _pitch(lines, 0)
    width = len(lines.take().bare.split()) if is_numbered(lines, 0) else None
    drawing = lines.take_many(_length(lines, 0, pitch, numbered=width is not None))
    if context.heading and _is_drawn(context.heading[-1].bare, pitch) and width is None:
        raise ParseError("the top of the picture is damaged", line=context.heading[-1].number)
    rows: list[Row] = []
    marks: dict[bool, list[Edge]] = {True: [], False: []}
    stroke = "-" * (pitch - 1)
    for row, line in enumerate(drawing[::2]):
        margin, text = _cell_row(line, row, numbered=width is not None)
        cells = list(text[::pitch].replace("+", "."))
        expected = width or len(rows[0].cells if rows else cells)
        if len(cells) != expected or len(text) % pitch != 1:
            raise ParseError(f"row {row + 1} of the picture is not {expected} cells wide", line=line.number)
        rows.append(Row(line, cells))
        for column in range(len(cells) - 1):
            gap = text[pitch * column + 1 : pitch * (column + 1)]
            if gap in (stroke, "x".center(pitch - 1)):
                marks[gap == stroke].append(((row, column), (row, column + 1)))
            elif gap.strip():
                reason = (
                    f"{shown(gap)} after {cell_name((row, column))} is not a line ({stroke}) or a cross (x)"
                )
                raise ParseError(reason, line=line.number)
        # The lower row gives the margin, because pasting often strips the first line's.
        for column, is_line in _marks_above(drawing[2 * row - 1], margin, len(cells), pitch) if row else ():
            marks[is_line].append(((row - 1, column), (row, column)))
    if len(drawing) % 2 == 0:
        raise ParseError("the picture ends between two rows (cut off?)", line=drawing[-1].number)
    if pitch == 2 and _could_be_several(drawing, len(rows), len(rows[0].cells)):
        raise ValueError("blank lines split a picture that could be one or several; put two between pictures")
    yield Entry(Grid(grid_from(rows, context.legend).rows, marks[True], marks[False]))


def _could_be_several(drawing: list[Line], height: int, width: int) -> bool:
    """Whether empty lines cut the drawing into equal boards that are more nearly square than it is."""
    parts = (part for part in range(3, height) if height % part == 0 and part * height > width * width)
    return any(not any(line.text for line in drawing[2 * part - 1 :: 2 * part]) for part in parts)


def _cell_row(line: Line, row: int, numbered: bool) -> tuple[int, str]:
    """The column of the row's first cell, and the text from there."""
    text = line.text.translate(_PLAIN).rstrip()
    cells = text.lstrip()
    if numbered:
        label = _NUMBERED_ROW.match(cells)
        if not label or int(label[1]) != row + 1:
            raise ParseError(f"row {row + 1} of the picture is missing", line=line.number)
        cells = cells[label.end() :]
    return len(text) - len(cells), cells


def _marks_above(line: Line, margin: int, width: int, pitch: int) -> Iterator[tuple[int, bool]]:
    for mark in re.finditer(r"\S", line.text.translate(_PLAIN)):
        column, slip = divmod(mark.start() - margin, pitch)
        if mark[0] not in "|x" or slip or not 0 <= column < width:
            raise ParseError(f"{mark[0]!r} is not a line (|) or a cross (x) under a cell", line=line.number)
        yield column, mark[0] == "|"


READER = Reader(lambda lines, at, _: _pitch(lines, at) > 0, _read, titled=True)
