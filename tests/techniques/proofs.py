"""Checks that a justification is a proof: its cited facts alone leave no loop that disagrees."""

import masyu_logic as ml

from .. import oracle
from ..strategies import with_pearls

_MOST_CELLS_FOR_THE_ORACLE = 25


def some_loop_fits(puzzle, lines, crosses):
    if set(lines) & set(crosses):
        return False
    if puzzle.width * puzzle.height <= _MOST_CELLS_FOR_THE_ORACLE:
        return oracle.count(puzzle.rows, lines, crosses) > 0
    # The exact solver uses no technique, and is itself held to the oracle.
    return bool(ml.solutions(puzzle.with_marks(lines, crosses), limit=1))


def _cited_pearls(grid, because, lines, crosses):
    assert set(because.lines) <= lines, "it cites a line that is not there"
    assert set(because.crosses) <= crosses, "it cites a cross that is not there"
    assert all(map(grid.pearl, because.pearls)), "it cites a pearl that is not there"
    return with_pearls(grid.width, grid.height, {cell: grid.pearl(cell) for cell in because.pearls})


def assert_proved(step, grid):
    assert not {*step.lines, *step.crosses} & {*grid.lines, *grid.crosses}, f"{step.tell()}\n{grid}"
    _assert_follows(step, grid, set(grid.lines), set(grid.crosses))


def _assert_follows(step, grid, lines, crosses):
    """The marks are apart from the grid because, inside a what-if, an edge can be both line and cross."""
    because, where = step.because, f"{step.tell()}\n{step.because}\n{grid}"
    puzzle = _cited_pearls(grid, because, lines, crosses)
    assert step.lines or step.crosses, where
    assert len(step.lines) <= 8, where
    for edge in step.lines:
        assert not some_loop_fits(puzzle, because.lines, (*because.crosses, edge)), where
    for edge in step.crosses:
        assert not some_loop_fits(puzzle, (*because.lines, edge), because.crosses), where
    assert (step.assume is None) == (step.contradiction is None) == (step.technique not in ("WI", "NW"))
    if step.assume:
        _assert_refuted(step, grid, puzzle)
    if step.forced:
        tried = [line for marks in (step.supposed, *step.cases) for line in marks.lines]
        lines, crosses = {*because.lines, *tried}, {*because.crosses}
        for link in step.forced:
            _assert_follows(link, puzzle, lines, crosses)
            crosses |= set(link.crosses)


def _assert_refuted(step, grid, puzzle):
    """The chain starts from the what-if's own premises, not from the whole board."""
    lines = {*step.because.lines, *step.assume.lines}
    crosses = {*step.because.crosses, *step.assume.crosses}
    for link in step.chain:
        _assert_follows(link, puzzle, lines, crosses)
        lines |= set(link.lines)
        crosses |= set(link.crosses)
    because = step.contradiction.because
    cited = _cited_pearls(puzzle, because, lines, crosses)
    assert not some_loop_fits(cited, because.lines, because.crosses), f"{step.tell()}\n{because}\n{grid}"
    for number, link in enumerate(step.chain):
        later = [other.because for other in step.chain[number + 1 :]] + [because]
        used = any({*link.lines} & {*facts.lines} or {*link.crosses} & {*facts.crosses} for facts in later)
        assert used, f"nothing needs link {number + 1} of {step.tell()}\n{grid}"


def assert_all_proved(steps, grid):
    for step in steps:
        assert_proved(step, grid)
        grid = step.apply(grid)


def with_links(steps):
    """The steps, and every link of their chains."""
    for step in steps:
        yield step
        yield from with_links(step.chain)
