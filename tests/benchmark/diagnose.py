"""The speed of diagnose: ``python -m tests.benchmark.diagnose [FILES]``."""

import random
from collections import defaultdict
from statistics import median

import click

import masyu_logic as ml
from masyu_logic import curation

from .__main__ import collection_argument, entries_of, percentile
from .peers import puzzlekit_seconds, seconds


def drafts(grid, rng):
    pearls = sorted(grid.whites + grid.blacks)
    cell, loose = rng.choice(pearls), grid
    for other in rng.sample(pearls, len(pearls) // 4):
        loose = loose.with_pearl(other, None)
    return {
        "one pearl recoloured": grid.with_pearl(cell, "W" if grid.pearl(cell) == "B" else "B"),
        "one pearl removed": grid.with_pearl(cell, None),
        "a quarter removed": loose,
    }


@click.command()
@collection_argument
@click.option("--sample", default=20, help="How many puzzles of each size to break.")
@click.option("--side", "sides", default=(10, 17), multiple=True, help="A width and height to take.")
def main(files, sample, sides):
    """CPU time as a multiple of puzzlekit's solve of the unbroken puzzle. Unique drafts are left out."""
    grids, rng = [entry.grid.without_marks() for entry in entries_of(files)], random.Random(0)
    puzzlekit_seconds(warm_up := ml.generate(7, 7, "hard"))
    for draft in drafts(warm_up, rng).values():
        curation.diagnose(draft)
    print(f"{'':32}{'n':>6}{'median':>9}{'p90':>9}{'max':>9}")
    for side in sides:
        sized, ratios = [grid for grid in grids if grid.width == grid.height == side], defaultdict(list)
        for grid in rng.sample(sized, min(sample, len(sized))):
            peer = puzzlekit_seconds(grid)
            ratios["(puzzlekit's seconds)"].append(peer)
            for name, draft in drafts(grid, rng).items():
                # Unlike verify, this leaves nothing in the cache.
                if len(ml.solutions(draft)) != 1:
                    ratio = seconds(lambda g: curation.diagnose(g).to_dict(), draft) / peer
                    ratios[name].append(ratio)
                    ratios["all"].append(ratio)
        for name, values in sorted(ratios.items()):
            figures = f"{median(values):9.2f}{percentile(values, 90):9.2f}{max(values):9.2f}"
            print(f"{f'{side}x{side} {name}':32}{len(values):6}{figures}")


if __name__ == "__main__":
    main()
