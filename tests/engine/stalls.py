"""Ways into the search at a position where the player is stuck."""

import masyu_logic as ml
from masyu_logic.board.budget import Budget
from masyu_logic.board.position import Board
from masyu_logic.engine.finder import Finder

from ..notation import position

# With fewer named techniques there are more what-ifs to look at.
FEW = ml.CLASSIC.with_rules("IO", "OC", "EC", "BN", "CR", "WI", "NW")
WHITES = position("6x6 W01 W21 W23 W25 W31 W34 W41 W44 00-02 00-10 15-35 20-22 30-32 40-42 45-55 54-55")


def finder_at(grid, rules=ml.STANDARD):
    board = Board.of(grid)
    return Finder.at(board.packed, rules, Budget()), board


def what_if(grid, rules, near=None):
    finder, board = finder_at(grid, rules)
    step = finder.what_if(board, board.geometry.cell_mask([near] if near else []))
    return step and step.deduction(board.geometry)


def positions(grid, rules):
    """Each step of a solve, with the position before it."""
    for step in ml.solve(grid, rules).steps:
        yield grid, step
        grid = step.apply(grid)
