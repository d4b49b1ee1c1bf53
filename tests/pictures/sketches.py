"""Boards as home-made programs and pencils draw them: a plain SVG board with one or two habits."""

import io

import resvg_py
from PIL import Image

HABITS = (
    "buttons", "glyphs", "off centre", "coloured", "grey white", "no frame", "pencil", "many colours",
    "shaded inside", "path cells", "wood", "graph paper", "hairline", "fat loop", "glow", "heavy grid",
    "stones", "side panel", "errors", "pearl cells", "dashed loop", "go board", "dot lattice", "inverted",
    "small dots", "blocks", "tight crop", "header cells",
)  # fmt: skip


def _tag(name, text="", **attributes):
    listed = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name} {listed}>{text}</{name}>"


def _box(x, y, width, height, fill="none", **more):
    return _tag("rect", x=x, y=y, width=width, height=height, fill=fill, **more)


def _stroke(points, colour, width, **more):
    path = " ".join(f"{x},{y}" for x, y in points)
    return _tag("polyline", points=path, fill="none", stroke=colour, stroke_width=width, **more)


def _text(x, y, text, size, fill="#000"):
    return _tag(
        "text", text, x=x, y=y, font_size=size, fill=fill, font_family="DejaVu Sans", text_anchor="middle"
    )


_EFFECTS = """
<filter id="wood"><feTurbulence baseFrequency="0.15 4" numOctaves="3"/>
<feColorMatrix values=".3 0 0 0 .55  .3 0 0 0 .3  .2 0 0 0 .1  0 0 0 0 1"/></filter>
<filter id="soft"><feGaussianBlur stdDeviation="0.07"/></filter>
<radialGradient id="W" cx=".35" cy=".3" r=".7">
<stop stop-color="#fff"/><stop offset="1" stop-color="#aaa"/></radialGradient>
<radialGradient id="B" cx=".35" cy=".3" r=".5">
<stop stop-color="#999"/><stop offset="1" stop-color="#000"/></radialGradient>
"""


def sketched(grid, habits, cell, rng):
    """The picture, with cells of so many pixels. Lengths below are in cells."""
    has, dark = set(habits).intersection, "inverted" in habits
    ink, paper = ("#fff", "#000") if dark else ("#000", rng.choice(("#fff", "#fff", "#eee", "#fffbe0")))
    if has({"stones"}) and not dark:
        paper = rng.choice(("#9bc", "#db8", "#bbb"))
    margin = 0 if has({"tight crop"}) else 1.4
    width, height = grid.width + 2 * margin + 5 * ("side panel" in habits), grid.height + 2 * margin
    layers = [_pearls(grid, has, ink, paper, cell, rng), _marks(grid, has, ink, cell, rng)]
    if not has({"pencil"}):
        rng.shuffle(layers)
    parts = [_box(-margin, -margin, width, height, paper), *_ground(grid, has, rng)]
    parts += [*_ruling(grid, has, ink, cell, rng), *layers[0], *layers[1]]
    smoothing = rng.choice(("crispEdges", "auto")) if cell > 30 and not has({"dot lattice"}) else "auto"
    size = {"width": round(width * cell), "height": round(height * cell), "shape_rendering": smoothing}
    view = f"{-margin} {-margin} {width} {height}"
    svg = _tag("svg", _EFFECTS + "".join(parts), xmlns="http://www.w3.org/2000/svg", viewBox=view, **size)
    return Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg)))).convert("RGB")


def _cells(grid):
    return [(row, column) for row in range(grid.height) for column in range(grid.width)]


def _ground(grid, has, rng):
    if has({"wood"}):
        yield _box(0, 0, grid.width, grid.height, filter="url(#wood)")
    tint = rng.choice(("#8f88", "#fd08", "#8cf8", "#8886"))
    for row, column in _cells(grid):
        if (has({"path cells"}) and grid.lines_at((row, column))) or (
            has({"pearl cells"}) and grid.pearl((row, column))
        ):
            yield _box(column, row, 1, 1, tint)
        crossings = sum(
            grid.is_line((row, left), (row + 1, left)) for left in range(column + 1) if row + 1 < grid.height
        )
        if (
            has({"shaded inside"})
            and crossings % 2
            and all(len(grid.lines_at(b)) == 2 for _, b in grid.lines)
        ):
            yield _box(column + 0.5, row + 0.5, 1, 1, tint, shape_rendering="crispEdges")
    if has({"side panel"}):
        for row, label in enumerate(("Load", "Solve", "Undo", "Good")):
            yield _box(grid.width + 1, row * 1.2, 3, 0.9, "#ccc", stroke="#555", stroke_width=0.04)
            yield _text(grid.width + 2.5, row * 1.2 + 0.6, label, 0.5)
    if has({"header cells"}):
        for x, y in [(n, -1) for n in range(grid.width)] + [(-1, n) for n in range(grid.height)]:
            yield _box(x, y, 1, 1, "#ddd", stroke="#888", stroke_width=0.03)
            yield _text(x + 0.5, y + 0.65, max(x, y) + 1, 0.45)


def _ruling(grid, has, ink, cell, rng):
    width, height, thin = grid.width, grid.height, max(1, cell // 30) / cell
    colour = rng.choice((ink, "#888", "#888" if has({"wood", "stones"}) else "#bbb"))
    if has({"buttons"}):
        for y, x in _cells(grid):
            yield _stroke([(x + 0.05, y + 0.95), (x + 0.05, y + 0.05), (x + 0.95, y + 0.05)], "#ddd", 0.05)
            yield _stroke([(x + 0.05, y + 0.95), (x + 0.95, y + 0.95), (x + 0.95, y + 0.05)], "#666", 0.05)
    elif has({"dot lattice"}):
        size = rng.uniform(0.04, 0.12)
        yield from (_tag("circle", cx=x + 0.5, cy=y + 0.5, r=size, fill=ink) for y, x in _cells(grid))
    elif has({"go board"}):
        beyond = rng.choice((0.5, 0.5, 0))
        yield from (
            _stroke([(beyond, y + 0.5), (width - beyond, y + 0.5)], "#999", thin) for y in range(height)
        )
        yield from (
            _stroke([(x + 0.5, beyond), (x + 0.5, height - beyond)], "#999", thin) for x in range(width)
        )
    else:
        weight, skip = rng.uniform(0.08, 0.16) if has({"heavy grid"}) else thin, len(has({"no frame"}))
        if has({"graph paper"}):
            colour, skip = "#9cf", -1
        runs = [
            [(min(skip, 0) * 2, y), (width - min(skip, 0) * 2, y)] for y in range(skip, height + 1 - skip)
        ]
        runs += [
            [(x, min(skip, 0) * 2), (x, height - min(skip, 0) * 2)] for x in range(skip, width + 1 - skip)
        ]
        yield from (_stroke(run, colour, weight) for run in runs)
        if has({"graph paper", "blocks"}):
            yield _box(0, 0, width, height, stroke=ink, stroke_width=0.08)
        if has({"blocks"}):
            yield from (_stroke([(0, y), (width, y)], ink, 0.08) for y in range(0, height, 5))
            yield from (_stroke([(x, 0), (x, height)], ink, 0.08) for x in range(0, width, 5))


def _pearls(grid, has, ink, paper, cell, rng):
    fills, radius = {"W": paper if ink == "#fff" else "#fff", "B": ink}, rng.uniform(0.27, 0.43)
    rims, weight = {"W": ink, "B": ink}, rng.uniform(1 / cell, 0.09)
    if has({"coloured"}):
        fills = rng.choice(
            ({"W": "#fff", "B": "#c00"}, {"W": "#fd4", "B": "#22a"}, {"W": "#9df", "B": "#000"})
        )
        rims = rng.choice((rims, {"W": "#22a", "B": fills["B"]}))
    if has({"grey white"}):
        fills["W"], rims["W"] = rng.choice(("#ccc", "#aaa")), "none"
    if has({"stones"}):
        fills, rims = {"W": "url(#W)", "B": "url(#B)"}, {"W": "none", "B": "none"}
    if has({"small dots"}):
        radius, weight = rng.uniform(0.14, 0.2), 1 / cell
    dx, dy = (rng.uniform(-0.11, 0.11) * len(has({"off centre"})) for _ in "xy")
    parts = []
    for row, column in [*grid.whites, *grid.blacks]:
        letter, x, y = grid.pearl((row, column)), column + 0.5 + dx, row + 0.5 + dy
        rim = "#e00" if has({"errors"}) and rng.random() < 0.25 else rims[letter]
        if has({"glyphs"}):
            parts.append(_text(x, y + 0.2, "○●"[letter == "B"], 0.8, ink))
            continue
        if has({"stones"}):
            parts.append(
                _tag("circle", cx=x + 0.05, cy=y + 0.06, r=radius, fill="#0007", filter="url(#soft)")
            )
        size = min(radius, 0.47 - max(abs(dx), abs(dy)) - weight / 2)
        parts.append(_tag("circle", cx=x, cy=y, r=size, fill=fills[letter], stroke=rim, stroke_width=weight))
    return parts


def _marks(grid, has, ink, cell, rng):
    colour, weight = rng.choice((ink, "#e00", "#06f", "#0a0")), rng.uniform(0.06, 0.16)
    if has({"go board", "dot lattice"}):
        weight = rng.uniform(0.1, 0.2)
    elif has({"hairline"}):
        weight = 1 / cell
    elif has({"fat loop"}):
        colour, weight = rng.choice(("#e00", "#06f", "#0a08", "#fb0")), rng.uniform(0.25, 0.45)
    shake = 0.09 * len(has({"pencil"}))
    if shake:
        colour, weight = rng.choice(("#666", "#23a")), rng.uniform(0.04, 0.08)
    at = {
        (r, c): (c + 0.5 + rng.uniform(-shake, shake), r + 0.5 + rng.uniform(-shake, shake))
        for r, c in _cells(grid)
    }
    dashes = {"stroke_dasharray": "0.15 0.1"} if has({"dashed loop"}) else {"stroke_linecap": "round"}
    parts = []
    for a, b in grid.lines:
        own = (
            ("#d22", "#2a2", "#36e", "#e90")[(a[0] // 3 + a[1] // 4) % 4] if has({"many colours"}) else colour
        )
        if has({"glow"}):
            parts.insert(0, _stroke([at[a], at[b]], own, 3 * weight, opacity=0.25))
        parts.append(_stroke([at[a], at[b]], own, weight, **dashes))
    size, colour = rng.uniform(0.08, 0.15), rng.choice((colour, "#e00"))
    for a, b in grid.crosses:
        x, y = (a[1] + b[1] + 1) / 2, (a[0] + b[0] + 1) / 2
        parts += [_stroke([(x - size, y - up), (x + size, y + up)], colour, 0.045) for up in (size, -size)]
    return parts
