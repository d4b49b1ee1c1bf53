from pathlib import Path

import pytest

import masyu_logic as ml
from masyu_logic.drawing import svg

from ..curation.puzzles import AMBIGUOUS, OTHER, SWAPPED, UNIQUE, UNSOLVABLE, solved
from ..notation import HARD
from .samples import LINK, MISTAKEN, WRONG_EDGE, collection, objects


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        ([], {}),
        (["--lines-only"], {"lines_only": True}),
        (["--last-move", "r6c5-r6c6"], {"last_move": ((5, 4), (5, 5))}),
        (["--last-move", "R6C1"], {"last_move": (5, 0)}),
        (["--rules", "classic", "--without", "bb,WB"], {"rules": ml.CLASSIC.without("BB", "WB")}),
        (["--budget", "0"], {"budget": 0}),
    ],
)
def test_hint_prints_what_the_function_returns(masyu, options, arguments):
    assert objects(masyu("hint", LINK, "--json", *options)) == [ml.hint(UNIQUE, **arguments).to_dict()]


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_each_depth_gives_away_no_more_than_it_should(masyu, depth, language):
    hint, text = ml.hint(UNIQUE), masyu("hint", LINK, "--depth", depth, "--language", language).stdout
    assert [hint.tell(level, language) in text for level in (1, 2, 3)] == [True, depth > 1, depth > 2]
    assert text.startswith(f"{hint.apply(UNIQUE) if depth == 3 else UNIQUE}\n")


@pytest.mark.parametrize("grid", [MISTAKEN, solved(UNIQUE), ml.solve(AMBIGUOUS).final, UNSOLVABLE])
def test_the_other_outcomes_are_told(masyu, grid):
    assert ml.hint(grid).text in masyu("hint", ml.dumps(grid)).stdout


def test_a_reveal_waits_for_the_last_depth(masyu):
    assert "reveal" in masyu("hint", LINK, "--rules", "WC").stdout
    assert "reveal" not in masyu("hint", LINK, "--rules", "WC", "--depth", 2).stdout


@pytest.mark.parametrize(
    ("move", "cause"), [("c3", "such as"), ("r9c9", "off the 6x6"), ("r1c1-r3c3", "neighb")]
)
def test_a_bad_last_move(masyu, move, cause):
    assert cause in masyu("hint", LINK, "--last-move", move, status=2).stderr


def test_saved_hints_repair_and_then_finish_a_game(masyu):
    game = collection(ml.Entry(MISTAKEN, {"title": "Mine"}))
    for _ in range(60):
        masyu("hint", game, "--lines-only", "--save", game)
    assert list(ml.load(game)) == [ml.Entry(solved(UNIQUE), {"title": "Mine"})]


def test_solve_lists_every_step_and_the_end(masyu):
    walk, text = ml.solve(UNIQUE), masyu("solve", LINK).stdout
    assert all(f"{number}. {step.tell()}" in text for number, step in enumerate(walk.steps, 1))
    assert masyu("solve", LINK, "--no-steps").stdout == f"{walk.final}\n\n{ml.Solved().text}\n"
    assert objects(masyu("solve", LINK, "--json", "--language", "ja")) == [walk.to_dict("ja")]


def test_solve_says_why_it_stopped(masyu):
    assert "None of these techniques" in masyu("solve", LINK, "--rules", "BB").stdout
    assert "budget" in masyu("solve", LINK, "--budget", 3).stdout
    assert masyu("solve", ml.dumps(MISTAKEN)).stdout == f"{MISTAKEN}\n\n{ml.mistakes(MISTAKEN).text}\n"


def test_solve_writes_a_page_for_one_puzzle(masyu):
    from masyu_logic.drawing import html

    masyu("solve", LINK, "--html", "solve.html")
    assert Path("solve.html").read_text(encoding="utf-8") == html(ml.solve(UNIQUE))
    masyu("solve", "3", "--html", "third.html")
    assert "<h1>Puzzle 3</h1>" in Path("third.html").read_text(encoding="utf-8")
    assert "one puzzle" in masyu("solve", "1-2", "--html", "two.html", status=2).stderr


def test_check_passes_only_a_solution_or_with_partial_a_legal_start(masyu):
    branch = ml.dumps(UNIQUE.with_marks([((3, 1), cell) for cell in UNIQUE.neighbours((3, 1))]))
    assert objects(masyu("check", ml.dumps(solved(UNIQUE)), "--json")) == [{"solved": True, "violations": []}]
    assert "not visited" in masyu("check", LINK, status=1).stdout
    assert "No rule is broken" in masyu("check", LINK, "--partial").stdout
    assert "branches at r4c2" in masyu("check", branch, "--partial", status=1).stdout


def test_mistakes(masyu):
    assert objects(masyu("mistakes", LINK, "--json")) == [None]
    (found,) = objects(masyu("mistakes", collection(MISTAKEN), "--json", "--save", "fixed.json", status=1))
    assert found["lines"] == [list(map(list, WRONG_EDGE))]
    assert [entry.grid for entry in ml.load("fixed.json")] == [UNIQUE]
    assert "budget" in masyu("mistakes", LINK, "--budget", 0, status=1).stderr


@pytest.mark.parametrize("form", [[], ["--json"]])
@pytest.mark.parametrize(
    ("command", "status"),
    [("hint", 0), ("solve", 0), ("mistakes", 1), ("verify", 1), ("rate", 0), ("rank", 0)],
)
def test_swapped_colours_are_pointed_out(masyu, command, status, form):
    def said(grid):
        return masyu(command, "-", *form, input="\n".join(grid.rows), status=status).output

    assert "white and black swapped" in said(SWAPPED)
    assert "white and black swapped" not in said(UNSOLVABLE)


def test_answers_for_a_collection_say_which_puzzle_they_are_about(masyu):
    book = collection(ml.Entry(UNIQUE, {"title": "First"}), OTHER)
    first, second = objects(masyu("hint", book, "--json"))
    assert first["entry"] == {"id": UNIQUE.id, "source": book, "line": 1, "metadata": {"title": "First"}}
    assert second["text"] == ml.hint(OTHER).text
    assert masyu("mistakes", book).stdout.startswith("book.jsonl, line 1 (First): No mistakes")


def test_techniques(masyu):
    assert objects(masyu("techniques", "--json")) == [rule.to_dict() for rule in ml.STANDARD]
    listed = masyu("techniques", "--rules", "classic").stdout.splitlines()
    assert tuple(line[:2] for line in listed if line[0] != " ") == ml.CLASSIC.codes
    assert ml.STANDARD["BW"].proof in " ".join(masyu("techniques", "bw").stdout.split())


@pytest.mark.parametrize("language", ml.LANGUAGES)
def test_frames_are_told_in_order_each_with_a_board(masyu, language):
    grid = ml.rate(HARD).hardest_position
    frames = ml.hint(grid).frames
    text = masyu("hint", ml.dumps(grid, "json"), "--frames", "--language", language).stdout
    parts = text.split("\n\n" + str(grid).split("\n")[0])
    assert len(parts) == len(frames) > 2
    for number, (part, frame) in enumerate(zip(parts, frames, strict=True), 1):
        assert f"{number}/{len(frames)}  {frame.message.render(language)}" in part
        supposed = [line for mark in frame.marks if mark.role == "supposed" for line in mark.lines]
        assert ("~" in part) == any(a[0] == b[0] for a, b in supposed)
    assert "--depth 3" in masyu("hint", LINK, "--frames", "--depth", 1, status=2).output


def test_render_draws_one_frame(masyu):
    frames = ml.hint(UNIQUE).frames
    picture = masyu("render", LINK, "--frame", 1, "--no-caption").stdout
    assert picture.strip() == svg(UNIQUE, frame=frames[0])
    assert f"has {len(frames)}" in masyu("render", LINK, "--frame", 99, status=2).output
