"""A solver's marks, sorted into those that some solution has and those that are wrong."""

from typing import Literal

from ..board.budget import Budget
from ..board.position import Board
from ..model.errors import BudgetExceeded
from ..model.geometry import bits
from ..model.grid import Grid, Packed, pack
from ..techniques.ruleset import RuleSet
from .finder import Finder
from .oracle import SolutionOracle

Mark = Literal["line", "cross"] | None


def loop_with(position: Packed, lines: int, crosses: int, budget: Budget) -> int | None:
    """A loop that extends the position with these marks added, or None."""
    marked = position._replace(lines=position.lines | lines, crosses=position.crosses | crosses)
    loops = SolutionOracle.beside(marked, budget).loops
    if loops is None:
        raise BudgetExceeded(
            "the exact solver could not tell within its budget whether a loop fits the marks"
        )
    return loops[0] if loops else None


class Drawn:
    """`board` has the sound marks alone, so that a slip does not spoil the judgement of later moves."""

    def __init__(self, grid: Grid, budget: Budget) -> None:
        self._start, self._budget = pack(grid), budget
        self.board = Board.of(grid.without_marks())
        self._wrong: dict[int, bool] = {}
        loops = SolutionOracle.beside(self.position, budget).pearl_loops
        self._only_loop = loops[0] if loops and len(loops) == 1 else None
        if not self._fits(0, 0):
            raise ValueError("the puzzle has no solution, so no move can be judged")
        _, _, _, _, lines, crosses = self._start
        if self._fits(lines, crosses):
            self.board = self.board.after(lines, crosses)
        else:
            for edge in bits(lines | crosses):
                self.put(edge, "line" if lines >> edge & 1 else "cross")

    @property
    def position(self) -> Packed:
        return self._start._replace(lines=self.board.lines, crosses=self.board.crosses)

    @property
    def has_wrong_line(self) -> bool:
        return any(self._wrong.values())

    @property
    def has_wrong_mark(self) -> bool:
        return bool(self._wrong)

    def finder(self, rules: RuleSet) -> Finder:
        """A finder for this position, with a whole budget of its own."""
        return Finder.at(self.position, rules, self._budget.renewed())

    def allows(self, edge: int, is_line: bool) -> bool:
        return self._fits(is_line << edge, (not is_line) << edge)

    def put(self, edge: int, mark: Mark) -> None:
        self.erase(edge)
        if mark and self.allows(edge, is_line := mark == "line"):
            self.board = self.board.after(is_line << edge, (not is_line) << edge)
        elif mark:
            self._wrong[edge] = is_line

    def erase(self, edge: int) -> None:
        self._wrong.pop(edge, None)
        old, bit = self.board, 1 << edge
        if (old.lines | old.crosses) & bit:
            self.board = Board(old.geometry, old.white, old.black, old.lines & ~bit, old.crosses & ~bit)
            # Among several solutions, a mark may have been wrong only beside the one now gone.
            for other, is_line in list(self._wrong.items()):
                self.put(other, "line" if is_line else "cross")

    def _fits(self, lines: int, crosses: int) -> bool:
        if self._only_loop:
            return not (lines & ~self._only_loop or crosses & self._only_loop)
        return loop_with(self.position, lines, crosses, self._budget) is not None
