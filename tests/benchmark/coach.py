"""The coach's speed: ``python -m tests.benchmark.coach [FILES]``."""

import random
from collections import defaultdict
from statistics import median

import click

import masyu_logic as ml
from masyu_logic import coach
from masyu_logic.game import Game

from .__main__ import collection_argument, entries_of, percentile
from .peers import puzzlekit_seconds, seconds


def wrong_turns(grid, solution):
    """The wrong lines that carry a path on from its end."""
    ends = [cell for path in coach.paths(grid) for cell in path.ends]
    onward = {tuple(sorted((end, other))) for end in ends for other in grid.neighbours(end)}
    return sorted(onward - {*solution.lines, *coach.automatic_crosses(grid)})


def played(puzzle, rng):
    """A player who draws the lines of a walkthrough edge by edge, and makes one wrong turn in twenty."""
    game, walk, slips = Game(puzzle), ml.solve(puzzle), []
    for line in (line for step in walk.steps for line in step.lines):
        game = game.tick(rng.expovariate(0.3)).play([line])
        if rng.random() < 0.05 and (turns := wrong_turns(game.grid, walk.final)):
            game = game.tick(1).play([rng.choice(turns)])
            slips.append(game.grid)
            game = game.tick(1).undo()
    return game, slips


@click.command()
@collection_argument
@click.option("--sample", default=20, help="How many puzzles to play.")
@click.option("--side", default=15, help="The width and height to take.")
def main(files, sample, side):
    """CPU time as a multiple of puzzlekit's solve, with the puzzle's solution cached by the game so far."""
    grids = [e.grid.without_marks() for e in entries_of(files) if e.grid.width == e.grid.height == side]
    if not grids:
        raise click.ClickException("no puzzle has that size: choose another with --side")
    rng, ratios = random.Random(0), defaultdict(list)
    puzzlekit_seconds(warm_up := ml.generate(6, 6, "hard"))
    coach.review(played(warm_up, rng)[0])
    for grid in rng.sample(grids, min(sample, len(grids))):
        peer, (game, slips) = puzzlekit_seconds(grid), played(grid, rng)
        ratios["review"].append(seconds(lambda g: coach.review(g).to_dict(), game) / peer)
        ratios["why_wrong"] += [
            seconds(lambda g: coach.why_wrong(g).to_dict(), slip) / peer for slip in slips
        ]
        # A turned board has no solution in the cache.
        turned = [slip.rotated(turns) for turns, slip in enumerate(slips[:3], 1)]
        ratios["why_wrong, cold cache"] += [seconds(coach.why_wrong, slip) / peer for slip in turned]
        ratios["(puzzlekit's seconds)"].append(peer)
    print(f"{'':24}{'n':>6}{'median':>9}{'p90':>9}{'max':>9}")
    for name, values in ratios.items():
        print(f"{name:24}{len(values):6}{median(values):9.3f}{percentile(values, 90):9.3f}{max(values):9.3f}")


if __name__ == "__main__":
    main()
