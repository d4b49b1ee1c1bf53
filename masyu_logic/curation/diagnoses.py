"""What `diagnose` returns."""

from collections.abc import Iterator
from typing import Any, Literal

import attrs

from .. import Rating
from ..model.deduction import Contradiction, Deduction, Worded, words
from ..model.grid import Grid
from ..model.marks import Marks
from ..model.message import Language, Message, joined, listed
from ..model.places import Cell
from ..model.stored import Stored

Pearl = Literal["W", "B"] | None


@attrs.frozen
class Change(Stored):
    """One cell that a mend alters.

    Attributes:
        cell: Where it is.
        before: The pearl that the draft has there: ``W``, ``B`` or None.
        after: The pearl that the mend has there.
    """

    cell: Cell
    before: Pearl
    after: Pearl

    def to_dict(self) -> dict[str, Any]:
        """The change as JSON data."""
        return {"cell": [*self.cell], "before": self.before, "after": self.after}


def _cells(cells: list[Cell] | tuple[Cell, ...]) -> Message:
    return listed([Message.of("the.cell", cell=cell) for cell in cells])


@attrs.frozen
class Mend(Worded):
    """A puzzle with exactly one solution, a few pearls away from a draft.

    Attributes:
        grid: The mended puzzle.
        changes: The cells that differ from the draft, in reading order.
        rating: The mended puzzle's difficulty.
    """

    grid: Grid
    changes: tuple[Change, ...]
    rating: Rating

    @property
    def message(self) -> Message:
        """What to change."""
        kinds: dict[str, list[Cell]] = {kind: [] for kind in ("turn.W", "turn.B", "remove", "add.W", "add.B")}
        for change in self.changes:
            verb = "turn" if change.before else "add"
            kinds[f"{verb}.{change.after}" if change.after else "remove"].append(change.cell)
        if (
            len(kinds["turn.W"] + kinds["turn.B"])
            == len(self.changes)
            == len(self.grid.whites + self.grid.blacks)
            > 2
        ):
            return Message("mend.swap")
        parts = (Message.of(f"mend.{kind}", n=len(at), cells=_cells(at)) for kind, at in kinds.items() if at)
        return joined("sentences", parts)

    def tell(self, language: Language = "en") -> str:
        """What to change, and how hard the puzzle then is."""
        level, score = self.rating.level, self.rating.score
        if level is None or score is None:
            return Message.of("mend.unrated", mend=self.message).render(language)
        name = Message(f"drawing.level.{level}")
        return Message.of("mend.rated", mend=self.message, level=name, score=score).render(language)

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The mend as JSON data: a grid with more keys."""
        return {
            **self.grid.to_dict(),
            "changes": [change.to_dict() for change in self.changes],
            "rating": self.rating.to_dict(),
            **words(self.message, language),
        }

    def _repr_svg_(self) -> str:
        from ..drawing import svg

        return svg(self.grid, region=[change.cell for change in self.changes], caption=self.tell())


@attrs.frozen(kw_only=True)
class Diagnosis(Worded):
    """What is wrong with a puzzle, and how to mend it.

    Attributes:
        grid: The pearls asked about.
        status: ``unique``, ``ambiguous``, ``unsolvable``, or ``unknown`` if the budget ran out.
        clash: If there is no solution, a minimal set of pearls that have none even by themselves.
        steps: The deductions that lead from those pearls to the `contradiction`.
        contradiction: Where the steps end. None if no short reason was found.
        other_clashes: Up to four more such sets. No pearl is in two of them.
        colours_swapped: Whether an unsolvable grid has a solution with white and black exchanged.
        settled: The pearls with the lines that every solution has, and crosses on the edges that none has.
        open_areas: The cells of each connected group of edges on which the solutions differ.
        mends: Puzzles with one solution, those with the fewest changes first.
        out_of_budget: Whether the budget or the time cut some part short. The clash may then not be minimal,
            `settled` may have no marks, and mends may be missing.
    """

    grid: Grid = attrs.field(repr=False)
    status: Literal["unique", "ambiguous", "unsolvable", "unknown"]
    clash: tuple[Cell, ...] = ()
    steps: tuple[Deduction, ...] = attrs.field(default=(), repr=False)
    contradiction: Contradiction | None = attrs.field(default=None, repr=False)
    other_clashes: tuple[tuple[Cell, ...], ...] = ()
    colours_swapped: bool = False
    settled: Grid = attrs.field(repr=False)
    open_areas: tuple[tuple[Cell, ...], ...] = attrs.field(default=(), repr=False)
    mends: tuple[Mend, ...] = ()
    out_of_budget: bool = False

    @property
    def message(self) -> Message:
        """The fault, and where it is."""
        if self.status != "unsolvable":
            parts = [Message(f"verify.{self.status}")]
        else:
            parts = [Message("unsolvable.swapped" if self.colours_swapped else "unsolvable")]
            if min(self.grid.width, self.grid.height) == 1:
                parts.append(Message("diagnose.narrow"))
        if self.clash:
            parts.append(Message.of("diagnose.clash", n=len(self.clash), cells=_cells(self.clash)))
        if self.open_areas:
            areas = listed([_span(area) for area in self.open_areas])
            parts.append(Message.of("diagnose.open", n=len(self.open_areas), areas=areas))
        if self.out_of_budget and self.status != "unknown":
            parts.append(Message("diagnose.budget"))
        return joined("sentences", parts)

    def tell(self, language: Language = "en") -> str:
        """The whole diagnosis in words: the fault, its reason in numbered steps, and the mends."""
        lines = [self._fault(language)]
        if self.mends:
            lines += ["", Message.of("diagnose.mends", n=len(self.mends)).render(language)]
            lines += [f"  {number}. {mend.tell(language)}" for number, mend in enumerate(self.mends, 1)]
        return "\n".join(lines)

    def _fault(self, language: Language) -> str:
        others = (Message.of("diagnose.also", cells=_cells(cells)) for cells in self.other_clashes)
        lines = [self.message.render(language), *self._reason(language)]
        return "\n".join([*lines, *(other.render(language) for other in others)])

    def _reason(self, language: Language) -> Iterator[str]:
        for number, step in enumerate(self.steps, 1):
            yield f"  {number}. " + step.tell(2, language).replace("\n", "\n   ")
        if self.contradiction:
            key = "step.fails" if self.steps else "diagnose.at_once"
            yield "  " + Message.of(key, reason=self.contradiction.message).render(language)

    def svg(self, *, cell_size: int = 40, language: Language = "en") -> str:
        """A picture of the fault with the mends under it. :func:`masyu_logic.drawing.png` converts it."""
        from ..drawing.faults import clash_scene, fault_svg, open_scene

        if self.status == "unsolvable":
            steps = [Marks(step.lines, step.crosses) for step in self.steps]
            scene = clash_scene(self.grid, sum(self.other_clashes, self.clash), steps, self.contradiction)
        else:
            scene = open_scene(self.settled, [cell for area in self.open_areas for cell in area])
        mends = [
            (mend.grid, [change.cell for change in mend.changes], f"{number}. {mend.tell(language)}")
            for number, mend in enumerate(self.mends, 1)
        ]
        heading = Message.of("diagnose.mends", n=len(mends)).render(language)
        return fault_svg(scene, self._fault(language), heading, mends, cell_size)

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The diagnosis as JSON data."""
        return {
            "status": self.status,
            "clash": [[*cell] for cell in self.clash],
            "steps": [step.to_dict(language) for step in self.steps],
            "contradiction": self.contradiction.to_dict(language) if self.contradiction else None,
            "other_clashes": [[[*cell] for cell in clash] for clash in self.other_clashes],
            "colours_swapped": self.colours_swapped,
            "settled": self.settled.to_dict(),
            "open_areas": [[[*cell] for cell in area] for area in self.open_areas],
            "mends": [mend.to_dict(language) for mend in self.mends],
            "out_of_budget": self.out_of_budget,
            **words(self.message, language),
        }

    def _repr_svg_(self) -> str:
        return self.svg()


def _span(area: tuple[Cell, ...]) -> Message:
    rows, columns = zip(*area, strict=True)
    return Message.of("diagnose.area", first=(min(rows), min(columns)), last=(max(rows), max(columns)))
