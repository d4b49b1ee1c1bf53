"""The command line and the service read the names of rules alike."""

import json

import pytest

import masyu_logic as ml
from masyu_logic.service.answering import Service
from tests.game.puzzles import PUZZLE
from tests.research.test_commands import link, objects, run

GRID = PUZZLE.to_dict()


def ask(route, **fields):
    reply = Service().answer(route, json.dumps(fields))
    return reply.status, json.loads(reply.body)


@pytest.mark.parametrize(
    ("names", "without", "rules"),
    [
        ("bb", [], ml.STANDARD.only("BB")),
        ("Classic, io wi", ["wc,Be"], ml.CLASSIC.with_rules("IO", "WI").without("WC", "BE")),
        ("classic", ["ew"], ml.CLASSIC),
    ],
)
def test_both_take_either_case_and_either_way_of_listing(names, without, rules):
    steps = ml.solve(PUZZLE, rules).to_dict()
    for given in (names, names.split(",")):
        assert ask("solve", grid=GRID, rules=given, without=without) == (200, steps)
    listed = objects(run("techniques", "--rules", names, "--without", ",".join(without), "--json"))
    assert tuple(rule["code"] for rule in listed) == rules.codes


@pytest.mark.parametrize("option", ["rules", "without"])
def test_both_name_what_they_do_not_know(option):
    status, answer = ask("hint", grid=GRID, **{option: ["zz"]})
    assert (status, answer["text"].partition(":")[0]) == (422, "unknown technique 'zz'")
    assert "unknown technique 'zz'" in run("hint", link(PUZZLE), f"--{option}", "zz", status=2).stderr


@pytest.mark.parametrize(
    ("route", "others", "name", "lower", "upper"),
    [
        ("coach/lesson", {}, "technique", "bb", "BB"),
        ("coach/hint", {"grid": GRID}, "known", ["bb"], ["BB"]),
        ("generate", {"width": 5, "height": 5, "level": "easy"}, "needs", "wc", "WC"),
    ],
)
def test_every_field_that_holds_codes_takes_either_case(route, others, name, lower, upper):
    answer = ask(route, **others, **{name: lower})
    assert answer == ask(route, **others, **{name: upper})
    assert answer[0] == 200
