"""Sets of rules, as values."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType, ModuleType

import attrs

from ..model.deduction import EASY
from . import classic, closing, connection, either_way, fences, loops, pearls, sealing, sides, supposing
from .rule import Rule

ENTRY_POINT_GROUP = "masyu_logic.rules"


def _defined_in(family: ModuleType) -> list[Rule]:
    """One of each rule class that a module defines, in the order written."""
    classes = [
        value for value in vars(family).values() if isinstance(value, type) and issubclass(value, Rule)
    ]
    return [kind() for kind in classes if kind.__module__ == family.__name__ and "code" in vars(kind)]


# Among rules of equal cost the earlier is tried first, so a special case is written before its general rule.
_FAMILIES = (classic, pearls, sides, loops, closing, connection, sealing, either_way, fences, supposing)
_BUILT_IN = tuple(rule for family in _FAMILIES for rule in _defined_in(family))
_PRECEDENCE = {rule.code: place for place, rule in enumerate(_BUILT_IN)}
# The codes of release 1.0. Any other may be a plug-in's, which then takes the built-in technique's place.
RESERVED_CODES = frozenset({
    "BB", "BE", "BG", "BN", "BP", "BR", "BS", "BW", "CL", "CR", "CW", "DE", "EC", "EL", "EP",
    "IO", "NW", "OC", "OW", "PJ", "PP", "SN", "W2", "W3", "WB", "WC", "WI", "WN", "WP", "WT",
})  # fmt: skip


def gives_way(rule: Rule) -> bool:
    """Whether this is a built-in rule whose code a plug-in may take."""
    return rule.code not in RESERVED_CODES and rule in _BUILT_IN


def _place(rule: Rule) -> tuple[int, int, str]:
    """A new built-in technique must not move the plug-in that has its code."""
    is_ranked = rule.code in RESERVED_CODES or gives_way(rule)
    return rule.cost, _PRECEDENCE[rule.code] if is_ranked else -1, rule.code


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
        held = by_code.setdefault(code, rule)
        if gives_way(held):
            by_code[code] = rule
        elif held != rule and not gives_way(rule):
            raise ValueError(f"two rules have the code {code}; take one out with without({code!r})")
    return tuple(sorted(by_code.values(), key=_place))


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
        """The set plus these: rule objects, built-in codes, or the names of installed plug-ins.

        A rule of your own replaces a built-in one with the same code, unless release 1.0 had that code.
        """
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
    if name in RESERVED_CODES:
        return _BUILT_IN[_PRECEDENCE[name]]
    from importlib.metadata import entry_points

    installed = entry_points(group=ENTRY_POINT_GROUP)
    if name not in installed.names:
        if name in _PRECEDENCE:
            return _BUILT_IN[_PRECEDENCE[name]]
        known = ", ".join([*_PRECEDENCE, *sorted(installed.names)])
        raise ValueError(f"unknown technique {name!r}: the built-in and installed ones are {known}")
    try:
        found = installed[name].load()
        rule: Rule = found() if isinstance(found, type) else found
    except Exception as error:
        raise ValueError(f"the plug-in {name!r} could not be loaded: {error!r}") from error
    return rule


CLASSIC = RuleSet([*_defined_in(classic), loops.EarlyLoop()])
STANDARD = RuleSet(_BUILT_IN)
RULE_SETS: Mapping[str, RuleSet] = MappingProxyType({"standard": STANDARD, "classic": CLASSIC})
COSTS: Mapping[str, int] = MappingProxyType({rule.code: rule.cost for rule in STANDARD})


def check_rule_set(rules: RuleSet) -> None:
    if not isinstance(rules, RuleSet):
        raise TypeError(f"rules must be a RuleSet such as masyu_logic.STANDARD, not {rules!r}")


@lru_cache(maxsize=256)
def up_to(rules: RuleSet, cost: int) -> RuleSet:
    return RuleSet(rule for rule in rules if rule.cost <= cost)


def easy(rules: RuleSet) -> RuleSet:
    return up_to(rules, EASY)


def direct(rules: RuleSet) -> RuleSet:
    """The set without its what-ifs."""
    return RuleSet(rule for rule in rules if not isinstance(rule, supposing.Supposing))
