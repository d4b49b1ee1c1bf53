"""A setter's draft as the start of a design, and the reasons why some cannot be finished."""

from ..board.budget import Budget
from ..exact.solutions import EXACT_BUDGET, two_loops
from ..model.geometry import bits, lowest
from ..model.grid import Grid, Packed, pack, unpack
from ..rating.levels import LEVELS, Level
from ..rating.scorer import rate
from ..techniques.ruleset import RuleSet
from .design import Design


def with_draft(design: Design, keep: Grid) -> Design:
    """The design with the draft's pearls fixed, and any images of them that its style calls for."""
    draft, geometry = pack(keep), design.geometry
    if (draft.width, draft.height) != (geometry.width, geometry.height):
        raise ValueError(
            f"the draft is {draft.width}x{draft.height}, but the size asked for is "
            f"{geometry.width}x{geometry.height}"
        )

    def place(cells: int) -> str:
        row, column = geometry.cell(lowest(cells))
        return f"row {row + 1}, column {column + 1}"

    if unwanted := {"white": draft.black, "black": draft.white}.get(design.style or ""):
        raise ValueError(
            f"the draft's pearl at {place(unwanted)} is not {design.style}, as the style requires"
        )
    white, black = (pearls | design.twin_cells(pearls) for pearls in (draft.white, draft.black))
    if clash := white & black:
        first = clash & -clash
        raise ValueError(
            f"the draft's pearls at {place(first)} and {place(design.twin_cells(first))} differ in colour, "
            f"but must match in the {design.style} style"
        )
    if design.style == "turn" and (centre := sum(1 << c for c in bits(white | black) if design.twin(c) == c)):
        raise ValueError(
            f"the turn style allows no pearl at the centre, but the draft has one at {place(centre)}"
        )
    return design._replace(white=white, black=black)


def check_draft(design: Design, level: Level, rules: RuleSet, budget: Budget) -> None:
    """Refuse a draft that no loop fits, or that is too easy already: added pearls only make it easier."""
    if not design.fixed:
        return
    pearls = Packed(design.geometry.width, design.geometry.height, design.white, design.black)
    draft = f"the draft with its images in the {design.style} style" if design.has_twins else "the draft"
    loops = two_loops(pearls, budget.renewed(EXACT_BUDGET))
    if loops == ():
        advice = "" if design.has_twins else "; diagnose shows which pearls clash"
        raise ValueError(f"no loop fits {draft}{advice}")
    if loops and len(loops) == 1:
        own = rate(unpack(pearls), rules, time_limit=budget.seconds_left).level
        if own and LEVELS.index(own) < LEVELS.index(level):
            raise ValueError(
                f"{draft} is already a puzzle of the {own} level, and no added pearl makes it {level}"
            )
