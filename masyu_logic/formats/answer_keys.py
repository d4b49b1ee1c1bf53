"""A drawn answer under a grid. It is a key, not a player's progress, so it is measured and passed over."""

import re

from ..model.grid import Grid
from .alphabet import KNOWN
from .lines import Lines
from .reader import FENCE
from .text_art import is_numbered
from .typed_rows import PLAIN_ROW, size_line

_LABEL = re.compile(
    r"[\W_]{0,5}(?:the )?(?:solution|answer|solved|lösung|解答|答え)(?: key| grid| (?:to|for|of) .{1,40})?"
    r"[\W\d_]{0,12}$",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]{3,}")
# The letters that stand for pearls, crosses, bends and compass points.
_DRAWING_LETTERS = frozenset("WBwbOoXxFLJrnsewNSEUDRudlvVy")
_BENDS = ("┌┏╔╭Fr", "┐┓╗╮7", "└┗╚╰L", "┘┛╝╯J")
_EXITS = re.compile(r"\b(?:[ns][ewo]|ns|[eo]w)\b")
_ACROSS, _DOWN = re.compile("[-─━═=]"), re.compile("[|│┃║]")
_STROKE = re.compile(f"[-=|─-╿]|{_EXITS.pattern}")
_BETWEEN_ROWS = re.compile(r"[|│┃║xX×.· ]*$")
_RULE = re.compile("[-=]{3,}$")
_MOST_BLANKS = 3


def length(lines: Lines, at: int, height: int, grid: Grid | None = None) -> int:
    """How many lines the answer to a grid takes from an offset; 0 if there is none.

    Given the `grid`, a drawing with no label and other pearls is not its answer.
    """
    start = _after_gap(lines, at)
    # Nearly every grid is followed by another, or by something else that one glance rules out.
    if PLAIN_ROW.match(lines.bare(start)) and PLAIN_ROW.match(lines.bare(start + 1)):
        return 0
    labelled = bool(_LABEL.match(lines.bare(start)))
    start = _after_gap(lines, start + 1) if labelled else start
    start += bool(size_line(lines.bare(start))) and not is_numbered(lines, start)
    if not labelled and not any(_STROKE.search(lines.bare(start + row)) for row in range(4)):
        return 0
    # A picture with numbers is how a collection holds a position.
    if not labelled and is_numbered(lines, start):
        return 0
    block = _block(lines, start, height)
    for count in (2 * height - 1, height):
        if len(block) >= count and _is_loop(block[:count], height):
            return start + count - at if labelled or _has_pearls(block[:count], grid) else 0
    symbols = set("".join(block)) - set(" \t,;")
    is_grid = symbols <= KNOWN and not symbols <= set("01-")
    is_key = labelled and block and len(block) <= 2 * height + 3 and not is_grid
    return start + len(block) - at if is_key else 0


def _after_gap(lines: Lines, at: int) -> int:
    for offset in range(at, at + 2 * _MOST_BLANKS):
        if lines.bare(offset) and not FENCE.match(lines.bare(offset)) and not _RULE.match(lines.bare(offset)):
            return offset
    return at


def _block(lines: Lines, at: int, height: int) -> list[str]:
    """The lines that could be drawing. Between two rows that no line joins, one may be blank."""
    block: list[str] = []
    while len(block) <= 2 * height + 3:
        text = lines.bare(at + len(block))
        between_rows = len(block) % 2 and len(block) < 2 * height - 1
        if not text and not (between_rows and all(map(_BETWEEN_ROWS.match, block[1::2]))):
            break
        has_words = any(set(word) - _DRAWING_LETTERS for word in _WORD.findall(text[:1000]))
        if has_words or FENCE.match(text) or re.search('[:"{]', text):
            break
        block.append(text)
    return block[:-1] if block and not block[-1] else block


def _is_loop(block: list[str], height: int) -> bool:
    """Whether the lines are a loop in one of the usual styles, which no grid of pearls is."""
    text = "\n".join(block)
    if len(block) == 2 * height - 1 > 1 and all(map(_BETWEEN_ROWS.match, block[1::2])):
        # A loop crosses between two rows an even number of times; a position seldom does so everywhere.
        crossings = [len(_DOWN.findall(between)) for between in block[1::2]]
        return bool(_ACROSS.search(text)) and any(crossings) and not any(count % 2 for count in crossings)
    if len(block) != height or not all(block):
        return False
    bends = [sum(map(text.count, signs)) for signs in _BENDS]
    # A frame round the next grid has four bends too, but no more.
    is_frame = bends == [1, 1, 1, 1] and block[0][0] in _BENDS[0] and block[-1][-1] in _BENDS[3]
    # Black pearls may stand in for some of the bends.
    is_drawn = all(bends) or ("─" in text and "│" in text and not text.startswith("─"))
    return (is_drawn and not is_frame) or len(set(_EXITS.findall(text))) >= 4


def _has_pearls(block: list[str], grid: Grid | None) -> bool:
    rows = grid.rows if grid else ()
    drawn, given = (re.sub("[^WB]", "", "".join(texts)) for texts in (block, rows))
    return not drawn or not rows or drawn == given
