"""Following a move for a few forced moves, as the look-ahead techniques do.

A forced move is one by the simplest classic rules. They run here as they are written in `classic`.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeVar

from ..board.memory import Note
from ..board.position import Board, Facts
from ..board.recall import Recall, recall
from ..board.steps import Step
from . import classic
from .patterns.cases import oriented, radius
from .patterns.compiler import Scanner, compile_scanner
from .rounds import Round
from .rule import BoardRule, Reach

K = TypeVar("K")
T = TypeVar("T")

_FORCING = (
    classic.WhiteContinuation(), classic.BlackExtension(), classic.OneWay(), classic.WhiteBlocked(),
    classic.BlackBlocked(), classic.WhiteTurn(), classic.DeadEnd(),
)  # fmt: skip
_CASES = tuple(case for rule in _FORCING for case in rule.cases)
_RADIUS = radius(_CASES)


class LookAhead(BoardRule):
    """A technique that tries one move out."""

    reach = Reach.LOOKAHEAD


@cache
def _scanner() -> Scanner:
    return compile_scanner(oriented(_CASES))


def forced(board: Board) -> Round:
    """Every move that is forced at a glance."""
    lines, crosses, _ = _scanner()(board)
    return Round(board, lines, crosses, _FORCING)


def real_facts(board: Board, facts: Facts, steps: Iterable[Step]) -> Facts:
    """These facts and the steps' premises, less the marks that were only supposed."""
    for step in steps:
        facts |= step.reason.facts
    return Facts(facts.pearls, facts.lines & board.lines, facts.crosses & board.crosses)


def fruitful(
    board: Board,
    attempt: Callable[[Board, K], tuple[T | None, int]],
    tried: Iterable[K],
    note: Note[Recall[K, None]],
) -> list[T]:
    """What comes of each attempt. It also gives the cells that it changed, or 0 to be tried anew each time.

    An attempt that came to nothing is not repeated in a solve until something near those cells has changed.
    """
    found, barren = [], None if any(forced(board)[1:3]) else recall(board, note)
    for key in tried:
        if not (barren and barren.get(key)):
            result, cells = attempt(board, key)
            if result is not None:
                found.append(result)
            elif barren and cells:
                barren.put(key, None, board.geometry.spread(cells, _RADIUS))
    return found
