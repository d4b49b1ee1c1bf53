"""The speed of the editor's feedback: ``python -m tests.benchmark.editor [FILES]``."""

import json
import random
from collections import defaultdict
from statistics import median

import click

import masyu_logic as ml
from masyu_logic.service.answering import Service

from .__main__ import collection_argument, entries_of, percentile
from .peers import puzzlekit_seconds, seconds

# The requests that the page makes after each change, in its order.
STAGES = {
    "first feedback": {"what_ifs": False, "options": False},
    "what-ifs": {"what_ifs": True, "options": False},
    "options": {"what_ifs": False, "options": True},
}


def drafts(grid, rng):
    """The puzzle as it is set pearl by pearl, in a random order, and now and then with a slip."""
    pearls = sorted(grid.whites + grid.blacks)
    draft = ml.Grid(["." * grid.width] * grid.height)
    for number, cell in enumerate(rng.sample(pearls, len(pearls)), 1):
        if number % 4 == 0:
            yield draft.with_pearl(cell, "W" if grid.pearl(cell) == "B" else "B")
        yield (draft := draft.with_pearl(cell, grid.pearl(cell)))


def answer(draft, wishes, replies):
    request = json.dumps({"grid": draft.to_dict(), **wishes})
    replies.append(json.loads(Service().answer("inspect_draft", request).body))


@click.command()
@collection_argument
@click.option("--sample", default=20, help="How many puzzles to set.")
@click.option("--side", default=10, help="Their width and height.")
def main(files, sample, side):
    """CPU time from request to answer, as a multiple of puzzlekit's solve of the finished puzzle."""
    grids = [entry.grid.without_marks() for entry in entries_of(files)]
    grids, rng = [grid for grid in grids if grid.width == grid.height == side], random.Random(0)
    if not grids:
        raise click.ClickException(f"no puzzle is {side}x{side}: choose another size with --side")
    puzzlekit_seconds(warm_up := ml.generate(7, 7, "hard"))
    ratios, replies = defaultdict(list), []
    for draft in drafts(warm_up, rng):
        answer(draft, {}, replies)
    for grid in rng.sample(grids, min(sample, len(grids))):
        ratios["(puzzlekit's seconds)"].append(peer := puzzlekit_seconds(grid))
        for draft in drafts(grid, rng):
            for stage, wishes in STAGES.items():
                ratios[stage].append(seconds(answer, draft, wishes, replies) / peer)
            ratios[f"first feedback, {replies[-1]['status']}"].append(ratios["first feedback"][-1])
    print(f"{'':32}{'n':>6}{'median':>9}{'p90':>9}{'max':>9}")
    for name, values in sorted(ratios.items()):
        print(f"{name:32}{len(values):6}{median(values):9.2f}{percentile(values, 90):9.2f}{max(values):9.2f}")


if __name__ == "__main__":
    main()
