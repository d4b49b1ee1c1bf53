import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

import masyu_logic as ml
from masyu_logic.cli import main

from .boards import AMBIGUOUS, PUZZLE, UNSOLVABLE, layer, lines, texts


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("p.json", PUZZLE.to_dict())


def save(name, *records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))


def masyu(command, status=0):
    result = CliRunner().invoke(main, command, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def printed(name="s.pdf"):
    return [page.extract_text() for page in PdfReader(name).pages]


def test_render_a_hint_at_the_depth_asked_for():
    hint = ml.hint(PUZZLE)
    assert lines(layer(masyu("render p.json --hint").stdout, "new-line")) == set(hint.lines)
    nudge = masyu("render p.json --depth 1 --language ja").stdout
    assert [text.text for text in texts(nudge, "caption")] == [hint.tell(1, "ja")]
    assert not layer(nudge, "new-line")


def test_render_mistakes_and_solutions():
    save("wrong.json", PUZZLE.with_line((3, 1), (3, 2)).to_dict())
    for flag in ("--hint", "--mistakes"):
        assert layer(masyu(f"render wrong.json {flag}").stdout, "wrong-line")
    assert "no mistakes" in masyu("render p.json --mistakes").stderr
    solved = masyu("render wrong.json --solution").stdout
    assert lines(layer(solved, "line")) == set(ml.solve(PUZZLE).final.lines)
    save("none.json", UNSOLVABLE.to_dict())
    assert "No loop fits" in masyu("render none.json --solution", 1).stderr


def test_the_kind_of_picture_follows_the_name():
    masyu("render 1 -o a.PNG")
    masyu("render 1 -o a.svg")
    assert Path("a.PNG").read_bytes() == masyu("render 1 --to png").stdout_bytes
    assert Path("a.PNG").read_bytes().startswith(b"\x89PNG")
    assert Path("a.svg").read_bytes().startswith(b"<svg")


def test_print_catalogue_numbers_with_solutions():
    masyu("print 11-18 --per-page 4 --paper a4 --solutions -j 1 -o s.pdf")
    pages = printed()
    assert len(pages) == 4
    assert all(str(number) in pages[1].split() for number in range(15, 19))
    assert ml.catalogue()[10].rating.level.title() in pages[0]


def test_print_fresh_puzzles_and_the_command_that_remakes_them():
    masyu("print --size 6 --level easy --seed 7 --count 3 -j 1 -o s.pdf")
    (page,) = printed()
    assert all(f"Easy · 6×6 · seed {seed}" in page for seed in (7, 8, 9))
    command = next(line for line in page.splitlines() if line.startswith("masyu print"))
    masyu(command.removeprefix("masyu ").split(" 1 / 1")[0] + " -j 1 -o again.pdf")
    assert Path("again.pdf").read_bytes() == Path("s.pdf").read_bytes()


def test_print_a_collection_with_flawed_entries():
    good = {**PUZZLE.to_dict(), "Title": "Été ましゅ 🙂"}
    save("c.jsonl", good, AMBIGUOUS.to_dict(), UNSOLVABLE.to_dict(), {"rows": ["..", "."]})
    errors = masyu("print c.jsonl --solutions -j 1 -o s.pdf", 1).stderr
    for part in ("line 2: The puzzle has more than one", "line 3: No loop fits", "line 4", "no font has"):
        assert part in errors
    sheet, solutions = printed()
    for part in ("Été ましゅ", ml.rate(PUZZLE).level.title(), "more than one solution"):
        assert part in sheet
        assert part in solutions


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("print", "Give some PUZZLES"),
        ("print 1 --size 6", "give no PUZZLES"),
        ("print --size 3", "3x3"),
        ("print 1 --per-page 5", "--per-page"),
        ("print missing.txt", "no such file"),
        ("render 1", "masyu print"),
        ("render 1 --hint --solution", "cannot be used together"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_old_file(command, cause):
    Path("s.pdf").write_text("old")
    assert cause in masyu(f"{command} -o s.pdf", 2).stderr
    assert Path("s.pdf").read_text() == "old"


@pytest.mark.parametrize(
    "command", ["print 1-5 --solutions --title ましゅé", "render p.json --hint --shading"]
)
def test_another_process_writes_the_same_bytes(command):
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    arguments = [sys.executable, "-m", "masyu_logic", *command.split()]
    other = subprocess.run(arguments, env=environment, capture_output=True, check=True)
    assert other.stdout == masyu(command).stdout_bytes
