"""The cost of reading pictures: ``python -m tests.benchmark.pictures [FILES]``."""

import io
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

import click
from PIL import Image

import masyu_logic as ml
from masyu_logic import drawing
from tests.pictures.painter import in_window, painted, random_theme, saved

from .__main__ import collection_argument, entries_of, percentile
from .peers import puzzlekit_seconds, seconds

PHONE = (1170, 2532)
# Linux's count of the peak, unlike getrusage's, does not start from the parent's.
_PEAKS = """
import re, sys, time, masyu_logic as ml
for count, entry in enumerate(ml.load(sys.argv[1]), 1):
    if count in (10, 50, 100):
        peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) // 1024
        print(f"  after {count} boards: {peak} MB, {time.process_time():.0f} s")
"""


def screenshot(grid, rng):
    look = random_theme(rng)
    look.cell, look.aspect = 80, 1
    window = in_window(painted(grid, look), rng)
    screen = Image.new("RGB", PHONE, look.paper)
    screen.paste(window, (0, 500))
    return screen


@click.command()
@collection_argument
@click.option("--sample", default=30, help="How many 10x10 puzzles to take.")
def main(files, sample):
    """CPU time for a phone's screenshot, as a multiple of puzzlekit's solve, and memory along a long PDF."""
    grids, rng = [entry.grid.without_marks() for entry in entries_of(files)], random.Random(0)
    puzzlekit_seconds(warm_up := ml.generate(7, 7, "hard"))
    ml.parse(saved(painted(warm_up)))
    sized, ratios = [grid for grid in grids if grid.width == grid.height == 10], defaultdict(list)
    for grid in rng.sample(sized, min(sample, len(sized))):
        peer = puzzlekit_seconds(grid)
        ratios["(puzzlekit's seconds)"].append(peer)
        # Each gets its own rotation, so that neither finds its rule check in the cache.
        for turns, format in enumerate(("PNG", "JPEG")):
            file = io.BytesIO(saved(screenshot(grid.rotated(turns), rng), format))
            ratios[format].append(seconds(list, ml.load(file, on_error=print, on_picture=id)) / peer)
    print(f"{'':24}{'n':>6}{'median':>9}{'p90':>9}{'max':>9}")
    for name, values in ratios.items():
        print(f"{name:24}{len(values):6}{median(values):9.3f}{percentile(values, 90):9.3f}{max(values):9.3f}")
    with tempfile.TemporaryDirectory() as folder:
        drawn, scanned = Path(folder, "drawn.pdf"), Path(folder, "scanned.pdf")
        chosen = rng.choices(sized, k=100)
        drawn.write_bytes(drawing.pdf(chosen, per_page=1))
        first, *rest = (painted(grid).resize((1200, 1200)).convert("L") for grid in chosen)
        first.save(scanned, save_all=True, append_images=rest)
        for book in (drawn, scanned):
            print(f"{book.name}, 100 pages, {book.stat().st_size >> 10} kB", flush=True)
            subprocess.run([sys.executable, "-c", _PEAKS, book], check=True)


if __name__ == "__main__":
    main()
