"""The what-ifs of one shape, and the pattern that they make."""

from .. import STANDARD, Pattern, RuleSet
from ..model.grid import Grid
from ..techniques.patterns.diagrams import LARGEST_SIDE, MOST_LINES, Box, Diagram, Fact, counted_from, draw
from ..techniques.ruleset import direct
from .candidates import Example

# On a board with this much room round the premises, no technique is helped by the border.
_ROOM = 4


class Group:
    def __init__(self, premises: Diagram) -> None:
        self.premises = premises
        self.count = self.puzzles = self.spared = 0
        self.marks: set[Fact] = set()
        self.examples: list[Example] = []

    def facts(self) -> Diagram:
        """The premises, with every mark that was drawn from them as far as the limits allow."""
        facts = list(self.premises)
        for mark in sorted(self.marks, key=lambda one: (Box.around([*self.premises, one]).longer_side, one)):
            lines = sum(fact.kind == "draw" for fact in [*facts, mark])
            if Box.around([*facts, mark]).longer_side <= LARGEST_SIDE and lines <= MOST_LINES:
                facts.append(mark)
        # A cross beside a cell that the lines fill says nothing more.
        ends = [cell for fact in facts if fact.kind in ("line", "draw") for cell in fact.cells]
        return tuple(fact for fact in facts if fact.kind != "cross" or max(map(ends.count, fact.cells)) < 2)

    def seen(self) -> tuple[str, int, int, tuple[Example, ...]]:
        return draw(self.facts()), self.count, self.puzzles, tuple(self.examples)

    def pattern(self, code: str) -> Pattern:
        """Like the built-in patterns, it costs more for each fact to be seen, but less than a what-if."""
        return Pattern(draw(self.facts()), code, cost=min(3 + len(self.premises), STANDARD["WI"].cost - 1))

    def known_as(self, rules: RuleSet) -> str | None:
        """The easiest built-in technique outside the rules that makes one of the marks from the premises."""
        box = Box.around(self.facts()).grown(_ROOM)
        facts = counted_from(self.facts(), (box.top, box.left))
        lines, shut, drawn, crossed = (
            {fact.edge for fact in facts if fact.kind == kind} for kind in ("line", "shut", "draw", "cross")
        )
        grid = Grid(["." * (box.right - box.left + 1)] * (box.bottom - box.top + 1), lines, shut)
        for fact in facts:
            if fact.kind == "W" or fact.kind == "B":
                grid = grid.with_pearl(fact.cells[0], fact.kind)
        for rule in direct(STANDARD):
            steps = () if rule in rules else rule.deductions(grid)
            if any(drawn & {*step.lines} or crossed & {*step.crosses} for step in steps):
                return rule.code
        return None
