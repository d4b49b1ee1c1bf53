"""Fit the model of likely moves at a stall: ``python -m tests.benchmark.stalls LOGS [-o FILE]``."""

import json
from random import Random

import click

import masyu_logic as ml
from masyu_logic.board.budget import Budget
from masyu_logic.board.position import Board
from masyu_logic.engine.features import technique_term
from masyu_logic.engine.finder import Finder
from masyu_logic.engine.lines import steps_to_a_line
from masyu_logic.engine.stalls import TERMS, candidates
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


def choice(grid, move, ahead):
    """The stall as a block, or None if the solver made no candidate; and whether they made the lightest."""
    board = Board.of(grid)
    finder, last = Finder.at(board.packed, ml.STANDARD, Budget()), board.geometry.cell_mask(move)
    found = candidates(finder, board, last, steps_to_a_line(finder, board, last))
    made = [bool(one.proof[-1].lines & board.geometry.edge_mask(ahead)) for one in found]
    rows = [(one.terms, CODES.index(one.technique), hit) for one, hit in zip(found, made, strict=True)]
    # Nobody knows which way the solver took to their next line, so each way counts as one choice.
    first = [bool(one.proof[-1].lines & board.geometry.edge_mask(ahead[:1])) for one in found]
    taken = [place for place, hit in enumerate(first if any(first) else made) if hit]
    starts = [copy * len(rows) for copy in range(len(taken))]
    places = [start + place for start, place in zip(starts, taken, strict=True)]
    return Block.of(grid.id, rows * len(taken), starts, places) if taken else None, made[0]


def hits(blocks, model):
    return sum(bool(block.tested(model)[1]) for block in blocks)


@click.command()
@click.argument("logs", type=click.Path(exists=True))
@click.option("-o", "output", type=click.File("w", atomic=True), help="Where to write the model.")
def main(logs, output):
    """How often each hint is one of the solver's next three lines."""
    choices = [choice(*stall) for entry in ml.load(logs) for stall in stalls(entry)]
    blocks, logit = [block for block, _ in choices if block], Logit(len(TERMS), len(CODES))
    puzzles, held_out = sorted({block.puzzle for block in blocks}), 0
    for deal in range(DEALS):
        dealt = Random(deal).sample(puzzles, len(puzzles))
        for fold in range(FOLDS):
            rest = [block for block in blocks if block.puzzle not in dealt[fold::FOLDS]]
            model = logit.fitted(rest.copy)
            held_out += hits([block for block in blocks if block.puzzle in dealt[fold::FOLDS]], model)
    model = logit.fitted(blocks.copy)
    counts = {
        "lightest": sum(hit for _, hit in choices),
        "likely, cross-validated by puzzle": held_out / DEALS,
        "likely, on its own data": hits(blocks, model),
    }
    click.echo(
        f"{len(choices)} stalls: " + "; ".join(f"{k} {n / len(choices):.1%}" for k, n in counts.items())
    )
    if output:
        names = [*TERMS, *map(technique_term, CODES)]
        table = {name: round(value, 3) for name, value in zip(names, model.tolist(), strict=True) if value}
        output.write(json.dumps({"coefficients": table}, indent=2) + "\n")


if __name__ == "__main__":
    main()
