import json

import pytest

from masyu_logic import ParseError
from masyu_logic.formats import dumps, parse

from .boards import (
    GAME_ID,
    LINK,
    PENPA_PEARLS,
    POSITION,
    PUZZLE,
    pearl_save,
    penpa_link,
    penpa_point,
    penpa_wrapped,
    read_all,
)

PZPRV3 = dumps(POSITION, "pzprv3")
MOVES = ["F1,0,0;F4,1,0", "L8,0,0;L2,0,1", "M8,2,1;M2,2,2", "M1,4,4;M4,5,4"]
PENPA_LINES = {
    f"{penpa_point(0, 0)},{penpa_point(0, 1)}": 3,
    f"{penpa_point(0, 0)},{penpa_point(1, 0)}": 3,
}
PENPA_CROSSES = {
    penpa_point(1, 2, part=2): 98,
    penpa_point(4, 4, part=3): 98,
    penpa_point(4, 4, part=2): 98,
}
PENPA_MARKS = PENPA_LINES | PENPA_CROSSES


def test_the_link_and_the_id_are_written_as_their_sites_write_them():
    assert (dumps(PUZZLE, "puzzlink"), dumps(PUZZLE, "pearl")) == (LINK, GAME_ID)


@pytest.mark.parametrize(
    "text",
    [
        "mashu/6/5/i31002900l",
        "http://pzv.jp/p.html?pearl_edit/6/5/I31002900L/",
        "https://puzz.link/p?type=player&mashu/q/6/5/i31002900l&fbclid=x#top",
        "https://puzz.link/p?masyu%2F6%2F5%2Fi31002900l",
        f"Try this one: {LINK}.",
        f"<{LINK}>",
        *(LINK + tail for tail in (".0", "?s=20", "/?s=20", "/2/3", "%20x", "_", "。見て")),
        "http://indi.s58.xrea.com/mashu/sa/q.html?/6/5/i31002900l",
        "http://indi.s58.xrea.com/mashu/sc/m.html?c/6/5/i31002900l",
        "Source: https://example.org/index.php?page/2/\n" + "\n".join(PUZZLE.rows),
        f"// saved today\n# {LINK}\n{LINK}",
        f"[today's]({LINK})",
        f"Sunday:\n{LINK}",
        GAME_ID,
        GAME_ID.replace(":", "dtn:"),
        "https://example.org/puzzles/js/pearl.html#" + GAME_ID.replace(":", "%3A"),
        penpa_link(),
        penpa_link().rstrip("=").replace("+", " "),
        penpa_link().partition("#")[2] + "&a=AAAA",
        penpa_link({"lineE": {f"{penpa_point(-1, 0, 1)},{penpa_point(-1, 1, 1)}": 2}}, tags=["masyu"]),
        penpa_link(tags=["noconflict", "Masyu", "classic"]),
        penpa_link(source="https://example.org/index.php?archive/12/5/sunday"),
        penpa_link({"symbol": PENPA_PEARLS | dict.fromkeys([penpa_point(1, 2)], (6, "circle_L", 1))}),
        penpa_link({"symbol": {at: [style, "circle_S", 1] for at, (style, *_) in PENPA_PEARLS.items()}}),
        penpa_link({"number": {penpa_point(1, -1): ["A", 1, "1"], penpa_point(5, 2): ["B_0", 1, "2"]}}),
        penpa_link({"number": {penpa_point(row, -1): [str(row + 1), 1, "1"] for row in range(5)}}),
        penpa_link({"numberS": {4 * penpa_point(2, 6, part=1) + 1: ["A", 1]}}),
        penpa_link({"symbol": PENPA_PEARLS | {penpa_point(3, -1): [5, "arrow_N_B", 1]}}),
        penpa_link({"arrows": [[penpa_point(3, -2), penpa_point(3, -1)]]}),
        pearl_save(*MOVES, position=1),
        pearl_save(*MOVES, ("RESTART", "x")),
    ],
)
def test_a_puzzle_is_read(text):
    assert parse(text) == PUZZLE


@pytest.mark.parametrize(
    "text",
    [
        PZPRV3.replace("pzprv3", "pzprv3.1").replace("\n", "\r\n"),
        PZPRV3.replace("\n", "/"),
        PZPRV3.replace("\n", "/") + '/info:{"metadata": {"source": "a/b"}}',
        PZPRV3 + "\nTrialData(1)\n" + dumps(PUZZLE, "pzprv3").split("\n", 4)[4],
        PZPRV3 + "\nhttp://pzv.jp/p.html?mashu/6/5/i31002900l",
        f"```\n{PZPRV3}\n```",
        dumps(POSITION, "pzprlink") + "&utm=1",
        pearl_save(*MOVES),
        pearl_save(*MOVES, "H", position=5),
        pearl_save("M1,0,0;M4,1,0", ("SOLVE", "S;R9,0,0;R4,1,0;R2,0,1"), *MOVES[2:]),
        penpa_link(answer={"line": PENPA_MARKS}),
        penpa_link({"line": PENPA_MARKS}),
        penpa_link({"line": PENPA_LINES, "lineE": PENPA_CROSSES}),
        penpa_link(answer={"line": PENPA_LINES, "lineE": PENPA_CROSSES | {penpa_point(0, 0, part=3): 98}}),
        penpa_link(answer={"line": PENPA_MARKS | {f"{penpa_point(2, 5)},{penpa_point(2, 6)}": 3}}),
        dumps(POSITION, "pzprlink") + "?s=20",
    ],
)
def test_a_position_is_read(text):
    assert parse(text) == POSITION


@pytest.mark.parametrize(
    ("view", "seen"),
    [
        ("90,1,1", POSITION.rotated()),
        ("-90,1,1", POSITION.rotated(3)),
        ("90,-1,1", POSITION.rotated().reflected()),
        ("0,1,-1", POSITION.reflected().rotated(2)),
    ],
)
def test_a_penpa_board_is_read_as_the_screen_shows_it(view, seen):
    assert parse(penpa_link(answer={"line": PENPA_MARKS}, view=view)) == seen


@pytest.mark.parametrize("text", ["BcWhBiWa", "var task = 'BcWhBiWa';", "1,234:BcWhBiWa:" + "n" * 40])
def test_a_task_is_a_square_board(text):
    assert parse(text).rows == ("B...W", ".....", "...B.", ".....", "...W.")


def test_notes_in_a_file_become_metadata():
    info = json.dumps({"metadata": {"author": "A/B", "hard": ""}, "history": [{"a": 1}]}, indent=1)
    entries, errors = read_all(f"{PZPRV3}\ninfo:{info}\n\n{penpa_link()}")
    assert ([entry.metadata for entry in entries], errors) == (
        [{"author": "A/B"}, {"title": "Puzzle, one"}],
        [],
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINK[:-1], "too short: 9 characters, 10 needed for 6x5"),
        (LINK + "0", "too long"),
        (LINK[:-2] + ".0", "'.'.*base-27"),
        (LINK[:-5] + "?s=20", "too short"),
        (LINK[:-1] + "z", "'z'.*base-27"),
        ("https://puzz.link/p?mashu", "no size"),
        ("mashu//6/5/i31002900l", "doubled slash"),
        ("mashu/2/2/01", "past the last cell"),
        ("mashu/101/3/" + "0" * 101, "100x100"),
        (LINK.replace("masyu", "uramashu"), "not Masyu.*uramashu"),
        (LINK.replace("masyu/", "masyu/f/"), "Full Masyu"),
        (LINK.replace("masyu/", "masyu/v:/"), "variant"),
        (f"{LINK} {LINK}", "several links"),
        ("https://short.example/abc", "never fetched"),
        ("v:x\n" + PZPRV3, "variant"),
        (PZPRV3.replace("mashu", "yinyang"), "not Masyu.*yinyang"),
        (PZPRV3.replace("\n6\n", "\n6\nf\n"), "Full Masyu"),
        (PZPRV3.replace("2 . . . 1", "2 - . . 1"), "line 5: pearl of unknown colour.*r1c2"),
        ("pzprv3/mashu/6/6", "cut off"),
        (PZPRV3 + "\n0 0 0 0 0 0", "follows the end"),
        (GAME_ID[:-1], "covers 29 cells, 30 needed"),
        ("4x4:p", "at least 5"),
        ("6x6dt#1234", "seed"),
        ("https://example.org/puzzles/js/loopy.html#5x5:y", "not Masyu.*loopy"),
        (pearl_save(game="Loopy"), "not Masyu.*Loopy"),
        (pearl_save("H"), "line 8.*cannot be replayed"),
        (pearl_save("F1,0,0"), "half a mark at r1c1"),
        (pearl_save("F1,9,0"), "not a move"),
        ("BcWhBiWaWb", "not a square"),
        ("6,657,591", "holds no board"),
        (penpa_link()[:-20], "incomplete"),
        (penpa_link({"symbol": {penpa_point(1, 2): [9, "circle_L", 1]}}), "grey circle at r2c3"),
        (penpa_link({"symbol": {penpa_point(1, 2): [1, "square_L", 1]}}), "not a pearl"),
        (penpa_link({"symbol": {penpa_point(1, 2, 1): [1, "circle_L", 1]}}), "off the cells"),
        (penpa_link({"number": {"22": ["1", 1, "1"]}}), "numbers"),
        (penpa_link({"number": {penpa_point(1, -1): ["3", 1, "1"]}}), "numbers"),
        (penpa_link({"number": {penpa_point(1, 1): ["A", 1, "1"]}}), "numbers"),
        (penpa_link({"symbol": PENPA_PEARLS | {penpa_point(1, -1): [1, "circle_L", 1]}}), "off the cells"),
        (penpa_link({"symbol": PENPA_PEARLS | {penpa_point(1, 1): [2, "circle_SS", 1]}}), "two sizes.*r2c2"),
        (penpa_link({"surface": {"22": 1}}), "shading"),
        (penpa_link({"lineE": {f"{penpa_point(1, 0, 1)},{penpa_point(1, 1, 1)}": 2}}), "walls"),
        (penpa_link(answer={"line": {"22,33": 3}}), "r1c1 does not join"),
        (penpa_link(tags=["yin-yang"]), "yin-yang"),
        (penpa_link(source=LINK.replace("masyu/", "masyu/f/")), "Full Masyu"),
        (penpa_link(cells=[22, 23, 32]), "full rectangle"),
        (penpa_link(colours={"symbol": {"22": "#f00"}}), "r1c1 is repainted"),
        (penpa_link(view="45,1,1"), "quarter turns"),
        (penpa_wrapped(b"6,5,38"), "version 1"),
        (penpa_wrapped(b"hex,6,5"), "not square"),
        (penpa_wrapped(b" " * (17 << 20)), "over the limit of 16 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    "whole", [LINK, GAME_ID, PZPRV3, dumps(POSITION, "pzprlink"), pearl_save(*MOVES), penpa_link()], ids=len
)
def test_text_cut_off_anywhere_is_never_another_puzzle(whole):
    for length in range(len(whole)):
        entries, _ = read_all(whole[:length])
        assert [entry.grid for entry in entries] in ([], [parse(whole)]), whole[:length]
