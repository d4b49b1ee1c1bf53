"""The speed of reading collections: ``python -m tests.benchmark.reading PEER [FILES]``."""

import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import click

import masyu_logic as ml
from masyu_logic.curation import write_sheet

from .__main__ import collection_argument, entries_of

# Run in a checkout's own folder, so that its own package is the one imported.
TIMER = """
import sys, time
from masyu_logic import load
start = time.process_time()
count = sum(1 for _ in load(sys.argv[1]))
print(count, time.process_time() - start)
"""


def seconds(checkout, file, count, timer=TIMER):
    environment = {"PYTHONPATH": str(checkout)}
    said = subprocess.check_output([sys.executable, "-c", timer, file], cwd=checkout, env=environment)
    assert int(said.split()[0]) == count
    return float(said.split()[1])


@click.command()
@click.argument("peer", type=click.Path(exists=True, file_okay=False, resolve_path=True))
@collection_argument
@click.option("--count", default=3000, help="How many puzzles each collection holds.")
@click.option("--rounds", default=5, help="The best of so many runs is taken.")
def main(peer, files, count, rounds):
    """CPU time to load each kind of collection, as a multiple of that of PEER, another checkout."""
    grids = enumerate(islice(cycle(entry.grid for entry in entries_of(files)), count))
    entries = [ml.Entry(grid, {"title": f"Evening stroll {n}", "author": "A. Setter"}) for n, grid in grids]
    with tempfile.TemporaryDirectory() as folder:
        for format in ("json", "csv", "puzzlink", "pearl", "text", "pzprv3"):
            file = Path(folder, format)
            write_sheet(entries, file) if format == "csv" else ml.dump(entries, file, format)
            checkouts = (Path(ml.__file__).parents[1], peer)
            times = [[seconds(checkout, file, count) for checkout in checkouts] for _ in range(rounds)]
            ours, theirs = map(min, zip(*times, strict=True))
            print(f"{format:10}{ours / theirs:6.2f}  ({count / ours:,.0f} puzzles a second)", flush=True)


if __name__ == "__main__":
    main()
