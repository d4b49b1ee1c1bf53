"""Typed grids whose extent comes from a frame or a stated size, so that a space can be an empty cell."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.geometry import MAX_SIDE
from .alphabet import EMPTY, KNOWN, normalised
from .lines import Line, Lines
from .reader import Context, Found, Reader
from .typed_rows import Row, grid_from, is_row, size_in_heading, size_in_title, size_line

_BORDER = re.compile(r"[-+.,'`=_*#─━═┌┐└┘├┤┬┴┼┏┓┗┛╔╗╚╝╠╣╦╩╬╭╮╰╯|]{3,}$")
_SIDES = ("||", "││", "┃┃", "║║", "##", "**")
# Without a border above and below, these still show where each row starts and ends.
_BRACKETS = ("||", "││", "[]", '""', "''")
_BAR = re.compile("[|│┃║]")
_ONE_SIDE = re.compile(r"(?:(size|rows|cols|columns|width|height) ?[:=]? *)?([1-9][0-9]?)$", re.IGNORECASE)
_PEARLS = KNOWN - EMPTY - {"0"}
_PITCHES = (1, 2, 3, 4)
# So many pearls would hardly all fall in every second column by chance.
_ENOUGH_PEARLS = 6
_ASK = "put a size line such as 8x6 above it, or type a dot for each empty cell"


def _is_rule(text: str) -> bool:
    """Whether the line is a border, or a rule between two rows. A row such as ``|---|`` is neither."""
    is_row = text.startswith("|") or (text.startswith("#") and text.strip("#")) or text.count(".") > 2
    return bool(_BORDER.match(text)) and not is_row


def _inside(text: str, sides: tuple[str, ...]) -> str | None:
    text = text.removesuffix(",")
    return normalised(text[1:-1]) if len(text) > 2 and text[0] + text[-1] in sides else None


def _only_pearls(text: str, legend: Mapping[str, str]) -> bool:
    return all(sign == " " or sign in _PEARLS or legend.get(sign, ".") != "." for sign in text)


def _framed_length(lines: Lines, at: int, context: Context) -> int:
    """How many lines a framed grid takes from an offset; 0 if there is none."""
    top = lines.bare(at)
    has_top = _is_rule(top) and not _is_rule(lines.bare(at + 1))
    first = lines.bare(at + has_top).removesuffix(",")
    if _inside(first, _SIDES if has_top else _BRACKETS) is None:
        return 0
    sides = (first[0] + first[-1],)
    count, rows = int(has_top), list[str]()
    while count <= 2 * MAX_SIDE + 1:
        text = lines.bare(at + count)
        if has_top and _is_rule(text):
            count += 1
            # A rule between two rows does not end the frame.
            if _is_rule(lines.bare(at + count)) or _inside(lines.bare(at + count), sides) is None:
                break
        elif (inner := _inside(text, sides)) is not None:
            count += 1
            rows.append(inner)
        elif has_top and text and (text[0] == sides[0][0] or text[-1] == sides[0][1]):
            count += 1
        else:
            break
    if has_top:
        # A boxed title is no grid, and neither is a row of a grid that happens to look like a border.
        is_grid = all(not row.strip(" |│┃║") or is_row(_BAR.sub(" ", row), context.legend) for row in rows)
        is_star_row = sides == ("**",) and " " not in "".join(rows)
        is_legend = sides[0][0] in context.legend
        return count if rows and is_grid and not is_star_row and not is_legend else 0
    text = "".join(rows)
    return count if len(rows) > 1 and "  " in text and _only_pearls(text, context.legend) else 0


def _read_framed(lines: Lines, context: Context) -> Iterator[Found]:
    taken = lines.take_many(_framed_length(lines, 0, context))
    has_top, size = _is_rule(taken[0].bare), size_in_heading(context.heading)
    if has_top and not _is_rule(taken[-1].bare):
        raise ParseError("the frame has no bottom border (cut off?)", line=taken[-1].number)
    if not has_top and (is_row(lines.bare(), context.legend) or lines.bare()[:1] == taken[0].bare[0]):
        raise ParseError("the row is not closed like those above it", line=lines.take().number)
    above = context.heading[-1] if context.heading else None
    if above and not has_top and above.number + 1 == taken[0].number and above.bare[0] == taken[0].bare[0]:
        raise ParseError("the row is not closed like those below it", line=above.number)
    body: list[tuple[Line, str]] = []
    for line in taken:
        inner = _inside(line.bare, _SIDES + _BRACKETS)
        if has_top and _is_rule(line.bare):
            continue
        if inner is None:
            raise ParseError("the row does not reach both sides of the frame", line=line.number)
        body.append((line, inner))
    symbols = set("".join(inner for _, inner in body))
    if any(_BAR.search(inner) for _, inner in body):
        rows = [Row(line, [cell.strip() for cell in _BAR.split(inner)]) for line, inner in body]
    elif any(context.legend.get(sign, "." if sign in EMPTY | {"0"} else "") == "." for sign in symbols):
        rows = [Row(line, list("".join(inner.split()))) for line, inner in body]
    else:
        rows = _spaced_rows(body, size)
    yield Entry(grid_from(rows, context.legend, size))


def _spaced_rows(body: list[tuple[Line, str]], size: tuple[int, int] | None) -> list[Row]:
    """The cells between the sides of a frame, where a cell may be several columns wide."""
    span, height = len(body[0][1]), len(body)
    for line, inner in body:
        if len(inner) != span:
            reason = f"the row is {len(inner)} columns wide inside the frame, and the first is {span}"
            raise ParseError(reason, line=line.number)
    used = [column for _, inner in body for column, sign in enumerate(inner) if sign != " "]
    readings = [
        columns
        for pitch in _PITCHES
        for margin in range(max(pitch, 2))
        # The cells sit evenly between the sides, or each is followed by its space.
        for end in {span - margin, span - pitch + 1 + margin}
        if 0 < end <= span and (end - margin - 1) % pitch == 0
        if (columns := range(margin, end, pitch)) and all(column in columns for column in used)
    ]
    whole = range(span)
    chosen: range | None
    if size:
        fitting = [columns for columns in readings if sorted((len(columns), height)) == sorted(size)]
        chosen = fitting[0] if fitting else whole
    else:
        chosen = _evident(readings, whole, height, len(used))
        if chosen is None:
            raise ValueError(f"the spaces in the frame could be cells or the gaps between cells; {_ASK}")
    return [Row(line, [inner[column].strip() for column in chosen]) for line, inner in body]


def _evident(readings: list[range], whole: range, height: int, pearls: int) -> range | None:
    """The columns that hold cells, if the shape of the board leaves no real doubt."""
    others = set(readings) - {whole}
    if not others or len(whole) == height:
        return whole
    likely = [columns for columns in others if len(columns) == height]
    if not likely and 2 * len(whole) >= 5 * height:
        # Taken column for column, the board would be far longer than boards are.
        likely = [columns for columns in others if columns.step == max(other.step for other in others) > 1]
    return likely[0] if len(likely) == 1 and pearls >= _ENOUGH_PEARLS else None


class _Size(NamedTuple):
    first: int
    second: int
    is_ordered: bool
    """Whether the first number is known to be the width."""
    length: int = 1
    """How many lines state it."""


def _stated(lines: Lines, at: int) -> _Size | None:
    text = lines.bare(at)[:200]
    upper = _ONE_SIDE.match(text)
    if upper and (lower := _ONE_SIDE.match(lines.bare(at + 1))):
        is_height = (upper[1] or "").lower() in ("rows", "height")
        first, second = (lower, upper) if is_height else (upper, lower)
        return _Size(int(first[2]), int(second[2]), bool(upper[1]), 2)
    if upper and (upper[1] or "size").lower() == "size":
        return _Size(int(upper[2]), int(upper[2]), True)
    size = size_line(text) or size_in_title(text)
    return size and _Size(*size, is_ordered=bool(re.search("[x×]", text.lower())))


def _sized_lines(lines: Lines, at: int, context: Context) -> list[str]:
    """The lines under a size, if they hold only pearls and spaces, and some space is a cell."""
    stated = _stated(lines, at)
    if not stated or max(size := stated[:2]) > MAX_SIDE or context.other_starts(lines, at + stated.length):
        return []
    texts: list[str] = []
    while len(texts) <= max(size) and (line := lines.peek(at + stated.length + len(texts))):
        if size_line(line.bare) and texts and not texts[-1]:
            break
        if _only_pearls(text := normalised(line.text[: 10 * MAX_SIDE]), context.legend):
            texts.append(text)
        elif is_row(line.text, context.legend) and (len(texts) < min(size) or texts[-1].strip()):
            return []
        else:
            break
    # A lone number may only number the puzzle, so it is a size only if that many lines follow.
    if lines.bare(at).isdigit() and stated.length == 1 and len(texts) < size[0]:
        return []
    counts = {len(text.replace(" ", "")) for text in texts} - {0}
    is_full = len(counts) == 1 and counts <= set(size)
    return texts if counts and not is_full and any(" " in text for text in texts) else []


def _read_sized(lines: Lines, context: Context) -> Iterator[Found]:
    texts, stated = _sized_lines(lines, 0, context), _stated(lines, 0)
    assert stated
    first, second, head = stated.first, stated.second, lines.take_many(stated.length)[0]
    indent = len(head.text) - len(head.text.lstrip(" "))
    if not any(text[:indent].strip() for text in texts):
        texts = [text[indent:] for text in texts]
    count = max(index for index, text in enumerate(texts, 1) if text.strip())
    readings = [
        reading
        for width, height in dict.fromkeys([(first, second), (second, first)])
        for reading in _sized_readings(texts, count, width, height)
    ]
    # Rows that keep their trailing spaces show the width. Otherwise the way the size is written may.
    padded = [(r, c) for r, c in readings if all(0 < len(texts[row]) - c[-1] <= c.step for row in r)]
    as_written = [reading for reading in readings if len(reading[1]) == first]
    readings = padded or (as_written if stated.is_ordered else None) or readings
    if len(readings) != 1:
        lines.take_many(count)
        cause = "could be laid out in two ways at" if readings else "do not fit"
        raise ValueError(
            f"the rows of pearls and spaces {cause} the size {first}x{second}; type a dot for each empty cell"
        )
    rows, columns = readings[0]
    taken = lines.take_many(rows.stop)
    cells = [Row(taken[row], [texts[row][column : column + 1].strip() for column in columns]) for row in rows]
    is_size = size_line(head.bare) or not size_in_title(head.bare)
    yield Entry(grid_from(cells, context.legend), {} if is_size else {"title": head.bare.lstrip("#/ ")})


def _sized_readings(texts: list[str], count: int, width: int, height: int) -> Iterator[tuple[range, range]]:
    """The lines and columns of each way that the pearls fit. An empty first line may be a row or a gap."""
    used = {column for text in texts for column, sign in enumerate(text) if sign != " "}
    spacings = (range(width), range(0, 2 * width, 2))
    fitting = [columns for columns in spacings if used <= set(columns)]
    for top in (0, 1) if not texts[0] else (0,):
        if fitting and count <= top + height <= len(texts):
            # Rows as long as the wider spacing needs are meant that way.
            yield range(top, top + height), fitting[-1 if len(texts[top]) >= 2 * width - 1 > 1 else 0]


FRAMED_READER = Reader(lambda lines, at, context: _framed_length(lines, at, context) > 0, _read_framed, True)
SIZED_READER = Reader(lambda lines, at, context: bool(_sized_lines(lines, at, context)), _read_sized, True)
