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
from ..board.weight import weight
from ..engine.finder import Finder, distinct
from ..engine.walkthroughs import Turn, status, walk
from ..model.deduction import Deduction
from ..model.grid import Grid, Packed, pack, row_images, unpack
from ..model.reports import WalkStatus
from ..techniques.rule import Rule
from ..techniques.ruleset import RuleSet
from ..techniques.supposing import SHORT_CHAIN, Supposing, WhatIf
from .levels import CEILINGS


class Tally(NamedTuple):
    """What a score needs of a step. The step itself would hold on to its board and all its memory."""

    code: str
    cost: int
    # The length of a what-if's chain; None for any other step.
    chain: int | None
    draws: bool
    crosses: int
    cited: int

    @classmethod
    def of(cls, step: Step) -> "Tally":
        chain = step.length if step.is_what_if else None
        return cls(
            step.rule.code, step.cost, chain, bool(step.lines), step.crosses, step.reason.facts.crosses
        )


class Wave(NamedTuple):
    """A position, the steps taken from it, and how many were on offer."""

    position: Packed
    steps: list[Tally]
    on_offer: int


def needed_what_if(finder: Finder, board: Board) -> list[Step]:
    """A level says what a puzzle needs, and the lightest what-if is not always the shortest."""
    if not (what_if := finder.what_if(board)):
        return []
    is_long = what_if.length > SHORT_CHAIN and what_if.rule == WhatIf()
    short = is_long and finder.search.shortest(board, finder.suppositions(board), what_if.length - 1)
    return [short or what_if]


def needed_step(position: Grid, rule: Rule, rules: RuleSet, budget: Budget) -> Deduction | None:
    """The lightest step by a rule where a rating took one. A hint there may go to a line by another way."""
    board, finder = Board.of(position), Finder.at(pack(position), rules, budget)
    if isinstance(rule, Supposing):
        steps = needed_what_if(finder, board)
    else:
        steps = [step for step in finder.easiest_steps(board) if step.rule.code == rule.code]
    best = min(steps, key=lambda step: (not step.lines, weight(board.geometry, step)), default=None)
    return best.deduction(board.geometry) if best else None


class RatingRun:
    def __init__(self, grid: Grid, rules: RuleSet, budget: Budget) -> None:
        pack(grid)  # Refuses anything but a Grid.
        images = row_images(grid.rows)
        self._turns, self._reflected = divmod(images.index(min(images)), 2)
        canonical = Grid(min(images))
        self._finder = Finder.at(pack(canonical), rules, budget)
        self.board, self._on_offer = Board.of(canonical), 0
        self.hardest: Wave | None = None

    def turns(self, one_by_one: bool = False, loose: bool = False) -> Iterator[Turn]:
        """`board` follows along. With `one_by_one`, a wave beyond the easy level is a single step.

        What-ifs are tried if there is one solution, and with `loose` if there are several too.
        """
        finder = self._finder

        def wave(board: Board, _: Step | None) -> list[Step]:
            steps = distinct(finder.easiest_steps(board))
            if not steps and len(finder.oracle.loops or ()) in ((1, 2) if loose else (1,)):
                steps = needed_what_if(finder, board)
            self._on_offer = len(steps)
            if one_by_one and steps and steps[0].cost > CEILINGS["easy"]:
                return [next((step for step in steps if step.lines), steps[0])]
            return steps

        for turn in walk(self.board, wave, finder.is_over):
            self.board = turn.after
            yield turn

    def needed_waves(self) -> list[Wave]:
        """The solve that is scored, less the crosses that no later step cites.

        A person who has found one hard step makes it and goes back to easy ones, which often do the work of
        the other hard steps that were on offer. So a wave beyond the easy level is a single step.
        """
        waves = [
            Wave(board.packed, [*map(Tally.of, steps)], self._on_offer)
            for board, steps, _ in self.turns(one_by_one=True)
        ]
        needed, cited = [], 0
        for wave in reversed(waves):
            if steps := [step for step in wave.steps if step.draws or step.crosses & cited]:
                needed.append(wave._replace(steps=steps))
                for step in steps:
                    cited |= step.cited
        self.hardest = max(waves, key=lambda wave: wave.steps[0].cost, default=None)
        return needed[::-1]

    def is_solved(self) -> bool:
        return is_solved(self.board.packed)

    def status(self) -> WalkStatus:
        return status(self._finder.oracle, self.board)

    def as_given(self, position: Packed) -> Grid:
        """A position of this solve, turned back to face the way that the caller's puzzle does."""
        grid = unpack(position)
        return (grid.reflected() if self._reflected else grid).rotated(-self._turns)
