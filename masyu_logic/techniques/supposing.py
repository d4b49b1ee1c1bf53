"""The two techniques that suppose something. The `search` package finds their steps."""

from collections.abc import Iterable

from ..model.deduction import Deduction
from ..model.grid import Grid
from .rule import Frozen, Rule

# A what-if costs its technique's price, plus this for each step of its chain.
LINK_COST = 2
# The longest chain that a person is expected to hold in mind. It divides hard puzzles from expert ones.
SHORT_CHAIN = 6


class Supposing(Frozen, Rule):
    """A technique that follows the other rules of its set."""

    def deductions(self, grid: Grid) -> Iterable[Deduction]:
        raise TypeError(
            f"{self.code} follows the other rules of a set: use masyu_logic.deductions(grid, rules)"
        )


class WhatIf(Supposing):
    """Suppose a line, a cross or a pearl's shape, and follow the other techniques. If they reach a
    contradiction, the opposite is true.

    Every step of the chain is a proof, so only the supposition can be at fault.
    """

    code, name, cost = "WI", "What If", 20


class NestedWhatIf(Supposing):
    """A what-if whose chain needs what-ifs of its own. It is used only when nothing else works.

    An inner what-if is a proof within the outer supposition, like any other step.
    """

    code, name, cost = "NW", "Nested What If", 60
