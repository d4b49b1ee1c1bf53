"""What the commands say about input that may not be the puzzle that was meant."""

import json
import re
from pathlib import Path

import pytest

from ..formats.boards import PUZZLE, TYPED, penpa_link

SOUND = "B..\n...\n..B"
SWAPPED = SOUND.replace("B", "W")
LOOSE = "...\n...\n..."


@pytest.mark.parametrize("command", ["convert", "hint", "render"])
def test_a_variant_is_refused_until_it_is_asked_for_as_masyu(masyu, command):
    Path("full.txt").write_text(f"Masyu (Full)\n{SOUND}")
    refusal = masyu(command, "full.txt", status=2).stderr
    assert "'Masyu (Full)'" in refusal
    assert "--as-masyu" in refusal
    assert not masyu(command, "full.txt", "--as-masyu").stderr


@pytest.mark.parametrize(
    ("argument", "place"), [("one.txt", "one.txt, line 2"), ("-", "standard input, line 2")]
)
def test_suspect_rules_give_a_warning_with_its_place(masyu, argument, place):
    text = "\n" + penpa_link(rules="Visit every cell.\x1b[2J")
    Path("one.txt").write_text(text)
    result = masyu("convert", argument, input=text)
    assert json.loads(result.stdout)["rows"] == list(PUZZLE.rows)
    assert result.stderr.startswith(f"Warning: {place}: this may be a variant")
    assert (result.stderr.count("\n"), "\x1b" in result.stderr) == (1, False)


@pytest.mark.parametrize(("command", "status"), [("convert", 0), ("check", 1), ("check --partial --json", 0)])
def test_swapped_colours_give_a_warning(masyu, command, status):
    assert "swapped" in masyu(*command.split(), SWAPPED, status=status).stderr
    assert not masyu(*command.split(), SOUND, status=status).stderr


def test_a_file_of_another_kind_gets_one_message(masyu):
    Path("page.html").write_text("<html>\n" + "<p>Some words</p>\n" * 45)
    assert masyu("rank", "page.html", status=2).stderr.count("\n") == 1


def test_a_read_only_output_is_kept(masyu):
    Path("out.jsonl").write_text("old")
    Path("out.jsonl").chmod(0o444)
    assert "out.jsonl: the file is read-only" in masyu("convert", TYPED, "-o", "out.jsonl", status=2).stderr
    assert Path("out.jsonl").read_text() == "old"


def test_a_guessed_encoding_gives_a_warning_until_it_is_named(masyu):
    Path("old.txt").write_bytes(f"Жемчуг\n{SOUND}".encode("cp1251"))
    assert masyu("convert", "old.txt").stderr.startswith("Warning: old.txt: the text is not UTF-8")
    result = masyu("convert", "old.txt", f"Петля\n{SOUND}", "--encoding", "cp1251")
    assert [json.loads(line)["title"] for line in result.stdout.splitlines()] == ["Жемчуг", "Петля"]
    assert not result.stderr
    assert "no encoding 'x'" in masyu("convert", "old.txt", "--encoding", "x", status=2).stderr


@pytest.mark.parametrize(
    ("command", "grid", "status"),
    [
        *((command, grid, 1) for command in ("verify", "diagnose") for grid in (SWAPPED, LOOSE)),
        *((command, grid, 0) for command in ("hint", "solve", "rate", "rank") for grid in (SWAPPED, LOOSE)),
        ("mistakes", SWAPPED, 1),
        ("book -o out.pdf", SWAPPED, 1),
        ("book -o out.pdf", LOOSE, 1),
        ("print -o out.pdf", SWAPPED, 1),
        ("print -o out.pdf", LOOSE, 0),
    ],
)
def test_the_words_of_an_unsound_puzzle_are_quoted(masyu, command, grid, status):
    Path("set.txt").write_text(f"Sound\n{SOUND}\n\nSnake\nAuthor: Ann Lee\nKeep off the grass.\n{grid}")
    said = masyu(*command.split(), "set.txt", status=status).stderr
    assert said.count("may state other rules") == 1
    assert re.search('set.txt, line 9: .*: "Snake", "Keep off the grass."\n', said)
    assert "other rules" not in masyu(*command.split(), "set.txt", "--as-masyu", status=status).stderr


def test_an_unsound_puzzle_with_no_words_gets_no_such_warning(masyu):
    assert not masyu("verify", LOOSE, status=1).stderr
