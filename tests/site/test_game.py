"""The game on a static host, in Chromium."""

import json
import shutil

import pytest
from playwright.sync_api import expect

import masyu_logic as ml
from masyu_logic import coach
from masyu_logic.site import build
from masyu_logic.site.folder import read_tree, write_folder
from tests.curation.puzzles import UNIQUE
from tests.web.player import Player
from tests.web.setter import Setter

from .hosting import Host

pytestmark = pytest.mark.slow

WASM = "engine/pyodide.asm.wasm"
KEPT = "navigator.serviceWorker.ready.then(() => true)"
NEWER_GAME = {"format": "masyu-game", "version": 99, "grid": {"rows": ["..", ".."]}, "elapsed": 0}
NEWER = json.dumps({"version": 1, "game": NEWER_GAME, "about": {"title": "Later"}, "edits": [], "seconds": 0})


class EarlyPlayer(Player):
    """Does not wait for the engine."""

    def __init__(self, page, url):
        self.page = page
        page.goto(url)
        page.wait_for_selector("#board circle")


def first_lines(count):
    return ml.solutions(ml.catalogue()[0].grid)[0].lines[:count]


def test_it_says_that_it_cannot_read_a_picture(context, host):
    player = Player(context.new_page(), host.url)
    player.give(b"\x89PNG")
    player.sees("#waiting", "cannot read pictures")


def test_a_link_outlasts_a_reload_and_its_puzzle_is_edited_and_shared(context, host):
    host.held.add(WASM)
    page = context.new_page()
    page.goto(f"{host.url}?edit={ml.dumps(UNIQUE, 'puzzlink').split('?')[1]}")
    page.wait_for_url(host.url)
    host.release.set()
    setter = Setter(page, host.url)
    setter.told("One solution")
    assert setter.draft() == UNIQUE
    assert setter.picture("png").startswith(b"\x89PNG")
    link = setter.shared("play")
    setter.click((0, 0))
    setter.told("No solution")
    setter.page.goto(link)
    setter.sees("#title", "Your puzzle")
    assert setter.stored()["game"]["grid"]["rows"] == [*UNIQUE.rows]


def test_it_is_played_before_the_engine_arrives_and_then_with_no_host(context, host):
    first, second, third = first_lines(3)
    host.broken.add(WASM)
    player = EarlyPlayer(context.new_page(), host.url)
    player.sees("#not-loaded", "status 404")
    player.click_edge(first)

    host.broken.clear()
    host.held.add(WASM)
    player.press("Try again")
    player.sees("#loading", "Loading")
    player.click_edge(second)
    player.click_edge(third)
    player.press("Undo")
    assert player.drawn() == (first, second)

    player = EarlyPlayer(player.page, host.url)
    assert player.drawn() == (first, second)
    player.press("Hint")
    host.release.set()
    player.sees("#hint-label", "Why?")
    expect(player.page.locator("#loading")).to_be_hidden()
    player.page.evaluate(KEPT)
    tools = context.new_cdp_session(player.page)
    manifest = tools.send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    # Only a full browser judges this. The headless shell finds no fault.
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

    host.stop()
    player = Player(player.page, host.url + "?from=home-screen")
    assert player.lines() == (first, second)
    player.hint(2)
    assert len(player.lines()) > 2
    player.menu("New Game")
    player.page.locator("#presets button").first.click()
    expect(player.page.locator("#title")).to_have_text("Fresh puzzle")
    player.choose(language="ja")
    player.push("#pause")
    player.push("#menu [data-open=lessons]")
    player.push(player.page.locator("#lessons-next button").first)
    player.sees("#lesson .card", ml.STANDARD[coach.lessons()[0].technique].to_dict("ja")["idea"])


def test_a_new_version_replaces_the_old_whole_and_keeps_the_game(context, site, tmp_path, monkeypatch):
    folder = shutil.copytree(site, tmp_path / "site")
    with Host(folder) as host:
        # Starting the engine is slow, so this visit also meets a save from a later release.
        context.add_init_script(f"if (location.host) localStorage['masyu.game'] ??= {json.dumps(NEWER)}")
        player = Player(context.new_page(), host.url)
        page = player.page
        player.sees(".unreadable", "newer release")
        player.click_edge(first_lines(1)[0])
        assert (player.lines(), page.evaluate("localStorage['masyu.game']")) == (first_lines(1), NEWER)
        player.press("Discard it")
        player.click_edge(first_lines(2)[1])
        page.evaluate(KEPT)

        page_files = build._page()
        monkeypatch.setattr(build, "_page", lambda: page_files | {"static/news.txt": b"version 2"})
        engine = {name: data for name, data in read_tree(site).items() if name.startswith("engine/")}
        write_folder(folder, build.site_files(engine))
        update = """async () => {
            const registration = await navigator.serviceWorker.getRegistration();
            await registration.update();
            const worker = registration.installing;
            await new Promise((resolve) => worker.addEventListener("statechange", resolve));
            return worker.state;
        }"""
        (folder / "static/news.txt").write_text("half uploaded")
        assert page.evaluate(update) == "redundant"

        (folder / "static/news.txt").write_text("version 2")
        host.asked.clear()
        assert page.evaluate(update) == "installed"
        assert sorted(host.asked) == ["offline.js", "static/news.txt"]
    with page.expect_navigation():
        page.click("#update button")
    assert player.lines() == first_lines(2)
    assert page.evaluate("fetch('static/news.txt').then((response) => response.text())") == "version 2"
    assert len(page.evaluate("caches.keys()")) == 1


def test_an_engine_that_fails_to_load_keeps_nobody_waiting(context, host):
    host.broken.add("engine/packages.zip")
    host.held.add(WASM)
    player = EarlyPlayer(context.new_page(), host.url)
    player.sees("#not-loaded")
    host.release.set()
    player.press("Lessons")
    player.sees("#lessons .failed", "could not be loaded")
    player.push("#lessons [data-close]")
    player.page.wait_for_timeout(1500)
    assert (player.page.is_visible("#loading"), player.page.inner_text("#clock")) == (False, "0:00")
    # Drawing without the engine is play, or a whole puzzle could be solved in no time.
    player.click_edge(((0, 0), (0, 1)))
    expect(player.page.locator("#clock")).not_to_have_text("0:00")
    host.broken.clear()
    player.press("Try again")
    player.settle()
    player.press("Lessons")
    player.sees("#course button")


def test_a_cache_that_is_lost_is_filled_again(context, host):
    player = Player(context.new_page(), host.url)
    page = player.page
    page.wait_for_function("() => navigator.serviceWorker.controller")
    count = """async () => {
        const [name] = await caches.keys();
        return name && (await (await caches.open(name)).keys()).length;
    }"""
    whole = page.evaluate(count)
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))")
    player.reload()
    for _ in range(300):
        if page.evaluate(count) == whole:
            break
        page.wait_for_timeout(200)
    host.stop()
    player.reload()
    player.hint()
    player.sees("#hint-label", "Why?")
