"""Turning a failed trial into a what-if, with just the steps that its contradiction needs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..board.position import Board, Facts
from ..board.steps import Clash, Reason, Refutation, Step
from ..board.weight import total_weight
from ..model.deduction import EASY
from ..model.message import Message
from ..techniques.choices import Assumption
from ..techniques.following import real_facts
from ..techniques.history import Traced, support
from ..techniques.rounds import UNLIMITED, Pass, Round, propagate
from ..techniques.rule import BoardRule
from ..techniques.runs import merge_runs
from ..techniques.supposing import LINK_COST, NestedWhatIf, WhatIf
from .clashes import plain_clashes
from .inference import Inference
from .trials import Trial

_CLASHES_COMPARED = 3
# The easy rules have so many rounds in which to make a wider step needless, before it is taken.
_PATIENCE = 4
# Looking for padding takes time that grows with the square of a chain's length.
_LONGEST_TRIMMED = 16


class Chain(NamedTuple):
    """Steps that end in a contradiction. Chains compare by weight."""

    weight: int
    steps: list[Step]
    clash: Clash


def traced(history: Sequence[Round], end: Board, clashes: list[Clash], most: int = UNLIMITED) -> Chain | None:
    """The lightest way to one of these contradictions; None if each takes more than `most` steps."""
    start, found, known = history[0].board if history else end, [], Traced()
    for clash in sorted(clashes, key=lambda one: _derived(start, one))[:_CLASHES_COMPARED]:
        if len(steps := support(history, clash.reason.facts, most, known)) <= most:
            found.append(
                Chain(total_weight(end.geometry, merge_runs(end.geometry, steps), clash), steps, clash)
            )
            most = len(steps) - 1
        if most < len(history):
            break
    return min(found, key=_weight, default=None)


def _weight(chain: Chain) -> int:
    return chain.weight


def _derived(start: Board, clash: Clash) -> int:
    """How many of a contradiction's facts need a step."""
    facts = clash.reason.facts
    return (facts.lines & ~start.lines).bit_count() + (facts.crosses & ~start.crosses).bit_count()


def chain_of(board: Board, failure: Trial, easy: Inference, most: int = UNLIMITED) -> Chain | None:
    """The chain of a failure, told with easy steps wherever that is lighter."""
    assumption, history, end, stage, _ = failure
    chain = traced(history, end, stage.clashes(end), most)
    if chain and stage is not easy:
        return min(chain, _eased(easy.start(board, *assumption[:2]), chain, easy) or chain, key=_weight)
    return chain


def _eased(start: Board, chain: Chain, easy: Inference) -> Chain | None:
    """All rules at once reach a mark soonest, often by colouring where a few local steps would do.

    So the trial is run again by the easy rules, with each of the chain's wider steps held back for a while.
    """
    wider, history, waited = [step for step in chain.steps if step.cost > EASY], list[Round](), 0

    def advance(now: Board) -> Round | None:
        nonlocal waited
        made = easy.advance(now)
        wider[:] = [step for step in wider if step.lines & ~now.lines or step.crosses & ~now.crosses]
        if made is None or not _holds(now, (wider[0] if wider else chain.clash).reason.facts):
            return made
        if (made.lines or made.crosses) and (waited := waited + 1) <= _PATIENCE:
            return made
        waited = 0
        return Round.of(now, wider[0].narrowed(~now.lines, ~now.crosses)) if wider else None

    end, ending = propagate(start, [Pass(advance)], None, history)
    if ending != "failed":
        return None
    return traced(history, end, plain_clashes(end) or [chain.clash], len(chain.steps) + 2 * _PATIENCE)


def _holds(board: Board, facts: Facts) -> bool:
    return not (facts.lines & ~board.lines or facts.crosses & ~board.crosses)


def trimmed(board: Board, assumption: Assumption, chain: Chain) -> Chain:
    """The chain without padding: it ends as soon as a rule is plainly broken, and no step can be left out."""
    start = board.supposing(assumption.lines, assumption.crosses, board)
    while True:
        retold = (_retold(start, steps, chain.clash) for steps in _variants(chain.steps))
        if not (lighter := next((one for one in retold if one and one.weight < chain.weight), None)):
            # Steps of one round were found side by side, so told in turn they may repeat a mark.
            return _retold(start, chain.steps, chain.clash) or chain
        chain = lighter


def _variants(steps: list[Step]) -> Iterator[list[Step]]:
    yield steps
    if len(steps) <= _LONGEST_TRIMMED:
        yield from (steps[:place] + steps[place + 1 :] for place in range(len(steps)))


def _retold(start: Board, steps: list[Step], clash: Clash) -> Chain | None:
    """The steps one by one, each with other premises if it has lost its own. None if nothing goes wrong."""
    now, told = start, list[Round]()
    for step in steps:
        if told and (sooner := plain_clashes(now)):
            return traced(told, now, sooner)
        if not _holds(now, step.reason.facts):
            marks = (step.lines | step.crosses) & now.open
            again = step.rule.steps(now, marks) if isinstance(step.rule, BoardRule) else ()
            if not (other := next(iter(again), None)):
                continue
            step = other
        if (step := step.narrowed(~now.lines, ~now.crosses)).lines | step.crosses:
            told.append(Round.of(now, step))
            now = now.supposing(step.lines, step.crosses, start.base or start)
    return traced(told, now, plain_clashes(now) or [clash] * _holds(now, clash.reason.facts))


def what_if(board: Board, assumption: Assumption, chain: Chain) -> Step:
    steps, clash = tuple(merge_runs(board.geometry, chain.steps)), chain.clash
    refutation = Refutation(assumption.lines, assumption.crosses, steps, clash)
    count = Message.of(f"WI.fails.{min(len(steps), 2)}", n=len(steps), reason=clash.reason.message)
    reason = Reason(
        real_facts(board, clash.reason.facts | Facts(assumption.pearl), steps),
        assumption.said(board, "WI", fails=count),
        refutation=refutation,
    )
    rule = NestedWhatIf() if any(step.is_what_if for step in steps) else WhatIf()
    step = Step(rule, assumption.focus, assumption.else_lines & board.open, assumption.else_crosses, reason)
    step.cost += LINK_COST * refutation.length
    return step
