"""The lightest way to a line: for a player who marks no crosses, and for any player who is stuck."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from ..board.legality import is_solved
from ..board.position import Board
from ..board.steps import Step
from ..board.weight import LIGHTEST, least_weight, total_weight
from ..model.deduction import EASY
from ..model.errors import BudgetExceeded
from ..techniques.rounds import UNLIMITED, propagate
from ..techniques.rule import BoardRule
from .finder import A_CELL, Finder, distance, nearest_steps
from .offers import Lookout, Sighting

# A proof by named techniques that weighs no more than this is taken as soon as it is found.
_LIGHT = 66
# A named technique can be learnt and seen again, so a what-if must be lighter by this much to replace it.
_NAMED = 22
# A harder technique is not worth asking for a proof that could be only so much lighter, and a
# colouring walk adds twice that again.
_SLIGHT = 26
# A short what-if fails within so many rounds. No more than so many of them are listed.
_SHORT, _MOST_SHORT = 4, 24
# Beyond the first line, what-ifs are followed only for a proof heavier than this, and only so many.
_HEAVY, _FURTHER_WHAT_IFS = 170, 3
# The work that goes into seeing whether named techniques finish the puzzle.
_LOOKING_ON = 2000


def next_step(finder: Finder, board: Board, near: int) -> Step | None:
    """An easy step if there is one. Otherwise the player is stuck, and gets the first step towards a line.

    `near` is the cells of the last move, or 0. A what-if is given only if named techniques cannot finish the
    puzzle, so that hints keep to its level. It then replaces a heavy named proof of twice its weight.
    """
    if step := finder.direct_step(board, near, EASY):
        return step
    search = _LineSearch(finder, board, near)
    try:
        if search.by_name(UNLIMITED) and search.weight > _HEAVY and _needs_a_what_if(finder, board):
            search.replace_with_a_what_if(search.weight // 2)
        if not (proof := search.best) and (step := search.first_what_if()):
            proof = search.lookout.proof(step)
    except BudgetExceeded:
        if not (proof := search.best) and not search.lookout.history:
            raise
    if proof:
        return proof[0]
    # Where no line is forced, crosses may still be.
    for past in search.lookout.history[:1]:
        return nearest_steps(past.board, past.rules, past.crosses, near)[0]
    return None


def _needs_a_what_if(finder: Finder, board: Board) -> bool:
    """False too where finding out would keep the player waiting."""
    if not finder.plan.what_if:
        return False
    with suppress(BudgetExceeded):
        end, _ = propagate(board, finder.plan.stages, finder.budget.share(_LOOKING_ON))
        return not is_solved(end.packed)
    return False


def steps_to_a_line(finder: Finder, start: Board, near: int) -> list[Step]:
    """Suppose crosses, easiest first, until a line follows. Look further only while its proof is heavy."""
    if (step := finder.first_step(start, near)) and step.lines:
        return [step]
    search = _LineSearch(finder, start, near)
    try:
        if not search.by_name(_LIGHT):
            search.by_what_ifs()
        elif search.weight > _LIGHT + _NAMED:
            search.replace_with_a_what_if(search.weight - _NAMED)
    except BudgetExceeded:
        if not search.best:
            raise
    return search.best


def short_what_ifs(finder: Finder, start: Board, near: int, wanted: int) -> Iterator[list[Step]]:
    """The nearest short what-ifs of easy steps about the `wanted` edges, each taken on to a line."""
    settled, geometry = _by_easy_steps(finder, start, near).lookout.board, start.geometry
    tried = sorted(
        finder.suppositions(settled, wanted), key=lambda one: geometry.distance_to(one.focus, near)
    )
    for failure in islice(finder.search.failures(settled, tried, finder.plan.easy, _SHORT), _MOST_SHORT):
        search = _by_easy_steps(finder, start, near)
        search.take(finder.search.explain(settled, failure))
        if search.best:
            yield search.best


def _by_easy_steps(finder: Finder, start: Board, near: int) -> "_LineSearch":
    search = _LineSearch(finder, start, near)
    search.lookout.may_help = lambda rule: rule.cost <= EASY
    search.by_name(UNLIMITED)
    return search


class _LineSearch:
    def __init__(self, finder: Finder, start: Board, near: int) -> None:
        self._finder, self._start, self._near = finder, start, near
        self.lookout = Lookout(finder, start)
        self.lookout.may_help = self._may_help
        self.best: list[Step] = []
        self.weight, self._distance, self._sighted = UNLIMITED, 0, False

    def _may_help(self, rule: BoardRule) -> bool:
        return rule.cost <= EASY or least_weight(rule) + _SLIGHT * (1 + 2 * rule.walks) < self.weight

    def by_name(self, enough: int) -> list[Step]:
        """Try the named techniques until a proof is light enough."""
        self.lookout.look(self._compare, until=lambda _: self.best and self.weight <= enough)
        return self.best

    def replace_with_a_what_if(self, to_beat: int) -> None:
        """It is looked for afresh, since its line may be one that a named technique has already shown."""
        rival = _by_easy_steps(self._finder, self._start, self._near)
        # The lightest may give only a cross that leads nowhere.
        for _ in range(_FURTHER_WHAT_IFS):
            if not rival.take(self._finder.what_if(rival.lookout.board, self._near, to_beat)) or rival.best:
                break
        self._keep(rival.best)

    def first_what_if(self) -> Step | None:
        """A what-if is lightest where it rests on no cross but those of the easy rules."""
        lookout, near = self.lookout, self._near
        plain = next((past.board for past in lookout.history if past.rules[0].cost > EASY), lookout.board)
        # The crosses that named techniques give have led to no line, so a what-if must give something else.
        what_if, fresh = partial(self._finder.what_if, near=near), lookout.board.open
        found = None if plain is lookout.board else what_if(plain, to_beat=_HEAVY, easy=True, wanted=fresh)
        return found or what_if(lookout.board)

    def by_what_ifs(self) -> None:
        finder, lookout, near, settled = self._finder, self.lookout, self._near, self.lookout.board
        step, further = self.first_what_if(), _FURTHER_WHAT_IFS
        while self.take(step) and self.weight > _HEAVY and (further := further - bool(self.best)) >= 0:
            step = finder.what_if(lookout.board, near, self.weight, easy=bool(self.best))
        # A what-if that uses no earlier what-if's cross may be lighter than all of them together.
        if self.weight > _HEAVY and sum(step.is_what_if for step in self.best) > 1:
            self.take(finder.what_if_that_draws(settled, near, self.weight))

    def take(self, what_if: Step | None) -> bool:
        """Take a what-if on to a line. Whether it gave crosses to go on from."""
        if what_if and what_if.lines:
            self._consider(what_if)
        if not (what_if and what_if.crosses):
            return False
        self.lookout.suppose(what_if)
        # With a what-if behind it, a line is not made much lighter by trying every technique.
        self._sighted = bool(what_if.lines)
        self.lookout.look(self._compare, until=lambda _: self._sighted)
        return True

    def _compare(self, seen: Sighting) -> None:
        self._sighted = True
        for step in nearest_steps(seen.board, [seen.rule], seen.marks, self._near, lines_only=True):
            self._consider(step)

    def _consider(self, step: Step) -> None:
        # A run of trivial steps is told as one, so a few more may be traced.
        self._keep(self.lookout.proof(step, (self.weight - least_weight(step.rule)) // LIGHTEST + 2))

    def _keep(self, proof: list[Step]) -> None:
        if not proof:
            return
        heft, far = total_weight(self._start.geometry, proof), distance(self._start, proof[-1], self._near)
        if heft + A_CELL * far < self.weight + A_CELL * self._distance:
            self.best, self.weight, self._distance = proof, heft, far
