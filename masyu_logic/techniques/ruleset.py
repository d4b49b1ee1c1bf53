"""Sets of rules, as values."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby

import attrs

from . import classic, connection, loops, pearls, sides
from .inference import Inference
from .rule import BoardRule, PlugIn, Reach, Rule
from .whatif import NestedWhatIf, WhatIf

ENTRY_POINT_GROUP = "masyu_logic.rules"

# Among rules of equal cost the earlier is tried first, so a special case comes before its general rule.
_CLASSIC: tuple[Rule, ...] = (
    classic.WhiteContinuation(), classic.BlackExtension(), classic.OneWay(), classic.WhiteParallel(),
    classic.BlackPerpendicular(), classic.WhiteBlocked(), classic.BlackBlocked(), classic.WhiteTurn(),
    classic.DeadEnd(), classic.WhiteTwo(), classic.BlackWhite(), loops.EarlyLoop(),
)  # fmt: skip
_BUILT_IN: tuple[Rule, ...] = (
    *_CLASSIC, pearls.WhiteThree(), pearls.WhiteNoTurn(), pearls.BlackGap(), pearls.BlackRefused(),
    loops.EarlyPearl(), pearls.BlackSide(), pearls.CornerWhite(), sides.PocketParity(),
    connection.CutOffRegion(), sides.InsideOutside(), loops.EarlyCorridor(), pearls.StrandedNeighbour(),
    sides.OppositeCorners(), connection.Bottleneck(), loops.CornerLoop(), connection.PocketJoin(),
    WhatIf(), NestedWhatIf(),
)  # fmt: skip
_PRECEDENCE = {rule.code: place for place, rule in enumerate(_BUILT_IN)}


def _ordered(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    by_code: dict[str, Rule] = {}
    for rule in rules:
        if not isinstance(rule, Rule):
            raise TypeError(f"expected an instance of a Rule subclass, not {rule!r}")
        code, name, cost = (getattr(rule, field, None) for field in ("code", "name", "cost"))
        if not (isinstance(code, str) and re.fullmatch("[A-Z0-9]{2}", code)):
            raise ValueError(f"{type(rule).__name__} needs a code of two capitals or digits, not {code!r}")
        if not (isinstance(name, str) and isinstance(cost, int) and cost > 0):
            raise ValueError(f"rule {code} needs a name, and a whole cost of 1 or more")
        if by_code.setdefault(code, rule) != rule:
            raise ValueError(f"two rules have the code {code}; take one out with without({code!r})")
    return tuple(sorted(by_code.values(), key=lambda r: (r.cost, _PRECEDENCE.get(r.code, -1), r.code)))


@attrs.frozen(repr=False)
class RuleSet:
    """An immutable set of rules. It iterates easiest first; ``"WC" in rules`` and ``rules["WC"]`` work."""

    _rules: tuple[Rule, ...] = attrs.field(default=(), converter=_ordered)

    @property
    def codes(self) -> tuple[str, ...]:
        """The rules' codes, easiest first."""
        return tuple(rule.code for rule in self._rules)

    def only(self, *codes: str) -> "RuleSet":
        """Just these of the set's rules."""
        return RuleSet(self[code] for code in codes)

    def without(self, *codes: str) -> "RuleSet":
        """The set less these rules, which then appear nowhere, not even inside a what-if."""
        for code in codes:
            if code not in self and code not in STANDARD:
                raise self._unknown(code)
        return RuleSet(rule for rule in self._rules if rule.code not in codes)

    def with_rules(self, *rules: Rule | str) -> "RuleSet":
        """The set plus these: rule objects, built-in codes, or the names of installed plug-ins."""
        return RuleSet([*self._rules, *(_named(rule) if isinstance(rule, str) else rule for rule in rules)])

    def __getitem__(self, code: str) -> Rule:
        for rule in self._rules:
            if rule.code == code:
                return rule
        raise self._unknown(code)

    def _unknown(self, code: object) -> ValueError:
        if not isinstance(code, str):
            return ValueError(f"give each technique's code as an argument of its own, not {code!r}")
        return ValueError(f"unknown technique {code!r}: this rule set has {', '.join(self.codes) or 'none'}")

    def __contains__(self, item: object) -> bool:
        return item in self.codes or item in self._rules

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)

    def __repr__(self) -> str:
        return f"<RuleSet {' '.join(self.codes)}>"


def _named(name: str) -> Rule:
    if name in _PRECEDENCE:
        return _BUILT_IN[_PRECEDENCE[name]]
    from importlib.metadata import entry_points

    installed = entry_points(group=ENTRY_POINT_GROUP)
    if name not in installed.names:
        known = ", ".join([*_PRECEDENCE, *sorted(installed.names)])
        raise ValueError(f"unknown technique {name!r}: the built-in and installed ones are {known}")
    try:
        found = installed[name].load()
        rule: Rule = found() if isinstance(found, type) else found
    except Exception as error:
        raise ValueError(f"the plug-in {name!r} could not be loaded: {error!r}") from error
    return rule


CLASSIC = RuleSet(_CLASSIC)
STANDARD = RuleSet(_BUILT_IN)


class Plan:
    """A rule set arranged for running."""

    def __init__(self, rules: RuleSet) -> None:
        self.what_if, self.nested = WhatIf() in rules, NestedWhatIf() in rules
        self.direct = tuple(
            rule if isinstance(rule, BoardRule) else PlugIn(rule)
            for rule in rules
            if not isinstance(rule, WhatIf | NestedWhatIf)
        )
        self.tiers = [tuple(tier) for _, tier in groupby(self.direct, key=lambda rule: rule.cost)]
        self.referee = Inference((), Reach.LOCAL)

    @cached_property
    def stages(self) -> list[Inference]:
        reaches = {Reach.LOCAL, *(rule.reach for rule in self.direct)}
        return [Inference(self.direct, reach) for reach in sorted(reaches)]


_cached_plan = lru_cache(maxsize=128)(Plan)


def plan(rules: RuleSet) -> Plan:
    if not isinstance(rules, RuleSet):
        raise TypeError(f"rules must be a RuleSet such as masyu_logic.STANDARD, not {rules!r}")
    return _cached_plan(rules)
