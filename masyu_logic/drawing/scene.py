"""What a picture shows: path data for each layer of `style.LAYERS`, and a few short labels."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from ..model.deduction import Contradiction, Deduction, Shade
from ..model.grid import Grid
from ..model.marks import Marks, Premises
from ..model.outcomes import Hint, Mistake
from ..model.places import Cell, Edge
from . import shapes
from .inside import inside_by_corner, is_closed
from .shapes import CELL, Point

PEARL, BADGE = 12, 8


class Scene:
    """Layers over one position. Each method adds something to see."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.paths: dict[str, str] = {}
        self.labels: list[tuple[int, int, str]] = []
        self.focus: Cell | None = None
        self._taken: list[Point] = []

    def add(self, layer: str, path: str) -> None:
        if path:
            self.paths[layer] = self.paths.get(layer, "") + path

    def board(self) -> None:
        grid = self.grid
        self.add("ruling", "".join(f"M{c * CELL} 0v{grid.height * CELL}" for c in range(1, grid.width)))
        self.add("ruling", "".join(f"M0 {r * CELL}h{grid.width * CELL}" for r in range(1, grid.height)))
        self.add("border", self._whole_board())
        self.add("white", shapes.discs(map(shapes.centre, grid.whites), PEARL))
        self.add("black", shapes.discs(map(shapes.centre, grid.blacks), PEARL))
        self.add("line", shapes.lines(grid.lines))
        self.add("cross", shapes.crosses(grid.crosses))

    def _whole_board(self) -> str:
        return f"M0 0h{self.grid.width * CELL}v{self.grid.height * CELL}H0z"

    def region(self, cells: Sequence[Cell]) -> None:
        self.add("region", shapes.squares(cells))
        self.add("region-border", shapes.outline(cells))

    def shading(self) -> None:
        grid, known = self.grid, sorted(inside_by_corner(self.grid).items())
        self.add("inside", shapes.patches((at for at, inside in known if inside), grid.width, grid.height))
        if not is_closed(grid):
            # Untinted could mean outside or unknown, so the known corners are marked.
            for (row, column), inside in known:
                if 0 < row < grid.height and 0 < column < grid.width:
                    self._corner((row, column), inside, 4)

    def _corner(self, at: Cell, inside: bool, radius: int) -> None:
        layer = "corner-inside" if inside else "corner-outside"
        self.add(layer, shapes.diamonds([shapes.corner(at)], radius))

    def route(self, route: Sequence[Shade]) -> None:
        if not route:
            return
        size = self.grid.width, self.grid.height
        inside = [stop.corner for stop in route if stop.colour in ("inside", "b")]
        outside = [stop.corner for stop in route if stop.colour in ("outside", "a")]
        self.add("route", shapes.walk([stop.corner for stop in route], *size))
        self.add("route-inside", shapes.patches(inside, *size))
        # A clash of colours ends where it began, on a corner that shows both.
        for at in inside:
            self._corner(at, True, 10 if at in outside else 6)
        for at in outside:
            self._corner(at, False, 6)

    def mistake(self, mistake: Mistake | Marks) -> None:
        self.add("wrong-line", shapes.zigzags(mistake.lines))
        self.add("wrong-diamond", shapes.diamonds(map(shapes.middle, mistake.crosses), 13))
        self.add("wrong-cross", shapes.crosses(mistake.crosses))

    def look_at(self, cell: Cell) -> None:
        self.focus = cell
        self.add("focus", shapes.frame(shapes.centre(cell)))

    def premises(self, because: Premises) -> None:
        """Fade the board, and bring back what the proof cites. A supposed mark gets only the halo."""
        grid = self.grid
        self.add("veil", self._whole_board())
        self.add("premise-halo", shapes.discs(map(shapes.centre, because.pearls), PEARL + 5))
        self.add("premise-cross-halo", shapes.discs(map(shapes.middle, because.crosses), 8))
        self.add("premise-line-halo", shapes.lines(because.lines))
        for cell in because.pearls:
            layer = "premise-white" if grid.pearl(cell) == "W" else "premise-black"
            self.add(layer, shapes.discs([shapes.centre(cell)], PEARL))
        self.add("premise-line", shapes.lines(edge for edge in because.lines if grid.is_line(*edge)))
        self.add("premise-cross", shapes.crosses(edge for edge in because.crosses if grid.is_cross(*edge)))

    def move(self, move: Hint | Deduction | Marks) -> None:
        self.add("new-line", shapes.lines(move.lines))
        self.add("new-disc", shapes.discs(map(shapes.middle, move.crosses), 9))
        self.add("new-cross", shapes.crosses(move.crosses))
        self._taken += map(shapes.middle, move.lines + move.crosses)

    def hint(self, hint: Hint | Deduction, depth: int) -> None:
        self.look_at(hint.focus)
        if depth == 1:
            self.add("spot", self.paths["focus"])
            return
        steps = hint.steps if isinstance(hint, Hint) else (hint,)
        hardest = max(steps, key=lambda step: step.cost)
        self.premises(reduce(or_, (step.because for step in steps)))
        if depth == 3:
            self.move(hint)
        # The crosses that a lines-only hint rests on are working, not part of the move.
        working = [edge for step in steps[:-1] for edge in step.crosses]
        self.add("chain-cross", shapes.crosses(working))
        self._taken += map(shapes.middle, working)
        self.add("chain-line", shapes.lines(edge for step in steps[:-1] for edge in step.lines))
        self._grounds(hardest)
        self.chain(hardest, len(hardest.chain))
        if hardest.contradiction:
            self.contradiction(hardest.contradiction)

    def link(self, step: Deduction, number: int, within: Sequence[tuple[Deduction, int]] = ()) -> None:
        """One moment of a what-if: its link of that number, from 1, or past the last its contradiction.

        `within` holds the what-ifs around it, outermost first, each with how many of its links are made.
        """
        for depth, (outer, made) in enumerate(within, 1):
            self.chain(outer, made, "?" * depth, numbered=False)
        self.chain(step, number, "?" * (len(within) + 1))
        if number <= len(step.chain):
            link = step.chain[number - 1]
            self.look_at(link.focus)
            self.premises(link.because)
            self._grounds(link)
        elif step.contradiction:
            self.premises(step.contradiction.because)
            self.contradiction(step.contradiction)

    def _grounds(self, reason: Deduction | Contradiction) -> None:
        self.region(reason.region)
        self.route(reason.route)
        if isinstance(reason, Deduction) and reason.supposed:
            self.add("chain-line", shapes.lines(reason.supposed.lines))
            self.add("chain-cross", shapes.crosses(reason.supposed.crosses))

    def chain(self, step: Deduction, length: int, sign: str = "?", *, numbered: bool = True) -> None:
        if step.assume is None:
            return
        links: list[Marks | Deduction] = [step.assume, *step.chain[:length]]
        self._taken += (shapes.middle(edge) for link in links for edge in link.crosses)
        for number, link in enumerate(links):
            self.add("chain-line", shapes.lines(link.lines))
            self.add("chain-cross", shapes.crosses(link.crosses))
            if numbered or not number:
                # A step's lines may lie far apart, and each piece needs the number.
                first, *others = _pieces(link.lines) or [[]]
                self.badge("badge", str(number or sign), places_for_badge(first, link.crosses))
                for piece in others:
                    self.badge("badge", str(number or sign), places_for_badge(piece, ()))

    def contradiction(self, contradiction: Contradiction) -> None:
        self._grounds(contradiction)
        x, y = shapes.centre(contradiction.focus)
        self.add("contradiction", shapes.burst((x, y)))
        self.badge("badge-end", "!", [(x + dx, y + dy) for dy in (-17, 17) for dx in (17, -17)])

    def badge(self, layer: str, text: str, places: Sequence[Point]) -> None:
        """A label on a disc, at the first place that is clear, or else the clearest."""

        def room(place: Point) -> int:
            gaps = ((place[0] - x) ** 2 + (place[1] - y) ** 2 for x, y in self._taken)
            return min([(2 * BADGE - 2) ** 2, *gaps])

        if places:
            place = max(places, key=room)
            self._taken.append(place)
            self.add(layer, shapes.discs([place], BADGE))
            self.labels.append((*place, text))


def _pieces(lines: Iterable[Edge]) -> list[list[Edge]]:
    """The lines in groups that touch."""
    pieces: list[list[Edge]] = []
    for edge in lines:
        touching = [piece for piece in pieces if any({*edge} & {*other} for other in piece)]
        pieces = [piece for piece in pieces if piece not in touching]
        pieces.append([*(other for piece in touching for other in piece), edge])
    return pieces


def places_for_badge(lines: Iterable[Edge], crosses: Iterable[Edge]) -> list[Point]:
    """On a line if possible; otherwise beside a line or a cross."""
    places = [shapes.middle(edge) for edge in lines]
    for edge in (*lines, *crosses):
        x, y = shapes.middle(edge)
        places += [(x, y + gap) if shapes.is_across(edge) else (x + gap, y) for gap in (-14, 14)]
    return places
