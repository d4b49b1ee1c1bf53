"""Following a move for a few forced moves, as the look-ahead techniques do.

A forced move is one by the simplest classic rules. They run here as they are written in `classic`.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Generic, TypeAlias, TypeVar

from ..board.memory import Note
from ..board.position import Board, Facts
from ..board.recall import Recall, recall
from ..board.steps import Step
from . import classic
from .patterns.cases import PatternRule, oriented, radius
from .patterns.compiler import compile_scanner
from .rounds import Round
from .rule import BoardRule, Reach, Rule

K = TypeVar("K")
T = TypeVar("T")
Forced: TypeAlias = Callable[[Board], Round]

_FORCING = (
    classic.WhiteContinuation(), classic.BlackExtension(), classic.OneWay(), classic.WhiteBlocked(),
    classic.BlackBlocked(), classic.WhiteTurn(), classic.DeadEnd(),
)  # fmt: skip
_RADIUS = radius(tuple(case for rule in _FORCING for case in rule.cases))


class LookAhead(BoardRule):
    """A technique that tries one move out."""

    reach = Reach.LOOKAHEAD


class Following(LookAhead):
    """One that follows forced moves, by those of the `forcing` rules that its rule set has."""

    forcing: tuple[PatternRule, ...] = _FORCING

    def among(self, rules: Collection[Rule]) -> "Following":
        bound = type(self)()
        if (forcing := tuple(rule for rule in _FORCING if rule in rules)) != _FORCING:
            vars(bound).update(forcing=forcing)
        return bound


class Attempts(Generic[K, T]):
    """Attempts of one kind, with some forcing rules.

    An attempt gives its result, and the cells that it changed. One that came to nothing is not repeated in a
    solve until a mark, or a move that is forced anyway, has changed near those cells. With no cells, it is
    tried anew each time.
    """

    def __init__(
        self,
        forcing: tuple[PatternRule, ...],
        tried: Callable[[Board], Iterable[K]],
        attempt: Callable[[Board, K, Forced], tuple[T | None, int]],
    ) -> None:
        self._forcing, self._tried, self._attempt = forcing, tried, attempt
        self._scan = compile_scanner(oriented(tuple(case for rule in forcing for case in rule.cases)))
        self._found, self._barren = Note[list[T]](), Note[Recall[K, bool]](lasting=True)

    def forced(self, board: Board) -> Round:
        """Every move that is forced at a glance."""
        lines, crosses, _ = self._scan(board)
        return Round(board, lines, crosses, self._forcing)

    def results(self, board: Board) -> list[T]:
        if (found := board.memory.get(self._found)) is not None:
            return found
        found, barren = [], recall(board, self._barren, self._scan(board)[:2])
        for key in self._tried(board):
            if not barren.get(key):
                result, cells = self._attempt(board, key, self.forced)
                if result is not None:
                    found.append(result)
                elif cells:
                    barren.put(key, True, board.geometry.spread(cells, _RADIUS))
        return board.memory.put(self._found, found)


def real_facts(board: Board, facts: Facts, steps: Iterable[Step]) -> Facts:
    """These facts and the steps' premises, less the marks that were only supposed."""
    for step in steps:
        facts |= step.reason.facts
    return Facts(facts.pearls, facts.lines & board.lines, facts.crosses & board.crosses)
