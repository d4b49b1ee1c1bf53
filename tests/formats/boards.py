"""Boards, strategies and builders shared by the format tests."""

import base64
import io
import json
import zlib
from itertools import pairwise

from hypothesis import strategies as st

from masyu_logic import Grid, dumps
from masyu_logic.formats import load

ROWS = ["B...W.", "..W...", ".....B", "W.....", "...BW."]
PUZZLE = Grid(ROWS)
POSITION = Grid(ROWS, [((0, 0), (0, 1)), ((0, 0), (1, 0))], [((1, 2), (2, 2)), ((4, 4), (4, 5))])
OTHER = PUZZLE.reflected()
TYPED = "\n".join(ROWS)
LINK = "https://puzz.link/p?masyu/6/5/i31002900l"
GAME_ID = "6x5:BcWcWhBWhBWa"
PENCIL_BOX = dumps(POSITION, "pzprv3").split("\n", 2)[2]
KANPEN = "http://www.kanpen.net/masyu.html?problem=5/6/" + "".join(
    "_".join(row).replace("W", "1").replace("B", "2") + "_/" for row in ROWS
)
PENCIL_BOX_XML = """<?xml version="1.0" encoding="UTF-8"?>
<puzzle type="masyu"><size row="5" col="6"/>
<property><author value="Ann &amp; Bo"/><source value=""/></property>
<board><number r="1" c="1" n="2"/><number r="1" c="5" n="1"/><number r="2" c="3" n="1"/>
<number r="3" c="6" n="2"/><number r="4" c="1" n="1"/><number r="5" c="4" n="2"/><number r="5" c="5" n="1"/>
</board><answer><arow row="1"><hv/><s n="5"/></arow><arow row="2"><s/><s/><n4/></arow>
<arow row="5"><s n="4"/><n v="8"/></arow></answer>
</puzzle>"""

_LOOP = [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (1, 4), (2, 4), (2, 3), (2, 2), (3, 2), (3, 1), (3, 0)]
_LOOP += [(2, 0), (1, 0), (0, 0)]
SOLVED = Grid(["B...B", "....W", "...W.", "BW..."], list(pairwise(_LOOP)))
ANSWERS = {
    "lattice": "o-o-o-o-o\n|. . . .|\no o o o o\n|. . . .|\no o o-o-o\n|. .|. .\no-o-o o o",
    "pearls": "B-.-.-.-B\n|       |\n. . . . W\n|       |\n. . .-W-.\n|   |\nB-W-. . .",
    "copied": "\n".join(line[4:] for line in str(SOLVED).replace(".", "+").splitlines()[1:]),
    "boxes": "┌───┐\n│...│\n│.┌─┘\n└─┘..",
    "boxes with pearls": "●───●\n│   ○\n│ ┌○┘\n●○┘",
    "letters": "F---7\n|...|\n|.F-J\nL-J..",
    "exits": "4 5\nse ew ew ew sw\nns - - - ns\nns - se ew nw\nne ew nw - -",
}


def framed(rows, signs="+-+|++"):
    rule = signs[1] * len(rows[0])
    inside = (signs[3] + row + signs[3] for row in rows)
    return "\n".join([signs[0] + rule + signs[2], *inside, signs[4] + rule + signs[5]])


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


PENPA_PEARLS = {penpa_point(*cell): [1, "circle_L", 1] for cell in PUZZLE.whites}
PENPA_PEARLS |= {penpa_point(*cell): [2, "circle_M", 1] for cell in PUZZLE.blacks}


def penpa_link(
    question=(),
    answer=None,
    view="0,1,1",
    tags=(),
    cells=None,
    colours=None,
    source="",
    title="Puzzle%2C one",
    rules="",
):
    cells = cells or [penpa_point(row, column) for row in range(5) for column in range(6)]
    parts = [""] * 19
    parts[0] = f"square,6,5,38,{view},0,0,0,0,0,0,0,0,Title: {title},Author: ,{source},{rules}"
    parts[3] = json.dumps({"symbol": PENPA_PEARLS, **dict(question)})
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
