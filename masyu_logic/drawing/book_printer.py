"""The parts of a book's pages. Lengths are in points, from the top left corner of the page's text block."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..model.grid import Grid
from ..model.message import Language
from .layout import BOOK_PAPERS, MM, Place
from .lettering import one_line, width_of, wrapped
from .paging import Box
from .printer import BLACK, DARK, PEARL_RADIUS, RULING, Printer

_TOP, _BOTTOM, _SIDE = 23 * MM, 16 * MM, 11 * MM
LEADING = 1.45


def text_block(paper: str, binding: float) -> tuple[float, float]:
    width, height = BOOK_PAPERS[paper]
    return width - 2 * _SIDE - binding, height - _TOP - _BOTTOM


class BookPrinter(Printer):
    """Odd pages are on the right, so their binding is on the left."""

    def __init__(self, paper: str, binding: float, title: str, author: str, language: Language) -> None:
        super().__init__(paper, title, language)
        self._canvas.setAuthor(one_line(author))
        self._binding, self._title, self.page_number = binding, title, 0
        self.width, self.height = text_block(paper, binding)

    @contextmanager
    def page(self, heading: str = "", *, opens: bool = False) -> Iterator[None]:
        """A page that `opens` a section has a large heading and a bookmark. One with no heading is bare."""
        self.page_number += 1
        canvas, on_right = self._canvas, self.page_number % 2
        canvas.bookmarkPage(str(self.page_number))
        canvas.translate(_SIDE + self._binding * on_right, -_TOP)
        if opens:
            canvas.addOutlineEntry(one_line(heading), str(self.page_number))
            self._write_bold(0, -15, heading, 19, self.width)
            self.rule(-7, 1)
        elif heading:
            self.text(heading if on_right else self._title, -15, 8.5, align=on_right, grey=DARK)
            self.rule(-9, 0.3)
        if heading:
            self.text(str(self.page_number), self.height + 7 * MM, 9, align=on_right)
        yield
        canvas.showPage()

    def rule(self, y: float, weight: float, left: float = 0, right: float | None = None) -> None:
        self._canvas.setStrokeGray(BLACK)
        self._canvas.setLineWidth(weight)
        self._canvas.line(left, self._height - y, self.width if right is None else right, self._height - y)

    def text(
        self,
        text: str,
        y: float,
        size: float,
        *,
        x: float = 0,
        room: float | None = None,
        align: float = 0,
        bold: bool = False,
        grey: float = BLACK,
    ) -> float:
        """One line, set from the left (0) to the right (1) of its room. Returns its width."""
        room = self.width - x if room is None else room
        x += align * max(0, room - width_of(one_line(text), size))
        if bold:
            return self._write_bold(x, y, text, size, room)
        return self._write(x, y, text, size, room, grey=grey)

    def paragraph(
        self, text: str, y: float, size: float, *, x: float = 0, room: float | None = None, align: float = 0
    ) -> float:
        """Wrapped text whose top is at `y`. Returns its bottom."""
        room = self.width - x if room is None else room
        for line in wrapped(text, size, room):
            self.text(line, y + size, size, x=x, room=room, align=align)
            y += size * LEADING
        return y

    def contents_line(self, y: float, name: str, detail: str, page: int) -> None:
        canvas, number = self._canvas, str(page)
        used = self.text(name, y, 11.5, room=self.width * 0.6)
        if detail:
            used += 10 + self.text(detail, y, 9, x=used + 10, room=self.width * 0.25, grey=DARK)
        right = self.width - self.text(number, y, 11.5, align=1)
        canvas.saveState()
        canvas.setDash([0.6, 3])
        self.rule(y, 0.6, used + 8, right - 8)
        canvas.restoreState()
        canvas.linkRect(
            "", number, (0, self._height - y - 5, self.width, self._height - y + 13), relative=1, thickness=0
        )

    def puzzle(self, box: Box, grid: Grid, labels: Sequence[str], coordinates: bool) -> None:
        """The `labels` are the number, the title and the details."""
        self._canvas.saveState()
        if box.sideways:
            self._canvas.transform(0, 1, -1, 0, self._height, self._height - self.height)
        number, title, details = labels
        used = self.text(number, box.y - 8, 17, x=box.x, room=box.label_width / 2, bold=True) + 8
        x, room = box.x + used, box.label_width - used
        self.text(title, box.y - 17, 10, x=x, room=room)
        self.text(details, box.y - 6.5 - 1.5 * (not title), 7.5, x=x, room=room, grey=DARK)
        self.board(Place(box.x, box.y, box.cell, 0), grid)
        if coordinates:
            self._coordinates(box, grid)
        self._canvas.restoreState()

    def _coordinates(self, box: Box, grid: Grid) -> None:
        size, bottom = min(6, box.cell * 0.6), box.y + grid.height * box.cell
        for column in range(grid.width):
            x = box.x + column * box.cell
            self.text(str(column + 1), bottom + size + 2, size, x=x, room=box.cell, align=0.5, grey=DARK)
        for row in range(grid.height):
            y = box.y + (row + 0.5) * box.cell + size * 0.36
            self.text(str(row + 1), y, size, x=box.x - 15, room=12, align=1, grey=DARK)

    def figure(self, x: float, y: float, cell: float, grid: Grid, earlier: Grid | None = None) -> None:
        """A board whose lines are grey where the `earlier` position had them already."""
        place = Place(x, y, cell, 0)
        self.board(place, grid.without_marks())
        self._canvas.saveState()
        if earlier:
            self._canvas.setStrokeGray(RULING)
            self._marks(place, earlier)
        self._canvas.setStrokeGray(BLACK)
        self._marks(place, grid.without_marks(earlier.lines) if earlier else grid)
        for pearl in grid.blacks:
            self._pearl(*self._centre(place, pearl), cell * PEARL_RADIUS, "black")
        self._canvas.restoreState()
