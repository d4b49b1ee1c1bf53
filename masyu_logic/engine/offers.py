"""What is on offer to someone who keeps crosses in their head."""

from collections.abc import Iterator
from typing import NamedTuple

from ..board.position import Board
from ..board.steps import Step
from ..model.geometry import Geometry
from ..search.inference import size_factor
from ..techniques.history import Round, support
from ..techniques.rule import BoardRule, Reach
from ..techniques.runs import merge_runs
from .finder import Finder


class Option(NamedTuple):
    """A step that makes a mark, and the hardest of it and the unmarked crosses that it rests on."""

    step: Step
    hardest: Step


class _Sighting(NamedTuple):
    """The marks that a rule first showed on one board, when crosses up to some cost had been supposed."""

    rule: BoardRule
    board: Board
    marks: int
    level: int


class Scan(NamedTuple):
    """What one rule marks on a board, when crosses up to some cost have been supposed."""

    rule: BoardRule
    board: Board
    lines: int
    crosses: int
    level: int


def scans(finder: Finder, start: Board, history: list[Round], thorough: bool = True) -> Iterator[Scan]:
    """Each direct rule's marks, cheapest first, starting over whenever a tier gives crosses to suppose.

    No line is ever drawn. The crosses go into `history`, and the search carries on from those already there.
    Unless `thorough`, each look-ahead, which costs as much as all the other rules, is asked only once.
    """
    board, level, asked = crossed(start, history), 0, set[BoardRule]()
    while True:
        finder.budget.spend(size_factor(board))
        for tier in finder.plan.tiers:
            level, crossing, crosses = max(level, tier[0].cost), [], 0
            for rule in tier:
                if rule in asked:
                    continue
                if not thorough and rule.reach == Reach.LOOKAHEAD:
                    asked.add(rule)
                more_lines, more_crosses = finder.scan(rule, board)
                if more_lines or more_crosses:
                    yield Scan(rule, board, more_lines, more_crosses, level)
                if more_crosses:
                    crossing.append(rule)
                    crosses |= more_crosses
            if crosses:
                history.append(Round(board, 0, crosses, crossing))
                board = crossed(start, history)
                break
        else:
            return


def proof(geometry: Geometry, history: list[Round], step: Step) -> list[Step]:
    """A step, after those of the supposed crosses that it rests on."""
    return [*merge_runs(geometry, support(history, step.reason.facts)), step]


def crossed(start: Board, history: list[Round]) -> Board:
    """The position after the rounds of crosses."""
    return history[-1].board.supposing(0, history[-1].crosses, start) if history else start


class Offers:
    """The lines, or else the crosses, that the direct rules give with no other line drawn first.

    Crosses are supposed cheapest first, so each mark is first seen by the way whose hardest step is easiest.
    Given some `wanted` edges, it looks for those alone, and stops at the easiest.
    """

    def __init__(self, finder: Finder, start: Board, of_lines: bool, wanted: int = -1) -> None:
        self._of_lines, self._wanted = of_lines, wanted
        self._geometry, self._history = start.geometry, list[Round]()
        self._sightings: list[_Sighting] = []
        self._look(finder, start)
        self.options: list[Option] = []
        offered = 0
        for sighting in self._sightings:
            if fresh := sighting.marks & ~offered:
                for step in sighting.rule.steps(sighting.board, fresh):
                    if self.marks(step) & ~offered:
                        offered |= self.marks(step)
                        self.options.append(self._option(step, sighting))

    def marks(self, step: Step) -> int:
        return step.lines if self._of_lines else step.crosses

    def easiest(self, edge: int) -> Option | None:
        return next((option for option in self.options if self.marks(option.step) >> edge & 1), None)

    def proof(self, step: Step) -> list[Step]:
        """An option's step, after the unmarked crosses that it rests on."""
        return proof(self._geometry, self._history, step)

    def techniques(self, edge: int) -> set[str]:
        """The hardest technique of each rule's way to this edge."""
        codes = set()
        for sighting in self._sightings:
            if sighting.marks >> edge & 1:
                if sighting.rule.cost >= sighting.level:
                    codes.add(sighting.rule.code)
                    continue
                steps = sighting.rule.steps(sighting.board, 1 << edge)
                step = next(step for step in steps if self.marks(step) >> edge & 1)
                codes.add(self._option(step, sighting).hardest.rule.code)
        return codes

    def _look(self, finder: Finder, start: Board) -> None:
        seen = dict.fromkeys(finder.plan.direct, 0)
        for rule, board, lines, crosses, level in scans(finder, start, self._history, thorough=False):
            if marks := (lines if self._of_lines else crosses) & ~seen[rule] & self._wanted:
                seen[rule] |= marks
                self._sightings.append(_Sighting(rule, board, marks, level))
                if self._wanted > 0:
                    return

    def _option(self, step: Step, sighting: _Sighting) -> Option:
        if step.cost >= sighting.level:
            return Option(step, step)
        return Option(step, max([step, *self.proof(step)], key=lambda s: s.cost))
