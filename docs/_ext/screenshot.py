"""Takes the picture of the game that opens the README. It needs Chromium and the ``dev`` extra."""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import masyu_logic as ml

ROOT = Path(__file__).resolve().parents[2]
FILE = ROOT / "docs" / "_static" / "game.png"
PUZZLE = ml.parse("https://puzz.link/p?masyu/8/8/0j0061001933j0900150a0")
SCREEN = {"viewport": {"width": 900, "height": 560}, "device_scale_factor": 1.25, "reduced_motion": "reduce"}
LINES_DRAWN = 22


def part_solved() -> ml.Grid:
    grid = PUZZLE
    while len(grid.lines) < LINES_DRAWN:
        grid = ml.hint(grid, lines_only=True).apply(grid)
    return ml.Grid(grid.rows, grid.lines)


def screenshot() -> bytes:
    # The tests' player is kept in step with the page, so this script need not know its buttons.
    from tests.web.conftest import BROWSERS, FLAGS
    from tests.web.player import Player
    from tests.web.server import Server

    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if chromium is None:
        sys.exit(f"no browser: none of {', '.join(BROWSERS)} is on PATH")
    with Server() as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=FLAGS).new_page(**SCREEN)
        player = Player(page, server.url)
        player.paste(part_solved())
        player.settle()
        player.hint(times=2)
        page.mouse.move(0, 0)
        page.locator("#board").blur()
        return page.screenshot(animations="disabled")


if __name__ == "__main__":
    sys.path.append(str(ROOT))
    picture = Image.open(io.BytesIO(screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1000).save(FILE, optimize=True)
    print(f"Wrote {FILE.relative_to(ROOT)}, {FILE.stat().st_size // 1000} kB")
