import io
from pathlib import Path

import pytest

import masyu_logic as ml

from ..curation.puzzles import AMBIGUOUS, OTHER, UNIQUE, UNSOLVABLE, at_level
from ..formats.test_workbooks import xlsx
from .samples import LINK, MISTAKEN, collection, grids, objects


def test_a_workbook_becomes_a_review_sheet(masyu):
    unique, loose = (ml.dumps(grid, "puzzlink") for grid in (UNIQUE, AMBIGUOUS))
    rows = [
        ["Known as", "Puzzle Title", "Link"],
        ["Ann", "Moth", unique],
        [],
        ["Bob", "Bee", loose],
        ["Cy", "Fly", "?"],
    ]
    Path("form.xlsx").write_bytes(data := xlsx(Sheet=rows))
    said = masyu(
        "rank", "form.xlsx", "--column", "author=Known as", "-o", "sheet.html", "-j1", status=1
    ).stderr
    page = Path("sheet.html").read_text(encoding="utf-8")
    assert "authors from column A 'Known as'" in said
    assert all(text in page for text in ("Moth", "Ann", "Bee", "2 bad entries", "form.xlsx, row 5 (Fly): "))
    assert (
        "Error: form.xlsx, row 4 (Bee): " in masyu("book", "form.xlsx", "-o", "b.pdf", "-j1", status=1).stderr
    )
    assert "what the column holds" in masyu("rank", "form.xlsx", "--column", "A", status=2).stderr
    assert "it is a workbook" in masyu("convert", "form.xlsx", "--csv", "-o", "form.xlsx", status=2).stderr
    assert Path("form.xlsx").read_bytes() == data


def test_a_ramp_says_how_to_leave_flagged_puzzles_out(masyu):
    arguments = ("ramp", "1,200,210", "--count", 2, "--json", "-j1")
    result = masyu(*arguments)
    assert "dull" in objects(result)[0]["flags"]
    assert "--skip flagged" in result.stderr
    assert [pick["number"] for pick in objects(masyu(*arguments, "--skip", "dull,hard-start"))] == [200, 210]


def test_rate_and_its_explanation(masyu):
    grid = at_level("hard")
    rating, text = ml.rate(grid), ml.dumps(grid)
    hardest = ml.hint(rating.hardest_position)
    assert masyu("rate", text).stdout == f"hard, score {rating.score}\n"
    assert objects(masyu("rate", text, "--json")) == [rating.to_dict()]
    explained = masyu("rate", text, "--explain").stdout
    assert rating.explain() in explained
    assert hardest.tell(2) in explained
    assert objects(masyu("rate", text, "--explain", "--json"))[0]["hardest_hint"] == hardest.to_dict()
    assert "more than one solution" in masyu("rate", ml.dumps(AMBIGUOUS), "--explain").stdout


def test_a_weights_file_moves_the_score(masyu):
    Path("w.json").write_text('{"effort": 9000}', encoding="utf-16")
    (rating,) = objects(masyu("rate", LINK, "--weights", "w.json", "--json"))
    assert rating["score"] == ml.rate(UNIQUE, weights={"effort": 9000}).score


def test_the_ranking_table(masyu):
    book = collection(AMBIGUOUS, ml.Entry(at_level("hard"), {"Title": "Fiend"}), UNIQUE)
    result = masyu("rank", book)
    _, easy, hard, unrated = (line.split() for line in result.stdout.splitlines())
    assert easy[:4] == ["1", str(ml.rate(UNIQUE).score), "easy", "6x6"]
    assert hard[-4:] == ["Fiend", "book.jsonl,", "line", "2"]
    assert unrated[:3] == ["3", "-", "ambiguous"]
    assert "1 with several solutions" in result.stderr


@pytest.mark.parametrize("form", [[], ["--csv"], ["--json"]])
def test_any_number_of_jobs_gives_the_same_ranking(masyu, form):
    book = collection(*[OTHER, AMBIGUOUS, UNIQUE, at_level("medium")] * 5)
    assert masyu("rank", book, "-j1", *form).stdout == masyu("rank", book, "-j3", *form).stdout


def test_rank_filters(masyu):
    book = collection(UNIQUE, at_level("medium"), at_level("hard"))
    assert grids(masyu("rank", book, "--json", "--level", "easy", "--level", "hard")) == [
        UNIQUE,
        at_level("hard"),
    ]
    assert grids(masyu("rank", book, "--json", "--size", "6")) == [UNIQUE]
    assert grids(masyu("rank", book, "--json", "--needs", "wi")) == [at_level("hard")]
    assert "No puzzle matches" in masyu("rank", book, "--size", "9x9").stderr


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_a_windows_sheet_keeps_its_columns_through_rank(masyu, name):
    Path("in.csv").write_bytes(f"id;level;score;title;url\r\nA1;dur;9;=Café;{LINK}\r\n".encode("cp1252"))
    masyu("rank", "in.csv", "-o", name)
    (entry,) = ml.load(name)
    assert entry.grid == UNIQUE
    assert entry.metadata.items() > {"id": "A1", "level": "dur", "score": "9", "title": "=Café"}.items()
    assert ",=Café" not in Path(name).read_text(encoding="utf-8")


def test_verify(masyu):
    assert objects(masyu("verify", LINK, "--json")) == [ml.verify(UNIQUE).to_dict()]
    assert "could be removed: r6c4." in masyu("verify", LINK, "--removable").stdout
    result = masyu("verify", collection(UNIQUE, AMBIGUOUS, UNSOLVABLE), "-q", "-j1", status=1)
    assert [f"line {line}" in result.stdout for line in (1, 2, 3)] == [False, True, True]
    assert all(str(solution) in result.stdout for solution in ml.verify(AMBIGUOUS).solutions)
    assert "1 with one solution, 1 with several solutions, 1 with no solution" in result.stderr
    assert "budget" in masyu("verify", LINK, "--budget", 0, status=1).stdout


def test_dedupe(masyu):
    book = collection(UNIQUE, OTHER, UNIQUE.rotated())
    result = masyu("dedupe", book)
    assert grids(result) == [UNIQUE, OTHER]
    assert "book.jsonl, line 3 repeats book.jsonl, line 1, rotated or reflected" in result.stderr
    assert grids(masyu("dedupe", book, "--against", collection(OTHER.reflected(), name="old"))) == [UNIQUE]
    assert (
        "bad, line 2"
        in masyu("dedupe", book, "--against", collection(OTHER, "{", name="bad"), status=1).stderr
    )


@pytest.mark.parametrize("format", ["json", "text", "puzzlink", "pzprv3", "pzprlink", "pearl", "csv"])
def test_convert_reads_back_and_warns_only_when_marks_are_lost(masyu, format):
    result = masyu("convert", collection(MISTAKEN, OTHER), "--to", format)
    lost = format in ("puzzlink", "pearl")
    assert [entry.grid for entry in ml.load(io.StringIO(result.stdout))] == [
        UNIQUE if lost else MISTAKEN,
        OTHER,
    ]
    assert ("cannot hold lines and crosses" in result.stderr) == lost


def test_convert_passes_over_a_board_that_the_format_cannot_hold(masyu):
    result = masyu("convert", collection(ml.Grid(["B..", "...", "..."]), UNIQUE), "--to", "pearl", status=1)
    assert ml.parse(result.stdout) == UNIQUE
    assert "line 1" in result.stderr


def test_generate_counts_on_from_the_seed_for_any_number_of_jobs(masyu):
    request = ["generate", "--size", "6x5", "--level", "easy", "--count", 3, "--seed", 4, "--json"]
    result = masyu(*request, "-j2")
    assert grids(result) == [ml.generate(6, 5, "easy", seed) for seed in (4, 5, 6)]
    assert [data["seed"] for data in objects(result)] == [4, 5, 6]
    assert masyu(*request, "-j1").stdout == result.stdout


def test_generate_passes_its_options_on(masyu):
    text = masyu("generate", "--size", 6, "--level", "easy", "--needs", "el", "--symmetric", "--full").stdout
    assert ml.parse(text) == ml.generate(6, 6, "easy", needs="EL", symmetric=True, full=True)


def test_generate_finishes_a_draft_in_a_style(masyu):
    draft = ml.Grid(["B......"] + ["......."] * 5)
    request = ["generate", "--keep", "-", "--level", "easy", "--style", "turn", "--json"]
    result = masyu(*request, input="\n".join(draft.rows))
    assert grids(result) == [ml.generate(7, 6, "easy", keep=draft, style="turn")]
    assert objects(result)[0]["style"] == "turn"
    assert "draft is 7x6" in masyu(*request, "--size", 10, input="\n".join(draft.rows), status=2).stderr


def test_generate_replaces_repeats_and_stops_when_nothing_is_new(masyu, monkeypatch):
    monkeypatch.setattr(
        ml, "generate", lambda *request, **_: [UNIQUE, UNIQUE.rotated(), OTHER][request[3] % 3]
    )
    assert [data["seed"] for data in objects(masyu("generate", "--count", 2, "--json", "-j1"))] == [0, 2]
    assert "only 2 of 3" in masyu("generate", "--count", 3, "-j1", status=1).stderr


def test_generate_refuses_or_gives_up_with_a_message(masyu):
    assert "5x5 to 30x30" in masyu("generate", "--size", 4, status=2).stderr
    result = masyu("generate", "--count", 1000, "--budget", 1, "-j1", "-o", "out", status=1)
    assert result.stderr.count("found no") == 3
    assert not list(Path().iterdir())


def test_catalogue(masyu):
    shipped = ml.catalogue()
    assert len(masyu("catalogue").stdout.splitlines()) == len(shipped) + 1
    assert str(shipped[2].grid) in masyu("catalogue", 3).stdout
    hard = [entry.to_dict() for entry in shipped if entry.rating.level == "hard"]
    assert objects(masyu("catalogue", "--level", "hard", "--json")) == hard != []
    assert ml.parse(masyu("catalogue", shipped[0].id, "--to", "puzzlink").stdout) == shipped[0].grid
