"""What is on offer to someone who keeps crosses in their head."""

from typing import NamedTuple

from ..board.position import Board
from ..board.steps import Step
from ..search.inference import Round, support
from ..techniques.rule import BoardRule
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


class Offers:
    """The lines, or else the crosses, that the direct rules give with no other line drawn first.

    Crosses are supposed cheapest first, so each mark is first seen by the way whose hardest step is easiest.
    Given some `wanted` edges, it looks for those alone, and stops at the easiest.
    """

    def __init__(self, finder: Finder, start: Board, of_lines: bool, wanted: int = -1) -> None:
        self._of_lines, self._wanted = of_lines, wanted
        self._history: list[Round] = []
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
        return [*support(self._history, step.reason.facts), step]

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
        board, level = start, 0
        seen = dict.fromkeys(finder.plan.direct, 0)
        while True:
            for tier in finder.plan.tiers:
                level, crossing, crosses = max(level, tier[0].cost), [], 0
                for rule in tier:
                    more_lines, more_crosses = rule.scan(board)
                    if marks := (more_lines if self._of_lines else more_crosses) & ~seen[rule] & self._wanted:
                        seen[rule] |= marks
                        self._sightings.append(_Sighting(rule, board, marks, level))
                        if self._wanted > 0:
                            return
                    if more_crosses:
                        crossing.append(rule)
                        crosses |= more_crosses
                if crosses:
                    self._history.append(Round(board, 0, crosses, crossing))
                    board = board.supposing(0, crosses, start)
                    break
            else:
                return

    def _option(self, step: Step, sighting: _Sighting) -> Option:
        if step.cost >= sighting.level:
            return Option(step, step)
        return Option(step, max([step, *self.proof(step)], key=lambda s: s.cost))
