"""Puzzles to print."""

from collections.abc import Iterable

import attrs

from ..model.errors import MissingExtra
from ..model.grid import Grid, pack
from ..model.message import Language
from ..model.stored import Stored
from .layout import PAPERS, arrange
from .words import level_name, say


@attrs.frozen
class Printable(Stored):
    """A puzzle with what a sheet says about it.

    Attributes:
        grid: The puzzle. Any marks on it are printed too.
        number: Its number. By default, its place in the document.
        title: Its title, as plain text.
        level: One of the library's levels, or any text.
        note: A few words to follow the level and size, such as a seed or an author.
        solution: The solved grid, if it is to appear on the solution pages.
    """

    grid: Grid = attrs.field(validator=attrs.validators.instance_of(Grid))
    number: int | str | None = attrs.field(default=None, kw_only=True)
    title: str = attrs.field(default="", kw_only=True)
    level: str | None = attrs.field(default=None, kw_only=True)
    note: str = attrs.field(default="", kw_only=True)
    solution: Grid | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.solution is not None and self.solution.rows != self.grid.rows:
            raise ValueError("the solution is for another puzzle")


def pdf(
    puzzles: Iterable[Printable | Grid],
    *,
    per_page: int = 4,
    paper: str = "a4",
    title: str = "",
    footer: str = "",
    language: Language = "en",
) -> bytes:
    """Pages of puzzles, then pages of the solutions given, as a vector PDF. It needs the ``pdf`` extra.

    The same arguments give the same bytes. A letter that no font has is printed as a box, with a warning.

    Args:
        puzzles: The puzzles, in order.
        per_page: From 1 to 4.
        paper: ``a4`` or ``letter``.
        title: The heading of each page. By default, "Masyu".
        footer: A line for the foot of each page.
        language: The language of the rules and the levels.

    Raises:
        MissingExtra: The ``pdf`` extra is not installed.
        ValueError: There is no puzzle, or `per_page` or `paper` is not one of the above.
    """
    if per_page not in (1, 2, 3, 4):
        raise ValueError(f"a page holds 1 to 4 puzzles, not {per_page!r}")
    if paper not in PAPERS:
        raise ValueError(f"the paper is {' or '.join(PAPERS)}, not {paper!r}")
    # Checked before the puzzles are read, because they may be slow to make.
    try:
        from .lettering import Lettering
        from .printer import Printer
    except ImportError as error:
        raise MissingExtra.of("pdf", "PDF output") from error
    title = title or say("masyu", language)
    unsolved = [_numbered(puzzle, number) for number, puzzle in enumerate(puzzles, 1)]
    if not unsolved:
        raise ValueError("there are no puzzles to print")
    solved = [attrs.evolve(puzzle, grid=puzzle.solution) for puzzle in unsolved if puzzle.solution]

    texts = [("the heading", title), ("the footer", footer)]
    texts += [(f"puzzle {p.number}", f"{p.number}{_details(p, language)}{p.title}") for p in unsolved]
    lettering = Lettering()
    lettering.warn_of_missing_letters(texts)

    pages = [
        (section[start : start + per_page], section is solved)
        for section in (unsolved, solved)
        for start in range(0, len(section), per_page)
    ]
    printer = Printer(PAPERS[paper], title, language, lettering)
    for number, (page, is_solutions) in enumerate(pages, 1):
        if is_solutions:
            printer.heading(f"{say('solutions', language)} · {title}")
        else:
            printer.heading(title)
            printer.rules()
        for puzzle, place in zip(page, arrange([p.grid for p in page], per_page, paper), strict=True):
            printer.label(place, str(puzzle.number), puzzle.title, _details(puzzle, language))
            printer.board(place, puzzle.grid)
        printer.end_page(footer, f"{number} / {len(pages)}")
    return printer.finish()


def _numbered(puzzle: Printable | Grid, number: int) -> Printable:
    if not isinstance(puzzle, Printable):
        pack(puzzle)  # Refuses anything but a Grid.
        return Printable(puzzle, number=number)
    return attrs.evolve(puzzle, number=number) if puzzle.number is None else puzzle


def _details(puzzle: Printable, language: Language) -> str:
    size = f"{puzzle.grid.width}×{puzzle.grid.height}"
    return " · ".join(filter(None, (level_name(puzzle.level or "", language), size, puzzle.note)))
