"""Following a person's moves, with a verdict on each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import inf
from random import Random
from typing import Literal, NamedTuple

from ..board.budget import Budget
from ..board.legality import is_solved
from ..board.steps import Step, deductions_of
from ..model.deduction import EASY, Deduction
from ..model.geometry import bits
from ..model.grid import Grid
from ..search.plan import plan
from ..techniques.rule import Reach
from ..techniques.ruleset import RuleSet, easy, up_to
from .choosing import Offer, aged
from .drawn import Drawn
from .features import Moment
from .finder import Finder
from .offers import Offers
from .proofs import cheapest_proof


class Choice(NamedTuple):
    """What was on offer as a stroke began. `made` says which offers mark an edge of the stroke.

    Of those, `taken` is the place of the one that has the stroke's first edge, or else of the easiest.
    """

    action: str
    offers: list[Offer]
    made: list[bool]
    taken: int | None


class Judgement(NamedTuple):
    """The verdict on one mark.

    `technique`, `cost` and `chain` are those of the hardest of the `steps` that the mark takes. An edge that
    a full cell already shuts takes none. For a wrong mark they are those of an easy step against it, if any.
    `proof` gives the steps of a mark that was on offer, and `also` has the other techniques that give it.
    A mark that `continues` only finishes the deduction before it. A survey adds the technique and the cost of
    everything `offered`, and the `choice` that began the stroke. A `hurried` verdict was reached with easy
    steps alone.
    """

    edge: int
    verdict: Literal["deduced", "leap", "unforced", "wrong"]
    technique: str | None = None
    cost: int | None = None
    chain: int = 0
    steps: int = 0
    proof: Callable[[], tuple[Deduction, ...]] | None = None
    also: tuple[str, ...] = ()
    continues: bool = False
    offered: tuple[tuple[str, int], ...] = ()
    choice: Choice | None = None
    hurried: bool = False


class Follower:
    """Each move is judged from the right marks before it, so that one slip does not spoil the rest.

    A `survey` also finds all that was on offer at each move, which is slower. It is given its source of
    chance, and takes the edges of a stroke to be in the order drawn. Without one, `patience` is the work
    that all the marks beyond the easy level may take; after that, only easy steps are looked for.
    Look-aheads cost several times as much as all else, so a `quick` survey lists them only if nothing cheaper
    is on offer, though they still explain any mark that needs one. It also settles for a single what-if.
    """

    def __init__(
        self,
        grid: Grid,
        rules: RuleSet,
        budget: Budget,
        survey: Random | None = None,
        patience: float = inf,
        quick: bool = False,
    ) -> None:
        far = [rule for rule in plan(rules).direct if quick and rule.reach == Reach.LOOKAHEAD]
        self._quick, self._near_rules = quick, rules.without(*(rule.code for rule in far)) if far else rules
        self._cheapest_far = min((rule.cost for rule in far), default=inf)
        self.patience, self._units = patience, budget.left
        self._drawn, self._rules, self._survey = Drawn(grid, budget), rules, survey
        self._geometry = self._drawn.board.geometry
        self._last_cells = self._last_lines = 0
        # For crosses and for lines: how long each edge has been on offer, and what the latest deduction has
        # yet to make.
        self._ages: list[dict[int, int]] = [{}, {}]
        self._unmade, self._latest = [0, 0], Judgement(0, "deduced")

    @property
    def right(self) -> Grid:
        """The position without the wrong marks."""
        return self._drawn.board.grid()

    @property
    def solved(self) -> bool:
        return is_solved(self._drawn.position) and not self._drawn.has_wrong_line

    def easy_lines(self) -> set[str]:
        """The easy techniques that give a line now."""
        offers = Offers(self._drawn.finder(easy(self._rules)), self._drawn.board, True)
        return {option.hardest.rule.code for option in offers.options}

    def only_way(self) -> tuple[str, set[int]] | None:
        """The technique without which no easy step gives a line now, if there is one, and its lines.

        At a stall, the cheapest step on offer counts as easy. Halfway through a deduction there is none.
        """
        board, rules = self._drawn.board, easy(self._rules)
        if self._unmade[True] or self._drawn.has_wrong_mark or is_solved(self._drawn.position):
            return None
        if not (offers := Offers(self._drawn.finder(rules), board, True)).options:
            cheapest = Offers(self._drawn.finder(self._rules), board, True, wanted=board.open).options
            if not cheapest:
                return None
            rules = up_to(self._rules, cheapest[0].hardest.cost)
            offers = Offers(self._drawn.finder(rules), board, True)
        if len(needed := {option.hardest.rule.code for option in offers.options}) != 1:
            return None
        # Whoever knows the general rule knows its special case, so that is no other way.
        code = needed.pop()
        others = rules.without(code, getattr(rules[code], "special_case_of", None) or code)
        if Offers(self._drawn.finder(others), board, True, wanted=board.open).options:
            return None
        return code, {edge for option in offers.options for edge in bits(option.step.lines)}

    def erase(self, edges: Sequence[int]) -> None:
        for edge in edges:
            self._drawn.erase(edge)
            self._unmade, self._last_cells, self._last_lines = [0, 0], self._geometry.touched(1 << edge), 0

    def mark(self, edges: Sequence[int], is_line: bool) -> Iterator[Judgement]:
        """Make a stroke. It is made at once, so its edges are judged in whichever order explains them."""
        for edge in edges:
            self._drawn.erase(edge)
        waiting = list(edges)
        while waiting:
            if carried := [edge for edge in waiting if self._unmade[is_line] >> edge & 1]:
                judged = self._latest._replace(edge=carried[0], continues=True, choice=None)
            elif not (is_line or self._survey) and (shut := self._drawn.board.shut & _mask(waiting)):
                judged = Judgement(bits(shut)[0], "deduced")
            else:
                judged = self._latest = self._next(waiting, is_line, len(waiting) == len(edges))
            self._drawn.put(judged.edge, "line" if is_line else "cross")
            self._unmade[is_line] &= ~(1 << judged.edge)
            waiting.remove(judged.edge)
            yield judged
        if edges:
            self._last_cells = self._geometry.touched(1 << edges[-1])
            self._last_lines = is_line * _mask(edges)

    def _next(self, waiting: list[int], is_line: bool, begins: bool) -> Judgement:
        drawn, board, geometry = self._drawn, self._drawn.board, self._geometry
        self._unmade = [0, 0]
        if self._survey:
            finder = drawn.finder(self._rules)
            offers, reasons = self._surveyed(finder, waiting, is_line)
            costs = _costs(reasons, waiting)
            judged = self._judged(
                min(costs, key=costs.__getitem__, default=waiting[0]), is_line, reasons, finder
            )
            return judged._replace(
                offered=tuple((hardest.rule.code, hardest.cost) for _, hardest in offers.options),
                choice=self._choice(offers, waiting, is_line, self._survey) if begins else None,
            )
        # The right marks come first; then the wrong one that is easiest to rule out. Overlooking a harder
        # technique is no lapse, and searching with those in vain is slow.
        right = _mask(edge for edge in waiting if drawn.allows(edge, is_line))
        left, hurried = right or _mask(waiting), self.patience <= 0
        finder = drawn.finder(self._rules if right and not hurried else easy(self._rules))
        offers = Offers(finder, board, is_line == bool(right), wanted=left)
        beside = left & geometry.around(board.ends) or left & geometry.around(board.required)
        edge = bits(offers.marks(offers.options[0].step) & left if offers.options else beside or left)[0]
        if not right and offers.options:
            return _by(edge, "wrong", offers.options[0].hardest, 1)
        judged = self._judged(edge, is_line, offers, None if hurried else finder)
        if judged.verdict == "leap" or (judged.cost or 0) > EASY:
            self.patience -= self._units - finder.budget.left
        if judged.verdict == "leap":
            # Every look-ahead has searched the whole board in vain, which a budget counts as a few rounds.
            self.patience -= 2 * geometry.cells.bit_count()
        return judged._replace(hurried=hurried)

    def _surveyed(self, finder: Finder, waiting: list[int], is_line: bool) -> tuple[Offers, Offers]:
        """What is on offer, which must not depend on the move made, and the offers that explain that move."""
        drawn, board = self._drawn, self._drawn.board
        near = self._cheapest_far < inf and Offers(drawn.finder(self._near_rules), board, is_line)
        if not near or all(option.hardest.cost >= self._cheapest_far for option in near.options):
            return (every := Offers(finder, board, is_line)), every
        is_explained = min(_costs(near, waiting).values(), default=inf) < self._cheapest_far
        if is_explained or not any(
            board.open >> edge & 1 and drawn.allows(edge, is_line) for edge in waiting
        ):
            return near, near
        return near, Offers(finder, board, is_line, wanted=_mask(waiting))

    def _judged(self, edge: int, is_line: bool, offers: Offers, finder: Finder | None) -> Judgement:
        """The `finder` looks for a longer proof of a mark that is not on offer."""
        drawn, board = self._drawn, self._drawn.board
        if not drawn.allows(edge, is_line):
            return Judgement(edge, "wrong")
        if not board.open >> edge & 1:
            return Judgement(edge, "deduced")
        if option := offers.easiest(edge):
            step, others = option.step, offers.techniques(edge) - {option.hardest.rule.code}
            self._unmade = [step.crosses, step.lines]
            return _by(edge, "deduced", option.hardest, 1)._replace(
                proof=lambda: deductions_of(board, offers.proof(step)),
                also=tuple(code for code in self._rules.codes if code in others),
            )
        if drawn.allows(edge, not is_line):
            return Judgement(edge, "unforced")
        if not (proof := finder and cheapest_proof(finder, board, edge, is_line, self._quick)):
            return Judgement(edge, "leap")
        last, hardest = proof[-1], max(proof, key=lambda step: step.cost)
        self._unmade = [last.crosses, last.lines]
        rests_on_a_line = any(step.reason.facts.lines & ~board.lines for step in proof)
        if (last.lines | last.crosses) >> edge & 1 and not rests_on_a_line:
            return _by(edge, "deduced", hardest, 1)
        return _by(edge, "leap", hardest, len(proof))

    def _choice(self, offers: Offers, stroke: list[int], is_line: bool, random: Random) -> Choice | None:
        board, near, drawn = self._drawn.board, self._last_cells, _mask(stroke)
        marks = [offers.marks(option.step) for option in offers.options]
        ages = self._ages[is_line] = aged(self._ages[is_line], marks)
        if not near:
            return None
        moment = Moment(board, near, self._last_lines, ages)
        seen = [
            Offer(board, step, hardest, near, random, moment, own)
            for (step, hardest), own in zip(offers.options, marks, strict=True)
        ]
        places = (
            place for edges in (1 << stroke[0], drawn) for place, own in enumerate(marks) if own & edges
        )
        made = [bool(own & drawn) for own in marks]
        return Choice("line" if is_line else "cross", seen, made, next(places, None))


def _mask(edges: Iterable[int]) -> int:
    return sum(1 << edge for edge in edges)


def _costs(offers: Offers, edges: list[int]) -> dict[int, int]:
    return {edge: option.hardest.cost for edge in edges if (option := offers.easiest(edge))}


def _by(edge: int, verdict: Literal["deduced", "leap", "wrong"], hardest: Step, steps: int) -> Judgement:
    return Judgement(edge, verdict, hardest.rule.code, hardest.cost, hardest.length, steps)
