"""One attempt at a puzzle: lay a loop, thin its pearls, and see whether the result is what was asked for."""

from collections.abc import Callable

from ..board.budget import DEFAULT_BUDGET, Budget
from ..board.position import Board
from ..model.errors import BudgetExceeded
from ..model.geometry import bits
from ..model.grid import Grid
from ..rating.levels import LEVELS, Level
from ..rating.scorer import level_within, rate
from ..techniques.rule import Reach
from ..techniques.ruleset import RuleSet
from .design import Design
from .layout import Layout
from .motifs import with_motif
from .pearls import Setter
from .rng import Rng
from .solving import Solver, is_unique

_FEWEST_PEARLS = 3
# Pearls to a hundred of the motif's own.
_MOST_ADDED_TO_MOTIF = 60
# After so many poor loops through a draft, any loop will do.
_PATIENCE = 6
# Up to this many cells, a puzzle is thinned as far as its level allows.
_SMALL_BOARD: dict[Level, int] = {"easy": 0, "medium": 100, "hard": 150, "expert": 300}
# Beyond this many, the rules of regions take longer than the few pearls that they save are worth.
_LARGE_BOARD = 400
# Costly reasoning removes pearls slowly, so it stops after so many trials once the puzzle is hard enough.
_COSTLY_TRIALS = 30
_TRIAL_BUDGET = 50_000


class Maker:
    def __init__(
        self, design: Design, level: Level, needs: str | None, rules: RuleSet, rng: Rng, budget: Budget
    ) -> None:
        self._design, self._level, self._needs, self._rules = design, level, needs, rules
        self._rng, self._budget = rng, budget
        self._area = design.geometry.width * design.geometry.height
        self._misses = 0
        self._is_small = self._area <= _SMALL_BOARD[level]
        usual = rules if needs == "NW" else rules.without("NW")
        reach = Reach.COLOURS if self._area > _LARGE_BOARD else Reach.REGIONS
        self._solver = Solver(usual, level, reach)
        if level == "medium" and any(rule.code == needs for rule in self._solver.quick[-1].rules):
            # Most attempts do not need the technique, so each had better be quick.
            self._solver.has_more = False
        # A puzzle is too easy if any of these finishes it.
        self._weaker = [Solver(usual, LEVELS[LEVELS.index(level) - 1])] if level != "easy" else []
        self._weaker += [Solver(usual.without(needs), level)] if needs else []

    def attempt(self) -> Grid | None:
        self._budget.spend(1)
        design = with_motif(self._design, self._rng) if self._design.style == "motif" else self._design
        if design is None:
            return None
        layout = Layout(design, self._rng, self._budget)
        setter = Setter(layout, self._solver.quick, self._rng, self._budget)
        if (loop := self._loop(layout, setter)) is None:
            return None
        # A loop through fixed pearls is slow to lay, so it is thinned several ways.
        for _ in range(4 if design.fixed else 1):
            if (puzzle := self._thinned(design, setter, loop)) and self._is_confirmed(grid := puzzle.grid()):
                return grid
        return None

    def _loop(self, layout: Layout, setter: Setter) -> int | None:
        """A loop that the level's reasoning finds once every pearl is in place."""
        if (fresh := layout.fresh()) is None:
            return None
        loop = setter.repaired(fresh)
        if loop and layout.fills_board(loop):
            return loop
        # A draft may leave no loop that fills the board, or none that the quick rules find.
        self._misses += 1
        if not self._design.fixed or self._misses < _PATIENCE:
            return None
        every = Board(layout.geometry, *layout.design.pearls(fresh))
        return loop or (fresh if self._finishes(self._solver, every, fresh) else None)

    def _thinned(self, design: Design, setter: Setter, loop: int) -> Board | None:
        """The loop with few pearls, if they are of the right difficulty."""
        white, black = design.pearls(loop)
        fixed = design.with_partners(design.fixed)
        beside = design.geometry.widened(fixed)

        def puzzle(groups: list[int]) -> Board:
            pearls = fixed | sum(groups)
            return Board(design.geometry, white & pearls, black & pearls)

        def thinned(groups: list[int], suffices: Callable[[Board], bool] = lambda _: False) -> list[int]:
            # Pearls that would blur the fixed ones go first.
            order = sorted(self._rng.shuffled(groups), key=lambda group: not group & beside)
            return setter.thinned(loop, order, suffices)

        def is_hard_enough(groups: list[int]) -> bool:
            return not any(self._finishes(solver, puzzle(groups), loop) for solver in self._weaker)

        def is_in_style(groups: list[int]) -> bool:
            added, given = sum(groups).bit_count(), fixed.bit_count()
            drowned = design.style == "motif" and 100 * added > _MOST_ADDED_TO_MOTIF * given
            return added + given >= _FEWEST_PEARLS and not drowned

        def finishes(board: Board) -> bool:
            return self._finishes(self._solver, board, loop)

        reached, trials = False, 0

        def finishes_for_a_while(board: Board) -> bool:
            nonlocal reached, trials
            trials += 1
            if (reached and trials > _COSTLY_TRIALS) or not finishes(board):
                return False
            reached = reached or is_hard_enough([board.pearls])
            return True

        groups = sorted({design.with_partners(1 << cell) for cell in bits((white | black) & ~fixed)})
        if not self._is_small or not self._solver.has_more:
            kept = thinned(groups)
            reached = is_hard_enough(kept)
            if not reached and self._solver.has_more:
                kept = thinned(kept, finishes_for_a_while)
            good = reached and is_in_style(kept)
        elif self._level == "medium":
            kept = thinned(groups, finishes)
            good = is_in_style(kept) and is_hard_enough(kept)
        else:
            # What-ifs finish nearly any small puzzle with one solution, so they are tried only at the end.
            kept = thinned(groups, lambda board: is_unique(board, self._budget))
            good = is_in_style(kept) and is_hard_enough(kept) and finishes(puzzle(kept))
        return puzzle(kept) if good else None

    def _finishes(self, solver: Solver, board: Board, loop: int) -> bool:
        allowance = _TRIAL_BUDGET * (1 + self._area // 200)
        trial = self._budget.renewed(allowance)
        try:
            return solver.finishes(board, loop, trial)
        except BudgetExceeded:
            return False
        finally:
            self._budget.spend(allowance - trial.left)

    def _is_confirmed(self, grid: Grid) -> bool:
        """The rating has the last word: it takes its what-ifs in another order, and may find shorter ones."""
        level = rate(grid, self._rules, time_limit=self._budget.seconds_left).level
        confirmed = level == self._level
        if confirmed and self._needs:
            without = self._rules.without(self._needs)
            confirmed = level_within(grid, self._level, without, self._budget.renewed(DEFAULT_BUDGET)) is None
        self._budget.spend(10 * self._area)
        return confirmed
