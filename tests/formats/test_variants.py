import json
import warnings

import pytest

from masyu_logic import ParseError, VariantWarning, dumps, parse

from .boards import LINK, PUZZLE, ROWS, TYPED, penpa_link, read_all

pytestmark = pytest.mark.filterwarnings("error")

VARIANTS = [
    "Masyu (Full)",
    "Total Masyu",
    "Masyu [Deformable] by Ann",
    "No. 12: Full Masyu 6x5",
    "Masyu - Liar",
    "MASYU: no-touch #3",
    "Ura-Masyu",
    "Masyu/Slitherlink",
    "Sunday (Toroidal)",
    "Yin-Yang 4",
    "裏ましゅ",
    "Variation: Deformable",
    "Variant: one we have never heard of",
    "type: masyu+notouch",
    "type: yinyang",
    "Genre: Nurimisaki",
    "puzzle masyu, path",
]
INNOCENT = [
    "Full moon",
    "Masyu: Full moon",
    "Full moon Masyu",
    "Masyu (Full moon)",
    "Total eclipse",
    "Yin and Yang",
    "Variations on a theme",
    "Sakura Masyu",
    "Masyu (Hard)",
    "Masyu (6x5)",
    "Masyu by Ann Grey",
    "type: masyu",
    "Variation: Standard",
    "Genre: Masyu (easy)",
]
PLACES = {
    "heading": lambda words: f"{words}\n{TYPED}",
    "comment": lambda words: f"# {words}\n\n{TYPED}",
    "list": lambda words: f"{words}:\n{LINK}",
    "label": lambda words: f"{words} {LINK}",
    "pzprv3": lambda words: f"{words}\n{dumps(PUZZLE, 'pzprv3')}",
    "penpa": lambda words: penpa_link(title=words.replace(",", "%2C")),
}
PZPRV3 = dumps(PUZZLE, "pzprv3")
USUAL_RULES = (
    "Standard Masyu rules apply. Draw a single, non-intersecting loop through the centres of some cells "
    "that passes through all circled cells. The loop does not need to visit every cell, and may not touch or "
    "cross itself. It must go straight through white circles, with a turn in at least one of the cells "
    "immediately before or after. It must turn on every cell with a black circle. Have fun!"
).replace(",", "%2C")


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("words", VARIANTS)
def test_a_named_variant_is_refused_by_name_unless_asked_for(words, place):
    text = PLACES[place](words)
    entries, (error,) = read_all(text)
    assert not entries
    assert words in error.reason
    assert "as_masyu" in error.reason
    assert parse(text, as_masyu=True) == PUZZLE


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("words", INNOCENT)
def test_an_innocent_title_is_not_a_variant(words, place):
    assert parse(PLACES[place](words)) == PUZZLE


@pytest.mark.parametrize(
    "text",
    [
        LINK.replace("masyu/", "masyu/f/"),
        LINK.replace("masyu/", "masyu/v:/"),
        f"{LINK} (Full Masyu)",
        f"Total Masyu\n{LINK}",
        "v:x\n" + PZPRV3,
        PZPRV3.replace("\n6\n", "\n6\nf\n"),
        f"puzzle: |\n{TYPED}\ntype: masyu+full\n",
        f"{TYPED}\n\nVariation: Full",
        json.dumps({"type": "masyu+full", "rows": ROWS}),
        json.dumps({"Variant": "Full", "url": LINK}),
        penpa_link(tags=["masyu", "full"]),
        penpa_link(tags=["nurimisaki"]),
        penpa_link(source=LINK.replace("masyu/", "yinyang/")),
    ],
    ids=lambda text: text[:30],
)
def test_flags_tags_and_keys_name_variants_too(text):
    with pytest.raises(ParseError, match="as_masyu"):
        parse(text)
    assert parse(text, as_masyu=True) == PUZZLE


@pytest.mark.parametrize(
    "text",
    [
        penpa_link(rules=USUAL_RULES + "%2DThe loop must pass through every cell."),
        penpa_link(rules="Masyu rules. Additionally%2C one pearl in each row has the wrong colour."),
        penpa_link(rules="The loop must enclose an equal area on both halves."),
        penpa_link(rules="Standard Yin-Yang rules."),
        penpa_link(tags=["masyu", "spiral"]),
        penpa_link({"line": {"12,22": 3}}),
        f"Masyu (Spiral)\n{TYPED}",
        f"Rules: the loop visits all cells\n{TYPED}",
        f"{TYPED}\nThis one is a Total Masyu.",
        json.dumps({"title": "Total Masyu", "rows": ROWS}),
        json.dumps({"type": "masyu+full", **PUZZLE.to_dict()}),
        f"variant,link\nFull,{LINK}",
    ],
    ids=lambda text: text[:30],
)
def test_a_sign_of_other_rules_is_one_warning(text):
    with pytest.warns(VariantWarning, match=r"(line|row) \d: this may be a variant") as caught:
        assert parse(text) == PUZZLE
    assert len(caught) == 1
    assert parse(text, as_masyu=True) == PUZZLE


def test_the_usual_rules_and_a_curators_own_types_give_no_warning():
    assert (
        parse(penpa_link(rules=USUAL_RULES)) == parse(json.dumps({"type": "warm-up", "rows": ROWS})) == PUZZLE
    )


def test_suspect_rules_are_kept_and_the_warning_has_its_own_line():
    with warnings.catch_warnings(record=True, action="always") as caught:
        entries, _ = read_all(f"junk\n{penpa_link(rules='Visit every cell.')}\n{LINK}")
    assert [entry.metadata.get("rules") for entry in entries] == ["Visit every cell.", None]
    assert [warning.message.line for warning in caught] == [2]


def test_a_heading_refuses_its_own_list_or_grid_and_warns_past_a_blank_line():
    with pytest.warns(VariantWarning, match="line 5.*Full Masyu") as caught:
        entries, errors = read_all(
            f"Full Masyu:\n{LINK}\n{LINK}\n\n{LINK}\n\nTotal Masyu\n{TYPED}\n\n{TYPED}"
        )
    assert len(caught) == 1
    assert ([entry.line for entry in entries], [error.line for error in errors]) == ([5, 14], [2, 3, 8])
