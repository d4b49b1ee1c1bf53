"""Finding a clear, real position for each technique."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import masyu_logic as ml

_SMALLEST, _FOR_EACH_RULE = 160, 8
_CLEAR_CHAIN, _CLEAR_ROUTE = 3, 6
# A further form of a technique is shown only if it is nearly as clear as the first.
_MOST_FORMS, _CLUTTER_ALLOWED = 3, 70


class Example(NamedTuple):
    number: int
    grid: ml.Grid
    step: ml.Deduction


@cache
def examples() -> dict[str, list[Example]]:
    """For each technique's code, the clearest example of each of its wordings."""
    by_size = sorted(ml.catalogue(), key=lambda entry: entry.grid.width * entry.grid.height)
    chosen = {entry.number: entry for entry in by_size[:_SMALLEST]}
    for rule in ml.STANDARD:
        users = [entry for entry in by_size if rule.code in entry.rating.parts.techniques]
        chosen |= {entry.number: entry for entry in users[:_FOR_EACH_RULE]}
    played = list(_played(chosen.values(), ml.STANDARD))
    found = defaultdict(list)
    for example in played:
        found[example.step.technique].append(example)
    # With every technique to hand, nesting is needed only where the chain is too long to learn from.
    plain = ml.RuleSet(rule for rule in ml.CLASSIC if rule.cost <= ml.CLASSIC["EL"].cost)
    nested = _played(by_size[:_SMALLEST], plain.with_rules("WI", "NW"))
    found["NW"] += (example for example in nested if example.step.technique == "NW")
    return {rule.code: _clearest(found[rule.code] or _on_offer(rule, played)) for rule in ml.STANDARD}


def _played(entries: Iterable[ml.CatalogueEntry], rules: ml.RuleSet) -> Iterator[Example]:
    for entry in entries:
        grid = entry.grid
        for step in ml.solve(grid, rules).steps:
            yield Example(entry.number, grid, step)
            grid = step.apply(grid)


def _on_offer(rule: ml.Rule, played: list[Example]) -> list[Example]:
    """Positions where a rule applies, for one that is never the easiest move."""
    found = [Example(number, grid, step) for number, grid, _ in played for step in rule.deductions(grid)]
    if not found:
        raise LookupError(f"no position in the catalogue shows {rule.code} ({rule.name})")
    return found


def _clearest(candidates: list[Example]) -> list[Example]:
    forms: dict[str, Example] = {}
    for example in sorted(candidates, key=_clutter):
        forms.setdefault(example.step.message.key, example)
    first, *others = forms.values()
    # What-ifs differ only in what they suppose, and each is long.
    if first.step.chain:
        return [first]
    clear = [first, *(other for other in others if _clutter(other) <= _clutter(first) + _CLUTTER_ALLOWED)]
    # The plain form, whose key is the code alone, comes before its variants.
    return sorted(clear[:_MOST_FORMS], key=lambda example: "." in example.step.message.key)


def _clutter(example: Example) -> float:
    _, grid, step = example
    facts = len(step.because.pearls + step.because.lines + step.because.crosses)
    clutter = grid.width * grid.height + 2 * facts + len(grid.lines + grid.crosses) / 3
    if step.route:
        clutter += 4 * abs(len(step.route) - _CLEAR_ROUTE)
    if step.contradiction:
        clutter += 10 * abs(_links(step) - _CLEAR_CHAIN) + 2 * sum(link.cost for link in step.chain)
        clutter += 10 * len(step.contradiction.route + step.contradiction.region)
    return clutter


def _links(step: ml.Deduction) -> int:
    return sum(1 + _links(link) for link in step.chain)
