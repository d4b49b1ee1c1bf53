"""Merging separate loops into one through the empty space between them.

On a sparse board the SAT solver leaves a small loop round each pearl, and cuts alone would need thousands
of rounds to make them meet. Flipping the edges round a path of squares from one loop to another joins them.
"""

from ..model.geometry import Geometry
from ..model.grid import Packed


def join_loops(fixed: Packed, lines: int, loops: list[int]) -> tuple[int, list[int]]:
    """The lines and loops (as cells) after all possible merges, true to the pearls and marks of `fixed`."""
    geometry = fixed.geometry
    beside_pearls = geometry.touched(geometry.around(fixed.pearls) & lines)
    frozen = _squares_on(geometry, fixed.lines | fixed.crosses | geometry.around(beside_pearls) & lines)
    usable = ~frozen
    waiting, stuck = sorted(loops, key=int.bit_count, reverse=True), list[int]()
    while waiting and len(waiting) + len(stuck) > 1:
        loop = waiting.pop()
        flip = _passage(geometry, lines, loop, usable)
        if not flip or geometry.degrees(lines ^ flip)[2]:
            stuck.append(loop)
            continue
        lines ^= flip
        cells = geometry.touched(flip)
        home = waiting if any(other & cells for other in waiting) else stuck
        home[next(place for place, other in enumerate(home) if other & cells)] |= loop | cells
    return lines, waiting + stuck


def _squares_on(geometry: Geometry, edges: int) -> int:
    across, down = edges & geometry.plane, edges >> geometry.span
    return across | across >> geometry.stride | down | down >> 1


def _passage(geometry: Geometry, lines: int, loop: int, usable: int) -> int:
    """The edges to flip along a shortest path of squares from this loop to any other."""
    stride, own = geometry.stride, lines & geometry.around(loop)
    others, spare = lines ^ own, geometry.within(geometry.cells & ~geometry.touched(lines))

    def beside(squares: int) -> int:
        return squares << 1 | squares >> 1 | squares << stride | squares >> stride

    if bridges := geometry.squares_between(own, others) & usable:
        return geometry.outline(bridges & -bridges)
    goals, corridors, starts = (
        geometry.squares_between(edges, spare) & usable for edges in (others, spare, own)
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
    return geometry.outline(path)
