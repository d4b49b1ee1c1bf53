"""One position as an SVG or PNG picture."""

import re
from collections.abc import Iterable
from importlib import resources

from ..model.deduction import Deduction, checked_depth
from ..model.errors import MissingExtra
from ..model.frames import Frame
from ..model.grid import Grid, pack
from ..model.message import Language
from ..model.outcomes import Hint, Mistake, hint_of
from ..model.places import Cell, as_cells, cell_name
from . import markup
from .markup import MARGIN, RIM
from .scene import Scene
from .shapes import CELL
from .style import FONT, FONT_FILE
from .words import say

MOST_PIXELS = 80_000_000
_NARROWEST_TEXT = 8 * CELL


def svg(
    grid: Grid,
    *,
    hint: Hint | Deduction | None = None,
    depth: int = 3,
    frame: Frame | None = None,
    mistake: Mistake | None = None,
    shading: bool = False,
    region: Iterable[Cell] = (),
    coordinates: bool = True,
    key: bool = False,
    caption: str = "",
    cell_size: int = CELL,
    language: Language = "en",
) -> str:
    """A position as an SVG document, which can also be put straight into a web page.

    Args:
        grid: The pearls and marks.
        hint: A hint, or one deduction, for this position, shown whole.
        depth: How much of the hint to show: 1 where to look, 2 the reason too, 3 the move too.
        frame: One of the `frames` of a hint or a mistake for this position, in place of the whole `hint`.
        mistake: Marks to pick out as wrong.
        shading: Tint the inside of the loop, as far as the marks settle it.
        region: Cells to tint and outline.
        coordinates: Name the rows and columns on the rim, as hints name them.
        key: Explain the overlays under the board.
        caption: Plain text to put under the board, such as ``hint.tell(2)``.
        cell_size: The width of a cell in pixels, from 4 to 400.
        language: The language of the key and of the text for screen readers.

    Raises:
        ValueError: The depth or cell size is out of range, or an overlay does not fit this grid.
    """
    cells = as_cells(region)
    _check_overlays(grid, hint, mistake, cells)
    _check_frame(grid, frame, hint)
    checked_depth(depth)
    check_cell_size(cell_size)

    marks = [mark for one in (frame, *(mistake.frames if mistake else ())) if one for mark in one.marks]
    wrong = [edge for mark in marks if mark.role == "wrong" for edge in mark.lines + mark.crosses]
    scene = Scene(grid.without_marks(wrong))
    scene.board()
    scene.region(cells)
    title = [say("board", language, width=grid.width, height=grid.height)]
    if shading:
        scene.shading()
    if hint:
        scene.hint(hint if isinstance(hint, Hint) else hint_of(grid, (hint,)), depth)
        title += [hint.tell(level, language) for level in range(1, depth + 1)]
    scene.frame(marks)
    title += [one.message.render(language) for one in (frame, mistake) if one]

    body = markup.layers(scene) + (markup.rim(scene) if coordinates else "")
    left, top = (-RIM, 6 - RIM) if coordinates else (-MARGIN, -MARGIN)
    right, bottom = grid.width * CELL, grid.height * CELL
    entries = markup.key_entries(scene.paths) if key else []
    if entries or caption:
        right = max(right, _NARROWEST_TEXT)
    if entries:
        part, height = markup.key(entries, 0, bottom + MARGIN, right, language)
        body, bottom = body + part, bottom + MARGIN + height - 4
    if caption:
        part, height = markup.caption(caption, 0, bottom + 10, right)
        body, bottom = body + part, bottom + 10 + height
    size = right + MARGIN - left, bottom + MARGIN - top
    return markup.document(body, left, top, *size, "\n".join(title), cell_size / CELL)


def check_cell_size(cell_size: int) -> None:
    if not 4 <= cell_size <= 400:
        raise ValueError(f"the cell size is from 4 to 400 pixels, not {cell_size!r}")


def _check_overlays(grid: Grid, hint: object, mistake: object, region: tuple[Cell, ...]) -> None:
    geometry, cells = pack(grid).geometry, list(region)
    if not isinstance(hint, Hint | Deduction | None):
        raise TypeError(f"hint must be a Hint or a Deduction, not {type(hint).__name__}")
    if not isinstance(mistake, Mistake | None):
        raise TypeError(f"mistake must be a Mistake, not {type(mistake).__name__}")
    for overlay in (hint, mistake):
        if isinstance(overlay, Hint | Mistake) and overlay.grid.rows != grid.rows:
            raise ValueError(f"the {overlay.kind} is for another puzzle")
    if isinstance(hint, Deduction):
        cells += [hint.focus, *(cell for edge in hint.lines + hint.crosses for cell in edge)]
        if not all(map(grid.pearl, hint.because.pearls)):
            raise ValueError("the deduction is for another puzzle")
    for cell in cells:
        if not geometry.holds(cell):
            raise ValueError(f"{cell_name(cell)} is off the {grid.width}x{grid.height} board")


def _check_frame(grid: Grid, frame: object, hint: object) -> None:
    if frame is None:
        return
    if not isinstance(frame, Frame):
        raise TypeError(f"frame must be a Frame, such as hint.frames[0], not {type(frame).__name__}")
    if hint:
        raise ValueError("give a hint or one of its frames, not both")
    for mark in frame.marks:
        cells = [*mark.cells, *(cell for edge in mark.lines + mark.crosses for cell in edge)]
        fits = all(map(pack(grid).geometry.holds, cells))
        if not fits or (mark.role == "fact" and not all(map(grid.pearl, mark.cells))):
            raise ValueError("the frame is for another puzzle")


def png(picture: Grid | str, *, scale: float = 2) -> bytes:
    """A picture as PNG. It needs the ``png`` extra, and no font from the machine.

    Args:
        picture: A grid, or what :func:`svg` returned.
        scale: Pixels in the PNG for each pixel of the SVG.

    Raises:
        MissingExtra: The ``png`` extra is not installed.
        ValueError: The image would be empty, or have more than 80 million pixels.
    """
    source = picture if isinstance(picture, str) else svg(picture)
    size = re.match(r'<svg [^>]* width="(\d+)" height="(\d+)"', source)
    if not size:
        raise ValueError("png takes a Grid, or a picture that svg returned")
    width, height = (int(side) * scale for side in size.groups())
    if not (min(width, height) >= 1 and width * height <= MOST_PIXELS):
        raise ValueError(f"a PNG holds 1 to {MOST_PIXELS:,} pixels, and this one is {width:.0f}x{height:.0f}")
    try:
        from resvg_py import svg_to_bytes
    except ImportError as error:
        raise MissingExtra.of("png", "PNG output") from error
    with resources.as_file(FONT_FILE) as font:
        lettering = [str(font)]
        return bytes(
            svg_to_bytes(
                source, zoom=scale, skip_system_fonts=True, font_files=lettering, sans_serif_family=FONT
            )
        )
