"""Pencil Box files, as text or XML, and the Kanpen links that hold the same rows. The height comes first."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING
from urllib.parse import unquote

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.geometry import MAX_SIDE
from ..model.grid import Grid
from ..model.places import Edge
from . import pzprv3
from .limits import MAX_ENTRY, over
from .lines import Lines
from .puzzlink import check_genre
from .reader import Context, Found, Reader, check_size, line_reader, placed, shown

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_LINK = re.compile(r"(?<![\w-])(\w{1,40})\.html\?problem=(?=[0-9]{1,9}(?:/|%2F|$))", re.IGNORECASE)
_SIDE = re.compile("[1-9][0-9]{0,2}$")
_CELL_ROW = re.compile(r"[.123](?:\s+[.123])*+$")
_EDGE_ROW = re.compile(r"(?:-1|[01])(?:\s+(?:-1|[01]))*+$")
_NUMBERS = re.compile(r"[-.0-9]+(?:\s|$)")
# In XML a cell's state is four bits: a line below, a line to the right, a cross below, a cross to the right.
_STATES = {"s": 0, "z": 0, "h": 1, "v": 2, "hv": 3, "vh": 3} | {f"n{state}": state for state in range(16)}
_BITS = ((1, 0, True), (0, 1, True), (1, 0, False), (0, 1, False))


def _decode_link(link: str, context: Context) -> Entry:
    found = _LINK.search(link)
    if not found:
        raise ValueError("not a Kanpen link, which ends like masyu.html?problem=HEIGHT/WIDTH/ROWS")
    check_genre(found[1], "link")
    query = unquote(re.split(r"""[&#?\s"'<>)\]]""", link[found.end() :], maxsplit=1)[0])
    fields = [field for field in re.sub("[_+]", " ", query).split("/") if field.strip()]
    rows, rest = pzprv3.board_of([(None, field) for field in fields], "link")
    # Another row means that the size is wrong. Anything else is a tail that the link picked up.
    if extra := [text for _, text in rest if text.strip(".,;!") and " " in text]:
        raise ValueError(f"{shown(extra[0])} follows the end of the {len(rows[0])}x{len(rows)} board")
    return Entry(Grid(rows))


def _starts(lines: Lines, at: int, context: Context) -> bool:
    if not (_SIDE.match(lines.bare(at)) and _SIDE.match(lines.bare(at + 1))):
        return False
    height, width = int(lines.bare(at)), int(lines.bare(at + 1))
    rows = [lines.bare(at + 2 + row) for row in range(min(height, MAX_SIDE))]
    if width < 2 or len(rows[0].split()) != width or (context.legend and not context.forced):
        return False
    # Two numbers may head a grid in other symbols too, but then no edges follow it.
    has_edges = _EDGE_ROW.match(after := lines.bare(at + 2 + len(rows))) and len(after.split()) == width - 1
    return bool(has_edges) or all(_CELL_ROW.match(row) for row in rows if row)


def _read(lines: Lines, context: Context) -> Iterator[Found]:
    taken, height = lines.take_many(2), 0
    while height < min(int(taken[0].bare), 3 * MAX_SIDE) and lines.bare():
        taken, height = [*taken, lines.take()], height + 1
    while len(taken) <= 3 * height and _NUMBERS.match(lines.bare()) and not _starts(lines, 0, context):
        taken.append(lines.take())
    rows, rest = pzprv3.board_of([(line.number, line.bare) for line in taken], "Pencil Box file")
    # A puzzle that was never started may be saved without its edges.
    has_edges = len(taken) > 2 + len(rows)
    yield Entry(pzprv3.position_of(rows, rest, "Pencil Box file") if has_edges else Grid(rows))


def _read_xml(lines: Lines, context: Context) -> Iterator[Found]:
    taken, size = [lines.take()], 0
    root = re.compile(r"<([A-Za-z][\w:.-]*)")
    opening = root.search(taken[0].text)
    while (line := lines.peek()) and not (opening and f"</{opening[1]}>" in taken[-1].text):
        if (size := size + len(line.text) + 1) > MAX_ENTRY:
            lines.abandon()
            raise ValueError(over("the XML file", MAX_ENTRY))
        opening = opening or root.search(line.text)
        taken.append(lines.take())
    text = "\n".join(line.text for line in taken).strip()
    if opening and opening[1] == "puzzle" and re.search(r"<size\s+(?:row|col)=", text):
        if faulty := next((line for line in taken if line.fault), None):
            raise ParseError(faulty.fault or "", line=faulty.number)
        yield _xml_entry(text, taken[0].number)
        return
    links = [
        (line.number, link)
        for line in taken
        for link in re.findall(r"""https?://[^\s"'<>]+""", line.text)
        if context.is_puzzle(link)
    ]
    if not links:
        raise ValueError("this is XML, which is read only if it is a Pencil Box file or holds puzzle links")
    for number, link in links:
        try:
            entry = context.read_embedded(link.replace("&amp;", "&"))
            yield Entry(entry.grid, entry.metadata, line=number)
        except ValueError as error:
            yield placed(error, number)


def _xml_entry(text: str, first_line: int) -> Entry:
    from xml.etree import ElementTree

    # Entities can expand without limit, and Pencil Box declares none.
    if "<!ENTITY" in text:
        raise ValueError("the XML declares entities, which a Pencil Box file does not")
    try:
        puzzle = ElementTree.fromstring(re.sub(r"^<\?xml[^>]*>", "", text))
    except ElementTree.ParseError as error:
        cause = str(error).partition(":")[0]
        raise ParseError(f"not valid XML: {cause}", line=first_line + error.position[0] - 1) from None
    check_genre(puzzle.get("type", "no genre"), "file")
    size, board = puzzle.find("size"), puzzle.find("board")
    if size is None or board is None or any(element.tag != "number" for element in board):
        raise ValueError("the Pencil Box file needs a <size>, and a <board> of <number> elements")
    height, width = _number(size, "row"), _number(size, "col")
    check_size(width, height)
    rows = [["."] * width for _ in range(height)]
    for pearl in board:
        row, column = _number(pearl, "r") - 1, _number(pearl, "c") - 1
        if not (0 <= row < height and 0 <= column < width):
            raise ValueError(f"the pearl at r{row + 1}c{column + 1} is off the {width}x{height} board")
        rows[row][column] = pzprv3.pearl_of(str(_number(pearl, "n")), (row, column))
    marks = list(_xml_marks(puzzle, width))
    lines, crosses = ([edge for edge, is_line in marks if is_line == kind] for kind in (True, False))
    notes = {
        key: (note.get("value") or note.text or "").strip()
        for key in ("author", "source", "difficulty", "comment")
        for note in puzzle.findall(f"property/{key}")
    }
    grid = Grid(["".join(row) for row in rows], lines, crosses)
    return Entry(grid, {key: note for key, note in notes.items() if note})


def _xml_marks(puzzle: "Element", width: int) -> Iterator[tuple[Edge, bool]]:
    for answer_row in puzzle.findall("answer/arow"):
        row, column = _number(answer_row, "row") - 1, 0
        for run in answer_row:
            state = _number(run, "v") if run.tag == "n" else _STATES.get(run.tag)
            count = _number(run, "n") if "n" in run.attrib else 1
            if state is None or state > 15 or column + count > width:
                raise ValueError(f"{shown(run.tag)} in row {row + 1} of the answer is not a cell's lines")
            for at in range(column, column + count):
                for bit, (down, right, is_line) in enumerate(_BITS):
                    if state >> bit & 1:
                        yield ((row, at), (row + down, at + right)), is_line
            column += count


def _number(element: "Element", name: str) -> int:
    value = element.get(name, "")
    if not re.fullmatch("[0-9]{1,9}", value):
        raise ValueError(f"{name} in <{element.tag}> must be a whole number, not {shown(value)}")
    return int(value)


LINK_READER = line_reader(lambda text: "=" in text and _LINK.search(text), _decode_link)
TEXT_READER = Reader(_starts, _read, titled=True)
XML_READER = Reader(
    lambda lines, at, _: lines.bare(at).startswith(("<?xml", "<puzzle ")), _read_xml, titled=True
)
