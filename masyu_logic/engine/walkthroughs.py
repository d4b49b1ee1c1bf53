"""Every deduction on offer, and whole solves."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..board.budget import DEFAULT_BUDGET, Budget
from ..board.legality import is_solved
from ..board.position import Board
from ..board.steps import Step
from ..model.deduction import Deduction
from ..model.errors import BudgetExceeded
from ..model.grid import Grid, pack, unpack
from ..model.reports import WalkStatus, Walkthrough
from ..techniques.ruleset import COSTS, STANDARD, RuleSet
from .finder import Finder
from .lines import next_step
from .oracle import SolutionOracle


class Turn(NamedTuple):
    """A position, the steps taken from it together, and the position after them."""

    board: Board
    steps: Sequence[Step]
    after: Board


def walk(
    board: Board, policy: Callable[[Board, Step | None], Sequence[Step]], is_over: Callable[[Board], object]
) -> Iterator[Turn]:
    """Take a solve step by step. The policy is given each position and the last step, and may give none."""
    last = None
    while not is_over(board) and (steps := policy(board, last)):
        lines = crosses = 0
        for last in steps:
            lines, crosses = lines | last.lines, crosses | last.crosses
        yield (turn := Turn(board, steps, board.after(lines, crosses)))
        board = turn.after


def as_hinted(finder: Finder, board: Board, last: Step | None) -> list[Step]:
    """The policy of following hints."""
    step = next_step(finder, board, 1 << last.focus if last else 0)
    return [step] if step else []


def solve(
    grid: Grid, rules: RuleSet = STANDARD, *, budget: int = DEFAULT_BUDGET, time_limit: float | None = None
) -> Walkthrough:
    """Apply the rules as far as they go: the easiest step each time, and among equals the nearest the last.

    On a position that no loop extends, the steps stop where the contradiction shows, and the status says
    ``mistake`` or ``unsolvable``. The budget and time limit are as for :func:`hint`, but for the whole solve.
    """
    work = Budget(budget, time_limit)
    finder = Finder.at(pack(grid), rules, work)
    board, steps, out_of_budget = Board.of(grid), list[Deduction](), False
    # Most solves meet no contradiction, so it is cheaper to look for the first one afterwards.
    marks = [(0, 0)]
    try:
        for _, (step,), board in walk(Board.of(grid), partial(as_hinted, finder), _has_no_end):
            steps.append(step.deduction(board.geometry))
            marks.append((step.lines, step.crosses))
    except BudgetExceeded:
        out_of_budget = True
    if not is_solved(board.packed):
        board = Board.of(grid)
        for taken, made in enumerate(marks):
            if finder.is_over(board := board.after(*made)):
                del steps[taken:]
                break
    reached = status(finder.oracle, board)
    return Walkthrough(grid, tuple(steps), "stuck" if out_of_budget and reached == "ambiguous" else reached)


def _has_no_end(board: Board) -> object:
    return board.branches or (board.lines and not board.ends)


def status(oracle: SolutionOracle, board: Board) -> WalkStatus:
    if is_solved(oracle.position._replace(lines=board.lines)):
        return "solved"
    loops = oracle.loops
    if loops == ():
        return "unsolvable" if oracle.pearl_loops == () else "mistake"
    return "ambiguous" if loops and len(loops) == 2 else "stuck"


def deductions(
    grid: Grid, rules: RuleSet = STANDARD, *, budget: int = DEFAULT_BUDGET, time_limit: float | None = None
) -> Iterator[Deduction]:
    """Everything on offer now, lazily, easiest first.

    Where a special case and its general rule make the same move, only the special case is listed. What-ifs
    are listed where they mark something that no direct rule does; nested ones only if there is nothing else.
    A position that visibly breaks the puzzle's rules offers nothing.

    Raises:
        BudgetExceeded: The budget or the time ran out during the what-ifs.
    """
    work = Budget(budget, time_limit)
    board = Board.of(grid)
    finder = Finder.at(pack(grid), rules, work)
    return (step.deduction(board.geometry) for step in on_offer(finder, board))


def on_offer(finder: Finder, board: Board) -> Iterator[Step]:
    if finder.is_over(board):
        return
    credited: set[tuple[str | None, int, int]] = set()
    hard, marked = [], 0
    for rule in finder.plan.direct:
        for step in sorted(rule.steps(board, board.open), key=lambda step: step.focus):
            credited.add((rule.special_case_of, step.lines, step.crosses))
            marked |= step.lines | step.crosses
            if (rule.code, step.lines, step.crosses) in credited:
                continue
            if step.cost > COSTS["WI"]:
                hard.append(step)
            else:
                yield step
    tried = [one for one in finder.suppositions(board) if (one.else_lines | one.else_crosses) & ~marked]
    hard += finder.search.each(board, tried) if tried else ()
    yield from sorted(hard, key=lambda step: step.cost)
    if not (hard or marked) and (nested := finder.what_if(board)):
        yield nested


def easiest_moves(grid: Grid, rules: RuleSet, budget: Budget) -> list[Deduction]:
    """Every step of the cheapest kind on offer. Of what-ifs, that is only the best."""
    board, finder = Board.of(grid), Finder.at(pack(grid), rules, budget)
    steps = finder.easiest_steps(board) or filter(None, [finder.what_if(board)])
    return [step.deduction(board.geometry) for step in steps]


def calling_for(grid: Grid, codes: Collection[str], budget: Budget) -> Iterator[Grid]:
    """The positions of an easiest-first solve in which the hint is one of these standard techniques."""
    finder = Finder.at(pack(grid), STANDARD, budget)

    def policy(board: Board, _: Step | None) -> list[Step]:
        steps = finder.easiest_steps(board)
        passing = steps and not any(step.rule.code in codes for step in steps)
        return steps if passing else as_hinted(finder, board, None)

    for board, steps, _ in walk(Board.of(grid), policy, finder.is_over):
        if steps[0].rule.code in codes:
            # Crosses beside a full cell are only clutter.
            yield unpack(board.packed._replace(crosses=board.crosses & ~board.geometry.around(board.full)))
