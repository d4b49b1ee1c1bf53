"""Running many rules at once without reasons."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import TypeAlias

from ..board.budget import Budget
from ..board.position import Board
from ..board.steps import Clash
from ..techniques.history import Round
from ..techniques.patterns.cases import Case, PatternRule, oriented, radius
from ..techniques.patterns.compiler import Scanner, compile_scanner
from ..techniques.rule import BoardRule, PlugIn, Reach
from .clashes import LOCAL_CLASHES, closes_early, plain_clashes

Marks: TypeAlias = tuple[int, int]

_PASS_COST = {Reach.LOCAL: 1, Reach.COLOURS: 2, Reach.REGIONS: 5, Reach.LOOKAHEAD: 40}
_PLUG_IN_PASS_COST = 4
_PATH_RULES_RADIUS = 3


def size_factor(board: Board) -> int:
    """How much more costly a pass is on this board than on a small one."""
    return 1 + board.geometry.span // 700


def _reads_far(rule: BoardRule) -> bool:
    return rule.reach > Reach.COLOURS or isinstance(rule, PlugIn)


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
        self._scans = [
            [
                rule.scan_with_base if rule.extends in bases else rule.scan
                for rule in others
                if _reads_far(rule) == far
            ]
            for far in (False, True)
        ]
        witnesses = [rule for rule in others if type(rule).clash is not BoardRule.clash]
        self._witnesses = [[rule for rule in witnesses if _reads_far(rule) == far] for far in (False, True)]
        # Which colouring the near rules use, as the `whites` of `colouring`; None if they use none.
        coloured = [rule for rule in others if rule.reach == Reach.COLOURS]
        self.colours = any(rule.code == "OC" for rule in coloured) if coloured else None
        self.reach = reach
        # How far from a change the near rules can newly fire.
        self.radius = max(_PATH_RULES_RADIUS, radius(cases + LOCAL_CLASHES))
        self.pass_cost = _PASS_COST[reach] + _PLUG_IN_PASS_COST * sum(
            isinstance(r, PlugIn) for r in self.rules
        )

    def advance(self, board: Board) -> Marks | None:
        """The lines and crosses that the rules add in one round; None if the position is contradictory."""
        near = self.near(board)
        far = near and self.far(board)
        return near and far and (near[0] | far[0], near[1] | far[1])

    def near(self, board: Board) -> Marks | None:
        """The same, by the rules that read only cells, path ends and colours."""
        if board.branches or board.lines & board.crosses or not (board.lines or board.open):
            return None
        lines, crosses, broken = self._patterns(board)
        board.memo[PatternRule] = self.rules, lines | crosses
        return None if broken or closes_early(board) else self._scanned(board, False, lines, crosses)

    def far(self, board: Board) -> Marks | None:
        """The same, by the other rules, on a board that the near ones have passed."""
        return self._scanned(board, True, 0, 0)

    def is_cut_off(self, board: Board) -> bool:
        """Whether `far` would find a contradiction."""
        return any(rule.is_contradictory(board) for rule in self._witnesses[True])

    def _scanned(self, board: Board, far: bool, lines: int, crosses: int) -> Marks | None:
        for rule in self._witnesses[far]:
            if rule.is_contradictory(board):
                return None
        for scan in self._scans[far]:
            more_lines, more_crosses = scan(board)
            lines |= more_lines
            crosses |= more_crosses
        return lines, crosses

    def clashes(self, board: Board) -> list[Clash]:
        """Why `advance` finds the position contradictory, if it does."""
        return plain_clashes(board) or list(
            islice(filter(None, (rule.clash(board) for rule in self.rules)), 1)
        )

    def follow(self, board: Board, budget: Budget, history: list[Round], rounds: int) -> tuple[Board, bool]:
        """Advance a supposed position until it is contradictory (True), quiet or `rounds` deep."""
        base, cost = board.base or board, self.pass_cost * size_factor(board)
        while True:
            budget.spend(cost)
            marks = self.advance(board)
            if marks is None:
                return board, True
            lines, crosses = marks
            if not lines | crosses or len(history) >= rounds:
                return board, False
            history.append(Round(board, lines, crosses, self.rules))
            board = board.supposing(lines, crosses, base)


@lru_cache(maxsize=128)
def _fused(cases: tuple[Case, ...]) -> Scanner:
    return compile_scanner(oriented.__wrapped__(cases + LOCAL_CLASHES))
