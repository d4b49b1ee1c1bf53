"""A board as plain text."""

from collections.abc import Iterable, Sequence

from .places import Edge

_MARGIN = 4


def picture(rows: Sequence[str], lines: Iterable[Edge], crosses: Iterable[Edge]) -> str:
    """Cells every fourth column and second line, under a line of column numbers and after row numbers."""
    width = len(rows[0])
    canvas = [[" "] * (4 * width - 3) for _ in range(2 * len(rows) - 1)]
    for number, row in enumerate(rows):
        canvas[2 * number][::4] = row
    for edges, across, down in ((lines, "---", "|"), (crosses, " x ", "x")):
        for (r, c), (other_row, _) in edges:
            if r == other_row:
                canvas[2 * r][4 * c + 1 : 4 * c + 4] = across
            else:
                canvas[2 * r + 1][4 * c] = down
    text = [" " * _MARGIN + "".join(f"{number:<4}" for number in range(1, width + 1))]
    for y, letters in enumerate(canvas):
        text.append(f"{'' if y % 2 else y // 2 + 1:>{_MARGIN - 1}} " + "".join(letters))
    return "\n".join(line.rstrip() for line in text)
