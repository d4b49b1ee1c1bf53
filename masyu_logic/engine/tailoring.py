"""Hints for one player: by the techniques that they know, and the next-best on request."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TypeAlias

import attrs

from ..board.budget import DEFAULT_BUDGET, Budget
from ..board.position import Board
from ..board.steps import Step, deductions_of
from ..model.deduction import Deduction
from ..model.errors import BudgetExceeded
from ..model.grid import Grid, pack
from ..model.message import Language, Message, joined
from ..model.outcomes import Ambiguous, Hint, Outcome, Stuck, hint_of
from ..model.places import Cell, Edge
from ..techniques.rule import Rule
from ..techniques.ruleset import STANDARD, RuleSet
from .finder import Finder, distance
from .hints import hint
from .likely import Preference
from .offers import Offers
from .walkthroughs import on_offer

Known: TypeAlias = RuleSet | Iterable[str]


@attrs.frozen
class TailoredHint(Hint):
    """A :class:`~masyu_logic.Hint` chosen for one player.

    Attributes:
        new: The techniques that it uses and the player does not know. Depth 2 introduces them.
        skip: How many better hints were passed over.
    """

    new: tuple[Rule, ...] = ()
    skip: int = 0

    def _told(self, depth: int, language: Language) -> Message:
        words = [rule.to_dict(language) for rule in self.new] if depth == 2 else []
        news = [Message.of("coach.new", name=w["name"], idea=w["idea"]) for w in words]
        return joined("lines", [*news, super()._told(depth, language)])

    def _details(self, language: Language) -> dict[str, Any]:
        new = [rule.to_dict(language) for rule in self.new]
        return {**super()._details(language), "new": new, "skip": self.skip}


def known_rules(known: Known | None, rules: RuleSet) -> RuleSet:
    """Those of the rules that a player knows; all of them by default."""
    if known is None:
        return rules
    if isinstance(known, str):
        raise TypeError(f'known is a RuleSet or a list of codes, such as ["WC", "BE"], not {known!r:.40}')
    codes = known.codes if isinstance(known, RuleSet) else tuple(known)
    if not isinstance(known, RuleSet):
        rules.without(*codes)  # refuses a code that no technique has
    return RuleSet(rule for rule in rules if rule.code in codes)


def techniques_in(steps: Iterable[Deduction]) -> set[str]:
    return {code for step in steps for code in (step.technique, *techniques_in(step.chain))}


def tailored_hint(
    grid: Grid,
    rules: RuleSet = STANDARD,
    lines_only: bool = False,
    *,
    known: Known | None = None,
    skip: int = 0,
    last_move: Edge | Cell | None = None,
    prefer: Preference = "easiest",
    intended: Grid | None = None,
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
) -> Outcome:
    """A hint that fits the player. A hint is a :class:`TailoredHint`; the other outcomes are the usual ones.

    Args:
        grid: Any position, legal or not.
        rules: The techniques that may be used or taught.
        lines_only: As for :func:`masyu_logic.hint`, like `last_move`, `prefer`, `intended`, `budget` and
            `time_limit`.
        known: The techniques that the player knows, as a rule set or as codes; by default all. They are
            preferred. When none of them applies, the easiest new one is taught.
        skip: Pass over this many hints: 1 gives the next-best. After the last one, the first comes again.
    """
    if type(skip) is not int or skip < 0:
        raise ValueError(f"skip must be a whole number from 0, not {skip!r:.40}")
    work, familiar = Budget(budget, time_limit), known_rules(known, rules)

    def ask(some: RuleSet) -> Outcome:
        # A fruitless search with some of the techniques must leave time for one with all of them.
        units = budget if some == rules else budget // 10
        return hint(
            grid,
            some,
            lines_only,
            last_move=last_move,
            prefer=prefer,
            intended=intended,
            budget=units,
            time_limit=work.seconds_left,
        )

    def new_in(found: Hint) -> tuple[Rule, ...]:
        used = techniques_in(found.steps)
        return tuple(rule for rule in rules if rule.code in used and rule.code not in familiar)

    best = ask(familiar)
    if isinstance(best, Stuck | Ambiguous) and familiar != rules:
        best = ask(rules)
        if isinstance(best, Hint) and len(new_in(best)) > 1:
            one_new = ask(familiar.with_rules(rules[best.technique]))
            best = one_new if isinstance(one_new, Hint) else best
    if not isinstance(best, Hint):
        return best
    hints = [best]
    if skip:
        with suppress(BudgetExceeded):
            # Extended as they come, so that those found before the budget ends are kept.
            hints.extend(islice(_others(best, [familiar, rules], lines_only, work), min(skip, 1 << 30)))
    skip %= len(hints)
    chosen = hints[skip]
    return TailoredHint(grid, chosen.steps, chosen.lines, chosen.crosses, new_in(chosen), skip)


def _others(best: Hint, rule_sets: list[RuleSet], lines_only: bool, budget: Budget) -> Iterator[Hint]:
    """The hints that mark something more than those before them: easiest first, then nearest the best."""
    grid, board = best.grid, Board.of(best.grid)
    geometry = board.geometry
    marked, near = geometry.edge_mask(best.lines + best.crosses), geometry.cell_mask([best.focus])
    for rules in dict.fromkeys(rule_sets):
        for proof in _proofs(Finder.at(pack(grid), rules, budget), board, lines_only, near):
            marks = proof[-1].lines | (0 if lines_only else proof[-1].crosses)
            if marks & ~marked:
                marked |= marks
                yield hint_of(grid, deductions_of(board, proof), lines_only)


def _proofs(finder: Finder, board: Board, lines_only: bool, near: int) -> Iterator[list[Step]]:
    """The direct steps in order of preference; what-ifs are searched for only once those run out."""
    if lines_only:
        offers = Offers(finder, board, of_lines=True)
        options = sorted(offers.options, key=lambda one: (one.hardest.cost, distance(board, one.step, near)))
        yield from (offers.proof(option.step) for option in options)
    else:
        for tier in finder.plan.tiers:
            steps = [step for rule in tier for step in rule.steps(board, board.open)]
            yield from ([step] for step in sorted(steps, key=lambda step: distance(board, step, near)))
    yield from ([step] for step in on_offer(finder, board))
