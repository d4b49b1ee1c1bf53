import json
import os
import shutil

import pytest

from masyu_logic.game import Game
from tests.game.puzzles import PUZZLE

from .server import Server

# The shell has no window of its own to build for each profile.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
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
# Only a failure waits this long.
PATIENCE_MS = 90_000
# On a busy machine, a passing message could be gone before a test looks for it.
KEEP_TOASTS = """{
    const later = setTimeout;
    window.setTimeout = (action, ...rest) => String(action).includes('"toast"') ? 0 : later(action, ...rest);
}"""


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

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def profile(browser):
    """Makes a fresh profile. A script error, or a request that `is_own` refuses, fails the test."""
    contexts, faults = [], []

    def new_profile(is_own, script="", **options):
        contexts.append(context := browser.new_context(**{**SCREEN, **options}))
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(KEEP_TOASTS + script)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda request: is_own(request.url) or faults.append(request.url))
        return context

    yield new_profile
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def visit(profile, server):
    """Opens the game, which may ask no other host for anything."""
    from .player import Player

    def open_game(url=server.url, **options):
        return Player(profile(lambda asked: url in asked, **options).new_page(), url)

    return open_game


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
