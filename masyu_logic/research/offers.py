"""A deduction on offer, as a policy sees it."""

from collections.abc import Iterable
from random import Random

from ..engine import Board, Features, Moment, Step, distance
from ..model.geometry import bits
from ..model.places import Cell, Edge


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
