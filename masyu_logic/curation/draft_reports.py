"""What a setter wants to know after each pearl."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

import attrs

from .. import DEFAULT_BUDGET, STANDARD, Level, Rating, Rule, RuleSet, rate, verify
from ..engine import Budget, check_rule_set
from ..exact.drafts import cells_of, pearls_of
from ..exact.options import OptionSolver
from ..model.deduction import Worded, words
from ..model.errors import BudgetExceeded
from ..model.frames import Frame
from ..model.grid import Grid, pack
from ..model.marks import Marks
from ..model.message import Language, Message, joined
from ..model.places import Cell
from ..model.symmetry import Symmetry, check_symmetry
from ..model.telling import clash_frames
from ..rating import forcing
from .examination import diagnose


@attrs.frozen(kw_only=True)
class DraftReport(Worded):
    """How far a draft has come. Where there is no solution, only `message` and `frames` say more.

    Attributes:
        status: ``unique``, ``ambiguous``, ``unsolvable``, or ``unknown`` if the budget ran out.
        message: That status as a sentence, with the pearls that clash.
        forced: The marks that can be deduced, each under the easiest level whose techniques reach it. Only
            the levels that are needed are there, easiest first.
        open: The cells with an edge that those deductions leave undecided.
        hardest: The hardest technique that they take.
        focus: The cell where it is first needed.
        rating: The difficulty, if there is one solution and what-ifs were asked for.
        frames: If there is no solution, the pearls that clash and then, if it is short, the reason.
        white_fits: The empty cells where a white pearl would leave some solution. None if not worked out.
        black_fits: The same for a black pearl.
        needless: The pearls without any one of which the solutions are the same. None if not worked out.
        out_of_budget: Whether the budget or the time cut some part short.
    """

    status: Literal["unique", "ambiguous", "unsolvable", "unknown"]
    message: Message = attrs.field(repr=False)
    forced: Mapping[Level, Marks] = attrs.field(factory=dict, repr=False, hash=False)
    open: tuple[Cell, ...] = attrs.field(default=(), repr=False)
    hardest: Rule | None = None
    focus: Cell | None = None
    rating: Rating | None = attrs.field(default=None, repr=False)
    frames: tuple[Frame, ...] = attrs.field(default=(), repr=False)
    white_fits: tuple[Cell, ...] | None = attrs.field(default=None, repr=False)
    black_fits: tuple[Cell, ...] | None = attrs.field(default=None, repr=False)
    needless: tuple[Cell, ...] | None = None
    out_of_budget: bool = False

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The report as JSON data."""
        places = {name: getattr(self, name) for name in ("open", "white_fits", "black_fits", "needless")}
        return {
            "status": self.status,
            "forced": {level: marks.to_dict() for level, marks in self.forced.items()},
            "hardest": self.hardest and self.hardest.to_dict(language),
            "focus": self.focus and [*self.focus],
            "rating": self.rating and self.rating.to_dict(),
            "frames": [frame.to_dict(language) for frame in self.frames],
            **{name: None if cells is None else [*map(list, cells)] for name, cells in places.items()},
            "out_of_budget": self.out_of_budget,
            **words(self.message, language),
        }


def inspect_draft(
    grid: Grid,
    rules: RuleSet = STANDARD,
    *,
    what_ifs: bool = True,
    options: bool = True,
    symmetry: Symmetry | None = None,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
) -> DraftReport:
    """Say what a draft forces so far, how hard that is, and where pearls can come and go. Marks are ignored.

    An editor should ask first with `what_ifs` and `options` off, which takes least time.

    Args:
        grid: The draft.
        rules: The techniques that the solver knows.
        what_ifs: Go on with what-ifs where the named techniques end, and rate a finished puzzle.
        options: Work out `white_fits`, `black_fits` and `needless`.
        symmetry: For those three, a pearl comes and goes with its image. See :func:`diagnose`.
        budget: The most work for each part: the deductions, the count, the rating and the options.
        time_limit: The most seconds for all of it.
    """
    check_rule_set(rules)
    check_symmetry(symmetry)
    pack(grid)  # Refuses anything but a Grid.
    draft, allowance = grid.without_marks(), Budget(budget, time_limit)

    def bounds() -> dict[str, Any]:
        return {"budget": budget, "time_limit": allowance.seconds_left}

    found = forcing(draft, rules, what_ifs, allowance.renewed())
    known: dict[str, Any] = {"solved": "unique", "ambiguous": "ambiguous", "unsolvable": "unsolvable"}
    status = known.get(found.status) or verify(draft, **bounds()).status
    if status == "unsolvable":
        fault = diagnose(draft, rules, mends=0, **bounds())
        message = Message("unsolvable") if fault.status == "unknown" else fault.message
        if others := len(fault.other_clashes):
            message = joined("sentences", [message, Message.of("diagnose.more_clashes", n=others)])
        return DraftReport(
            status="unsolvable",
            message=message,
            frames=clash_frames(sum(fault.other_clashes, fault.clash), fault.steps, fault.contradiction),
            out_of_budget=fault.out_of_budget,
        )
    choices = _options(draft, symmetry, allowance.renewed()) if options and status != "unknown" else {}
    return DraftReport(
        status=status,
        message=Message(f"verify.{status}"),
        forced=found.marks,
        open=found.open,
        hardest=rules[found.hardest] if found.hardest else None,
        focus=found.focus,
        rating=rate(draft, rules, **bounds()) if what_ifs and status == "unique" else None,
        out_of_budget=found.cut_short or status == "unknown" or (options and "needless" not in choices),
        **choices,
    )


def _options(draft: Grid, symmetry: Symmetry | None, budget: Budget) -> dict[str, Any]:
    """As many of the three lists as the budget allows."""
    geometry, pearls, found = pack(draft).geometry, pearls_of(pack(draft)), {}
    with suppress(BudgetExceeded), OptionSolver(geometry, budget) as solver:
        possible = solver.possible(pearls, symmetry)
        found["white_fits"] = geometry.cells_in(possible & geometry.plane)
        found["black_fits"] = geometry.cells_in(possible >> geometry.span)
        found["needless"] = geometry.cells_in(cells_of(geometry, solver.needless(pearls, symmetry)))
    return found
