"""Running many rules at once without reasons."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from ..board.position import Board
from ..board.steps import Clash
from ..techniques.patterns.cases import Case, PatternRule, oriented, radius
from ..techniques.patterns.compiler import Scanner, compile_scanner
from ..techniques.rounds import Round
from ..techniques.rule import BoardRule, PlugIn, Reach
from .clashes import LOCAL_CLASHES, closes_early, plain_clashes

_PASS_COST = {Reach.LOCAL: 1, Reach.COLOURS: 2, Reach.REGIONS: 5, Reach.LOOKAHEAD: 40}
_PLUG_IN_PASS_COST = 4
_PATH_RULES_RADIUS = 3


class Inference:
    """The direct rules of a set, up to some reach, fused for speed."""

    def __init__(self, rules: Sequence[BoardRule], reach: Reach) -> None:
        self.rules = tuple(rule for rule in rules if rule.reach <= reach)
        codes = {rule.code for rule in self.rules if not isinstance(rule, PlugIn)}
        bases = {rule.extends for rule in self.rules} & codes
        needed = [rule for rule in self.rules if rule.special_case_of not in codes and rule.code not in bases]
        cases = tuple(case for rule in needed if isinstance(rule, PatternRule) for case in rule.cases)
        self._patterns = _fused(cases)
        others = [rule for rule in needed if not isinstance(rule, PatternRule)]
        groups = [[rule for rule in others if (rule.reach > Reach.COLOURS) == far] for far in (False, True)]
        self._scans = [[r.scan_with_base if r.extends in bases else r.scan for r in some] for some in groups]
        self._witnesses = [[r for r in some if type(r).clash is not BoardRule.clash] for some in groups]
        # Which colouring the near rules use, as the `whites` of `colouring`; None if they use none.
        self.colours = max((rule.whites for rule in others if rule.reach == Reach.COLOURS), default=None)
        self.reach = reach
        # How far from a change the near rules can newly fire.
        self.radius = max(_PATH_RULES_RADIUS, radius(cases + LOCAL_CLASHES))
        self.cost = _PASS_COST[reach] + _PLUG_IN_PASS_COST * sum(isinstance(r, PlugIn) for r in self.rules)

    def advance(self, board: Board) -> Round | None:
        near = self.near(board)
        return near and self.far(near)

    def near(self, board: Board) -> Round | None:
        """The round of the rules that read only cells, path ends and colours."""
        if board.branches or board.lines & board.crosses or not (board.lines or board.open):
            return None
        lines, crosses, broken = self._patterns(board)
        if broken or closes_early(board):
            return None
        return self._scanned(board, False, lines, crosses, lines | crosses)

    def far(self, near: Round) -> Round | None:
        """That round with the marks of the other rules."""
        if not self._scans[True]:
            return near
        return self._scanned(near.board, True, near.lines, near.crosses, near.by_patterns)

    def is_cut_off(self, board: Board) -> bool:
        """Whether `far` would find a contradiction."""
        return any(rule.is_contradictory(board) for rule in self._witnesses[True])

    def _scanned(self, board: Board, far: bool, lines: int, crosses: int, by_patterns: int) -> Round | None:
        for rule in self._witnesses[far]:
            if rule.is_contradictory(board):
                return None
        for scan in self._scans[far]:
            more_lines, more_crosses = scan(board)
            lines |= more_lines
            crosses |= more_crosses
        return Round(board, lines, crosses, self.rules, None, by_patterns)

    def clashes(self, board: Board) -> list[Clash]:
        """Why `advance` finds the position contradictory, if it does."""
        return plain_clashes(board) or list(
            islice(filter(None, (rule.clash(board) for rule in self.rules)), 1)
        )


@lru_cache(maxsize=128)
def _fused(cases: tuple[Case, ...]) -> Scanner:
    return compile_scanner(oriented.__wrapped__(cases + LOCAL_CLASHES))
