"""The parts of a book's pages. Lengths are in points, from the top left corner of the page's text block."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..model.grid import Grid
from ..model.message import Language
from .layout import MM, Place
from .lettering import Lettering, one_line
from .nudges import WINDOW, Nudge
from .paging import Box, Page
from .primer import Figure
from .printer import BLACK, PEARL_RADIUS, Printer

LEADING, SMALLEST_TYPE = 1.45, 7
# Bold letters are outlined, and below this size the outline would be a thinner rule than a press holds.
_SMALLEST_BOLD = 18
_EARLIER, _SHADE = 0.4, 0.76


class BookPrinter(Printer):
    """Odd pages are on the right, so their binding is on the left."""

    thinnest_rule = 0.75

    def __init__(
        self, page: Page, title: str, author: str, language: Language, lettering: Lettering, links: bool
    ) -> None:
        super().__init__(page.paper, title, language, lettering)
        self._canvas.setAuthor(one_line(author))
        self._page, self._title, self._links, self.page_number = page, title, links, 0
        self.width, self.height = page.block

    @contextmanager
    def page(self, heading: str = "", *, opens: bool = False) -> Iterator[None]:
        """A page that `opens` a section has a large heading and a bookmark. One with no heading is bare."""
        self.page_number += 1
        canvas, on_right = self._canvas, self.page_number % 2 == 1
        left, top = self._page.corner(on_right)
        canvas.translate(left, -top)
        if opens:
            self.text(heading, -14, 19, bold=True)
            self.rule(-6, 1)
            if self._links:
                canvas.bookmarkPage(str(self.page_number))
                canvas.addOutlineEntry(one_line(heading), str(self.page_number))
        elif heading:
            self.text(heading if on_right else self._title, -14, 8.5, align=on_right)
        if heading:
            self.text(str(self.page_number), self.height + 6.5 * MM, 9, align=on_right)
        yield
        canvas.showPage()

    def rule(self, y: float, weight: float, left: float = 0, right: float | None = None) -> None:
        self._canvas.setStrokeGray(BLACK)
        self._pen(weight)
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
    ) -> float:
        """One line, set from the left (0) to the right (1) of its room. Returns its width."""
        room = self.width - x if room is None else room
        text, size = self.lettering.fitted(text, size, room)
        x += align * max(0, room - self.lettering.width_of(text, size))
        write = self._write_bold if bold and size >= _SMALLEST_BOLD else self._write
        return write(x, y, text, size, room)

    def contents_line(self, name: str, detail: str, page: int, y: float) -> None:
        canvas, number = self._canvas, str(page)
        right = self.width - self.lettering.width_of(number, 11.5) - 8
        used = self.text(name, y, 11.5, room=right - 20 - self.lettering.width_of(detail, 9))
        if detail:
            used += 10 + self.text(detail, y, 9, x=used + 10)
        self.text(number, y, 11.5, align=1)
        canvas.saveState()
        canvas.setDash([0.75, 3])
        self.rule(y, 0.75, used + 8, right)
        canvas.restoreState()
        if self._links:
            area = 0, self._height - y - 5, self.width, self._height - y + 13
            canvas.linkRect("", number, area, relative=1, thickness=0)

    def puzzle(self, box: Box, grid: Grid, number: int, title: str, details: str) -> None:
        used = self.text(str(number), box.y - 7, 18, x=box.x, bold=True) + 8
        x, room = box.x + used, box.label_width - used
        self.text(title, box.y - 17, 10, x=x, room=room)
        self.text(details, box.y - 7, 8, x=x, room=room)
        self.board(Place(box.x, box.y, box.cell, 0), grid)

    def solution(self, box: Box, grid: Grid, number: int) -> None:
        self.text(str(number), box.y - 4, 10, x=box.x)
        self.figure(box.x, box.y, box.cell, Figure(grid))

    def nudge(self, box: Box, nudge: Nudge, number: int, place: str, idea: str) -> None:
        """The box is a cell larger than the window, for the edges at which the board goes on."""
        canvas, cell, rim = self._canvas, box.cell, box.cell * 0.4
        x, y = box.x + rim, box.y + rim
        used = rim + self.text(str(number), box.y - 3, 13, x=x) + 5
        self.text(idea, box.y - 12, 8.5, x=box.x + used, room=box.label_width - used)
        self.text(place, box.y - 3, 7.5, x=box.x + used, room=box.label_width - used)
        part, (top, left), focus = nudge.window()
        canvas.saveState()
        frame, side = canvas.beginPath(), WINDOW * cell + 2 * rim
        frame.rect(box.x, self._height - box.y - side, side, side)
        canvas.clipPath(frame, stroke=0)
        self.figure(x - left * cell, y - top * cell, cell, Figure(part, part, (focus,)))
        # A pearl hides most of its cell's shading.
        self._pen(1)
        corner = x + (focus[1] - left) * cell, self._height - y - (focus[0] - top + 1) * cell
        canvas.rect(*corner, cell, cell)
        canvas.restoreState()

    def figure(self, x: float, y: float, cell: float, figure: Figure) -> None:
        """A board whose earlier marks are grey."""
        (grid, earlier, shaded), canvas, place = figure, self._canvas, Place(x, y, cell, 0)
        canvas.saveState()
        canvas.setFillGray(_SHADE)
        for row, column in shaded:
            canvas.rect(x + column * cell, self._height - y - (row + 1) * cell, cell, cell, stroke=0, fill=1)
        self.board(place, grid.without_marks())
        if earlier:
            canvas.setStrokeGray(_EARLIER)
            self._marks(place, earlier)
            for pearl in grid.blacks:
                self._pearl(*self._centre(place, pearl), cell * PEARL_RADIUS, "black")
        canvas.setStrokeGray(BLACK)
        self._marks(place, grid.without_marks([*earlier.lines, *earlier.crosses]) if earlier else grid)
        canvas.restoreState()
