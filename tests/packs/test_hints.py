"""What a pack answers, judged against the engine and against every loop of a small board."""

import json
import random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import masyu_logic as ml
from masyu_logic.packs import make_pack, write_packs
from tests import oracle
from tests.strategies import unique_puzzles, with_pearls

from .players import compare, upside_down
from .reader import ask


def edges(data):
    return {(tuple(a), tuple(b)) for a, b in data}


def first_of(level):
    return next(
        entry.grid for entry in ml.catalogue() if entry.rating.level == level and entry.grid.width > 6
    )


@settings(max_examples=12)
@given(unique_puzzles, st.integers())
def test_a_hint_is_proved_by_what_it_shows_of_the_board(grid, seed):
    rng, [loop] = random.Random(seed), oracle.solutions(grid.rows)
    lines, others = sorted(loop), sorted(set(oracle.edges(grid.width, grid.height)) - loop)
    positions = [
        {"lines": rng.sample(lines, rng.randrange(len(lines))), "crosses": rng.sample(others, count)}
        for count in [0, len(others), len(others) // 2] * 8
    ]
    answers = ask([make_pack(grid)], [[0, position] for position in positions])
    for position, answer in zip(positions, answers, strict=True):
        assert answer["kind"] == "hint"
        assert set() < edges(answer["lines"]) <= loop - set(position["lines"])
        pearls, cited, crosses, proved = {}, set(), set(), set()
        for mark in (mark for frame in answer["frames"] for mark in frame["marks"]):
            if mark["role"] == "fact":
                pearls |= {tuple(cell): grid.pearl(tuple(cell)) for cell in mark.get("cells", ())}
                cited |= edges(mark.get("lines", ()))
                crosses |= edges(mark.get("crosses", ())) - proved
            elif mark["role"] == "follows":
                proved |= edges(mark.get("crosses", ()))
        assert cited <= set(position["lines"])
        assert crosses <= set(position["crosses"])
        rows = with_pearls(grid.width, grid.height, pearls).rows
        assert not any(oracle.count(rows, cited, {*crosses, line}) for line in edges(answer["lines"]))


@pytest.mark.parametrize(
    ("level", "rules", "last"),
    [("medium", ml.STANDARD, set()), ("expert", ml.STANDARD, set()), ("hard", ml.CLASSIC, {"stuck"})],
)
def test_the_reader_gives_the_answers_of_the_vectors(level, rules, last, tmp_path):
    grid = first_of(level)
    write_packs([grid], tmp_path, rules, languages=ml.LANGUAGES, vectors=True)
    pack = json.loads((tmp_path / f"{grid.id}.json").read_bytes())
    cases = [*map(json.loads, (tmp_path / f"{grid.id}.vectors.jsonl").read_bytes().splitlines())]
    answers = ask([pack], [[0, case["position"], case["options"]] for case in cases])
    assert answers == [case["answer"] for case in cases]
    assert {answer["kind"] for answer in answers} == {"hint", "mistake", "solved", *last}
    assert {answer["language"] for answer in answers} == set(ml.LANGUAGES)


@pytest.mark.parametrize("marks_crosses", [False, True])
def test_a_player_who_goes_another_way_gets_easy_whole_moves_near_the_last(marks_crosses):
    grids = [entry.grid for entry in ml.catalogue() if entry.rating.level == "medium"][:5]
    found = [one for grid in grids for one in compare(grid, upside_down(grid, marks_crosses))]
    assert mean(one.harder for one in found) <= 0.01
    assert mean(one.half_drawn for one in found) <= 0.02
    assert mean(one.cells_further for one in found) < 1


def hints_that_rest_on_hard_crosses():
    for grid in (entry.grid for entry in ml.catalogue() if entry.rating.level == "medium"):
        while isinstance(live := ml.hint(grid, lines_only=True), ml.Hint):
            if live.steps[-1].cost < 10 <= live.steps[0].cost:
                yield live
            grid = live.apply(grid)


def test_a_cross_that_the_player_has_marked_is_not_proved_again():
    live = next(hints_that_rest_on_hard_crosses())
    crosses = [cross for step in live.steps[:-1] for cross in step.crosses]
    marks = [[0, {"lines": live.grid.lines, "crosses": some}] for some in ([], crosses)]
    without, helped = ask([make_pack(live.grid)], marks)
    assert helped["cost"] < 10 <= without["cost"]


def test_mistakes_and_a_win_are_the_engines():
    grid = first_of("easy")
    [solved] = ml.solutions(grid)
    stray = min(set(oracle.edges(grid.width, grid.height)) - set(solved.lines))
    grids = [grid.with_marks([stray], solved.lines[:2]), solved.with_marks([stray]), solved]
    for position, answer in zip(
        grids, ask([make_pack(grid)], [[0, g.to_dict()] for g in grids]), strict=True
    ):
        live = ml.hint(position).to_dict()
        for key in ("kind", "lines", "crosses", "frames"):
            assert answer.get(key) == live.get(key)
