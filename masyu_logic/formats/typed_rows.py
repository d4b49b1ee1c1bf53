"""Telling the rows of a typed grid from the text around them, and cutting a row into cells."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..model.errors import ParseError
from ..model.grid import Grid
from ..model.places import cell_name
from .alphabet import EMPTY, KNOWN, letters_for, normalised
from .lines import Line
from .reader import shown

PLAIN_ROW = re.compile(r"[.WB]+$")
SEPARATORS = ",;|\t"

_SIDES = r"([1-9][0-9]{0,2}) *(?:%s) *([1-9][0-9]{0,2})"
_SIZE_LINE = re.compile(r"(?:size:? *)?" + _SIDES % r"[x×*,;\t ]|by" + r"[\s:,;]*$", re.IGNORECASE)
_SIZE_IN_TITLE = re.compile(r"(?<![^\W_])" + _SIDES % "[x×]" + r"(?![^\W_])")
_SURE_SIGNS = KNOWN - set("012oO")
_NUMBERING = re.compile(r"[#(\[]?[0-9]+[.):\]]?$|[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{2,4}$")
_RULE = re.compile(r"([-_+])\1{2,}$|\*+$")
_LONGEST_ROW = 10_000


class Row(NamedTuple):
    line: Line
    cells: list[str]


def size_line(text: str) -> tuple[int, int] | None:
    size = _SIZE_LINE.match(text[:_LONGEST_ROW])
    return (int(size[1]), int(size[2])) if size else None


def size_in_title(text: str) -> tuple[int, int] | None:
    sizes = _SIZE_IN_TITLE.findall(text)
    return (int(sizes[0][0]), int(sizes[0][1])) if len(sizes) == 1 else None


def size_in_heading(heading: Sequence[Line]) -> tuple[int, int] | None:
    texts = [line.bare.rstrip(SEPARATORS) for line in heading]
    stated = next(filter(None, map(size_line, reversed(texts))), None)
    return stated or (size_in_title(texts[-1]) if texts else None)


def cells_of(text: str) -> list[str]:
    """The row's cells. Between separators a cell may be blank or, by mistake, several characters."""
    if PLAIN_ROW.match(text):
        return list(text)
    text = normalised(text).replace('"', "").strip(" ")
    bare = text.strip()
    if len(bare) > 2 and bare[0] + bare[-1] in ("[]", "||"):
        text = bare = bare[1:-1]
    elif len(bare) > 2 and bare.endswith(",") and bare.count(",") == 1:
        text = bare = bare[:-1]
    for separator in SEPARATORS:
        # A tab that is only outside the text is indentation, unless the text is a single cell.
        if separator in (text if len(bare) <= 1 else bare):
            return [cell.strip() for cell in text.split(separator)]
    return list("".join(bare.split()))


def is_row(text: str, legend: Mapping[str, str]) -> bool:
    """Whether the line is meant as a row, even with a wrong symbol in it."""
    if len(text) > _LONGEST_ROW or size_line(text.strip()):
        return False
    symbols = "".join(cells_of(text))
    if all(symbol in KNOWN or symbol in legend for symbol in symbols):
        return bool(symbols)
    for word in re.findall(r"[^\W\d_]{3,}", text):
        if len({letter for letter in word if letter not in KNOWN and letter not in legend}) > 1:
            return False
    signs = _SURE_SIGNS if any(map(str.isalpha, symbols)) or text.lstrip()[0] == "#" else KNOWN
    tokens = re.findall(r"[^\s,;|]+", text)
    if len(tokens) == len(symbols) > 2 and not text.lstrip().startswith("#"):
        return any(symbol in KNOWN for symbol in symbols)
    return 2 * sum(symbol in signs or symbol in legend for symbol in symbols) >= len(symbols) > 2


def is_ornament(text: str, neighbours: Iterable[str]) -> bool:
    """Whether a number, an underline or a word like "Bob" is foreign to the rows beside it."""
    if _NUMBERING.match(text):
        signs = "012"
    elif _RULE.match(text):
        signs = text[0]
    elif text.isalpha() and text.istitle() and len(text) > 1 and not set(text) <= set("WwBb"):
        signs = "oO"
    else:
        return False
    return not any(sign in row for row in neighbours for sign in signs)


def has_blank_cells(cells: list[str], legend: Mapping[str, str]) -> bool:
    """Whether empty cells are left blank, as in a spreadsheet, so that a row of only separators counts."""
    marks_empty = any(legend.get(cell, "." if cell in EMPTY else "") == "." for cell in cells)
    return "" in cells[:-1] and not marks_empty and (cells.count("") > 1 or "0" not in cells)


def resembles_row(text: str, symbols: set[str], width: int) -> bool:
    """Whether text that touches a grid is more likely a damaged row than a title."""
    cells = cells_of(text[:_LONGEST_ROW])
    familiar = [bool(cell) and cell in symbols for cell in cells]
    if len(cells) > width > 2 and all(familiar[:width]):
        return True
    if len(cells) == width > 2 and all(len(cell) < 2 and not cell.isalnum() for cell in cells):
        return any(cells) and len(set(cells) & set("=~#-_*+`")) == 0
    return abs(len(cells) - width) <= 1 and sum(familiar) >= 2 and (" " not in text or sum(familiar) > 2)


def grid_from(
    rows: list[Row],
    legend: Mapping[str, str],
    size: tuple[int, int] | None = None,
    one_is_white: bool = False,
) -> Grid:
    """The grid that the symbols stand for. A stated `size` may be in either order."""
    symbols = set().union(*(row.cells for row in rows))
    widths = [len(row.cells) for row in rows]
    width = max(widths, key=widths.count)
    unknown = symbols - KNOWN - legend.keys() - {""}
    for number, (line, cells) in enumerate(rows):
        if line.fault:
            raise ParseError(line.fault, line=line.number)
        for column, cell in enumerate(cells if unknown else ()):
            if cell in unknown:
                advice = f"; if it is one, give a legend, such as {cell}=B" if len(cell) == 1 else ""
                reason = f"{shown(cell)} at {cell_name((number, column))} is not a pearl or an empty cell"
                raise ParseError(reason + (advice if cell.isprintable() else ""), line=line.number)
        if len(cells) != width:
            raise ParseError(f"row {number + 1} has {len(cells)} cells, {width} expected", line=line.number)
    if size and sorted(size) != sorted((width, len(rows))):
        raise ValueError(f"the size is given as {size[0]}x{size[1]}, but the grid is {width}x{len(rows)}")
    letters = letters_for(symbols, legend, one_is_white)
    return Grid(["".join(map(letters.__getitem__, row.cells)) for row in rows])
