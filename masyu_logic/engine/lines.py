"""The lightest proof of a line, for a player who marks no crosses."""

from contextlib import suppress

from ..board.position import Board
from ..board.steps import Step
from ..model.errors import BudgetExceeded
from ..techniques.history import Round
from .finder import Finder, distance, steps_near
from .offers import Scan, crossed, proof, scans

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
        self._history: list[Round] = []
        self._seen: dict[object, int] = {}
        self.best: list[Step] = []

    def run(self) -> None:
        finder, start, history = self._finder, self._start, self._history
        further = _FURTHER_WHAT_IFS
        while not self._directly():
            if self.best and (length(self.best) <= _LONG or (further := further - 1) < 0):
                break
            board = crossed(start, history)
            step = (
                finder.what_if(board, self._near)
                if not self.best
                else finder.simple_what_if(board, self._near)
            )
            if step is None:
                break
            if step.lines:
                self._consider(step)
                if not step.crosses:
                    break
            history.append(Round(board, 0, step.crosses, step=step))
        if length(self.best) > _LONG:
            self._by_one_what_if()

    def _directly(self) -> bool:
        """Compare the lines of the direct rules. Whether a short proof turned up."""
        last: Scan | None = None
        for scan in scans(self._finder, self._start, self._history):
            # A tier is finished before it is judged, so that the nearest of its rules' lines wins.
            new_tier = last and (scan.board is not last.board or scan.rule.cost != last.rule.cost)
            if new_tier and 0 < length(self.best) <= _SHORT:
                return True
            last, seen = scan, self._seen.get(scan.rule, 0)
            if lines := scan.lines & ~seen:
                self._seen[scan.rule] = seen | lines
                steps = [
                    step for step in steps_near(scan.board, [scan.rule], lines, self._near) if step.lines
                ]
                for step in sorted(steps, key=self._distance)[:_COMPARED]:
                    self._consider(step)
        return 0 < length(self.best) <= _SHORT

    def _by_one_what_if(self) -> None:
        """A what-if that uses no earlier what-if's cross may be shorter than all of them together."""
        plain = next((place for place, past in enumerate(self._history) if past.step), len(self._history))
        history = self._history[:plain]
        board = crossed(self._start, history)
        with suppress(BudgetExceeded):
            for step in self._finder.what_ifs_that_draw(board, length(self.best)):
                self._consider(step, history)

    def _consider(self, step: Step, history: list[Round] | None = None) -> None:
        found = proof(self._start.geometry, self._history if history is None else history, step)
        if not self.best or self._weight(found) < self._weight(self.best):
            self.best = found

    def _weight(self, steps: list[Step]) -> tuple[int, int]:
        return _READING * length(steps) + sum(step.rule.cost for step in steps), self._distance(steps[-1])

    def _distance(self, step: Step) -> int:
        return distance(self._start, step, self._near)
