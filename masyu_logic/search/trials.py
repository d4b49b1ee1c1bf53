"""Following one supposition."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..board.budget import Budget
from ..board.position import Board
from ..techniques.choices import Assumption
from ..techniques.rounds import UNLIMITED, Ending, Round, propagate
from .inference import Inference


class Trial(NamedTuple):
    """A supposition, the rounds that followed from it, and how it ended."""

    assumption: Assumption
    history: list[Round]
    end: Board
    stage: Inference
    ending: Ending


def trial(
    board: Board, assumption: Assumption, stage: Inference, budget: Budget, rounds: int = UNLIMITED
) -> Trial:
    """Follow a supposition until it fails, or is quiet, or is so many rounds deep."""
    history, start = list[Round](), stage.start(board, assumption.lines, assumption.crosses)
    end, ending = propagate(start, [stage], budget, history, rounds=rounds)
    return Trial(assumption, history, end, stage, ending)


def worth_trying(tried: Iterable[Assumption], harmless: list[tuple[int, int]]) -> Iterator[Assumption]:
    """The assumptions, less those among the lines and crosses of trials meanwhile found to be harmless."""
    lines = crosses = 0
    for assumption in tried:
        while harmless:
            more_lines, more_crosses = harmless.pop()
            lines, crosses = lines | more_lines, crosses | more_crosses
        if assumption.lines & ~lines or assumption.crosses & ~crosses:
            yield assumption
