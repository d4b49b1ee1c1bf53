"""The verdict on one move that a person made."""

from typing import Literal, NamedTuple

from ..board.steps import Step
from ..techniques.ruleset import RuleSet
from .drawn import Drawn
from .offers import Offers
from .proofs import cheapest_proof


class Judgement(NamedTuple):
    """`last` is the step that makes the move, and `hardest` the hardest of the `steps` that it takes.

    `steps` is 0 for an edge that a full cell already shuts. `also` has the other direct techniques that
    give the move.
    """

    verdict: Literal["deduced", "leap", "unforced", "wrong"]
    last: Step | None = None
    hardest: Step | None = None
    steps: int = 0
    also: tuple[str, ...] = ()


def judge_move(drawn: Drawn, rules: RuleSet, edge: int, is_line: bool, offers: Offers) -> Judgement:
    """Judge a mark before it is made. `offers` are those of its kind on the drawn board."""
    board = drawn.board
    if not drawn.allows(edge, is_line):
        return Judgement("wrong")
    if not board.open >> edge & 1:
        return Judgement("deduced")
    if option := offers.easiest(edge):
        others = offers.techniques(edge) - {option.hardest.rule.code}
        also = tuple(code for code in rules.codes if code in others)
        return Judgement("deduced", option.step, option.hardest, 1, also)
    if drawn.allows(edge, not is_line):
        return Judgement("unforced")
    proof = cheapest_proof(drawn.finder(rules), board, edge, is_line)
    if not proof:
        return Judgement("leap")
    hardest = max(proof, key=lambda step: step.cost)
    makes_it = (proof[-1].lines | proof[-1].crosses) >> edge & 1
    if makes_it and not any(step.reason.facts.lines & ~board.lines for step in proof):
        return Judgement("deduced", proof[-1], hardest, 1)
    return Judgement("leap", proof[-1], hardest, len(proof))
