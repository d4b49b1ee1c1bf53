"""Merging separate loops into one through the empty space between them.

On a sparse board the SAT solver leaves a small loop round each pearl, and cuts alone would need thousands
of rounds to make them meet. Flipping the edges round a path of squares from one loop to another joins them.
"""

from ..model.geometry import Geometry
from ..model.grid import Packed


def join_loops(fixed: Packed, lines: int, loops: list[int]) -> tuple[int, list[int]]:
    """The lines and loops (as cells) after all possible merges, true to the pearls and marks of `fixed`."""
    shape = fixed.geometry
    beside_pearls = shape.touched(shape.around(fixed.white | fixed.black) & lines)
    frozen = _squares_on(shape, fixed.lines | fixed.crosses | shape.around(beside_pearls) & lines)
    usable = ~frozen
    waiting, stuck = sorted(loops, key=int.bit_count, reverse=True), list[int]()
    while waiting and len(waiting) + len(stuck) > 1:
        loop = waiting.pop()
        flip = _passage(shape, lines, loop, usable)
        if not flip or shape.degrees(lines ^ flip)[2]:
            stuck.append(loop)
            continue
        lines ^= flip
        cells = shape.touched(flip)
        home = waiting if any(other & cells for other in waiting) else stuck
        home[next(place for place, other in enumerate(home) if other & cells)] |= loop | cells
    return lines, waiting + stuck


def _squares_on(shape: Geometry, edges: int) -> int:
    across, down = edges & shape.plane, edges >> shape.span
    return across | across >> shape.stride | down | down >> 1


def _passage(shape: Geometry, lines: int, loop: int, usable: int) -> int:
    """The edges to flip along a shortest path of squares from this loop to any other."""
    stride, own = shape.stride, lines & shape.around(loop)
    others, spare = lines ^ own, shape.within(shape.cells & ~shape.touched(lines))

    def beside(squares: int) -> int:
        return squares << 1 | squares >> 1 | squares << stride | squares >> stride

    if bridges := shape.squares_between(own, others) & usable:
        return shape.outline(bridges & -bridges)
    goals, corridors, starts = (
        shape.squares_between(edges, spare) & usable for edges in (others, spare, own)
    )
    layers = [starts]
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
    return shape.outline(path)
