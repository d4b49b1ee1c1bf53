"""The next move from any position."""

from collections.abc import Sequence
from contextlib import suppress

from ..board.budget import DEFAULT_BUDGET, Budget
from ..board.legality import is_solved
from ..board.position import Board
from ..board.steps import Step, deductions_of
from ..exact.solutions import fits, solved_grid
from ..model.errors import BudgetExceeded
from ..model.geometry import lowest
from ..model.grid import Grid, Packed, pack
from ..model.outcomes import Ambiguous, Outcome, Solved, Stuck, hint_of
from ..model.places import Cell, Edge, as_cell, as_edge
from ..techniques.ruleset import STANDARD, RuleSet, direct
from .finder import Finder
from .likely import Preference, check_preference, likeliest
from .lines import next_step, steps_to_a_line
from .oracle import SolutionOracle

# The work left for a direct move after the exact solver has used up the time.
_GRACE = 5_000


def hint(
    grid: Grid,
    rules: RuleSet = STANDARD,
    lines_only: bool = False,
    *,
    last_move: Edge | Cell | None = None,
    prefer: Preference = "easiest",
    intended: Grid | None = None,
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
        prefer: ``easiest``, or ``likely``: the move that a player would most likely find after `last_move`,
            by a model fitted to recorded solves. It may be a little harder than the easiest, never much.
        intended: For a puzzle with several solutions, the one that the app has in mind. Where nothing is
            forced, the free choice follows it for as long as the player's marks do.
        budget: The most work to do, in units that are spent alike on every machine.
        time_limit: The most seconds to take. Unlike the budget, it makes the answer depend on the machine.

    Raises:
        RuleError: A plug-in failed, or made a move that a known solution defies.
    """
    check_preference(prefer)
    position, work, near = pack(grid), Budget(budget, time_limit), _cells_of(grid, last_move)
    finder, aim = Finder.at(position, rules, work), _loop_of(intended, position)
    if is_solved(position):
        return Solved()
    try:
        if fault := finder.oracle.fault():
            return fault
    except BudgetExceeded:
        # The exact solver gave up. A direct move is still safe if no mark could be wrong.
        grace = Budget(min(budget, _GRACE))
        if not _harmless(finder.oracle, grace):
            return Stuck(out_of_budget=True)
        if work.seconds_left == 0:
            finder = Finder(direct(rules), finder.oracle, grace)
    board = Board.of(grid)
    try:
        steps = steps_to_a_line(finder, board, near) if lines_only else _one_step(finder, board, near)
    except BudgetExceeded:
        return _no_hint(finder.oracle, board, aim, out_of_budget=True)
    if not steps:
        return _no_hint(finder.oracle, board, aim, out_of_budget=False)
    if prefer == "likely":
        with suppress(BudgetExceeded):
            steps = likeliest(finder, rules, board, near, steps, lines_only)
    return hint_of(grid, deductions_of(board, steps), lines_only)


def _harmless(oracle: SolutionOracle, grace: Budget) -> bool:
    with suppress(BudgetExceeded):
        return oracle.marks_follow_from_pearls(grace)
    return False


def _loop_of(intended: Grid | None, position: Packed) -> int:
    if intended is None:
        return 0
    if (solution := pack(intended))[:4] != position[:4] or not is_solved(solution):
        raise ValueError("the intended loop must be a solved grid with the same pearls")
    return solution.lines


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
    step = next_step(finder, board, near)
    return [step] if step else []


def _no_hint(oracle: SolutionOracle, board: Board, aim: int, out_of_budget: bool) -> Ambiguous | Stuck:
    loops = oracle.loops
    if not loops or (out_of_budget and len(loops) == 2):
        return Stuck(out_of_budget=True)
    if len(loops) == 2:
        if aim and fits(oracle.position, aim):
            loops = aim, loops[loops[0] == aim]
        first, second = (solved_grid(oracle.position, loop) for loop in loops)
        reveal = _reveal(board, oracle.shared_lines(board))
        return Ambiguous((first, second), reveal, None if reveal else _reveal(board, loops[0] & ~loops[1]))
    return Stuck(_reveal(board, loops[0] & ~board.lines), out_of_budget)


def _reveal(board: Board, lines: int) -> Edge | None:
    """One of these lines, at a path's end if possible."""
    geometry = board.geometry
    return geometry.edge(lowest(lines & geometry.around(board.ends) or lines)) if lines else None
