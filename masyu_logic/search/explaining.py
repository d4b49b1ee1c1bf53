"""Turning a failed trial into a what-if, with just the steps that its contradiction needs."""

from ..board.position import Board, Facts
from ..board.steps import Clash, Reason, Refutation, Step
from ..model.message import Message
from ..techniques.choices import Assumption
from ..techniques.following import real_facts
from ..techniques.history import support
from ..techniques.rounds import UNLIMITED, Round
from ..techniques.rule import Rule
from ..techniques.runs import merge_runs
from ..techniques.supposing import LINK_COST
from .clashes import plain_clashes
from .trials import Trial

# Retelling and merging runs seldom save more steps than this, so a longer trace is given up.
_SAVED_BY_RETELLING = 1
_CLASHES_COMPARED = 4


def explain(board: Board, failure: Trial, rule: Rule, longest: int = UNLIMITED) -> Step | None:
    """The what-if; None if it is plainly longer than `longest`."""
    assumption, history, end, inference, _ = failure
    clash, traced, most = None, list[Step](), longest + _SAVED_BY_RETELLING
    start = history[0].board if history else end
    for other in sorted(inference.clashes(end), key=lambda one: _derived(start, one))[:_CLASHES_COMPARED]:
        steps = support(history, other.reason.facts, most)
        if len(steps) <= most:
            clash, traced, most = other, steps, len(steps) - 1
        if most < len(history):
            break
    if clash is None:
        return None
    if len(traced) > len(history):
        traced, clash = _retold(board, assumption, traced, clash)
    chain = tuple(merge_runs(board.geometry, traced))
    refutation = Refutation(assumption.lines, assumption.crosses, chain, clash)
    count = Message.of(f"WI.fails.{min(len(chain), 2)}", n=len(chain), reason=clash.reason.message)
    reason = Reason(
        real_facts(board, clash.reason.facts | Facts(assumption.pearl), chain),
        assumption.said(board, "WI", fails=count),
        refutation=refutation,
    )
    step = Step(rule, assumption.focus, assumption.else_lines & board.open, assumption.else_crosses, reason)
    step.cost += LINK_COST * refutation.length
    return step


def _derived(start: Board, clash: Clash) -> int:
    """How many of a contradiction's facts need a step."""
    facts = clash.reason.facts
    return (facts.lines & ~start.lines).bit_count() + (facts.crosses & ~start.crosses).bit_count()


def _retold(
    board: Board, assumption: Assumption, steps: list[Step], clash: Clash
) -> tuple[list[Step], Clash]:
    """Steps of one round were found side by side. Told one by one, they may hit trouble sooner."""
    told: list[Round] = []
    now = board.supposing(assumption.lines, assumption.crosses, board)
    for step in steps:
        if told and (sooner := plain_clashes(now)):
            clash = sooner[0]
            break
        step = step.narrowed(~now.lines, ~now.crosses)
        if step.lines | step.crosses:
            told.append(Round.of(now, step))
            now = now.supposing(step.lines, step.crosses, board)
    return support(told, clash.reason.facts), clash
