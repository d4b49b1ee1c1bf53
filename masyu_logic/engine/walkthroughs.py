"""Every deduction on offer, and whole solves."""

from collections.abc import Iterator

from ..board.budget import DEFAULT_BUDGET, Budget
from ..board.legality import is_solved
from ..board.paths import paths
from ..board.position import Board
from ..board.steps import Step
from ..model.deduction import Deduction
from ..model.errors import BudgetExceeded
from ..model.grid import Grid, pack
from ..model.reports import WalkStatus, Walkthrough
from ..techniques.ruleset import COSTS, STANDARD, RuleSet
from .finder import Finder
from .oracle import SolutionOracle


def solve(
    grid: Grid, rules: RuleSet = STANDARD, *, budget: int = DEFAULT_BUDGET, time_limit: float | None = None
) -> Walkthrough:
    """Apply the rules as far as they go: the easiest step each time, and among equals the nearest the last.

    On a position that no loop extends, the steps stop where the contradiction shows, and the status says
    ``mistake`` or ``unsolvable``. The budget and time limit are as for :func:`hint`, but for the whole solve.
    """
    work = Budget(budget, time_limit)
    finder = Finder.at(pack(grid), rules, work)
    board, near, steps, out_of_budget = Board.of(grid), 0, list[Deduction](), False
    marks = []
    try:
        while (
            not board.branches and (board.ends or not board.lines) and (step := finder.next_step(board, near))
        ):
            steps.append(step.deduction(board.geometry))
            marks.append((step.lines, step.crosses))
            board, near = board.after(step.lines, step.crosses), 1 << step.focus
    except BudgetExceeded:
        out_of_budget = True
    if not is_solved(pack(board.grid())):
        # Most solves meet no contradiction, so it is cheaper to look for the first one afterwards.
        board, taken = Board.of(grid), 0
        while taken < len(marks) and not is_over(finder, board):
            board, taken = board.after(*marks[taken]), taken + 1
        del steps[taken:]
    reached = status(finder.oracle, board)
    return Walkthrough(grid, tuple(steps), "stuck" if out_of_budget and reached == "ambiguous" else reached)


def is_over(finder: Finder, board: Board) -> bool:
    return finder.is_broken(board) or bool(paths(board).loop)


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
    if is_over(finder, board):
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
    if finder.plan.what_if and finder.oracle.loops != ():
        targets, _ = finder.oracle.targets(board)
        hard += finder.search.every(board, targets, marked)
    yield from sorted(hard, key=lambda step: step.cost) if hard or marked else finder.what_ifs(board)
