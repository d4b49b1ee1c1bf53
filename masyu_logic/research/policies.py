"""Orders of solving."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, TypeAlias

from .models import ChoiceModel
from .offers import Offer

Policy: TypeAlias = Callable[[Offer], Any]


def easiest(offer: Offer) -> tuple[int, int]:
    return offer.cost, offer.distance


def nearest(offer: Offer) -> tuple[int, int]:
    return offer.distance, offer.cost


def random(offer: Offer) -> float:
    return offer.chance


POLICIES: Mapping[str, Policy] = MappingProxyType({"easiest": easiest, "nearest": nearest, "random": random})


def policy_named(policy: str | Policy) -> tuple[str, Policy]:
    if policy == "likely":
        return "likely", ChoiceModel.shipped()
    if callable(policy):
        return getattr(policy, "__name__", type(policy).__name__), policy
    if policy not in POLICIES:
        raise ValueError(
            f"unknown policy {policy!r}: choose {', '.join(POLICIES)} or likely, or pass a function"
        )
    return policy, POLICIES[policy]


def choice(policy: Policy, offers: list[Offer]) -> int:
    """The place of the offer that the policy takes; of equals, the first."""
    return min(range(len(offers)), key=lambda place: policy(offers[place]))
