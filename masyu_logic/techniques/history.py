"""Finding, among rounds of marks made without reasons, the few steps that mattered."""

from collections.abc import Sequence
from typing import TypeAlias

from ..board.position import Facts
from ..board.steps import Step
from .patterns.cases import PatternRule
from .rounds import Round

Traced: TypeAlias = dict[tuple[int, int], Step]


def support(
    history: Sequence[Round], needed: Facts, most: int | None = None, traced: Traced | None = None
) -> list[Step]:
    """The steps, in order, that supply the needed facts and one another's premises.

    With `most`, the list is cut short as soon as it is longer than that. `traced` keeps each mark's step
    between calls on one history.
    """
    steps, traced = [], {} if traced is None else traced
    _, lines, crosses = needed
    for past in reversed(history):
        while wanted := lines & past.lines | crosses & past.crosses:
            edge = wanted & -wanted
            mark = lines & past.lines & edge, crosses & past.crosses & edge
            step = past.step or traced.get(mark) or traced.setdefault(mark, _lightest(past, *mark))
            steps.append(step)
            if most is not None and len(steps) > most:
                return steps
            facts = step.reason.facts
            lines, crosses = lines & ~step.lines | facts.lines, crosses & ~step.crosses | facts.crosses
    return steps[::-1]


def _lightest(past: Round, line: int, cross: int) -> Step:
    """A step by the cheapest rule that makes a mark."""
    no_pattern = not past.by_patterns & (edge := line | cross)
    for rule in past.rules:
        if no_pattern and isinstance(rule, PatternRule):
            continue
        found = [step for step in rule.steps(past.board, edge) if step.lines & line or step.crosses & cross]
        if found:
            return min(found, key=lambda step: past.board.burden(step.reason.facts))
    raise AssertionError("a rule made a mark that it cannot explain")
