"""The hunt for a position in which a rule's premises do not force its conclusion."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import count, islice
from random import Random

from ..engine.walkthroughs import solve
from ..model.deduction import Deduction
from ..model.grid import Grid
from ..model.marks import Premises
from ..techniques.patterns.custom import Pattern
from ..techniques.rule import Rule
from ..techniques.ruleset import CLASSIC, STANDARD, RuleSet
from ..techniques.supposing import NestedWhatIf, WhatIf
from .audit import Auditor, Flaw, new_marks
from .positions import images, positions_from, simpler, solved_grid

# A rule that fires all over one board has still been seen on only one board.
_MOST_FROM_A_POSITION = 4
_VARIATIONS_IF_RARE = 4
_WHAT_IF_BUDGET = 20_000


class UnsoundRule(AssertionError):
    """A rule made a deduction that is not a proof.

    Attributes:
        grid: A small position in which it does so.
        deduction: The deduction.
        loop: A solved grid that has the deduction's premises but not its conclusion. None if the fault is a
            premise that is not on the board.
    """

    def __init__(self, message: str, grid: Grid, deduction: Deduction, loop: Grid | None) -> None:
        super().__init__(message, grid, deduction, loop)
        self.grid, self.deduction, self.loop = grid, deduction, loop

    def __str__(self) -> str:
        return str(self.args[0])


def assert_sound(
    rule: Rule | str,
    *,
    examples: Iterable[Grid] = (),
    deductions: int = 400,
    positions: int = 20_000,
    seed: int = 0,
) -> int:
    """Hunt for a deduction whose premises do not force its conclusion, and return how many were checked.

    Every pearl and mark that a deduction does not cite is erased, and a solver that shares no code with the
    rules looks for a loop that defies it. A what-if's links and contradiction are checked too.

    Args:
        rule: A rule, a built-in code, or the name of an installed plug-in.
        examples: Positions in which the rule fires, for a pattern too rare to turn up by chance. They are
            tried first, in all eight orientations, and then in random surroundings. A pattern brings its own.
        deductions: Stop after checking this many different deductions.
        positions: Stop after this many positions.
        seed: The same seed tries the same positions.

    Raises:
        UnsoundRule: With a small position, and a loop that shows the fault.
        AssertionError: The rule never fired, so nothing was checked.
    """
    if min(deductions, positions) < 1:
        raise ValueError("the numbers of deductions and positions must be 1 or more")
    (rule,) = RuleSet().with_rules(rule)
    seen: set[object] = set()
    with closing(Auditor()) as auditor:
        hunt = _Hunt(rule, auditor, Random(seed))
        if isinstance(rule, Pattern):
            examples = [*examples, rule.example.grid]
        given = [image for example in examples for image in images(example)]
        for grid, limit in hunt.positions(given, positions):
            if limit and len(seen) >= deductions:
                break
            found = {_identity(at, step): (at, step) for at, step in hunt.made_from(grid)}
            fresh = [key for key in found if key not in seen]
            for key in hunt.random.sample(fresh, min(len(fresh), limit or len(fresh))):
                seen.add(key)
                at, step = found[key]
                if flaw := auditor.flaw(at, step):
                    raise _report(rule, *hunt.shrunk(at, flaw))
                hunt.fired.append((at, step.because))
    if not seen:
        raise AssertionError(
            f"rule {rule.code} ({rule.name}) never fired in {positions:,} positions, so nothing was checked; "
            "pass positions in which it fires as examples=[...]"
        )
    return len(seen)


def _identity(grid: Grid, step: Deduction) -> object:
    colours = tuple(map(grid.pearl, step.because.pearls))
    return grid.width, grid.height, colours, step.because, step.lines, step.crosses, step.chain


class _Hunt:
    def __init__(self, rule: Rule, auditor: Auditor, random: Random) -> None:
        self.rule, self.auditor, self.random = rule, auditor, random
        self.fired: list[tuple[Grid, Premises]] = []

    def positions(self, examples: list[Grid], most: int) -> Iterator[tuple[Grid, int | None]]:
        """Each with how many of its deductions to check: None, meaning all, for an example."""
        yield from ((grid, None) for grid in examples)
        yield from ((grid, _MOST_FROM_A_POSITION) for grid in islice(self._random_positions(), most))

    def _random_positions(self) -> Iterator[Grid]:
        random = self.random
        for turn in count():
            # Small boards come first. A large one has room for a wide pattern.
            largest = min(6 + turn // 10, 12)
            solved = solved_grid(random.randint(4, largest), random.randint(4, largest), random)
            before = len(self.fired)
            yield from positions_from(solved, random)
            for _ in range(0 if not self.fired else 1 if len(self.fired) > before else _VARIATIONS_IF_RARE):
                yield from self._variations(*random.choice(self.fired))

    def _variations(self, grid: Grid, because: Premises) -> Iterator[Grid]:
        """A rare pattern, once seen, is tried again turned round and with other marks about it."""
        yield self.random.choice(images(grid))
        if solved := self.auditor.loop(grid, because):
            for other in islice(positions_from(solved, self.random), 1, 4):
                marked = Grid(solved.rows, other.lines, other.crosses)
                yield self.random.choice(images(marked.with_marks(because.lines, because.crosses)))

    def made_from(self, grid: Grid) -> Iterator[tuple[Grid, Deduction]]:
        """The rule's deductions, each with its position."""
        if not isinstance(self.rule, WhatIf | NestedWhatIf):
            yield from ((grid, step) for step in self.rule.deductions(grid) if any(new_marks(grid, step)))
            return
        # A what-if is made only where the other rules stall, which weak ones do often.
        weak = CLASSIC.only("WC", "BE", "OW")
        others = (
            weak if isinstance(self.rule, NestedWhatIf) else self.random.choice((weak, CLASSIC, STANDARD))
        )
        for step in solve(grid, others.with_rules(WhatIf(), self.rule), budget=_WHAT_IF_BUDGET).steps:
            if step.technique == self.rule.code:
                yield grid, step
            grid = step.apply(grid)

    def shrunk(self, grid: Grid, flaw: Flaw) -> tuple[Grid, Flaw]:
        while True:
            flaws = (
                (smaller, self.auditor.flaw(at, step))
                for smaller in simpler(grid)
                for at, step in self.made_from(smaller)
                if at == smaller
            )
            found = next(((at, other) for at, other in flaws if other), None)
            if found is None:
                return grid, flaw
            grid, flaw = found


def _report(rule: Rule, grid: Grid, flaw: Flaw) -> UnsoundRule:
    parts = [
        f"rule {rule.code} ({rule.name}) is unsound: {flaw.fault}.",
        f"The position, {grid!r}:",
        str(grid),
    ]
    parts.append(f"The rule says: {flaw.deduction.text}")
    if flaw.loop:
        parts += ["The loop, with only the facts cited:", str(flaw.loop)]
    return UnsoundRule("\n".join(parts), grid, flaw.deduction, flaw.loop)
