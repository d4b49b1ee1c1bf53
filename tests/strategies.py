"""Hypothesis strategies for boards small enough for the oracle.

Each strategy draws one seed and builds the board from it: drawing edge by edge costs more than the tests do.
"""

from random import Random

from hypothesis import strategies as st

from masyu_logic import Grid

from . import oracle

SIZES = [(5, 5), (5, 5), (5, 4), (4, 5), (6, 4), (4, 6), (4, 4), (7, 3), (3, 5), (2, 4)]


def _seeded(build):
    return st.integers(0, 2**32).map(lambda seed: build(Random(seed)))


def _some(random, items, shares):
    share = random.choice(shares)
    return [item for item in sorted(items) if random.random() < share]


def with_pearls(width, height, pearls):
    return Grid(["".join(pearls.get((r, c), ".") for c in range(width)) for r in range(height)])


def _puzzle_and_loop(random, shares=(0.1, 0.3, 0.5, 0.8)):
    size = random.choice(SIZES)
    loop = random.choice(oracle.all_loops(*size))
    pearls = dict(_some(random, oracle.possible_pearls(loop).items(), shares))
    return with_pearls(*size, pearls), oracle.edges_of(loop)


def _unique_and_loop(random):
    while True:
        grid, loop = _puzzle_and_loop(random, [1])
        if oracle.count(grid.rows) == 1:
            break
    pearls = oracle.pearls_of(grid.rows)
    for cell in random.sample(sorted(pearls), len(pearls)):
        fewer = {other: letter for other, letter in pearls.items() if other != cell}
        if oracle.count(with_pearls(grid.width, grid.height, fewer).rows) == 1:
            pearls = fewer
    return with_pearls(grid.width, grid.height, pearls), loop


def _marked_rightly(random, grid, loop):
    unused = set(oracle.edges(grid.width, grid.height)) - loop
    return grid.with_marks(_some(random, loop, (0, 0.2, 0.5, 0.8)), _some(random, unused, (0, 0.2, 0.5)))


def _scribbled(random, grid):
    edges = oracle.edges(grid.width, grid.height)
    grid = grid.with_marks(crosses=_some(random, edges, (0, 0.05, 0.15, 0.3)))
    return grid.with_marks(_some(random, edges, (0, 0.05, 0.1, 0.25)))


def _any_pearls(random):
    size = random.choice([*SIZES, (1, 1), (1, 4), (2, 2)])
    cells = _some(random, oracle.cells(*size), (0.05, 0.1, 0.2))
    return with_pearls(*size, {cell: random.choice("WWB") for cell in cells})


def _position(random):
    return _marked_rightly(random, *_puzzle_and_loop(random))


def _unique_position(random):
    return _marked_rightly(random, *_unique_and_loop(random))


def _drawing(random):
    return _scribbled(random, random.choice([_any_pearls, _position, _unique_position])(random))


def _near_solution(random):
    grid, loop = _puzzle_and_loop(random)
    size = grid.width, grid.height
    other = oracle.edges_of(random.choice(oracle.all_loops(*size)))
    slip = {random.choice(oracle.edges(*size))}
    return grid.with_marks(random.choice([loop, other, loop ^ other, loop ^ slip]))


# Bare puzzles: with at least one solution, with exactly one and no pearl to spare, and with pearls anywhere.
puzzles = _seeded(lambda random: _puzzle_and_loop(random)[0])
unique_puzzles = _seeded(lambda random: _unique_and_loop(random)[0])
any_pearls = _seeded(_any_pearls)
# Marks that some solution extends. Most `positions` are ambiguous.
positions = _seeded(_position)
unique_positions = _seeded(_unique_position)
# Marks that may be wrong or illegal.
drawings = _seeded(_drawing)
near_solutions = _seeded(_near_solution)
