"""How each layer of a picture is painted. Every meaning has a shape of its own, so colour is never needed."""

from importlib import resources

INK, PAPER, RULING, MUTED = "#1b2330", "#fff", "#c5ccd6", "#5d6675"
# After Okabe and Ito's palette for colour-blind readers, darkened where it must carry white lettering.
BLUE, ORANGE, YELLOW, GREEN, PURPLE, RED = "#0a68c4", "#e08a00", "#ffc400", "#00805e", "#9a3d8f", "#cc3d00"
SOFT_YELLOW = "#ffe385"  # YELLOW as it looks through the veil.

FONT = "M PLUS 1p"
FONT_FILE = resources.files(__package__) / "fonts" / "MPLUS1p-Regular.ttf"
FONTS = f"system-ui,-apple-system,'Segoe UI',Helvetica,Arial,'{FONT}',sans-serif"


def _stroke(colour: str, width: float, dashes: str = "") -> str:
    return f'stroke="{colour}" stroke-width="{width}"' + (f' stroke-dasharray="{dashes}"' if dashes else "")


def _fill(colour: str, opacity: float = 1) -> str:
    return f'fill="{colour}"' + (f' fill-opacity="{opacity}"' if opacity < 1 else "")


_WHITE_PEARL = f"{_fill(PAPER)} {_stroke(INK, 2)}"
_BLACK_PEARL = f"{_fill(INK)} {_stroke(INK, 2)}"

# Bottom to top. A layer listed twice is painted twice along the same path.
LAYERS: tuple[tuple[str, str], ...] = (
    ("inside", _fill(GREEN, 0.2)),
    ("ruling", _stroke(RULING, 1)),
    # Halos go under the pearls, which they would otherwise hide. The veil softens them.
    ("premise-halo", _fill(YELLOW)),
    ("premise-line-halo", _stroke(YELLOW, 16)),
    ("white", _WHITE_PEARL),
    ("black", _BLACK_PEARL),
    ("line", _stroke("#35445c", 5)),
    ("cross", _stroke(MUTED, 1.8)),
    ("veil", _fill(PAPER, 0.52)),
    ("border", _stroke(INK, 2)),
    ("region", _fill(BLUE, 0.12)),
    ("region-border", _stroke(BLUE, 2, "2 5")),
    ("route-inside", _fill(GREEN, 0.16)),
    ("spot", _fill(ORANGE, 0.25)),
    ("focus", _stroke(ORANGE, 3)),
    ("contradiction", f"{_fill(RED, 0.16)} {_stroke(RED, 2.2)}"),
    ("premise-cross-halo", _fill(SOFT_YELLOW)),
    ("premise-white", _WHITE_PEARL),
    ("premise-black", _BLACK_PEARL),
    ("route", _stroke(PAPER, 4)),
    ("route", _stroke(GREEN, 3, ".1 5.5")),
    ("premise-line", _stroke(INK, 5)),
    ("premise-cross", _stroke(INK, 2.4)),
    ("corner-inside", f"{_fill(GREEN)} {_stroke(GREEN, 1.8)}"),
    ("corner-outside", f"{_fill(PAPER)} {_stroke(GREEN, 1.8)}"),
    ("chain-line", _stroke(PAPER, 5.5)),
    ("chain-line", _stroke(PURPLE, 3.4, "4 6")),
    ("chain-cross", _stroke(PAPER, 5)),
    ("chain-cross", _stroke(PURPLE, 2.6)),
    ("follows-line", _stroke(PAPER, 7)),
    ("follows-line", _stroke(BLUE, 4.5)),
    ("new-line", _stroke(PAPER, 11)),
    ("new-line", _stroke(BLUE, 9)),
    ("new-line", _stroke(PAPER, 2.6, ".1 7.9")),
    ("wrong-line", _stroke(PAPER, 7)),
    ("wrong-line", _stroke(RED, 3.4)),
    ("follows-disc", f"{_fill(PAPER)} {_stroke(BLUE, 1.6)}"),
    ("follows-cross", _stroke(BLUE, 2.4)),
    ("new-disc", f"{_fill(BLUE)} {_stroke(PAPER, 1.2)}"),
    ("new-cross", _stroke(PAPER, 2.2)),
    ("wrong-diamond", f"{_fill(RED)} {_stroke(PAPER, 1.2)}"),
    ("wrong-cross", _stroke(PAPER, 2.2)),
    ("badge", f"{_fill(PURPLE)} {_stroke(PAPER, 1.2)}"),
    ("badge-end", f"{_fill(RED)} {_stroke(PAPER, 1.2)}"),
)
