"""What a rating measures, and how that becomes one number."""

import math
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any

import attrs

from ..model.stored import Stored
from ..techniques.ruleset import COSTS, STANDARD, RuleSet
from ..techniques.supposing import LINK_COST
from .levels import CEILINGS, LEVELS, level_of

# Raise it when any change to the rules, the costs or the formula moves a score or a generated puzzle.
SCALE = 3

# Opposite Corners is tried before a what-if, but people find it no sooner than a short one.
WEIGHTS: Mapping[str, float] = MappingProxyType(
    {**COSTS, "OC": 26, "link": LINK_COST, "level": 0, "hardest": 0, "effort": 110, "narrow": 0}
)

# The work of a very small, very easy puzzle. It sets where the scale starts.
BASE_WORK = 10
# The defaults of scale 1, and the effort that earned half of that term's points. The first edition has these.
SCALE_1_TERMS = {"level": 200, "hardest": 120, "effort": 110, "narrow": 20}
_SCALE_1_COSTS = {"IO": 13, "OC": 16, "BN": 17, "CL": 18, "PJ": 18}
_SCALE_1_HALF_EFFORT = 300
_SCALE_2_COSTS = {"OC": 18}
# An expert's cost above the hard level that earns half of the `hardest` term.
_HALF_EXCESS = 20


def checked(weights: Mapping[str, float], own: Mapping[str, float]) -> dict[str, float]:
    """The full table: the defaults, then the plug-ins' `own` costs, then the caller's weights."""
    table = {**WEIGHTS, **own}
    for key, value in weights.items():
        if key not in table and not (isinstance(key, str) and len(key) == 2 and key == key.upper()):
            raise ValueError(f"unknown weight {key!r}: the table has {', '.join(table)}")
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1e12:
            raise ValueError(f"the weight {key!r} must be a number from 0 to 1e12, not {value!r}")
    return table | dict(weights)


def plug_in_costs(rules: RuleSet) -> dict[str, float]:
    """A plug-in weighs what it costs. A built-in rule has its own weight."""
    return {rule.code: rule.cost for rule in rules if rule not in STANDARD}


def _lengths(values: Iterable[int]) -> tuple[int, ...]:
    return tuple(values)


@attrs.frozen
class Parts(Stored):
    """The measures behind a score. None of them depends on the weights.

    Attributes:
        hardest: The code of the hardest step.
        hardest_cost: That step's cost.
        effort: The sum of the steps' costs. Only steps that some line rests on are counted, here and below.
        effort_per_cell: The same, divided by the board's area.
        mean_on_offer: How many moves of the easiest kind were on offer, on average. A what-if counts as one.
        chains: The length of each what-if, in order, inner steps included.
        techniques: The number of steps by each technique.
        waves: The number of waves by each technique; they share a wave as they share its steps. None on
            scale 1.
        nested: The lengths of those what-ifs that are nested ones. None before scale 3.
    """

    hardest: str
    hardest_cost: int
    effort: int
    effort_per_cell: float
    mean_on_offer: float
    chains: tuple[int, ...] = attrs.field(converter=_lengths)
    techniques: Mapping[str, int] = attrs.field(hash=False)
    waves: Mapping[str, float] | None = attrs.field(default=None, hash=False)
    nested: tuple[int, ...] | None = attrs.field(default=None, converter=attrs.converters.optional(_lengths))

    @property
    def steps(self) -> int:
        """The number of steps."""
        return sum(self.techniques.values())

    def _table(self, weights: Mapping[str, float]) -> dict[str, float]:
        """The defaults are those of the scale on which the parts were measured."""
        own = (
            SCALE_1_TERMS | _SCALE_1_COSTS
            if self.waves is None
            else _SCALE_2_COSTS
            if self.nested is None
            else {}
        )
        return checked({} if weights is WEIGHTS else weights, own)

    def work(self, weights: Mapping[str, float] = WEIGHTS) -> dict[str, float]:
        """For each technique, the sum over its waves of their weight squared."""
        table, waves = self._table(weights), self.waves or {}
        work = {code: count * table.get(code, 0) ** 2 for code, count in waves.items()}
        for code, lengths in chains_by_code(self).items():
            work[code] = math.fsum((table[code] + table["link"] * length) ** 2 for length in lengths)
        return work

    def points(self, weights: Mapping[str, float] = WEIGHTS) -> dict[str, float]:
        """The score's four terms: ``level``, ``hardest``, ``effort`` and ``narrow``.

        By default only ``effort``, the logarithm of the work, has any weight.
        A plug-in that the table does not name counts for no effort here; :func:`rate` adds its own cost.
        """
        table = self._table(weights)
        level = level_of(self.hardest_cost)
        rank = LEVELS.index(level)
        floor = CEILINGS[LEVELS[rank - 1]] if rank else 0
        excess = self.hardest_cost - floor
        height = excess / (CEILINGS[level] - floor) if level in CEILINGS else excess / (excess + _HALF_EXCESS)
        if self.waves is None:
            prices = [table.get(code, 0) * count for code, count in self.techniques.items()]
            total = math.fsum([*prices, table["link"] * sum(self.chains)])
            effort = total / (total + _SCALE_1_HALF_EFFORT)
        else:
            # Rounded, since the last digit of a logarithm differs between platforms.
            effort = round(math.log1p(math.fsum(self.work(table).values()) / BASE_WORK), 9)
        return {
            "level": table["level"] * rank,
            "hardest": table["hardest"] * height,
            "effort": table["effort"] * effort,
            "narrow": table["narrow"] / self.mean_on_offer,
        }

    def score(self, weights: Mapping[str, float] = WEIGHTS) -> int:
        """The score under a weight table, with no need to solve again."""
        return math.floor(math.fsum(self.points(weights).values()))

    def to_dict(self) -> dict[str, Any]:
        """The parts as JSON data."""
        data = attrs.asdict(self, recurse=False)
        data |= {"steps": self.steps, "chains": list(self.chains), "techniques": dict(self.techniques)}
        waves, nested = data.pop("waves"), data.pop("nested")
        data |= {} if waves is None else {"waves": dict(waves)}
        return data if nested is None else data | {"nested": list(nested)}


def chains_by_code(parts: Parts) -> dict[str, list[int]]:
    """The lengths of the simple and of the nested what-ifs."""
    simple, nested = sorted(parts.chains), parts.nested
    if nested is None:
        # Earlier scales did not record them, and scored the longest as the nested ones.
        nested = tuple(simple[parts.techniques.get("WI", 0) :])
    for length in nested:
        simple.remove(length)
    return {code: own for code, own in (("WI", simple), ("NW", sorted(nested))) if own}
