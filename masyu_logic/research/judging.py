"""A verdict on each move of a recorded solve."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from ..engine import Drawn, Moment, Offers, RuleSet, judge_move
from ..model.geometry import Geometry
from .logs import Move
from .offers import Offer, aged
from .policies import Policy, choice
from .tables import Row

# After a pause of more seconds than this, a line in the same direction is a new thought.
_LONGEST_PAUSE_IN_A_RUN = 2.0


def runs(geometry: Geometry, moves: Sequence[Move]) -> Iterator[list[Move]]:
    """The moves, with lines that were drawn one after another into a straight stretch kept together."""
    run, stretch = list(moves[:1]), 1 << moves[0].edge if moves else 0
    for last, move in pairwise(moves):
        bit = 1 << move.edge
        in_line = (last.edge < geometry.span) == (move.edge < geometry.span) and geometry.touched(
            bit
        ) & geometry.touched(stretch)
        paused = (
            None not in (last.time, move.time)
            and (move.time or 0) - (last.time or 0) > _LONGEST_PAUSE_IN_A_RUN
        )
        if not (last.action == move.action == "line" and in_line and not bit & stretch) or paused:
            yield run
            run, stretch = [], 0
        run.append(move)
        stretch |= bit
    if run:
        yield run


class Choice(NamedTuple):
    """What was on offer as a run began. `made` says which offers mark an edge of the run.

    Of those, `taken` is the place of the one that has the run's first edge, or else of the easiest.
    """

    action: str
    offers: list[Offer]
    made: list[bool]
    taken: int | None


class Judge:
    """Follows one solve, a run at a time. `choice` is the one that began the latest run, if one did."""

    def __init__(self, drawn: Drawn, rules: RuleSet, policies: Mapping[str, Policy], seed: int) -> None:
        self._drawn, self._rules, self._policies, self._random = drawn, rules, policies, Random(seed)
        self.choice: Choice | None = None
        self._last_cells = self._last_run = 0
        # For crosses and for lines, how long each edge has been on offer.
        self._ages: list[dict[int, int]] = [{}, {}]
        # The lines and crosses that the latest deduction has yet to make, and what was said of it.
        self._unmade, self._said = (0, 0), Row()

    def run(self, moves: list[Move]) -> list[Row]:
        """One row a move. A run is made at once, so its edges are judged in whichever order explains them."""
        self.choice = None
        for move in moves:
            self._drawn.erase(move.edge)
        rows: dict[int, Row] = {}
        waiting = list(moves)
        while waiting:
            move, row = self._next(waiting, starts_run=not rows)
            self._drawn.put(move.edge, move.mark)
            waiting.remove(move)
            rows[move.edge] = row
        self._last_cells = self._drawn.board.geometry.touched(1 << moves[-1].edge)
        self._last_run = sum(1 << move.edge for move in moves if move.action == "line")
        return [rows[move.edge] for move in moves]

    def _next(self, waiting: list[Move], starts_run: bool) -> tuple[Move, Row]:
        first = waiting[0]
        if first.mark is None:
            self._unmade = 0, 0
            return first, {"verdict": "erased", "continues": False}
        is_line = first.mark == "line"
        for move in waiting:
            if self._unmade[not is_line] >> move.edge & 1:
                self._unmade = self._unmade[0] & ~(1 << move.edge), self._unmade[1] & ~(1 << move.edge)
                return move, {**self._said, "continues": True}
        self._unmade = 0, 0
        offers = Offers(self._drawn.finder(self._rules), self._drawn.board, is_line)
        costs = {move: option.hardest.cost for move in waiting if (option := offers.easiest(move.edge))}
        move = min(costs, key=costs.__getitem__, default=first)
        self._said = self._verdict(move.edge, is_line, offers) | self._alternatives(offers)
        if starts_run:
            offered = (offers.marks(option.step) for option in offers.options)
            self._ages[is_line] = aged(self._ages[is_line], offered)
            self.choice = self._choice(offers, waiting) if self._last_cells else None
        predictions = self._predictions(self.choice) if starts_run and self.choice else {}
        return move, {**self._said, **predictions, "continues": False}

    def _verdict(self, edge: int, is_line: bool, offers: Offers) -> Row:
        verdict, last, hardest, steps, also = judge_move(self._drawn, self._rules, edge, is_line, offers)
        row: Row = {"verdict": verdict}
        if last is None or hardest is None:
            return row | {"cost": 0, "steps": 0} if verdict == "deduced" else row
        self._unmade = last.lines, last.crosses
        row |= {"technique": hardest.rule.code, "cost": hardest.cost, "chain_length": hardest.length}
        return row | {"steps": steps} | ({"also": " ".join(also)} if verdict == "deduced" else {})

    def _alternatives(self, offers: Offers) -> Row:
        hardest = [option.hardest for option in offers.options]
        codes = {step.rule.code for step in hardest}
        return {
            "on_offer": len(hardest),
            "offered": " ".join(code for code in self._rules.codes if code in codes),
            "easiest_cost": min((step.cost for step in hardest), default=None),
        }

    def _choice(self, offers: Offers, run: list[Move]) -> Choice:
        board, near, is_line = self._drawn.board, self._last_cells, run[0].mark == "line"
        moment = Moment(board, near, self._last_run, self._ages[is_line])
        marks, drawn = [offers.marks(option.step) for option in offers.options], sum(1 << m.edge for m in run)
        seen = [
            Offer(board, step, hardest, near, self._random, moment, own)
            for (step, hardest), own in zip(offers.options, marks, strict=True)
        ]
        places = (
            place for edges in (1 << run[0].edge, drawn) for place, own in enumerate(marks) if own & edges
        )
        made = [bool(own & drawn) for own in marks]
        return Choice("line" if is_line else "cross", seen, made, next(places, None))

    def _predictions(self, met: Choice) -> Row:
        return {
            f"predicted_{name}": bool(met.offers) and met.made[choice(policy, met.offers)]
            for name, policy in self._policies.items()
        }
