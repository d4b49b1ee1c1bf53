"""Grids as people type them, and puzzlekit's text, which is one of them."""

from collections.abc import Iterator

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.geometry import MAX_SIDE
from ..model.grid import Grid
from . import answer_keys, typed_rows
from .alphabet import KNOWN
from .limits import MAX_SKIPPED_LINES
from .lines import Line, Lines
from .reader import FENCE, Context, Found, Reader, is_comment, shown
from .typed_rows import PLAIN_ROW, SEPARATORS, Row, cells_of, is_ornament, is_row, size_in_heading, size_line


def write(entry: Entry) -> str:
    return str(entry.grid) if entry.grid != entry.grid.without_marks() else "\n".join(entry.grid.rows)


def between(before: Grid, after: Grid) -> str:
    """A blank line, and a size line where two grids could be taken for the halves of one."""
    if before.width == after.width and _could_be_one(after.width, before.height, after.height):
        return f"\n{after.width}x{after.height}\n"
    return "\n" if min(before.height, after.height) > 1 else f"\n{after.width}x{after.height}\n"


def _could_be_one(width: int, upper: int, lower: int) -> bool:
    shorter = min(upper, lower)
    return shorter == 1 or (width >= 5 and (upper + lower == width or shorter <= min(3, width // 2)))


def _is_blank(line: Line | None) -> bool:
    return line is not None and not line.bare.strip(SEPARATORS + '" ')


def _blanks(lines: Lines, at: int) -> int:
    """How many blank lines start at an offset."""
    count = 0
    while count < MAX_SIDE and _is_blank(lines.peek(at + count)):
        count += 1
    return count


def _row_at(lines: Lines, at: int, context: Context) -> bool:
    line = lines.peek(at)
    if line is None or not line.bare or PLAIN_ROW.match(line.bare):
        return bool(line and line.bare)
    return is_row(line.text, context.legend) and not context.other_starts(lines, at)


def _starts(lines: Lines, at: int, context: Context) -> bool:
    line = lines.peek(at)
    if line and _is_blank(line):
        return len(cells_of(line.text)) > 1 and _is_sheet(lines, at, context)
    if not _row_at(lines, at, context):
        return False
    return not is_ornament(lines.bare(at), _rows_below(lines, at, context))


def _rows_below(lines: Lines, at: int, context: Context) -> Iterator[str]:
    at += 1 + _blanks(lines, at + 1)
    for offset in range(at, at + MAX_SIDE):
        if not _row_at(lines, offset, context):
            return
        yield lines.bare(offset)


def _is_sheet(lines: Lines, at: int, context: Context) -> bool:
    at += _blanks(lines, at)
    line = lines.peek(at)
    if line is None or not _row_at(lines, at, context):
        return False
    return typed_rows.has_blank_cells(cells_of(line.text), context.legend)


class _Layout:
    """Takes the rows of one grid, which blank lines may or may not end."""

    def __init__(self, lines: Lines, context: Context) -> None:
        self.lines, self.context = lines, context
        self.is_sheet = _is_sheet(lines, 0, context)
        self.rows: list[Row] = []

    def take_rows(self, size: tuple[int, int] | None) -> None:
        self._take(self._before_answer(self._run(0), size))
        width = len(self.rows[0].cells)
        if self.has_answer():
            return
        if size and width in size:
            height = size[size[0] == width]
            while len(self.rows) < height and self._take_after_gap():
                pass
            return
        if len(self.rows) == 1:
            # Double spacing: single rows, evenly apart. A wider gap starts the next grid.
            spacing = self._gap()
            while spacing and self._gap() <= spacing and self._run(self._gap()) == 1:
                self._take_after_gap()
            if len(self.rows) > 1 and self._gap() > spacing:
                return
        if not self.has_answer():
            self._refuse_if_split(width)

    def has_answer(self) -> bool:
        return answer_keys.length(self.lines, 0, len(self.rows)) > 0

    def _before_answer(self, count: int, size: tuple[int, int] | None) -> int:
        """How many of the rows are the grid's, when its drawn answer may follow with no gap."""
        texts = [self.lines.bare(at) for at in range(count)]
        if all(map(PLAIN_ROW.match, texts)):
            return count
        width = len(cells_of(texts[0]))
        odd = (
            at for at, cells in enumerate(map(cells_of, texts)) if len(cells) != width or set(cells) - KNOWN
        )
        heights = (height for height in (*(size or ()), next(odd, 0)) if 1 < height < count)
        return next((height for height in heights if answer_keys.length(self.lines, height, height)), count)

    def _refuse_if_split(self, width: int) -> None:
        gap = self._gap() or self._interruption()
        breaker = self.lines.peek()
        lower = self._run(gap) if gap else 0
        below = self.lines.peek(gap)
        if not (breaker and below and lower and _could_be_one(width, len(self.rows), lower)):
            return
        if len(self._cells(below)) == width or len(self.rows) == 1 or lower == 1:
            self.lines.take_many(gap + lower)
            cause = shown(breaker.bare) if breaker.bare else "a blank line"
            raise ParseError(
                f"{cause} splits rows that could be one grid or two; remove it, "
                "or put a size line such as 8x6 above each grid",
                line=breaker.number,
            )

    def _interruption(self) -> int:
        """How many lines of words come next, if nothing among them clearly starts another entry."""
        count = 0
        while count < MAX_SIDE and (text := self.lines.bare(count)) and not self._is_row(count):
            if size_line(text) or FENCE.match(text) or self.context.other_starts(self.lines, count):
                return 0
            count += 1
        return count

    def _take_after_gap(self) -> bool:
        gap = self._gap()
        while is_comment(self.lines.bare(gap)) and not self._run(gap) and gap < MAX_SIDE:
            gap += 1
        if length := self._run(gap):
            self.lines.take_many(gap)
            self._take(length)
        return length > 0

    def _take(self, count: int) -> None:
        self.rows += [Row(line, self._cells(line)) for line in self.lines.take_many(count)]
        if len(self.rows) > MAX_SIDE:
            reason = f"the grid has over {MAX_SIDE} rows; a board is at most {MAX_SIDE}x{MAX_SIDE}"
            raise ValueError(reason + ("" if self._skip_rows() else ", and the rest of the text is not read"))

    def _skip_rows(self) -> bool:
        """Pass over the rest of a grid that is too tall. False if it has no end in sight."""
        spacing = self.rows[1].line.number - self.rows[0].line.number
        for _ in range(MAX_SKIPPED_LINES):
            gap = self._gap()
            if gap >= spacing or not self._is_row(gap):
                return True
            self.lines.take_many(gap + 1)
        self.lines.abandon()
        return False

    def _cells(self, line: Line) -> list[str]:
        cells = cells_of(line.text)
        filled = [] if self.is_sheet or all(cells) else [at for at, cell in enumerate(cells) if cell]
        return cells[filled[0] : filled[-1] + 1] if filled else cells

    def _gap(self) -> int:
        count = 0
        while count < MAX_SIDE and _is_blank(self.lines.peek(count)) and not self._is_row(count):
            count += 1
        return count

    def _run(self, at: int) -> int:
        """How many rows follow one another from an offset."""
        count = 0
        while count <= MAX_SIDE and PLAIN_ROW.match(self.lines.bare(at + count)):
            count += 1
        while count <= MAX_SIDE and self._is_row(at + count):
            above = (self.lines.bare(at + index) for index in range(count))
            known = above if count else (row.line.bare for row in self.rows)
            if (count or self.rows) and is_ornament(self.lines.bare(at + count), known):
                break
            count += 1
        return count

    def _is_row(self, at: int) -> bool:
        line = self.lines.peek(at)
        if line and _is_blank(line):
            return self.is_sheet and len(cells_of(line.text)) > 1
        return _row_at(self.lines, at, self.context)


def _read(lines: Lines, context: Context, one_is_white: bool = False) -> Iterator[Found]:
    heading = [line.bare.rstrip(SEPARATORS) for line in context.heading]
    stated = next(filter(None, map(size_line, reversed(heading))), None)
    size = size_in_heading(context.heading)
    layout = _Layout(lines, context)
    layout.take_rows(size)
    rows = layout.rows
    symbols = set().union(*(row.cells for row in rows))
    _check_neighbours(lines, context, rows, symbols, layout.has_answer())
    # Height, width and dashes between spaces: this is puzzlekit's text, where 1 is white.
    one_is_white |= stated == (len(rows), len(rows[0].cells)) and "-" in symbols and " " in rows[0].line.bare
    grid = typed_rows.grid_from(rows, context.legend, size, one_is_white)
    is_padded_title = context.heading and context.heading[-1].text.endswith(tuple(SEPARATORS))
    if layout.is_sheet and is_padded_title and not size and not any(rows[0].cells):
        raise ValueError(
            "the empty row under the title could be the grid's or not; add a size line such as 8x6"
        )
    if any("  " in row.line.bare for row in rows) and "." not in "".join(grid.rows):
        raise ValueError(
            "spaces can be empty cells only in a frame or under a size line; or type a dot for each"
        )
    yield Entry(grid)


def _check_neighbours(
    lines: Lines, context: Context, rows: list[Row], symbols: set[str], has_answer: bool
) -> None:
    """Refuse a first or last row so damaged that it would pass for a title."""
    width = len(rows[0].cells)
    spacing = rows[1].line.number - rows[0].line.number if len(rows) > 1 else 1
    above = [line for line in context.heading[-1:] if line.number + spacing >= rows[0].line.number]
    offset = min(spacing - 1, _blanks(lines, 0))
    below = None if has_answer else lines.peek(offset)
    for line in [*above, below] if below and below.bare else above:
        if size_line(line.bare) or not typed_rows.resembles_row(line.text, symbols | set("WB"), width):
            continue
        if line is below:
            if context.other_starts(lines, offset):
                continue
            lines.take_many(offset + 1)
        raise ParseError(f"{shown(line.bare)} is not a row of pearls and empty cells", line=line.number)


READER = Reader(_starts, _read, titled=True)
PUZZLEKIT_READER = Reader(_starts, lambda lines, context: _read(lines, context, True), titled=True)
