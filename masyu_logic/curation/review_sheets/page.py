"""The review sheet's page, put together from its cards."""

import base64
import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from importlib import resources
from string import Template
from typing import Any

from ... import DEFAULT_BUDGET, LEVELS, STANDARD, RuleSet
from ...drawing.chart import TALLEST
from ...drawing.words import level_name, say
from ...model.message import Language, match_language, table_for
from ...rating import CEILINGS
from ..batches import OnError, batch
from ..flags import FLAGS, OBVIOUS, SPARE_ONE_IN, START_PERCENT
from ..rankings import Ranked
from .cards import CardMaker, text

_SORTS = ("easiest", "hardest", "step", "title", "author", "size")
_LABELS = ("search", "sort", "level", "size", "technique", "flag", "legend", "close", "none", "clear")
# The script fills in these templates, so each field is handed over as it stands.
_TEMPLATES = {
    "shown": ("shown", "total"),
    "chosen": ("title",),
    "outranks": ("higher", "lower", "points"),
    "because": ("work", "less", "technique", "own", "other"),
    "steps": ("n",),
    **dict.fromkeys(("tied", "weighted", "step", "solution", "work", "total", "others"), ()),
}


def review_sheet(
    ranking: Iterable[Ranked],
    rules: RuleSet = STANDARD,
    *,
    title: str = "",
    errors: Iterable[Exception] = (),
    language: Language = "en",
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
    on_progress: Callable[[int], object] | None = None,
) -> str:
    """A web page that shows, sorts, filters and compares the puzzles of a ranking. It loads nothing else.

    Args:
        ranking: What :func:`rank` or :func:`ramp` returned. Unrated puzzles are shown with their diagnosis.
        rules: The rules that made the ranking.
        title: Plain text for the heading.
        errors: The errors of entries that could not be read or rated, to list with the unrated puzzles.
        language: The language of the page's own words.
        budget: As for :func:`rank`, like `time_limit`, `jobs`, `executor`, `on_error` and `on_progress`.
    """
    table_for(language)
    ranking = list(ranking)
    if not all(isinstance(ranked, Ranked) for ranked in ranking):
        raise TypeError("expected the ranking that rank or ramp returns")
    maker = CardMaker(rules, language if isinstance(language, str) else dict(language), budget, time_limit)
    cards, bad, facts = list[str](), list[str](), list[dict[str, Any]]()
    tools = (
        f"<footer><button>{maker.say('details')}</button>"
        f'<label><input type="checkbox" autocomplete="off">{maker.say("compare")}</label></footer>'
    )
    with closing(batch(maker, ranking, jobs=jobs, executor=executor, on_error=on_error)) as results:
        for done, (_, card) in enumerate(results, 1):
            if card.facts:
                facts.append(card.facts)
                cards.append(f'<article class="card">{card.html}{tools}</article>')
            else:
                bad.append(f'<article class="fault">{card.html}</article>')
            if on_progress:
                on_progress(done)
    bad += [f'<p class="unread">{text(error)}</p>' for error in errors]

    names = {code: maker.technique(code) for each in facts for code in (*each["work"], each["hardest"])}
    words = {
        key: say(f"review.{key}", language, **{field: f"{{{field}}}" for field in fields})
        for key, fields in _TEMPLATES.items()
    }
    data = json.dumps({"puzzles": facts, "names": names, "words": words}, separators=(",", ":"))
    bad_count = maker.say("bad", n=len(bad))
    return Template(_asset("sheet.html")).substitute(
        {key: maker.say(key) for key in _LABELS},
        **_menus(facts, names, maker),
        language=match_language(language) if isinstance(language, str) else "",
        title=text(title) or maker.say("title"),
        count=text(say("book.count", language, n=len(cards))),
        to_bad=f'<a href="#bad">{bad_count}</a>' if bad else "",
        definitions=_definitions(maker),
        cards="\n".join(cards),
        bad="\n".join([f'<section id="bad"><h2>{bad_count}</h2>', *bad, "</section>"]) if bad else "",
        style=_asset("sheet.css"),
        script=_asset("sheet.js"),
        # The pictures that wait to be asked for repeat themselves, and so shrink well.
        data=base64.b64encode(zlib.compress(data.encode())).decode(),
    )


def _asset(name: str) -> str:
    return (resources.files(__package__) / name).read_text(encoding="utf-8")


def _menus(facts: Sequence[Mapping[str, Any]], names: Mapping[str, str], maker: CardMaker) -> dict[str, str]:
    """The options of each list, with how many puzzles each would keep."""

    def options(labels: Mapping[str, str], values: Iterable[str]) -> str:
        counts = Counter(values)
        listed = (
            f'<option value="{text(v)}">{label} · {counts[v]}</option>'
            for v, label in labels.items()
            if counts[v]
        )
        return f'<option value="">{maker.say("any")}</option>' + "".join(listed)

    levels: dict[str, str] = {level: text(level_name(level, maker.language)) for level in LEVELS}
    sizes = {each["size"]: each["size"] for each in sorted(facts, key=lambda each: each["area"])}
    hardest = {
        each["hardest"]: text(names[each["hardest"]]) for each in sorted(facts, key=lambda each: each["cost"])
    }
    flags = {flag: maker.say(f"flag.{flag}") for flag in ("none", "flagged", *FLAGS)}
    raised = (flag for each in facts for flag in (*each["flags"], "flagged" if each["flags"] else "none"))
    return {
        "sorts": "".join(f'<option value="{key}">{maker.say(f"sort.{key}")}</option>' for key in _SORTS),
        "levels": options(levels, (each["level"] for each in facts)),
        "sizes": options(sizes, (each["size"] for each in facts)),
        "techniques": options(hardest, (each["hardest"] for each in facts)),
        "flags": options(flags, raised),
    }


def _definitions(maker: CardMaker) -> str:
    easy = CEILINGS["easy"]
    limits = {"obvious": OBVIOUS, "easy": easy, "percent": START_PERCENT, "share": SPARE_ONE_IN}
    key = " ".join(map(maker.badge, LEVELS))
    terms = [
        (maker.say("score"), maker.say("means.score")),
        (maker.say("chart"), f"{maker.say('means.chart', tallest=TALLEST)} {key}"),
        *((maker.say(f"flag.{flag}"), maker.say(f"means.{flag}", **limits)) for flag in FLAGS),
    ]
    return "".join(f"<dt>{term}</dt><dd>{meaning}</dd>" for term, meaning in terms)
