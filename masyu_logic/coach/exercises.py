"""Finding positions in which a technique is the hint. Nothing here knows one technique from another."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from .. import STANDARD, BudgetExceeded, Hint, generate, hint, solutions, verify
from ..engine import Budget, calling_for, easiest_moves
from ..generation import Rng
from ..model.grid import Grid

# Far more than a board of this size needs, and little enough that a hopeless position is soon left.
_BUDGET = 200_000
# With fewer lines than this still to draw, a learner sees the answer without the technique.
_FEWEST_LINES_LEFT = 8


class Candidate(NamedTuple):
    """`flaws` orders the candidates for one technique, best first. `case` is the wording of its hint."""

    technique: str
    grid: Grid
    case: str
    flaws: tuple[int, ...]


def candidate(grid: Grid) -> Candidate | None:
    """The position as an exercise in whichever technique is its hint."""
    found = hint(grid, budget=_BUDGET)
    if not isinstance(found, Hint):
        return None
    step, verdict = found.steps[0], verify(grid)
    moves = [] if step.assume else easiest_moves(grid, STANDARD, Budget(_BUDGET))
    own = {edge for move in moves if move.technique == step.technique for edge in move.lines + move.crosses}
    distracts = any({*move.lines, *move.crosses} - own for move in moves)
    unique = verdict.status == "unique"
    nearly_done = unique and len(verdict.solutions[0].lines) - len(grid.lines) < _FEWEST_LINES_LEFT
    to_read = len(step.because.pearls + step.because.lines + step.because.crosses)
    clutter = len(grid.lines + grid.crosses + grid.whites + grid.blacks)
    flaws = (not unique, grid.width * grid.height, distracts, nearly_done, step.cost, 2 * to_read + clutter)
    return Candidate(step.technique, grid, step.message.key, flaws)


def thinned(puzzle: Grid, rng: Rng, unique: bool) -> Iterator[Grid]:
    """The puzzle with ever fewer pearls, which calls for ever harder techniques."""
    for cell in rng.shuffled(puzzle.whites + puzzle.blacks):
        fewer = puzzle.with_pearl(cell, None)
        if not unique or verify(fewer).status == "unique":
            puzzle = fewer
            yield puzzle


def along_a_solve(start: Grid, wanted: Collection[str]) -> Iterator[Grid]:
    with suppress(BudgetExceeded):
        yield from calling_for(start, wanted, Budget(_BUDGET))


def _with_head_start(puzzle: Grid, solution: Grid, rng: Rng) -> Grid:
    """A few right lines, as if found in another order. Some techniques are seldom the easiest otherwise."""
    return puzzle.with_marks(rng.shuffled(solution.lines)[: rng.choice(range(1, 5))])


def from_seed(
    width: int, height: int, seed: int, wanted: Collection[str], unique: bool = True
) -> list[Candidate]:
    """The candidates in one generated puzzle and its thinner forms, which need not be `unique`."""
    rng, found = Rng(f"exercise {width}x{height} {seed}"), list[Candidate | None]()
    try:
        puzzle = generate(width, height, rng.choice(["easy", "medium"]), seed)
    except BudgetExceeded:
        return []
    solution = solutions(puzzle, 1)[0]
    for form in (puzzle, *thinned(puzzle, rng, unique)):
        for start in (form, _with_head_start(form, solution, rng)):
            found += map(candidate, along_a_solve(start, wanted))
    return [one for one in found if one and one.technique in wanted]


def variations(exercise: Candidate, rng: Rng, tries: int, clock: Budget | None = None) -> Iterator[Candidate]:
    """Positions in the same technique, found by changing one or two pearls at a time and solving again."""
    puzzle = exercise.grid.without_marks()
    cells = [(row, column) for row in range(puzzle.height) for column in range(puzzle.width)]
    for _ in range(tries):
        if clock:
            clock.spend(0)
        changed = puzzle
        for _ in range(rng.choice([1, 2])):
            pearls = changed.whites + changed.blacks
            if pearls and rng.fraction() < 0.5:
                changed = changed.with_pearl(rng.choice(pearls), None)
            else:
                changed = changed.with_pearl(rng.choice(cells), "W" if rng.fraction() < 0.7 else "B")
        marked = changed.with_marks(exercise.grid.lines)
        start = marked if rng.fraction() < 0.5 else changed
        if changed == puzzle or not solutions(start, 1):
            continue
        found = candidate(grid) if (grid := next(along_a_solve(start, [exercise.technique]), None)) else None
        if found and found.technique == exercise.technique and found.flaws[0] <= exercise.flaws[0]:
            puzzle = changed
            yield found
