"""How much a reader must take in: the one measure by which reasons are compared.

A step's cost says how hard it is to find, and sets levels and scores. Its weight says how hard it is to
follow. A One Way weighs about 14, a small pocket 40, a colouring walk 60 or more, and a fence 200 or so.
"""

from collections.abc import Iterable

from ..model.deduction import EASY
from ..model.geometry import Geometry
from .steps import Clash, Reason, Step, Technique

# To read any step, and to hold a supposition in mind.
READING, SUPPOSING = 10, 20
# The least that an easy step weighs, and that a wider one adds to that.
LIGHTEST, WIDER = 13, 22
_WALK = 12
# A fence has to be taken in all at once, which is harder than following a what-if of many easy steps.
_FENCE = 100
# A path is one fact, but it takes a moment to trace each so many of its edges.
_TRACED = 6


def least_weight(rule: Technique) -> int:
    return READING + (rule.cost if rule.cost <= EASY else 2 * rule.cost)


def weight(geometry: Geometry, step: Step) -> int:
    """The kind of the step, the facts that it cites, and how far its chain strays from the supposition."""
    reason = step.reason
    if not (refutation := reason.refutation):
        return least_weight(step.rule) + _grounds(geometry, reason)
    places = [refutation.clash.focus, *(link.focus for link in refutation.chain)]
    stray = max(geometry.distance(step.focus, place) for place in places)
    return SUPPOSING + total_weight(geometry, refutation.chain, refutation.clash) + stray


def total_weight(geometry: Geometry, steps: Iterable[Step], clash: Clash | None = None) -> int:
    total = sum(weight(geometry, step) for step in steps)
    if clash:
        # A contradiction about colours or regions is a wider step in itself.
        reason = clash.reason
        total += _grounds(geometry, reason) + (READING + WIDER) * bool(reason.route or reason.region)
    return total


def paths_in(geometry: Geometry, lines: int) -> int:
    visited, full, _ = geometry.degrees(lines)
    return ((visited ^ full).bit_count() + 1) // 2 or int(bool(lines))


def _grounds(geometry: Geometry, reason: Reason) -> int:
    pearls, lines, crosses = reason.facts
    total = (
        pearls.bit_count() + crosses.bit_count() + paths_in(geometry, lines) + lines.bit_count() // _TRACED
    )
    if reason.route:
        total += _WALK + 2 * len(reason.route)
    if reason.supposed:
        total += (reason.supposed[0] | reason.supposed[1]).bit_count()
    if reason.supposed and reason.route:
        # Colours under a supposition come with a fence, every edge of which has to be checked.
        total += _FENCE + lines.bit_count() // 2
    return total + reason.region.bit_count() // 2
