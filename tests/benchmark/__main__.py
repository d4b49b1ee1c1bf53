import json
import random
import subprocess
import sys
from collections import Counter, defaultdict
from statistics import mean, median

import click

import masyu_logic as ml
from masyu_logic.board.budget import Budget
from masyu_logic.generation.design import Design
from masyu_logic.generation.layout import Layout
from masyu_logic.generation.pearls import Setter
from masyu_logic.generation.rng import Rng
from masyu_logic.generation.solving import Solver
from masyu_logic.model.geometry import bits, geometry_of
from masyu_logic.model.grid import Packed, unpack
from masyu_logic.techniques.rule import Reach
from masyu_logic.techniques.ruleset import direct

from .peers import pearl_seconds, puzzlekit_seconds, seconds

collection_argument = click.argument("files", nargs=-1, type=click.Path(exists=True))


@click.group()
def main():
    """Measure masyu_logic. With no FILES, a command uses the catalogue."""


def entries_of(files):
    if not files:
        return [ml.Entry(entry.grid, {"grade": entry.rating.level}) for entry in ml.catalogue()]
    return [entry for file in files for entry in ml.load(file)]


def percentile(values, share):
    return sorted(values)[len(values) * share // 100]


def hint_seconds(grid):
    """Each hint's time, for a player who draws only the lines that are hinted."""
    times, outcomes = [], []
    while True:
        times.append(seconds(lambda position: outcomes.append(ml.hint(position, lines_only=True)), grid))
        if not isinstance(outcomes[-1], ml.Hint):
            return times
        grid = outcomes[-1].apply(grid)


@main.command()
@collection_argument
@click.option("--sample", default=5, help="Puzzles for each size and grade.")
@click.option("--side", "sides", multiple=True, default=(10, 15, 25), help="Board heights to take.")
def speed(files, sample, sides):
    """CPU time as a multiple of puzzlekit's on the same puzzle.

    Each measure gets its own rotation of the puzzle, so none finds another's work in a cache.
    """
    groups, ratios = defaultdict(list), defaultdict(list)
    for entry in entries_of(files):
        if entry.grid.height in sides:
            groups[entry.grid.height, entry.metadata.get("grade", "ungraded")].append(
                entry.grid.without_marks()
            )
    if not groups:
        raise click.ClickException("no puzzle has one of those heights: choose others with --side")
    warm_up = ml.generate(6, 6, "hard")
    puzzlekit_seconds(warm_up)
    ml.solve(warm_up)
    for (side, grade), grids in sorted(groups.items()):
        for grid in random.Random(0).sample(grids, min(sample, len(grids))):
            peer = puzzlekit_seconds(grid)
            walk = seconds(lambda puzzle: ml.solve(puzzle).to_dict(), grid) / peer
            hints = [time / peer for time in hint_seconds(grid.rotated(2))]
            ratios[f"walkthrough, {grade}"].append(walk)
            ratios[f"walkthrough, {grade}, height {side}"].append(walk)
            ratios["solve and prove unique"].append(seconds(ml.solutions, grid.rotated(1)) / peer)
            ratios[f"hint, height {side}"] += hints
            ratios[f"first hint, cold cache, height {side}"].append(hints[0])
            ratios[f"(puzzlekit's seconds, height {side})"].append(peer)
    print(f"{'':44}{'n':>6}{'median':>9}{'p99':>9}")
    for name, values in sorted(ratios.items()):
        print(f"{name:44}{len(values):6}{median(values):9.4f}{percentile(values, 99):9.3f}")


@main.command()
@collection_argument
def strength(files):
    """How many puzzles are finished, how long the chains are, and which short what-ifs recur."""
    entries, outcomes, chains, recurring = entries_of(files), Counter(), [], Counter()
    at_sight = ml.RuleSet(rule for rule in direct(ml.STANDARD) if rule.reach < Reach.LOOKAHEAD)
    for entry in entries:
        walk = ml.solve(entry.grid)
        what_ifs = [step for step in walk.steps if step.assume]
        outcomes[walk.status] += 1
        outcomes["solved with no what-if"] += walk.status == "solved" and not what_ifs
        outcomes["solved with no look-ahead"] += ml.solve(entry.grid, at_sight).status == "solved"
        outcomes["solved by CLASSIC"] += ml.solve(entry.grid, ml.CLASSIC).status == "solved"
        chains += [len(step.chain) for step in what_ifs]
        recurring.update(
            (step.message.key, *(link.technique for link in step.chain), step.contradiction.message.key)
            for step in what_ifs
            if len(step.chain) <= 2
        )
    print(f"{len(entries)} puzzles: {dict(outcomes)}")
    if chains:
        print(
            f"{len(chains)} chains: median {median(chains)}, p95 {percentile(chains, 95)}, max {max(chains)}"
        )
    for shape, count in recurring.most_common(10):
        print(f"{count:6} {' '.join(shape)}")


def large_puzzle(side):
    """A medium puzzle of any size, past the generator's limit too."""
    rng, budget = Rng(f"growth {side}"), Budget(10**9)
    layout = Layout(Design(geometry_of(side, side)), rng, budget)
    setter = Setter(layout, Solver(ml.STANDARD, "medium").quick, rng, budget)
    while (lines := setter.repaired(layout.fresh())) is None:
        pass
    white, black = layout.design.pearls(lines)
    kept = sum(setter.thinned(lines, rng.shuffled(1 << cell for cell in bits(white | black))))
    return unpack(Packed(side, side, white & kept, black & kept))


def scattered(pearls):
    rng, rows = random.Random(1), [["."] * 100 for _ in range(100)]
    for _ in range(pearls):
        rows[rng.randrange(3, 97)][rng.randrange(3, 97)] = rng.choice("WB")
    return ml.Grid(["".join(row) for row in rows])


def in_new_process(grid):
    command = [sys.executable, "-m", "tests.benchmark.cold"]
    run = subprocess.run(command, input=ml.dumps(grid), text=True, capture_output=True, check=True)
    return ", ".join(
        f"{k} {v:.3g}" if isinstance(v, float) else f"{k} {v}" for k, v in json.loads(run.stdout).items()
    )


@main.command()
@click.option("--side", "sides", multiple=True, default=(10, 20, 32, 50), help="Board sides to make.")
def growth(sides):
    """Seconds and peak memory in a new process, as the board grows, and on sparse 100x100 boards."""
    puzzlekit_seconds(ml.generate(6, 6))
    for side in sides:
        grid = large_puzzle(side)
        print(f"{side}x{side}: {in_new_process(grid)}, puzzlekit {puzzlekit_seconds(grid):.3g}", flush=True)
    for pearls in (0, 30, 300):
        print(f"100x100, {pearls} pearls: {in_new_process(scattered(pearls))}", flush=True)


@main.command()
@click.option("--sample", default=10, help="Seeds for each request.")
def generator(sample):
    """Mean CPU time as a multiple of Pearl's for 12x12 Tricky."""
    peer = mean(map(pearl_seconds, range(sample)))
    print(f"Pearl: {peer:.2f} s")
    for request in ((12, 12, "easy"), (12, 12, "hard"), (7, 8, "expert"), (25, 25, "medium")):
        ours = mean(seconds(ml.generate, *request, seed) for seed in range(sample))
        print("{}x{} {}: ".format(*request) + f"{ours / peer:.3f} ({ours:.2f} s)", flush=True)


if __name__ == "__main__":
    main()
