"""The exact facts about one position, each worked out only if needed."""

from contextlib import suppress
from functools import cached_property

from ..board.budget import Budget
from ..board.position import Board
from ..exact.solutions import EXACT_BUDGET, bare, fits, forced_edges, take_back, two_loops, unsolvable
from ..model.errors import BudgetExceeded
from ..model.grid import Grid, Packed, pack
from ..model.outcomes import Mistake, Unsolvable
from ..search.plan import plan
from ..search.what_ifs import Targets
from ..techniques.rounds import propagate
from ..techniques.rule import Reach
from ..techniques.ruleset import STANDARD

# Listing the forced edges takes a SAT call for every few free ones: too many beyond this.
_MOST_EDGES_TO_LIST = 1300


class SolutionOracle:
    """The exact solver has an allowance of its own, so that a warm cache leaves the caller's budget alone."""

    def __init__(self, position: Packed, allowance: Budget) -> None:
        self.position, self._allowance = position, allowance
        self._forced: int | None = None
        self._listed = False

    @classmethod
    def beside(cls, position: Packed, budget: Budget) -> "SolutionOracle":
        return cls(position, budget.renewed(max(EXACT_BUDGET, budget.left // 5)))

    @cached_property
    def pearl_loops(self) -> tuple[int, ...] | None:
        return two_loops(bare(self.position), self._allowance)

    @cached_property
    def loops(self) -> tuple[int, ...] | None:
        """Up to two loops that extend the position; None if that is beyond the solver."""
        known = self.pearl_loops
        if known is not None:
            fitting = tuple(loop for loop in known if fits(self.position, loop))
            if len(known) < 2 or len(fitting) == 2:
                return fitting
        return two_loops(self.position, self._allowance)

    def fault(self) -> Mistake | Unsolvable | None:
        """What is wrong with the position, if anything. Raises BudgetExceeded if that cannot be told."""
        known = self.pearl_loops
        if known == ():
            return unsolvable(self.position, self._allowance)
        if any(fits(self.position, loop) for loop in known or ()) or self.loops:
            return None
        if known and self.loops == ():
            return take_back(self.position, known, self._allowance)
        raise BudgetExceeded(
            "the exact solver could not tell within its budget whether a loop fits the marks"
        )

    def marks_follow_from_pearls(self, grace: Budget) -> bool:
        """A way to rule out mistakes on a board that is beyond the exact solver. `grace` has no deadline."""
        position = self.position
        board = Board(position.geometry, position.white, position.black)
        inference = plan(STANDARD).stages[Reach.COLOURS]
        budget = grace.renewed() if self._allowance.seconds_left == 0 else self._allowance.renewed()

        def has_them(now: Board) -> bool:
            return not (position.lines & ~now.lines or position.crosses & ~now.shut)

        return propagate(board, [inference], budget, until=has_them)[1] == "stopped"

    def _forced_edges(self, board: Board) -> int | None:
        """Where several loops fit, the open edges on which all agree; None if that is too much work."""
        loops = self.loops
        if loops and not self._listed and board.open.bit_count() <= _MOST_EDGES_TO_LIST:
            self._listed = True
            with suppress(BudgetExceeded):
                self._forced = forced_edges(
                    board.packed, loops[0], board.open & ~(loops[0] ^ loops[1]), self._allowance
                )
        return self._forced

    def shared_lines(self, board: Board) -> int:
        """Where several loops fit, the undrawn lines that all are known to have."""
        return (self._forced_edges(board) or 0) & (self.loops or (0,))[0] & board.open

    def targets(self, board: Board) -> tuple[Targets, bool]:
        """What is worth supposing on a board deduced from the position, and whether all of it is false.

        The answer depends only on the set of solutions, never on which of them the solver met first.
        """
        loops, geometry = self.loops, board.geometry
        if loops and len(loops) == 1:
            return Targets(board.open & ~loops[0], board.open & loops[0]), True
        if loops and (forced := self._forced_edges(board)) is not None:
            return Targets(forced & ~loops[0], forced & loops[0]), True
        near = geometry.around(board.required | geometry.touched(board.crosses))
        return Targets(near, near), False


def mistakes(
    grid: Grid, *, budget: int = EXACT_BUDGET, time_limit: float | None = None
) -> Mistake | Unsolvable | None:
    """The marks to take back, or None if some solution extends them all.

    On a puzzle with one solution these are all the wrong marks; otherwise a minimal set. If no loop fits the
    pearls, the marks are not to blame and the answer is :class:`Unsolvable`.

    Raises:
        BudgetExceeded: The budget or the time ran out first.
    """
    return SolutionOracle(pack(grid), Budget(budget, time_limit)).fault()
