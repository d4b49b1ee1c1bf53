"""The lightest proof of a line, for a player who marks no crosses."""

from contextlib import suppress

from ..board.position import Board
from ..board.steps import Step
from ..model.errors import BudgetExceeded
from ..search.what_ifs import FOR_HINTS
from .finder import Finder, distance, steps_near
from .offers import Lookout, Sighting

# Of each rule's lines, so many of the nearest are compared.
_COMPARED = 8
# A proof of no more steps than this is taken as soon as it is found.
_SHORT = 4
# Beyond the first line, what-ifs are followed only for a proof longer than this, and only so many.
_LONG, _FURTHER_WHAT_IFS = 9, 6
# What it takes to read a step at all, beside its cost.
_READING = 6


def steps_to_a_line(finder: Finder, start: Board, near: int) -> list[Step]:
    """Suppose crosses, easiest first, until a line follows. Look further only while its proof is long."""
    if (step := finder.first_step(start, near)) and step.lines:
        return [step]
    search = _LineSearch(finder, start, near)
    try:
        search.run()
    except BudgetExceeded:
        if not search.best:
            raise
    return search.best


def length(steps: list[Step]) -> int:
    """The steps to read, those inside what-ifs included."""
    return sum(1 + step.length for step in steps)


class _LineSearch:
    def __init__(self, finder: Finder, start: Board, near: int) -> None:
        self._finder, self._start, self._near = finder, start, near
        self._lookout = Lookout(finder, start)
        self.best: list[Step] = []

    def run(self) -> None:
        finder, lookout, further = self._finder, self._lookout, _FURTHER_WHAT_IFS
        lookout.look(self._compare, until=self._is_short)
        plain = lookout.board
        while not self._is_short(plain):
            if self.best and (length(self.best) <= _LONG or (further := further - 1) < 0):
                break
            if self.best:
                step = finder.simple_what_if(lookout.board, self._near)
            else:
                step = finder.what_if(lookout.board, self._near, FOR_HINTS)
            if step is None:
                break
            if step.lines:
                self._consider(step)
                if not step.crosses:
                    break
            lookout.suppose(step)
            lookout.look(self._compare, until=self._is_short)
        if length(self.best) > _LONG:
            # A what-if that uses no earlier what-if's cross may be shorter than all of them together.
            with suppress(BudgetExceeded):
                for step in finder.what_ifs_that_draw(plain, length(self.best)):
                    self._consider(step)

    def _is_short(self, _: Board) -> bool:
        return 0 < length(self.best) <= _SHORT

    def _compare(self, seen: Sighting) -> None:
        steps = [step for step in steps_near(seen.board, [seen.rule], seen.marks, self._near) if step.lines]
        for step in sorted(steps, key=self._distance)[:_COMPARED]:
            self._consider(step)

    def _consider(self, step: Step) -> None:
        found = self._lookout.proof(step)
        if not self.best or self._weight(found) < self._weight(self.best):
            self.best = found

    def _weight(self, steps: list[Step]) -> tuple[int, int]:
        return _READING * length(steps) + sum(step.rule.cost for step in steps), self._distance(steps[-1])

    def _distance(self, step: Step) -> int:
        return distance(self._start, step, self._near)
