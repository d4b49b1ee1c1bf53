"""The lightest way to a line: for a player who marks no crosses, and for any player who is stuck."""

from ..board.position import Board
from ..board.steps import Step
from ..board.weight import EASY, total_weight
from ..model.errors import BudgetExceeded
from ..techniques.rounds import UNLIMITED
from .finder import A_CELL, Finder, distance, nearest_steps
from .offers import Lookout, Sighting

# A proof by named techniques that weighs no more than this is taken as soon as it is found.
_LIGHT = 66
# A named technique can be learnt and seen again, so a what-if must be lighter by this much to replace it.
_NAMED = 22
# Beyond the first line, what-ifs are followed only for a proof heavier than this, and only so many.
_HEAVY, _FURTHER_WHAT_IFS = 170, 3


def next_step(finder: Finder, board: Board, near: int, needed: bool = False) -> Step | None:
    """An easy step if there is one. Otherwise the player is stuck, and gets the first step towards a line.

    `near` is the cells of the last move, or 0. With `needed`, a what-if never replaces a named technique.
    """
    if step := finder.direct_step(board, near, EASY):
        return step
    search = _LineSearch(finder, board, near)
    try:
        search.run(needed)
    except BudgetExceeded:
        if not (search.best or search.first):
            raise
    # Where no line is forced, crosses may still be.
    return search.best[0] if search.best else search.first


def steps_to_a_line(finder: Finder, start: Board, near: int) -> list[Step]:
    """Suppose crosses, easiest first, until a line follows. Look further only while its proof is heavy."""
    if (step := finder.first_step(start, near)) and step.lines:
        return [step]
    search = _LineSearch(finder, start, near)
    try:
        search.run()
    except BudgetExceeded:
        if not search.best:
            raise
    return search.best


class _LineSearch:
    def __init__(self, finder: Finder, start: Board, near: int) -> None:
        self._finder, self._start, self._near = finder, start, near
        self._lookout = Lookout(finder, start)
        self.best: list[Step] = []
        self._weight, self._distance = UNLIMITED, 0

    @property
    def first(self) -> Step | None:
        """A step of the first round of crosses."""
        for board, _, crosses, rules, step, _ in self._lookout.history[:1]:
            return step or nearest_steps(board, rules, crosses, self._near)[0]
        return None

    def run(self, needed: bool = False) -> None:
        finder, lookout, near = self._finder, self._lookout, self._near
        lookout.look(self._compare, until=lambda _: self._weight <= _LIGHT)
        if self._weight <= _LIGHT or (needed and self.best):
            return
        # A what-if is lightest where it rests on no cross but those of the easy rules.
        wide = (past.board for past in lookout.history if past.rules[0].cost > EASY)
        plain, named = next(wide, lookout.board), bool(self.best)
        if named or plain is not lookout.board:
            to_beat = self._weight - _NAMED if named else _HEAVY
            self._from(finder.what_if(plain, near, to_beat, easy=True))
        settled, further = lookout.board, _FURTHER_WHAT_IFS
        while self._weight > _HEAVY + _NAMED * named and (not self.best or (further := further - 1) >= 0):
            step = finder.what_if(
                lookout.board, near, self._weight - _NAMED * named if self.best else UNLIMITED
            )
            if not self._from(step):
                break
        # A what-if that uses no earlier what-if's cross may be lighter than all of them together.
        if self._weight > _HEAVY and sum(step.is_what_if for step in self.best) > 1:
            if step := finder.what_if_that_draws(settled, near, self._weight):
                self._consider(step)

    def _from(self, what_if: Step | None) -> bool:
        """Take a what-if on to a line. Whether it gave crosses to go on from."""
        if what_if and what_if.lines:
            self._consider(what_if)
        if not (what_if and what_if.crosses):
            return False
        self._lookout.suppose(what_if)
        # With a what-if behind it, a line is not made much lighter by trying every technique.
        before = self.best
        self._lookout.look(self._compare, until=lambda _: what_if.lines or self.best is not before)
        return True

    def _compare(self, seen: Sighting) -> None:
        for step in nearest_steps(seen.board, [seen.rule], seen.marks, self._near, lines_only=True):
            self._consider(step)

    def _consider(self, step: Step) -> None:
        proof = self._lookout.proof(step)
        heft, far = total_weight(self._start.geometry, proof), distance(self._start, step, self._near)
        if heft + A_CELL * far < self._weight + A_CELL * self._distance:
            self.best, self._weight, self._distance = proof, heft, far
