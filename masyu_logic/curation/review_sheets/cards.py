"""The HTML for one puzzle of a review sheet. Users' text enters it only through `text`."""

from html import escape
from typing import Any, NamedTuple

import attrs

from ... import Parts, RuleSet, verify
from ...drawing import svg
from ...drawing.chart import chart
from ...drawing.words import level_name, printable, say
from ...formats import dumps
from ...model.entry import Entry, text_of, title_of
from ...model.grid import Grid
from ...model.message import Argument, Language, Message, name_cells
from ...rating import CEILINGS, course_of, level_of, weights_of
from ..examination import diagnose
from ..rankings import Ranked

_MENDS = 2
_LONGEST_NAME = 200


def text(words: object) -> str:
    return escape(printable(str(words)))


class Card(NamedTuple):
    """`html` is on the page. The script sorts and filters by the `facts`, and shows more from them."""

    html: str
    facts: dict[str, Any] | None = None


@attrs.frozen
class CardMaker:
    """Makes a puzzle's card in a worker."""

    rules: RuleSet
    language: Language
    budget: int
    time_limit: float | None

    def __call__(self, ranked: Ranked) -> Card:
        parts = ranked.rating.parts
        return self._rated(ranked, parts) if parts else Card(self._diagnosed(ranked))

    def say(self, key: str, /, **fields: Argument) -> str:
        return text(say(f"review.{key}", self.language, **fields))

    def technique(self, code: str) -> str:
        name = self.rules[code].to_dict(self.language)["name"] if code in self.rules else None
        return Message.of("rating.named", name=name, code=code).render(self.language) if name else code

    def badge(self, level: str) -> str:
        return f'<span class="{level}">{text(level_name(level, self.language))}</span>'

    def _heading(self, entry: Entry) -> str:
        about = text_of(entry, "author")[:_LONGEST_NAME], _size(entry.grid), entry.place
        shown = "".join(f"<bdi>{text(part)}</bdi>" for part in about if part)
        return f'<h3 dir="auto">{text(self._title(entry))}</h3><p class="about">{shown}</p>'

    def _title(self, entry: Entry) -> str:
        number = text_of(entry, "number")
        numbered = number and say("page.number", self.language, number=number)
        title = title_of(entry) or numbered or text_of(entry, "file", "id") or entry.grid.id
        return title[:_LONGEST_NAME]

    def _link(self, grid: Grid) -> str:
        address = text(dumps(grid.without_marks(), "puzzlink"))
        return f'<a href="{address}" target="_blank" rel="noreferrer">puzz.link</a>'

    def _rated(self, ranked: Ranked, parts: Parts) -> Card:
        entry, rating, language = ranked.entry, ranked.rating, self.language
        grid, level, flags = entry.grid.without_marks(), rating.level or "", ranked.flags or ()
        bars = [(cost, level_of(cost)) for _, cost in course_of(rating)]
        hardest = self.say("hardest", name=self.technique(parts.hardest), cost=parts.hardest_cost)
        marks = "".join(f"<li>{self.say(f'flag.{flag}')}</li>" for flag in flags)
        spare = self.say("spare", n=len(ranked.removable), pearls=_pearls(grid)) if ranked.removable else ""
        face = (
            f'<div class="board">{svg(grid, coordinates=False, language=language)}</div>'
            f"<header>{self._heading(entry)}</header>"
            f'<p class="score"><b>{rating.score}</b> {self.badge(level)}</p>'
            f"{chart(bars, CEILINGS['easy'], say('review.chart', language))}"
            f'<div class="remarks"><p>{hardest}</p><p>{spare}</p><ul class="flags">{marks}</ul></div>'
        )
        weights = weights_of(rating)
        facts = {
            "title": printable(self._title(entry)),
            "author": printable(text_of(entry, "author")),
            "id": grid.id,
            "score": rating.score,
            "level": level,
            "size": _size(grid),
            "area": grid.width * grid.height,
            "hardest": parts.hardest,
            "cost": parts.hardest_cost,
            "flags": flags,
            "work": parts.work(weights),
            "steps": dict(parts.techniques),
            "step": self._hardest_step(ranked),
            "solution": self._solution(ranked),
        }
        return Card(face, facts)

    def _hardest_step(self, ranked: Ranked) -> str:
        language = self.language
        hint = ranked.rating.hardest_hint(self.rules, budget=self.budget, time_limit=self.time_limit)
        if hint is None:
            return f"<p>{self.say('no_step')}</p>"
        reason = "\n".join([hint.tell(2, language), hint.tell(3, language)])
        return (
            f"{svg(hint.grid, hint=hint, key=True, language=language)}<p>{text(hint.summarise(language))}</p>"
            f'<details><summary>{self.say("reason")}</summary><p class="lines">{text(reason)}</p></details>'
        )

    def _solution(self, ranked: Ranked) -> str:
        grid, spare = ranked.entry.grid, ranked.removable
        solved = verify(grid, budget=self.budget, time_limit=self.time_limit).solutions or (grid,)
        words = self.say("removable", cells=name_cells(spare)) if spare else self.say("all_needed")
        picture = svg(solved[0], region=spare or (), language=self.language)
        return f"{picture}<p>{'' if spare is None else words} {self._link(grid)}</p>"

    def _diagnosed(self, ranked: Ranked) -> str:
        entry, language = ranked.entry, self.language
        found = diagnose(entry.grid, self.rules, mends=_MENDS, budget=self.budget, time_limit=self.time_limit)
        if found.status in ("unique", "unknown"):
            picture, words = svg(found.grid, language=language), ranked.rating.explain(language)
        else:
            cells = sum(found.other_clashes + found.open_areas, found.clash)
            picture = svg(found.settled.without_marks(found.settled.crosses), region=cells, language=language)
            words = attrs.evolve(found, mends=()).tell(language)
        mends = "".join(
            f"<li>{text(mend.tell(language))} {self._link(mend.grid)}</li>" for mend in found.mends
        )
        if mends:
            heading = Message.of("diagnose.mends", n=len(found.mends)).render(language)
            mends = f"<p>{text(heading)}</p><ol>{mends}</ol>"
        return (
            f'<div class="board">{picture}</div><div><header>{self._heading(entry)}</header>'
            f'<p class="lines">{text(words)} {self._link(entry.grid)}</p>{mends}</div>'
        )


def _size(grid: Grid) -> str:
    return f"{grid.width}×{grid.height}"


def _pearls(grid: Grid) -> int:
    return len(grid.whites + grid.blacks)
