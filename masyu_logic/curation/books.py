"""A collection made into a book."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import NamedTuple

import attrs

from .. import DEFAULT_BUDGET, LEVELS, STANDARD, Rating, RuleSet, rate, verify
from ..drawing.layout import BOOK_PAPERS, MM
from ..drawing.words import level_name, say
from ..model.entry import Entry, Puzzle, as_entries
from ..model.errors import MissingExtra
from ..model.grid import Grid
from ..model.message import Language, Message, table_for
from .batches import OnError, batch
from .duplicates import dedupe

_WIDEST_BINDING = 30


class _Findings(NamedTuple):
    solution: Grid
    level: str
    score: int | None
    nudge: str


def _field(entry: Entry, name: str) -> str:
    """A piece of metadata as text. Spreadsheets' headings come in any case."""
    values = (
        value for key, value in entry.metadata.items() if str(key).strip().lower() == name.strip().lower()
    )
    return next((str(value).strip() for value in values if value is not None), "")


def book(
    puzzles: Iterable[Puzzle],
    rules: RuleSet = STANDARD,
    *,
    title: str = "",
    subtitle: str = "",
    author: str = "",
    chapters: str | None = "level",
    sort: bool = False,
    nudges: bool = False,
    paper: str = "a4",
    binding: float = 6,
    language: Language = "en",
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
    on_progress: Callable[[int], object] | None = None,
) -> bytes:
    """A book as a vector PDF: a title page, the rules, contents, chapters of puzzles, and solutions.

    It needs the ``pdf`` extra, and the same arguments give the same bytes. Puzzles are numbered from 1, and
    shown with the metadata ``title`` (or ``name``), ``author`` and ``level``. A repeated puzzle, or a letter
    that no font has, gives a warning.

    Args:
        puzzles: The collection. Marks are ignored.
        rules: The techniques with which to rate the puzzles that have no ``level``, and to find the nudges.
        title: The book's title. By default, "Masyu".
        subtitle: A line under the title. By default, the number of puzzles.
        author: The name on the title page.
        chapters: ``level``, or the metadata key whose values are the chapters, or None for a single chapter.
        sort: Put each chapter in order of score, instead of in the order given.
        nudges: Add a section that gives each puzzle's hardest step, and number the rows and columns.
        paper: ``a4``, ``letter``, ``a5`` or ``6x9``.
        binding: Millimetres to add to the inner margin, from 0 to 30.
        language: The language of the book's own words.
        budget: As for :func:`rank`, like `time_limit`, `jobs`, `executor` and `on_progress`.
        on_error: Called for each puzzle that does not have exactly one solution, which is then left out.

    Raises:
        EntryError: A puzzle does not have exactly one solution, and there is no `on_error`.
        MissingExtra: The ``pdf`` extra is not installed.
        ValueError: There is no puzzle, none has the key `chapters`, or `paper` or `binding` is not valid.
    """
    if paper not in BOOK_PAPERS:
        raise ValueError(f"the paper is one of {', '.join(BOOK_PAPERS)}, not {paper!r}")
    if not 0 <= binding <= _WIDEST_BINDING:
        raise ValueError(f"the binding margin is from 0 to {_WIDEST_BINDING} mm, not {binding!r}")
    table_for(language)
    try:
        from ..drawing.book import Chapter, Cover, Item, typeset
        from ..drawing.lettering import warn_of_missing_letters
    except ImportError as error:
        raise MissingExtra.of("pdf", "PDF output") from error
    entries = list(as_entries(puzzles))
    by_level = (chapters or "").strip().lower() == "level"
    if chapters and not by_level:
        _require_column(entries, chapters)

    examined, examine = (
        [],
        _Examiner(
            rules,
            sort or nudges,
            nudges,
            language if isinstance(language, str) else dict(language),
            budget,
            time_limit,
        ),
    )
    with closing(batch(examine, entries, jobs=jobs, executor=executor, on_error=on_error)) as results:
        for pair in results:
            examined.append(pair)
            if on_progress:
                on_progress(len(examined))
    if not examined:
        raise ValueError("there are no puzzles to print")
    if sort:
        examined.sort(key=lambda pair: (pair[1].score is None, pair[1].score or 0))

    groups: dict[str, list[Item]] = {level: [] for level in LEVELS} if by_level else {}
    for entry, found in examined:
        name, setter = _field(entry, "title") or _field(entry, "name"), _field(entry, "author")
        details = level_name(found.level, language), f"{entry.grid.width}×{entry.grid.height}", setter
        group = found.level if by_level else _field(entry, chapters) if chapters else ""
        groups.setdefault(group, []).append(
            Item(found.solution, name, " · ".join(filter(None, details)), found.nudge)
        )
    parts = [
        Chapter(level_name(name, language) if by_level else name, items)
        for name, items in groups.items()
        if name and items
    ]
    if "" in groups:
        parts.append(Chapter(say("book.more" if parts else "book.puzzles", language), groups[""]))

    cover, items = (
        Cover(title or say("masyu", language), subtitle, author),
        [x for part in parts for x in part.items],
    )
    texts = [("the title page", text) for text in cover] + [("a chapter's name", part.name) for part in parts]
    warn_of_missing_letters(
        texts + [(f"puzzle {n}", item.details + item.title) for n, item in enumerate(items, 1)]
    )
    _warn_of_repeats([item.solution for item in items])
    return typeset(parts, cover, paper, binding * MM, language)


def _require_column(entries: Sequence[Entry], column: str) -> None:
    if entries and not any(_field(entry, column) for entry in entries):
        keys = dict.fromkeys(["level", *(str(key) for entry in entries for key in entry.metadata)])
        raise ValueError(
            f"no puzzle has a {column!r} to make chapters by: choose from {', '.join([*keys][:20])}"
        )


def _warn_of_repeats(grids: Sequence[Grid]) -> None:
    def warn(later: Entry, earlier: Entry) -> None:
        warnings.warn(f"puzzle {later.line} repeats puzzle {earlier.line}", stacklevel=5)

    list(dedupe((Entry(grid, line=number) for number, grid in enumerate(grids, 1)), on_duplicate=warn))


@attrs.frozen
class _Examiner:
    """Solves and rates an entry in a worker."""

    rules: RuleSet
    always_rate: bool
    nudges: bool
    language: Language
    budget: int
    time_limit: float | None

    def __call__(self, entry: Entry) -> _Findings:
        verdict = verify(entry.grid, budget=self.budget, time_limit=self.time_limit)
        if verdict.status != "unique":
            raise ValueError(verdict.text)
        level, rating = _field(entry, "level"), Rating("stuck")
        if self.always_rate or not level:
            rating = rate(entry.grid, self.rules, budget=self.budget, time_limit=self.time_limit)
        level = level.lower() if level.lower() in LEVELS else level or rating.level or ""
        return _Findings(
            verdict.solutions[0], level, rating.score, self._nudge(rating) if self.nudges else ""
        )

    def _nudge(self, rating: Rating) -> str:
        step = rating.hardest_hint(self.rules, budget=self.budget, time_limit=self.time_limit)
        if step is None:
            return say("book.nudges.none", self.language)
        # The briefest summaries leave the move to a picture, and a nudge has none.
        shown = Message("summary.marks").render(self.language)
        return step.summarise(self.language).replace(shown, step.tell(3, self.language))
