"""What a person can deduce in a draft, level by level."""

from typing import NamedTuple

from ..board.budget import Budget
from ..model.errors import BudgetExceeded
from ..model.grid import Grid
from ..model.marks import Marks
from ..model.places import Cell
from ..model.reports import WalkStatus
from ..techniques.ruleset import RuleSet
from ..techniques.supposing import Supposing
from .levels import Level, level_of
from .run import RatingRun


class Forcing(NamedTuple):
    """`hardest` is a technique's code, and `focus` the cell where it is first needed."""

    status: WalkStatus
    marks: dict[Level, Marks]
    open: tuple[Cell, ...]
    hardest: str | None
    focus: Cell | None
    cut_short: bool


def forcing(grid: Grid, rules: RuleSet, what_ifs: bool, budget: Budget) -> Forcing:
    """The solve that a rating takes, as far as it goes. A mark has the level of the hardest step up to it."""
    run = RatingRun(grid, RuleSet(x for x in rules if what_ifs or not isinstance(x, Supposing)), budget)
    reached, hardest, cut_short = {}, None, False
    try:
        for _, (step, *_), after in run.turns(one_by_one=True, loose=True):
            hardest = step if hardest is None or step.cost > hardest.cost else hardest
            reached[level_of(hardest.cost)] = after.packed
    except BudgetExceeded:
        cut_short = True
    end, solved = run.board, run.is_solved()
    geometry, blank = end.geometry, end.packed._replace(white=0, black=0, lines=0, crosses=0)
    # Crosses beside a full cell, or round a finished loop, are only clutter.
    new_lines, new_crosses = -1, 0 if solved else ~geometry.around(end.full)
    marks = {}
    for level, now in reached.items():
        made = run.as_given(blank._replace(lines=now.lines & new_lines, crosses=now.crosses & new_crosses))
        marks[level] = Marks(made.lines, made.crosses)
        new_lines, new_crosses = new_lines & ~now.lines, new_crosses & ~now.crosses

    def as_given(cells: int) -> tuple[Cell, ...]:
        return run.as_given(blank._replace(white=cells)).whites

    undecided = () if solved else as_given(geometry.touched(end.open))
    code, focus = (hardest.rule.code, as_given(1 << hardest.focus)[0]) if hardest else (None, None)
    return Forcing(run.status(), marks, undecided, code, focus, cut_short)
