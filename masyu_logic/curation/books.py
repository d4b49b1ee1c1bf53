"""A collection made into a book."""

import os
import string
import warnings
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from typing import NamedTuple

import attrs

from .. import DEFAULT_BUDGET, LEVELS, STANDARD, Rating, RuleSet, rate, verify
from ..drawing.layout import MM, trim_size
from ..drawing.nudges import Nudge
from ..drawing.paging import SMALLEST_CELL, Page
from ..drawing.words import level_name, say
from ..files import encoding_of
from ..model.entry import Entry, Puzzle, as_entries, text_of, title_of
from ..model.errors import MissingExtra, in_words
from ..model.grid import Grid
from ..model.message import Language, table_for
from .batches import OnError, batch
from .duplicates import dedupe

_WIDEST_BINDING, _NARROWEST_BLOCK, _LONGEST_TEXT = 30, 68, 100_000
_LARGEST_FILE = 1 << 20
# How word processors' files start: RTF, PDF, .docx or .odt, and .doc.
_DOCUMENTS = (b"{\\rtf", b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PRINTED_WORDS = ("drawing.book.", "drawing.level.", "drawing.rules.", "drawing.solutions")


class _Findings(NamedTuple):
    solution: Grid
    level: str
    score: int | None
    nudge: Nudge | None
    turned: bool


def book(
    puzzles: Iterable[Puzzle],
    rules: RuleSet = STANDARD,
    *,
    title: str = "",
    subtitle: str = "",
    author: str = "",
    copyright: str | os.PathLike[str] = "",
    foreword: str | os.PathLike[str] = "",
    chapters: str | None = "level",
    sort: bool = False,
    fill: bool = False,
    turn: bool = True,
    nudges: bool = False,
    paper: str = "a4",
    binding: float = 6,
    print_ready: bool = False,
    fonts: Sequence[str | os.PathLike[str]] = (),
    language: Language = "en",
    budget: int = DEFAULT_BUDGET,
    time_limit: float | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    on_error: OnError = None,
    on_progress: Callable[[int], object] | None = None,
) -> bytes:
    """A book as a vector PDF: front matter, the rules, chapters of puzzles, and solutions.

    It needs the ``pdf`` extra, and the same arguments give the same bytes. Puzzles are numbered from 1, and
    shown with the metadata ``title`` (or ``name``), ``author`` and ``level``. A warning names each repeated
    puzzle, turned or cramped board, text that is cut short, and letter that is not embedded.

    Args:
        puzzles: The collection. Marks are ignored.
        rules: The techniques with which to rate the puzzles that have no ``level``, and to find the nudges.
        title: The book's title. By default, "Masyu".
        subtitle: A line under the title. By default, the number of puzzles.
        author: The name on the title page.
        copyright: The text for the back of the title page, or the ``Path`` of a plain text file.
        foreword: The text of a foreword, or its ``Path``.
        chapters: ``level``, or the metadata key whose values are the chapters, or None for a single chapter.
        sort: Put each chapter in order of score, instead of in the order given.
        fill: Let a puzzle move up a few places, where it fills the gap before a large board.
        turn: Give a quarter turn to a board that would otherwise have small cells.
        nudges: Add a section that shows where to look for each puzzle's hardest step.
        paper: ``a4``, ``letter``, ``a5``, ``6x9``, or any size, as in ``5.5x8.5in`` or ``170x240mm``.
        binding: Millimetres to add to the inner margin, from 0 to 30.
        print_ready: Embed every letter, leave out links and bookmarks, and pad to a multiple of four pages.
        fonts: TrueType or OpenType files. A letter is set in the first that has it, or in the default font.
        language: The language of the book's own words.
        budget: As for :func:`rank`, like `time_limit`, `jobs`, `executor` and `on_progress`.
        on_error: Called for each puzzle that does not have exactly one solution, which is then left out.

    Raises:
        EntryError: A puzzle does not have exactly one solution, and there is no `on_error`.
        MissingExtra: The ``pdf`` extra is not installed.
        OSError: A font or a text file cannot be read.
        ValueError: There is no puzzle, none has the key `chapters`, an option is not valid, or a letter of
            a `print_ready` book cannot be embedded.
    """
    if not 0 <= binding <= _WIDEST_BINDING:
        raise ValueError(f"the binding margin is from 0 to {_WIDEST_BINDING} mm, not {binding!r}")
    copyright, foreword = _text(copyright), _text(foreword)
    page, words = Page(trim_size(paper), binding * MM), table_for(language)
    if round(page.block[0] / MM) < _NARROWEST_BLOCK:
        raise ValueError(f"a binding margin of {binding:g} mm leaves too little of a page of {paper}")
    try:
        from ..drawing.book import Chapter, FrontMatter, Item, filled, typeset
        from ..drawing.book_printer import SMALLEST_TYPE
        from ..drawing.lettering import Lettering, cleaned

        # An upgrade from 1.1 may have ReportLab without fontTools.
        if fonts:
            from ..drawing.font_files import load_font
    except ImportError as error:
        raise MissingExtra.of("pdf", "PDF output") from error
    entries = list(as_entries(puzzles))
    by_level = (chapters or "").strip().lower() == "level"
    if chapters and not by_level:
        _require_column(entries, chapters)

    # The letters are checked before the puzzles, which may take minutes.
    front = FrontMatter(title or say("masyu", language), subtitle, author, copyright, foreword)
    texts = [
        ("the title page", f"{front.title} {subtitle} {author}"),
        ("the copyright page", copyright),
        ("the foreword", foreword),
        ("the wording", " ".join(text for key, text in words.items() if key.startswith(_PRINTED_WORDS))),
        *(_printed_of(entry, number, chapters) for number, entry in enumerate(entries, 1)),
    ]
    letters = string.printable + "×·…–" + "".join(cleaned(text) for _, text in texts)
    paths = [fonts] if isinstance(fonts, str | os.PathLike) else fonts
    lettering = Lettering([load_font(path, letters) for path in paths], SMALLEST_TYPE)
    if print_ready:
        lettering.require_embedded(texts)
    lettering.warn_of_missing_letters(texts)
    lettering.warn_of_unembedded_letters(texts)

    examined = []
    examine = _Examiner(rules, sort or nudges, nudges, page if turn else None, budget, time_limit)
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
        grid = found.solution
        details = level_name(found.level, language), f"{grid.width}×{grid.height}", text_of(entry, "author")
        group = found.level if by_level else text_of(entry, chapters) if chapters else ""
        groups.setdefault(group, []).append(
            Item(grid, title_of(entry), " · ".join(filter(None, details)), found.nudge)
        )
    parts = [
        Chapter(level_name(name, language) if by_level else name, items)
        for name, items in groups.items()
        if name and items
    ]
    if "" in groups:
        parts.append(Chapter(say("book.more" if parts else "book.puzzles", language), groups[""]))
    if fill:
        parts = [filled(part, page) for part in parts]

    grids = [item.solution for part in parts for item in part.items]
    _warn_of_repeats(grids)
    _warn_of_large_boards(grids, {found.solution for _, found in examined if found.turned}, page)
    data = typeset(parts, front, page, lettering, language, nudges=nudges, print_ready=print_ready)
    for text in lettering.cut_short:
        warnings.warn(f"the line that starts {text[:40]!r} is too long, and is cut short", stacklevel=2)
    return data


def _text(given: str | os.PathLike[str]) -> str:
    text = given if isinstance(given, str) else _read(os.fspath(given))
    if len(text) > _LONGEST_TEXT:
        raise ValueError(f"the copyright page and the foreword may each have {_LONGEST_TEXT:,} characters")
    return text


def _read(path: str) -> str:
    advice = "save it as plain text in UTF-8"
    with open(path, "rb") as file:
        data = file.read(_LARGEST_FILE + 1)
    if len(data) > _LARGEST_FILE:
        raise ValueError(f"{path}: the file is larger than 1 MB; {advice}")
    if not data.startswith(_DOCUMENTS):
        with suppress(UnicodeError):
            if "\0" not in (text := data.decode(encoding_of(data, path, advice))):
                return text
    raise ValueError(f"{path}: the file cannot be read as text; {advice}")


def _printed_of(entry: Entry, number: int, chapters: str | None) -> tuple[str, str]:
    """Where the user finds an entry, and what the book prints of its metadata."""
    place = in_words(entry.source, entry.line, entry.place) or f"entry {number}"
    return place, " ".join(
        [title_of(entry), *(text_of(entry, key) for key in ("author", "level", chapters) if key)]
    )


def _warn_of_large_boards(grids: Sequence[Grid], turned: set[Grid], page: Page) -> None:
    for number, grid in enumerate(grids, 1):
        cell, problems = page.cell_for((grid.width, grid.height)), []
        if grid in turned:
            problems.append(f"is turned from {grid.height}x{grid.width} to fit the page")
        if cell < SMALLEST_CELL:
            problems.append(f"has cells of only {min(cell / MM, 4.9):.1f} mm on this paper")
        if problems:
            warnings.warn(f"puzzle {number} {' and '.join(problems)}", stacklevel=3)


def _require_column(entries: Sequence[Entry], column: str) -> None:
    if entries and not any(text_of(entry, column) for entry in entries):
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
    turn_to_fit: Page | None
    budget: int
    time_limit: float | None

    def __call__(self, entry: Entry) -> _Findings:
        verdict = verify(entry.grid, budget=self.budget, time_limit=self.time_limit)
        if verdict.status != "unique":
            raise ValueError(verdict.text)
        # A Masyu is the same puzzle whichever way up it is, so the reader need never turn the book.
        turned = bool(
            self.turn_to_fit and self.turn_to_fit.is_better_turned((entry.grid.width, entry.grid.height))
        )
        solution = verdict.solutions[0].rotated() if turned else verdict.solutions[0]
        level, rating = text_of(entry, "level"), Rating("stuck")
        if self.always_rate or not level:
            rating = rate(
                solution.without_marks(), self.rules, budget=self.budget, time_limit=self.time_limit
            )
        level = level.lower() if level.lower() in LEVELS else level or rating.level or ""
        return _Findings(solution, level, rating.score, self._nudge(rating) if self.nudges else None, turned)

    def _nudge(self, rating: Rating) -> Nudge | None:
        hint = rating.hardest_hint(self.rules, budget=self.budget, time_limit=self.time_limit)
        return Nudge.of(hint.grid, hint.steps[-1]) if hint else None
