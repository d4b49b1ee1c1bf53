"""The game in a real browser."""

import json
import re
from itertools import pairwise

from playwright.sync_api import expect

import masyu_logic as ml
from tests.game.puzzles import IMPOSSIBLE, LOOP, PUZZLE, RIGHT, SOLVED, WRONG

from .server import Server

WAYS = {(-1, 0): "Up", (1, 0): "Down", (0, -1): "Left", (0, 1): "Right"}
STEPS = [WAYS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(LOOP)]
PAD = {"A": 0, "B": 1, "Start": 9, "Up": 12, "Down": 13, "Left": 14, "Right": 15}
GAMEPAD = """
    const pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, pad];
    window.push = async (indexes) => {
      for (const index of indexes) for (const pressed of [true, false]) {
        pad.buttons[index].pressed = pressed;
        await new Promise(requestAnimationFrame);
      }
    };
"""
COUNT_SOUNDS = """
    window.sounds = 0;
    Object.assign(OscillatorNode.prototype, { start: () => sounds++, stop: () => {} });
"""
COUNT_CONFETTI = "window.pieces = 0; CanvasRenderingContext2D.prototype.fillRect = () => pieces++;"


def edges(cells):
    return PUZZLE.with_marks(pairwise(cells)).lines


def test_a_win_by_mouse(visit):
    player = visit(script=COUNT_CONFETTI)
    player.sees("#title", "Puzzle 1")
    player.paste(PUZZLE)
    player.sees("#level", ml.rate(PUZZLE).level.capitalize())
    player.click(*LOOP[:3], LOOP[1])
    assert player.lines() == edges(LOOP[:2])
    player.click(LOOP[5], LOOP[4])
    assert player.lines() == tuple(sorted(edges(LOOP[:2]) + edges(LOOP[4:6])))
    for edge in pairwise(LOOP[1:5]):
        player.click_edge(edge)
    player.drag([*LOOP[5:12], LOOP[10]])
    assert player.lines() == edges(LOOP[:11])
    player.press("Undo")
    assert player.lines() == edges(LOOP[:6])
    player.press("Redo")
    player.settle()
    player.drag([(0, 2), (0, 4), (4, 4), (4, 0), (0, 0)])
    player.sees("#win-hints", "0")
    assert player.lines() == SOLVED.lines
    player.page.wait_for_function("() => pieces > 0")
    player.reload()
    player.menu("Statistics")
    expect(player.page.locator("#statistics tbody tr").first).to_have_text(re.compile(r"Easy111\d+:\d\d"))


def test_a_win_by_keyboard(start):
    player = start()
    for key, count in (("Shift+ArrowRight", 1), ("ArrowLeft", 1), ("Control+z", 0), ("y", 1), ("z", 0)):
        player.page.keyboard.press(key)
        assert len(player.lines()) == count
    for key in ["Enter", *(f"Arrow{step}" for step in STEPS), "Enter"]:
        player.page.keyboard.press(key)
    player.sees("#win", "Solved!")
    assert player.lines() == SOLVED.lines


def test_a_win_by_gamepad(start):
    player = start(script=GAMEPAD)

    def push(*names):
        player.page.evaluate("push", [PAD[name] for name in names])

    push("A", "Right", "B", "Left")
    assert player.lines() == edges(LOOP[:2])
    push("B")
    assert player.lines() == ()
    push("Start", "Down", "Down", "Down", "A")
    player.sees("#how")
    push("B")
    expect(player.page.locator("#how")).to_be_hidden()
    push("Start", "A", *STEPS)
    player.sees("#win", "Solved!")


def test_a_win_by_touch_on_a_phone(start):
    player = start(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    page = player.page
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [360, 640]
    page.tap("#crossing")
    for point in player.points([(2, 2), (2, 2)]):
        page.touchscreen.tap(*point)
    assert player.crosses() == 4
    page.tap("#crossing")
    for point in player.points(LOOP[:6]):
        page.touchscreen.tap(*point)
    player.touch(*([point] for point in player.points(LOOP[5:])))
    player.sees("#win", "Solved!")


def test_a_solve_by_hints_alone(start):
    player, first = start(), ml.hint(PUZZLE, lines_only=True, prefer="likely")
    player.hint()
    player.sees("#card-code", first.technique)
    assert player.roles() == {"focus"}
    player.hint()
    player.sees("#card-text", first.frames[0].text)
    player.sees("#card-key", "the move")
    assert player.roles() == {mark.role for mark in first.frames[0].marks}
    assert player.page.text_content("#card-spoken") == first.tell(2)
    assert player.lines() == ()
    player.hint()
    assert player.lines() == first.lines
    player.hint(13)
    player.sees("#toast", "no hints left")
    player.choose(hints="unlimited")
    used = 5
    while player.lines() != SOLVED.lines and used < len(LOOP):
        player.hint(3)
        used += 1
    player.sees("#win-hints", str(used))


def test_a_mistake_and_its_repair(start):
    player = start()
    for button in ("#hint", "#check"):
        player.click_edge(WRONG)
        player.click_edge(LOOP[:2], button="right")
        player.push(button)
        player.sees("#card-title", "2 wrong marks")
        assert player.page.locator("#board .masyu-wrong").count() == 2
        player.press("Remove them")
        assert (player.lines(), player.crosses()) == ((), 0)
    player.sees("#hints-left", "5 left")
    player.press("Check")
    player.sees("#card-title", "No mistakes")
    player.press("Solution")
    player.press("Show it")
    assert player.lines() == SOLVED.lines
    expect(player.page.locator("#win")).to_be_hidden()
    player.menu("Restart")
    player.has_no_dialog()
    assert player.lines() == ()


def test_flags_right_clicks_and_the_buzz(start):
    player = start(script=COUNT_SOUNDS)
    player.drag([(0, 0), (1, 0), (1, 1)])
    player.sees("#card-text", "white pearl at r2c1")
    expect(player.page.locator("#board .broken")).to_have_count(1)
    expect(player.page.locator("#board .loose-end")).to_have_count(2)
    for sound in (True, False):
        player.choose(sound=sound)
        player.click_edge(((1, 0), (2, 0)))
        assert (len(player.lines()), player.page.evaluate("sounds")) == (2, 1)
        player.sees("#toast", "would have more than two lines")
    player.click_edge(((0, 0), (1, 0)), button="right")
    player.click((2, 2), button="right")
    assert (len(player.lines()), player.crosses()) == (1, 4)
    player.sees("#board .unused")


def test_choosing_puzzles(start):
    player, entries = start(), ml.catalogue()
    page = player.page
    player.press("New Game")
    for text, cause in (("<b>no</b>", "<b>no</b>"), (ml.dumps(IMPOSSIBLE, "puzzlink"), "No loop fits")):
        page.fill("#paste textarea", text)
        player.press("Open")
        player.sees("#new-game .failed", cause)
    player.press("Browse")
    page.fill("#pick input", "7")
    player.push("#pick .primary")
    player.sees("#title", "Puzzle 7")
    player.sees("#score", str(entries[6].rating.score))
    player.press("New Game")
    presets = page.locator("#presets button")
    expect(presets).to_contain_text(["Easy 5×6", "Medium 6×6", "Hard 7×6", "Expert 7×8"])
    # The seed is random, and a harder deal can take many seconds.
    player.push(presets.nth(1))
    player.has_no_dialog()
    player.sees("#level", "Medium")
    player.sees("#size", "6×6")
    assert ml.rate(ml.Grid(player.stored()["game"]["grid"]["rows"])).level == "medium"


def test_a_reload_keeps_the_game_and_the_settings(start):
    player = start()
    player.choose(theme="dark", language="ja")
    player.drag(LOOP[:4])
    player.hint(2)
    expect(player.page.locator("#clock")).not_to_have_text("0:00")
    reason = player.page.inner_text("#card-text")
    player.reload()
    assert player.page.inner_text("#clock") != "0:00"
    assert (player.lines(), player.page.inner_text("#card-text")) == (edges(LOOP[:4]), reason)
    assert not reason.isascii()
    assert player.page.get_attribute("html", "data-theme") == "dark"
    player.push("#undo")
    assert (player.lines(), player.stored()["game"]["hints_used"]) == ((), 1)


def test_a_second_tab_follows_the_first(start, server):
    first = start()
    second = type(first)(first.page.context.new_page(), server.url)
    second.click_edge(RIGHT)
    expect(first.page.locator("#board .loose-end")).to_have_count(2)
    first.click_edge(WRONG)
    assert first.lines() == (RIGHT, WRONG)


def test_a_save_that_cannot_be_read_is_never_overwritten(start):
    player = start()
    page = player.page
    record = json.loads(page.evaluate("localStorage['masyu.game']"))
    newer = json.dumps({**record, "game": {**record["game"], "version": 99}})
    for text, cause in ((newer, "newer release"), ('{"version": 2}', "newer release"), ("{oops", "damaged")):
        url = page.url
        page.goto(f"{url}static/icon.svg")
        page.evaluate(
            "text => { localStorage['masyu.game'] = localStorage['masyu.statistics'] = text }", text
        )
        page.goto(url)
        player.settle()
        expect(page.locator(".unreadable", has_text="Your saved game")).to_contain_text(cause)
        player.click_edge(RIGHT)
        assert player.lines() == (RIGHT,)
        assert page.evaluate("[localStorage['masyu.game'], localStorage['masyu.statistics']]") == [text] * 2
    page.locator(".unreadable", has_text="Your saved game").get_by_text("Discard it", exact=True).click()
    player.click_edge(WRONG)
    player.reload()
    assert player.lines() == (RIGHT, WRONG)


def test_the_drawing_outlasts_the_server(start):
    with Server() as server:
        player = start(url=server.url)
        player.drag(LOOP[:4])
        player.settle()
    player.sees("#offline")
    player.drag(LOOP[3:9])
    player.drag(LOOP[8:12])
    player.press("Undo")
    player.page.click("#hint")
    player.sees("#toast", "needs the server")
    assert player.drawn() == edges(LOOP[:9])
    assert len(json.loads(player.page.evaluate("localStorage['masyu.game']"))["edits"]) == 5
    with Server(server.port):
        expect(player.page.locator("#offline")).to_be_hidden()
        player.settle()
        player.reload()
        assert player.lines() == edges(LOOP[:9])


def test_every_example_on_the_routes_page_can_be_sent(visit, server):
    page = visit().page
    page.goto(f"{server.url}docs")
    routes = page.locator("details")
    paths = server.client.get("/openapi.json").json()["paths"]
    expect(routes).to_have_count(sum(map(len, paths.values())))
    routes.locator("button").evaluate_all("buttons => buttons.forEach(button => button.click())")
    expect(routes.locator("pre")).to_have_text([re.compile("^200 ")] * routes.count())
