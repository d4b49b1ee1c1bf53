"""The plain text around entries: what is a heading, and what it says."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

from . import variants
from .lines import Line
from .reader import is_comment
from .typed_rows import SEPARATORS, size_line

_BROKEN_DATA = re.compile(r'^(?:https?://|www\.)\S*$|^[!-~]{40,}$|"rows"|^[]}]|[\x00-\x08]')
_BROKEN_LINE = re.compile(
    r"""://|/\S*/\S*/|\w\.[a-z]{2,4}/|\b(?=[a-qA-Q]*[0-9])[0-9a-qA-Q]{9,}\b  # a link, or its body
    |[0-9]:[A-Za-z]|^\S*[a-z][BW]\S*$|[a-z][BW][a-z]?[BW]  # an ID or a task string
    |^["'{<]|\ufffd  # a record or a tag
    |^(?:N/?A|NaN|None|NULL|Null)$  # what a program writes for a missing link""",
    re.VERBOSE,
)
_FIELD = re.compile(r"([A-Za-z][A-Za-z ]{0,20}):(?:\s+(.*))?$")
_KEPT_FIELDS = ("title", "author", "source")
# Words that only announce the grid, as YAML's "puzzle: |" does, and lines that only divide.
_ANNOUNCEMENT = re.compile(
    r"masyu|begin|problem|puzzle masyu|(?:puzzle|problem|grid):[ |>+0-9-]*|[-=_]{3,}|", re.IGNORECASE
)
_DECORATION = re.compile(r"^[-=*_\[ ]+(?=\w)|(?<=\w)[-=*_\]#: ]+$")
_LONGEST_HEADING = 60


def holds_data(heading: Sequence[Line]) -> bool:
    """Whether the lines look like a broken entry, or a grid in unknown symbols, rather than words."""
    texts = [line.bare for line in heading if not is_comment(line.bare)]
    rows = [text for text in texts if not _FIELD.match(text)]
    triples = zip(rows, rows[1:], rows[2:], strict=False)
    return any(len(a) == len(b) == len(c) for a, b, c in triples) or any(map(_BROKEN_DATA.search, texts))


def is_written(text: str) -> bool:
    """Whether a line among links was put there for people, as a heading, a grade in stars or a sentence."""
    if _BROKEN_DATA.search(text) or _BROKEN_LINE.search(text):
        return False
    if not (first := re.search(r"[^\W_]", text)):
        return bool(re.fullmatch(r"\*+|[-=_]{3,}", text)) or "So" in map(unicodedata.category, text)
    is_sentence = " " in text and text.endswith(".")
    return not first[0].islower() or is_sentence or variants.is_neutral(text) or bool(variants.in_prose(text))


def is_heading(text: str) -> bool:
    """Whether the line names what comes under it, where a sentence or a field would remark on it."""
    field = _FIELD.match(text)
    is_remark = re.search(r"\w\w\w[.!?。]$", text) or (field and field[1].lower() in _KEPT_FIELDS)
    is_name = len(text) <= _LONGEST_HEADING and (is_written(text) or text.endswith(":"))
    return is_name and not (is_remark or variants.is_field(text) or variants.RULES_LABEL.match(text))


def belongs(heading: Sequence[Line], titled: bool, first: Line) -> bool:
    """Whether all the lines, whatever their words, belong to the entry that starts at `first`."""
    last = heading[-1]
    if titled:
        # The address that a puzzle came from is often written above it.
        return not holds_data([line for line in heading if not line.bare.startswith("http")])
    set_apart = last.bare.endswith(":") or (heading[0].number == 1 and last.number + 1 < first.number)
    names_rules = variants.is_field(last.bare) or variants.in_title(last.bare)
    return bool(set_apart or names_rules) and not holds_data(heading)


def mention(heading: Iterable[Line]) -> variants.Mention | None:
    """The variant that the lines name."""
    return variants.strongest(variants.in_title(line.bare) for line in heading)


def texts_of(lines: Iterable[Line]) -> list[str]:
    """The lines that say something, without the marks of a comment."""
    texts = (line.bare.lstrip("#/ ").rstrip(SEPARATORS) for line in lines)
    return [text for text in texts if not (_ANNOUNCEMENT.fullmatch(text) or variants.is_field(text))]


def metadata(heading: Sequence[Line], titled: bool, earlier: Mapping[str, str]) -> dict[str, str]:
    """What the lines say of one entry, which is `titled` by the first, or of a list, which the last heads."""
    found: dict[str, str] = {}
    notes = []
    for text in texts_of(heading):
        field = _FIELD.match(text)
        if titled and field and field[2] and field[1].lower() in _KEPT_FIELDS:
            found[field[1].lower()] = field[2]
        elif (any(map(str.isalnum, text)) and not size_line(text)) if titled else "://" not in text:
            notes.append(text)
    prose = list(takewhile(lambda text: not variants.RULES_LABEL.match(text), notes))
    is_form = sum(bool(_FIELD.match(line.bare)) for line in heading) > 2
    if titled:
        titles = (text for text in prose if not (is_form and _FIELD.match(text)))
        name = found.get("title") or next(titles, "")
        found = {"title": name, **found}
    else:
        name = next(filter(is_heading, reversed(prose)), "")
    # A list's heading holds until another name comes.
    found["heading"] = earlier.get("heading", "") if not name else "" if titled else _DECORATION.sub("", name)
    found["notes"] = "\n".join(text for text in notes if text != name)
    return {key: text for key, text in found.items() if text}
