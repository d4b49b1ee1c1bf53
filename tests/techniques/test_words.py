"""What a sentence names adds up to what it concludes."""

import re

import pytest
from hypothesis import given, settings

import masyu_logic as ml

from .. import strategies
from ..notation import HARD, OTHER_HARD, position
from .cases import FIRES, FORCING
from .proofs import assert_all_proved, with_links

COLOURS = ml.CLASSIC.with_rules("IO", "OC", "WI")


def crossings(text):
    """The lines and white pearls that a walk is said to cross, counted as a reader would."""
    named = text.partition("cross")[2].partition(". ")[0]
    counted = sum(int(number) for number in re.findall(r"(\d+) (?:lines|white pearls)", named))
    return counted + len(re.findall(r"r\d+c\d+(?:–r\d+c\d+)?", named)) + named.count("(twice)")


def assert_walks_add_up(steps):
    walks = 0
    for step in with_links(steps):
        if step.route and "without crossing" not in step.text:
            assert crossings(step.text) % 2 == ("an odd number" in step.text) == bool(step.lines), step.text
            walks += 1
        if step.contradiction and step.contradiction.route:
            assert crossings(step.contradiction.text) % 2 == 1, step.contradiction.text
    return walks


@settings(max_examples=100)
@given(strategies.positions | strategies.unique_positions)
def test_every_colouring_step_names_the_parity_that_it_states(grid):
    assert_walks_add_up(ml.deductions(grid, COLOURS))


@pytest.mark.parametrize("grid", [HARD, OTHER_HARD], ids=["hard", "other hard"])
def test_so_do_those_of_whole_solves(grid):
    assert assert_walks_add_up(ml.solve(grid, COLOURS).steps)


def test_a_pearl_crossed_twice_is_named_twice():
    # The walk goes in by one diagonal, round the pearl's neighbour, and out by the other diagonal.
    grid = position("7x7 W33 x24-34 x34-35 x34-44")
    [step] = [step for step in ml.STANDARD["OC"].deductions(grid) if step.crosses == (((3, 2), (3, 3)),)]
    assert "r4c4 (twice)" in step.text
    assert crossings(step.text) == 2


@pytest.mark.parametrize(
    ("text", "blocker"),
    [
        ("5x5 B21", "the border"),
        ("5x5 B22 x23-24", "the cross on r3c4–r3c5"),
        ("5x5 B22 13-23", "the line r2c4–r3c4"),
        ("6x5 B22 14-34", "the line through r3c5"),
        ("7x5 B22 B23", "the black pearl at r3c4"),
        ("5x5 W22 x22-23", "the cross on r3c3–r3c4"),
    ],
)
def test_a_blocked_pearl_is_told_what_blocks_it(text, blocker):
    step = next(ml.deductions(position(text), ml.STANDARD.only("BB", "WB")))
    assert f"because of {blocker}," in step.text


def test_a_look_ahead_shows_the_moves_that_it_follows():
    step = next(ml.STANDARD["TE"].deductions(position("7x6 B35 52-42-45-55")))
    assert step.supposed.lines == position("7x6 52-55").lines
    assert step.to_dict()["supposed"] == step.supposed.to_dict()


def test_a_corridor_of_dead_ends_is_one_step():
    grid = position("7x3 04-05 x00-10 x01-11 x02-12 x03-13")
    found = ml.hint(grid, ml.STANDARD.only("OW", "DE"), lines_only=True)
    assert [(step.technique, len(step.crosses)) for step in found.steps] == [("DE", 4), ("OW", 0)]
    assert_all_proved(found.steps, grid)


@given(strategies.positions | strategies.unique_positions | strategies.unique_puzzles)
def test_a_summary_is_short_and_ends_with_the_move(grid):
    for lines_only in (False, True):
        if isinstance(found := ml.hint(grid, lines_only=lines_only), ml.Hint):
            assert found.summary == found.to_dict()["summary"]
            for language in ml.LANGUAGES:
                assert len(found.summarise(language)) <= 200
                assert found.summarise(language).endswith(found.tell(3, language))


@pytest.mark.parametrize("language", ml.LANGUAGES)
def test_a_long_reason_is_summed_up_with_its_own_cells(language):
    # With its sentence too long for any summary, every technique falls back on its shorter form.
    briefs = {key.removeprefix("brief.") for key in ml.wording() if key.startswith("brief.")}
    table = {**ml.wording(language), **dict.fromkeys(briefs, "long " * 50)}
    assert briefs <= set(ml.wording())
    cases = {code: text for code, text, _ in reversed(FIRES)}
    for code in ("CP", "HS", "TE", "CH", "AP", "BN", "CL", "EC", "IO", "OC"):
        grid = position(cases[code])
        step = next(
            one for one in ml.deductions(grid, ml.STANDARD.only(code, *FORCING)) if one.technique == code
        )
        found = ml.Hint(grid, (step,), step.lines, step.crosses)
        if found.message.key != "colours.same":
            reason = found.summarise(table).removesuffix(found.tell(3, language))
            assert re.search(r"[:：].*r\d+c\d+", reason), reason


def test_a_plug_ins_long_reason_is_summed_up_by_its_name():
    class Wordy(ml.Rule):
        code, name, cost = "ZZ", "Wordy", 1

        def deductions(self, grid):
            because = ml.Premises(pearls=[(0, 0)])
            yield self.deduce((0, 0), "Very " * 60, lines=[((0, 0), (0, 1))], because=because)

    found = ml.hint(position("3x3 B00"), ml.RuleSet([Wordy()]))
    assert found.summary == "Wordy at r1c1. Draw r1c1–r1c2."
