"""Finding the proofs that a pack should hold, by playing the puzzle in many orders."""

from collections.abc import Iterable

from .. import Grid, Hint, RuleSet, hint, solve
from ..generation.rng import Rng
from ..model.places import Edge
from ..rating.levels import LEVELS, rules_within
from .proofs import FRAME_WEIGHT, Position, Proof, Rank, choose, reveal

# Players who draw line by line from their last move, and players who start from lines strewn at random.
_WALKERS, _LEAPERS = 4, 24
# How often a walker carries a path on without waiting for a reason, and how often it goes elsewhere.
_RUNS_ON, _WANDERS = 0.5, 0.1
# How often a leaper takes a hint that is not easy, and not just any line.
_FOLLOWS = 0.5
# A second proof of the same level earns its bytes only if it is so much lighter or nearer.
_WORTH_STORING = 2 * FRAME_WEIGHT
# No saving of effort is this large.
_NEVER = 10**6
# The share of the budget for a better proof, where there is one already.
_SECOND_LOOK = 50


class Gathering:
    """`proofs` lead from any part of the solution to its end, but for `reveals` lines that the rules miss."""

    def __init__(self, grid: Grid, solution: Iterable[Edge], rules: RuleSet, budget: int) -> None:
        self._grid, self._solution, self._budget = grid, frozenset(solution), budget
        self._rules, self._within = rules, [rules_within(level, rules) for level in LEVELS[:-1]]
        self._rng, self._order = Rng(grid.id), sorted(self._solution)
        self._asked: set[tuple[frozenset[Edge], frozenset[Edge]]] = set()
        self.proofs: list[Proof] = []
        self.reveals = 0
        self._follow_hints()
        for _ in range(_WALKERS):
            self._walk()
        for number in range(_LEAPERS):
            self._leap(number / _LEAPERS / 2)
        self._mark_crosses()
        # The list grows meanwhile, with the proofs of what is left of each move.
        for proof in self.proofs:
            self._halve(proof)

    def _follow_hints(self) -> None:
        """Whatever is drawn, the first of these hints with a line left to draw has all that it needs."""
        position = Position()
        while position.lines != self._solution:
            if proof := self._ask(position, self._rules, self._budget):
                self._keep(proof)
            self.reveals += not proof
            position = position.after(proof.draws if proof else [reveal(self._solution, position)])

    def _walk(self) -> None:
        position, rng = Position(), self._rng
        while left := [line for line in self._order if line not in position.lines]:
            proof, chance = self._best(position, _WORTH_STORING), rng.fraction()
            onward = [line for line in left if line[0] in position.near or line[1] in position.near]
            if onward and chance < _RUNS_ON:
                left = onward
            elif proof and chance < 1 - _WANDERS:
                left = sorted(proof.draws - position.lines)
            position = position.after([rng.choice(left)])

    def _leap(self, share: float) -> None:
        """Only where the easy proofs run out can a missing one make a hint harder than it need be."""
        lines = {line for line in self._order if self._rng.fraction() < share**2}
        waiting = [proof for proof in self.proofs if not proof.level and not proof.crosses]
        while True:
            while ready := [proof for proof in waiting if proof.lines <= lines]:
                waiting = [proof for proof in waiting if not proof.lines <= lines]
                lines.update(*(proof.draws for proof in ready))
            if not (left := [line for line in self._order if line not in lines]):
                return
            proof = self._best(Position(frozenset(lines)))
            if proof and (not proof.level or self._rng.fraction() < _FOLLOWS):
                lines |= proof.draws
            else:
                lines.add(self._rng.choice(left))

    def _mark_crosses(self) -> None:
        """A cross that took a hard step to find often makes the next line easy."""
        position = Position()
        for step in solve(self._grid, self._rules, budget=self._budget).steps:
            position = Position(position.lines.union(step.lines), position.crosses.union(step.crosses))
            if position.lines != self._solution:
                self._best(position)

    def _halve(self, proof: Proof) -> None:
        """A player draws a move one line at a time, and may ask again before its end."""
        for line in sorted(proof.draws) if len(proof.draws) > 1 and not proof.crosses else ():
            position = Position(frozenset({*proof.hint.grid.lines, line}), near=line)
            self._best(position, _NEVER)

    def _best(self, position: Position, gain: int | None = None) -> Proof | None:
        """The pack's hint, after storing the engine's if that is easier, or saves so much effort."""
        stored, full = choose(self.proofs, position), position.full
        rank = stored.rank(position, full) if stored else Rank(len(LEVELS), False, 0)
        polish = gain is not None and not rank.level and (rank.begun or rank.effort > FRAME_WEIGHT + gain)
        if not (rank.level or polish) or (not polish and position[:2] in self._asked):
            return stored
        self._asked.add(position[:2])
        # The easiest rules go first, as the engine would take a harder proof that is lighter.
        for rules in self._within[: max(rank.level, 1)]:
            if found := self._ask(position, rules, self._budget // _SECOND_LOOK):
                better = found.rank(position, full)
                if better._replace(effort=better.effort + (gain or 0)) >= rank:
                    break
                self._keep(found)
                return found
        return stored

    def _ask(self, position: Position, rules: RuleSet, budget: int) -> Proof | None:
        grid = self._grid.with_marks(position.lines, position.crosses)
        last_move = (position.near[0], position.near[1]) if position.near else None
        found = hint(grid, rules, lines_only=True, last_move=last_move, budget=budget)
        return Proof.of(grid, found.steps) if isinstance(found, Hint) else None

    def _keep(self, proof: Proof) -> None:
        self.proofs.append(proof)
        for short in proof.shortened():
            if not any(_covers(other, short) for other in self.proofs):
                self.proofs.append(short)


def _covers(one: Proof, other: Proof) -> bool:
    needs_less = one.lines <= other.lines and one.crosses <= other.crosses
    return one.draws == other.draws and needs_less and one.weight <= other.weight
