"""The plain text around entries: what is a heading, and what it says."""

import re
from collections.abc import Sequence

from . import variants
from .lines import Line
from .reader import is_comment
from .typed_rows import SEPARATORS, size_line

_BROKEN_DATA = re.compile(r'^(?:https?://|www\.)\S*$|^\S{40,}$|"rows"|^[]}]|[\x00-\x08]')
_FIELD = re.compile(r"([A-Za-z][A-Za-z ]{0,20}):(?:\s+(.*))?$")
_KEPT_FIELDS = ("title", "author", "source")
# Words that only announce the grid, as YAML's "puzzle: |" does.
_ANNOUNCEMENT = re.compile(
    r"masyu|begin|problem|puzzle masyu|(?:puzzle|problem|grid): *[|>][-+0-9]*", re.IGNORECASE
)


def holds_data(heading: Sequence[Line]) -> bool:
    """Whether the lines look like a broken entry, or a grid in unknown symbols, rather than words."""
    texts = [line.bare for line in heading if not is_comment(line.bare)]
    rows = [text for text in texts if not _FIELD.match(text)]
    triples = zip(rows, rows[1:], rows[2:], strict=False)
    return any(len(a) == len(b) == len(c) for a, b, c in triples) or any(map(_BROKEN_DATA.search, texts))


def is_heading(heading: Sequence[Line], titled: bool, first: Line) -> bool:
    """Whether the lines belong to the entry that starts at `first`, and are not bad entries."""
    if not heading:
        return True
    last = heading[-1]
    if titled:
        # The address that a puzzle came from is often written above it.
        return not holds_data([line for line in heading if not line.bare.startswith("http")])
    set_apart = last.bare.endswith(":") or (heading[0].number == 1 and last.number + 1 < first.number)
    names_rules = variants.is_field(last.bare) or variants.in_title(last.bare)
    return bool(set_apart or names_rules) and not holds_data(heading)


def mention(heading: Sequence[Line]) -> variants.Mention | None:
    """What the lines say of other rules."""
    found = [variants.in_title(line.bare) for line in heading]
    found += [variants.in_rules(line.bare) for line in heading if line.bare.lower().startswith("rules:")]
    return variants.strongest(found)


def metadata(heading: Sequence[Line]) -> dict[str, str]:
    """The fields that are worth keeping. Unless one gives the title, it is the first line of other words."""
    found, titles = {}, []
    is_form = sum(bool(_FIELD.match(line.bare)) for line in heading) > 2
    for line in heading:
        text = line.bare.lstrip("#/ ")
        field = _FIELD.match(text)
        if field and field[2] and field[1].lower() in _KEPT_FIELDS:
            found[field[1].lower()] = field[2].rstrip(SEPARATORS)
        elif not ((field and is_form) or variants.is_field(text) or _ANNOUNCEMENT.fullmatch(text)):
            titles.append(text.rstrip(SEPARATORS))
    words = (text for text in titles if any(map(str.isalnum, text)) and not size_line(text))
    title = next((text for text in words if text.lower() != "masyu"), None)
    return {"title": title, **found} if title else found
