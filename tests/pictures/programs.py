"""Pictures of known boards from other drawing code.

Each program takes grids and a random source, and yields a picture, its cell size and the grid that it shows.
"""

import io
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pypdfium2
import resvg_py
from PIL import Image, ImageChops, ImageGrab

import masyu_logic as ml
from masyu_logic import curation, drawing

from .painter import HELD_OUT_PALETTES, PALETTES, painted, random_theme
from .sketches import HABITS, sketched

_PZPR = """
const pzpr = require("pzpr");
for (const [file, size] of JSON.parse(require("fs").readFileSync(0, "utf8")))
  new pzpr.Puzzle({ type: "player" }).open(file, (puzzle) =>
    console.log(JSON.stringify(puzzle.toBuffer("svg", 0, size).toString())));
"""


def themes(grids, rng, palettes=PALETTES):
    for grid in grids:
        look = random_theme(rng, palettes)
        picture, cut = painted(grid, look), rng.choice((0, 0, 0.95, 1)) * look.cell
        box = (cut * look.aspect, cut, picture.width - cut * look.aspect, picture.height - cut)
        yield picture.crop(box), look.cell, grid


def other_themes(grids, rng):
    return themes(grids, rng, HELD_OUT_PALETTES)


def sketches(grids, rng):
    for grid in grids:
        cell = rng.choice((24, 30, 40, 50))
        yield sketched(grid, rng.sample(HABITS, rng.choice((1, 1, 2))), cell, rng), cell, grid


def pzpr(grids, rng):
    """Needs npm's pzpr on NODE_PATH."""
    jobs = [(ml.dumps(grid, "pzprv3"), rng.choice((24, 30, 36, 48))) for grid in grids]
    lines = subprocess.check_output(["node", "-e", _PZPR], input=json.dumps(jobs), text=True).splitlines()
    for grid, (_, size), line in zip(grids, jobs, lines, strict=True):
        yield (
            _opened(bytes(resvg_py.svg_to_bytes(svg_string=json.loads(line), background="white"))),
            size,
            grid,
        )


def own_pictures(grids, rng):
    for grid in grids:
        size = rng.choice((24, 32, 44))
        svg = drawing.svg(grid, cell_size=size, coordinates=rng.random() < 0.5, shading=rng.random() < 0.3)
        yield _opened(drawing.png(svg, scale=1)), size, grid


def own_sheets(grids, rng):
    for grid in grids:
        yield *_page(drawing.pdf([grid], per_page=rng.choice((1, 4)), title="Good loops"), 0, grid), grid


def own_books(grids, rng):
    for grid in map(ml.Grid.without_marks, grids):
        book = curation.book([grid], paper="a5")
        pages = [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(book)]
        last = max(number for number, text in enumerate(pages) if "Solutions" in text)
        yield *_page(book, last, grid, 250), ml.solutions(grid, 1)[0]


def own_game(grids, rng):
    from tests.web.player import Player
    from tests.web.server import Server

    with Server() as server:
        for page, grid in _browser_pages(grids, rng):
            player = Player(page, server.url)
            player.paste(grid)
            player.settle()
            page.mouse.move(0, 0)
            page.locator("#board").blur()
            box = page.locator("#board").bounding_box()
            cell = min(box["width"] / grid.width, box["height"] / grid.height)
            yield _opened(page.screenshot(animations="disabled")), cell, grid


def web_pages(grids, rng):
    """A table styled with CSS: glossy pearls, shadows and rounded lines."""
    for page, grid in _browser_pages(grids, rng):
        size = min(
            rng.choice((30, 38, 46)), (min(page.viewport_size.values()) - 50) // max(grid.width, grid.height)
        )
        back, rule, ink = rng.choice(
            (
                ("#fff", "#ddd", "#e74c3c"),
                ("#eef2f7", "#94a3b8", "#2563eb"),
                ("#334155", "#64748b", "#fbbf24"),
            )
        )
        gloss, across = rng.random() < 0.5, size * rng.uniform(0.55, 0.8)

        def part(row, column, width, height, style, text="", size=size):
            x, y = (column + 0.5) * size - width / 2, (row + 0.5) * size - height / 2
            place = f"position:absolute;left:{x}px;top:{y}px;width:{width}px;height:{height}px"
            return f'<div style="{place};box-sizing:border-box;text-align:center;{style}">{text}</div>'

        rule = f"border:1px {rng.choice(('solid', 'solid', 'dashed'))} {rule}"
        parts = [part(r, c, size, size, rule) for r in range(grid.height) for c in range(grid.width)]
        for edges, is_line in ((grid.lines, True), (grid.crosses, False)):
            for a, b in edges:
                middle, long = (
                    ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2),
                    (size + 5, 5)[:: 1 if a[0] == b[0] else -1],
                )
                line = part(*middle, *long, f"background:{ink};border-radius:3px")
                parts.append(
                    line if is_line else part(*middle, 16, 16, f"color:{ink};font:16px/16px sans-serif", "×")
                )
        for cells, lit, fill in ((grid.whites, "#fff", "#ddd"), (grid.blacks, "#777", "#111")):
            shiny = (
                f"background:radial-gradient(circle at 35% 30%,{lit},{fill} 70%);box-shadow:1px 2px 3px #0008"
            )
            style = shiny if gloss else f"background:{fill.replace('ddd', 'fff')};border:2px solid #111"
            parts += [part(*cell, across, across, f"border-radius:50%;{style}") for cell in cells]
        board = f'<div style="position:relative;height:{size * grid.height}px">{"".join(parts)}</div>'
        body = f'<body style="margin:20px;background:{back};color:{ink}">'
        page.set_content(f"{body}<b>Loop 80</b>{board}<p><button>Undo</button>")
        yield _opened(page.screenshot()), size, grid


def plots(grids, rng):
    """As a solver's author would plot a board with Matplotlib."""
    from matplotlib.figure import Figure

    for grid in grids:
        figure, through = Figure((6, 6 * rng.choice((1, 0.8))), dpi=90), rng.random() < 0.3
        axes, shift = figure.subplots(), 0 if through else 0.5
        axes.set(
            xticks=range(grid.width + (not through)), yticks=range(grid.height + (not through)), title="Masyu"
        )
        axes.set(xlim=(shift - 0.5, grid.width + shift - 0.5), ylim=(grid.height + shift - 0.5, shift - 0.5))
        axes.set_aspect(rng.choice(("equal", "equal", "auto" if grid.width == grid.height else "equal")))
        axes.grid(linestyle=rng.choice(("-", "--", ":")))
        axes.set_axisbelow(True)
        cell, colour, order = 330 / max(grid.width, grid.height), rng.choice("brgk"), rng.choice((2, 4))
        for a, b in grid.lines:
            axes.plot([a[1] + shift, b[1] + shift], [a[0] + shift, b[0] + shift], colour, lw=3, zorder=order)
        for a, b in grid.crosses:
            axes.plot((a[1] + b[1]) / 2 + shift, (a[0] + b[0]) / 2 + shift, "rx", ms=cell / 4)
        for cells, fill in ((grid.whites, "w"), (grid.blacks, "k")):
            for row, column in cells:
                axes.plot(column + shift, row + shift, "o", ms=cell / 2, mfc=fill, mec="k", zorder=3)
        figure.savefig(file := io.BytesIO())
        yield _opened(file.getvalue()), cell * 1.15, grid


def pearl_window(grids, rng):
    """Needs sgt-pearl and Xvfb."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1000x1000x24"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen,
        tempfile.TemporaryDirectory() as home,
    ):
        try:
            display = f":{screen.stdout.readline().strip()}"
            for grid in grids:
                size, loopy = rng.choice((24, 31, 48)), rng.choice("nny")
                (save := Path(home, "game")).write_text(_pearl_save(grid))
                settings = {
                    "DISPLAY": display,
                    "PEARL_TILESIZE": str(size),
                    "PEARL_GUI_LOOPY": loopy,
                    "HOME": home,
                }
                with subprocess.Popen(
                    [_pearl(), save], env=os.environ | settings, stderr=subprocess.DEVNULL
                ) as game:
                    shots = [ImageGrab.grab(xdisplay=display)]
                    while (
                        len(shots) < 3
                        or not shots[-1].getbbox()
                        or ImageChops.difference(*shots[-2:]).getbbox()
                    ):
                        assert game.poll() is None, "sgt-pearl has ended"
                        time.sleep(0.4)
                        shots.append(ImageGrab.grab(xdisplay=display))
                    game.terminate()
                yield shots[-1].crop(shots[-1].getbbox()), size, grid
        finally:
            screen.terminate()


def pearl_print(grids, rng):
    """Needs sgt-pearl and Ghostscript."""
    for grid in map(ml.Grid.without_marks, grids):
        command = [_pearl(), "--print", "1x1", "--scale", "1.5"]
        script = subprocess.check_output(
            command, input=ml.dumps(grid, "pearl").encode(), stderr=subprocess.DEVNULL
        )
        picture, _ = _page(subprocess.check_output(["ps2pdf", "-", "-"], input=script), 0, grid)
        yield picture, 35, grid


def _pearl():
    return shutil.which("sgt-pearl") or shutil.which("sgt-pearl", path="/usr/games") or "sgt-pearl"


def _pearl_save(grid):
    size, pearls = ml.dumps(grid.without_marks(), "pearl").strip().split(":")
    moves = ";".join(
        f"{kind}{bit},{cell[1]},{cell[0]}"
        for kind, edges in (("L", grid.lines), ("M", grid.crosses))
        for a, b in edges
        for bit, cell in zip((1, 4) if a[0] == b[0] else (8, 2), (a, b), strict=True)
    )
    states = "2" if moves else "1"
    fields = {"SAVEFILE": "Simon Tatham's Portable Puzzle Collection", "VERSION": "1", "GAME": "Pearl"}
    fields |= {
        "PARAMS": size,
        "CPARAMS": size,
        "DESC": pearls,
        "NSTATES": states,
        "STATEPOS": states,
        "MOVE": moves,
    }
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields.items() if value)


def _browser_pages(grids, rng):
    from playwright.sync_api import sync_playwright

    from tests.web.conftest import BROWSERS, FLAGS

    with sync_playwright() as playwright:
        chromium = next(filter(None, map(shutil.which, BROWSERS)))
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        for grid in grids:
            width, height, scale = rng.choice(((1100, 750, 1), (390, 844, 2)))
            viewport, scheme = {"width": width, "height": height}, rng.choice(("light", "dark"))
            page = browser.new_page(
                viewport=viewport, device_scale_factor=scale, color_scheme=scheme, reduced_motion="reduce"
            )
            yield page, grid
            page.close()


def _opened(data):
    return Image.open(io.BytesIO(data)).convert("RGB")


def _page(pdf, number, grid, dots_an_inch=100):
    picture = pypdfium2.PdfDocument(pdf)[number].render(scale=dots_an_inch / 72).to_pil()
    return picture, picture.width * 0.35 / max(grid.width, grid.height)


TUNED_ON = (themes, sketches, pzpr, own_pictures, own_sheets, web_pages, plots)
HELD_OUT = (other_themes, pearl_window, pearl_print, own_books, own_game)
