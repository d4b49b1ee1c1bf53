"""Choosing pearls for a loop: first enough, then no more than enough."""

from collections.abc import Sequence

from ..board.budget import Budget
from ..board.position import Board
from ..model.geometry import bits
from ..search.inference import Inference, size_factor
from .layout import Layout
from .rng import Rng


class Setter:
    """Deduces with direct rules only, giving no reasons. `stages` are those rules, by growing reach."""

    def __init__(self, layout: Layout, stages: Sequence[Inference], rng: Rng, budget: Budget) -> None:
        self._layout, self._stages, self._rng, self._budget = layout, stages, rng, budget

    def repaired(self, lines: int) -> int | None:
        """A loop like this one that its own pearls lead to; None if it resists.

        Drawing whole loops until one happens to work is hopeless past 10x10, so only the places where
        deduction stalls are redrawn.
        """
        layout, geometry = self._layout, self._layout.geometry
        missing = self._missing(lines)
        for _ in range(30 + geometry.width * geometry.height):
            if not missing:
                return lines
            trouble = 1 << self._rng.choice(bits(geometry.touched(missing)))
            changed = layout.shaken(
                lines, layout.with_partners(geometry.widened(geometry.widened(trouble))), sweeps=4
            )
            if changed != lines and (left := self._missing(changed)).bit_count() <= missing.bit_count():
                lines, missing = changed, left
        return None

    def _missing(self, lines: int) -> int:
        """The lines that deduction does not reach even with every pearl in place."""
        return lines ^ self._settled(Board(self._layout.geometry, *self._layout.pearls(lines)), lines).lines

    def thinned(self, lines: int, groups: list[int]) -> list[int]:
        """A minimal choice of the groups of pearls that still leads to the loop, the earlier dropped first.

        Halving the list lets each trial start from what the pearls sure to be present already give.
        """
        white, black = self._layout.pearls(lines)

        def with_pearls(board: Board, added: list[int]) -> Board:
            if not added:
                return board
            pearls = board.white | board.black | sum(added)
            return self._settled(board.with_pearls(white & pearls, black & pearls), lines)

        def needed(board: Board, candidates: list[int]) -> list[int]:
            if board.lines == lines:
                return []
            if len(candidates) == 1:
                return candidates
            early, late = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
            kept = needed(with_pearls(board, late), early)
            return kept + needed(with_pearls(board, kept), late)

        return needed(Board(self._layout.geometry, 0, 0), groups)

    def _settled(self, board: Board, goal: int) -> Board:
        while board.lines != goal:
            for stage in self._stages:
                self._budget.spend(stage.pass_cost * size_factor(board))
                marks = stage.advance(board)
                if marks and any(marks):
                    board = board.after(*marks)
                    break
            else:
                break
        return board
