import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from masyu_logic import Entry, Grid, ParseError
from masyu_logic.formats import FORMATS, MarksLostWarning, dump, dumps, parse

from .boards import LINK, POSITION, PUZZLE, TYPED, grids, pearl_save, penpa_link, read_all

WRITABLE = [name for name, info in FORMATS.items() if info.writable]
SEEDS = [
    *(dumps(POSITION if FORMATS[name].holds_marks else PUZZLE, name) for name in WRITABLE),
    f"Title\n6x5\n{TYPED}",
    ",W,,\nB,,,\n,,,",
    f'Title,URL\n"a, b",{LINK}\n',
    '[{"problem": "1 2\\n- w"}, {"link": "BcWhBiWa"}]',
    pearl_save("F1,0,0;F4,1,0"),
    penpa_link(),
]


def writable_grids(format):
    return grids(least=5 if format == "pearl" else 1, marks=FORMATS[format].holds_marks)


@pytest.mark.parametrize("format", WRITABLE)
@settings(max_examples=50)
@given(data=st.data())
def test_what_is_written_reads_back(format, data):
    collection = data.draw(st.lists(writable_grids(format), max_size=4))
    for grid in collection:
        assert parse(dumps(grid, format)) == parse(dumps(grid, format), format=format) == grid
    file = io.StringIO()
    dump(collection, file, format)
    entries, errors = read_all(file.getvalue())
    assert ([entry.grid for entry in entries], errors) == (collection, [])


@given(grids())
def test_the_numbered_picture_reads_back(grid):
    assert parse(str(grid)) == grid


def test_the_largest_picture_reads_back():
    grid = Grid(["W." * 50] * 100, [((98, 99), (99, 99))])
    assert parse(str(grid)) == grid


def test_json_keeps_metadata_and_stays_valid():
    (entry,), _ = read_all(dumps(Entry(POSITION, {"title": "é", "score": float("inf")})))
    assert entry == Entry(POSITION, {"title": "é", "score": None})


@pytest.mark.parametrize("format", ["puzzlink", "pearl"])
def test_losing_marks_is_warned_of(format):
    with pytest.warns(MarksLostWarning, match=format):
        assert parse(dumps(POSITION, format)) == PUZZLE


@pytest.mark.parametrize(("format", "cause"), [("pearl", "at least 5"), ("penpa", "cannot be written")])
def test_what_cannot_be_written_is_refused(format, cause):
    with pytest.raises(ValueError, match=cause):
        dumps(Grid(["W."]), format)


@st.composite
def mutations(draw):
    text = draw(st.sampled_from(SEEDS))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        patch = draw(st.text('.WB01-x|/:,"\t\n []{}#²', max_size=3))
        text = text[:start] + patch + text[start + draw(st.integers(0, 4)) :]
    return text


@settings(max_examples=600)
@given(mutations() | st.text() | st.binary(), st.none() | st.sampled_from(list(FORMATS)))
@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_any_input_gives_a_grid_or_a_parse_error(text, format):
    try:
        outcome = parse(text, format=format)
    except ParseError as error:
        outcome = error
    assert isinstance(outcome, Grid) or outcome.reason
