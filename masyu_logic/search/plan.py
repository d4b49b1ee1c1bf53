"""A rule set arranged for running."""

from functools import cached_property, lru_cache
from itertools import groupby

from ..model.deduction import EASY
from ..techniques.patterns.cases import PatternRule, Patterns
from ..techniques.rule import BoardRule, PlugIn, Reach
from ..techniques.ruleset import RuleSet, check_rule_set, direct
from ..techniques.supposing import NestedWhatIf, WhatIf
from .inference import Inference


class Plan:
    """`tiers` are the direct rules by equal cost, and `stages` the same rules by growing reach."""

    def __init__(self, rules: RuleSet) -> None:
        self.what_if, self.nested = WhatIf() in rules, NestedWhatIf() in rules
        self.direct = tuple(
            rule.among(rules) if isinstance(rule, BoardRule) else PlugIn(rule) for rule in direct(rules)
        )
        self.tiers = [tuple(tier) for _, tier in groupby(self.direct, key=lambda rule: rule.cost)]
        self.referee = Inference(())

    @cached_property
    def first_patterns(self) -> Patterns | None:
        """The cheapest tier as one, if it is all patterns. It makes nearly every step of a solve."""
        tier = self.tiers[0] if self.tiers else ()
        patterns = [rule for rule in tier if isinstance(rule, PatternRule)]
        return Patterns(patterns) if patterns and len(patterns) == len(tier) else None

    @cached_property
    def stages(self) -> list[Inference]:
        reaches = {Reach.LOCAL, *(rule.reach for rule in self.direct)}
        return [Inference(rule for rule in self.direct if rule.reach <= reach) for reach in sorted(reaches)]

    @cached_property
    def easy(self) -> Inference:
        return Inference(rule for rule in self.direct if rule.cost <= EASY and rule.reach < Reach.LOOKAHEAD)

    @cached_property
    def links(self) -> list[Inference]:
        """The rules of a what-if's chain: the easy ones, then all but colouring, then all.

        A chain holds no look-ahead technique: each of those is a small supposition of its own.
        """
        every = tuple(rule for rule in self.direct if rule.reach < Reach.LOOKAHEAD)
        kinds = dict.fromkeys([self.easy.rules, tuple(rule for rule in every if not rule.walks), every])
        return [self.easy, *map(Inference, list(kinds)[1:])]

    @cached_property
    def last_links(self) -> Inference | None:
        """Those rules, and the look-aheads that a chain may hold where nothing else works."""
        last = [rule for rule in self.direct if rule.last_link]
        return Inference([*self.links[-1].rules, *last]) if last else None


_cached_plan = lru_cache(maxsize=128)(Plan)


def plan(rules: RuleSet) -> Plan:
    check_rule_set(rules)
    return _cached_plan(rules)
