"""The page never loses a player's work, and a button does what it says."""

import json
from pathlib import Path

from playwright.sync_api import expect

import masyu_logic as ml
from tests.game.puzzles import LOOP, PUZZLE, RIGHT, SOLVED, WRONG

from .conftest import PHONE
from .player import Player
from .server import Server
from .test_page import edges

RELEASED = Path(__file__).with_name("browser-storage-1.json")
RELEASED_1_1 = Path(__file__).parents[1] / "released/1.1/browser-storage.json"


def test_lines_drawn_without_the_server_outlast_their_tab(start):
    with Server() as server:
        first = start(url=server.url)
        second = Player(first.page.context.new_page(), server.url)
    second.sees("#offline")
    second.drag(LOOP[:9])
    expect(first.page.locator("#board .lines")).to_have_attribute(
        "d", second.page.get_attribute("#board .lines", "d")
    )
    second.page.close()
    with Server(server.port):
        first.reload()
        assert first.lines() == edges(LOOP[:9])
        first.press("Undo")
        assert first.lines() == ()


def test_a_replaced_or_restarted_game_can_be_returned_to(start):
    player = start()
    page = player.page
    player.drag(LOOP[:6])
    player.press("Pause")
    player.double_click("#menu [data-open=difficulty]")
    player.sees("#difficulty")
    expect(page.locator("#difficulty .progress")).to_be_empty()
    assert player.stored()["game"]["id"] == PUZZLE.id

    player.push(page.locator("#levels button").first)
    player.sees("#title", "Fresh puzzle")
    player.reload()
    player.menu("Return to the last game")
    player.has_no_dialog()
    assert player.lines() == edges(LOOP[:6])

    player.menu("Restart")
    player.has_no_dialog()
    assert player.lines() == ()
    player.press("Return to it")
    player.has_no_dialog()
    assert player.lines() == edges(LOOP[:6])
    player.press("Undo")
    assert player.lines() == ()


def test_a_hint_stays_while_it_applies_and_plays_the_move_that_it_explained(start):
    player = start()
    player.hint(2)
    reason, hint = player.page.inner_text("#card-text"), player.stored()["advice"]["outcome"]
    move = PUZZLE.with_marks(hint["lines"]).lines
    other = next(edge for edge in SOLVED.lines if edge not in move)
    player.click_edge(other)
    player.settle()
    assert player.page.inner_text("#card-text") == reason

    player.press("Check")
    player.sees("#card-title", "No mistakes")
    player.press("Show the hint")
    player.choose(linesOnly=False)
    assert (player.lines(), player.page.inner_text("#card-text")) == ((other,), reason)
    player.double_click("#hint")
    assert player.lines() == tuple(sorted((*move, other)))
    player.sees("#hints-left", "4 left")

    player.click_edge(WRONG)
    player.hint()
    player.sees("#hint-label", "Remove it")
    player.double_click("#hint")
    assert WRONG not in player.lines()
    player.sees("#hints-left", "4 left")


def test_a_double_click_neither_skips_the_win_nor_undoes_it(start):
    player = start(SOLVED.without_marks([RIGHT]), **PHONE)
    player.hint(2)
    player.double_click("#hint")
    player.sees("#win", "1hint used")
    player.press("Close")
    player.click_edge(RIGHT)
    player.drag(LOOP[:3])
    assert player.lines() == SOLVED.lines


def test_crossing_by_touch_and_cutting_a_corner(start):
    player = start(PUZZLE.with_marks([((2, 1), (3, 1))]), **PHONE)
    player.press("Cross")
    for place in ((2, 1.34), (2, 1), (2, 1), (2, 2), (2, 3)):
        player.page.touchscreen.tap(*player.points([place])[0])
    assert (len(player.lines()), player.crosses()) == (1, 2)
    player.press("Cross")
    player.touch(*([point] for point in player.points([(0, 2), (0, 3), (0.05, 3.1), (0.9, 3.95), (2, 4)])))
    assert set(player.lines()) == {((2, 1), (3, 1)), *edges(LOOP[10:15])}


def test_the_pen_goes_back_after_an_undo_or_a_refusal(start):
    player = start(PUZZLE.with_marks([((0, 2), (0, 3)), ((0, 2), (1, 2))]))
    for key in ("Enter", "ArrowRight", "z", "ArrowRight", "ArrowRight"):
        player.page.keyboard.press(key)
    player.sees("#toast", "would have more than two lines")
    player.page.keyboard.press("ArrowDown")
    assert player.lines() == (*edges(LOOP[:3]), ((0, 2), (0, 3)), ((0, 2), (1, 2)))


def test_only_a_first_unaided_solve_sets_a_best_time(start):
    player = start()
    player.hint()
    player.menu("Restart")
    player.has_no_dialog()
    player.drag(LOOP)
    player.sees("#win")
    player.press("Close")
    other = ml.solutions(ml.Grid(["B..", "...", "..B"]))[0]
    player.paste(other.without_marks(other.lines[:1]))
    player.click_edge(other.lines[0])
    player.sees("#win")
    totals = player.stored("statistics")
    assert [sum(row[name] for row in totals["levels"].values()) for name in ("won", "unaided")] == [2, 0]
    assert totals["bests"] == {}
    player.press("Close")
    player.menu("Statistics")
    player.push("[data-open=reset]")
    player.press("Erase them")
    assert player.stored("statistics")["levels"] == {}


def test_what_release_1_0_stored_opens_whole(visit):
    kept = json.loads(RELEASED.read_text(encoding="utf-8"))
    before, totals = json.loads(kept["masyu.game"]), json.loads(kept["masyu.statistics"])
    script = f"if (location.host && !localStorage.length) Object.assign(localStorage, {json.dumps(kept)})"
    player = visit(script=script)
    grid, hint = ml.Grid.from_dict(before["game"]["grid"]), before["advice"]["outcome"]
    assert player.lines() == grid.lines
    assert player.page.get_attribute("html", "data-theme") == "dark"
    player.sees("#title", f"Puzzle {ml.catalogue_entry(grid.id).number}")
    # That release did not store the hint's language, so the page asks for it again, and gets its frames.
    player.sees("#card-text", "this white pearl")
    assert player.roles() >= {"focus", "fact", "move"}
    player.press("Play the move")
    assert player.lines() == grid.with_marks(hint["lines"]).lines
    assert player.stored()["game"]["hints_used"] == before["game"]["hints_used"]

    won = ml.catalogue_entry(totals["catalogue"][0])
    player.menu("New Game")
    player.press("Browse")
    player.page.select_option("#filters [name=edition]", label=f"Edition {won.edition}", force=True)
    expect(player.page.locator("#catalogue progress")).to_have_count(0)
    while not player.page.locator("#tiles b").get_by_text(str(won.number), exact=True).count():
        player.press("Next page")
        expect(player.page.locator("#catalogue progress")).to_have_count(0)
    expect(player.page.locator("#tiles [data-state=won] b")).to_have_text(str(won.number))
    expect(player.page.locator(".unreadable")).to_have_count(0)


def test_what_release_1_1_stored_opens_whole(visit):
    kept = json.loads(RELEASED_1_1.read_text(encoding="utf-8"))
    before = {name.removeprefix("masyu."): json.loads(text) for name, text in kept.items()}
    script = f"if (location.host && !localStorage.length) Object.assign(localStorage, {json.dumps(kept)})"
    player = visit(script=script)
    grid, hint = ml.Grid.from_dict(before["game"]["game"]["grid"]), before["game"]["advice"]["outcome"]
    assert player.lines() == grid.lines
    assert player.page.get_attribute("#board .shaded-inside", "d").count("M") == 1
    player.sees("#card-text", hint["depths"][1])
    assert player.roles() >= {"focus", "fact", "move"}
    player.press("Play the move")
    assert player.lines() == grid.with_marks(hint["lines"]).lines
    for name in ("settings", "statistics", "learning", "catalogue"):
        assert before[name].items() <= player.stored(name).items()

    player.menu("Lessons")
    player.sees("#course button", "1 / 5")
    player.reload()
    player.menu("New Game")
    player.push("#shelf-games button")
    player.has_no_dialog()
    assert player.lines() == edges(LOOP[:4])
    expect(player.page.locator(".unreadable")).to_have_count(0)
