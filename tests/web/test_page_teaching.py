"""The coach on the page, the solver's tools, and the page's wording."""

import re
from datetime import date
from pathlib import Path

import masyu_logic as ml
from masyu_logic import coach
from masyu_logic.service.page_words import page_words
from tests.game.puzzles import LOOP, PUZZLE, SEVERAL, WRONG

STATIC = Path(ml.__file__).parent / "web" / "static"


def test_every_key_that_the_page_names_has_wording():
    source = "".join(path.read_text(encoding="utf-8") for path in STATIC.iterdir())
    named = re.findall(r'(?:\bt\(|worded\(|data-(?:t|tip|name)=)"([\w.]+)"', source)
    assert len(named) > 100
    assert set(named) <= set(page_words()["en"])
    assert not [key for key in page_words()["ja"] if "#" in key], "English plural forms would show through"


def test_why_a_mark_is_wrong_and_the_review(start):
    player = start()
    page = player.page
    player.click_edge(WRONG)
    player.press("Check")
    player.press("Why?")
    proof = coach.why_wrong(PUZZLE.with_marks([WRONG]), longest=12, lines_only=True)
    for frame in proof.frames:
        player.sees("#card-text", frame.text)
        assert player.roles() == {mark.role for mark in frame.marks}
        page.keyboard.press(".")
    player.press("Remove it")
    assert player.lines() == ()
    player.sees("#hints-left", "5 left")

    player.drag(LOOP)
    player.sees("#win")
    player.press("Review")
    player.sees("#review-text", "first mistake")
    player.press("Why move 1")
    player.sees("#moment .card", proof.frames[0].text)
    page.keyboard.press("Escape")
    player.push(page.locator("#review .link").first)
    player.sees("#definition .white, #definition .black")
    assert [review["id"] for review in player.stored("learning")["reviews"]] == [PUZZLE.id]


def test_a_mark_with_no_short_proof_is_owned_up_to_and_the_next_hint_offered(start):
    grid = ml.rate(ml.catalogue()[-1].grid).hardest_position
    [solution] = ml.solutions(grid)
    free = [(r, c) for r in range(grid.height) for c in range(grid.width) if not grid.lines_at((r, c))]
    edges = ((a, b) for a in free for b in grid.neighbours(a) if b in free and not solution.is_line(a, b))
    answers = (coach.why_wrong(grid.with_line(*edge), longest=12, lines_only=True) for edge in edges)
    mistake = next(answer for answer in answers if isinstance(answer, ml.Mistake))
    player = start(mistake.grid)
    player.press("Check")
    player.press("Why?")
    player.sees("#card-text", mistake.frames[0].text)
    player.press("Remove, then hint")
    player.sees("#hint-label", "Why?")
    assert player.lines() == grid.lines
    assert player.stored()["game"]["hints_used"] == 1


def test_a_free_choice_is_labelled_and_can_be_drawn(start):
    grid = ml.solve(SEVERAL).final
    player = start(grid)
    player.hint()
    player.sees("#card-title", "A free choice")
    assert (player.roles(), player.lines()) == ({"move"}, grid.lines)
    player.press("Draw it")
    assert player.lines() == grid.with_line(*ml.hint(grid).choice).lines


def test_another_hint_a_definition_and_a_change_of_language(start):
    player = start()
    page = player.page
    player.hint()
    first = player.stored()["advice"]["outcome"]
    player.press("Another hint")
    player.settle()
    player.hint()
    second = player.stored()["advice"]["outcome"]
    assert second["lines"] != first["lines"]
    player.push("#card-name")
    player.sees("#definition-idea", ml.STANDARD[second["technique"]].idea)
    page.keyboard.press("Escape")

    player.choose(language="ja")
    player.sees("#card-title", ml.STANDARD[second["technique"]].to_dict("ja")["name"])
    assert not page.inner_text("#card-text").isascii()
    assert not re.findall("[a-z]{3,}", page.text_content("#menu") + page.text_content("main"))
    player.hint()
    assert player.lines() == PUZZLE.with_marks(second["lines"]).lines
    assert player.stored()["game"]["hints_used"] == 2


def test_a_lesson_is_suggested_and_its_progress_is_kept(start):
    player, lesson = start(), coach.lessons()[0]
    player.menu("Lessons")
    player.push(player.page.locator("#lessons-next button").first)
    player.sees("#lesson-title", lesson.technique)
    player.push("#lesson-next")
    player.sees("#lesson .card", "Find where")
    edge = ml.hint(lesson.exercises[0]).lines[0]
    [middle] = player.points([[(a + b) / 2 for a, b in zip(*edge, strict=True)]], "#lesson .frame > .board")
    player.page.mouse.click(*middle)
    player.sees("#lesson .card", "That's it")
    player.push("#lesson-next")
    player.sees("#lesson .card", "Find where")
    (row, column), (below, _) = ml.hint(lesson.exercises[1]).lines[0]
    player.page.focus("#lesson .frame > .board")
    last = "Shift+ArrowDown" if below > row else "Shift+ArrowRight"
    for key in [*["ArrowDown"] * row, *["ArrowRight"] * column, last]:
        player.page.keyboard.press(key)
    player.sees("#lesson .card", "That's it")
    player.reload()
    player.menu("Lessons")
    player.sees("#course button", "2 / 5")


def test_the_tools_the_daily_puzzle_a_legend_and_the_catalogue(start):
    player = start()
    page = player.page
    player.choose(automaticCrosses=True, pathColours=True, shading=True)
    player.drag(LOOP[:3])
    player.drag(LOOP[11:14])
    player.press("Shade")
    player.click((2.5, 2.5), (1.5, 3.5), (1.5, 3.5))
    player.settle()
    player.reload()
    for part, count in (("automatic", 1), ("shaded-inside", 1), ("shaded-outside", 1)):
        assert page.get_attribute(f"#board .{part}", "d").count("M") == count
    assert len({path.get_attribute("class") for path in page.locator("#board .path").all()}) == 2

    player.menu("New Game")
    player.push(page.locator("#dailies button").first)
    player.has_no_dialog()
    about, game = player.stored()["about"], player.stored()["game"]
    assert game["id"] == coach.daily(date.fromisoformat(about["date"]), "easy").to_dict()["id"]

    player.menu("New Game")
    page.fill("#paste textarea", "\n".join(PUZZLE.rows).replace("W", "a").replace("B", "k"))
    player.push("#paste button")
    player.sees("#new-game .failed", "fill in its symbols")
    page.fill("#legend [name=white]", "a")
    page.fill("#legend [name=black]", "k")
    player.push("#paste button")
    player.has_no_dialog()
    assert player.stored()["game"]["id"] == PUZZLE.id

    player.menu("New Game")
    player.press("Browse")
    page.select_option("#filters [name=level]", "hard")
    player.sees("#tiles [data-level=hard]")
    player.press("Next page")
    player.sees("#page-count", "2 /")
    player.reload()
    player.menu("New Game")
    player.press("Browse")
    player.sees("#page-count", "2 /")
    player.push(page.locator("#tiles button").first)
    player.sees("#level", "Hard")
