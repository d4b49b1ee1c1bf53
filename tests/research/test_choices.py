"""The table of choices, the model fitted to it, and the hints that use one."""

import csv
import json
import math
import pickle
from collections import Counter, defaultdict
from functools import cache
from itertools import compress
from random import Random

import numpy as np
import pytest
from scipy.optimize import minimize

import masyu_logic as ml
from masyu_logic import research
from masyu_logic.board.weight import total_weight
from masyu_logic.game import Game
from masyu_logic.model.deduction import EASY as EASY_COST
from masyu_logic.service.answering import Service
from masyu_logic.testing.positions import solved_grid

from ..engine.test_stalls import offered
from ..notation import EASY, HARD, MEDIUM
from ..test_schema import checked
from .puzzles import FRAME, edge, edges, log
from .test_commands import objects, run

RULES = ml.CLASSIC
TRUTH = research.ChoiceModel({"sqrt(distance)": -2.0, "sqrt(cost)": -1.0})


@cache
def logs():
    """Solves by someone who follows TRUTH, with the noise that makes a logit."""

    def solver(offer):
        return TRUTH(offer) + math.log(-math.log(offer.chance))

    found = []
    for seed in range(12):
        grid = solved_grid(8, 8, Random(seed)).without_marks()
        steps = research.trace(grid, RULES, policy=solver, seed=seed)
        found.append(ml.Entry(grid, {"moves": [e for row in steps for e in edges(row["lines"])], "n": seed}))
    return found


@cache
def fitted():
    return research.fit_choices(iter(logs()), RULES, folds=3)


def by_choice(rows):
    groups = defaultdict(list)
    for row in rows:
        groups[row["choice"]].append(row)
    return list(groups.values())


def test_the_rows_of_one_choice():
    moves = "r1c1-r1c2", "r1c2-r1c3", "r5c4-r5c5", "r5c3-r5c4", "r1c1-r2c1"
    first, second = by_choice(research.choices(log(FRAME, *moves, solver="p1"), RULES))
    rows = {row["marks"]: row for row in first}
    taken, below = rows["r5c3-r5c4 r5c4-r5c5"], rows["r1c1-r2c1 r2c1-r3c1"]
    assert [row for row in first if row["taken"]] == [taken]
    assert (taken["move"], taken["focus"], taken["solver"], taken["on_offer"]) == (
        3,
        "r5c5",
        "p1",
        len(first),
    )
    assert (taken["distance"], taken["gap"], taken["continues"], taken["age"]) == (6, 4, 0, 1)
    assert (below["distance"], below["gap"], below["continues"], below["far_end_gap"]) == (1, 1, 1, 0)
    ahead = rows["r1c3-r1c4 r1c4-r1c5"]
    assert (ahead["straight_on"], ahead["touches"], ahead["ends"], ahead["premises"]) == (1, 1, 1, 1)
    assert [row["age"] for row in second if row["taken"]] == [2]


def test_tables_can_be_joined_and_each_choice_has_one_taken_row():
    again = ml.Entry(logs()[0].grid, {**logs()[0].metadata, "n": "again"})
    groups = by_choice(research.Table.concat(research.choices(one, RULES) for one in (*logs()[:3], again)))
    assert len(groups) > 40
    for rows in groups:
        assert sum(row["taken"] for row in rows) == 1
        assert len(rows) == rows[0]["on_offer"]


def test_the_estimates_are_those_of_a_logit_fitted_to_the_table():
    groups = by_choice(row for one in logs() for row in research.choices(one, RULES))
    terms = fitted().coefficients.column("term")

    def value(term, row):
        if term.startswith("technique_"):
            return row["technique"] == term[-2:]
        return math.sqrt(row[term[5:-1]]) if term.startswith("sqrt") else row[term]

    design = np.array([[value(term, row) for term in terms] for rows in groups for row in rows], float)
    taken = np.array([row["taken"] for rows in groups for row in rows], bool)
    starts = np.cumsum([0, *map(len, groups[:-1])])
    spreads = np.array([1 if term.startswith("technique_") else 10 for term in terms])

    def likelihood(weights):
        appeal = design @ weights
        return appeal[taken].sum() - np.log(np.add.reduceat(np.exp(appeal), starts)).sum()

    best = minimize(lambda w: np.square(w / spreads).sum() / 2 - likelihood(w), np.zeros(len(terms))).x
    assert fitted().coefficients.column("estimate") == pytest.approx(best, abs=0.01)
    assert fitted().log_likelihood == pytest.approx(likelihood(best), abs=0.1)


def test_it_recovers_the_solver_and_beats_chance():
    rows = {row["term"]: row for row in fitted().coefficients}
    assert all(row["low"] < row["estimate"] < row["high"] for row in rows.values())
    assert rows["sqrt(distance)"]["high"] < 0
    assert rows["sqrt(age)"]["low"] < 0 < rows["sqrt(age)"]["high"]
    scores = {row["policy"]: row for row in fitted().accuracy}
    assert scores["random"]["top_one"] + 0.1 < scores["fitted"]["top_one"] < scores["fitted"]["top_three"]
    assert scores["random"]["log_likelihood"] < scores["fitted"]["log_likelihood"] < fitted().log_likelihood


def test_fixed_policies_score_as_in_replay():
    policies = {**research.POLICIES, "own": fitted().policy}
    hits = Counter()
    for one in logs()[:4]:
        for row in research.replay(one, RULES, policies=policies).moves:
            hits.update(name for name in policies if row[f"predicted_{name}"])
            hits["choices"] += row["predicted_own"] is not None
    for row in research.fit_choices(logs()[:4], RULES, policies=policies, folds=2).accuracy[1:]:
        assert (row["choices"], row["top_one"]) == (
            hits["choices"],
            round(hits[row["policy"]] / row["choices"], 4),
        )


def test_a_model_is_saved_and_is_a_policy_for_any_rules(tmp_path):
    fitted().save(path := tmp_path / "model.json")
    model = research.ChoiceModel.load(path)
    assert model == fitted().policy == pickle.loads(pickle.dumps(model))
    rules = ml.STANDARD.with_rules(ml.Pattern("# # #\n.+W+.", cost=1))
    for policy in (model, "likely"):
        assert research.trace(MEDIUM, rules, policy=policy)[-1]["status"] == "solved"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "weights"}, "not a model"),
        ({"version": 2}, "its version is 2"),
        ({"coefficients": []}, "are a table"),
        ({"coefficients": {"luck": 1}}, "unknown term 'luck'"),
        ({"coefficients": {"ends": math.nan}}, "must be a number"),
        (None, "line 2: not valid JSON"),
    ],
)
def test_a_bad_model_is_refused(change, cause, tmp_path):
    (path := tmp_path / "model.json").write_text(json.dumps(TRUTH.to_dict() | change) if change else "{\n[")
    with pytest.raises(ml.ParseError, match=cause):
        research.ChoiceModel.load(path)


def test_too_few_puzzles_and_bad_logs():
    errors = []
    with pytest.raises(ValueError, match="5 folds need choices from 5 different puzzles, not 1"):
        research.fit_choices([logs()[0], logs()[0], ml.Entry(FRAME)], RULES, on_error=errors.append)
    assert [error.reason for error in errors] == ['a log needs "moves", a list of edges']


def test_the_commands(tmp_path):
    source, model, table = tmp_path / "logs.jsonl", tmp_path / "mine.json", tmp_path / "choices.csv"
    source.write_text("".join(json.dumps(one.to_dict()) + "\n" for one in logs()[:4]))
    common = (source, "--rules", "classic")
    rows = list(research.Table.concat(research.choices(one, RULES) for one in ml.load(source)))
    assert objects(run("choices", *common, "--json", "-j2")) == rows
    run("choices", *common, "-o", table, "-j1")
    with table.open(newline="") as file:
        assert [int(row["taken"]) for row in csv.DictReader(file)] == [row["taken"] for row in rows]
    own = research.fit_choices(ml.load(source), RULES, folds=2)
    checked("choice_fit", own.to_dict())
    assert objects(run("fit-choices", *common, "--folds", 2, "--json", "-j2", "-o", model)) == [
        *own.coefficients
    ]
    assert research.ChoiceModel.load(model) == own.policy
    assert "predicted_mine" in run("replay", *common, "--policy", model, "--table", "summary", "-j1").stdout
    assert {row["policy"] for row in objects(run("trace", *common, "--policy", model, "--json", "-j2"))} == {
        "mine"
    }
    assert "neither a model's file nor" in run("trace", *common, "--policy", "lucky", status=2).stderr
    assert "left as it was" in run("trace", *common, "--policy", model, "-o", model, status=2).stderr


def hardest(hint):
    return max(step.cost for step in hint.steps)


def assert_little_heavier_than_the_lightest(grid, last, hint):
    """At a stall the promise is about weight, since a dearer technique is often the shorter read."""
    geometry, found = offered(grid, *last)
    weights = [total_weight(geometry, one.proof) for one in found]
    begins = [one.proof[0].deduction(geometry) == hint.steps[0] for one in found]
    assert min(compress(weights, begins)) <= min(weights) + 50


@pytest.mark.parametrize("lines_only", [False, True])
@pytest.mark.parametrize("puzzle", [EASY, MEDIUM, HARD], ids=["easy", "medium", "hard"])
def test_likely_hints_are_true_never_much_harder_and_finish_the_puzzle(puzzle, lines_only):
    (solution,), grid, last = ml.solutions(puzzle), puzzle, None
    while isinstance(hint := ml.hint(grid, lines_only=lines_only, last_move=last, prefer="likely"), ml.Hint):
        easiest = ml.hint(grid, lines_only=lines_only, last_move=last)
        assert hint == easiest or last
        if last and hardest(easiest) > EASY_COST:
            assert_little_heavier_than_the_lightest(grid, last, hint)
        else:
            assert hardest(hint) <= hardest(easiest) + 4
        assert {*hint.lines} <= {*solution.lines} - {*hint.crosses}
        seen = grid
        for step in hint.steps:
            assert {*step.because.lines} <= {*seen.lines}
            assert {*step.because.crosses} <= {*seen.crosses}
            seen = step.apply(seen)
        assert hint.lines or not lines_only
        assert hint.apply(grid) != grid
        grid, last = hint.apply(grid), (hint.lines or hint.crosses)[-1]
    assert hint == ml.Solved()


def test_a_likely_hint_stays_with_the_player_wherever_it_is_asked_for():
    # The easiest move is at the far corner. Beside the line just drawn, there is one that is a little harder.
    rows = ["............", "............", "....W.......", "............", "...........B"]
    before, last = (
        ml.Grid(rows, edges("r3c3-r3c4 r3c4-r3c5 r3c5-r3c6"), edges("r2c6-r3c6")),
        edge("r3c5-r3c6"),
    )
    likely = ml.hint(before, lines_only=True, last_move=last, prefer="likely")
    assert ml.hint(before, lines_only=True, last_move=last).focus == (4, 11)
    assert likely.lines == tuple(edges("r3c6-r4c6"))
    assert ml.hint(before, last_move=last, prefer="likely").crosses == tuple(edges("r3c6-r3c7"))
    game = Game(before.without_marks()).play(crosses=before.crosses).play(before.lines[:2]).play([last])
    assert game.hint(lines_only=True, prefer="likely")[1] == likely
    request = {"grid": before.to_dict(), "lines_only": True, "last_move": last, "prefer": "likely"}
    assert json.loads(Service().answer("hint", json.dumps(request)).body) == likely.to_dict()
    flags = ("--lines-only", "--last-move", "r3c5-r3c6", "--prefer", "likely", "--json")
    assert objects(run("hint", json.dumps(before.to_dict()), *flags)) == [likely.to_dict()]
    with pytest.raises(ValueError, match="prefer is 'easiest' or 'likely'"):
        ml.hint(before, prefer="nearest")
