"""Checking an app's own wording table against the shipped ones."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from string import Formatter

_LONGEST_TEMPLATE = 2000
PLURAL_FORMS = ("zero", "one", "two", "few", "many")
_LONGEST_PATTERN, _MOST_GROUPS = 100, 4


def check_table(table: Mapping[str, str], fields: Mapping[str, Counter[str]], codes: Iterable[str]) -> None:
    """Raise ValueError at the first entry that would be ignored, or could not be filled in.

    The `fields` are from :func:`allowed_fields`. The `codes` are of further techniques that may be named.
    """
    known = {f"{part}.{code}": Counter[str]() for code in codes for part in ("name", "idea", "proof")}
    known |= {f"plural.{form}": Counter() for form in PLURAL_FORMS} | {**fields}
    fault: str | None
    for key, template in table.items():
        if not (isinstance(key, str) and isinstance(template, str)):
            raise TypeError(f"language: keys and templates are strings, unlike {key!r:.60}: {template!r:.60}")
        plain, is_plural, form = key.partition("#")
        if plain not in known:
            near = difflib.get_close_matches(plain[:100], known, 1)
            fault = "no such key" + (f"; did you mean {near[0]!r}?" if near else "")
        elif is_plural and form not in PLURAL_FORMS:
            fault = f"the plural forms are {', '.join(PLURAL_FORMS)}"
        else:
            fault = _pattern_fault(template) if key.startswith("plural.") else _fault(template, known[plain])
        if fault:
            raise ValueError(f"language: {key[:60]!r}: {fault}")


def allowed_fields(shipped: Iterable[Mapping[str, str]]) -> dict[str, Counter[str]]:
    """How often each key's template may use each field."""
    found: dict[str, Counter[str]] = {}
    for table in shipped:
        for key, template in table.items():
            plain, is_plural, _ = key.partition("#")
            names = Counter(name for _, name, _, _ in Formatter().parse(template) if name)
            # Templates nest, lists most deeply, so a field that is repeated freely could fill the memory.
            spare = Counter(name for name in names if name not in ("first", "second"))
            found[plain] = found.get(plain, Counter()) | (names + spare) | Counter(n=2 * bool(is_plural))
    return found


def _fault(template: str, allowed: Counter[str]) -> str | None:
    if len(template) > _LONGEST_TEMPLATE:
        return f"a template has at most {_LONGEST_TEMPLATE} characters"
    try:
        fields = [field[1:] for field in Formatter().parse(template) if field[1] is not None]
    except ValueError as error:
        return f"its braces do not pair up ({error})"
    if any(layout or conversion for _, layout, conversion in fields):
        return "a field is a bare name in braces"
    for name, count in Counter(str(name) for name, _, _ in fields).items():
        if name not in allowed:
            return f"it has no field {name[:40]!r}; its fields are {', '.join(allowed) or 'none'}"
        if count > allowed[name]:
            return f"it uses {{{name}}} {count} times, and the most is {allowed[name]}"
    return None


def _pattern_fault(pattern: str) -> str | None:
    # A pattern is tried on a few digits, so these limits leave it little to backtrack over.
    if len(pattern) > _LONGEST_PATTERN or pattern.count("(") > _MOST_GROUPS or "{" in pattern:
        return f"a pattern has at most {_LONGEST_PATTERN} characters and {_MOST_GROUPS} groups, and no braces"
    try:
        re.compile(pattern)
    except re.error as error:
        return f"not a regular expression: {error}"
    return None
