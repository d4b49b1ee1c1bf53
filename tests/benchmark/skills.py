"""How well `skills` recovers planted knowledge and speed: ``python -m tests.benchmark.skills``."""

import random
from collections import Counter
from math import exp
from statistics import median
from typing import NamedTuple

import click

import masyu_logic as ml
from masyu_logic import research
from masyu_logic.game import Game

# Everyone knows the techniques that need one glance, and each of these with an even chance.
PLANTED = ("WT", "DE", "W2", "BW", "W3", "EL", "WN", "BG", "EP", "BR", "BS", "CW")
GLANCE = tuple(rule.code for rule in ml.STANDARD if rule.cost == 1)
# The standard deviation of the logarithm of a pause.
NOISE = 0.5


class Solver(NamedTuple):
    """`seconds` has the median pause for each technique that they know.

    When stuck, they take a hint, or else with the chance `guesses` try a line, and erase it if it is wrong.
    With the chance `lapses` they overlook a technique beyond a glance although they know it.
    """

    name: str
    seconds: dict[str, float]
    guesses: float = 0
    lapses: float = 0


def planted(name, chance, **habits):
    pace, known = exp(chance.gauss(0, 0.4)), [*GLANCE, *(code for code in PLANTED if chance.random() < 0.5)]
    seconds = {code: pace * (2 + ml.STANDARD[code].cost) * exp(chance.gauss(0, 0.3)) for code in known}
    return Solver(name, seconds, **habits)


def played(solver, grid, chance):
    """The solver's game, as the entry of a study's trial."""
    game, loop = Game(grid, None), ml.solutions(grid, 1)[0]
    while not game.solved:
        rules = ml.STANDARD.only(*(GLANCE if chance.random() < solver.lapses else solver.seconds))
        if isinstance(seen := ml.hint(game.grid, rules, lines_only=True), ml.Hint):
            game = game.tick(solver.seconds[seen.technique] * exp(chance.gauss(0, NOISE))).play(seen.lines)
        elif chance.random() < solver.guesses:
            game = guessed(game.tick(20), loop, chance)
        else:
            game = game.tick(30)
            for _ in range(3):
                game = game.hint(lines_only=True)[0]
    return ml.Entry(game.grid, {"participant": solver.name}, game=game.to_dict())


def guessed(game, loop, chance):
    grid = game.grid
    ends = [cell for edge in grid.lines for cell in edge if len(grid.lines_at(cell)) == 1]
    edges = [
        (cell, other)
        for cell in ends or [*grid.whites, *grid.blacks]
        for other in grid.neighbours(cell)
        if not grid.is_line(cell, other) and len(grid.lines_at(other)) < 2
    ]
    game = game.play([edge := chance.choice(edges)])
    return game if loop.is_line(*edge) else game.tick(10).play(erase=[edge])


def report(solvers, table):
    """A technique is called known if it was taken on more than half of its occasions."""
    seconds = {solver.name: solver.seconds for solver in solvers}
    rows = [row for row in table if row["technique"] in PLANTED]
    counts, errors = Counter(), []
    for row in rows:
        knows = row["technique"] in seconds[row["solver"]]
        for band, is_in in (("1 or 2", 0 < row["occasions"] < 3), ("3 or more", row["occasions"] >= 3)):
            counts.update({band: is_in, (band, "right"): is_in and (row["rate"] > 0.5) == knows})
        counts.update({(knows, "occasions"): row["occasions"], (knows, "taken"): row["taken"]})
    for row in table:
        if row["seconds_low"] is not None and (true := seconds[row["solver"]].get(row["technique"])):
            errors.append(abs(row["median_seconds"] / true - 1))
            counts["covered"] += row["seconds_low"] <= true <= row["seconds_high"]
    yield f"pairs with no occasion: {sum(not row['occasions'] for row in rows)} of {len(rows)}"
    for band in ("1 or 2", "3 or more"):
        yield f"called rightly with {band} occasions: {counts[band, 'right']} of {counts[band]}"
    for knows, word in ((True, "known"), (False, "unknown")):
        yield f"taken when {word}: {counts[knows, 'taken']} of {counts[knows, 'occasions']}"
    yield f"intervals that hold the planted time: {counts['covered']} of {len(errors)}"
    yield f"median error of those times: {median(errors or [0]):.0%}"
    each = {code: sum(row["occasions"] for row in rows if row["technique"] == code) for code in PLANTED}
    yield "occasions a solver: " + ", ".join(f"{code} {n / len(solvers):.1f}" for code, n in each.items())


@click.command()
@click.option("--solvers", "count", default=40, help="How many solvers to simulate.")
@click.option("--puzzles", default=6, help="How many medium puzzles of the catalogue each solves.")
@click.option("--seed", default=0)
def main(count, puzzles, seed):
    """Solvers who never guess or overlook a step, and then solvers who do both."""
    chance = random.Random(seed)
    fitting = [e.grid for e in ml.catalogue() if e.rating.level == "medium" and len(e.grid.rows) <= 10]
    grids = chance.sample(fitting, puzzles)
    for title, habits in (("Careful", {}), ("Careless", {"guesses": 0.5, "lapses": 0.2})):
        solvers = [planted(f"s{number}", chance, **habits) for number in range(count)]
        table = research.skills(played(solver, grid, chance) for solver in solvers for grid in grids)
        click.echo("\n  ".join([title, *report(solvers, table)]))


if __name__ == "__main__":
    main()
