"""The SAT solver, set up to search and to stop alike on every platform.

It is CaDiCaL because python-sat's MiniSat does neither. Where a C long has 32 bits, as on Windows and in
WebAssembly, python-sat fills only half of a budget, and CaDiCaL ignores the other half. In WebAssembly,
MiniSat is also linked to another solver's order for forgetting clauses.
"""

from collections.abc import Sequence

import pysolvers
from pysat.solvers import Cadical153

# A plain search, whose work is nearly all in the propagations that a budget counts.
_UNUSED = "chrono compact decompose elim lucky probe rephase stabilize subsume ternary transred vivify walk"
_OPTIONS = dict.fromkeys(_UNUSED.split(), 0) | {"phase": 0}


class Cadical:
    """CaDiCaL aborts the process if asked for a model or a core too late, so both are read at once."""

    def __init__(self, clauses: list[list[int]]) -> None:
        self._solver = solver = Cadical153()
        solver.configure(_OPTIONS)
        self.model: list[int] = []
        self.core: set[int] = set()
        self.add_clause, self.append_formula = solver.add_clause, solver.append_formula
        self.set_phases = solver.set_phases
        self.append_formula(clauses)

    def close(self) -> None:
        self._solver.delete()

    @property
    def propagations(self) -> int:
        return int(self._solver.accum_stats()["propagations"])

    def solve(self, assume: Sequence[int], conflicts: int) -> bool | None:
        """Whether a model has these literals; None if so many conflicts did not settle that."""
        handle = self._solver.cadical
        self._solver.conf_budget(conflicts)
        # The 0 leaves Ctrl-C to Python. `solve_limited` would jump out of the solver and break it.
        answer = pysolvers.cadical153_solve_lim(handle, assume, 0)
        if answer > 0:
            self.model = pysolvers.cadical153_model(handle)
        elif answer < 0:
            self.core = set(pysolvers.cadical153_core(handle, list(assume)) or ())
        return bool(answer > 0) if answer else None
