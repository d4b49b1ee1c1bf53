"""The picture of a hint that opens the README and the manual."""

from pathlib import Path

import masyu_logic as ml
from masyu_logic.drawing import svg

FILE = Path(__file__).resolve().parents[1] / "_static" / "hint.svg"

POSITION = ml.parse("""
    1   2   3   4   5   6   7   8   9   10  11
  1 .---W---W---. x .---.---B x .---.   .   .
    |           |   |       |   |
  2 .   .   .   .   .   .   .   W   .   .   .
                            |   |
  3 B---.---.   .   W   .   .   .   W   .   .
                                            |
  4 .   .   .   .   . x B---.---.   .   . x .
        |   |   |   |               |   |   |
  5 .   W   W   W   W   .   .   .   .   W   .
        |   |   |   |               |   |   |
  6 .   .   .   .   .   .   .---.---B x .---.
""")


def draw() -> str:
    hint = ml.hint(POSITION, lines_only=True)
    return svg(POSITION, hint=hint, key=True, caption=hint.tell(2), cell_size=44) + "\n"
