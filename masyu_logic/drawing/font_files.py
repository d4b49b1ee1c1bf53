"""A user's font, made into one that ReportLab can embed."""

import os
import re
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

# Bits of a font's fsType: its licence, and whether it may be embedded only whole or only as bitmaps.
_LICENCE, _RESTRICTED, _NO_OUTLINE_SUBSET = 0xF, 0x2, 0x300


def load_font(path: str | os.PathLike[str], letters: str) -> TTFont:
    """The font's outlines of these letters. A collection gives its first font."""
    with Path(path).open("rb") as file:
        try:
            source = ttLib.TTFont(file, fontNumber=0, lazy=True)
            rights = source["OS/2"].fsType if "OS/2" in source else 0
            builder = _redrawn(source, letters)
            name = re.sub(r"[^A-Za-z0-9-]", "", source["name"].getDebugName(6) or "Font")[:40]
            # ReportLab keeps fonts by name for the life of the process, so the name must tell them apart.
            name += "-" + sha256(_saved(builder, name).getvalue()).hexdigest()[:8]
            font = TTFont(name, _saved(builder, name))
        except Exception as error:  # A damaged table can raise anything.
            raise ValueError(f"{path}: this is not a TrueType or OpenType font with outlines") from error
    if rights & _LICENCE == _RESTRICTED or rights & _NO_OUTLINE_SUBSET:
        raise ValueError(f"{path}: the font's licence does not let its letters be embedded")
    pdfmetrics.registerFont(font)
    return font


def _redrawn(source: Any, letters: str) -> Any:
    """ReportLab reads only TrueType outlines, and most free Chinese and Korean fonts have PostScript ones."""
    shapes, known = source.getGlyphSet(location={"wght": 400}), source.getBestCmap()
    names = {code: known[code] for code in sorted(set(map(ord, f" {letters}"))) if code in known}
    glyphs, metrics = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": (0, 0)}
    for name in names.values():
        outline, pen = DecomposingRecordingPen(shapes), TTGlyphPen(None)
        shapes[name].draw(outline)
        outline.replay(Cu2QuPen(pen, max_err=1, reverse_direction="glyf" not in source))
        glyphs[name] = glyph = pen.glyph()
        glyph.recalcBounds(None)
        metrics[name] = round(shapes[name].width), glyph.xMin
    builder = FontBuilder(source["head"].unitsPerEm)
    builder.updateHead(created=source["head"].created, modified=source["head"].modified)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=source["hhea"].ascent, descent=source["hhea"].descent)
    builder.setupPost(keepGlyphNames=False)
    return builder


def _saved(builder: Any, name: str) -> BytesIO:
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.save(file := BytesIO())
    file.seek(0)
    return file
