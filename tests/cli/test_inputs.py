from pathlib import Path

import pytest

import masyu_logic as ml
from masyu_logic.cli import main

from ..curation.puzzles import OTHER, UNIQUE
from .samples import LINK, MISTAKEN, collection, grids, objects

READERS = ["hint", "solve", "check", "mistakes", "verify", "rate", "rank", "dedupe", "convert"]


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        LINK.partition("?")[2],
        ml.dumps(UNIQUE, "pearl"),
        ml.dumps(UNIQUE, "pearl").partition(":")[2],
        *(ml.dumps(UNIQUE, format) for format in ("json", "text", "pzprv3", "pzprlink")),
    ],
)
def test_a_puzzle_can_be_pasted_as_the_argument(masyu, text):
    assert grids(masyu("convert", text)) == [UNIQUE]


def test_files_folders_and_standard_input_in_order(masyu):
    Path("folder").mkdir()
    collection(OTHER, name="folder/1.jsonl")
    result = masyu("convert", collection(MISTAKEN), "folder", "-", input=LINK.encode("utf-16"))
    assert grids(result) == [MISTAKEN, OTHER, UNIQUE]


def test_catalogue_numbers_ranges_and_ids(masyu):
    shipped = ml.catalogue()
    found = objects(masyu("convert", "2-4,7", 1, shipped[8].id))
    assert [data["number"] for data in found] == [2, 3, 4, 7, 1, 9]
    assert ml.Grid.from_dict(found[0]) == shipped[1].grid


def test_a_file_wins_over_a_catalogue_number(masyu):
    assert grids(masyu("convert", collection(MISTAKEN, name="7"))) == [MISTAKEN]


@pytest.mark.parametrize(
    "name",
    [
        "puzzle.txt",
        "web",
        "B",
        "Book",
        "puzzles/10/10/a",
        "puz?.txt",
        "my puzzles/2024/05/a.csv",
        "C:\\a.txt",
        "",
    ],
)
def test_a_mistyped_name_is_no_such_file(masyu, name):
    result = masyu("rank", LINK, name, status=2)
    assert "no such file" in result.stderr
    assert not result.stdout


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        (LINK[:-2], "cut off"),
        ("W....\n...\n..B..", "has 3 cells"),
        ("https://puzz.link/p?masyu/101/101/0", "100"),
        ("0", "numbered 1 to"),
        ("1-999999999", "numbered 1 to"),
        ("8-1", "backwards"),
        ("0123456789ab", "no catalogue puzzle"),
    ],
)
def test_bad_input_names_its_cause(masyu, argument, cause):
    assert cause in masyu("hint", argument, status=2).stderr


@pytest.mark.parametrize("command", READERS)
def test_an_empty_file_is_reported_and_replaces_nothing(masyu, command):
    Path("out").write_text("old")
    assert "book.jsonl: it is empty" in masyu(command, collection(), "-o", "out", status=2).stderr
    assert Path("out").read_text() == "old"


@pytest.mark.parametrize("command", READERS)
def test_a_bad_entry_is_reported_with_its_line_and_the_rest_go_on(masyu, command):
    result = masyu(command, collection(UNIQUE, '{"rows": ["W.", "."]}', OTHER), "--json", status=1)
    assert "book.jsonl, line 2: " in result.stderr
    assert len(objects(result)) == 2


def test_an_input_with_bad_entries_is_not_replaced_by_the_good_ones(masyu):
    book = Path(collection(UNIQUE, LINK[:-2], UNIQUE))
    before = book.read_text()
    assert "left as it was" in masyu("dedupe", book, "-o", book, status=2).stderr
    assert book.read_text() == before
    masyu("dedupe", collection(UNIQUE, UNIQUE), "-o", book)
    assert [entry.grid for entry in ml.load(book)] == [UNIQUE]


def test_legend_and_from(masyu):
    typed = "\n".join(UNIQUE.rows).replace("W", "0").replace("B", "1")
    assert "legend" in masyu("convert", "-", input=typed, status=2).stderr
    assert grids(masyu("convert", "-", "--legend", "0=W,1=B", input=typed)) == [UNIQUE]
    assert masyu("convert", LINK, "--from", "pzprv3", status=2).stderr.startswith("Error: ")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--rules", "nonesuch"], "unknown technique"),
        (["--without", "ZZ"], "unknown technique"),
        (["--needs", "ZZ"], "unknown technique"),
        (["--size", "ten"], "not a size"),
        (["--time-limit", "nan"], "seconds"),
        (["--json", "--csv"], "together"),
        (["-o", "nowhere/out.csv"], "no such file"),
    ],
)
def test_bad_options_name_their_cause(masyu, options, cause):
    assert cause in masyu("rank", LINK, *options, status=2).stderr


@pytest.mark.parametrize(
    "text", ["{", "[1]", '{"WC": "2"}', '{"WC": NaN}', '{"speed": 1}', "[" * 5000], ids=len
)
def test_a_bad_weights_file_is_named(masyu, text):
    Path("w.json").write_text(text)
    assert masyu("rank", LINK, "--weights", "w.json", status=2).stderr.startswith("Error: w.json: ")


@pytest.mark.parametrize("command", main.commands)
def test_every_command_has_help(masyu, command):
    assert command in masyu("--help").stdout
    assert masyu(command, "-h").stdout.startswith("Usage: ")
