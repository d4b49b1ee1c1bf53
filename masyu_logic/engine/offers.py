"""What is on offer to someone who keeps crosses in their head."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..board.position import Board
from ..board.steps import Step
from ..techniques.history import Traced, support
from ..techniques.rounds import UNLIMITED, Pass, Round, propagate
from ..techniques.rule import BoardRule, Reach
from ..techniques.runs import merge_runs
from .finder import Finder


class Option(NamedTuple):
    """A step that makes a mark, and the hardest of it and the unmarked crosses that it rests on."""

    step: Step
    hardest: Step


class Sighting(NamedTuple):
    """The marks that a rule first showed on one board, when crosses up to some cost had been supposed."""

    rule: BoardRule
    board: Board
    marks: int
    level: int


class Lookout:
    """Looks for the lines, or else the crosses, among the `wanted` edges, and never draws a line.

    The direct rules are asked cheapest first, starting over whenever a tier gives crosses to suppose. A
    look-ahead costs as much as all the other rules, so it is asked again only if `thorough`, and only when
    they have all had their turn. A rule is not asked unless it `may_help`.
    """

    def __init__(
        self, finder: Finder, start: Board, of_lines: bool = True, wanted: int = -1, thorough: bool = True
    ) -> None:
        self._finder, self._of_lines, self._wanted, self._thorough = finder, of_lines, wanted, thorough
        self._start, self._level, self._asked = start, 0, dict[str, Board]()
        self._seen, self._traced = {rule.code: 0 for rule in finder.plan.direct}, Traced()
        self.board, self.history = start, list[Round]()
        self.may_help: Callable[[BoardRule], bool] = lambda _: True

    def look(self, see: Callable[[Sighting], object], until: Callable[[Board], object] | None = None) -> None:
        """Carry on from the crosses supposed so far. `until` is asked between tiers."""
        tiers = enumerate(self._finder.plan.tiers)
        stages = [Pass(partial(self._tier, tier, see), int(not place)) for place, tier in tiers]
        while True:
            self.board, ending = propagate(self.board, stages, self._finder.budget, self.history, until=until)
            current = {code: board for code, board in self._asked.items() if board is self.board}
            if ending != "quiet" or not self._thorough or len(current) == len(self._asked):
                return
            self._asked = current

    def suppose(self, step: Step) -> None:
        """Take a what-if's crosses too."""
        self.history.append(Round(self.board, 0, step.crosses, step=step))
        self.board = self.board.supposing(0, step.crosses, self._start)

    def proof(self, step: Step, most: int = UNLIMITED) -> list[Step]:
        """A step, after those of the supposed crosses that it rests on; nothing if those are over `most`."""
        steps = support(self.history, step.reason.facts, most, self._traced)
        return [*merge_runs(self._start.geometry, steps), step] if len(steps) <= most else []

    def _tier(self, tier: Sequence[BoardRule], see: Callable[[Sighting], object], board: Board) -> Round:
        self._level, crossing, crosses = max(self._level, tier[0].cost), [], 0
        for rule in filter(self.may_help, tier):
            if rule.reach == Reach.LOOKAHEAD:
                if rule.code in self._asked:
                    continue
                self._asked[rule.code] = board
            more_lines, more_crosses = self._finder.scan(rule, board)
            marks = (more_lines if self._of_lines else more_crosses) & self._wanted
            if marks and (marks := marks & ~self._seen[rule.code]):
                self._seen[rule.code] |= marks
                see(Sighting(rule, board, marks, self._level))
            if more_crosses:
                crossing.append(rule)
                crosses |= more_crosses
        return Round(board, 0, crosses, crossing)


class Offers:
    """The lines, or else the crosses, that the direct rules give with no other line drawn first.

    Crosses are supposed cheapest first, so each mark is first seen by the way whose hardest step is easiest.
    Given some `wanted` edges, it looks for those alone, and stops at the easiest.
    """

    def __init__(self, finder: Finder, start: Board, of_lines: bool, wanted: int = -1) -> None:
        self._of_lines, self._sightings = of_lines, list[Sighting]()
        lookout = Lookout(finder, start, of_lines, wanted, thorough=False)
        lookout.look(self._sightings.append, until=lambda _: wanted > 0 and self._sightings)
        if wanted > 0:
            del self._sightings[1:]
        self.proof = lookout.proof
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

    def steps(self) -> Iterator[Step]:
        """Each rule's own steps, where the options have only the first to give a mark."""
        for rule, board, marks, _ in self._sightings:
            yield from filter(self.marks, rule.steps(board, marks))

    def easiest(self, edge: int) -> Option | None:
        return next((option for option in self.options if self.marks(option.step) >> edge & 1), None)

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

    def _option(self, step: Step, sighting: Sighting) -> Option:
        if step.cost >= sighting.level:
            return Option(step, step)
        return Option(step, max([step, *self.proof(step)], key=lambda s: s.cost))
