"""Merging separate loops into one through the empty space between them.

On a sparse board the SAT solver leaves a small loop round each pearl, and cuts alone would need thousands
of rounds to make them meet. A square is the space between four cells, and has its top left cell's bit.
Flipping the edges round a path of squares from one loop to another joins the two.
"""

from ..model.geometry import Geometry
from ..model.grid import Packed


def join_loops(fixed: Packed, lines: int, loops: list[int]) -> int | None:
    """One loop in place of `loops` (their cells), keeping the pearls and marks of `fixed`; None on failure."""
    shape = fixed.geometry
    beside_pearls = shape.touched(shape.around(fixed.white | fixed.black) & lines)
    frozen = _squares_on(shape, fixed.lines | fixed.crosses | shape.around(beside_pearls) & lines)
    usable = (shape.across & shape.down) & ~frozen
    waiting, stuck = sorted(loops, key=int.bit_count, reverse=True), 0
    while len(waiting) > 1:
        loop = waiting.pop()
        flip = _passage(shape, lines, loop, usable)
        if not flip:
            # Another merge may yet bring a usable edge within its reach.
            waiting.insert(0, loop)
            if (stuck := stuck + 1) >= min(len(waiting), 8):
                return None
            continue
        lines ^= flip
        if shape.degrees(lines)[2]:
            return None
        cells = shape.touched(flip)
        place = next(place for place, other in enumerate(waiting) if other & cells)
        waiting[place] |= loop | cells
        stuck = 0
    return lines


def _squares_on(shape: Geometry, edges: int) -> int:
    across, down = edges & shape.plane, edges >> shape.span
    return across | across >> shape.stride | down | down >> 1


def _passage(shape: Geometry, lines: int, loop: int, usable: int) -> int:
    """The edges to flip along a shortest path of squares from this loop to any other."""
    stride, visited = shape.stride, shape.touched(lines)
    own, free = lines & shape.around(loop), shape.cells & ~visited
    level, upright = free & free >> 1, free & free >> stride

    def facing(edges: int, level_opposite: int, upright_opposite: int) -> int:
        across, down = edges & shape.plane, edges >> shape.span
        top_or_bottom = across & level_opposite >> stride | across >> stride & level_opposite
        return usable & (top_or_bottom | down & upright_opposite >> 1 | down >> 1 & upright_opposite)

    def beside(squares: int) -> int:
        return squares << 1 | squares >> 1 | squares << stride | squares >> stride

    others = lines ^ own
    if bridges := facing(own, others & shape.plane, others >> shape.span):
        return _outline(shape, bridges & -bridges)
    goals, corridors = facing(others, level, upright), usable & level & level >> stride
    layers = [facing(own, level, upright)]
    while not (reached := beside(layers[-1]) & goals):
        layers.append(beside(layers[-1]) & corridors)
        corridors ^= layers[-1]
        if not layers[-1]:
            return 0
    path = square = reached & -reached
    for layer in reversed(layers):
        square = beside(square) & layer
        square &= -square
        path |= square
    return _outline(shape, path)


def _outline(shape: Geometry, squares: int) -> int:
    return squares ^ squares << shape.stride | (squares ^ squares << 1) << shape.span
