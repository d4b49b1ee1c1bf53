"""Orders of solving."""

from collections.abc import Mapping
from types import MappingProxyType

from ..engine import Offer, Policy
from .models import ChoiceModel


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
