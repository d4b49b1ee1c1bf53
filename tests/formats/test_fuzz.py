"""Valid input of every format, damaged at random: it is read rightly or refused, and soon."""

import json
import time

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from masyu_logic import FORMATS, Grid, ParseError, dumps, parse

from . import boards
from .boards import LINK, POSITION, PUZZLE, ROWS, SOLVED, TYPED, framed, read_all

pytestmark = pytest.mark.filterwarnings("ignore::masyu_logic.VariantWarning", "ignore::UnicodeWarning")

SPACED = [row.replace(".", " ") for row in ROWS]
SAMPLES = {
    "json": (dumps(POSITION), POSITION),
    "indented json": (json.dumps(POSITION.to_dict(), indent=1), POSITION),
    "linked json": (json.dumps({"name": "One", "play": LINK}), PUZZLE),
    "typed": (f"6x5\n{TYPED}", PUZZLE),
    "framed": (framed(SPACED), PUZZLE),
    "sized": ("\n".join(["6x5", *SPACED]), PUZZLE),
    "answered": (
        "\n".join(["5x4", *SOLVED.rows, "Solution", boards.ANSWERS["boxes"]]),
        SOLVED.without_marks(),
    ),
    "picture": (str(POSITION), POSITION),
    "compact": (boards.ANSWERS["pearls"], SOLVED),
    "python": (repr(ROWS), PUZZLE),
    "matrix": (json.dumps({"cells": [list(row) for row in ROWS]}), PUZZLE),
    "puzzlink": (LINK, PUZZLE),
    "pzprv3": (dumps(POSITION, "pzprv3"), POSITION),
    "pzprlink": (dumps(POSITION, "pzprlink"), POSITION),
    "pearl": (boards.GAME_ID, PUZZLE),
    "pearl save": (boards.pearl_save("F1,0,0;F4,1,0"), PUZZLE.with_marks([((0, 0), (0, 1))])),
    "task": ("1,234:BcWhBiWa:" + "n" * 40, Grid(["B...W", ".....", "...B.", ".....", "...W."])),
    "penpa": (boards.penpa_link(), PUZZLE),
    "kanpen": (boards.KANPEN, PUZZLE),
    "pencil box": (boards.PENCIL_BOX, POSITION),
    "pencil box xml": (boards.PENCIL_BOX_XML, POSITION),
    "puzzlekit": (json.dumps({"data": {"a": {"problem": "2 3\n- w -\nb - -"}}}), Grid([".W.", "B.."])),
    "csv": (f'title,link\n"One, two",{LINK}', PUZZLE),
}
SIGNS = "".join(sorted({*"".join(text for text, _ in SAMPLES.values()), *"\t\r\0\ud800○²٣"}))
PIECES = st.sampled_from([*SIGNS, "9" * 30, "-1", "null", "%2F", "\n\n", "v:", "info:{", "Solution\n"])
JSON = st.recursive(
    st.none()
    | st.integers(-2, 400)
    | st.floats()
    | st.sampled_from([98, "", "A", "22", "22,23", "circle_L"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["22", "12,22", "x"]), inner),
    max_leaves=5,
)


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 1, 1, 5, 40, len(text)]))
        piece = draw(PIECES | st.just("") | st.just(text[start:end] * 2))
        text = text[:start] + piece + text[end:]
    return text


def read_soon(text, **options):
    """The grid, or None for a refusal. The bound is far above any honest reading, on any machine."""
    start = time.process_time()
    try:
        return parse(text, **options)
    except ParseError as error:
        assert error.reason  # noqa: PT017
        return None
    finally:
        assert time.process_time() - start < 5


@pytest.mark.parametrize("name", SAMPLES)
def test_each_sample_is_read(name):
    text, grid = SAMPLES[name]
    assert parse(text) == grid


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=40)
@given(data=st.data())
def test_one_wrong_character_changes_no_more_than_it_stands_for(name, data):
    text, grid = SAMPLES[name]
    at, sign = data.draw(st.integers(0, len(text) - 1)), data.draw(st.sampled_from(["", *SIGNS]))
    read = read_soon(text[:at] + sign + text[at + 1 :])
    # Where nothing repeats the size, a changed digit of it is simply another puzzle.
    if read is None or (name in ("pencil box xml", "penpa") and text[at] != sign):
        return
    assert (read.width, read.height) == (grid.width, grid.height)
    changed = sum(a != b for a, b in zip("".join(read.rows), "".join(grid.rows), strict=True))
    # A digit of a link is three cells, and a lost space moves the pearls of its row.
    assert changed <= (4 if name in ("puzzlink", "linked json", "csv", "sized") else 1)
    assert len({*read.lines, *read.crosses} ^ {*grid.lines, *grid.crosses}) <= 2


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=30, phases=[Phase.generate])
@given(data=st.data())
def test_any_damage_gives_a_grid_or_a_parse_error_and_spares_the_next_entry(name, data):
    text = data.draw(damaged(SAMPLES[name][0]))
    read_soon(text, format=data.draw(st.sampled_from([None, *FORMATS])), as_masyu=data.draw(st.booleans()))
    read_soon(text.encode("utf-8", "surrogatepass"))
    if name not in ("csv", "pencil box xml"):
        entries, _ = read_all(f"{text}\n\n{dumps(boards.OTHER)}\n{dumps(boards.OTHER)}\n")
        assert [entry.grid for entry in entries[-2:]] == [boards.OTHER] * 2


@settings(max_examples=200)
@given(
    st.sampled_from(["symbol", "line", "lineE", "number", "numberS", "arrows", "freeline"]),
    JSON,
    st.booleans(),
)
def test_a_penpa_layer_may_hold_anything(kind, value, is_answer):
    link = boards.penpa_link(answer={kind: value}) if is_answer else boards.penpa_link({kind: value})
    read = read_soon(link)
    assert read is None or read.rows == PUZZLE.rows or (kind == "symbol" and not is_answer)


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=5)
@given(data=st.data())
def test_a_long_run_of_any_part_does_not_make_reading_slow(name, data):
    text = SAMPLES[name][0]
    start, length = data.draw(st.integers(0, len(text) - 1)), data.draw(st.integers(1, 12))
    read_soon(text[:start] + text[start : start + length] * (60_000 // length) + text[start:])
