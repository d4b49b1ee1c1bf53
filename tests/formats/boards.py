"""Boards, strategies and builders shared by the format tests."""

import base64
import io
import json
import zlib

from hypothesis import strategies as st

from masyu_logic import Grid
from masyu_logic.formats import load

ROWS = ["B...W.", "..W...", ".....B", "W.....", "...BW."]
PUZZLE = Grid(ROWS)
POSITION = Grid(ROWS, [((0, 0), (0, 1)), ((0, 0), (1, 0))], [((1, 2), (2, 2)), ((4, 4), (4, 5))])
OTHER = PUZZLE.reflected()
TYPED = "\n".join(ROWS)
LINK = "https://puzz.link/p?masyu/6/5/i31002900l"
GAME_ID = "6x5:BcWcWhBWhBWa"


@st.composite
def grids(draw, least=1, most=9, marks=True):
    width, height = draw(st.integers(least, most)), draw(st.integers(least, most))
    rows = draw(st.lists(st.text(".WB", min_size=width, max_size=width), min_size=height, max_size=height))
    bare = Grid(rows)
    cells = [(row, column) for row in range(height) for column in range(width)]
    edges = [(a, b) for a in cells for b in bare.neighbours(a) if a < b]
    drawn = draw(st.dictionaries(st.sampled_from(edges), st.booleans())) if marks and edges else {}
    return Grid(rows, [edge for edge in drawn if drawn[edge]], [edge for edge in drawn if not drawn[edge]])


def read_all(data, **options):
    """The entries of a collection, and the errors passed over."""
    errors = []
    stream = io.BytesIO(data) if isinstance(data, bytes) else io.StringIO(data)
    return list(load(stream, on_error=errors.append, **options)), errors


def penpa_point(row, column, part=0):
    """Penpa's index for a part of a cell of the 6x5 board."""
    return part * 10 * 9 + (row + 2) * 10 + column + 2


def penpa_link(question=(), answer=None, view="0,1,1", tags=(), cells=None, colours=None, source=""):
    symbols = {penpa_point(*cell): [1, "circle_L", 1] for cell in PUZZLE.whites}
    symbols |= {penpa_point(*cell): [2, "circle_M", 1] for cell in PUZZLE.blacks}
    cells = cells or [penpa_point(row, column) for row in range(5) for column in range(6)]
    parts = [""] * 19
    parts[0] = f"square,6,5,38,{view},0,0,0,0,0,0,0,0,Title: Puzzle%2C one,Author: ,{source},"
    parts[3] = json.dumps({"symbol": symbols, **dict(question)})
    parts[4] = json.dumps(answer) if answer else ""
    parts[5] = json.dumps([b - a for a, b in zip([0, *cells], cells, strict=False)])
    parts[14] = json.dumps(colours or {})
    parts[17] = json.dumps(tags)
    text = "\n".join(parts).replace("z", "zZ").replace('"symbol"', "zY").replace('"line"', "zL")
    return penpa_wrapped(text.encode())


def penpa_wrapped(payload):
    data = base64.b64encode(zlib.compress(payload, wbits=-15)).decode()
    return f"https://example.org/penpa-edit/#m=edit&p={data}"


def pearl_save(*moves, position=None, game="Pearl"):
    records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("GAME", game),
        ("PARAMS", "9x9dt"),
        ("CPARAMS", "6x5de"),
        ("DESC", GAME_ID.partition(":")[2]),
        ("NSTATES", str(len(moves) + 1)),
        ("STATEPOS", str(position or len(moves) + 1)),
        *(move if isinstance(move, tuple) else ("MOVE", move) for move in moves),
    ]
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records)
