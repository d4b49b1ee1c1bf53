"""The truth about small boards, by listing every loop. It imports nothing from the library.

A set of loops is an integer with one bit a loop, so that a question about all of them is a few ANDs.
"""

from collections import defaultdict
from functools import cache
from itertools import pairwise


def edge(a, b):
    return (a, b) if a < b else (b, a)


def cells(width, height):
    return [(row, column) for row in range(height) for column in range(width)]


def beside(cell):
    row, column = cell
    return [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]


def edges(width, height):
    board = cells(width, height)
    return sorted((a, b) for a in board for b in beside(a) if a < b and b in board)


def edges_of(loop):
    """The edges of a loop that is given as its cells in order."""
    return frozenset(edge(a, b) for a, b in pairwise((*loop, loop[0])))


def possible_pearls(loop):
    """The pearl that each cell of a loop could hold, where there is one."""
    after = (*loop[1:], loop[0])
    turns = [loop[i - 1][0] != after[i][0] and loop[i - 1][1] != after[i][1] for i in range(len(loop))]
    pearls = {}
    for i, cell in enumerate(loop):
        turn_beside = turns[i - 1] or turns[(i + 1) % len(loop)]
        if turns[i] != turn_beside:
            pearls[cell] = "B" if turns[i] else "W"
    return pearls


def pearls_of(rows):
    return {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row) if letter != "."}


@cache
def all_loops(width, height):
    """Each loop once: it starts at its first cell in reading order, goes right, and comes home from below."""
    board = cells(width, height)
    found = []

    def extend(path, unused):
        for cell in beside(path[-1]):
            if cell == (path[0][0] + 1, path[0][1]):
                found.append((*path, cell))
            elif cell in unused:
                extend((*path, cell), unused - {cell})

    for row, column in cells(width - 1, height - 1):
        extend(((row, column), (row, column + 1)), {cell for cell in board if cell > (row, column + 1)})
    return found


@cache
def _loops_with(width, height):
    """For each edge, and each pair of a cell and a pearl, the loops that have it."""
    loops = all_loops(width, height)
    digits = defaultdict(lambda: bytearray(b"0") * len(loops))
    for number, loop in enumerate(loops):
        for feature in (*edges_of(loop), *possible_pearls(loop).items()):
            digits[feature][-1 - number] = ord("1")
    return {feature: int(text, 2) for feature, text in digits.items()}


def _fitting(rows, lines, crosses):
    width, height = len(rows[0]), len(rows)
    having, left = _loops_with(width, height), (1 << len(all_loops(width, height))) - 1
    for feature in (*pearls_of(rows).items(), *lines):
        left &= having.get(feature, 0)
    for cross in crosses:
        left &= ~having.get(cross, 0)
    return left


def count(rows, lines=(), crosses=()):
    """How many loops satisfy the pearls, have these lines and avoid these crosses."""
    return _fitting(rows, lines, crosses).bit_count()


def solutions(rows, lines=(), crosses=()):
    """Those loops, each as a set of edges."""
    digits = bin(_fitting(rows, lines, crosses))[:1:-1]
    loops = all_loops(len(rows[0]), len(rows))
    return {edges_of(loop) for loop, digit in zip(loops, digits, strict=False) if digit == "1"}
