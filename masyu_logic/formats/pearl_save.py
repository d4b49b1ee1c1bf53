"""Save files of Simon Tatham's Pearl, replayed up to the position on the screen."""

import re
from collections.abc import Iterator

from ..model.entry import Entry
from ..model.errors import ParseError
from ..model.grid import Grid
from ..model.places import Cell, Edge, cell_name
from .limits import MAX_ENTRY, over
from .lines import Line, Lines
from .pearl_id import board
from .reader import FENCE, Context, Found, Reader, shown

_RECORD = re.compile(r"([A-Z]{1,8}) *:([0-9]{1,9}):(.*)")
_MOVE = re.compile(r"([FLNRM])([0-9]{1,2}),([0-9]{1,3}),([0-9]{1,3})")
# Each bit of a cell's mask: the step it stands for, and the neighbour's bit for the same edge.
_SIDES = {1: (0, 1, 4), 2: (-1, 0, 8), 4: (0, -1, 1), 8: (1, 0, 2)}


def _read(lines: Lines, context: Context) -> Iterator[Found]:
    records, size = [lines.take()], 0
    while (line := lines.peek()) and not FENCE.match(line.bare) and not context.other_starts(lines, 0):
        size += len(lines.take().text) + 1
        if line.bare and size <= MAX_ENTRY:
            records.append(line)
    if size > MAX_ENTRY:
        raise ValueError(over("the save file", MAX_ENTRY))
    yield Entry(_position(records))


def _position(records: list[Line]) -> Grid:
    fields: dict[str, str] = {}
    moves: list[tuple[int, str, str]] = []
    for line in records:
        record = _RECORD.fullmatch(line.bare)
        if not record or len(record[3].encode()) != int(record[2]):
            raise ParseError(f"the record {shown(line.bare)} is damaged (file cut off?)", line=line.number)
        if record[1] in ("MOVE", "SOLVE", "RESTART"):
            moves.append((line.number, record[1], record[3]))
        fields[record[1]] = record[3]
    if fields.get("GAME", "Pearl") != "Pearl":
        raise ValueError(f"not Masyu: the save file is for {shown(fields['GAME'])}")
    for key in ("GAME", "CPARAMS", "DESC", "NSTATES", "STATEPOS"):
        if key not in fields:
            raise ValueError(f"the save file has no {key} record (file cut off?)")
    if fields["NSTATES"] != str(len(moves) + 1):
        raise ValueError(
            f"the save file has {len(moves)} moves, but NSTATES is {shown(fields['NSTATES'])} (file cut off?)"
        )
    if fields["STATEPOS"] not in map(str, range(1, len(moves) + 2)):
        raise ValueError(f"STATEPOS {shown(fields['STATEPOS'])} is not one of the save file's states")
    # The moves after STATEPOS were undone.
    return _replayed(board(fields["CPARAMS"], fields["DESC"]), moves[: int(fields["STATEPOS"]) - 1])


def _replayed(grid: Grid, moves: list[tuple[int, str, str]]) -> Grid:
    lines: dict[Cell, int] = {}
    crosses: dict[Cell, int] = {}
    for number, kind, move in moves:
        if kind == "RESTART":
            lines, crosses = {}, {}
            continue
        for item in move.split(";"):
            if item == "H":
                reason = "the game's own hint (H) was used, and cannot be replayed; use Edit > Copy instead"
                raise ParseError(reason, line=number)
            if item in ("S", ""):
                continue
            step = _MOVE.fullmatch(item)
            if not step or int(step[2]) > 15 or int(step[3]) >= grid.width or int(step[4]) >= grid.height:
                raise ParseError(f"{shown(item)} is not a move on this board", line=number)
            mask, cell = int(step[2]), (int(step[4]), int(step[3]))
            drawn, crossed = lines.get(cell, 0), crosses.get(cell, 0)
            changed = {"F": drawn ^ mask, "L": drawn | mask, "N": drawn & ~mask, "R": mask}
            lines[cell] = changed.get(step[1], drawn)
            crosses[cell] = {"R": crossed & ~mask, "M": crossed ^ mask}.get(step[1], crossed)
    return grid.with_marks(_edges(lines), _edges(crosses))


def _edges(masks: dict[Cell, int]) -> Iterator[Edge]:
    for cell, mask in masks.items():
        for bit, (down, right, opposite) in _SIDES.items():
            other = (cell[0] + down, cell[1] + right)
            if mask & bit:
                if not masks.get(other, 0) & opposite:
                    raise ValueError(f"the moves leave half a mark at {cell_name(cell)}")
                yield cell, other


READER = Reader(lambda lines, at, _: lines.bare(at).startswith("SAVEFILE:"), _read, titled=True)
