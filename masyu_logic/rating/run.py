"""The solve that a rating measures.

It runs on one canonical image of the puzzle, so that symmetry cannot move it. It goes in waves, each of every
step of the cheapest kind on offer, so that it does not depend on which of several equal hints comes first.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..board.budget import Budget
from ..board.legality import is_solved
from ..board.position import Board
from ..board.steps import Step
from ..engine.finder import Finder, distinct
from ..engine.walkthroughs import is_over, status
from ..model.grid import Grid, pack, row_images
from ..model.reports import WalkStatus
from ..techniques.ruleset import RuleSet
from .levels import CEILINGS


class Wave(NamedTuple):
    """A position, the steps taken from it, and how many were on offer."""

    board: Board
    steps: list[Step]
    on_offer: int


class RatingRun:
    def __init__(self, grid: Grid, rules: RuleSet, budget: Budget) -> None:
        pack(grid)  # Refuses anything but a Grid.
        images = row_images(grid.rows)
        self._turns, self._reflected = divmod(images.index(min(images)), 2)
        canonical = Grid(min(images))
        self._finder = Finder.at(pack(canonical), rules, budget)
        self.board = Board.of(canonical)
        self.hardest: Wave | None = None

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

    def needed_waves(self) -> list[Wave]:
        """The solve that is scored, less the crosses that no later step cites.

        A person who has found one hard step makes it and goes back to easy ones, which often do the work of
        the other hard steps that were on offer. So a wave beyond the easy level is a single step.
        """
        waves = []
        for board, offered in self.waves():
            steps = offered
            if offered[0].cost > CEILINGS["easy"]:
                steps = [next((step for step in offered if step.lines), offered[0])]
                self.board = board.after(steps[0].lines, steps[0].crosses)
                # Its reason needs the board's colours, which a large solve cannot afford to hold on to.
                _ = steps[0].reason
            waves.append(Wave(board, steps, len(offered)))
            if len(waves) > 1:
                waves[-2].board.forget()
        needed, cited = [], 0
        for wave in reversed(waves):
            if steps := [step for step in wave.steps if step.lines or step.crosses & cited]:
                needed.append(wave._replace(steps=steps))
                for step in steps:
                    cited |= step.reason.facts.crosses
        self.hardest = max(waves, key=lambda wave: wave.steps[0].cost, default=None)
        return needed[::-1]

    def is_solved(self) -> bool:
        return is_solved(pack(self.board.grid()))

    def status(self) -> WalkStatus:
        return status(self._finder.oracle, self.board)

    def as_given(self, board: Board) -> Grid:
        """A position of this solve, turned back to face the way that the caller's puzzle does."""
        grid = board.grid()
        return (grid.reflected() if self._reflected else grid).rotated(-self._turns)
