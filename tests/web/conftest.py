import json
import os
import shutil

import pytest

from masyu_logic.game import Game
from tests.game.puzzles import PUZZLE

from .server import Server

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Painting in software is most of what these tests cost, so the screen is small and coarse.
SCREEN = {"viewport": {"width": 860, "height": 600}, "device_scale_factor": 0.5}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.interrupt()


# Not for the whole session: Playwright keeps an event loop running in this thread until it is stopped.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        unavailable(f"no browser: none of {', '.join(BROWSERS)} is on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(browser, server):
    """Opens the game in a fresh profile. A script error, or a request to another host, fails the test."""
    from .player import Player

    contexts, faults = [], []

    def open_game(url=server.url, script="", **options):
        context = browser.new_context(**{**SCREEN, **options})
        contexts.append(context)
        context.add_init_script(script)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: url in request.url or faults.append(request.url))
        return Player(context.new_page(), url)

    yield open_game
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def start(visit, server):
    def with_puzzle(grid=PUZZLE, url=server.url, **options):
        # Version 1 of what the page stores, which must stay readable.
        about = {"title": "Stored", "level": "easy", "score": 1}
        record = {"version": 1, "game": Game(grid).to_dict(), "about": about, "edits": [], "seconds": 0}
        stored = [{"name": "masyu.game", "value": json.dumps(record)}]
        state = {"origins": [{"origin": url.rstrip("/"), "localStorage": stored}]}
        return visit(url, storage_state=state, reduced_motion="reduce", **options)

    return with_puzzle
