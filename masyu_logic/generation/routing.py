"""Finding some loop through given pearls.

The exact solver would find one too, but which one depends on its version, and a seed must fix the puzzle.
"""

from ..board.budget import Budget
from ..board.position import Board
from ..model.geometry import bits
from ..search.plan import plan
from ..techniques.rounds import Pass, Round, Stage, propagate
from ..techniques.rule import Reach
from ..techniques.ruleset import STANDARD
from .design import Design
from .rng import Rng

# An early wrong guess shows only much later, so starting afresh beats backing out of it.
_MOST_DEAD_ENDS = 30


def route(design: Design, rng: Rng, budget: Budget) -> int | None:
    """A loop through the design's fixed pearls, by deduction and guesses; None if none turns up soon."""
    geometry, white, black = design.geometry, design.white, design.black
    for cell in bits(design.with_partners(design.fixed) & ~design.fixed):
        if not (white | black) >> cell & 1:
            pair = 1 << cell | design.twin_cells(1 << cell)
            is_white = design.style != "black" and (design.style == "white" or rng.fraction() < 0.6)
            white, black = (white | pair, black) if is_white else (white, black | pair)
    waiting, dead_ends = [Board(geometry, white, black)], 0
    while waiting and dead_ends < _MOST_DEAD_ENDS:
        board = _deduced(design, waiting.pop(), budget)
        if board is None or (design.full and board.lines and not board.ends and board.full != geometry.cells):
            dead_ends += 1
        elif board.lines and not board.ends:
            return board.lines
        else:
            # Pearls first, since they are what goes wrong; then one end, until it meets another.
            cells = (white | black) & ~board.full or board.ends & -board.ends or geometry.cells
            if edges := geometry.around(cells & -cells) & board.open:
                edge = 1 << rng.choice(bits(edges))
                edge |= design.twin_edges(edge)
                waiting += [board.after(0, edge), board.after(edge, 0)]
    return None


def _deduced(design: Design, board: Board, budget: Budget) -> Board | None:
    """The board with all that follows at once; None if it is contradictory."""
    stages: list[Stage] = [Pass(_through_every_cell)] if design.full else []
    board, ending = propagate(board, [*stages, *plan(STANDARD).stages[: Reach.LOOKAHEAD]], budget)
    return None if ending == "failed" else board


def _through_every_cell(board: Board) -> Round | None:
    geometry = board.geometry
    _, two_ways, three_ways = geometry.degrees(board.lines | board.open)
    lines = geometry.around(two_ways & ~three_ways) & board.open
    return Round(board, lines, 0) if two_ways == geometry.cells else None
