"""The commands that take a heap of drafts to a book."""

import json
import re
from pathlib import Path

from pypdf import PdfReader

import masyu_logic as ml
from masyu_logic import curation
from masyu_logic.service.answering import Service

from ..curation.puzzles import AMBIGUOUS, OTHER, UNIQUE, UNSOLVABLE, at_level


def link(grid):
    return ml.dumps(grid, "puzzlink")


def test_verify_names_a_diagnose_command_that_works(masyu):
    ml.dump([UNIQUE, UNSOLVABLE, AMBIGUOUS], "heap.jsonl")
    broken, loose = re.findall(r'masyu diagnose "(.*)"', masyu("verify", "heap.jsonl", status=1).stdout)
    assert "[W]" in masyu("diagnose", broken, status=1).stdout
    told = masyu("diagnose", loose, "--mends", 2, status=1).stdout
    assert " ? " in told
    mends = re.findall(r"https:\S+", told)
    assert len(mends) == 2
    masyu("verify", *mends)
    masyu("diagnose", mends[0])


def test_the_command_and_the_service_keep_a_symmetry(masyu):
    expected = curation.diagnose(AMBIGUOUS, symmetry="turn").to_dict()
    assert expected != curation.diagnose(AMBIGUOUS).to_dict()
    told = masyu("diagnose", link(AMBIGUOUS), "--symmetry", "turn", "--json", status=1).stdout
    served = Service().answer("diagnose", json.dumps({"grid": AMBIGUOUS.to_dict(), "symmetry": "turn"}))
    assert json.loads(told) == json.loads(served.body) == expected


def test_diagnose_writes_json_and_pictures(masyu):
    found = curation.diagnose(AMBIGUOUS)
    for name in ("d.json", "d.svg", "d.png"):
        masyu("diagnose", link(AMBIGUOUS), "--language", "ja", "-o", name, status=1)
    assert json.loads(Path("d.json").read_text()) == found.to_dict("ja")
    assert Path("d.svg").read_text(encoding="utf-8").strip() == found.svg(language="ja")
    assert Path("d.png").read_bytes().startswith(b"\x89PNG")
    assert "one puzzle" in masyu("diagnose", link(UNIQUE), link(OTHER), "-o", "two.svg", status=2).stderr
    assert "SVG or PNG" in masyu("diagnose", link(UNIQUE), "-o", "d.pdf", status=2).stderr


def test_from_a_heap_to_a_book(masyu):
    grids = [at_level("hard"), UNIQUE, OTHER, UNIQUE.rotated(), AMBIGUOUS]
    ml.dump([ml.Entry(grid, {"title": f"No. {n}"}) for n, grid in enumerate(grids)], "heap.jsonl")
    assert "too few puzzles" in masyu("ramp", "heap.jsonl", "--count", 4, "-o", "picks.csv", status=2).stderr
    assert "is an input" in masyu("ramp", "heap.jsonl", "--count", 2, "-o", "heap.jsonl", status=2).stderr
    assert not Path("picks.csv").exists()
    masyu("ramp", "heap.jsonl", "--count", 3, "-o", "picks.csv")
    picks = list(ml.load("picks.csv"))
    assert [pick.grid for pick in picks] == [ranked.entry.grid for ranked in curation.ramp(grids, 3)]
    masyu("book", "picks.csv", "--paper", "6x9", "--chapters", "none", "--nudges", "-o", "book.pdf")
    assert Path("book.pdf").read_bytes() == curation.book(picks, paper="6x9", chapters=None, nudges=True)
    warned = masyu("book", "heap.jsonl", "-o", "all.pdf", status=1).stderr
    assert all(words in warned for words in ("line 5", "repeats", "masyu diagnose"))


def test_a_book_takes_its_front_matter_as_files_or_as_text(masyu):
    Path("foreword.txt").write_text("Café first.\r\n\r\nThen tea.\r\n", encoding="utf-16")
    front = "--foreword", "foreword.txt", "--copyright", "© The Club"
    masyu("book", link(UNIQUE), *front, "--paper", "7x10in", "--print-ready", "-o", "book.pdf")
    assert Path("book.pdf").read_bytes() == curation.book(
        [UNIQUE], foreword="Café first.\n\nThen tea.", copyright="© The Club", paper="7x10", print_ready=True
    )
    Path("rights.txt").write_text(r"{\rtf1 The Club}")
    for arguments, cause in (
        (("--foreword", "forward.txt", "-o", "new.pdf"), "forward.txt"),
        (("--copyright", "rights.txt", "-o", "new.pdf"), "UTF-8"),
        (("--author", "김", "--print-ready", "-o", "new.pdf"), "U+AE40"),
        (("--foreword", "foreword.txt", "-o", "foreword.txt"), "left as it was"),
    ):
        assert cause in masyu("book", link(UNIQUE), *arguments, status=2).stderr
    assert not Path("new.pdf").exists()


def test_print_rates_and_generates_by_the_rules_given(masyu):
    def sheet(*arguments):
        masyu("print", *arguments, "-o", "sheet.pdf")
        return PdfReader("sheet.pdf").pages[0].extract_text()

    assert "Hard" in sheet(link(at_level("hard")))
    assert "Hard" not in sheet(link(at_level("hard")), "--rules", "classic")
    assert "Easy" not in sheet(1, "--rules", "WC")
    assert "--seed 0 --rules classic" in sheet(
        "--size", 6, "--level", "easy", "--count", 1, "--rules", "classic"
    )
