"""Positions to draw, and a reader that turns a picture's paths back into cells and edges."""

import re
from functools import cache
from xml.etree import ElementTree

import masyu_logic as ml

SVG = "{http://www.w3.org/2000/svg}"
CELL = 40

PUZZLE = ml.Grid(["...B..", "W.....", "..B..B", "......", "...W.W", "B....."])
AMBIGUOUS = ml.Grid(["B....", ".....", ".....", ".....", "....."])
UNSOLVABLE = ml.Grid(["W....", ".....", ".....", ".....", "....."])
# With few named techniques, the puzzle needs what-ifs.
PLAIN = ml.STANDARD.only("WC", "BE", "OW", "WB", "BB", "BP", "WI", "NW")
MARKUP = '</script><script>alert(1)</script> & "$title" <b>'


def played(grid, rules=ml.STANDARD):
    for step in ml.solve(grid, rules).steps:
        yield grid, step
        grid = step.apply(grid)


@cache
def what_if():
    return next((grid, step) for grid, step in played(PUZZLE, PLAIN) if len(step.chain) >= 2)


@cache
def large():
    return ml.generate(25, 25, "medium", seed=1)


def layer(picture, name):
    path = ElementTree.fromstring(picture).find(f"{SVG}path[@class='{name}']")
    return "" if path is None else path.get("d")


def texts(picture, group):
    return ElementTree.fromstring(picture).findall(f"{SVG}g[@class='{group}']/{SVG}text")


def points(path):
    return [(int(x), int(y)) for x, y in re.findall(r"M(\d+) (\d+)", path)]


def cells(path):
    return {(y // CELL, x // CELL) for x, y in points(path)}


def corners(path):
    return {(y // CELL, x // CELL) for x, y in points(path) if not x % CELL and not y % CELL}


def crosses(path):
    return {(((y - 1) // CELL, (x - 1) // CELL), ((y + 1) // CELL, (x + 1) // CELL)) for x, y in points(path)}


def lines(path):
    edges = set()
    for x, y, way, length in re.findall(r"M(\d+) (\d+)([hv])(\d+)", path):
        here = (int(y) // CELL, int(x) // CELL)
        for _ in range(int(length) // CELL):
            there = (here[0] + (way == "v"), here[1] + (way == "h"))
            edges.add((here, there))
            here = there
    return edges
