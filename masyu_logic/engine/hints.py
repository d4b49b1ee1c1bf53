"""The next move from any position."""

from collections.abc import Sequence
from contextlib import suppress

from ..board.budget import DEFAULT_BUDGET, Budget
from ..board.legality import is_solved
from ..board.position import Board
from ..board.steps import Step
from ..exact.solutions import solved_grid
from ..model.errors import BudgetExceeded
from ..model.geometry import lowest
from ..model.grid import Grid, pack
from ..model.outcomes import Ambiguous, Hint, Outcome, Solved, Stuck
from ..model.places import Cell, Edge, as_cell, as_edge
from ..search.inference import Round, support
from ..techniques.ruleset import STANDARD, RuleSet
from .finder import Finder, distance, steps_near
from .oracle import SolutionOracle

_LINE_STEPS_COMPARED = 8


def hint(
    grid: Grid,
    rules: RuleSet = STANDARD,
    lines_only: bool = False,
    *,
    last_move: Edge | Cell | None = None,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
) -> Outcome:
    """The easiest move that the position forces, or the reason that there is none.

    Args:
        grid: Any position, legal or not.
        rules: The techniques to use.
        lines_only: Always draw a line, for apps without crosses. The hint's steps then include any crosses
            that the line rests on, but applying it adds only lines.
        last_move: An edge or a cell. Among equally easy moves, the nearest to it is chosen.
        budget: The most work to do, in units that are spent alike on every machine.
        time_limit: The most seconds to take. Unlike the budget, it makes the answer depend on the machine.

    Raises:
        RuleError: A plug-in failed, or made a move that a known solution defies.
    """
    position, work, near = pack(grid), Budget(budget, time_limit), _cells_of(grid, last_move)
    finder = Finder.at(position, rules, work)
    if is_solved(position):
        return Solved()
    try:
        if fault := finder.oracle.fault():
            return fault
    except BudgetExceeded:
        if not _harmless(finder.oracle):
            return Stuck(out_of_budget=True)
    board = Board.of(grid)
    try:
        steps = _steps_to_a_line(finder, board, near) if lines_only else _one_step(finder, board, near)
    except BudgetExceeded:
        return _no_hint(finder.oracle, board, out_of_budget=True)
    if not steps:
        return _no_hint(finder.oracle, board, out_of_budget=False)
    told = tuple(step.deduction(board.geometry) for step in steps)
    return Hint(grid, told, told[-1].lines, () if lines_only else told[-1].crosses)


def _harmless(oracle: SolutionOracle) -> bool:
    with suppress(BudgetExceeded):
        return oracle.marks_follow_from_pearls()
    return False


def _cells_of(grid: Grid, move: Edge | Cell | None) -> int:
    if move is None:
        return 0
    geometry = pack(grid).geometry
    is_edge = isinstance(move, Sequence) and any(isinstance(part, Sequence) for part in move)
    cells = as_edge(move) if is_edge else (as_cell(move),)  # type: ignore[arg-type]
    if not all(map(geometry.holds, cells)):
        raise ValueError(f"the last move {move} is off the {grid.width}x{grid.height} board")
    return geometry.cell_mask(cells)


def _one_step(finder: Finder, board: Board, near: int) -> list[Step]:
    step = finder.next_step(board, near)
    return [step] if step else []


def _steps_to_a_line(finder: Finder, start: Board, near: int) -> list[Step]:
    """Make crosses, easiest first, until a line follows; then keep only those that it needs."""
    board, history = start, list[Round]()
    while True:
        rules, lines, crosses = finder.easiest_tier(board)
        found = steps_near(board, rules, lines, near) if rules else finder.what_ifs(board)
        if drawing := [step for step in found if step.lines and step.cost == found[0].cost]:
            drawing.sort(key=lambda step: distance(board, step, near))
            proofs = ([*support(history, step.reason.facts), step] for step in drawing[:_LINE_STEPS_COMPARED])
            return min(proofs, key=lambda proof: max(step.cost for step in proof)) if history else drawing[:1]
        if rules:
            history.append(Round(board, 0, crosses, rules))
        elif found:
            history.append(Round(board, 0, found[0].crosses, step=found[0]))
        else:
            return []
        board = board.supposing(0, history[-1].crosses, start)


def _no_hint(oracle: SolutionOracle, board: Board, out_of_budget: bool) -> Ambiguous | Stuck:
    loops, geometry = oracle.loops, board.geometry
    if not loops or (out_of_budget and len(loops) == 2):
        return Stuck(out_of_budget=True)
    if len(loops) == 2:
        first, second = (solved_grid(oracle.position, loop) for loop in loops)
        return Ambiguous((first, second))
    missing = loops[0] & ~board.lines
    return Stuck(geometry.edge(lowest(missing & geometry.around(board.ends) or missing)), out_of_budget)
