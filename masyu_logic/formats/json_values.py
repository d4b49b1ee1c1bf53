"""JSON that is safe to read and valid when written."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from .limits import MAX_DOCUMENT, MAX_DOCUMENT_LINES, MAX_NESTING, over
from .lines import SURROGATE, Line, Lines

_TOO_DEEP = f"the JSON is nested over the limit of {MAX_NESTING} levels"
_MOST_BLANKS = 20
_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?')
_CONTINUATION = re.compile(
    r"""$|[]["{}:,']|(?:-?[\d.eE+-]++|true|false|null|NaN|-?Infinity)\s*+(?:[],}]|$)"""
)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"the JSON has the key {repeated!r:.60} twice")
    return members


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def value_at(text: str, start: int = 0) -> tuple[Any, int]:
    """The value that starts at a position, and the position after it."""
    try:
        return _DECODER.raw_decode(text, start)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None


def cleaned(value: Any, depth: int = 0) -> Any:
    """The value as strict JSON can hold it: null for NaN and infinities, U+FFFD for lone surrogates."""
    if depth > MAX_NESTING:
        raise ValueError(_TOO_DEEP)
    if isinstance(value, str):
        return value if value.isascii() else SURROGATE.sub("\ufffd", value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {cleaned(str(key)): cleaned(member, depth + 1) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [cleaned(member, depth + 1) for member in value]
    return cleaned(str(value))


def strings_in(value: Any, depth: int = 2) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif depth and isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from strings_in(member, depth - 1)


def take_value(lines: Lines) -> list[Line]:
    """Take the lines of the value that opens on the next line, or as many as there are if it is broken."""
    taken = [lines.take()]
    size, depth = len(taken[0].text), _depth_change(taken[0])
    is_object = not taken[0].bare.startswith("[")
    has_members = False
    while depth > 0 and (line := lines.peek()) and _CONTINUATION.match(line.bare):
        # A stray bracket or a cut-off line of JSON Lines must not swallow the entries after it.
        if _indent(line) <= _indent(taken[0]):
            if (is_object and line.bare.startswith("{")) or (not has_members and _stands_alone(lines)):
                break
            has_members = has_members or (line.bare.startswith("{") and line.bare.endswith(","))
        size += len(line.text) + 1
        if size > MAX_DOCUMENT or len(taken) > MAX_DOCUMENT_LINES:
            lines.abandon()
            raise ValueError(f"{over('the JSON document', MAX_DOCUMENT)} or {MAX_DOCUMENT_LINES:,} lines")
        taken.append(lines.take())
        depth += _depth_change(line)
    return taken


def _stands_alone(lines: Lines) -> bool:
    """Whether the next line is a whole value with no comma or bracket after it, as no member of one is."""
    text = lines.bare()
    if not text.startswith(("{", "[", '"')) or text.endswith(","):
        return False
    after = next(filter(None, map(lines.bare, range(1, _MOST_BLANKS))), "")
    if after.startswith((",", ":", "]", "}")):
        return False
    try:
        return value_at(text)[1] == len(text)
    except ValueError:
        return text.startswith("[") and text.endswith(")")


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def _depth_change(line: Line) -> int:
    shape = _STRING.sub("", line.bare)
    return shape.count("{") + shape.count("[") - shape.count("}") - shape.count("]")
