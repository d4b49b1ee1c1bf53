"""The speed, size and fit of packs: ``python -m tests.benchmark.packs COMMAND [FILES]``."""

import gzip
import json
import random
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

import click

import masyu_logic as ml
from masyu_logic.packs import write_packs
from tests.packs.players import compare, recorded, upside_down

from .__main__ import collection_argument, entries_of, hint_seconds
from .peers import seconds

# Node has no fine clock of CPU time, so each lookup's elapsed time is the least of five games.
PLAY = """
import { readFileSync } from "node:fs";
import { hint } from "./pack.js";

function play(text) {
  const [pack, lines, times] = [JSON.parse(text), [], []];
  for (;;) {
    const start = performance.now();
    const answer = hint(pack, { lines }, { lastMove: lines.at(-1) });
    times.push((performance.now() - start) / 1000);
    if (answer.kind === "solved") return times;
    lines.push(...(answer.lines ?? [answer.reveal]));
  }
}

const games = Array.from({ length: 5 }, () => play(readFileSync(process.argv[1], "utf8")));
const least = games[0].map((_, place) => Math.min(...games.map((times) => times[place])));
console.log(JSON.stringify([Math.max(...least), games[0][0]]));
"""


@click.group()
def main():
    """Measure packs. With no FILES, a command uses the catalogue."""


@main.command()
@collection_argument
@click.option("--sample", default=5, help="Puzzles for each size.")
@click.option("--side", "sides", multiple=True, default=(10, 15, 25), help="Board heights to take.")
@click.option("--grade", default="hard", help="The grade to take.")
def speed(files, sample, sides, grade):
    """Each puzzle's slowest lookup in Node, its first included, divided by the engine's slowest hint."""
    entries = [entry for entry in entries_of(files) if entry.metadata.get("grade", grade) == grade]
    hint_seconds(ml.generate(6, 6, "hard"))
    for side in sides:
        grids, found = [e.grid.without_marks() for e in entries if e.grid.height == side], defaultdict(list)
        for grid in random.Random(0).sample(grids, min(sample, len(grids))):
            engine = max(hint_seconds(grid))
            with tempfile.TemporaryDirectory() as name:
                found["seconds to pack"].append(seconds(write_packs, [grid], name))
                pack = Path(name, f"{grid.id}.json")
                found["kB with gzip"].append(len(gzip.compress(pack.read_bytes())) / 1000)
                Path(name, "package.json").write_text('{"type": "module"}')
                command = ["node", "--input-type=module", "--eval", PLAY, pack.name]
                slowest, first = json.loads(subprocess.check_output(command, cwd=name))
            found["slowest lookup / engine's slowest hint"].append(slowest / engine)
            found["(slowest lookup, ms)"].append(1000 * slowest)
            found["(first lookup of a new process, ms)"].append(1000 * first)
            found["(engine's slowest hint, ms)"].append(1000 * engine)
        print(f"{f'height {side}':44}{'n':>4}{'median':>9}{'max':>9}")
        for measure, values in found.items():
            print(f"{measure:44}{len(values):4}{median(values):9.3f}{max(values):9.3f}", flush=True)


@main.command()
@collection_argument
@click.option("--sample", default=30, help="How many puzzles to play.")
@click.option("--cells", default=225, help="The most cells that a puzzle may have.")
@click.option("--grade", "grades", multiple=True, help="Grades to take; by default all.")
def fit(files, sample, cells, grades):
    """A pack's hint beside the engine's, after each line of the recorded `moves`, or of another solve."""
    entries = [e for e in entries_of(files) if e.grid.width * e.grid.height <= cells]
    entries = [e for e in entries if not grades or e.metadata.get("grade") in grades]
    found = defaultdict(list)
    for entry in random.Random(7).sample(entries, min(sample, len(entries))):
        grid = entry.grid.without_marks()
        if moves := entry.metadata.get("moves"):
            found["recorded"] += compare(grid, recorded(moves))
        else:
            found["lines only"] += compare(grid, upside_down(grid, marks_crosses=False))
            found["with crosses"] += compare(grid, upside_down(grid, marks_crosses=True))
    print(f"{'':14}{'n':>6}{'harder':>9}{'half drawn':>12}{'cells further':>15}")
    for player, rows in found.items():
        harder, half, further = map(mean, zip(*rows, strict=True))
        print(f"{player:14}{len(rows):6}{harder:9.2%}{half:12.2%}{further:15.2f}")


if __name__ == "__main__":
    main()
