"""A hint as something to look up: what it needs, what it gives, and how a reader chooses among them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..model.deduction import Deduction
from ..model.grid import Grid
from ..model.outcomes import Hint, hint_of
from ..model.places import Cell, Edge
from ..rating.levels import LEVELS, level_of

# One more frame to read is as bad as a hint so many cells further from the last move.
FRAME_WEIGHT = 6


class Position(NamedTuple):
    lines: frozenset[Edge] = frozenset()
    crosses: frozenset[Edge] = frozenset()
    # The cells of the last move.
    near: tuple[Cell, ...] = ()

    @property
    def full(self) -> set[Cell]:
        """The cells that have both their lines."""
        seen, full = set[Cell](), set[Cell]()
        for line in self.lines:
            for cell in line:
                (full if cell in seen else seen).add(cell)
        return full

    def after(self, lines: Iterable[Edge]) -> "Position":
        """With these lines drawn in order, by a player who marks no crosses."""
        drawn = sorted(lines)
        return Position(self.lines.union(drawn), near=drawn[-1])


class Rank(NamedTuple):
    """The lower, the better."""

    level: int
    begun: bool
    effort: int


class Proof(NamedTuple):
    """A hint that holds wherever the marks that it needs are on the board."""

    hint: Hint
    lines: frozenset[Edge]
    crosses: frozenset[Edge]
    draws: frozenset[Edge]
    rules_out: frozenset[Edge]
    focus: Cell
    cost: int
    level: int
    weight: int

    @classmethod
    def of(cls, grid: Grid, steps: Sequence[Deduction]) -> "Proof":
        """The way to the first line that these steps draw, without the steps that it does not rest on."""
        end = next(place for place, step in enumerate(steps) if step.lines)
        kept, crosses = [steps[end]], set(steps[end].because.crosses)
        for step in reversed(steps[:end]):
            if crosses & set(step.crosses):
                kept.insert(0, step)
                crosses = crosses - set(step.crosses) | set(step.because.crosses)
        hint, cost = hint_of(grid, tuple(kept), lines_only=True), max(step.cost for step in kept)
        return cls(
            hint,
            frozenset(line for step in kept for line in step.because.lines),
            frozenset(crosses),
            frozenset(hint.lines),
            frozenset(cross for step in kept[:-1] for cross in step.crosses),
            hint.focus,
            cost,
            LEVELS.index(level_of(cost)),
            FRAME_WEIGHT * len(hint.frames) + cost,
        )

    def shortened(self) -> Iterator["Proof"]:
        """The same, for a player who has marked the crosses of its first steps, or of them all."""
        steps = self.hint.steps
        for place, step in enumerate(steps[:-1], 1):
            if level_of(step.cost) != "easy" or place == len(steps) - 1:
                yield Proof.of(self.hint.grid, steps[place:])

    def holds(self, position: Position) -> bool:
        lines = position.lines
        return not self.draws <= lines and self.lines <= lines and self.crosses <= position.crosses

    def rank(self, position: Position, full: set[Cell]) -> Rank:
        begun = bool(self.draws & position.lines or self.rules_out & position.crosses) or any(
            a in full or b in full for a, b in self.rules_out
        )
        return Rank(self.level, begun, self.weight + distance(self.focus, position.near))


def distance(cell: Cell, near: Iterable[Cell]) -> int:
    return min((abs(cell[0] - row) + abs(cell[1] - column) for row, column in near), default=0)


def choose(proofs: Iterable[Proof], position: Position) -> Proof | None:
    """The proof that a reader gives."""
    full = position.full
    holding = (proof for proof in proofs if proof.holds(position))
    return min(holding, key=lambda proof: proof.rank(position, full), default=None)


def reveal(solution: frozenset[Edge], position: Position) -> Edge:
    """The line that a reader gives away where no proof holds."""
    return min(solution - position.lines, key=lambda line: (distance(line[0], position.near), line))
