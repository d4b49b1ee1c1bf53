"""Patterns and likely hints: ``python -m tests.benchmark.research [FILES]``."""

import random
from itertools import pairwise
from statistics import median

import click

import masyu_logic as ml

from .__main__ import collection_argument, entries_of, percentile
from .peers import seconds

# White Three and Black Gap, drawn as a user would draw them.
DRAWN = (
    ml.Pattern(". . .\n+ + +\nW W W\n+ + +\n. . .", "P1", cost=ml.STANDARD["W3"].cost),
    ml.Pattern(".+.+B!. W W", "P2", cost=ml.STANDARD["BG"].cost),
)


def followed(grid, prefer):
    """Each lines-only hint from the empty grid, with its CPU time."""
    hints, last = [], None

    def ask(position):
        hints.append(ml.hint(position, lines_only=True, last_move=last, prefer=prefer))

    while True:
        time = seconds(ask, grid)
        if not isinstance(hint := hints.pop(), ml.Hint):
            return
        yield hint, time
        grid = hint.apply(grid)
        ends = (edge for edge in hint.lines if any(len(grid.lines_at(cell)) == 1 for cell in edge))
        last = next(ends, hint.lines[0])


@click.command()
@collection_argument
@click.option("--sample", default=20, help="How many puzzles to solve.")
@click.option("--side", default=15, help="The greatest width and height to take.")
def main(files, sample, side):
    """Drawn patterns beside the built-in ones that they copy, and likely hints beside the easiest."""
    grids = [e.grid.without_marks() for e in entries_of(files) if max(e.grid.width, e.grid.height) <= side]
    grids = random.Random(0).sample(grids, min(sample, len(grids)))
    rule_sets = ml.CLASSIC.with_rules("WI", "W3", "BG"), ml.CLASSIC.with_rules("WI", *DRAWN)
    for rules in rule_sets:
        for grid in grids:
            ml.solve(grid, rules)
    times = [[seconds(lambda g, r=rules: ml.solve(g, r), grid) for rules in rule_sets] for grid in grids]
    built_in, drawn = map(sum, zip(*times, strict=True))
    click.echo(
        f"Solving with drawn patterns takes {drawn / built_in:.2f} times as long as with built-in ones."
    )
    for prefer in ("easiest", "likely"):
        walks = [list(followed(grid, prefer)) for grid in grids]
        places = [[hint.steps[-1].focus for hint, _ in walk] for walk in walks]
        jumps = [abs(a[0] - b[0]) + abs(a[1] - b[1]) > 4 for walk in places for a, b in pairwise(walk)]
        each = [1000 * time for walk in walks for _, time in walk]
        click.echo(
            f"{prefer}: {len(each):,} hints, median {median(each):.2f} ms, 95th percentile "
            f"{percentile(each, 95):.1f} ms; {sum(jumps) / len(jumps):.1%} jump more than four cells."
        )


if __name__ == "__main__":
    main()
