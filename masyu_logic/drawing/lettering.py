"""Text in a PDF: one embedded font, and the readers' own for the Chinese and Korean that it lacks."""

import unicodedata
import warnings
from collections.abc import Iterable
from functools import cache
from importlib import resources
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from .style import FONT_FILE
from .words import printable, unbreakable

# Fonts that the PDF standard lets a file name without embedding, each with a codec that has its letters.
_STANDARD_FONTS = (("HeiseiKakuGo-W5", "cp932"), ("STSong-Light", "gbk"), ("HYGothic-Medium", "euc_kr"))
_STAND_IN = "□"
_LONGEST = 400


@cache
def embedded_font() -> TTFont:
    with resources.as_file(FONT_FILE) as path:
        font = TTFont("masyu-logic", str(path))
    pdfmetrics.registerFont(font)
    return font


@cache
def _standard_font(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name


def _font_for(letter: str) -> str | None:
    # ReportLab cannot map a letter past U+FFFF back to text.
    if ord(letter) <= 0xFFFF and ord(letter) in embedded_font().face.charToGlyph:
        return embedded_font().fontName
    if unicodedata.east_asian_width(letter) == "W":
        for name, codec in _STANDARD_FONTS:
            if letter.encode(codec, "ignore"):
                return _standard_font(name)
    return None


def one_line(text: str) -> str:
    """The text with accents composed, and without line breaks or invisible formatting marks."""
    words = unicodedata.normalize("NFC", printable(text[:_LONGEST])).split()
    return "".join(letter for letter in " ".join(words) if not _is_invisible(letter))


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or unicodedata.name(letter, "").startswith("VARIATION SEL")


def warn_of_missing_letters(texts: Iterable[tuple[str, str]]) -> None:
    """Each text comes after the name of its place."""
    for where, text in texts:
        if missing := "".join(dict.fromkeys(letter for letter in one_line(text) if not _font_for(letter))):
            warnings.warn(f"{where}: no font has {missing!r}, so boxes are printed instead", stacklevel=3)


def _runs(text: str) -> list[tuple[str, str]]:
    letters = (letter if _font_for(letter) else _STAND_IN for letter in text)
    return [(str(font), "".join(run)) for font, run in groupby(letters, _font_for)]


def width_of(text: str, size: float) -> float:
    return sum(pdfmetrics.stringWidth(run, font, size) for font, run in _runs(text))


def wrapped(text: str, size: float, room: float) -> list[str]:
    lines: list[str] = []
    for piece in unbreakable(one_line(text)):
        if lines and width_of(lines[-1] + piece.rstrip(), size) <= room:
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.rstrip() for line in lines]


def write(
    canvas: Canvas, x: float, y: float, text: str, size: float, room: float, *, bold: bool = False
) -> float:
    """Write one line, shrunk by up to a third and then cut short to fit the room. Returns its width."""
    text = one_line(text)
    if (width := width_of(text, size)) > room:
        size *= max(room / width * 0.999, 2 / 3)
    while len(text) > 1 and width_of(text, size) > room:
        text = text[: min(len(text) - 2, int(len(text) * room / width_of(text, size)) + 2)] + "…"
    canvas.saveState()
    pen = canvas.beginText(x, y)
    if bold:
        # Outlining the letters spares the package a second font.
        canvas.setLineWidth(size / 24)
        pen.setTextRenderMode(2)
    for font, run in _runs(text):
        pen.setFont(font, size)
        pen.textOut(run)
    canvas.drawText(pen)
    canvas.restoreState()
    return width_of(text, size)
