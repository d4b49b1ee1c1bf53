"""The words around a puzzle: where they are kept, and when they suggest other rules."""

import json

import pytest

from masyu_logic import VariantWarning, dumps, parse

from .boards import GAME_ID, LINK, PENCIL_BOX_XML, PUZZLE, ROWS, TYPED, penpa_link, read_all

pytestmark = pytest.mark.filterwarnings("error")

PZPRV3 = dumps(PUZZLE, "pzprv3")
PLACES = {
    "above a grid": lambda words: f"Week 12\n{words}\n\n{TYPED}",
    "under a label": lambda words: f"Rules:\n{words}\n{TYPED}",
    "under a grid": lambda words: f"{TYPED}\n{words}",
    "above a link": lambda words: f"{words}\n{LINK}",
    "in a comment": lambda words: f"# {words}\n{GAME_ID}",
    "beside a link": lambda words: f"{LINK} {words}",
    "under a link": lambda words: f"{LINK}\n{words}\n",
    "pzprv3": lambda words: f"{PZPRV3}\ninfo:{json.dumps({'metadata': {'comment': words}})}",
    "json": lambda words: json.dumps({"link": LINK, "rules": words}),
    "nested json": lambda words: json.dumps({"rows": ROWS, "about": {"remarks": ["Enjoy", words]}}),
    "csv": lambda words: f'link,anything\n{LINK},"{words}"',
    "penpa": lambda words: penpa_link(rules=words.replace(",", "%2C")),
    "xml": lambda words: PENCIL_BOX_XML.replace('<source value=""/>', f"<comment>{words}</comment>"),
}
OTHER_RULES = [
    "The loop must visit every cell.",
    "You need to pass through all cells, and may not cross yourself.",
    "The loop does not touch itself and visits every square.",
    "Usual rules. In addition, one pearl is a liar.",
    "No two segments of the loop have equal lengths.",
    "Extra rule: keep off the diagonal.",
    "No. 8: Masyu Reconstruction",
    "追加ルール：線は交差してもよい",
    "特殊ルールです。",
    "通常のルールに加えて、白丸では曲がります。",
    "線はすべてのマスを通ります。",
]
PLAIN = [
    "Standard Masyu rules apply.",
    "The loop does not need to visit every cell.",
    "The loop visits each cell at most once.",
    "No extra rules, and not a variant.",
    "A walk in the park",
    "Masyu collection",
    "My first puzzle with black pearls!",
    "追加ルールはありません。",
    "すべてのマスを通る必要はありません。",
    "初投稿です。よろしくお願いします。",
]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("words", OTHER_RULES)
def test_other_rules_give_one_warning_wherever_they_stand(words, place):
    with pytest.warns(VariantWarning, match="this may be a variant") as caught:
        assert parse(PLACES[place](words)).rows == PUZZLE.rows
    assert len(caught) == 1
    assert parse(PLACES[place](words), as_masyu=True).rows == PUZZLE.rows


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("words", PLAIN)
def test_other_words_are_kept_and_give_no_warning(words, place):
    (entry,), errors = read_all(PLACES[place](words))
    assert (words in str(entry.metadata), errors) == (True, [])


@pytest.mark.parametrize(
    "text",
    [
        f"Rules:\nThe loop must visit every\ncell.\n{TYPED}",
        f"Rules: Full\n{TYPED}",
        json.dumps({"link": LINK, "rules": "liar"}),
        json.dumps({"link": LINK, "variant": True}),
        json.dumps({"link": LINK, "title": "Yin-Yang 4"}),
        PLACES["pzprv3"]("Full Masyu"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_bare_name_or_a_wrapped_sentence_gives_a_warning(text):
    with pytest.warns(VariantWarning):
        assert parse(text) == PUZZLE


def test_a_person_is_not_a_genre_and_a_title_is_not_a_rule():
    record = {"author": "Akari", "title": "A twist, in grey", "comment": "My first with only black pearls!"}
    assert parse(json.dumps({"link": LINK, **record})) == PUZZLE


@pytest.mark.parametrize("entry", [LINK, GAME_ID], ids=len)
@pytest.mark.parametrize("gap", ["\n", "\n\n"], ids=len)
@pytest.mark.parametrize(
    ("shape", "names"),
    [
        ("{}", ["Easy", "Very hard"]),
        ("{}", ["easy", "hard"]),
        ("{}", ["★", "★★☆"]),
        ("{}", ["*", "**"]),
        ("{}", ["初級", "上級"]),
        ("{}", ["6x5", "Level 2"]),
        *((shape, ["Easy", "Hard"]) for shape in ["{}:", "## {}", "== {} ==", "[{}]", "**{}**", "{}\n----"]),
    ],
)
def test_a_heading_is_kept_for_the_links_under_it(shape, names, gap, entry):
    entries, errors = read_all(
        gap.join(line for name in names for line in (shape.format(name), entry, entry))
    )
    assert [each.metadata for each in entries] == [{"heading": name} for name in names for _ in range(2)]
    assert not errors


def test_notes_stay_with_their_own_links():
    entries, errors = read_all(
        f"Easy\nThese are for Ann.\n{LINK}\n{LINK} (my best)\n\n{LINK}\nTook an hour.\n\n{LINK}"
    )
    assert [(entry.metadata["heading"], entry.metadata.get("notes")) for entry in entries] == [
        ("Easy", "These are for Ann."),
        ("Easy", "These are for Ann.\n(my best)"),
        ("Easy", "Took an hour."),
        ("Easy", None),
    ]
    assert not errors


def test_headings_are_read_when_the_format_is_named():
    entries, errors = read_all(f"Easy\n{LINK}", format="puzzlink")
    assert ([entry.metadata for entry in entries], errors) == ([{"heading": "Easy"}], [])


@pytest.mark.parametrize(
    "bad",
    [
        *(
            "6x5:BcW cWh",
            "6x5: BcWcWhBWhBWa",
            "6x5 BcWcWhBWhBWa",
            "BcWcW",
            "???",
            "<Br>",
            "N/A",
            "NaN",
            "None",
        ),
        *(
            "HTTP://example.org/1",
            "Example.org/3xYz",
            "6/5/i310/",
            "6/5/i31002900l",
            "3209i00150",
            "000100200",
        ),
    ],
)
def test_a_damaged_entry_is_not_a_heading(bad):
    entries, errors = read_all(f"Easy\n{LINK}\n{bad}\n{LINK}")
    assert [entry.metadata for entry in entries] == [{"heading": "Easy"}] * 2
    assert [error.line for error in errors] == [3]


@pytest.mark.parametrize(
    "heading", ["10x10", "20240102", "Chapter12", "Medium/Hard", "No. 3/4", "By Ann McBride"]
)
def test_a_heading_may_have_numbers_and_slashes(heading):
    entries, errors = read_all(f"{LINK}\n{heading}\n{LINK}")
    assert (entries[1].metadata, errors) == ({"heading": heading}, [])


def test_words_among_json_lines_are_still_a_bad_entry():
    assert [error.line for error in read_all(f"{dumps(PUZZLE)}\nEasy\n{dumps(PUZZLE)}")[1]] == [2]
