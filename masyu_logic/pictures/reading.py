"""A file of pictures as a collection of readings."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import Any

import attrs

from ..model.errors import MissingExtra, ParseError, PictureWarning
from ..model.grid import Grid
from ..model.message import Language, Message, joined
from ..model.places import Cell
from ..model.reports import Verdict
from .limits import MAX_BYTES, MAX_PIXELS


@attrs.frozen
class PictureReading:
    """One board of a picture or a PDF, with whatever is in doubt about it.

    Attributes:
        grid: The pearls, lines and crosses.
        warning: Why the reading should be checked, and what was changed in it. None if it is sure.
        doubts: The cells that the warning concerns.
        source: The file's name, if known.
        page: The page of a PDF, from 1. None for any other file.
        board: The board's place in reading order on its page, from 1. None if it is alone there.
        corners: Its corners as ``(x, y)``, clockwise from the top left, as shares of the picture's size.
    """

    grid: Grid
    warning: Message | None
    doubts: tuple[Cell, ...]
    source: str | None
    page: int | None
    board: int | None
    corners: tuple[tuple[float, float], ...]
    _draw: Callable[[], bytes] = attrs.field(eq=False, repr=False)

    def describe(self, language: Language = "en") -> str:
        """The warning after the page and board that it concerns, or an empty string."""
        return _placed(self.warning.render(language), self.page, self.board) if self.warning else ""

    def overlay(self) -> bytes:
        """A PNG of the board in the picture, with what was read drawn over it and the doubts boxed."""
        return self._draw()

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The reading as JSON data."""
        return {
            "grid": self.grid.to_dict(),
            "text": self.warning and self.warning.render(language),
            "message": self.warning and self.warning.to_dict(),
            "doubts": [list(cell) for cell in self.doubts],
            "page": self.page,
            "board": self.board,
            "corners": [list(corner) for corner in self.corners],
        }


def _placed(reason: str, page: int | None, board: int | None = None) -> str:
    place = ", ".join(f"{name} {number}" for name, number in (("page", page), ("board", board)) if number)
    return f"{place}: {reason}" if place else reason


def read_picture(
    chunks: Iterable[bytes],
    verify: Callable[[Grid], Verdict],
    source: str | None = None,
    max_pixels: int | None = None,
) -> Iterator[PictureReading | ParseError | PictureWarning]:
    """Each board's reading, or the error that costs a board, a page or the file.

    Last comes one warning for all the pages that gave nothing, so that title pages drown no other warning.
    """
    try:
        from . import pages
        from .overlay import overlaid
        from .seeing import boards_in
    except ImportError:
        # As with any other file that cannot be read, a batch goes on.
        yield ParseError(str(MissingExtra.of("pictures", "reading a picture or a PDF")), source)
        return
    try:
        data = _whole(chunks)
        is_pdf = data.startswith(b"%PDF")
        most = MAX_PIXELS if max_pixels is None else min(max_pixels, MAX_PIXELS)
        renderers = pages.pdf_pages(data, most) if is_pdf else iter([partial(pages.image, data, most)])
    except ParseError as error:
        yield ParseError(error.reason, source)
        return
    empty, passed_over = True, []
    for number, render in enumerate(renderers, 1):
        page = number if is_pdf else None
        try:
            pixels = render()
        except ParseError as error:
            empty = False
            yield ParseError(_placed(error.reason, page), source)
            continue
        found = boards_in(pixels, verify, thorough=is_pdf)
        if not found and pixels.min() < pixels.max():
            passed_over.append(number)
        for place, seen in enumerate(found, 1):
            empty, board = False, place if len(found) > 1 else None
            if isinstance(seen.outcome, ParseError):
                yield ParseError(_placed(seen.outcome.reason, page, board), source)
                continue
            grid, doubts, notes = seen.outcome.grid, seen.outcome.cells, seen.outcome.notes
            shares = ((seen.corners + 0.5) / pixels.shape[1::-1]).round(4).tolist()
            # Rendering again spares a list of readings from holding every page's pixels.
            draw = partial(overlaid, render, seen.corners, grid, doubts)
            warning = joined("sentences", notes) if notes else None
            yield PictureReading(grid, warning, doubts, source, page, board, tuple(map(tuple, shares)), draw)
    if empty:
        yield ParseError(f"no Masyu board was found in the {'PDF' if is_pdf else 'picture'}", source)
    elif passed_over:
        yield PictureWarning(f"no board was found on {_pages_named(passed_over)}", source)


def _pages_named(numbers: list[int]) -> str:
    """Such as "pages 1-3, 17"."""
    runs = ([page for _, page in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    named = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"pages {named}" if numbers[1:] else f"page {named}"


def _whole(chunks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MAX_BYTES:
            raise ParseError(f"the file is over the limit of {MAX_BYTES >> 20} MB")
    return bytes(data)
