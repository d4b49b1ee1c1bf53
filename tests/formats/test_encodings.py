"""Bytes into text: what is detected, what is guessed with a warning, and what is named."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from masyu_logic import Grid, dumps, load, parse

from .boards import LINK, PUZZLE, TYPED, read_all


def sheet(*titles):
    return "title,link\n" + "".join(f"{title},{LINK}\n" for title in titles)


def titles_in(data, **options):
    return [entry.metadata["title"] for entry in load(io.BytesIO(data), **options)]


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_any_encoding_and_line_end_is_read(encoding, end):
    entries, errors = read_all(f"Café “noir”\n{TYPED}\n".replace("\n", end).encode(encoding))
    assert [(entry.grid, entry.metadata, entry.line) for entry in entries] == [
        (PUZZLE, {"title": "Café “noir”"}, 2)
    ]
    assert not errors


@pytest.mark.filterwarnings("error")
@given(st.text(st.characters(min_codepoint=32, codec="utf-8")), st.sampled_from(["utf-8", "utf-16"]))
def test_unicode_is_never_taken_for_anything_else(title, encoding):
    data = json.dumps({"title": title, "url": LINK}, ensure_ascii=False).encode(encoding)
    assert titles_in(data, as_masyu=True) == [title]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("symbols", ["·○●", "・⚪⚫", "．ＷＢ"])
def test_a_grid_of_symbols_is_utf_8_though_it_has_no_words(symbols):
    assert parse(TYPED.translate(str.maketrans(".WB", symbols)).encode()) == PUZZLE


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("symbols", [".WB", "·○●", "・○●"])
@pytest.mark.parametrize("side", [3, 30])
def test_utf_16_needs_neither_a_mark_nor_words(encoding, symbols, side):
    grid = Grid(["." * side] * side).with_pearl((0, 0), "B").with_pearl((1, 1), "W")
    assert parse(dumps(grid, "text").translate(str.maketrans(".WB", symbols)).encode(encoding)) == grid
    assert parse(dumps(grid, "json").encode(encoding)) == grid


@pytest.mark.parametrize("dot", "·–")
def test_a_grid_in_windows_1252_keeps_its_dots(dot):
    with pytest.warns(UnicodeWarning):
        assert parse(TYPED.replace(".", dot).encode("cp1252")) == PUZZLE


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        *(("cp1252", title) for title in ["“A”b", "l’été—à l’aube", "„Über“ ‚Ärger‘", "“É”s", "Niño"]),
        *(("cp932", title) for title in ["ましゅ", "パズル", "初級問題"]),
        ("gbk", "简单的谜题"),
    ],
)
def test_an_older_encoding_is_guessed_with_one_warning(encoding, title):
    with pytest.warns(UnicodeWarning, match="--encoding") as caught:
        assert titles_in(sheet(title).encode(encoding)) == [title]
    assert len(caught) == 1


@pytest.mark.parametrize(("encoding", "title"), [("cp1251", "Жемчуг"), ("big5", "謎題"), ("cp1250", "Łatwa")])
def test_any_other_encoding_is_named_and_never_misread_in_silence(encoding, title):
    data = sheet(title).encode(encoding)
    assert titles_in(data, encoding=encoding) == [title]
    with pytest.warns(UnicodeWarning, match="--encoding"):
        titles_in(data)


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    titles = ["Plain"] * 2000 + ["Crème brûlée"]
    assert titles_in(sheet(*titles).encode(encoding)) == titles


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_pipe_may_split_a_character(encoding):
    class Trickle(io.BytesIO):
        def read1(self, size):
            return self.read(1)

    assert [entry.metadata for entry in load(Trickle(sheet("真珠").encode(encoding)))] == [{"title": "真珠"}]


@pytest.mark.parametrize("damage", ["珠".encode()[:2], b"\xc3", b"\x81"])
def test_bytes_that_do_not_decode_cost_their_line(damage):
    entries, errors = read_all(sheet("é @", "\ufffd").encode().replace(b"@", damage), encoding="utf-8")
    assert [entry.line for entry in entries] == [3]
    assert [(error.line, "cannot be decoded" in error.reason) for error in errors] == [(2, True)]


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13", "idna", "a\0"])
def test_a_name_that_is_no_encoding_is_refused_at_once(name):
    with pytest.raises(ValueError, match="there is no encoding"):
        load(io.BytesIO(), encoding=name)
