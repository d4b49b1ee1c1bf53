"""The solve that a rating measures.

It runs on one canonical image of the puzzle, so that symmetry cannot move it. It goes in waves, each of every
step of the cheapest kind on offer, so that it does not depend on which of several equal hints comes first.
"""

from collections.abc import Iterator

from ..board.budget import Budget
from ..board.legality import is_solved
from ..board.position import Board
from ..board.steps import Step
from ..engine.finder import Finder, distinct
from ..engine.walkthroughs import is_over, status
from ..model.grid import Grid, pack, row_images
from ..model.reports import WalkStatus
from ..techniques.ruleset import RuleSet


class RatingRun:
    def __init__(self, grid: Grid, rules: RuleSet, budget: Budget) -> None:
        pack(grid)  # Refuses anything but a Grid.
        images = row_images(grid.rows)
        self._turns, self._reflected = divmod(images.index(min(images)), 2)
        canonical = Grid(min(images))
        self._finder = Finder.at(pack(canonical), rules, budget)
        self.board = Board.of(canonical)

    def waves(self) -> Iterator[tuple[Board, list[Step]]]:
        """Each position with the steps taken from it. `board` follows along."""
        finder = self._finder
        while not is_over(finder, board := self.board):
            rules, lines, crosses = finder.easiest_tier(board)
            if rules:
                steps = distinct(step for rule in rules for step in rule.steps(board, lines | crosses))
            elif len(finder.oracle.loops or ()) == 1 and (steps := finder.what_ifs(board)[:1]):
                lines, crosses = steps[0].lines, steps[0].crosses
            else:
                return
            self.board = board.after(lines, crosses)
            yield board, steps

    def is_solved(self) -> bool:
        return is_solved(pack(self.board.grid()))

    def status(self) -> WalkStatus:
        return status(self._finder.oracle, self.board)

    def as_given(self, board: Board) -> Grid:
        """A position of this solve, turned back to face the way that the caller's puzzle does."""
        grid = board.grid()
        return (grid.reflected() if self._reflected else grid).rotated(-self._turns)
