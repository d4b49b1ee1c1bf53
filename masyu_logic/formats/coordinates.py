"""Lists of pearls by their coordinates, which are recognised only so that they can be refused by name.

Such a list does not say whether the row or the column comes first, where counting starts, or which number is
white. A wrong guess at any of these gives another puzzle.
"""

import re
from collections.abc import Iterator

from .limits import MAX_SKIPPED_LINES
from .lines import Lines
from .reader import Context, Found, Reader
from .typed_rows import is_row

_COLOUR = r"(?:whites?|blacks?)(?: pearls?| circles?)?|[wbo*○●]"
# As in a spreadsheet, but not a pearl beside a digit, which a grid may have.
_SQUARE = r"\b[ac-np-vx-z][1-9][0-9]?\b"
_TOKEN = re.compile(rf"{_COLOUR}|[0-9]+", re.IGNORECASE)
_LINE = re.compile(
    rf"(?:(?:{_COLOUR})(?![a-z])|r[0-9]{{1,3}}c[0-9]{{1,3}}+|{_SQUARE}|[0-9]{{1,3}}+(?![0-9])|[][\s,;:=()]|\bat\b)++$",
    re.IGNORECASE,
)
_PLACE = re.compile(rf"\( ?[0-9]+ ?, ?[0-9]+ ?\)|r[0-9]+c[0-9]+|{_SQUARE}", re.IGNORECASE)
_SAMPLE_LINES = 40


def _texts(lines: Lines, at: int, most: int) -> Iterator[str]:
    for offset in range(at, at + most):
        text = lines.bare(offset)
        # The list of the second colour may be set apart.
        is_gap = offset > at and not text and re.match("(?i)white|black|[wb]:?$", lines.bare(offset + 1))
        if not is_gap and not _LINE.match(text[:2000]):
            return
        yield text


def _starts(lines: Lines, at: int, context: Context) -> bool:
    texts = list(_texts(lines, at, _SAMPLE_LINES))
    # The top rows of a grid of digits can look like coordinates until a row has an empty cell.
    if not texts or (len(texts) < _SAMPLE_LINES and is_row(lines.bare(at + len(texts)), context.legend)):
        return False
    if len(_PLACE.findall(" ".join(texts))) > 1:
        return True
    rows = [tokens for text in texts if (tokens := _TOKEN.findall(text))]
    header: list[int] = []
    for _ in range(3):
        if rows and len(rows[0]) <= 2 and all(map(str.isdigit, rows[0])):
            header += map(int, rows.pop(0))
    if not rows or all(token in context.legend for row in rows for token in row if token != "0"):
        return False
    numbers = [int(token) for row in rows for token in row if token.isdigit()]
    is_beyond_a_grid = max(numbers, default=0) > 2
    if all(len(row) == 3 for row in rows):
        return len(rows) + bool(header) > 1 and _are_triples(rows, header, is_beyond_a_grid)
    # Pairs of numbers after the name of a colour, or else one pair a line.
    counts = [sum(map(str.isdigit, row)) for row in rows]
    are_pairs = not any(count % 2 for count in counts) and (not rows[0][0].isdigit() or max(counts) == 2)
    return are_pairs and is_beyond_a_grid and len(numbers) >= 4


def _are_triples(rows: list[list[str]], header: list[int], is_beyond_a_grid: bool) -> bool:
    """Two coordinates and a colour on each line, in a way that a grid three cells wide would not be."""
    rows = rows if rows[0][0].isdigit() else [[*row[1:], row[0]] for row in rows]
    places, colours = {(row[0], row[1]) for row in rows}, {row[2] for row in rows}
    numbers = {number for place in places for number in place}
    if len(colours) > 2 or not all(map(str.isdigit, numbers)):
        return False
    has_no_empty_cell = "0" not in numbers | colours
    is_lettered = not any(map(str.isdigit, colours)) and numbers != {"0"}
    is_other_size = max(header, default=0) > 3 and 3 not in header and "0" not in colours
    return is_beyond_a_grid or (
        len(places) == len(rows) and (has_no_empty_cell or is_lettered or is_other_size)
    )


def _read(lines: Lines, context: Context) -> Iterator[Found]:
    lines.take_many(sum(1 for _ in _texts(lines, 0, MAX_SKIPPED_LINES)))
    raise ValueError(
        "this is a list of coordinates, not a grid, and lists differ too much to be read safely; "
        "type the board as rows of . W and B"
    )


READER = Reader(_starts, _read, titled=True)
