"""Text in a PDF: the user's fonts, the package's, and the readers' own for Chinese and Korean."""

import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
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
_STANDARD_FONTS = {"HeiseiKakuGo-W5": "cp932", "STSong-Light": "gbk", "HYGothic-Medium": "euc_kr"}
# Scripts that run from right to left, or whose letters join or change places, cannot be set letter by letter.
_SHAPED = re.compile("[\u0590-\u0dff\u0f00-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")
_STAND_IN = "□"
_LONGEST, _MOST_NAMED = 400, 8

Texts = Iterable[tuple[str, str]]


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


def cleaned(text: str) -> str:
    """The text with accents composed, and without line breaks or invisible formatting marks."""
    words = unicodedata.normalize("NFC", printable(text)).split()
    return "".join(letter for letter in " ".join(words) if not _is_invisible(letter))


def one_line(text: str) -> str:
    return cleaned(text[:_LONGEST])


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or unicodedata.name(letter, "").startswith("VARIATION SEL")


class Lettering:
    """Sets each letter in the first font that has it. Checks take each text after the name of its place."""

    def __init__(self, fonts: Sequence[TTFont] = (), smallest: float = 0) -> None:
        self._fonts, self._smallest = (*fonts, embedded_font()), smallest
        self._font_for = cache(self._find_font)
        self.cut_short: dict[str, None] = {}

    def _find_font(self, letter: str) -> str | None:
        # ReportLab cannot map a letter past U+FFFF back to text.
        if ord(letter) > 0xFFFF or _SHAPED.match(letter):
            return None
        for font in self._fonts:
            if ord(letter) in font.face.charToGlyph:
                return font.fontName
        if unicodedata.east_asian_width(letter) == "W":
            for name, codec in _STANDARD_FONTS.items():
                if letter.encode(codec, "ignore"):
                    return _standard_font(name)
        return None

    def _set_in(self, fonts: Sequence[str | None], texts: Texts) -> Iterator[tuple[str, str]]:
        for where, text in texts:
            if letters := "".join(x for x in dict.fromkeys(cleaned(text)) if self._font_for(x) in fonts):
                yield where, letters

    def warn_of_missing_letters(self, texts: Texts) -> None:
        for where, letters in self._set_in([None], texts):
            warnings.warn(f"{where}: no font has {letters!r:.80}, so boxes are printed instead", stacklevel=3)

    def warn_of_unembedded_letters(self, texts: Texts) -> None:
        for where, letters in self._set_in([*_STANDARD_FONTS], texts):
            problem = f"{letters!r:.80} is not embedded, so it may not print; give a font that has it"
            warnings.warn(f"{where}: {problem}", stacklevel=3)

    def require_embedded(self, texts: Texts) -> None:
        if not (found := list(self._set_in([None, *_STANDARD_FONTS], texts))):
            return
        places = [
            f"{_few([f'{x!r} (U+{ord(x):04X})' for x in letters], ', ')} in {where}"
            for where, letters in found
        ]
        advice = "Give a font that has them, as in --font FILE (fonts=[FILE])"
        if any(ord(x) > 0xFFFF or _SHAPED.match(x) for _, letters in found for x in letters):
            advice += ". Right-to-left and Indic scripts, and characters past U+FFFF, must be replaced"
        raise ValueError(f"these characters cannot be embedded: {_few(places, '; ')}. {advice}")

    def _runs(self, text: str) -> list[tuple[str, str]]:
        letters = (letter if self._font_for(letter) else _STAND_IN for letter in text)
        return [(str(font), "".join(run)) for font, run in groupby(letters, self._font_for)]

    def width_of(self, text: str, size: float) -> float:
        return sum(pdfmetrics.stringWidth(run, font, size) for font, run in self._runs(text))

    def wrapped(self, text: str, size: float, room: float) -> list[str]:
        lines: list[str] = []
        for piece in unbreakable(cleaned(text)):
            if lines and self.width_of(lines[-1] + piece.rstrip(), size) <= room:
                lines[-1] += piece
            else:
                lines.append(piece)
        return [line.rstrip() for line in lines]

    def fitted(self, text: str, size: float, room: float) -> tuple[str, float]:
        """One line and its size, shrunk by up to a third and then cut short to fit the room."""
        text = whole = one_line(text)
        if (width := self.width_of(text, size)) > room:
            size *= max(room / width * 0.999, 2 / 3)
        size = max(size, self._smallest)
        while len(text) > 1 and (width := self.width_of(text, size)) > room:
            text = text[: min(len(text) - 2, int(len(text) * room / width) + 2)] + "…"
            self.cut_short[whole] = None
        return text, size

    def write(
        self, canvas: Canvas, x: float, y: float, text: str, size: float, room: float, *, bold: bool = False
    ) -> float:
        """Write one line, fitted to the room. Returns its width."""
        text, size = self.fitted(text, size, room)
        canvas.saveState()
        pen = canvas.beginText(x, y)
        if bold:
            # Outlining the letters spares the package a second font.
            canvas.setLineWidth(size / 24)
            pen.setTextRenderMode(2)
        for font, run in self._runs(text):
            pen.setFont(font, size)
            pen.textOut(run)
        canvas.drawText(pen)
        canvas.restoreState()
        return self.width_of(text, size)


def _few(items: Sequence[str], separator: str) -> str:
    more = len(items) - _MOST_NAMED
    return separator.join(items[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
