"""What is true of a position, as opposed to what can be deduced."""

import threading
from collections import OrderedDict
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from ..board.budget import Budget
from ..model.errors import BudgetExceeded
from ..model.geometry import bits
from ..model.grid import Grid, Packed, pack, unpack
from ..model.outcomes import Mistake, Unsolvable
from ..model.reports import Verdict

if TYPE_CHECKING:
    from .sat import LoopSolver

EXACT_BUDGET = 200_000
_CACHE_SIZE = 512
# Finding the very fewest marks to take back is exponential in their number; past this, a minimal set will do.
_FEWEST_UP_TO = 6

_cache: OrderedDict[tuple[Packed, int], tuple[int, ...] | None] = OrderedDict()
_cache_lock = threading.Lock()


def solver(position: Packed, budget: Budget) -> "LoopSolver":
    from .sat import LoopSolver

    return LoopSolver(position, budget)


def two_loops(position: Packed, allowance: Budget) -> tuple[int, ...] | None:
    """Up to two loops that extend a position; None if a fresh copy of the allowance is not enough."""
    key = (position, allowance.left)
    with _cache_lock:
        if key in _cache:
            _cache.move_to_end(key)
            return _cache[key]
    budget, found = allowance.renewed(), None
    with suppress(BudgetExceeded), solver(position, budget) as loops:
        found = tuple(islice(loops.loops(), 2))
    # Running out of time says nothing about the position, so it is not remembered.
    if found is not None or budget.left < 0:
        with _cache_lock:
            _cache[key] = found
            if len(_cache) > _CACHE_SIZE:
                _cache.popitem(last=False)
    return found


def fits(position: Packed, loop: int) -> bool:
    return not (position.lines & ~loop or position.crosses & loop)


def bare(position: Packed) -> Packed:
    return position._replace(lines=0, crosses=0)


def solved_grid(position: Packed, loop: int) -> Grid:
    return unpack(position._replace(lines=loop))


def unsolvable(position: Packed, allowance: Budget) -> Unsolvable:
    swapped = Packed(position.width, position.height, position.black, position.white)
    return Unsolvable(colours_swapped=bool(two_loops(swapped, allowance)))


def take_back(position: Packed, known: tuple[int, ...], allowance: Budget) -> Mistake:
    """The wrong marks of a position that no loop extends, given the pearls' one or two known loops."""
    lines, crosses = position.lines, position.crosses

    def wrong(loop: int) -> int:
        return lines & ~loop | crosses & loop

    def minimal(loop: int) -> int:
        with suppress(BudgetExceeded), solver(bare(position), allowance.renewed()) as loops:
            for edge in bits(wrong(loop)):
                if wrong(loop) >> edge & 1:
                    kept = ~wrong(loop) | 1 << edge
                    loop = loops.find_keeping(lines & kept, crosses & kept) or loop
        return loop

    best = min(known, key=lambda loop: wrong(loop).bit_count())
    if len(known) > 1:
        fewest = None
        with suppress(BudgetExceeded), solver(bare(position), allowance.renewed()) as loops:
            fewest = loops.find_closest(lines, crosses, _FEWEST_UP_TO)
        best = fewest or minimal(best)
    geometry = position.geometry
    return Mistake(unpack(position), geometry.edges_in(lines & ~best), geometry.edges_in(crosses & best))


def forced_edges(position: Packed, loop: int, edges: int, allowance: Budget) -> int:
    """Those of the edges on which every loop that extends the position agrees with this one."""
    with solver(position, allowance.renewed()) as loops:
        while edges and (other := loops.find_unlike(loop, edges)) is not None:
            edges &= ~(loop ^ other)
    return edges


def solutions(
    grid: Grid, limit: int = 2, *, budget: int = EXACT_BUDGET, time_limit: float | None = None
) -> list[Grid]:
    """Up to `limit` solved grids that extend this one, found exactly.

    Raises:
        BudgetExceeded: The budget or the time ran out first, so a short list always means there are no more.
    """
    if limit is None or limit < 0:
        raise ValueError(f"the limit is a whole number from 0, not {limit}")
    position = pack(grid)
    with solver(position, Budget(budget, time_limit)) as loops:
        return [solved_grid(position, loop) for loop in islice(loops.loops(), limit)]


def verify(grid: Grid, *, budget: int = EXACT_BUDGET, time_limit: float | None = None) -> Verdict:
    """Whether the pearls have no solution, one or several, with witnesses. Marks are ignored."""
    pearls, allowance = bare(pack(grid)), Budget(budget, time_limit)
    loops = two_loops(pearls, allowance)
    if loops is None:
        return Verdict("unknown")
    if not loops:
        return Verdict("unsolvable", colours_swapped=unsolvable(pearls, allowance).colours_swapped)
    return Verdict("unique" if len(loops) == 1 else "ambiguous", tuple(solved_grid(pearls, x) for x in loops))
