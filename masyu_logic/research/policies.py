"""Orders of solving."""

from collections.abc import Callable, Mapping
from random import Random
from types import MappingProxyType
from typing import Any, TypeAlias

from ..engine import Board, Step, distance
from ..model.places import Cell, Edge


class Offer:
    """A deduction on offer, as a policy sees it.

    Attributes:
        technique: Its code.
        cost: How hard it is.
        distance: How far it is from the last move, as :func:`~masyu_logic.hint` measures it.
        chance: A number from 0 to 1, drawn from the seed.
    """

    __slots__ = ("_board", "_step", "chance", "cost", "distance", "technique")

    def __init__(self, board: Board, step: Step, hardest: Step, near: int, random: Random) -> None:
        self._board, self._step = board, step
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

    def __repr__(self) -> str:
        return f"<Offer {self.technique} at {self.focus}, cost {self.cost}, distance {self.distance}>"


Policy: TypeAlias = Callable[[Offer], Any]


def easiest(offer: Offer) -> tuple[int, int]:
    return offer.cost, offer.distance


def nearest(offer: Offer) -> tuple[int, int]:
    return offer.distance, offer.cost


def random(offer: Offer) -> float:
    return offer.chance


POLICIES: Mapping[str, Policy] = MappingProxyType({"easiest": easiest, "nearest": nearest, "random": random})


def policy_named(policy: str | Policy) -> tuple[str, Policy]:
    if callable(policy):
        return getattr(policy, "__name__", type(policy).__name__), policy
    if policy not in POLICIES:
        raise ValueError(f"unknown policy {policy!r}: choose {', '.join(POLICIES)}, or pass a function")
    return policy, POLICIES[policy]


def choice(policy: Policy, offers: list[Offer]) -> int:
    """The place of the offer that the policy takes; of equals, the first."""
    return min(range(len(offers)), key=lambda place: policy(offers[place]))
