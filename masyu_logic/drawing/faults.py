"""A picture of what is wrong with a puzzle, with its mends underneath."""

from collections.abc import Sequence

from ..model.deduction import Contradiction
from ..model.frames import Highlight
from ..model.grid import Grid
from ..model.marks import Marks
from ..model.places import Cell
from . import markup, shapes
from .markup import MARGIN, RIM
from .picture import check_cell_size
from .scene import Scene
from .shapes import CELL

_NARROWEST = 14 * CELL
_MEND_SCALE, _NARROWEST_MEND, _GAP = 0.6, 200, 24


def clash_scene(
    grid: Grid, clash: Sequence[Cell], steps: Sequence[Marks], contradiction: Contradiction | None
) -> Scene:
    """The clashing pearls on a faded board, with the numbered steps that lead to the contradiction."""
    scene = Scene(grid)
    scene.board()
    scene.frame([Highlight("fact", clash)])
    scene.number(steps)
    if contradiction:
        route = contradiction.route
        scene.region(contradiction.region)
        walk = Highlight("walk", corners=tuple(stop.corner for stop in route))
        sides = (Highlight(stop.colour, corners=(stop.corner,)) for stop in route)
        scene.frame([walk, *sides, Highlight("clash", [contradiction.focus])])
        scene.exclaim(contradiction.focus)
    return scene


def open_scene(settled: Grid, open_cells: Sequence[Cell]) -> Scene:
    """The lines that all solutions share, with the rest tinted. Crosses would only crowd it."""
    scene = Scene(settled.without_marks(settled.crosses))
    scene.board()
    scene.region(open_cells)
    return scene


def fault_svg(
    scene: Scene, words: str, heading: str, mends: Sequence[tuple[Grid, Sequence[Cell], str]], cell_size: int
) -> str:
    """Each of the `mends` is a grid, the cells that were changed, and a caption."""
    check_cell_size(cell_size)
    board_width, board_height = scene.grid.width * CELL, scene.grid.height * CELL
    small_width, small_height = round(board_width * _MEND_SCALE), round(board_height * _MEND_SCALE)
    column = max(small_width, _NARROWEST_MEND)
    width = max(_NARROWEST, board_width, min(len(mends), 2) * (column + _GAP) - _GAP)
    caption, height = markup.caption(
        f"{words}\n\n{heading}" if mends else words, 0, board_height + MARGIN, width
    )
    parts, bottom = [markup.layers(scene), markup.rim(scene), caption], board_height + MARGIN + height
    across = (width + _GAP) // (column + _GAP)
    for start in range(0, len(mends), across):
        top = bottom + MARGIN
        for place, (grid, changed, text) in enumerate(mends[start : start + across]):
            small, left = Scene(grid), place * (width + _GAP) // across
            small.board()
            for cell in changed:
                small.look_at(cell)
            removed = [shapes.centre(cell) for cell in changed if not grid.pearl(cell)]
            small.add("cross", shapes.stamps(removed, "m-8-8l16 16m0-16l-16 16"))
            caption, height = markup.caption(
                text, left, top + small_height + 6, (width + _GAP) // across - _GAP
            )
            moved = f'transform="translate({left} {top}) scale({_MEND_SCALE})"'
            parts += [f"<g {moved}>{markup.layers(small)}</g>", caption]
            bottom = max(bottom, top + small_height + 6 + height)
    title = "\n".join([words, *(text for *_, text in mends)])
    size = width + MARGIN + RIM, bottom + MARGIN + RIM - 6
    return markup.document("".join(parts), -RIM, 6 - RIM, *size, title, cell_size / CELL)
