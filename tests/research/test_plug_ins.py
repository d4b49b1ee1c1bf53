"""One rule of a researcher's own, from end to end."""

import json
import shutil
from pathlib import Path

import pytest

import masyu_logic as ml
from masyu_logic import research
from masyu_logic.testing import assert_sound

from . import side_line
from .puzzles import edges, log, made
from .test_commands import link, objects, run

RULES = ml.STANDARD.with_rules(side_line.SideLine())
NAMED = ("--rules", "standard,side-line")
HOOK = ml.Grid([".....", ".....", "..B..", ".....", "....."], edges("r2c4-r3c4"))


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The files that pip leaves for a distribution with one entry point."""
    shutil.copy(side_line.__file__, tmp_path / "my_rules.py")
    info = tmp_path / "my_rules-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: my-rules\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[masyu_logic.rules]\nside-line = my_rules:SideLine\nbroken = my_rules:Absent\n"
    )
    monkeypatch.syspath_prepend(tmp_path)


@pytest.fixture(scope="module")
def users():
    """Puzzles whose solves use the rule."""
    grids = [made("easy", size, seed) for size in (6, 7, 8) for seed in range(12)]
    return [grid for grid in grids if "SL" in ml.rate(grid, RULES).parts.techniques][:8]


def test_it_gives_hints():
    hint = ml.hint(HOOK, RULES)
    assert (hint.technique, hint.lines) == ("SL", tuple(edges("r3c1-r3c2 r3c2-r3c3")))
    assert hint.tell(2) == "Side Line (SL): A line passes by, so the arm goes the other way."


def test_it_is_a_link_in_what_if_chains():
    steps = (step for seed in range(8) for step in ml.deductions(made("hard", 6, seed), RULES))
    assert any(link.technique == "SL" for step in steps for link in step.chain)


def test_it_counts_in_ratings_at_its_own_cost(users):
    own = ml.rate(users[0], RULES).parts
    assert own.effort == sum(RULES[code].cost * count for code, count in own.techniques.items())
    assert ml.rate(users[0], RULES, {"SL": 500}).score > ml.rate(users[0], RULES).score


def test_it_crosses_to_other_processes(users):
    assert research.stats(users, RULES, jobs=2) == research.stats(users, RULES)


def test_an_installed_rule_joins_only_when_named(installed):
    assert "SL" not in ml.STANDARD
    assert ml.hint(HOOK, ml.STANDARD.with_rules("side-line")).technique == "SL"
    assert assert_sound("side-line", deductions=5) >= 5
    assert "side-line" in run("trace", 1, "--rules", "nope", status=2).stderr
    assert "'broken' could not be loaded" in run("trace", 1, "--rules", "broken", status=2).stderr


def test_installed_rules_are_listed(installed):
    rows = [row for row in research.plugins() if row["package"] == "my-rules"]
    assert [(row["plugin"], row["technique"]) for row in rows] == [("broken", None), ("side-line", "SL")]
    assert "could not be loaded" in rows[0]["error"]
    assert objects(run("plugins", "--json")) == list(research.plugins())
    assert "Side Line" in run("plugins").stdout


@pytest.mark.parametrize("command", ["solve", "rate", "rank", "trace", "replay", "stats"])
def test_commands_use_it_with_several_jobs(command, installed, users, tmp_path):
    def hinted(grid):
        steps = ml.solve(grid, RULES).steps
        return log(grid, *(edge for step in steps for edge in step.lines))

    path = tmp_path / "logs.jsonl"
    path.write_text("".join(json.dumps(hinted(grid).to_dict()) + "\n" for grid in users[:3]))
    arguments = [*command.split(), path, "--json"]
    named = run(*arguments, *NAMED, "-j2").stdout
    assert named == run(*arguments, *NAMED, "-j1").stdout
    assert '"SL"' in named
    assert "SL" not in run(*arguments, *NAMED, "--without", "sl", "-j1").stdout


def test_the_other_commands_use_it(installed, users, tmp_path):
    hook = json.dumps(HOOK.to_dict())
    assert [row["technique"] for row in objects(run("hint", hook, hook, *NAMED, "--json", "-j2"))] == [
        "SL"
    ] * 2
    assert "Side Line" in run("why", hook, "r3c1-r3c2", *NAMED).stdout
    assert "must go straight through that cell" in " ".join(run("techniques", "SL", *NAMED).stdout.split())
    (row,) = objects(run("ablate", *map(link, users), *NAMED, "--techniques", "SL", "--json", "-j2"))
    assert row["used_in"] == len(users)
    sheet, weights = tmp_path / "times.csv", tmp_path / "weights.json"
    sheet.write_text("link,seconds\n" + "".join(f"{link(g)},{len(g.whites)}\n" for g in users))
    run("fit", sheet, *NAMED, "--folds", 2, "-j2", "-o", weights)
    assert "SL" in json.loads(weights.read_text())
    made_with = run("generate", "--size", 6, "--level", "easy", "--count", 2, "--json", "-j2", *NAMED)
    assert [ml.rate(ml.Grid(row["rows"]), RULES).level for row in objects(made_with)] == ["easy"] * 2


def test_the_reference_shows_this_very_rule():
    page = (Path(__file__).parents[2] / "docs/reference/patterns.md").read_text(encoding="utf-8")
    source = Path(side_line.__file__).read_text()
    assert all(line in page for line in source[source.index("class ") :].splitlines())
