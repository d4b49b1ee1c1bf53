"""A scene as SVG elements: its layers, the coordinates on the rim, a key and a caption."""

from collections.abc import Iterable, Iterator
from html import escape
from unicodedata import east_asian_width

from ..model.frames import Highlight
from ..model.grid import Grid
from ..model.message import Language
from . import shapes
from .scene import Scene
from .shapes import CELL, HALF
from .style import FONTS, INK, LAYERS, MUTED, PAPER
from .words import printable, say, unbreakable

RIM, MARGIN = 34, 12
TEXT_SIZE, LINE_HEIGHT, KEY_HEIGHT = 14, 20, 26
_SWATCH_SCALE, _SWATCH_WIDTH = 0.55, 36

# An entry of the key is listed when the scene has any of these layers.
KEY = {
    "focus": ("focus",),
    "premise": ("premise-halo", "premise-line-halo", "premise-cross-halo"),
    "region": ("region",),
    "sides": ("corner-inside", "corner-outside"),
    "chain": ("chain-line", "chain-cross"),
    "follows": ("follows-line", "follows-cross"),
    "contradiction": ("contradiction",),
    "move": ("new-line", "new-cross"),
    "mistake": ("wrong-line", "wrong-cross"),
}


def document(body: str, left: int, top: int, width: int, height: int, title: str, scale: float = 1) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" '
        f'width="{round(width * scale)}" height="{round(height * scale)}" role="img" fill="none" '
        f'stroke-linecap="round" stroke-linejoin="round" font-family="{FONTS}">'
        f"<title>{escape(printable(title))}</title>"
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="8" fill="{PAPER}"/>{body}</svg>'
    )


def layers(scene: Scene, *, keep_empty: bool = False) -> str:
    paths = "".join(
        f'<path class="{name}" {paint} d="{scene.paths.get(name, "")}"/>'
        for name, paint in LAYERS
        if keep_empty or name in scene.paths
    )
    if not scene.labels:
        return paths
    labels = "".join(f'<text x="{x}" y="{y}" dy="3.6">{text}</text>' for x, y, text in scene.labels)
    lettering = f'fill="{PAPER}" font-size="10" font-weight="700" text-anchor="middle"'
    return f'{paths}<g class="labels" {lettering}>{labels}</g>'


def rim(scene: Scene) -> str:
    """Rows and columns named as the hints name them, with those of the focus picked out."""
    row, column = scene.focus or (-1, -1)
    names = [(c * CELL + HALF, -10, f"c{c + 1}", c == column) for c in range(scene.grid.width)]
    names += [(-18, r * CELL + HALF + 4, f"r{r + 1}", r == row) for r in range(scene.grid.height)]
    strong = f' fill="{INK}" font-weight="700" text-decoration="underline"'
    texts = "".join(f'<text x="{x}" y="{y}"{strong * lit}>{name}</text>' for x, y, name, lit in names)
    return f'<g class="rim" fill="{MUTED}" font-size="13" text-anchor="middle">{texts}</g>'


def key_entries(shown: Iterable[str]) -> list[str]:
    present = set(shown)
    return [entry for entry, names in KEY.items() if present.intersection(names)]


def key(entries: Iterable[str], left: int, top: int, width: int, language: Language) -> tuple[str, int]:
    """The key's elements, in rows no wider than `width`, and their height."""
    parts, x, y = [], left, top
    for entry in entries:
        name = printable(say(f"key.{entry}", language))
        span = _SWATCH_WIDTH + round(text_width(name, 12)) + 10
        if x > left and x + span > left + width + 10:
            x, y = left, y + KEY_HEIGHT
        parts.append(
            f'<g transform="translate({x - 6} {y}) scale({_SWATCH_SCALE})">{layers(swatch(entry))}</g>'
            f'<text x="{x + _SWATCH_WIDTH}" y="{y + 15}" fill="{MUTED}" font-size="12">{escape(name)}</text>'
        )
        x += span
    return "".join(parts), y + KEY_HEIGHT - top if parts else 0


def swatch(entry: str) -> Scene:
    scene, edge = Scene(Grid([".."])), ((0, 0), (0, 1))
    line = shapes.lines([edge])
    square = shapes.frame((CELL, HALF))
    match entry:
        case "focus":
            scene.add("focus", square)
        case "premise":
            scene.paths = {"premise-line-halo": line, "veil": "M10 10h60v20H10z", "premise-line": line}
        case "region":
            scene.paths = dict.fromkeys(("region", "region-border"), square)
        case "sides":
            scene.add("corner-inside", shapes.diamonds([(26, HALF)], 10))
            scene.add("corner-outside", shapes.diamonds([(54, HALF)], 10))
        case "chain":
            scene.add("chain-line", line)
        case "contradiction":
            scene.add("contradiction", shapes.burst((CELL, HALF)))
        case "follows" | "move":
            scene.mark(Highlight(entry, lines=[edge]))
        case "mistake":
            scene.mark(Highlight("wrong", lines=[edge]))
    return scene


def caption(text: str, left: int, top: int, width: int) -> tuple[str, int]:
    """The text's elements, wrapped to `width`, and their height."""
    rows = [row for line in printable(text).splitlines() for row in _wrapped(line, width)]
    texts = "".join(
        f'<text x="{left + indent}" y="{top + LINE_HEIGHT * number - 5}">{escape(row)}</text>'
        for number, (indent, row) in enumerate(rows, 1)
    )
    return f'<g class="caption" fill="{INK}" font-size="{TEXT_SIZE}">{texts}</g>', LINE_HEIGHT * len(rows)


def _wrapped(line: str, width: int) -> Iterator[tuple[int, str]]:
    indent, row = min(5 * (len(line) - len(line.lstrip())), width // 2), ""
    for word in unbreakable(line):
        if row and indent + text_width(row + word.rstrip(), TEXT_SIZE) > width:
            yield indent, row.rstrip()
            row = ""
        row += word
    yield indent, row.rstrip()


def text_width(text: str, size: int) -> float:
    """A generous guess, because the viewer chooses the font."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF" or letter in "mwMW":
        return 1
    return 0.36 if letter in " .,:;'()fijlrt" else 0.72 if letter.isupper() else 0.62
