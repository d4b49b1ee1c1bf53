import pytest

from masyu_logic import ParseError, dumps, parse

from .boards import KANPEN, LINK, PENCIL_BOX, PENCIL_BOX_XML, POSITION, PUZZLE, read_all


@pytest.mark.parametrize(
    "text",
    [
        KANPEN,
        KANPEN + "/",
        KANPEN.removesuffix("_/"),
        KANPEN.replace("_", "+") + "&from=chat",
        f"Try {KANPEN}.",
        "http://www.kanpen.net/masyu.html?pzpr=/6/5/i31002900l",
        "\n".join(PENCIL_BOX.splitlines()[:7]),
    ],
)
@pytest.mark.parametrize("format", [None, "pencilbox"])
def test_a_puzzle_is_read(text, format):
    assert parse(text, format=format) == PUZZLE


@pytest.mark.parametrize("text", [PENCIL_BOX, PENCIL_BOX_XML, PENCIL_BOX_XML.replace("\n", "")])
def test_a_position_is_read_among_others(text):
    entries, errors = read_all(f"{text}\n{text}\n{LINK}")
    assert ([entry.grid for entry in entries], errors) == ([POSITION, POSITION, PUZZLE], [])


def test_the_xml_keeps_its_notes():
    assert read_all(PENCIL_BOX_XML)[0][0].metadata == {"author": "Ann & Bo"}


def test_the_format_says_that_a_lone_1_is_white():
    assert parse("2\n3\n. 1 .\n. . .").rows == (".W.", "...")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (KANPEN.replace("masyu", "slitherlink"), "not Masyu.*slitherlink"),
        (KANPEN[:-13], "ends after 4 of 5 rows"),
        (KANPEN.replace("=5/", "=4/"), "follows the end"),
        (KANPEN.replace("2_", "3_", 1), "unknown colour.*r1c1"),
        (PENCIL_BOX.rpartition("\n")[0], "3 of 4 rows of vertical edges"),
        (PENCIL_BOX.replace("2 .", "7 .", 1), "line 3: '7' at r1c1"),
        (PENCIL_BOX_XML.replace("masyu", "hitori"), "not Masyu.*hitori"),
        (PENCIL_BOX_XML.replace('c="6"', 'c="7"'), "r3c7 is off"),
        (PENCIL_BOX_XML.replace("<hv/>", "<q/>"), "'q' in row 1"),
        (PENCIL_BOX_XML[:-12], "not valid XML"),
        (PENCIL_BOX_XML.replace("<puzzle", '<!DOCTYPE p [<!ENTITY a "b">]><puzzle'), "entities"),
        (dumps(PUZZLE, "pzprv3").replace("mashu\n", ""), "not Masyu"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        parse(text)
