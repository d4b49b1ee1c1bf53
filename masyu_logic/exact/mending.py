"""Few changes of pearls that leave a puzzle with exactly one solution.

Every single change that could work is tried, and every pair of changes if no loop fits. Beyond that the
search is greedy. It takes pearls out until some loop fits, adds the pearls that rule out most of the other
loops, undoes whatever was not needed, and tries one pearl in place of two.

Sets of pearls are masks, as in `drafts`.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, cycle, islice, product
from random import Random

from ..board.legality import is_solved
from ..model.geometry import Geometry, bits
from .drafts import DraftSolver, allowed_by, cells_of, either_colour, recoloured, with_pearls

# How many loops stand for all of them when a pearl is chosen.
_SAMPLE = 12
# A draft with no more solutions than this has them all listed, which settles every single addition at once.
_LISTED = 12
_MOST_REMOVALS_TRIED = 150
_MOST_ATTEMPTS = 40
_MOST_FLIPS = 60
_MOST_ESCAPES = 60
# How far from two added pearls one is sought that does the work of both.
_REACH = 3
_MOST_PAIRS = 60
# A mend with more changes than this is slow to find, so it is varied instead of being bettered.
_LONG = 5


def _each(pearls: int) -> list[int]:
    return [1 << pearl for pearl in bits(pearls)]


class Mender:
    """Collects the mends of one draft as it goes, so that they outlast a budget that runs out."""

    def __init__(self, solver: DraftSolver, geometry: Geometry, draft: int) -> None:
        self._solver, self._geometry, self._draft = solver, geometry, draft
        self._allowed: dict[int, int] = {}
        self._counted: dict[int, bool] = {}
        self._pairs_tried: set[int] = set()
        self._flips: dict[int, None] = {}
        self._rng = Random(0)
        self._found: list[int] = []

    def _changes(self, pearls: int) -> int:
        return cells_of(self._geometry, pearls ^ self._draft).bit_count()

    def best(self, wanted: int) -> list[int]:
        return sorted(self._found, key=self._changes)[:wanted]

    def mend_loose(self, wanted: int) -> None:
        """Mend a draft with several solutions."""
        self._found += islice(self._single_changes(self._draft), wanted)
        self._search([self._draft], wanted)

    def mend_broken(self, clash: int, wanted: int) -> None:
        """Mend a draft with no solution. Some pearl of the clash has to go, or change colour."""
        if not wanted:
            return
        draft, geometry = self._draft, self._geometry
        halfway = [pearls for pearls in self._altered(draft, clash) if not self._offer(pearls)]
        # A pearl copied into the next cell is a common slip, and counts as two changes.
        for pearl in _each(clash):
            if len(self._found) < wanted and draft ^ pearl in halfway:
                beside = geometry.widened(cells_of(geometry, pearl)) & ~cells_of(geometry, draft)
                for moved in _each(beside << geometry.span * (pearl > geometry.plane)):
                    self._offer(draft ^ pearl | moved)
        for pearls in halfway:
            if len(self._found) >= wanted:
                return
            for mend in islice(self._single_changes(pearls), 2):
                self._offer(self._trimmed(mend))
        if len(self._found) < wanted:
            options = (
                self._refilled(draft ^ removed, _each(recoloured(geometry, removed)))
                for removed in self._removals(clash)
            )
            starts = [x for x in chain(*options) if not self._offer(x) and self._loops(x, 1)]
            self._search(starts, wanted)

    def _altered(self, pearls: int, among: int) -> list[int]:
        """The pearls with one of these recoloured, and then with one removed."""
        without = {pearl: pearls ^ pearl for pearl in _each(among)}
        return [*(rest | recoloured(self._geometry, p) for p, rest in without.items()), *without.values()]

    def _single_changes(self, pearls: int) -> Iterator[int]:
        """Every mend of these pearls that takes one change."""
        if not self._loops(pearls, 1):
            self._solver.solve(pearls)
            yield from filter(self._is_unique, self._altered(pearls, self._solver.core()))
            return
        # Removing a pearl can only let in more solutions.
        yield from filter(self._is_unique, self._altered(pearls, pearls)[: pearls.bit_count()])
        yield from (pearls | pearl for pearl in self._single_additions(pearls))

    def _refilled(self, pearls: int, options: list[int]) -> list[int]:
        """The pearls with some of the options: every choice among a few, or else as many as fit."""
        if len(options) <= 3:
            return [pearls | sum(chosen) for chosen in product(*((pearl, 0) for pearl in options))]
        for pearl in options:
            if self._loops(pearls | pearl, 1):
                pearls |= pearl
        return [pearls]

    def _offer(self, pearls: int) -> bool:
        if (unique := self._is_unique(pearls)) and pearls not in self._found:
            self._found.append(pearls)
        return unique

    def _is_unique(self, pearls: int) -> bool:
        if pearls not in self._counted:
            self._counted[pearls] = len(self._loops(pearls, 2)) == 1
        return self._counted[pearls]

    def _loops(self, pearls: int, most: int) -> list[int]:
        """Up to so many solutions. Every loop met is kept, and most questions are answered from those."""
        geometry = self._geometry
        loops = list(islice((x for x, allowed in self._allowed.items() if pearls & allowed == pearls), most))
        if not loops:
            if (first := self._solver.solve(pearls)) is None:
                return []
            loops = [first]
        if len(loops) == 1 < most:
            loops += islice(self._flipped(pearls, loops[0]), 1)
        if len(loops) < most:
            loops = self._solver.sample(pearls, most, loops)
            for other in loops[1:] if len(self._flips) < _MOST_FLIPS else ():
                apart = loops[0] ^ other
                self._flips |= dict.fromkeys(apart & geometry.around(x) for x in geometry.pieces(apart))
        self._keep(loops)
        return loops

    def _keep(self, loops: Iterable[int]) -> None:
        self._allowed |= {x: allowed_by(self._geometry, x) for x in loops if x not in self._allowed}

    def _flipped(self, pearls: int, loop: int) -> Iterator[int]:
        """Other solutions, found without the solver by repeating a difference seen between two before."""
        position = with_pearls(self._geometry, pearls)
        return (loop ^ flip for flip in self._flips if is_solved(position._replace(lines=loop ^ flip)))

    def _vacancies(self, pearls: int) -> int:
        return either_colour(self._geometry, self._geometry.cells & ~cells_of(self._geometry, pearls))

    def _single_additions(self, pearls: int, near: int = -1) -> Iterator[int]:
        """Each pearl, on the cells `near`, that would leave one solution."""
        loops = self._loops(pearls, _LISTED + 1)
        once, twice = self._tally(pearls)
        options = (
            self._vacancies(pearls) & either_colour(self._geometry, near & self._geometry.cells) & ~twice
        )
        if len(loops) <= _LISTED:
            yield from _each(options & once)
            return
        while options and (loop := self._solver.solve_with_any(pearls, options)) is not None:
            self._keep([loop, *islice(self._flipped(pearls, loop), 3)])
            fitting = options & self._allowed[loop]
            if self._is_unique(pearls | (pearl := fitting & -fitting)):
                yield pearl
            options &= ~(pearl | self._tally(pearls)[1])

    def _tally(self, pearls: int) -> tuple[int, int]:
        """The pearls that at least one, and at least two, of the solutions met so far allow."""
        once = twice = 0
        for allowed in self._allowed.values():
            if pearls & allowed == pearls:
                once, twice = once | allowed, twice | once & allowed
        return once, twice

    def _removals(self, clash: int) -> list[int]:
        """Small sets of pearls without which some loop fits: the smallest, unless there are many to try."""
        draft, solver = self._draft, self._solver
        level = _each(clash)
        while len(level) <= max(_MOST_REMOVALS_TRIED, clash.bit_count()):
            enough, deeper = [], dict[int, None]()
            for removed in level:
                if solver.solve(draft ^ removed) is None:
                    deeper |= dict.fromkeys(removed | pearl for pearl in _each(solver.core()))
                else:
                    enough.append(removed)
            if enough or not deeper:
                return enough
            level = list(deeper)
        return sorted({self._enough_removals() for _ in range(3)}, key=lambda mask: (mask.bit_count(), mask))

    def _enough_removals(self) -> int:
        pearls, solver = self._draft, self._solver
        while solver.solve(pearls) is None:
            pearls ^= self._shuffled(solver.core())[0]
        for pearl in self._shuffled(self._draft ^ pearls):
            if solver.solve(pearls | pearl) is not None:
                pearls |= pearl
        return self._draft ^ pearls

    def _shuffled(self, pearls: int) -> list[int]:
        # Only random() is promised to be the same in every version of Python.
        return sorted(_each(pearls), key=lambda _: self._rng.random())

    def _search(self, starts: Sequence[int], wanted: int) -> None:
        """Add greedy mends, and variants of the best, until there are enough."""
        for attempt, start in zip(range(_MOST_ATTEMPTS), cycle(starts)):
            if len(self._found) >= wanted or (self._found and attempt >= 2 * wanted):
                return
            if (pearls := self._tightened(start)) is None:
                continue
            self._offer(pearls := self._shortened(self._trimmed(pearls)))
            if attempt or self._changes(pearls) > _LONG:
                self._vary(self.best(1)[0], wanted + attempt)

    def _vary(self, mend: int, wanted: int) -> None:
        """Add mends that have another pearl in place of one that this mend adds."""
        for pearl in self._shuffled(mend & self._vacancies(self._draft)):
            if len(self._found) >= wanted:
                return
            others = self._single_additions(mend ^ pearl, self._around(cells_of(self._geometry, pearl)))
            if other := next((other for other in others if mend ^ pearl | other not in self._found), 0):
                self._offer(self._trimmed(mend ^ pearl | other))

    def _tightened(self, pearls: int) -> int | None:
        escapes = 0
        # Shunning the pearls of earlier mends makes the next one differ.
        used = 0
        for mend in self._found:
            used |= mend & ~self._draft
        while len(loops := self._loops(pearls, _SAMPLE)) > 1:
            if pearl := self._best_addition(pearls, loops, used):
                pearls |= pearl
            elif (escapes := escapes + 1) > _MOST_ESCAPES:
                return None
            else:
                pearls = self._escaped(pearls, loops[0], loops[1])
        return pearls

    def _best_addition(self, pearls: int, loops: Sequence[int], used: int) -> int:
        """The first of the fewest pearls that single out one of the loops; 0 if none tells them apart."""
        allowed = [self._allowed[loop] for loop in loops]
        some, every = 0, -1
        for mask in allowed:
            some, every = some | mask, every & mask
        options = self._shuffled(some & ~every & ~used) or self._shuffled(some & ~every)
        keeps = {sum(1 << at for at, mask in enumerate(allowed) if mask & pearl): pearl for pearl in options}

        def plan(target: int) -> tuple[int, int, float, int]:
            mine, left, chosen = [kept for kept in keeps if kept >> target & 1], (1 << len(loops)) - 1, []
            while (best := min(mine, key=lambda k: (k & left).bit_count(), default=left)) & left != left:
                chosen.append(keeps[best])
                left &= best
            return left.bit_count(), len(chosen), self._rng.random(), chosen[0] if chosen else 0

        return min((plan(target) for target in range(len(loops))), key=lambda p: (not p[3], p))[3]

    def _escaped(self, pearls: int, first: int, second: int) -> int:
        """No pearl tells two loops apart. So ask for one nearby that neither allows, and make room for it."""
        geometry = self._geometry
        near = geometry.pieces(first ^ second)[0]
        while True:
            near = geometry.widened(near)
            window = either_colour(geometry, near)
            options = window & ~(self._allowed[first] | self._allowed[second])
            added, given = (self._shuffled(pearls & window & side) for side in (~self._draft, self._draft))
            for dropped in (0, *added, *given, pearls & window):
                if loop := self._solver.solve_with_any(pearls ^ dropped, options):
                    return pearls ^ dropped | self._shuffled(allowed_by(geometry, loop) & options)[0]
            if near == geometry.cells:
                return pearls

    def _trimmed(self, pearls: int) -> int:
        """The mend without the changes that it can do without."""
        geometry, before = self._geometry, -1
        while pearls != before:
            before = pearls
            for cell in _each(cells_of(geometry, pearls ^ self._draft)):
                both = either_colour(geometry, cell)
                if self._is_unique(undone := pearls & ~both | self._draft & both):
                    pearls = undone
        return pearls

    def _shortened(self, pearls: int) -> int:
        """The mend, after putting one pearl in place of two nearby wherever that works."""
        geometry, tried = self._geometry, self._pairs_tried
        while True:
            added = [cells_of(geometry, pearl) for pearl in _each(pearls & self._vacancies(self._draft))]
            for first, second in combinations(added, 2):
                near = self._around(first) & self._around(second)
                if near and (pair := first | second) not in tried and len(tried) < _MOST_PAIRS:
                    tried.add(pair)
                    fewer = pearls & ~either_colour(geometry, pair)
                    if pearl := next(self._single_additions(fewer, near), 0):
                        pearls = self._trimmed(fewer | pearl)
                        break
            else:
                return pearls

    def _around(self, cells: int) -> int:
        for _ in range(_REACH):
            cells = self._geometry.widened(cells)
        return cells
