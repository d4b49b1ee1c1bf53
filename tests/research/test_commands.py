import csv
import io
import json

import pytest
from click.testing import CliRunner

import masyu_logic as ml
from masyu_logic import research
from masyu_logic.cli import main
from masyu_logic.curation import write_sheet

from .puzzles import FRAME, OPEN, edge, log, made


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def link(grid):
    return ml.dumps(grid, "puzzlink").strip()


@pytest.fixture
def study(tmp_path):
    grids = [made(level, 6, seed) for level in ("easy", "medium") for seed in range(5)]
    path = tmp_path / "study.jsonl"
    entries = [log(g, ml.hint(g, lines_only=True).lines[0], seconds=10 + n) for n, g in enumerate(grids)]
    path.write_text("".join(json.dumps(entry.to_dict()) + "\n" for entry in entries))
    return path


@pytest.mark.parametrize(
    "command",
    [
        "trace --policy random --seed 4",
        "replay",
        "replay --table profile",
        "replay --table summary",
        "ablate --techniques ow,WT",
        "ablate --techniques OW --table puzzles",
        "fit --folds 2",
        "fit --folds 2 --table puzzles",
        "stats",
        "stats --table puzzles",
    ],
)
def test_csv_json_and_text_hold_the_same_rows(command, study):
    arguments = [*command.split(), study, "--without", "NW", "-j1"]
    rows = objects(run(*arguments, "--json"))
    sheet = list(csv.DictReader(io.StringIO(run(*arguments, "--csv").stdout)))
    assert len(sheet) == len(rows) > 1
    assert list(sheet[0]) == list(rows[0])
    assert not any(isinstance(value, list | dict) for row in rows for value in row.values())
    assert {(row["version"], row["rules"]) for row in rows} == {
        (ml.__version__, " ".join(ml.STANDARD.without("NW").codes))
    }
    assert len(run(*arguments).stdout.splitlines()) > len(rows)


def test_trace_prints_the_functions_table_for_any_number_of_jobs(study):
    expected = [row for entry in ml.load(study) for row in research.trace(entry, policy="random", seed=2)]
    assert objects(run("trace", study, "--json", "--policy", "random", "--seed", 2, "-j2")) == expected
    assert "the trace ends ambiguous" in run("trace", link(OPEN)).stderr


def test_why():
    assert "r1c1–r1c2 is a line.\n1. " in run("why", link(FRAME), "R1C2-r1c1").stdout
    assert "is not forced" in run("why", link(OPEN), "r1c3-r1c4", status=1).stdout
    answer = research.why(FRAME, edge("r1c1-r1c2"))
    assert objects(run("why", link(FRAME), "r1c1-r1c2", "--json", "--language", "ja")) == [
        answer.to_dict("ja")
    ]
    assert ",line,true,1," in run("why", link(FRAME), "r1c1-r1c2", "--csv").stdout
    for text, cause in (("a1", "not an edge"), ("r1c1-r2c2", "not neighbours"), ("r0c1-r1c1", "off the")):
        assert cause in run("why", link(FRAME), text, status=2).stderr


def test_bad_logs_are_reported_by_line_and_the_rest_go_on(tmp_path):
    claims = {"edge": edge("r1c1-r1c2"), "technique": "ZZ"}
    entries = [log(FRAME, "r9c9-r9c8"), log(FRAME, "r1c1-r1c2"), log(FRAME, claims), log(OPEN, "r1c1-r1c2")]
    path = tmp_path / "logs.jsonl"
    path.write_text("".join(json.dumps(entry.to_dict()) + "\n" for entry in entries))
    result = run("replay", path, "--json", "-j2", status=1)
    assert [row["id"] for row in objects(result)] == [FRAME.id, OPEN.id]
    assert f"Error: {path}, line 1: move 1: the edge r9c8-r9c9 is off the 5x5 board" in result.stderr
    assert f"Error: {path}, line 3: move 1: unknown technique 'ZZ'" in result.stderr
    (tmp_path / "old.csv").write_text("kept")
    run("replay", link(FRAME), "--csv", "-o", tmp_path / "old.csv", status=2)
    assert (tmp_path / "old.csv").read_text() == "kept"


def test_fit_reads_a_spreadsheet_and_writes_what_weights_reads(study, tmp_path):
    sheet, weights = tmp_path / "times.csv", tmp_path / "weights.json"
    grids = [entry.grid for entry in ml.load(study)]
    sheet.write_text("link,Time\n" + "".join(f"{link(g)},{len(g.whites)}:30\n" for g in grids))
    result = run("fit", sheet, "--folds", 2, "-o", weights, "-j1", "--table", "puzzles", "--json")
    assert "Cross-validated rank correlation" in result.stderr
    rated = objects(run("rate", sheet, "--weights", weights, "--json", "-j1"))
    assert [row["score"] for row in rated] == [row["fitted_score"] for row in objects(result)]


def test_stats_plots(study, tmp_path):
    assert "easy: 5 of 10" in run("stats", study, "--plot", tmp_path / "a.png", "-j1").stderr
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "does not end in" in run("stats", study, "--plot", tmp_path / "a.doc", status=2).stderr
    assert "no folder" in run("stats", study, "--plot", tmp_path / "no" / "a.png", status=2).stderr


def test_a_log_survives_a_spreadsheet_and_may_name_its_edges(tmp_path):
    plain = ml.Entry(FRAME, {"moves": [edge("r1c1-r1c2")]})
    write_sheet([plain, ml.Entry(FRAME, {"moves": ["r1c1-r1c2"]})], tmp_path / "logs.csv")
    assert objects(run("replay", tmp_path / "logs.csv", "--json"))[0]["verdict"] == "deduced"
    assert run("replay", tmp_path / "logs.csv", "--csv").stdout.count("r1c1-r1c2,") == 2


def test_techniques_to_ablate_add_up():
    rows = objects(run("ablate", "1", "--techniques", "el", "--techniques", "IO", "--json"))
    assert [row["technique"] for row in rows] == ["EL", "IO"]
    assert research.ablate([FRAME], techniques="EL").techniques.column("technique") == ["EL"]
