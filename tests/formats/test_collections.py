import io
import itertools
import json

import pytest

import masyu_logic as ml
from masyu_logic import ParseError
from masyu_logic.formats import dumps, load, parse

from .boards import GAME_ID, LINK, OTHER, PUZZLE, ROWS, TYPED, read_all

RECORD = json.dumps({"rows": ROWS})


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_encoding_and_line_end_is_read(encoding, end):
    entries, errors = read_all(f"Café “noir”\n{TYPED}\n".replace("\n", end).encode(encoding))
    assert [(entry.grid, entry.metadata, entry.line) for entry in entries] == [
        (PUZZLE, {"title": "Café “noir”"}, 2)
    ]
    assert not errors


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
        (b"PK\x03\x04", "save the sheet as CSV"),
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


def _sheet(text, encoding="utf-8"):
    links = (ml.dumps(ml.Grid([row, "...", "..B"]), "puzzlink") for row in ("B..", ".W."))
    return list(ml.load(io.BytesIO(text.format(*links).encode(encoding))))


@pytest.mark.parametrize("title", ["ましゅ", "パズル", "初級問題"])
def test_shift_jis_is_refused_by_name(title):
    with pytest.raises(ml.ParseError, match=r"line 2.*Shift-JIS"):
        _sheet(f"title,link\n{title},{{0}}\n", "cp932")


@pytest.mark.parametrize("title", ["“A”b", "l’été—à l’aube", "„Über“ ‚Ärger‘", "“É”s"])
def test_western_punctuation_is_not_taken_for_shift_jis(title):
    assert _sheet(f"title,link\n{title},{{0}}\n", "cp1252")[0].metadata == {"title": title}


def test_two_columns_of_different_puzzles_need_a_heading_to_choose():
    with pytest.raises(ml.ParseError, match="columns 2 and 3 hold different puzzles"):
        _sheet("title,original,revised\nA,{0},{1}\n")
    assert _sheet("title,original,link\nA,{0},{1}\n")[0].grid.whites
    assert _sheet("title,original,mirror\nA,{0},{0}\n")[0].metadata["title"] == "A"
