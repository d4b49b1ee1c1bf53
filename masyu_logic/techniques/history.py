"""Finding, among rounds of marks made without reasons, the few steps that mattered."""

from collections.abc import Sequence

from ..board.position import Facts
from ..board.steps import Step
from .patterns.cases import PatternRule
from .rounds import Round


def support(
    history: Sequence[Round], needed: Facts, most: int | None = None, traced: dict[int, Step] | None = None
) -> list[Step]:
    """The steps, in order, that supply the needed facts and one another's premises.

    With `most`, the list is cut short as soon as it is longer than that. `traced` keeps each edge's step
    between calls, for a history whose rules mark no edge twice.
    """
    steps = []
    _, lines, crosses = needed
    for past in reversed(history):
        while wanted := lines & past.lines | crosses & past.crosses:
            edge = wanted & -wanted
            step = past.step or (traced and traced.get(edge)) or _lightest(past, edge, lines, crosses)
            if traced is not None and not past.step:
                traced[edge] = step
            steps.append(step)
            if most is not None and len(steps) > most:
                return steps
            facts = step.reason.facts
            lines, crosses = lines & ~step.lines | facts.lines, crosses & ~step.crosses | facts.crosses
    return steps[::-1]


def _lightest(past: Round, edge: int, lines: int, crosses: int) -> Step:
    """A step by the cheapest rule that gives the edge its needed mark."""
    no_pattern = not past.by_patterns & edge
    for rule in past.rules:
        if no_pattern and isinstance(rule, PatternRule):
            continue
        found = [s for s in rule.steps(past.board, edge) if (s.lines & lines | s.crosses & crosses) & edge]
        if found:
            return min(found, key=lambda step: past.board.burden(step.reason.facts))
    raise AssertionError("a rule made a mark that it cannot explain")
