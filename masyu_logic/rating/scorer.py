"""Rating a puzzle."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal

import attrs

from ..board.budget import DEFAULT_BUDGET, Budget
from ..model.errors import BudgetExceeded
from ..model.grid import Grid
from ..model.message import Language, Message
from ..model.outcomes import Hint, hint_of
from ..model.stored import Stored
from ..techniques.following import LookAhead
from ..techniques.ruleset import RESERVED_CODES, RULE_SETS, STANDARD, RuleSet
from ..techniques.supposing import SHORT_CHAIN, NestedWhatIf
from .levels import CEILINGS, Level, level_of, rules_within
from .parts import SCALE, WEIGHTS, Parts, checked, plug_in_costs
from .run import RatingRun, Wave, needed_step

Status = Literal["rated", "ambiguous", "unsolvable", "stuck"]


@attrs.frozen
class Rating(Stored):
    """How hard a puzzle is. Unless the status is ``rated``, the score, level and parts are None.

    Attributes:
        status: ``rated``, ``ambiguous``, ``unsolvable``, or ``stuck`` (beyond the rules or the budget).
        score: How hard the whole solve is, from 0 to about 1000.
        level: The hardest kind of reasoning needed: ``easy``, ``medium``, ``hard`` or ``expert``.
        parts: The measures behind the score.
        scale: The scale's version. Compare scores only within one.
        hardest_position: The position just before the hardest step. The catalogue does not store it.
    """

    status: Status
    score: int | None = None
    level: Level | None = None
    parts: Parts | None = None
    scale: int = SCALE
    hardest_position: Grid | None = attrs.field(default=None, eq=False, repr=False)
    _weights: dict[str, float] = attrs.field(factory=dict, eq=False, repr=False)
    _rules: tuple[str, ...] = attrs.field(default=(), eq=False, repr=False)
    _plug_ins: tuple[str, ...] = attrs.field(default=(), eq=False, repr=False)
    _course: tuple[tuple[int, int], ...] = attrs.field(default=(), eq=False, repr=False)

    def explain(self, language: Language = "en") -> str:
        """Why this score, in a few lines."""
        parts = self.parts
        if parts is None or self.level is None:
            return Message(f"rating.{self.status}").render(language)
        code = parts.hardest
        built_in = code in (STANDARD if self.scale > 1 else RESERVED_CODES) and code not in self._plug_ins
        name = Message.of("rating.named", name=Message(f"name.{code}"), code=code) if built_in else code
        level, meaning = (
            Message(f"rating.level.{self.level}"),
            Message.of(f"rating.means.{self.level}", n=SHORT_CHAIN),
        )
        points = parts.points(self._weights)
        told = [
            Message.of("rating.score", score=self.score or 0, scale=self.scale),
            Message.of("rating.level", level=level, meaning=meaning),
            Message.of("rating.hardest", name=name, cost=parts.hardest_cost),
        ]
        if parts.waves is not None:
            waves, work = round(sum(parts.waves.values())), parts.work(self._weights)
            told.append(
                Message.of("rating.work", steps=parts.steps, waves=waves, work=round(sum(work.values())))
            )
            told.append(Message.of("rating.work.by", list=_listing(work, lambda value: f"{value:.0f}")))
        if len(terms := {term: value for term, value in points.items() if value}) > 1:
            told.append(Message.of("rating.points", list=_listing(terms, lambda value: f"{value:.1f}")))
        told.append(Message.of("rating.offer", mean=f"{parts.mean_on_offer:.1f}"))
        if parts.chains:
            told.append(Message.of("rating.chains", list=", ".join(map(str, parts.chains))))
        told.append(Message.of("rating.steps", list=_listing(parts.techniques, str)))
        return "\n".join(message.render(language) for message in told)

    def hardest_hint(
        self, rules: RuleSet = STANDARD, *, budget: int = DEFAULT_BUDGET, time_limit: float | None = None
    ) -> Hint | None:
        """The hint at `hardest_position` by the hardest technique, given the rules that made the rating.

        None if there is no such position, or if the budget or the time runs out.
        """
        if self.hardest_position is None or self.parts is None or self.parts.hardest not in rules:
            return None
        position, work = self.hardest_position, Budget(budget, time_limit)
        with suppress(BudgetExceeded):
            if step := needed_step(position, rules[self.parts.hardest], rules, work):
                return hint_of(position, (step,))
        return None

    def to_dict(self) -> dict[str, Any]:
        """The rating as JSON data."""
        parts = self.parts.to_dict() if self.parts else {}
        return {
            "status": self.status,
            "score": self.score,
            "level": self.level,
            "scale": self.scale,
            "parts": parts,
        }


def _listing(values: Mapping[str, float], shown: Callable[[float], str]) -> str:
    return ", ".join(f"{key} {shown(value)}" for key, value in values.items())


def made_with(rating: Rating) -> dict[str, Any]:
    """The name or codes of the rules that made a rating, and its weights that are not the defaults."""
    names = [
        name for name, rules in RULE_SETS.items() if rules.codes == rating._rules and not rating._plug_ins
    ]
    changed = {key: value for key, value in rating._weights.items() if WEIGHTS.get(key) != value}
    return {"rule_set": " ".join(names or rating._rules) or None, "weights": changed}


def weights_of(rating: Rating) -> Mapping[str, float]:
    return rating._weights


def course_of(rating: Rating) -> tuple[tuple[int, int], ...]:
    """For each scored wave, the lines drawn before it and its cost. A stored rating may have none."""
    return rating._course


def rating_from_dict(data: Mapping[str, Any]) -> Rating:
    fields = {key: value for key, value in data["parts"].items() if key != "steps"}
    return Rating(
        data["status"], data["score"], data["level"], Parts(**fields) if fields else None, data["scale"]
    )


def rate(
    grid: Grid,
    rules: RuleSet = STANDARD,
    weights: Mapping[str, float] = WEIGHTS,
    *,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
) -> Rating:
    """The difficulty of the pearls; marks are ignored. It is the same under all eight symmetries.

    Args:
        grid: The puzzle.
        rules: The techniques that the solver knows.
        weights: Replacements for any entries of :data:`WEIGHTS`. They change the score, never the level.
        budget: The most work to do, as for :func:`hint`.
        time_limit: The most seconds to take.
    """
    run = RatingRun(grid, rules, Budget(budget, time_limit))
    own = plug_in_costs(rules)
    plug_ins, table = tuple(own), checked({} if weights is WEIGHTS else weights, own)
    waves: list[Wave] = []
    with suppress(BudgetExceeded):
        waves = run.needed_waves()
    status = run.status()
    if status != "solved" or run.hardest is None:
        unrated: Status = (
            "ambiguous" if status == "ambiguous" else "stuck" if status == "stuck" else "unsolvable"
        )
        return Rating(unrated, weights=table, rules=rules.codes, plug_ins=plug_ins)
    steps, hardest = [step for wave in waves for step in wave.steps], run.hardest.steps[0]
    counts, shares = Counter(step.code for step in steps), defaultdict[str, list[float]](list)
    for wave in waves:
        for step in wave.steps:
            shares[step.code].append(1 / len(wave.steps))
    effort, used = sum(step.cost for step in steps), [code for code in rules.codes if code in counts]
    parts = Parts(
        hardest=hardest.code,
        hardest_cost=hardest.cost,
        effort=effort,
        effort_per_cell=round(effort / (grid.width * grid.height), 3),
        mean_on_offer=round(sum(wave.on_offer for wave in waves) / len(waves), 3),
        chains=[step.chain for step in steps if step.chain is not None],
        techniques={code: counts[code] for code in used},
        waves={code: round(math.fsum(shares[code]), 3) for code in used},
        nested=[step.chain for step in steps if step.chain is not None and step.code == NestedWhatIf.code],
    )
    position = run.as_given(run.hardest.position)
    score, level = parts.score(table), level_of(hardest.cost)
    course = tuple((wave.position.lines.bit_count(), max(step.cost for step in wave.steps)) for wave in waves)
    return Rating("rated", score, level, parts, SCALE, position, table, rules.codes, plug_ins, course)


def needs(grid: Grid, technique: str, rules: RuleSet = STANDARD, *, budget: int = DEFAULT_BUDGET) -> bool:
    """Whether the puzzle goes unsolved at its own level without this technique. False if it is unrated.

    A look-ahead tries a move out, and so can stand in for most of the other medium techniques. A medium
    puzzle that can do without look-aheads is therefore judged without them.
    """
    rules.without(technique)  # Refuses an unknown code.
    return needed_at(grid, rate(grid, rules, budget=budget).level, technique, rules, budget)


def needed_at(grid: Grid, level: Level | None, technique: str, rules: RuleSet, budget: int) -> bool:
    if level is None:
        return False
    plain = without_stand_ins(rules, technique, level)
    if plain != rules and level_within(grid, level, plain, Budget(budget)):
        rules = plain
    return level_within(grid, level, rules.without(technique), Budget(budget)) is None


def without_stand_ins(rules: RuleSet, technique: str | None, level: Level) -> RuleSet:
    """The rules against which a need for this technique is judged, where they suffice."""
    if level != "medium" or technique not in rules or isinstance(rules[technique or ""], LookAhead):
        return rules
    return RuleSet(rule for rule in rules if not isinstance(rule, LookAhead))


def level_within(grid: Grid, most: Level, rules: RuleSet, budget: Budget) -> Level | None:
    """The puzzle's level, or None as soon as it proves harder than `most` or cannot be finished."""
    run, cost = RatingRun(grid, rules_within(most, rules), budget), 0
    try:
        for _, steps, _ in run.turns():
            cost = max(cost, steps[0].cost)
            if cost > CEILINGS.get(most, cost):
                return None
    except BudgetExceeded:
        return None
    return level_of(cost) if run.is_solved() else None
