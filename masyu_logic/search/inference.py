"""Running many rules at once without reasons."""

from collections.abc import Iterable
from functools import lru_cache

from ..board.memory import Note
from ..board.position import Board
from ..board.steps import Clash
from ..techniques.patterns.cases import Case, PatternRule, oriented, radius
from ..techniques.patterns.compiler import Scanner, compile_scanner
from ..techniques.rounds import Round
from ..techniques.rule import BoardRule, PlugIn, Reach
from .clashes import LOCAL_CLASHES, closes_early, plain_clashes

_PASS_COST = {Reach.LOCAL: 1, Reach.COLOURS: 2, Reach.REGIONS: 5, Reach.LOOKAHEAD: 40}
_PLUG_IN_PASS_COST = _LAST_LINK_COST = 4
_PATH_RULES_RADIUS = 3


class Inference:
    """Some direct rules as one stage, fused for speed."""

    def __init__(self, rules: Iterable[BoardRule]) -> None:
        self.rules = tuple(rules)
        codes = {rule.code for rule in self.rules if not isinstance(rule, PlugIn)}
        bases = {rule.extends for rule in self.rules} & codes
        needed = [rule for rule in self.rules if rule.special_case_of not in codes and rule.code not in bases]
        cases = tuple(case for rule in needed if isinstance(rule, PatternRule) for case in rule.cases)
        self._patterns = _fused(cases)
        others = [rule for rule in needed if not isinstance(rule, PatternRule)]
        self._last = [rule.scan for rule in others if rule.last_link]
        self._scans = [
            rule.scan_with_base if rule.extends in bases else rule.scan
            for rule in others
            if not rule.last_link
        ]
        witnesses = (rule for rule in others if type(rule).clash is not BoardRule.clash)
        self._witnesses = sorted(witnesses, key=lambda rule: rule.reach)
        self.reach = max((rule.reach for rule in self.rules), default=Reach.LOCAL)
        # How far from a change the local rules can newly fire.
        self.radius = max(_PATH_RULES_RADIUS, radius(cases + LOCAL_CLASHES))
        plug_ins = sum(isinstance(rule, PlugIn) for rule in self.rules)
        widest = max((rule.reach for rule in self.rules if not rule.last_link), default=Reach.LOCAL)
        self.cost = _PASS_COST[widest] + _LAST_LINK_COST * len(self._last) + _PLUG_IN_PASS_COST * plug_ins
        self._quiet = Note[bool]()

    def advance(self, board: Board) -> Round | None:
        if board.branches or board.lines & board.crosses or not (board.lines or board.open):
            return None
        lines, crosses, broken = self._patterns(board)
        if broken or closes_early(board):
            return None
        for rule in self._witnesses:
            if rule.is_contradictory(board):
                return None
        by_patterns = lines | crosses
        for scan in self._scans:
            more_lines, more_crosses = scan(board)
            lines |= more_lines
            crosses |= more_crosses
        for scan in self._last:
            lines, crosses = (lines, crosses) if lines | crosses else scan(board)
        return Round(board, lines, crosses, self.rules, None, by_patterns)

    def is_quiet(self, board: Board) -> bool:
        """Asking also gives the boards that follow their paths and colours to inherit."""
        if (quiet := board.memory.get(self._quiet)) is None:
            made = self.advance(board)
            quiet = board.memory.put(self._quiet, made is not None and not made.lines | made.crosses)
        return quiet

    def start(self, board: Board, lines: int, crosses: int) -> Board:
        """The board with these marks supposed."""
        return (
            board.trying(lines, crosses) if self.is_quiet(board) else board.supposing(lines, crosses, board)
        )

    def clashes(self, board: Board) -> list[Clash]:
        """Why `advance` finds the position contradictory, if it does."""
        return plain_clashes(board) or [clash for rule in self.rules if (clash := rule.clash(board))]


@lru_cache(maxsize=128)
def _fused(cases: tuple[Case, ...]) -> Scanner:
    return compile_scanner(oriented.__wrapped__(cases + LOCAL_CLASHES))
