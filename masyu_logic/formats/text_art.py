"""Positions drawn in text: `str(grid)`, and what Pearl copies. Cells are 4 columns and 2 lines apart."""

import re
from collections.abc import Iterator

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.geometry import MAX_SIDE
from ..model.grid import Grid
from ..model.places import Edge, cell_name
from .lines import Line, Lines
from .reader import Context, Found, Reader, shown

_NUMBERED_ROW = re.compile(r"([0-9]{1,3}) +(?=[.+WB])")
_ROW = re.compile(r"\S(?:(?:   |---| x )\S)+$")
_BETWEEN_ROWS = re.compile(r"[|x ]*$")
_DRAWN = re.compile(r"[.+WB](?:   |---| x )|---[.+WB]|\|")


def _bare(lines: Lines, at: int) -> str:
    return lines.bare(at).replace("\xa0", " ")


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


def _starts(lines: Lines, at: int, _: Context) -> bool:
    if is_numbered(lines, at):
        return True
    first = _bare(lines, at)
    if not (_ROW.match(first) and set(first) & set("+. ") and _BETWEEN_ROWS.match(_bare(lines, at + 1))):
        return False
    # With no marks it is a typed grid with wide spacing.
    drawing = (_bare(lines, at + offset) for offset in range(_length(lines, at, numbered=False)))
    return any(re.search(r"---|\||(?<!\S)x(?!\S)", text) for text in drawing) and "-" not in first[::4]


def _length(lines: Lines, at: int, numbered: bool) -> int:
    """The lines of the drawing, damaged ones too, so that it is refused whole and not read in part."""
    length = 1
    while length <= 2 * MAX_SIDE:
        text = _bare(lines, at + length)
        if not text and length % 2:
            length += 1
            text = _bare(lines, at + length)
            if not _is_drawn(text, numbered):
                return length - 1
        elif not _is_drawn(text, numbered):
            break
        length += 1
    return length


def _is_drawn(text: str, numbered: bool) -> bool:
    if numbered:
        return bool(text and (_NUMBERED_ROW.match(text) or _BETWEEN_ROWS.match(text) or _DRAWN.search(text)))
    return bool(text and (_BETWEEN_ROWS.match(text) or _DRAWN.search(text)))


def _read(lines: Lines, context: Context) -> Iterator[Found]:
    width = len(lines.take().bare.split()) if is_numbered(lines, 0) else None
    drawing = lines.take_many(_length(lines, 0, numbered=width is not None))
    if context.heading and _is_drawn(context.heading[-1].bare, numbered=False) and width is None:
        raise ParseError("the top of the picture is damaged", line=context.heading[-1].number)
    rows: list[str] = []
    marks: dict[bool, list[Edge]] = {True: [], False: []}
    for row, line in enumerate(drawing[::2]):
        margin, text = _cell_row(line, row, numbered=width is not None)
        cells = text[::4].replace("+", ".")
        expected = width or len(rows[0] if rows else cells)
        if len(cells) != expected or len(text) % 4 != 1:
            raise ParseError(f"row {row + 1} of the picture is not {expected} cells wide", line=line.number)
        rows.append(cells)
        for column in range(len(cells) - 1):
            gap = text[4 * column + 1 : 4 * column + 4]
            if gap not in ("   ", "---", " x "):
                reason = f"{shown(gap)} after {cell_name((row, column))} is not a line (---) or a cross (x)"
                raise ParseError(reason, line=line.number)
            if gap.strip():
                marks[gap == "---"].append(((row, column), (row, column + 1)))
        # The lower row gives the margin, because pasting often strips the first line's.
        for column, is_line in _marks_above(drawing[2 * row - 1], margin, len(cells)) if row else ():
            marks[is_line].append(((row - 1, column), (row, column)))
    if len(drawing) % 2 == 0:
        raise ParseError("the picture ends between two rows (cut off?)", line=drawing[-1].number)
    yield Entry(Grid(rows, marks[True], marks[False]))


def _cell_row(line: Line, row: int, numbered: bool) -> tuple[int, str]:
    """The column of the row's first cell, and the text from there."""
    text = line.text.replace("\xa0", " ").rstrip()
    cells = text.lstrip()
    if numbered:
        label = _NUMBERED_ROW.match(cells)
        if not label or int(label[1]) != row + 1:
            raise ParseError(f"row {row + 1} of the picture is missing", line=line.number)
        cells = cells[label.end() :]
    return len(text) - len(cells), cells


def _marks_above(line: Line, margin: int, width: int) -> Iterator[tuple[int, bool]]:
    for mark in re.finditer(r"\S", line.text):
        column, slip = divmod(mark.start() - margin, 4)
        if mark[0] not in "|x" or slip or not 0 <= column < width:
            raise ParseError(f"{mark[0]!r} is not a line (|) or a cross (x) under a cell", line=line.number)
        yield column, mark[0] == "|"


READER = Reader(_starts, _read, titled=True)
