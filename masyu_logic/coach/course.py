"""The course: one lesson a technique."""

import json
import operator
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any, Literal

import attrs

from .. import DEFAULT_BUDGET, STANDARD, BudgetExceeded, Hint, RuleSet, deductions, hint
from ..engine import Budget, Follower
from ..generation import Rng
from ..model.deduction import Worded, words
from ..model.geometry import bits
from ..model.grid import EdgeLike, Grid, pack
from ..model.marks import Marks
from ..model.message import Language, Message, name_edges
from ..model.outcomes import hint_of
from ..model.places import Edge
from ..model.stored import Stored
from .exercises import Candidate, candidate, from_seed, variations
from .explaining import ask, refutation

_FILE_NAME = "lessons.jsonl"
_FRESH_PUZZLES, _FRESH_VARIATIONS = 10, 400


@attrs.frozen
class Feedback(Worded):
    """The verdict on a learner's move.

    Attributes:
        verdict: ``wanted`` if the lesson's technique gives it, ``right`` if it is right for another reason,
            ``wrong``, or ``unforced`` if the exercise has solutions with it and without it.
        edge: The edge of the move that decides the verdict.
        proof: Why the mark is right; or a :class:`WhyWrong`. None if there is no proof to give.
    """

    verdict: Literal["wanted", "right", "wrong", "unforced"]
    edge: Edge
    proof: Hint | None = None

    @property
    def message(self) -> Message:
        """The verdict as a sentence."""
        return Message.of(f"lesson.{self.verdict}", edge=name_edges([self.edge]))

    def tell(self, *, language: Language = "en") -> str:
        """The verdict, and then the proof."""
        return "\n".join(
            [self.message.render(language), *([self.proof.tell(2, language)] if self.proof else [])]
        )

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The feedback as JSON data."""
        return {
            "verdict": self.verdict,
            "edge": [[*cell] for cell in self.edge],
            "proof": self.proof and self.proof.to_dict(language),
            **words(self.message, language),
        }


@attrs.frozen
class Lesson(Stored):
    """One technique, with a worked example and exercises.

    Attributes:
        technique: The technique's code.
        example: The position of the worked example.
        exercises: Positions in which this technique is the hint, clearest first.
    """

    technique: str
    example: Grid = attrs.field(repr=False)
    exercises: tuple[Grid, ...] = attrs.field(repr=False)

    @property
    def worked(self) -> Hint:
        """The hint that solves the example."""
        found = hint(self.example)
        assert isinstance(found, Hint)
        return found

    def tell(self, *, language: Language = "en") -> str:
        """The technique's name, its idea and why it holds, one a line."""
        rule = STANDARD[self.technique].to_dict(language)
        title = Message.of("lesson.title", name=rule["name"], code=self.technique)
        why = Message.of("technique.why", proof=rule["proof"])
        return "\n".join([title.render(language), rule["idea"], why.render(language)])

    def picture(self, language: Language = "en") -> str:
        """The worked example as SVG."""
        # Imported here so that an app that shows no lesson starts sooner, above all in a browser.
        from ..drawing import svg

        return svg(self.example, hint=self.worked, language=language)

    def _repr_svg_(self) -> str:
        return self.picture()

    def judge(
        self,
        exercise: Grid,
        lines: Iterable[EdgeLike] = (),
        crosses: Iterable[EdgeLike] = (),
        *,
        time_limit: float | None = None,
    ) -> Feedback:
        """Judge the marks that a learner adds to an exercise.

        One wrong mark makes the move wrong. Otherwise one of the technique's marks is enough, and so is a
        line that follows from its crosses, for a learner who draws none.

        Raises:
            ValueError: The move adds no mark or changes one, or the exercise itself has no solution.
            BudgetExceeded: The time or the default budget ran out.
        """
        work, after = Budget(DEFAULT_BUDGET, time_limit), exercise.with_marks(lines, crosses)
        old, new = pack(exercise), pack(after)
        if old.lines & ~new.lines or old.crosses & ~new.crosses or old == new:
            raise ValueError(
                "the move must add a line or a cross, and leave the exercise's own marks as they are"
            )
        if Follower(exercise, STANDARD, work).right != exercise:
            raise ValueError("the exercise has a wrong mark, so no move can be judged")
        added = bits(new.lines ^ old.lines | new.crosses ^ old.crosses)
        own = self._moves(exercise, work)
        judged = (self._judge_mark(exercise, own, edge, bool(new.lines >> edge & 1), work) for edge in added)
        return min(judged, key=lambda one: ("wrong", "unforced", "wanted", "right").index(one.verdict))

    def _judge_mark(self, grid: Grid, own: list[Hint], index: int, is_line: bool, work: Budget) -> Feedback:
        work.spend(0)  # only to look at the clock
        edge = pack(grid).geometry.edge(index)
        for move in own:
            if edge in (move.lines if is_line else move.crosses):
                return Feedback("wanted", edge, move)
        (judged,) = Follower(grid, STANDARD, work).mark([index], is_line)
        if judged.verdict == "wrong":
            mark = Marks([edge]) if is_line else Marks(crosses=[edge])
            return Feedback("wrong", edge, refutation(grid, mark, STANDARD, work.renewed()))
        if judged.verdict == "unforced":
            return Feedback("unforced", edge)
        wanted = judged.verdict == "deduced" and judged.technique == self.technique
        if wanted and judged.proof:
            return Feedback("wanted", edge, hint_of(grid, judged.proof()))
        proof = ask(grid, edge, time_limit=work.seconds_left)[0].proof
        return Feedback("wanted" if wanted else "right", edge, proof)

    def _moves(self, grid: Grid, work: Budget) -> list[Hint]:
        """The technique's moves, even if easier ones are on offer."""
        found, cost = hint(grid, time_limit=work.seconds_left), STANDARD[self.technique].cost
        offered = deductions(
            grid, RuleSet(r for r in STANDARD if r.cost <= cost), time_limit=work.seconds_left
        )
        hinted = found.steps if isinstance(found, Hint) else ()
        proofs = [hinted[:count] for count in range(1, len(hinted) + 1)] + [(step,) for step in offered]
        return [hint_of(grid, steps) for steps in proofs if steps[-1].technique == self.technique]

    def fresh(self, seed: int, *, time_limit: float | None = None) -> Grid:
        """A new exercise. The same seed gives the same one within a release.

        It comes from a newly generated puzzle, or for a rare technique from a changed exercise.

        Raises:
            BudgetExceeded: None turned up, or the time ran out.
        """
        shipped = {grid.id for grid in (self.example, *self.exercises)}
        for found in self._candidates(operator.index(seed), Budget(DEFAULT_BUDGET, time_limit)):
            if found.grid.id not in shipped:
                return found.grid
        raise BudgetExceeded(f"found no new exercise in {self.technique}: try another seed")

    def _candidates(self, seed: int, clock: Budget) -> Iterator[Candidate]:
        rng = Rng(f"fresh {self.technique} {seed}")
        for _ in range(_FRESH_PUZZLES):
            clock.spend(0)
            model, number = rng.choice(self.exercises), int(rng.fraction() * 2**40)
            found = from_seed(model.width, model.height, number, [self.technique])
            yield from sorted(found, key=lambda one: one.flaws)
        for model in rng.shuffled(self.exercises):
            turned = (model.reflected() if rng.fraction() < 0.5 else model).rotated(rng.choice(range(4)))
            for source in filter(None, map(candidate, (turned, model))):
                if source.technique == self.technique:
                    yield from variations(source, rng, _FRESH_VARIATIONS, clock)
                    break

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The lesson as JSON data."""
        rule = STANDARD[self.technique].to_dict(language)
        return {
            "technique": self.technique,
            **{key: rule[key] for key in ("name", "cost", "idea", "proof")},
            "example": self.example.to_dict(),
            "worked": self.worked.to_dict(language),
            "picture": self.picture(language),
            "exercises": [grid.to_dict() for grid in self.exercises],
        }


@cache
def lessons() -> tuple[Lesson, ...]:
    """The course, in teaching order: one lesson for each standard technique, easiest first."""
    # A wheel carries the file beside this module; a checkout keeps it in puzzles/.
    shipped = resources.files(__package__) / _FILE_NAME
    file = shipped if shipped.is_file() else Path(__file__).parents[2] / "puzzles" / _FILE_NAME
    grids: dict[str, list[Grid]] = {}
    for record in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        grids.setdefault(record["technique"], []).append(Grid.from_dict(record))
    return tuple(
        Lesson(code, grids[code][0], tuple(grids[code][1:])) for code in _teaching_order() if code in grids
    )


def _teaching_order() -> list[str]:
    """Easiest first, but a special case is easier to learn once its general rule is known."""
    order = list(STANDARD.codes)
    for rule in STANDARD:
        general = getattr(rule, "special_case_of", None)
        if (
            general in order
            and STANDARD[general].cost == rule.cost
            and order.index(general) > order.index(rule.code)
        ):
            order.remove(rule.code)
            order.insert(order.index(general) + 1, rule.code)
    return order


def lesson(technique: str) -> Lesson:
    """The lesson for a technique's code. Raises ValueError if there is none."""
    for found in lessons():
        if found.technique == technique:
            return found
    codes = ", ".join(found.technique for found in lessons())
    raise ValueError(f"there is no lesson in {technique!r:.40}: choose from {codes}")
