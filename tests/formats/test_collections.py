import io
import itertools
import json

import pytest

import masyu_logic as ml
from masyu_logic import ParseError
from masyu_logic.formats import dumps, load, parse

from .boards import GAME_ID, LINK, OTHER, PUZZLE, ROWS, TYPED, read_all

pytestmark = pytest.mark.filterwarnings("ignore::UnicodeWarning")

RECORD = json.dumps({"rows": ROWS})


@pytest.mark.parametrize("good", [RECORD, LINK, GAME_ID], ids=len)
@pytest.mark.parametrize(
    "bad", [b"junk", b'{"rows": ["..",', b"{", b'{"rows": 1}', b"\x81\x8d", LINK[:-1].encode()]
)
@pytest.mark.parametrize("place", range(3))
def test_a_bad_line_is_reported_and_the_rest_go_on(good, bad, place):
    lines = [good.encode()] * 2
    lines.insert(place, bad)
    entries, errors = read_all(b"\n".join(lines))
    assert [entry.line for entry in entries] == [line for line in (1, 2, 3) if line != place + 1]
    assert [error.line for error in errors] == [place + 1]


@pytest.mark.parametrize("good", [RECORD, LINK, f'"{LINK}"', json.dumps(ROWS), f"[a]({LINK})"], ids=len)
@pytest.mark.parametrize(
    "stray", ["[", "[[", "]", '"', "{", '{"rows": [', '{"a": {', '["a",', '{"a": "', "..."]
)
@pytest.mark.parametrize("place", [1, 3, 4])
def test_a_stray_bracket_or_quote_costs_only_its_own_line(good, stray, place):
    lines = [good] * 4
    lines.insert(place, stray)
    entries, errors = read_all("\n".join(lines) + "\n")
    assert ([entry.grid for entry in entries], [error.line for error in errors]) == (
        [PUZZLE] * 4,
        [place + 1],
    )


@pytest.mark.parametrize("stray", ["[", '"', "{"])
def test_strays_may_open_the_file_or_come_in_pairs(stray):
    entries, errors = read_all("\n".join([stray, RECORD, RECORD, stray, stray, RECORD, stray]))
    assert ([entry.line for entry in entries], [error.line for error in errors]) == ([2, 3, 6], [1, 4, 5, 7])


def test_two_stray_quotes_in_a_sheet_do_not_swallow_the_rows_between():
    entries, errors = read_all(f'n,link\n1,{LINK}\n"\n2,{LINK}\n3,{LINK}\n"\n4,{LINK}')
    assert ([entry.line for entry in entries], [error.line for error in errors]) == ([2, 4, 5, 7], [3, 6])


@pytest.mark.parametrize(("bad", "end", "lost"), [('{"rows": [,', "]", [3]), (RECORD[:-1] + ",", "", [3, 4])])
def test_a_broken_array_keeps_its_good_lines(bad, end, lost):
    entries, errors = read_all(f"[\n  {RECORD},\n  {bad}\n  {RECORD}\n{end}")
    assert ([entry.line for entry in entries], [error.line for error in errors]) == ([2, 4], lost)


@pytest.mark.parametrize(
    "record",
    [
        {"pid": "mashu", "puzzlink_url": LINK},
        {"url": "https://example.org/blog?post/12/", "play": LINK},
        {"link": "https://example.org/1", "url": LINK},
        {"puzzle": "2", "links": {"blog": "https://example.org/1", "play": [LINK, GAME_ID]}},
        {"solution_url": dumps(OTHER, "puzzlink"), "play": LINK},
        {"previous": dumps(OTHER, "puzzlink"), "url": LINK},
    ],
)
def test_a_link_is_found_under_any_key_and_the_other_keys_are_kept(record):
    (entry,), _ = read_all(json.dumps(record))
    assert (entry.grid, entry.metadata) == (
        PUZZLE,
        {key: record[key] for key in record if record[key] != LINK},
    )


def test_two_keys_with_different_puzzles_are_refused():
    with pytest.raises(ParseError, match="'first' and 'second' hold different puzzles"):
        parse(json.dumps({"first": LINK, "second": dumps(OTHER, "puzzlink")}))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<?xml version="1.0"?>\n<game>\n' + '<cell x="1">\n2\n</cell>\n' * 15 + "</game>", "XML"),
        ("<html>\n" + "<p>Some words</p>\n" * 45 + "</html>", "HTML"),
        ("import os\n\n" + "def main():\n    return {\n        'a': 1,\n    }\n" * 12, "any known format"),
        ('{"name": "Ann"}\n' * 45, "holds no puzzle"),
        (json.dumps([{"name": "Ann"}] * 45, indent=1), "holds no puzzle"),
        (bytes(range(1, 256)) * 45, "no puzzle"),
        ("words\n" * 1_000_000, "up to line 5,000, where reading stopped"),
    ],
    ids=len,
)
def test_a_file_of_another_kind_is_one_error(text, cause):
    entries, (error,) = read_all(text)
    assert (entries, type(error)) == ([], ParseError)
    assert cause in error.reason


def test_damaged_puzzles_and_strays_among_puzzles_are_each_reported():
    assert len(read_all(f"{LINK[:-1]}\n" * 45)[1]) == len(read_all("junk\n" * 45 + LINK)[1]) == 45


def test_the_links_in_an_xml_file_are_read():
    entries, errors = read_all(f'<?xml version="1.0"?>\n<feed>\n<a href="{LINK}&amp;x=1"/>\n</feed>')
    assert ([(entry.grid, entry.line) for entry in entries], errors) == ([(PUZZLE, 3)], [])


@pytest.mark.parametrize("row", ["..W..\n", ". W .\n\n"])
def test_a_grid_of_a_million_rows_is_refused_after_a_few_thousand(row):
    stream, errors = io.BytesIO(row.encode() * 1_000_000), []
    assert not list(load(stream, on_error=errors.append))
    assert [("over 100 rows" in error.reason, "not read" in error.reason) for error in errors] == [
        (True, True)
    ]
    assert stream.tell() < 200_000


def test_the_puzzle_after_a_grid_that_is_too_tall_is_read():
    entries, errors = read_all("...\n" * 300 + f"\n{TYPED}")
    assert ([entry.grid for entry in entries], len(errors)) == ([PUZZLE], 1)


def test_without_a_handler_the_error_is_raised_with_its_place(tmp_path):
    path = tmp_path / "set.jsonl"
    path.write_text(f"{RECORD}\njunk\n{RECORD}")
    entries = load(path)
    assert next(entries).source == str(path)
    with pytest.raises(ParseError, match=r"set\.jsonl, line 2: 'junk'"):
        next(entries)


@pytest.mark.parametrize(
    ("head", "entry"),
    [("", RECORD + "\n"), ("", LINK + "\n"), ("n,link\n", f"1,{LINK}\n"), ("", TYPED + "\n\n")],
)
def test_a_collection_is_streamed(head, entry):
    stream = io.BytesIO((head + entry * 50_000).encode())
    assert [entry.grid for entry in itertools.islice(load(stream), 3)] == [PUZZLE] * 3
    assert stream.tell() < 200_000


def test_an_array_gives_each_member_its_line():
    entries, errors = read_all(f'[\n{RECORD},\n{{"rows": []}},\n"{LINK}",\n{{"URL": "{LINK}", "n": 1}}\n]')
    assert [(entry.grid, entry.line) for entry in entries] == [(PUZZLE, 2), (PUZZLE, 4), (PUZZLE, 5)]
    assert (entries[2].metadata, [error.line for error in errors]) == ({"n": 1}, [3])


def test_indented_json_is_read():
    assert parse(json.dumps(PUZZLE.to_dict(), indent=2)) == parse(json.dumps(ROWS, indent=2)) == PUZZLE


def test_a_puzzlekit_data_set_is_read_without_its_solutions():
    data = {
        "name": "Masyu",
        "data": {"7_2x3": {"problem": "2 3\n- w -\nb - -", "solution": "2 3", "info": ""}},
    }
    (entry,), _ = read_all(json.dumps(data, indent=1))
    assert (entry.grid.rows, entry.metadata) == ((".W.", "B.."), {"id": "7_2x3"})
    with pytest.raises(ParseError, match=r"not Masyu.*yinyang"):
        parse(json.dumps(data | {"name": "YinYang"}))


def test_metadata_is_always_valid_json():
    (entry,), _ = read_all('{"rows": ["."], "a": [NaN, 1e999], "b": "\\ud800"}')
    assert entry.metadata == {"a": [None, None], "b": "\ufffd"}


def test_a_folder_is_read_in_natural_order(tmp_path):
    (tmp_path / "sub").mkdir()
    files = {
        "10.txt": LINK,
        "2.txt": dumps(OTHER),
        "sub/1": TYPED,
        ".hidden": "?",
        "README.md": "Hi",
        "x": "?",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    errors = []
    assert [entry.grid for entry in load(tmp_path, on_error=errors.append)] == [OTHER, PUZZLE, PUZZLE]
    assert [error.source for error in errors] == [str(tmp_path / "x")]


def test_a_missing_file_is_reported_at_once(tmp_path):
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "absent")


def test_a_named_format_excludes_the_others():
    assert parse(LINK, format="puzzlink") == PUZZLE
    with pytest.raises(ParseError, match="json format"):
        parse(LINK, format="json")
    with pytest.raises(ValueError, match="choose from"):
        parse(LINK, format="yaml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 100_000, "nested"),
        ('{"rows": ["."], "a": ' + "[" * 60 + "]" * 60 + "}", "nested"),
        ('{"rows": ["."], "rows": ["W"]}', "twice"),
        ("W" * (3 << 20), "2 MB"),
        (b"PK\x03\x04", "cut off or damaged"),
    ],
    ids=len,
)
def test_limits_are_named(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse(text)


def test_an_endless_line_is_refused():
    class Endless(io.RawIOBase):
        def read(self, size):
            return b"." * size

    with pytest.raises(ParseError, match="64 MB"):
        next(load(Endless()))


def _sheet(text):
    links = (ml.dumps(ml.Grid([row, "...", "..B"]), "puzzlink") for row in ("B..", ".W."))
    return list(ml.load(io.BytesIO(text.format(*links).encode())))


def test_two_columns_of_different_puzzles_need_a_heading_to_choose():
    with pytest.raises(
        ml.ParseError, match="column B 'original' and column C 'revised' hold different puzzles"
    ):
        _sheet("title,original,revised\nA,{0},{1}\n")
    assert _sheet("title,original,link\nA,{0},{1}\n")[0].grid.whites
    assert _sheet("title,original,mirror\nA,{0},{0}\n")[0].metadata["title"] == "A"
