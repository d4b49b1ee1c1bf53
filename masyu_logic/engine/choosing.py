"""Choosing among the deductions on offer by a policy, and a whole solve that is taken that way."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple, TypeAlias

from ..board.budget import Budget
from ..board.position import Board
from ..board.steps import Step
from ..model.deduction import Deduction
from ..model.errors import BudgetExceeded
from ..model.geometry import bits
from ..model.grid import Grid, pack
from ..model.places import Cell, Edge
from ..model.reports import WalkStatus
from ..techniques.ruleset import RuleSet, direct
from .features import Features, Moment, last_cells
from .finder import Finder, distance, distinct
from .walkthroughs import as_hinted, on_offer, status, walk


class Offer:
    """A deduction on offer, as a policy sees it.

    Attributes:
        technique: Its code.
        cost: How hard it is.
        distance: How far it is from the last move, as :func:`~masyu_logic.hint` measures it.
        chance: A number from 0 to 1, drawn from the seed.
    """

    __slots__ = (
        "_board",
        "_features",
        "_marks",
        "_moment",
        "_step",
        "chance",
        "cost",
        "distance",
        "technique",
    )

    def __init__(
        self,
        board: Board,
        step: Step,
        hardest: Step,
        near: int,
        random: Random,
        moment: Moment | None = None,
        marks: int = 0,
    ) -> None:
        self._board, self._step, self._moment = board, step, moment or Moment(board, near)
        self._marks = marks or step.lines or step.crosses
        self._features: Features | None = None
        self.technique, self.cost = hardest.rule.code, hardest.cost
        self.distance, self.chance = distance(board, step, near), random.random()

    @property
    def focus(self) -> Cell:
        """The cell to look at."""
        return self._board.geometry.cell(self._step.focus)

    @property
    def lines(self) -> tuple[Edge, ...]:
        """The lines it draws."""
        return self._board.geometry.edges_in(self._step.lines)

    @property
    def crosses(self) -> tuple[Edge, ...]:
        """The edges it rules out."""
        return self._board.geometry.edges_in(self._step.crosses)

    @property
    def features(self) -> Features:
        """A named tuple of the columns of :func:`choices` from ``cost`` to ``age``."""
        if self._features is None:
            self._features = self._moment.features(self._step, self.cost, self._marks)
        return self._features

    def __repr__(self) -> str:
        return f"<Offer {self.technique} at {self.focus}, cost {self.cost}, distance {self.distance}>"


def aged(ages: dict[int, int], offered: Iterable[int]) -> dict[int, int]:
    """For each edge of these masks, at how many choices in a row it was on offer before this one."""
    return {edge: ages.get(edge, -1) + 1 for marks in offered for edge in bits(marks)}


Policy: TypeAlias = Callable[[Offer], Any]


def choice(policy: Policy, offers: list[Offer]) -> int:
    """The place of the offer that the policy takes; of equals, the first."""
    return min(range(len(offers)), key=lambda place: policy(offers[place]))


class Taken(NamedTuple):
    """A step of a solve, how many were on offer, the cost of the easiest, and its way from the last."""

    step: Deduction
    on_offer: int | None
    easiest_cost: int
    distance: int | None


def solve_by(
    grid: Grid, rules: RuleSet, policy: Policy | None, random: Random, budget: Budget
) -> tuple[list[Taken], WalkStatus]:
    """The solve in which the policy chooses each step. With no policy, they are the steps of `solve`."""
    finder = Finder.at(pack(grid), rules, budget)
    plain = Finder(direct(rules), finder.oracle, budget)
    # Counting has a budget of its own, so that it cannot change how far the solve gets.
    counting = Finder(rules, finder.oracle, budget.renewed())
    taken, ages, end = list[Taken](), dict[int, int](), Board.of(grid)

    def take(board: Board, last: Step | None) -> list[Step]:
        nonlocal ages
        steps, near = distinct(on_offer(plain, board)), 1 << last.focus if last else 0
        count: int | None = len(steps)
        chosen = [] if policy else as_hinted(finder, board, last)
        if not steps:
            if not (steps := list(filter(None, [finder.what_if(board)])) if policy else chosen):
                return []
            count = counting.count_what_ifs(board)
        if policy:
            budget.spend(1)
            ages = aged(ages, (one.lines | one.crosses for one in steps))
            moment = Moment(board, last_cells(board, last.lines | last.crosses) if last else 0, ages=ages)
            chosen = [steps[choice(policy, [Offer(board, one, one, near, random, moment) for one in steps])]]
        far = distance(board, chosen[0], near) if near else None
        taken.append(Taken(chosen[0].deduction(board.geometry), count, min(one.cost for one in steps), far))
        return chosen

    try:
        for turn in walk(end, take, finder.is_over):
            end = turn.after
        return taken, status(finder.oracle, end)
    except BudgetExceeded:
        return taken, "stuck"
