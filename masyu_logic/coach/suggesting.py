"""What to learn and play next."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Literal

import attrs

from .. import STANDARD, CatalogueEntry, catalogue
from ..engine import Known, known_rules
from ..model.message import Language, Message
from ..model.stored import Stored
from .course import Lesson, lessons
from .reviews import Review

# Once may be luck.
_FINDS_TO_KNOW = 2
_COUNTS = ("found", "hinted", "missed")


@attrs.frozen
class Suggestion(Stored):
    """What a player should do next.

    Attributes:
        lesson: The lesson to take. None if the player knows every technique.
        reason: ``trouble`` if they needed hints for it or went wrong by it, ``next`` if it is the first that
            they have not shown, or ``finished``.
        puzzle: A catalogue puzzle that they have not played. None if they have played them all.
        known: The techniques that they know, to pass to :func:`hint`.
    """

    lesson: Lesson | None
    reason: Literal["trouble", "next", "finished"]
    puzzle: CatalogueEntry | None = attrs.field(repr=False)
    known: tuple[str, ...]

    def tell(self, *, language: Language = "en") -> str:
        """The suggestion in words."""
        name = STANDARD[self.lesson.technique].to_dict(language)["name"] if self.lesson else ""
        said = Message.of(f"suggest.{self.reason}", name=name)
        if self.puzzle:
            said = Message.of(
                "sentences", first=said, second=Message.of("suggest.puzzle", number=self.puzzle.number)
            )
        return said.render(language)

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The suggestion as JSON data. The lesson is given by its technique's code."""
        return {
            "lesson": self.lesson and self.lesson.technique,
            "reason": self.reason,
            "puzzle": self.puzzle and self.puzzle.to_dict(),
            "known": [*self.known],
            "text": self.tell(language=language),
        }


def suggest(reviews: Iterable[Review | Mapping[str, Any]] = (), known: Known = ()) -> Suggestion:
    """The next lesson and the next puzzle for a player.

    The lesson is the earliest whose technique gave them trouble, or else the earliest that they do not know.
    The puzzle uses that technique, with as few other new ones as possible.

    Args:
        reviews: The reviews of their recent games, or the JSON of each. Of that, only ``id``, ``solved``,
            ``solution_shown`` and ``techniques`` need be kept.
        known: Techniques to count as known in any case, such as those of the lessons that they have finished.
    """
    totals, played, solved = {key: Counter[str]() for key in _COUNTS}, set[str](), set[str]()
    has_solved_alone = False
    for number, review in enumerate(reviews, 1):
        puzzle, is_solved, was_helped, skills = _essentials(review, number)
        has_solved_alone |= is_solved and not was_helped and not any(s["hinted"] for s in skills.values())
        played.add(puzzle)
        solved.update([puzzle] if is_solved else [])
        for key in _COUNTS:
            totals[key].update({code: skill[key] for code, skill in skills.items()})
    found, lapses = totals["found"], totals["hinted"] + totals["missed"]
    knows = set(known_rules(known, STANDARD).codes)
    # One wrong mark may be a slip of the hand, but a hint is always asked for.
    troubling = {
        code for code, count in lapses.items() if count > max(found[code], not totals["hinted"][code])
    }
    trouble = [one for one in lessons() if one.technique in troubling - knows]
    knows |= _shown(found, lapses, has_solved_alone)
    lesson = next(iter(trouble or [one for one in lessons() if one.technique not in knows]), None)
    return Suggestion(
        lesson,
        "trouble" if trouble else "next" if lesson else "finished",
        _puzzle(lesson, knows, played, solved),
        tuple(code for code in STANDARD.codes if code in knows),
    )


def _shown(found: Counter[str], lapses: Counter[str], has_solved: bool) -> set[str]:
    """The techniques that the games show a player to know."""
    costs = {rule.code: rule.cost for rule in STANDARD}
    hardest = max((cost for code, cost in costs.items() if found[code]), default=0)

    def finds_needed(cost: int) -> int:
        # Whoever finds a harder step and solves a puzzle unaided knows the simplest ones, used or not.
        if cost < hardest:
            return 0 if has_solved and cost == min(costs.values()) else 1
        return _FINDS_TO_KNOW

    return {code for code, cost in costs.items() if found[code] >= max(finds_needed(cost), lapses[code])}


def _essentials(review: Any, number: int) -> tuple[str, bool, bool, Mapping[str, Mapping[str, int]]]:
    """The puzzle, whether it was solved, whether a hint or the solution was taken, and the techniques."""
    if isinstance(review, Review):
        return (
            review.start.id,
            review.solved,
            bool(review.hints_used or review.solution_shown),
            {code: attrs.asdict(s) for code, s in review.techniques.items()},
        )
    match review:
        case {"id": str(puzzle), "solved": bool(solved), "techniques": Mapping() as skills} if all(
            isinstance(skill, Mapping) and all(type(skill.get(key)) is int for key in _COUNTS)
            for skill in skills.values()
        ):
            return puzzle, solved, bool(review.get("hints_used") or review.get("solution_shown")), skills
    raise ValueError(f'review {number} needs "id", "solved" and "techniques", as Review.to_dict gives them')


def _puzzle(
    lesson: Lesson | None, knows: set[str], played: set[str], solved: set[str]
) -> CatalogueEntry | None:
    numbers = _numbers()
    reached = max((numbers.get(puzzle, 0) for puzzle in solved), default=0)
    seen = {numbers.get(puzzle) for puzzle in played}

    def unfitness(entry: CatalogueEntry) -> tuple[bool, int, bool, int]:
        uses = set(entry.rating.parts.techniques if entry.rating.parts else ())
        # A technique counts by its cost, so that one unknown what-if outweighs a few easy steps.
        unknown = sum(STANDARD[code].cost for code in uses - knows if code in STANDARD)
        return bool(lesson and lesson.technique not in uses), unknown, entry.number <= reached, entry.number

    return min((entry for entry in catalogue() if entry.number not in seen), key=unfitness, default=None)


@cache
def _numbers() -> dict[str, int]:
    return {entry.id: entry.number for entry in catalogue()}
