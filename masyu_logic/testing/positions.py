"""Random positions that have a solution, and smaller versions of a position."""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from ..engine.walkthroughs import solve
from ..model.grid import Grid
from ..model.places import Cell, Edge
from ..techniques.ruleset import CLASSIC

_AROUND = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


def _inside(width: int, height: int, random: Random) -> set[Cell]:
    """Squares between cells that make one patch with no hole, so that its outline is one loop."""
    squares = list(product(range(height - 1), range(width - 1)))
    inside = {random.choice(squares)}
    # A liking for a long outline makes a winding loop; a liking for few corners makes long straight runs.
    for_length, against_corners = random.uniform(0.4, 1.5), random.uniform(0, 0.8)
    for row, column in random.choices(squares, k=len(squares) * 12):
        was = (row, column) in inside
        alike = [((row + down, column + right) in inside) == was for down, right in _AROUND]
        if sum(alike[n] != alike[n - 1] for n in range(8)) != 2 or all(alike[::2]) or not any(alike[::2]):
            continue
        longer = sum(alike[::2]) - 2
        corners = sum(1 if (alike[n - 1] + alike[n] + alike[(n + 1) % 8]) % 2 else -1 for n in (1, 3, 5, 7))
        if random.random() < 4 ** (for_length * longer - against_corners * corners / 2 - was):
            inside ^= {(row, column)}
    return inside


def solved_grid(width: int, height: int, random: Random) -> Grid:
    """A random loop with every pearl that it obeys."""
    loop: set[Edge] = set()
    for r, c in _inside(width, height, random):
        a, b, d, e = (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)
        loop ^= {(a, b), (a, d), (b, e), (d, e)}
    beside: dict[Cell, list[Cell]] = {}
    for a, b in loop:
        beside.setdefault(a, []).append(b)
        beside.setdefault(b, []).append(a)
    straight = {cell: a[0] == b[0] or a[1] == b[1] for cell, (a, b) in beside.items()}
    rows = [["."] * width for _ in range(height)]
    for (row, column), (a, b) in beside.items():
        if straight[row, column] != (straight[a] and straight[b]):
            rows[row][column] = "W" if straight[row, column] else "B"
    return Grid(["".join(row) for row in rows], loop)


def _edges(grid: Grid) -> list[Edge]:
    cells = product(range(grid.height), range(grid.width))
    return [(cell, other) for cell in cells for other in grid.neighbours(cell) if cell < other]


def puzzle_from(solved: Grid, random: Random) -> Grid:
    kept = random.choice((1, 1, 0.8, 0.6, 0.3))
    return Grid(["".join(pearl if random.random() < kept else "." for pearl in row) for row in solved.rows])


def positions_from(solved: Grid, random: Random) -> Iterator[Grid]:
    """Ways of being part of the way to a solution: bare, scattered marks, holes left, and a real solve."""
    puzzle, loop, edges = puzzle_from(solved, random), set(solved.lines), _edges(solved)

    def marked(chosen: Iterable[Edge], lines: float, crosses: float) -> Grid:
        kept = [edge for edge in chosen if random.random() < (lines if edge in loop else crosses)]
        return puzzle.with_marks([e for e in kept if e in loop], [e for e in kept if e not in loop])

    yield puzzle
    for _ in range(3):
        yield marked(edges, random.random(), random.choice((0, random.random())))
    for _ in range(3):
        holes = [(random.choice(edges)[0], random.randint(1, 3)) for _ in range(random.randint(1, 3))]
        clear = (e for e in edges if all(abs(e[0][0] - r) + abs(e[0][1] - c) > far for (r, c), far in holes))
        yield marked(clear, random.choice((1, 0.9)), random.choice((0, 0.5, 1)))
    steps = solve(puzzle, CLASSIC).steps
    for count in (random.randint(0, len(steps)), len(steps)):
        done = steps[:count]
        yield puzzle.with_marks([e for s in done for e in s.lines], [e for s in done for e in s.crosses])


def images(grid: Grid) -> list[Grid]:
    turned = [grid.rotated(turns) for turns in range(4)]
    return list(dict.fromkeys([*turned, *(image.reflected() for image in turned)]))


def simpler(grid: Grid) -> Iterator[Grid]:
    """The position less an outer row or column, its marks, one pearl or one mark."""
    for top, left, bottom, right in ((0, 0, 1, 0), (0, 0, 0, 1), (1, 0, 0, 0), (0, 1, 0, 0)):
        height, width = grid.height - top - bottom, grid.width - left - right
        if min(height, width) >= 2:
            moved = (
                [tuple((r - top, c - left) for r, c in e) for e in kind]
                for kind in (grid.lines, grid.crosses)
            )
            kept = (
                [e for e in kind if all(0 <= r < height and 0 <= c < width for r, c in e)] for kind in moved
            )
            yield Grid([row[left : left + width] for row in grid.rows[top : top + height]], *kept)
    if grid.lines or grid.crosses:
        yield grid.without_marks()
    for cell in grid.whites + grid.blacks:
        yield grid.with_pearl(cell, None)
    for edge in grid.crosses + grid.lines:
        yield grid.without_mark(*edge)
