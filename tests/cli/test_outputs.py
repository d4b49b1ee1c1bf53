import json
import subprocess
import sys
from pathlib import Path

import pytest

import masyu_logic as ml
from masyu_logic.game import Game

from ..curation.puzzles import OTHER, UNIQUE
from .samples import LINK, collection, objects


@pytest.mark.parametrize(
    "command",
    [
        *(
            f"{name} book.jsonl -o book.jsonl"
            for name in ("hint", "verify", "rate", "trace", "stats", "fit", "print")
        ),
        "solve book.jsonl --html book.jsonl",
        "rank book.jsonl --size 99 -o book.jsonl",
        "convert book.jsonl --to text -o book.jsonl",
        "dedupe 1 --against book.jsonl -o book.jsonl",
        "rank . -o book.jsonl",
    ],
)
def test_an_input_is_not_replaced_by_less_than_itself(masyu, command):
    book = Path(collection(ml.Entry(UNIQUE, {"title": "Mine"})))
    before = book.read_text()
    assert "left as it was" in masyu(*command.split(), status=2).stderr
    assert book.read_text() == before


def test_standard_input_is_protected_too(masyu):
    book = Path(collection(UNIQUE, LINK[:-2]))
    before = book.read_text()
    with book.open() as file:
        command = [sys.executable, "-m", "masyu_logic", "convert", "-", "-o", book]
        assert subprocess.run(command, stdin=file, capture_output=True).returncode == 2
    assert book.read_text() == before


def test_a_saved_game_is_read_but_not_replaced(masyu):
    game = Game(UNIQUE).play(ml.hint(UNIQUE).lines)
    game.save("game.json")
    assert objects(masyu("hint", "game.json", "--json")) == [ml.hint(game.grid).to_dict()]
    assert "saved game" in masyu("hint", "game.json", "--save", "game.json", status=2).stderr
    assert Game.load("game.json") == game


def test_the_suffix_chooses_in_every_command(masyu):
    masyu("verify", LINK, "-o", "verdict.json")
    assert json.loads(Path("verdict.json").read_text())["status"] == "unique"
    masyu("trace", LINK, "-o", "steps.csv")
    assert Path("steps.csv").read_text() == masyu("trace", LINK, "--csv").stdout


@pytest.mark.parametrize(
    ("command", "name"),
    [("rank", "a.xlsx"), ("convert", "a.tsv"), ("verify", "a.csv"), ("fit", "a.csv"), ("print", "a.png")],
)
def test_a_suffix_that_would_mislead_is_refused(masyu, command, name):
    masyu(command, LINK, "-o", name, status=2)
    assert not Path(name).exists()


def test_titles_beside_links_are_kept_or_their_loss_is_told(masyu):
    book = collection(f"Stroll: {LINK}", f"- [Climb]({ml.dumps(OTHER, 'puzzlink')})", name="links.txt")
    assert [entry["title"] for entry in objects(masyu("convert", book))] == ["Stroll", "Climb"]
    assert "leaves out the metadata (title)" in masyu("convert", book, "--to", "text").stderr
    assert not masyu("convert", "1", "--to", "text").stderr


def test_a_folders_puzzles_keep_their_files_names(masyu):
    Path("sent/late").mkdir(parents=True)
    collection(LINK, name="sent/late/stroll.txt")
    assert objects(masyu("rank", "./sent/", "--json"))[0]["file"] == "late/stroll.txt"


@pytest.mark.parametrize("name", ["ranked.csv", "ranked.jsonl"])
def test_a_revised_puzzle_gets_a_fresh_ranking(masyu, name):
    def written(grid):
        return ml.dumps(grid, "puzzlink") if name.endswith("csv") else json.dumps(grid.rows)

    masyu("rank", collection(ml.Entry(OTHER, {"title": "Mine"})), "-o", name)
    expected = Path(name).read_text()
    masyu("rank", collection(ml.Entry(UNIQUE, {"title": "Mine"})), "-o", name)
    Path(name).write_text(Path(name).read_text().replace(written(UNIQUE), written(OTHER)))
    masyu("rank", name, "-o", name)
    assert Path(name).read_text() == expected
