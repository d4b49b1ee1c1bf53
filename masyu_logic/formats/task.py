"""puzzle-masyu.com's task strings: a Pearl description of a square board, with no size."""

import math
import re

from ..model.entry import Entry
from .pearl_id import MIN_SIDE, cells_of
from .reader import Context, check_size, grid_of, line_reader

_ASSIGNMENT = re.compile(r"""\btask\s{0,9}=\s{0,9}['"]([A-Za-z]*)""")
_LISTED = re.compile(r"([0-9][0-9,]{0,20}):([A-Za-z]+)(?::([yn]*))?$")
_DISPLAYED_ID = re.compile(r"(?:Puzzle ID: *)?[0-9]{1,3}(?:,[0-9]{3}){1,3}$")
# An encoder starts a second run of empty cells only after a full one. Words and typed rows are not so tidy.
_TIDY = re.compile(r"(?:z*+[a-y]?[BW])++z*+[a-y]?$")


def _recognise(text: str) -> bool:
    if listed := _LISTED.match(text):
        # Otherwise it is a Pearl game ID for a square board.
        return listed[3] is not None or "," in listed[1]
    if text.isalpha():
        return _is_description(text)
    return bool(_ASSIGNMENT.search(text) or _DISPLAYED_ID.match(text))


def _is_description(text: str) -> bool:
    runs = set(text) - set("BW")
    if runs <= set("bwo") or not re.fullmatch("[a-zBW]+", text):
        return False
    if _TIDY.match(text):
        return len(text) >= 8 or _side(cells_of(text)) is not None
    return len(runs) >= 4 and text.count("B") + text.count("W") >= 4


def _side(cells: str) -> int | None:
    side = math.isqrt(len(cells))
    return side if side >= MIN_SIDE and side * side == len(cells) else None


def _decode(text: str, context: Context) -> Entry:
    if _DISPLAYED_ID.match(text):
        raise ValueError(
            "a puzzle-masyu.com puzzle ID holds no board; use the task string in the page's source"
        )
    metadata, answer = {}, None
    if listed := _LISTED.match(text):
        metadata, text, answer = {"id": listed[1]}, listed[2], listed[3]
    elif assignment := _ASSIGNMENT.search(text):
        text = assignment[1]
    cells = cells_of(text)
    side = _side(cells)
    if side is None:
        raise ValueError(
            f"the task covers {len(cells)} cells, which is not a square board (cut off?); "
            "for another shape, put WIDTHxHEIGHT: before it"
        )
    check_size(side, side)
    if answer and len(answer) != 2 * side * (side - 1):
        raise ValueError(f"the answer has {len(answer)} edges, which does not fit a {side}x{side} task")
    return Entry(grid_of(cells, side), metadata)


READER = line_reader(_recognise, _decode)
