"""Finding what is wrong with a puzzle."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from .. import DEFAULT_BUDGET, STANDARD, RuleSet, rate
from ..engine import Budget, check_rule_set, disprove
from ..exact.drafts import (
    DraftSolver,
    cells_of,
    either_colour,
    pearls_of,
    recoloured,
    shrinking_clashes,
    with_pearls,
)
from ..exact.mending import Mender
from ..exact.solutions import bare, forced_edges, two_loops
from ..exact.symmetric_drafts import SymmetricSolver, is_symmetric
from ..exact.symmetric_mending import SymmetricMender
from ..model.errors import BudgetExceeded
from ..model.grid import Grid, Packed, pack, unpack
from ..model.symmetry import Symmetry, check_symmetry
from .diagnoses import Change, Diagnosis, Mend

MOST_MENDS = 100
_MOST_CLASHES = 5
# A reason is only given if it is short, and a short one is soon found.
_REASON_BUDGET = 20_000


def diagnose(
    grid: Grid,
    rules: RuleSet = STANDARD,
    *,
    mends: int = 4,
    symmetry: Symmetry | None = None,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
) -> Diagnosis:
    """Say why a puzzle has no solution, or where its solutions differ, and offer mends. Marks are ignored.

    A mend adds, removes or recolours pearls until there is exactly one solution. If one change can do it, the
    first mend has one change. Longer mends are short, but not always the shortest.

    Args:
        grid: The puzzle or draft.
        rules: The techniques with which to explain a clash and to rate the mends.
        mends: The most mends to offer, from 0 to 100.
        symmetry: What every mend must have. With ``turn`` and ``mirror`` the pearls, colours included, are
            the same after a half turn or from right to left. With ``positions`` only their positions are the
            same after a half turn. A cell and its image then change together.
        budget: The most work for each part: counting the solutions, placing the fault, finding the mends,
            and rating each of them.
        time_limit: The most seconds for all of it.
    """
    if not isinstance(mends, int) or not 0 <= mends <= MOST_MENDS:
        raise ValueError(f"the number of mends is from 0 to {MOST_MENDS}, not {mends!r}")
    check_rule_set(rules)
    check_symmetry(symmetry)
    position, allowance = bare(pack(grid)), Budget(budget, time_limit)
    draft, loops = unpack(position), two_loops(position, allowance)
    if loops is None:
        return Diagnosis(grid=draft, status="unknown", settled=draft, out_of_budget=True)
    if len(loops) == 1:
        return Diagnosis(grid=draft, status="unique", settled=_agreed(position, loops[0], -1))
    examination = _Examination(position, rules, allowance, symmetry)
    found = examination.of_loose(loops, mends) if loops else examination.of_broken(mends)
    return Diagnosis(grid=draft, **{"settled": draft, **found}, out_of_budget=examination.cut_short)


def _agreed(position: Packed, loop: int, edges: int) -> Grid:
    return unpack(position._replace(lines=edges & loop, crosses=edges & position.geometry.edges & ~loop))


class _Examination:
    """The parts of one diagnosis. Each has a budget of its own, and keeps what it found if that runs out."""

    def __init__(
        self, position: Packed, rules: RuleSet, allowance: Budget, symmetry: Symmetry | None
    ) -> None:
        self._position, self._geometry = position, position.geometry
        self._rules, self._allowance, self._symmetry = rules, allowance, symmetry
        self._draft = pearls_of(position)
        self.cut_short = False

    @contextmanager
    def _part(self) -> Iterator[None]:
        try:
            yield
        except BudgetExceeded:
            self.cut_short = True

    @contextmanager
    def _mender(self, solver: DraftSolver) -> Iterator[Mender]:
        geometry, symmetry, budget = self._geometry, self._symmetry, self._allowance.renewed()
        solver.spend_from(budget)
        if symmetry is None:
            yield Mender(solver, geometry, self._draft)
            return
        keeps_colours = symmetry != "positions"
        with SymmetricSolver(geometry, budget, symmetry) if keeps_colours else nullcontext() as matched:
            yield SymmetricMender(solver, geometry, self._draft, symmetry, matched)

    def of_loose(self, loops: tuple[int, ...], wanted: int) -> dict[str, Any]:
        geometry = self._geometry
        found: dict[str, Any] = {"status": "ambiguous"}
        with self._part():
            shared = geometry.edges & ~(loops[0] ^ loops[1])
            shared = forced_edges(self._position, loops[0], shared, self._allowance)
            found["settled"] = _agreed(self._position, loops[0], shared)
            found["open_areas"] = tuple(map(geometry.cells_in, geometry.pieces(geometry.edges ^ shared)))
        with DraftSolver(geometry, self._allowance) as solver, self._mender(solver) as mender, self._part():
            mender.mend_loose(wanted)
        return found | {"mends": self._rated(mender.best(wanted))}

    def of_broken(self, wanted: int) -> dict[str, Any]:
        geometry, swapped = self._geometry, recoloured(self._geometry, self._draft)
        with DraftSolver(geometry, self._allowance.renewed()) as solver:
            clash, *others = self._clashes(solver)
            # The quick parts come first, in case the mends use up the time.
            swapped_loops = two_loops(with_pearls(geometry, swapped), self._allowance) or ()
            steps, contradiction = disprove(self._grid(clash), self._rules, self._for_reasons()) or ((), None)
            with self._mender(solver) as mender, self._part():
                mender.mend_broken(clash, wanted)
        mends = mender.best(wanted)
        if (
            len(swapped_loops) == 1
            and swapped not in mends
            and is_symmetric(geometry, self._symmetry, swapped)
        ):
            mends = [*mends[: max(1, wanted - 1)], swapped][:wanted]
        return {
            "status": "unsolvable",
            "clash": geometry.cells_in(cells_of(geometry, clash)),
            "steps": steps,
            "contradiction": contradiction,
            "other_clashes": tuple(geometry.cells_in(cells_of(geometry, other)) for other in others),
            "colours_swapped": bool(swapped_loops),
            "mends": self._rated(mends),
        }

    def _clashes(self, solver: DraftSolver) -> list[int]:
        """A few minimal clashes that share no pearl. There is always one, if only the whole draft."""
        draft = cited = self._draft
        # The pearls that a plain argument cites are a better start than the solver's own choice.
        if plain := disprove(self._grid(draft), self._rules, self._for_reasons(), short=False):
            cells = [*plain[1].because.pearls, *(cell for step in plain[0] for cell in step.because.pearls)]
            cited &= either_colour(self._geometry, self._geometry.cell_mask(cells))
        clashes = [draft]
        with self._part():
            # The solver has the last word, because a plug-in's argument may be wrong.
            for smaller in shrinking_clashes(solver, cited if solver.solve(cited) is None else draft):
                clashes = [smaller]
            while clashes[0] and len(clashes) < _MOST_CLASHES and solver.solve(draft ^ sum(clashes)) is None:
                clashes.append([*shrinking_clashes(solver, solver.core())][-1])
        return clashes

    def _for_reasons(self) -> Budget:
        return self._allowance.renewed(min(self._allowance.left, _REASON_BUDGET))

    def _grid(self, pearls: int) -> Grid:
        return unpack(with_pearls(self._geometry, pearls))

    def _rated(self, mends: list[int]) -> tuple[Mend, ...]:
        geometry, draft, allowance, rated = self._geometry, unpack(self._position), self._allowance, []
        for pearls in mends:
            grid = self._grid(pearls)
            cells = geometry.cells_in(cells_of(geometry, pearls ^ self._draft))
            changes = tuple(Change(cell, draft.pearl(cell), grid.pearl(cell)) for cell in cells)
            rating = rate(grid, self._rules, budget=allowance.left, time_limit=allowance.seconds_left)
            rated.append(Mend(grid, changes, rating))
        return tuple(rated)
