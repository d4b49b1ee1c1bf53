"""Saved games as studies, hosts and the page hand them back."""

import csv
import io
import json
from functools import cache
from pathlib import Path

import pytest

import masyu_logic as ml
from masyu_logic import research
from masyu_logic.game import Game

from ..coach.players import follow_hints
from .puzzles import FRAME, edges, made
from .test_commands import objects, run

TESTS = Path(__file__).parents[1]


def hinted(game):
    for _ in range(3):
        game = game.tick(1).hint(lines_only=True)[0]
    return game


@cache
def solve(seed, pace=2, hints=0):
    game = follow_hints(Game(made("easy", 5, seed)), 2, pace)
    return follow_hints(hinted(game) if hints else game, seconds=pace)


def session(name, games=None, key="participant"):
    games = games or [solve(0), solve(1, hints=1)]
    rows = [{"trial_type": "html-button-response", "stimulus": '<p>Say "yes",\nif so.</p>', "response": 0}]
    rows += [{"game": g.to_dict(), "outcome": "solved", "rt": 900.5, "trial_type": "masyu"} for g in games]
    rows += [{"trial_type": "survey-text", "response": {"rows": "W.B"}, "rt": None}]
    rows[1]["practice"] = True
    return [{**row, "trial_index": n, key: name, "condition": "hints"} for n, row in enumerate(rows)]


def as_csv(rows, **dialect):
    """As jsPsych 8 writes it: every cell quoted, and whatever is not text as JSON."""
    out, names = io.StringIO(), list(dict.fromkeys(key for row in rows for key in row))
    writer = csv.DictWriter(out, names, **({"quoting": csv.QUOTE_ALL} | dialect))
    writer.writeheader()
    writer.writerows({k: v if isinstance(v, str) else json.dumps(v) for k, v in row.items()} for row in rows)
    return out.getvalue()


def with_text_games(rows):
    return [row | {"game": json.dumps(row["game"])} if "game" in row else row for row in rows]


def reordered(rows):
    return [dict(reversed(row.items())) for row in rows]


SHAPES = {
    "one array": lambda a, b: json.dumps(a + b),
    "pretty": lambda a, b: json.dumps(a + b, indent="\t"),
    "an array a line": lambda a, b: f"{json.dumps(a[:1])}\n{json.dumps(a)}\n{json.dumps(b)}\n",
    "arrays run together": lambda a, b: json.dumps(a) + json.dumps(b),
    "pretty arrays run together": lambda a, b: json.dumps(a, indent="\t") + json.dumps(b, indent="\t"),
    "an array of arrays": lambda a, b: json.dumps([a, b]),
    "a trial a line": lambda a, b: "\n".join(map(json.dumps, a + b)),
    "wrapped": lambda a, b: json.dumps([{"trials": a}, {"data": [{"trialdata": row} for row in b]}]),
    "games as text": lambda a, b: json.dumps(with_text_games(a + b)),
    "csv": lambda a, b: as_csv(a + b),
    "csv joined": lambda a, b: as_csv(a[:1]) + as_csv(a) + "\ufeff" + as_csv(reordered(b)),
    "csv saved again": lambda a, b: (
        "\ufeff" + as_csv(a + b, delimiter=";", quoting=csv.QUOTE_MINIMAL).replace(";true", ";TRUE")
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_export_gives_the_same_entries(shape):
    text = SHAPES[shape](session("007"), session("1e3"))
    entries = list(ml.load(io.BytesIO(text.encode())))
    shared = {"condition": "hints", "outcome": "solved", "rt": 900.5, "trial_type": "masyu"}
    assert [entry.metadata for entry in entries] == [
        {"participant": name, "trial": n, "trial_index": n, "practice": n == 1, **shared}
        for name in ("007", "1e3")
        for n in (1, 2)
    ]
    assert [entry.game for entry in entries] == 2 * [solve(0).to_dict(), solve(1, hints=1).to_dict()]


def test_a_cell_may_be_longer_than_the_csv_module_allows():
    game = Game(FRAME)
    for _ in range(1200):
        game = game.toggle_line((0, 0), (0, 1))
    assert len(json.dumps(game.to_dict())) > 131_072
    (entry,) = ml.load(io.StringIO(as_csv(session("p", [game]))))
    assert len(Game.from_dict(entry.game).history) == 1200


def test_a_study_that_kept_links_is_still_a_collection():
    rows = [{"trial_type": "own", "trial_index": 1, "link": ml.dumps(FRAME, "puzzlink").strip()}]
    for text in (json.dumps(rows), as_csv(rows)):
        assert [entry.grid for entry in ml.load(io.StringIO(text))] == [FRAME]


@pytest.mark.parametrize("command", ["replay", "replay --table profile", "replay --table summary", "choices"])
def test_every_row_says_whose_trial_it_is(command, tmp_path):
    (path := tmp_path / "export.csv").write_text(as_csv(session("p1") + session("p2")))
    rows = objects(run(*command.split(), path, "--json", "-j", 1))
    assert {(row["participant"], row["condition"], row["trial"], row["practice"]) for row in rows} == {
        (name, "hints", n, n == 1) for name in ("p1", "p2") for n in (1, 2)
    }


def test_a_bad_trial_is_named_and_the_rest_are_read(tmp_path):
    rows = session("p1", [solve(0)] * 4)
    rows[1]["game"]["history"] = 3
    rows[2]["game"] = json.dumps(rows[2]["game"]).ljust(32_767)[:-1].replace("}", " ") + " "
    rows[3]["game"] = None
    (path := tmp_path / "export.json").write_text(json.dumps(rows))
    result = run("replay", path, "--table", "summary", "--json", "-j", 1, status=1)
    assert [row["trial"] for row in objects(result)] == [4]
    said = " ".join(result.stderr.split())
    assert "participant p1: trial 1: the saved game is damaged" in said
    assert "trial 2: a spreadsheet has cut the saved game short" in said
    assert 'trial 3: its "game" is not a whole saved game' in said


def test_an_export_is_never_replaced(tmp_path):
    (path := tmp_path / "export.json").write_text(text := json.dumps(session("p1")))
    assert "saved game" in run("convert", path, "-o", path, status=2).stderr
    assert path.read_text() == text


def test_games_of_one_puzzle_are_told_apart(tmp_path):
    saves = [solve(0).to_dict(), solve(0, 3).to_dict()]
    (folder := tmp_path / "games").mkdir()
    for name, save in zip("ab", saves, strict=True):
        (folder / f"{name}.json").write_text(json.dumps(save))
    (tmp_path / "lines.jsonl").write_text("\n".join(map(json.dumps, saves)))
    (tmp_path / "array.json").write_text(json.dumps(saves))
    for source, key, values in (
        (folder, "file", ["a.json", "b.json"]),
        (tmp_path / "lines.jsonl", "line", [1, 2]),
        (tmp_path / "array.json", "save", [1, 2]),
    ):
        rows = objects(run("replay", source, "--table", "summary", "--json", "-j", 1))
        assert [row[key] for row in rows] == values
        assert rows[0]["seconds"] * 3 == rows[1]["seconds"] * 2
        assert key in run("replay", source, "--table", "summary", "-j", 1).stdout.split()[:2]


def test_the_pages_storage_is_read():
    stored = json.loads((TESTS / "web" / "browser-storage-1.json").read_text())
    record = json.loads(stored["masyu.game"])
    shelf = json.dumps({"version": 1, "games": [record]})
    backup = {"format": "masyu-browser-storage", "version": 1, "values": stored | {"masyu.shelf": shelf}}
    for value, count in ((record, 1), (stored, 1), (backup, 2)):
        entries = list(ml.load(io.StringIO(json.dumps(value))))
        assert [(e.game, e.metadata["title"]) for e in entries] == count * [(record["game"], "Puzzle 2")]
        assert research.replay(entries[0]).moves.column("ordered") == [False, False]


def test_each_edge_has_its_own_time_unless_the_save_does_not_say():
    path = edges("r1c3-r1c2 r1c2-r1c1 r1c1-r2c1 r2c1-r3c1 r3c1-r4c1")
    game = Game(FRAME).tick(1).play(path[:1])
    for seconds, edge in zip((0.5, 9, 0.25), path[1:4], strict=True):
        game = game.tick(seconds).play([edge], extend=True)
    moves = research.replay(game.tick(1).play(path[4:])).moves
    assert moves.column("seconds") == [None, 0.5, 9, 0.25, 1]
    assert [set(edges(row["edge"])[0]) for row in moves] == list(map(set, path))
    assert all(moves.column("ordered"))
    at_once = Game(FRAME).play(edges("r5c4-r5c5")).tick(1).play(path[:4])
    moves = research.replay(at_once).moves
    assert moves.column("ordered") == [True, False, False, False, False]
    assert moves.column("seconds") == [None, 1, None, None, None]
    assert {(row["move"], row["ordered"]) for row in research.choices(at_once)} == {(2, 0)}


@pytest.mark.parametrize("version", [1, 2, 3])
def test_older_saves_say_that_the_order_is_not_known(version):
    (entry,) = ml.load(TESTS / "game" / f"version_{version}.json")
    assert set(research.replay(entry).moves.column("ordered")) == {False}


def test_aided_moves_are_left_out_unless_asked():
    game = Game(made("easy", 5, 0), None)
    while not game.solved:
        game = hinted(game)
    found, asked = research.replay(game), research.replay(game, aided=True)
    total = len(game.grid.lines)
    assert [found.summary[0][key] for key in ("aided", "deduced", "choices")] == [total, 0, 0]
    assert [sum(found.profile.column(key)) for key in ("aided", "uses", "moves")] == [total, 0, 0]
    assert [asked.summary[0][key] for key in ("aided", "deduced")] == [0, total]
    assert not research.choices(game)
    assert set(research.choices(game, aided=True).column("aided")) == {1}


def test_games_of_one_name_in_several_folders_are_told_apart(tmp_path):
    paths = [tmp_path / name / "game.json" for name in "ab"]
    for path in paths:
        path.parent.mkdir()
        solve(0).save(path)
    result = run("replay", *(path.parent for path in paths), "--table", "summary", "--json", "-j", 1)
    assert [row["file"] for row in objects(result)] == [path.as_posix() for path in paths]


def test_review_takes_the_one_game_of_an_export_and_names_the_command_for_more(tmp_path):
    solve(0).save(bare := tmp_path / "game.json")
    (path := tmp_path / "export.csv").write_text(as_csv(session("a", [solve(0)])))
    assert run("review", path).stdout == run("review", bare).stdout
    path.write_text(as_csv(session("a")))
    assert "holds 2 games" in " ".join(run("review", path, status=2).stderr.split())


def test_the_models_leave_out_practice_aided_and_unsolved_trials(tmp_path):
    rows = []
    for pace in range(2, 7):
        games = [solve(9), *(solve(seed, pace) for seed in range(4)), solve(0, hints=1), Game(FRAME)]
        rows += session(f"p{pace}", games, key="SOLVER")
    (path := tmp_path / "export.json").write_text(json.dumps(rows))
    fit = ("fit", path, "--solvers", "solver", "--table", "puzzles", "--json", "-j", 1)
    result = run(*fit)
    assert [(row["SOLVER"], row["trial"], row["observed"]) for row in objects(result)] == [
        (f"p{pace}", seed + 2, solve(seed, pace).elapsed) for pace in range(2, 7) for seed in range(4)
    ]
    assert "20 of 35 games" in result.stderr
    assert len(objects(run(*fit, "--aided"))) == 25
    assert "these allow 2 folds" in " ".join(run("fit", path, "--folds", 5, status=2).stderr.split())
    entries = list(ml.load(path))[:6]
    own, every = (research.fit_choices(entries, folds=2, aided=aided).accuracy[0] for aided in (False, True))
    assert (own["solves"], own["puzzles"]) == (5, 4)
    assert own["choices"] < every["choices"]


def test_the_column_of_participants_is_found_or_asked_for_and_a_copy_counts_once(tmp_path):
    path = tmp_path / "export.json"

    def solvers(key, *options, status=0):
        path.write_text(
            "".join(
                json.dumps(session(name, [solve(0), solve(1, pace)], key))
                for name, pace in zip("aba", (2, 3, 2), strict=True)
            )
        )
        result = run("skills", path, "--json", "-j", 1, *options, status=status)
        return (
            result.stderr if status else {(r["solver"], r["condition"], r["solves"]) for r in objects(result)}
        )

    assert solvers("PROLIFIC_PID") == solvers("Code", "--solvers", "code") == {(n, "hints", 1) for n in "ab"}
    assert "Code" in solvers("Code", status=2)
