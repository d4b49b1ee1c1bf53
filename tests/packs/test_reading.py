"""The format: the manual's pack, which must open for ever, and what a reader refuses."""

import copy
import json
import re
from pathlib import Path

import pytest

import masyu_logic as ml
from masyu_logic.packs import make_pack

from .reader import ask

PAGE = Path(__file__).parents[2] / "docs" / "reference" / "packs.md"
BLOCKS = re.findall(r"```json\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
PACK, VECTOR = map(json.loads, BLOCKS)


def parts(data, path=()):
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in items:
        yield *path, key
        yield from parts(value, (*path, key))


def changed(path, value):
    pack = part = copy.deepcopy(PACK)
    for key in path[:-1]:
        part = part[key]
    if value is ...:
        del part[path[-1]]
    else:
        part[path[-1]] = value
    return pack


def test_the_manuals_pack_of_version_1_gives_the_manuals_answer():
    assert PACK["version"] == 1
    assert ask([PACK], [[0, VECTOR["position"], VECTOR["options"]]]) == [VECTOR["answer"]]


def test_the_manual_shows_the_keys_that_are_written():
    made = make_pack(ml.Grid(PACK["rows"]))
    assert (made["id"], made["solution"]) == (PACK["id"], PACK["solution"])
    assert made.keys() == PACK.keys()
    for part in ("languages", "sentences", "proofs"):
        assert made[part][0].keys() == PACK[part][0].keys()


def test_keys_that_a_later_release_adds_are_passed_over():
    packs = [PACK, changed(["later"], 1), changed(["proofs", 0, "later"], [1])]
    first, *others = ask(packs, [[place, {}] for place in range(3)])
    assert others == [first, first]


def test_damage_anywhere_gives_a_pack_error_or_a_right_line():
    packs = [changed(path, value) for path in parts(PACK) for value in (..., None, -7, 1, 0.5, "x", [], {})]
    answers = ask(packs, [[place, {}] for place in range(len(packs))])
    [solved] = ml.solutions(ml.Grid(PACK["rows"]))
    assert {answer["error"] for answer in answers if "error" in answer} == {"PackError"}
    for answer in (answer for answer in answers if "error" not in answer):
        assert all(line in solved.to_dict()["lines"] for line in answer.get("lines") or [answer["reveal"]])
        assert "undefined" not in json.dumps(answer)


@pytest.mark.parametrize(
    ("pack", "code", "said"),
    [
        (None, "not_a_pack", "parsed JSON"),
        (json.dumps(PACK), "not_a_pack", "parsed JSON"),
        ({"format": "masyu-pack", "version": 2}, "newer", "version 2"),
        (changed(["id"], ...), "damaged", "its ID"),
        (changed(["solution", 0], ...), "damaged", "its solution"),
        (changed(["proofs", 0, "draws"], [900]), "damaged", "proof 0"),
        (changed(["languages", 0, "summaries", 0], "{99}"), "damaged", "proof 0"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_an_error_names_its_cause(pack, code, said):
    [answer] = ask([pack], [[0, {}]])
    assert (answer["error"], answer["code"]) == ("PackError", code)
    assert said in answer["message"]


def test_a_question_about_another_board_is_refused():
    width = len(PACK["rows"][0])
    questions = {
        "not an edge": [{"lines": [[[0, width - 1], [1, 0]]]}],
        f"on the {width}x": [{"crosses": [[[0, width - 1], [0, width]]]}],
        "not an array": [{"lines": 3}],
        "is an object": [[[[0, 0], [0, 1]]]],
        "rotated": [ml.Grid(PACK["rows"]).rotated(1).to_dict()],
        "[row, column]": [{}, {"lastMove": "r1c1"}],
    }
    for said, answer in zip(questions, ask([PACK], [[0, *rest] for rest in questions.values()]), strict=True):
        assert answer["error"] == "RangeError"
        assert said in answer["message"]
