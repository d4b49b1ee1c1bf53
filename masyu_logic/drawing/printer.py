"""Pages drawn with ReportLab, in black and greys."""

from functools import partial
from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from ..model.grid import Grid
from ..model.message import Language
from ..model.places import Cell, straight_runs
from .layout import MARGIN, Place
from .lettering import Lettering, embedded_font, one_line
from .words import say

BLACK, DARK, RULING, _WHITE = 0, 0.3, 0.62, 1
PEARL_RADIUS = 0.32
_ROUND = 1
_RULES_SIZE = 8.2


class Printer:
    """One document. Its methods measure `y` down from the top of the page."""

    thinnest_rule = 0.0

    def __init__(
        self, paper: tuple[float, float], title: str, language: Language, lettering: Lettering
    ) -> None:
        self._width, self._height = paper
        self.lettering, self._pearls = lettering, dict[tuple[str, float], str]()
        self._room, self._language, self._file = self._width - 2 * MARGIN, language, BytesIO()
        # Invariant mode leaves out the time and the random document ID.
        self._canvas = Canvas(
            self._file,
            paper,
            invariant=1,
            initialFontName=embedded_font().fontName,  # type: ignore[arg-type]
        )
        self._canvas.setTitle(one_line(title))
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("masyu-logic")
        self._canvas.setViewerPreference("PrintScaling", "None")

    def _pen(self, width: float) -> None:
        self._canvas.setLineWidth(max(width, self.thinnest_rule))

    def _write(
        self, x: float, y: float, text: str, size: float, room: float, *, grey: float = BLACK
    ) -> float:
        self._canvas.setFillGray(grey)
        return self.lettering.write(self._canvas, x, self._height - y, text, size, room)

    def _write_bold(self, x: float, y: float, text: str, size: float, room: float) -> float:
        self._canvas.setFillGray(BLACK)
        self._canvas.setStrokeGray(BLACK)
        return self.lettering.write(self._canvas, x, self._height - y, text, size, room, bold=True)

    def heading(self, text: str) -> None:
        self._write_bold(MARGIN, MARGIN + 16, text, 19, self._room)
        self._canvas.setLineWidth(0.8)
        y = self._height - MARGIN - 25
        self._canvas.line(MARGIN, y, self._width - MARGIN, y)

    def rules(self) -> None:
        self._write(MARGIN, MARGIN + 40, say("rules.loop", self._language), _RULES_SIZE, self._room)
        x, y = MARGIN, MARGIN + 54
        for colour in ("white", "black"):
            self._pearl(x + 4, self._height - y + 3, 3.6, colour)
            text = say(f"rules.{colour}", self._language)
            x += 22 + self._write(x + 12, y, text, _RULES_SIZE, self._room / 2 - 17)

    def label(self, place: Place, number: str, title: str, details: str) -> None:
        used = self._write_bold(place.x, place.y - 19, number, 13, place.label_width / 2) + 8 if number else 0
        self._write(place.x + used, place.y - 19, title, 11, place.label_width - used)
        self._write(place.x, place.y - 7, details, 8, place.label_width, grey=DARK)

    def board(self, place: Place, grid: Grid) -> None:
        canvas, cell = self._canvas, place.cell
        left, top = place.x, self._height - place.y
        columns = [left + column * cell for column in range(grid.width + 1)]
        rows = [top - row * cell for row in range(grid.height + 1)]
        canvas.saveState()
        canvas.setStrokeGray(RULING)
        self._pen(min(0.5, cell / 30))
        canvas.grid(columns, rows)
        canvas.setStrokeGray(BLACK)
        self._pen(min(1.5, cell / 9))
        canvas.rect(left, rows[-1], grid.width * cell, grid.height * cell)
        for pearls, colour in ((grid.whites, "white"), (grid.blacks, "black")):
            for pearl in pearls:
                self._pearl(*self._centre(place, pearl), cell * PEARL_RADIUS, colour)
        self._marks(place, grid)
        canvas.restoreState()

    def _centre(self, place: Place, at: Cell) -> tuple[float, float]:
        cell = place.cell
        return place.x + at[1] * cell + cell / 2, self._height - place.y - at[0] * cell - cell / 2

    def _marks(self, place: Place, grid: Grid) -> None:
        canvas, cell, centre = self._canvas, place.cell, partial(self._centre, place)
        canvas.setLineCap(_ROUND)
        self._pen(min(cell / 7, 2 + cell / 24))
        canvas.lines([(*centre(a), *centre(b)) for a, b in straight_runs(grid.lines)])
        self._pen(cell / 24)
        for a, b in grid.crosses:
            x, y = ((first + second) / 2 for first, second in zip(centre(a), centre(b), strict=True))
            arm = max(cell / 10, 2.4 * self.thinnest_rule)
            canvas.lines([(x - arm, y - arm, x + arm, y + arm), (x - arm, y + arm, x + arm, y - arm)])

    def _pearl(self, x: float, y: float, radius: float, colour: str) -> None:
        """Each size of pearl is stored once: a book of large puzzles has tens of thousands."""
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.doForm(self._pearls.setdefault((colour, radius), f"{colour}{len(self._pearls)}"))
        self._canvas.restoreState()

    def _define_pearl(self, name: str, colour: str, radius: float) -> None:
        reach = int(radius * 1.1) + 2
        self._canvas.beginForm(name, -reach, -reach, reach, reach)
        self._pen(radius * 0.13)
        self._canvas.setStrokeGray(BLACK)
        self._canvas.setFillGray(BLACK if colour == "black" else _WHITE)
        self._canvas.circle(0, 0, radius, fill=1)
        self._canvas.endForm()

    def end_page(self, footer: str, number: str) -> None:
        y, width = self._height - MARGIN, self.lettering.width_of(number, 8)
        self._write(MARGIN, y, footer, 8, self._room - width - 20, grey=DARK)
        self._write(self._width - MARGIN - width, y, number, 8, self._room, grey=DARK)
        self._canvas.showPage()

    def finish(self) -> bytes:
        for (colour, radius), name in self._pearls.items():
            self._define_pearl(name, colour, radius)
        self._canvas.save()
        return self._file.getvalue()
