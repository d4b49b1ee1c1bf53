import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import masyu_logic as ml
from masyu_logic.curation import EntryError
from masyu_logic.packs import make_pack, write_packs

ONE, TWO = (entry.grid for entry in ml.catalogue()[:2])


def files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_the_command_writes_what_python_does_in_any_process(tmp_path):
    write_packs([ONE, TWO], tmp_path / "a", languages=["ja-JP", "en"], vectors=True)
    command = [sys.executable, "-m", "masyu_logic", "pack", "1-2", "--language", "ja,en", "--vectors", "-j2"]
    subprocess.run([*command, "-o", tmp_path / "b"], env=os.environ | {"PYTHONHASHSEED": "7"}, check=True)
    written = files(tmp_path / "b")
    assert written == files(tmp_path / "a")
    assert {"pack.js", "pack.d.ts", f"{TWO.id}.json", f"{TWO.id}.vectors.jsonl"} <= written.keys()
    assert json.loads(written[f"{ONE.id}.json"]) == make_pack(ml.solutions(ONE)[0], languages=["ja", "en"])


def test_puzzles_that_cannot_be_packed_are_named_and_the_rest_are_written(masyu):
    grids = [ml.Grid(["...", "...", "..."]), ONE, ml.Grid(["W.", ".."]), ONE, ONE.rotated(1), TWO]
    Path("in.jsonl").write_text("".join(json.dumps(grid.to_dict()) + "\n" for grid in grids))
    said = masyu("pack", "in.jsonl", "-o", "out", "-j1", status=1).stderr
    assert [line for line in range(1, 7) if f"in.jsonl, line {line}:" in said] == [1, 3, 5]
    assert "rotated or reflected" in said
    assert {path.stem for path in Path("out").glob("*.json")} == {ONE.id, TWO.id}
    assert json.loads(Path(f"out/{ONE.id}.json").read_bytes())["rows"] == [*ONE.rows]


def test_a_pack_is_replaced_but_a_puzzle_of_the_same_name_is_not(masyu):
    masyu("pack", 1, "-o", ".")
    masyu("pack", 1, "-o", ".", "--language", "ja")
    path = Path(f"{ONE.id}.json")
    assert json.loads(path.read_bytes())["languages"][0]["tag"] == "ja"
    path.write_text(text := json.dumps(ONE.to_dict()))
    assert "is not a pack" in masyu("pack", path, "-o", ".", status=1).stderr
    assert path.read_text() == text
    assert "input folder" in masyu("pack", ".", "-o", "out", status=2).stderr


def test_a_file_that_only_mentions_the_format_is_kept_and_a_cut_pack_is_replaced(masyu):
    path = Path(f"{ONE.id}.json")
    path.write_text(text := json.dumps({**ONE.to_dict(), "title": "masyu-pack"}))
    assert "is not a pack" in masyu("pack", path, "-o", ".", status=1).stderr
    assert path.read_text() == text
    path.write_text(json.dumps(make_pack(ONE), indent=2)[:100])
    masyu("pack", 1, "-o", ".")
    assert json.loads(path.read_bytes()) == make_pack(ONE)


def test_a_pack_that_must_reveal_lines_is_written_with_a_warning(masyu):
    assert "reveals" not in masyu("pack", 1, "-o", "whole").stderr
    assert "reveals some lines" in masyu("pack", 1, "-o", "out", "--rules", "WC").stderr
    assert Path(f"out/{ONE.id}.json").exists()


def test_bad_requests_are_refused(masyu):
    assert "no wording for 'xx'" in masyu("pack", 1, "-o", "out", "--language", "xx", status=2).stderr
    assert not Path("out").exists()
    with pytest.raises(ValueError, match="at least one language"):
        make_pack(ONE, languages=[])
    with pytest.raises(EntryError, match="rotated"):
        write_packs([ONE, ONE.rotated(1)], "out")
