"""<masyu-board> on somebody else's page, and the index page of a folder of packs."""

import json
from itertools import pairwise

import attrs
import pytest
from playwright.sync_api import expect

import masyu_logic as ml
from masyu_logic import coach, research
from masyu_logic.game import Game
from masyu_logic.packs import write_packs
from tests.game.puzzles import LOOP, PUZZLE, RIGHT, SOLVED, WRONG
from tests.notation import HARD
from tests.site.hosting import Host

from .conftest import PHONE
from .player import Player
from .server import Server
from .test_page import STEPS, edges

TITLE = "</select><b>Mine</b> $name"
SMALL = f'<masyu-board id="a" src="{PUZZLE.id}.json" {{}}></masyu-board>'
HEAD = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <meta http-equiv="Content-Security-Policy" content="default-src 'self' http://127.0.0.1:*">
    <script type="module" src="masyu-board.js"></script>"""
LISTEN = """window.heard = [];
    for (const type of ["move", "hint", "check", "solved"]) addEventListener(type, () => heard.push(type));"""


class Visitor(Player):
    def settle(self):
        self.page.evaluate("document.querySelector('masyu-board').ready.catch(() => {})")

    def game(self):
        return Game.from_dict(self.page.evaluate("document.querySelector('masyu-board').game"))


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packs")
    write_packs([ml.Entry(PUZZLE, {"title": TITLE}), HARD], folder, languages=["en", "ja"], jobs=1)
    with Host(folder) as running:
        yield running


@pytest.fixture
def embed(profile, host):
    """Opens a page with this body, or else the index page."""

    def open_page(body=None, **options):
        (host.folder / "page.html").write_text(HEAD + (body or ""), encoding="utf-8")
        context = profile(lambda url: url.startswith("http://127.0.0.1:"), LISTEN, **options)
        return Visitor(context.new_page(), host.url + ("page.html" if body else "index.html"))

    return open_page


def test_the_record_has_every_edge_check_and_pause_and_can_be_played_on(embed):
    player = embed(SMALL.format(""))
    page = player.page
    player.drag([*LOOP[:4], WRONG[1], LOOP[3], LOOP[4]])
    player.press("Check")
    player.sees("#card-title", "No mistakes")
    player.press("Pause")
    expect(page.locator("#board")).to_be_hidden()
    stopped = player.game().elapsed
    page.wait_for_function("() => a.game.history.at(-1).seconds >= 0.2")
    assert player.game().elapsed == stopped
    player.press("Resume")
    player.drag([WRONG[1], WRONG[0], (2, 0)])
    player.sees("#toast", "would have more than two lines")

    game = player.game()
    *drag, check, pause = game.history
    assert [(event.extend, len(event.added.lines)) for event in drag] == [
        (False, 1), (True, 1), (True, 1), (True, 1), (True, 0), (True, 1),
    ]  # fmt: skip
    assert drag[0].time < drag[2].time < drag[5].time
    assert (check.kind, pause.kind, pause.seconds >= 0.2) == ("check", "pause", True)
    assert (coach.review(game).first_mistake, game.undo().grid) == (None, PUZZLE)
    assert page.evaluate("heard") == ["move"] * 6 + ["check"]

    player.reload()
    page.evaluate("game => { a.game = game; return a.ready; }", game.undo().to_dict())
    player.press("Redo")
    assert player.lines() == edges(LOOP[:5])
    player.drag(LOOP[4:])
    player.sees("#card-title", "Solved!")
    assert (player.game().won, page.evaluate("heard").count("solved")) == (True, 1)
    assert set(research.replay(player.game()).moves.column("aided")) == {False}


def test_the_page_the_element_and_game_record_the_same_however_late_the_server_answers(embed, start):
    def dawdle(player):
        first, *rest = player.points([LOOP[0], LOOP[1], LOOP[2], LOOP[3], WRONG[1], LOOP[3]])
        player.page.mouse.move(*first)
        player.page.mouse.down()
        for point, wait in zip(rest, (0, 600, 30, 30, 0), strict=True):
            player.page.mouse.move(*point)
            player.page.wait_for_timeout(wait)
        player.page.mouse.up()

    def check_and_undo(player):
        player.press("Check")
        player.sees("#card-title", "No mistakes")
        player.press("Undo")
        player.settle()

    dawdle(element := embed(SMALL.format("")))
    check_and_undo(element)
    page = start()
    page.page.route("**/game/play", lambda route: None)
    dawdle(page)
    # The server has heard nothing yet, so the times must come through the reload with the edits.
    page.page.unroute_all(behavior="ignoreErrors")
    page.reload()
    check_and_undo(page)

    model = Game(PUZZLE)
    for index, edge in enumerate([*pairwise(LOOP[:4]), WRONG]):
        model = model.play([edge], extend=index > 0)
    model = model.play(erase=[WRONG], extend=True).note_check().undo()
    for game in (element.game(), Game.from_dict(page.stored()["game"])):
        assert tuple(attrs.evolve(event, time=0.0) for event in game.history) == model.history
        gaps = [later.time - event.time for event, later in pairwise(game.history[:5])]
        assert gaps[1] >= 0.59
        assert min(gaps) > 0


def test_a_hint_goes_frame_by_frame_on_a_phone(embed):
    player = embed(f'<masyu-board id="a" src="{HARD.id}.json" hints="1"></masyu-board>', **PHONE)
    page, position = player.page, ml.rate(HARD).hardest_position
    page.evaluate("position => { a.position = position; return a.ready; }", position.to_dict())
    hint = page.evaluate(
        "async src => (await import('./pack.js')).hint(await (await fetch(src)).json(), a.position)",
        f"{HARD.id}.json",
    )
    assert len(hint["frames"]) > 2
    page.tap("#hint")
    player.sees("#card-text", hint["look"])
    # The one hint has been paid for, and a reload must not lose it.
    page.evaluate("a.game = a.game; a.hint()")
    player.sees("#card-text", hint["look"])
    for frame in hint["frames"]:
        page.evaluate("a.hint()")
        expect(page.locator("#card-text")).to_have_text(frame["text"])
        expect(page.locator("#card-text")).to_be_in_viewport(ratio=1)
        assert player.roles() == {mark["role"] for mark in frame["marks"]}
    assert "the move: line from r" in page.text_content("#card-places")
    assert player.lines() == position.lines
    page.evaluate("Promise.all([a.hint(), a.hint()])")
    player.sees("#toast", "no hints left")
    assert player.lines() == position.with_marks(hint["lines"]).lines
    assert set(research.replay(player.game()).moves.column("aided")) == {True}
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_hint_that_was_drawn_past_survives_a_reload(embed):
    player = embed(SMALL.format('hints="1"'))
    player.drag(LOOP[:2])
    player.page.evaluate("a.hint()")
    [paid] = [event.press.edges for event in player.game().history if event.press]
    player.drag(next(edge for edge in reversed(SOLVED.lines) if edge not in paid))
    saved = player.game().to_dict()
    player.reload()
    player.page.evaluate("game => { a.game = game; return a.ready; }", saved)
    for _ in range(5):
        player.page.evaluate("a.hint()")
    game = player.game()
    assert (game.hints_used, game.history[-1].kind, game.history[-1].added.lines) == (1, "hint", paid)


def test_boards_keep_their_keys_aids_languages_and_colours_apart(embed):
    other = f'<div lang="ja-JP"><masyu-board id="b" src="{PUZZLE.id}.json"></masyu-board></div>'
    player = embed(SMALL.format('hints="off" check="off" clock="off"') + other)
    page = player.page
    page.evaluate("a.style.setProperty('--masyu-line', 'rgb(1, 2, 3)')")
    expect(page.locator("#a .lines")).to_have_css("stroke", "rgb(1, 2, 3)")
    expect(page.locator("#b .lines")).not_to_have_css("stroke", "rgb(1, 2, 3)")
    assert page.evaluate("document.styleSheets.length + document.adoptedStyleSheets.length") == 0
    for control in ("#hint", "#check", "#clock", "#stop-clock"):
        expect(page.locator(f"#a {control}")).to_be_hidden()
    page.evaluate("Promise.all([a.hint(), b.hint()])")
    assert not page.text_content("#b #card-text").isascii()

    page.focus("#a #board")
    for key in ("h", "c", "ArrowDown"):
        page.keyboard.press(key)
    assert page.text_content("#a #spoken") == "r2c1, white pearl"
    for key in ["ArrowUp", "Enter", *(f"Arrow{step}" for step in STEPS)]:
        page.keyboard.press(key)
    player.sees("#a #card-title", "Solved!")
    assert {event.kind for event in player.game().history} == {"move"}
    assert page.evaluate("b.position.lines") == []

    page.mouse.move(*player.points([(2, 2)])[0])
    page.mouse.wheel(0, 300)
    page.wait_for_function("() => scrollY > 0")


def test_what_cannot_be_opened_is_named(embed):
    player = embed('<masyu-board id="a" src="lost.json"></masyu-board>')
    player.sees("#card-text", "lost.json gave the status 404")
    good, saved = {"src": f"{PUZZLE.id}.json"}, Game(PUZZLE).to_dict()
    for properties, cause in (
        ({"src": "pack.js"}, "not JSON"),
        ({"pack": {"rows": ["..", ".."]}}, "not a hint pack"),
        (good | {"position": {"lines": [[[0, 0], [2, 2]]]}}, "not an edge"),
        ({"game": Game(HARD).to_dict()}, "not those of the pack"),
        ({"game": saved | {"version": 9}}, "version 9"),
        ({"game": saved | {"undo": None}}, 'damaged, in "undo"'),
    ):
        attempt = "given => Object.assign(a, given).ready.catch((error) => error.message)"
        assert cause in player.page.evaluate(attempt, properties)
        player.sees("#card-text", cause)
    player.page.evaluate("a.position = {}")
    player.settle()
    player.click_edge(RIGHT)
    assert player.lines() == (RIGHT,)


def test_a_game_waits_out_a_pack_that_cannot_be_fetched(embed):
    player = embed('<masyu-board id="a" src="gone.json"></masyu-board>')
    given = {"src": "lost.json", "game": Game(PUZZLE).play([RIGHT]).to_dict()}
    player.page.evaluate("given => Object.assign(a, given).ready.catch(() => {})", given)
    player.page.evaluate("src => Object.assign(a, { src }).ready", f"{PUZZLE.id}.json")
    assert player.drawn() == (RIGHT,)


def test_the_service_can_stand_in_for_a_pack(embed, host):
    with Server(flags=["--allow-origin", host.url.partition("/my")[0]], command="serve") as server:
        # The position is set before the element is defined.
        (host.folder / "early.js").write_text(f"a.position = {json.dumps(PUZZLE.to_dict())}")
        board = f'<masyu-board id="a" engine="{server.url}"></masyu-board>'
        player = embed(board + '<script src="early.js"></script>')
        page = player.page
        player.click_edge(WRONG)
        player.press("Check")
        player.press("Why?")
        proof = coach.why_wrong(PUZZLE.with_marks([WRONG]), longest=12, lines_only=True)
        player.sees("#card-text", proof.frames[0].text)
        page.evaluate(
            "async () => { for (let n = 0; n < 200 && !heard.includes('solved'); n++) await a.hint(); }"
        )
        assert player.game().grid == SOLVED
    player.press("Undo")
    player.press("Check")
    player.sees("#toast", "could not be fetched")


def test_the_index_page_plays_each_puzzle_and_keeps_its_game(embed):
    player = embed()
    page = player.page
    assert page.locator("option").first.text_content().startswith(TITLE)
    player.drag(LOOP[:5])
    page.select_option("select", HARD.id)
    page.wait_for_function("id => document.querySelector('masyu-board').game?.id === id", arg=HARD.id)
    page.go_back()
    player.reload()
    assert player.lines() == edges(LOOP[:5])
    player.drag(LOOP[4:])
    expect(page.locator("option").first).to_have_attribute(
        "label", f"✓ {page.locator('option').first.text_content()}"
    )


def test_the_index_page_loses_no_game_to_a_second_tab_a_rotation_or_a_bad_save(embed, host):
    first = embed()
    page = first.page
    second = Visitor(page.context.new_page(), page.url)
    second.drag(LOOP[:3])
    page.wait_for_function("() => document.querySelector('masyu-board').position.lines.length === 2")
    first.drag(LOOP[2:5])
    second.page.close()
    [key] = page.evaluate("Object.keys(localStorage)")
    assert key == "masyu-board.bcabf1cef5e0.d40001cf"

    write_packs([PUZZLE.rotated(1)], host.folder / "turned", jobs=1)
    turned = Visitor(page, host.url + "turned/index.html")
    turned.click_edge(RIGHT)
    turned.reload()
    assert turned.lines() == (RIGHT,)
    assert Visitor(page, host.url + "index.html").lines() == edges(LOOP[:5])

    newer = json.dumps({"game": {**Game(PUZZLE).to_dict(), "version": 9}})
    page.goto(host.url + "turned/index.html")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, newer])
    Visitor(page, host.url + "index.html").sees("#card-text", "version 9")
    assert page.evaluate("key => localStorage[key]", key) == newer
    page.on("dialog", lambda question: question.accept())
    first.press("Restart")
    first.sees("#card-title", "One loop")
    first.click_edge(RIGHT)
    first.reload()
    assert first.lines() == (RIGHT,)


def test_a_front_page_that_is_not_ours_is_kept(tmp_path):
    write_packs([PUZZLE], tmp_path, jobs=1)
    write_packs([ml.Entry(PUZZLE, {"title": "Renamed"})], tmp_path, jobs=1)
    assert "Renamed" in (tmp_path / "index.html").read_text(encoding="utf-8")
    (tmp_path / "index.html").write_text("mine")
    write_packs([PUZZLE], tmp_path, jobs=1)
    assert (tmp_path / "index.html").read_text() == "mine"
