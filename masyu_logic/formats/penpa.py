"""Penpa+ edit and solve links: from the link to the layers of its drawing."""

import base64
import re
import zlib
from typing import Any
from urllib.parse import unquote

from ..model.entry import Entry
from . import penpa_drawing, puzzlink, variants
from .json_values import value_at
from .limits import MAX_INFLATED, over
from .reader import Context, line_reader, shown

_LINK = re.compile(r"(?:^|[#?&])m=(?:edit|solve)&|penpa[\w-]{0,20}/(?:index\.html)?[#?]")
_DATA = re.compile(r"(?:^|[#?&;])p=([^&#]*)")
_WORDS = {
    "9": "qa", "Q": "pu_q", "A": "pu_a", "G": "grid", "M": "edit_mode", "S": "surface", "L": "line",
    "E": "lineE", "W": "wall", "C": "cage", "N": "number", "Y": "symbol", "P": "special", "B": "board",
    "R": "command_redo", "U": "command_undo", "8": "command_replay", "1": "numberS", "F": "freeline",
    "2": "freelineE", "T": "thermo", "3": "arrows", "D": "direction", "0": "squareframe", "5": "polygon",
    "4": "deletelineE", "6": "killercages", "7": "nobulbthermo", "_": "__a",
}  # fmt: skip
_TOKENS = {f"z{key}": f'"{word}"' for key, word in _WORDS.items()} | {"zZ": "z", "zO": "null"}
_TOKEN = re.compile("|".join(_TOKENS))
_ESCAPES = {"%2C": ",", "%2D": "\n", "%2E": "&", "%2F": "="}

# The lines of the payload, and the fields of its first line.
_SETTINGS, _QUESTION, _ANSWER, _CELLS, _COLOURS, _TAGS = 0, 3, 4, 5, 14, 17
_ROTATION, _MIRROR, _FLIP, _TITLE, _AUTHOR, _SOURCE, _RULES = 4, 5, 6, 15, 16, 17, 18


def _decode(link: str, context: Context) -> Entry:
    data = _DATA.search(link)
    if data and data[1].startswith("http"):
        link = unquote(link[data.start(1) :])
        if not _LINK.search(link):
            return puzzlink.decode(link, context)
        data = _DATA.search(link)
    if not data:
        raise ValueError("the Penpa+ link has no p= part, so it holds no puzzle")
    parts = _TOKEN.sub(lambda token: _TOKENS[token[0]], _inflated(data[1])).split("\n")
    if parts[_SETTINGS][:1].isdigit():
        raise ValueError(
            "the link is in Penpa's obsolete version 1 layout; open it in Penpa+ and share it again"
        )
    try:
        return _entry(parts, context)
    except (LookupError, TypeError, AttributeError, OverflowError):
        raise ValueError("the Penpa+ data is damaged") from None


def _inflated(data: str) -> str:
    # A form decoder on the way turns base64's + into a space. Text after the data is ignored by zlib.
    digits = re.split("[^A-Za-z0-9+/]", unquote(data).replace(" ", "+"), maxsplit=1)[0]
    digits = digits[:-1] if len(digits) % 4 == 1 else digits
    inflater = zlib.decompressobj(-15)
    try:
        payload = inflater.decompress(base64.b64decode(digits + "=="), MAX_INFLATED + 1)
    except zlib.error:
        raise ValueError("the Penpa+ link's compressed data is damaged") from None
    if len(payload) > MAX_INFLATED:
        raise ValueError(over("the Penpa+ link's decompressed data", MAX_INFLATED))
    if not inflater.eof:
        raise ValueError("the Penpa+ link's compressed data is incomplete (link cut off?)")
    return payload.decode(errors="replace")


def _json(parts: list[str], index: int, default: Any) -> Any:
    text = parts[index].strip() if index < len(parts) else ""
    if text in ("", "x", '"x"'):
        return default
    try:
        return value_at(text)[0]
    except ValueError as error:
        raise ValueError(f"the Penpa+ data is damaged: {error}") from None


def _entry(parts: list[str], context: Context) -> Entry:
    settings = parts[_SETTINGS].split(",")
    if settings[0] != "square":
        raise ValueError(f"not Masyu: the Penpa+ grid is {shown(settings[0])}, not square")
    question = _json(parts, _QUESTION, {})
    canvas = penpa_drawing.canvas(
        int(settings[1]), int(settings[2]), _json(parts, _CELLS, []), _view(settings)
    )
    tag = variants.in_tags(map(str, _json(parts, _TAGS, [])))
    question = penpa_drawing.without_margin_notes(canvas, question)
    if contents := penpa_drawing.foreign_contents(question):
        tagged = f"is tagged {shown(tag.words)} and " if tag else ""
        raise ValueError(f"not Masyu, or a variant: the Penpa+ puzzle {tagged}has {contents}")
    grid = penpa_drawing.grid(canvas, question, _json(parts, _ANSWER, {}), _json(parts, _COLOURS, {}))
    fields = (("title", _TITLE), ("author", _AUTHOR), ("source", _SOURCE), ("rules", _RULES))
    metadata = {key: text for key, index in fields if (text := _field(settings, index, key))}
    context.variants.judge(tag, "a Penpa+ tag")
    context.variants.judge(variants.in_title(metadata.get("title", "")), "the Penpa+ title")
    # A puzzle imported from puzz.link keeps that link, which may be the only sign of its rules.
    puzzlink.check_rules(metadata.get("source", ""), context)
    if penpa_drawing.has_line_leaving(canvas, question):
        context.variants.doubt("this may be a variant: a given line leaves the board")
    return Entry(grid, metadata)


def _view(settings: list[str]) -> penpa_drawing.View:
    rotation, mirror, flip = (settings[index] for index in (_ROTATION, _MIRROR, _FLIP))
    if not re.fullmatch("-?[0-9]{1,6}", rotation) or int(rotation) % 90:
        raise ValueError(f"the Penpa+ board is turned by {shown(rotation)} degrees, not by quarter turns")
    return penpa_drawing.View(int(rotation) // 90 % 4, mirror == "-1", flip == "-1")


def _field(settings: list[str], index: int, name: str) -> str:
    text = "".join(settings[index : index + 1]).removeprefix(f"{name.title()}:").strip()
    return re.sub("|".join(_ESCAPES), lambda escape: _ESCAPES[escape[0]], text)


READER = line_reader(lambda text: ("m=" in text or "penpa" in text) and _LINK.search(text), _decode)
