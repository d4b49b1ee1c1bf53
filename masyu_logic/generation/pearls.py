"""Choosing pearls for a loop: first enough, then no more than enough."""

from collections.abc import Callable, Sequence

from ..board.budget import Budget
from ..board.position import Board
from ..model.geometry import bits
from ..search.inference import Inference
from .layout import Layout
from .rng import Rng
from .solving import settled


class Setter:
    """Deduces with direct rules only, giving no reasons. `stages` are those rules, by growing reach."""

    def __init__(self, layout: Layout, stages: Sequence[Inference], rng: Rng, budget: Budget) -> None:
        self._layout, self._stages, self._rng, self._budget = layout, stages, rng, budget

    def repaired(self, lines: int) -> int | None:
        """A loop like this one that its own pearls lead to; None if it resists.

        Drawing whole loops until one happens to work is hopeless past 10x10, so only the places where
        deduction stalls are redrawn.
        """
        geometry = self._layout.geometry
        missing = self._missing(lines)
        for _ in range(30 + geometry.width * geometry.height):
            if not missing:
                return lines
            changed = self._redrawn(lines, geometry.touched(missing))
            if changed != lines and (left := self._missing(changed)).bit_count() <= missing.bit_count():
                lines, missing = changed, left
        return None

    def _redrawn(self, lines: int, cells: int) -> int:
        """The loop shaken round one of these cells."""
        layout = self._layout
        patch = layout.geometry.spread(1 << self._rng.choice(bits(cells)), 2) & layout.geometry.cells
        return layout.shaken(lines, layout.design.with_partners(patch), sweeps=4)

    def _missing(self, lines: int) -> int:
        """The lines that deduction does not reach even with every pearl in place."""
        board = Board(self._layout.geometry, *self._layout.design.pearls(lines))
        return lines ^ self._settled(board, lines).lines

    def thinned(
        self, lines: int, groups: list[int], suffices: Callable[[Board], bool] = lambda _: False
    ) -> list[int]:
        """A minimal choice of the groups of pearls that still leads to the loop, the earlier dropped first.

        Halving the list lets each trial start from what the pearls sure to be present already give. Where
        that stalls for want of one group, `suffices` says whether harder reasoning would do instead.
        """
        design = self._layout.design
        white, black = design.pearls(lines)

        def with_pearls(board: Board, added: list[int]) -> Board:
            if not added:
                return board
            pearls = board.pearls | sum(added)
            return self._settled(board.with_pearls(white & pearls, black & pearls), lines)

        def needed(board: Board, candidates: list[int]) -> list[int]:
            if board.lines == lines or not candidates:
                return []
            if len(candidates) == 1:
                return [] if suffices(board) else candidates
            early, late = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
            kept = needed(with_pearls(board, late), early)
            return kept + needed(with_pearls(board, kept), late)

        return needed(with_pearls(Board(design.geometry, 0, 0), [design.with_partners(design.fixed)]), groups)

    def _settled(self, board: Board, loop: int) -> Board:
        return settled(board, loop, self._stages, self._budget)
