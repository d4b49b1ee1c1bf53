"""A limit on work that is spent alike on every machine, and an optional limit on time."""

import time
from numbers import Integral, Real
from typing import Any

from ..model.errors import BudgetExceeded

# One unit is about one pass of the local rules over a small board.
DEFAULT_BUDGET = 1_000_000


def _plain_numbers(units: object, time_limit: object) -> tuple[Any, float | None]:
    """As Python's own numbers: NumPy's are slower, and its integers wrap around below zero."""
    if not isinstance(units, Real) or not isinstance(time_limit, Real | None):
        raise TypeError(f"the budget and the time limit are numbers, not {units!r} and {time_limit!r}")
    seconds = None if time_limit is None else float(time_limit)
    return int(units) if isinstance(units, Integral) else float(units), seconds


class Budget:
    def __init__(self, units: int = DEFAULT_BUDGET, time_limit: float | None = None) -> None:
        if type(units) is not int or time_limit is not None:
            units, time_limit = _plain_numbers(units, time_limit)
        if units < 0 or (time_limit is not None and not time_limit >= 0):
            raise ValueError("the budget and the time limit cannot be negative")
        self.left = units
        self._whole: Budget | None = None
        self.deadline = None if time_limit is None else time.monotonic() + time_limit

    @property
    def seconds_left(self) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - time.monotonic())

    def renewed(self, units: int | None = None) -> "Budget":
        """A separate budget with the same deadline."""
        budget = Budget(self.left if units is None else units)
        budget.deadline = self.deadline
        return budget

    def share(self, units: int) -> "Budget":
        """A part of this budget: what it spends is spent here too."""
        part = Budget(units)
        part._whole = self
        return part

    def spend(self, units: int) -> None:
        if self._whole:
            self._whole.spend(units)
        self.left -= units
        if self.left < 0:
            raise BudgetExceeded("the work budget ran out before there was an answer")
        if self.deadline is not None and time.monotonic() >= self.deadline:
            raise BudgetExceeded("the time limit passed before there was an answer")
