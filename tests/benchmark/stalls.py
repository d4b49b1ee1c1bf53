"""Fit the model of likely moves at a stall: ``python -m tests.benchmark.stalls LOGS [-o FILE]``."""

import json
from random import Random
from typing import NamedTuple

import click

import masyu_logic as ml
from masyu_logic.board.budget import Budget
from masyu_logic.board.position import Board
from masyu_logic.engine.features import technique_term
from masyu_logic.engine.finder import Finder
from masyu_logic.engine.lines import steps_to_a_line
from masyu_logic.engine.stalls import TERMS, candidates, likeliest_way
from masyu_logic.model.places import as_edge
from masyu_logic.research.logit import Block, Logit
from masyu_logic.techniques.ruleset import easy

CODES, FOLDS, DEALS = ml.STANDARD.codes, 5, 4


def stalls(entry):
    """Each position at which the easy techniques give no line, with the last move and the next three."""
    moves, reach = [as_edge(move) for move in entry.metadata["moves"]], set()
    for number, move in enumerate(moves):
        if move not in reach:
            grid = entry.grid.with_marks(moves[:number])
            reach = {line for step in ml.solve(grid, easy(ml.STANDARD)).steps for line in step.lines}
            if number and not reach:
                yield grid, moves[number - 1], moves[number : number + 3]


class Stall(NamedTuple):
    """`ahead` is the solver's next three lines. The block is None if no candidate draws one."""

    puzzle: str
    found: list
    lightest: int
    ahead: int
    block: Block | None


def choice(grid, move, ahead):
    board = Board.of(grid)
    finder, last = Finder.at(board.packed, ml.STANDARD, Budget()), board.geometry.cell_mask(move)
    lightest, lines = steps_to_a_line(finder, board, last), board.geometry.edge_mask(ahead)
    found = candidates(finder, board, last, lightest)
    made = [bool(one.lines & lines) for one in found]
    rows = [(one.terms, CODES.index(one.technique), hit) for one, hit in zip(found, made, strict=True)]
    # Nobody knows which way the solver took to their next line, so each way counts as one choice.
    first = [bool(one.lines & board.geometry.edge_mask(ahead[:1])) for one in found]
    taken = [place for place, hit in enumerate(first if any(first) else made) if hit]
    starts = [copy * len(rows) for copy in range(len(taken))]
    places = [start + place for start, place in zip(starts, taken, strict=True)]
    block = Block.of(grid.id, rows * len(taken), starts, places) if taken else None
    return Stall(grid.id, found, lightest[-1].lines, lines, block)


def fitted(choices):
    model = Logit(len(TERMS), len(CODES)).fitted([one.block for one in choices if one.block].copy)
    names = [*TERMS, *map(technique_term, CODES)]
    return {name: round(value, 3) for name, value in zip(names, model.tolist(), strict=True) if value}


def hits(choices, model):
    return sum(bool(likeliest_way(one.found, model).lines & one.ahead) for one in choices)


@click.command()
@click.argument("logs", type=click.Path(exists=True))
@click.option("-o", "output", type=click.File("w", atomic=True), help="Where to write the model.")
def main(logs, output):
    """How often each hint is one of the solver's next three lines."""
    choices = [choice(*stall) for entry in ml.load(logs) for stall in stalls(entry)]
    puzzles, held_out = sorted({one.puzzle for one in choices}), 0
    for deal in range(DEALS):
        dealt = Random(deal).sample(puzzles, len(puzzles))
        for fold in range(FOLDS):
            model = fitted([one for one in choices if one.puzzle not in dealt[fold::FOLDS]])
            held_out += hits([one for one in choices if one.puzzle in dealt[fold::FOLDS]], model)
    model = fitted(choices)
    counts = {
        "lightest": sum(bool(one.lightest & one.ahead) for one in choices),
        "likely, cross-validated by puzzle": held_out / DEALS,
        "likely, on its own data": hits(choices, model),
    }
    click.echo(
        f"{len(choices)} stalls: " + "; ".join(f"{k} {n / len(choices):.1%}" for k, n in counts.items())
    )
    if output:
        output.write(json.dumps({"coefficients": model}, indent=2) + "\n")


if __name__ == "__main__":
    main()
