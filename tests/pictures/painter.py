"""Pictures of known boards in random themes, drawn with Pillow, and the wear that real pictures show."""

import io
from functools import cache
from types import SimpleNamespace

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import masyu_logic as ml

PLAIN = {
    "paper": "#ffffff", "ruling": "#777777", "white": "#ffffff", "black": "#000000", "rim": "#000000",
    "line": "#108010", "cross": "#b02020", "style": "solid", "cell": 36, "aspect": 1, "radius": 0.36,
    "thickness": 0.1, "frame": True, "on_top": True, "numbers": False, "oval": False,
    "weight": 1, "centres": False, "curved": False, "shifted": 0, "lit": None, "jagged": False,
}  # fmt: skip
# Paper, ruling, white pearl, black pearl, rim, and the colours that a line may have.
PALETTES = (
    ("#ffffff", "#000000", "#ffffff", "#000000", "#000000", ("#000000", "#d02020", "#2040e0", "#909090")),
    ("#ffffff", "#cccccc", "#ffffff", "#222222", "#222222", ("#222222", "#20a040", "#ff9000")),
    ("#d9d9d9", "#808080", "#ffffff", "#000000", "#000000", ("#000000", "#0000ff")),
    ("#f4e8c8", "#b09870", "#fffdf5", "#30281c", "#30281c", ("#a03020", "#30281c")),
    ("#dcb35c", "#402800", "#ffffff", "#101010", None, ("#c00000", "#1030a0")),
    ("#3a78b0", "#cfe4f5", "#ffffff", "#000000", None, ("#ffe040", "#102030")),
    ("#1e1e24", "#484852", "#f0f0f0", "#101014", "#f0f0f0", ("#50b0ff", "#ffb030")),
    ("#404448", "#686c70", "#ffffff", "#000000", None, ("#70e090", "#ff6060")),
    ("#14203c", "#33476f", "#14203c", "#e8584c", "#e0e6f0", ("#e8584c", "#e0e6f0")),
)
HELD_OUT_PALETTES = (
    ("#fdf6e3", "#93a1a1", "#fdf6e3", "#073642", "#073642", ("#cb4b16", "#268bd2")),
    ("#282a36", "#44475a", "#f8f8f2", "#6272a4", None, ("#ff79c6", "#50fa7b")),
    ("#c8e6c9", "#ffffff", "#ffffff", "#263238", "#455a64", ("#6a1b9a", "#263238")),
    ("#808080", "#000000", "#ffffff", "#000000", None, ("#ff0000", "#00ff00")),
)
STYLES = ("solid", "solid", "solid", "dashed", "dotted", "dots", "corners", "through", "tiles", "chequered")
_ZOOM = 3


def theme(**changes):
    return SimpleNamespace(**{**PLAIN, **changes})


def random_theme(rng, palettes=PALETTES):
    *colours, lines = rng.choice(palettes)
    line, radius = rng.choice(lines), rng.choice((rng.uniform(0.22, 0.44), rng.uniform(0.16, 0.5)))
    style = rng.choice(STYLES)
    return theme(
        **dict(zip(("paper", "ruling", "white", "black", "rim"), colours, strict=True)),
        line=line,
        cross=rng.choice((line, "#e03030")),
        style=style,
        cell=rng.choice((22, 28, 33, 40, 50, 64)),
        aspect=rng.choice((1, 1, 1, 1, rng.uniform(0.78, 1.3))),
        radius=radius,
        thickness=rng.uniform(0.12 if style == "through" else 0.03, max(0.13, 0.75 * radius)),
        weight=rng.choice((1, 1, 1, 2)) if style != "through" else 1,
        shifted=rng.choice((0, 0, 0, 0.04)),
        lit=rng.choice((None, None, None, (rng.randrange(5), rng.randrange(5)))),
        **{key: rng.random() < 0.2 for key in ("centres", "curved", "jagged")},
        **{key: rng.random() < 0.5 for key in ("frame", "on_top", "numbers", "oval")},
    )


@cache
def _solved(number):
    return ml.solutions(ml.catalogue()[number].grid, 1)[0]


def random_position(rng, largest=15):
    """A catalogue puzzle: bare, solved, or part solved with or without crosses."""
    numbers = [
        n for n, entry in enumerate(ml.catalogue()) if max(entry.grid.width, entry.grid.height) <= largest
    ]
    solved, stage = _solved(rng.choice(numbers)), rng.randrange(5)
    if stage < 3:
        return solved if stage == 2 else solved.without_marks()
    cells = [(row, column) for row in range(solved.height) for column in range(solved.width)]
    unused = [(a, b) for a in cells for b in solved.neighbours(a) if a < b and not solved.is_line(a, b)]
    crosses = [edge for edge in unused if stage == 4 and rng.random() < 0.2]
    return ml.Grid(solved.rows, [edge for edge in solved.lines if rng.random() < 0.5], crosses)


def painted(grid, look=None, labels=()):
    """The board with a margin of one cell. `labels` are pairs of a cell and the text written on it."""
    look = look or theme()
    high, wide = look.cell * _ZOOM, look.cell * look.aspect * _ZOOM
    picture = Image.new("RGB", (round(wide * (grid.width + 2)), high * (grid.height + 2)), look.paper)
    pen, thin, unit = ImageDraw.Draw(picture), max(_ZOOM, round(high / 40)), min(high, wide)

    def at(row, column):
        return (column + 1.5) * wide, (row + 1.5) * high

    def box(row, column, across, down):
        x, y = at(row + look.shifted, column + look.shifted)
        return x - across, y - down, x + across, y + down

    def pearls():
        radii = (look.radius * wide, look.radius * high) if look.oval else (look.radius * unit,) * 2
        for cells, fill in ((grid.whites, look.white), (grid.blacks, look.black)):
            for cell in cells:
                pen.ellipse(box(*cell, *radii), fill, look.rim, round(1.5 * thin))

    def lines():
        half = look.thickness * unit / 2
        for cell in {cell for edge in grid.lines for cell in edge}:
            here = np.add(cell, look.shifted)
            ends = [
                here + np.subtract(a, cell) / 2 + np.subtract(b, cell) / 2 for a, b in grid.lines_at(cell)
            ]
            if look.curved and len(ends) == 2:
                steps = np.linspace(0, 1, 9)[:, None]
                near = [(end + here) / 2 for end in ends]
                bend = (1 - steps) ** 2 * near[0] + 2 * steps * (1 - steps) * here + steps**2 * near[1]
                pen.line(
                    [at(*point) for point in (ends[0], *bend, ends[1])], look.line, round(2 * half), "curve"
                )
            else:
                pen.rectangle(box(*cell, half, half), look.line)
                for end in ends:
                    pen.line((at(*here), at(*end)), look.line, round(2 * half))

    if look.lit:
        pen.rectangle(box(*look.lit, wide / 2, high / 2), _mixed(look.paper, "#ffd000", 0.3))
    _rule(pen, grid, look, at, thin * look.weight, unit)
    for cell in np.ndindex(grid.height, grid.width) if look.centres and look.style == "solid" else ():
        pen.ellipse(box(*cell, unit * 0.06, unit * 0.06), look.ruling)
    for layer in (pearls, lines) if look.on_top else (lines, pearls):
        layer()
    for a, b in grid.crosses:
        left, top, right, bottom = box((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, unit * 0.13, unit * 0.13)
        pen.line((left, top, right, bottom), look.cross, round(1.4 * thin))
        pen.line((left, bottom, right, top), look.cross, round(1.4 * thin))
    if look.numbers:
        labels = [*labels, *(((-1, n), n + 1) for n in range(grid.width))]
        labels += [((n, -1), n + 1) for n in range(grid.height)]
    for cell, text in labels:
        colour = {"B": look.white, "W": look.black}.get(grid.pearl(cell), look.ruling)
        pen.text(at(*cell), str(text), colour, ImageFont.load_default(unit * 0.5), "mm")
    size = (picture.width // _ZOOM, picture.height // _ZOOM)
    return picture.resize(size, Image.NEAREST if look.jagged else Image.BOX)


def _mixed(colour, other, share):
    return Image.blend(*(Image.new("RGB", (1, 1), each) for each in (colour, other)), share).getpixel((0, 0))


def _rule(pen, grid, look, at, thin, unit):
    width, height, style = grid.width, grid.height, look.style
    if style in ("dots", "corners"):
        extra, size = style == "corners", unit * 0.07
        for row, column in np.ndindex(height + extra, width + extra):
            x, y = at(row - extra / 2, column - extra / 2)
            pen.ellipse((x - size, y - size, x + size, y + size), look.ruling)
    elif style in ("tiles", "chequered"):
        tint = _mixed(look.paper, look.ruling, 0.3)
        half = 0.46 if style == "tiles" else 0.5
        for row, column in np.ndindex(height, width):
            if style == "tiles" or (row + column) % 2:
                corners = at(row - half, column - half) + at(row + half, column + half)
                pen.rounded_rectangle(corners, (0.5 - half) * 2 * unit, tint)
    else:
        extra = style != "through"
        first, last = -extra / 2, np.array([height, width]) - 1 + extra / 2
        runs = [(at(first + n, first), at(first + n, last[1])) for n in range(height + extra)]
        runs += [(at(first, first + n), at(last[0], first + n)) for n in range(width + extra)]
        for start, end in np.array(runs):
            length = np.hypot(*(end - start))
            dash, period = {"dashed": (unit / 7, unit / 4.3), "dotted": (thin, 3 * thin)}.get(
                style, (length,) * 2
            )
            for step in np.arange(0, length, period):
                ends = (start + (end - start) * min(t / length, 1) for t in (step, step + dash))
                pen.line([tuple(point) for point in ends], look.ruling, thin)
    if style == "chequered" or (look.frame and style not in ("dots", "through")):
        pen.rectangle(at(-0.53, -0.53) + at(height - 0.47, width - 0.47), None, look.ruling, 2 * thin)


def in_window(picture, rng):
    """The picture among a title bar, round buttons and a caption."""
    width, height = picture.width + rng.randrange(20, 300), picture.height + rng.randrange(130, 300)
    window = Image.new("RGB", (width, height), rng.choice((picture.getpixel((1, 1)), "#c8ccd4", "#30343c")))
    window.paste(picture, (rng.randrange(width - picture.width), 44))
    pen, font = ImageDraw.Draw(window), ImageFont.load_default(rng.randrange(13, 26))
    pen.rectangle((0, 0, width, 32), "#e4e4e4", "#808080")
    for place, colour in enumerate(("#ff5f57", "#febc2e", "#28c840")):
        pen.ellipse((10 + 22 * place, 9, 24 + 22 * place, 23), colour)
        pen.ellipse((20 + 60 * place, height - 50, 60 + 60 * place, height - 10), "#ffffff", "#404040", 2)
    pen.text((90, 16), "Masyu - good loops 00:08", "#000000", font, "lm")
    pen.text((10, picture.height + 48), "Look for one closed loop. Score 100 of 800", "#808890", font)
    return window


def photographed(picture, rng, tilt=5, perspective=0.04):
    """Tilted, seen from a little to one side, unevenly lit, soft and grainy."""
    paper = picture.getpixel((1, 1))
    picture = picture.rotate(rng.uniform(-tilt, tilt), Image.BICUBIC, expand=True, fillcolor=paper)
    lean = [rng.uniform(-perspective, perspective) / side for side in picture.size]
    size = tuple(round(side * 1.1) for side in picture.size)
    picture = picture.transform(
        size, Image.PERSPECTIVE, (1, 0, 0, 0, 1, 0, *lean), Image.BICUBIC, fillcolor=paper
    )
    pixels = np.asarray(picture.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 0.9))), float)
    light = np.outer(*(np.linspace(rng.uniform(0.75, 1), rng.uniform(0.75, 1), n) for n in pixels.shape[:2]))
    grain = np.random.default_rng(rng.randrange(1 << 30)).normal(0, 4, (*light.shape, 1))
    return Image.fromarray(np.clip(pixels * light[..., None] + grain, 0, 255).astype(np.uint8))


def worn(picture, cell, rng):
    """What was done to a picture whose cells are so many pixels wide, and the bytes of its file."""
    wear = rng.choice(("clean", "clean", "window", "scaled", "thumbnail", "jpeg", "photograph"))
    picture = picture.convert("RGB")
    if wear == "window":
        picture = in_window(picture, rng)
    elif wear in ("scaled", "thumbnail"):
        scale = (rng.uniform(20, 70) if wear == "scaled" else rng.uniform(13, 18)) / cell
        picture = picture.resize([round(side * scale) for side in picture.size], Image.LANCZOS)
    elif wear == "photograph":
        picture = photographed(picture, rng)
    if wear in ("jpeg", "photograph"):
        return wear, saved(picture, "JPEG", quality=rng.randrange(40, 85))
    return wear, saved(picture)


def saved(picture, format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()
