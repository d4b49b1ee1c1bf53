"""What a picture shows: path data for each layer of `style.LAYERS`, and a few short labels."""

from collections.abc import Iterable, Sequence

from ..model.deduction import Deduction
from ..model.frames import Highlight
from ..model.grid import Grid
from ..model.marks import Marks
from ..model.outcomes import Hint
from ..model.places import Cell, Edge, pieces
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
        self._dashed: set[Edge] = set()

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

    def look_at(self, cell: Cell) -> None:
        self.focus = self.focus or cell
        self.add("focus", shapes.frame(shapes.centre(cell)))

    def frame(self, marks: Sequence[Highlight]) -> None:
        """A frame's marks. The board fades behind a reason, but not behind a bare mistake."""
        if any(mark.role != "wrong" for mark in marks):
            self.paths["veil"] = self._whole_board()
        outside = {at for mark in marks if mark.role in ("outside", "a") for at in mark.corners}
        for mark in marks:
            self.mark(mark)
            if mark.role in ("inside", "b"):
                # A clash of colours ends where it began, on a corner that shows both.
                for at in outside.intersection(mark.corners):
                    self._corner(at, True, 10)

    def mark(self, mark: Highlight) -> None:
        lines, crosses = shapes.lines(mark.lines), shapes.crosses(mark.crosses)
        centres, middles = [*map(shapes.centre, mark.cells)], [*map(shapes.middle, mark.crosses)]
        size = self.grid.width, self.grid.height
        paths: dict[str, str] = {}
        match mark.role:
            case "focus":
                for cell in mark.cells:
                    self.look_at(cell)
                paths = {"focus": shapes.capsules(mark.lines + mark.crosses)}
            case "fact":
                for cell, centre in zip(mark.cells, centres, strict=True):
                    colour = "white" if self.grid.pearl(cell) == "W" else "black"
                    self.add(f"premise-{colour}", shapes.discs([centre], PEARL))
                paths = {
                    "premise-halo": shapes.discs(centres, PEARL + 5),
                    "premise-cross-halo": shapes.discs(middles, 8),
                    "premise-line-halo": lines,
                    "premise-line": lines,
                    "premise-cross": crosses,
                }
            case "supposed":
                # Dashes laid over one another would run together.
                paths = {"chain-line": shapes.lines({*mark.lines} - self._dashed), "chain-cross": crosses}
                self._dashed.update(mark.lines)
                self._taken += middles
            case "follows":
                paths = {
                    "follows-line": lines,
                    "follows-disc": shapes.discs(middles, 8),
                    "follows-cross": crosses,
                }
            case "move":
                paths = {"new-line": lines, "new-disc": shapes.discs(middles, 9), "new-cross": crosses}
                self._taken += map(shapes.middle, mark.lines + mark.crosses)
            case "wrong":
                paths = {
                    "wrong-line": shapes.zigzags(mark.lines),
                    "wrong-diamond": shapes.diamonds(middles, 13),
                    "wrong-cross": crosses,
                }
            case "clash":
                rings = shapes.discs(map(shapes.corner, mark.corners), 12)
                paths = {"contradiction": "".join(map(shapes.burst, centres)) + rings}
            case "region":
                self.region(mark.cells)
                paths = {"region": shapes.patches(mark.corners, *size)}
            case "walk":
                paths = {"route": shapes.walk(mark.corners, *size)}
            case "inside" | "outside" | "a" | "b":
                inside = mark.role in ("inside", "b")
                paths = {"route-inside": shapes.patches(mark.corners if inside else (), *size)}
                for at in mark.corners:
                    self._corner(at, inside, 6)
        for layer, path in paths.items():
            self.add(layer, path)

    def hint(self, hint: Hint, depth: int) -> None:
        """A hint's frames in one picture: the facts of them all, and the working of the hardest step."""
        self.look_at(hint.focus)
        if depth == 1:
            self.add("spot", self.paths["focus"])
            return
        always = ("fact", "wrong", "move") if depth == 3 else ("fact", "wrong")
        marks = dict.fromkeys(
            mark
            for frame in hint.frames
            for mark in frame.marks
            if mark.role in always
            or (frame.technique == hint.technique and mark.role not in ("focus", "move"))
        )
        # The frames of the moves that a look-ahead forces go by other techniques' names.
        for link in (link for step in hint.steps if step.technique == hint.technique for link in step.forced):
            marks[Highlight("follows", (), link.lines, link.crosses)] = None
        reasons = [mark for mark in marks if mark.role in ("fact", "supposed", "follows")]
        pearls = {cell for mark in reasons for cell in mark.cells}
        lines = {edge for mark in reasons for edge in mark.lines}
        crosses = {edge for mark in reasons for edge in mark.crosses}
        facts = Highlight("fact", pearls, lines & {*self.grid.lines}, crosses & {*self.grid.crosses})
        working = Highlight(
            "supposed", (), lines - {*facts.lines, *hint.lines}, crosses - {*facts.crosses, *hint.crosses}
        )
        self.frame([facts, working, *(mark for mark in marks if mark not in reasons)])
        hardest = max(hint.steps, key=lambda step: step.cost)
        if hardest.assume:
            self.number([hardest.assume, *hardest.chain], "?")
        if hardest.contradiction:
            self.exclaim(hardest.contradiction.focus)

    def number(self, links: Sequence[Marks | Deduction], *signs: str) -> None:
        """Marks in order, numbered as a caption numbers them. The first few get the `signs` instead."""
        for link in links:
            self.mark(Highlight("supposed", (), link.lines, link.crosses))
        for label, link in zip([*signs, *map(str, range(1, len(links) + 1))], links, strict=False):
            # A step's lines may lie far apart, and each piece needs the number.
            first, *others = pieces(link.lines) or [[]]
            self.badge("badge", label, _places_for_badge(first, link.crosses))
            for piece in others:
                self.badge("badge", label, _places_for_badge(piece, ()))

    def exclaim(self, cell: Cell) -> None:
        x, y = shapes.centre(cell)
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


def _places_for_badge(lines: Iterable[Edge], crosses: Iterable[Edge]) -> list[Point]:
    """On a line if possible; otherwise beside a line or a cross."""
    places = [shapes.middle(edge) for edge in lines]
    for edge in (*lines, *crosses):
        x, y = shapes.middle(edge)
        places += [(x, y + gap) if shapes.is_across(edge) else (x + gap, y) for gap in (-14, 14)]
    return places
