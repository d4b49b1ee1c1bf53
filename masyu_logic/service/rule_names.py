"""The names of rules as people type them, read in one way for the command line and the service."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import masyu_logic as ml


def split(values: str | Iterable[str]) -> list[str]:
    """Names that may be given one by one, or joined by commas or spaces."""
    return (values if isinstance(values, str) else " ".join(values)).replace(",", " ").split()


def code(name: str) -> str:
    return name.strip().upper()


def codes(values: Iterable[str]) -> list[str]:
    return [code(name) for name in split(values)]


def is_built_in(name: str) -> bool:
    return name.lower() in ml.RULE_SETS or code(name) in ml.STANDARD


def rule_set(
    names: Iterable[str], without: Iterable[str], plug_ins: Mapping[str, Sequence[ml.Rule]]
) -> ml.RuleSet:
    """The rules that names of sets, names of plug-ins and codes stand for, less the codes in `without`.

    It loads nothing: a plug-in can be named only if the caller has loaded it.
    """
    by_code = {rule.code: rule for rule in chain(ml.STANDARD, *plug_ins.values())}

    def with_code(name: str) -> ml.Rule:
        if code(name) not in by_code:
            raise ValueError(f"unknown technique {name!r:.40}: the codes are {', '.join(by_code)}")
        return by_code[code(name)]

    unwanted = {with_code(name).code for name in split(without)}
    named = (ml.RULE_SETS.get(name.lower()) or plug_ins.get(name) or [with_code(name)] for name in names)
    return ml.RuleSet(rule for rules in named for rule in rules if rule.code not in unwanted)
