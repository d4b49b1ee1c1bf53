"""Wording as data: a key and arguments, put into words at the edge."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib import resources
from string import Formatter
from types import MappingProxyType
from typing import Any, TypeAlias

import attrs

from .own_wording import PLURAL_FORMS, allowed_fields, check_table
from .places import Cell, Edge, cell_name, straight_runs
from .stored import Stored

_LOCALES = resources.files(__package__) / "locales"
_FILES = sorted(file.name.removesuffix(".json") for file in _LOCALES.iterdir() if file.name.endswith(".json"))
LANGUAGES: tuple[str, ...] = ("en", *(name for name in _FILES if name != "en"))

_PLAIN_CELL = "r{row}c{column}"
# A language tag or a POSIX locale, with the weight that an Accept-Language header may give it.
_PREFERENCE = re.compile(r"\s*([a-z0-9_-]+|\*)(?:[.@][\w.@-]+)?\s*(?:;\s*q=([01](?:\.[0-9]*)?)\s*)?")
_LONGEST_TAG_LIST = 1000

Language: TypeAlias = str | Mapping[str, str]
Argument: TypeAlias = "int | str | Cell | Message"


@lru_cache(maxsize=256)
def match_language(tag: str, default: str | None = None) -> str:
    """The one of :data:`LANGUAGES` for a language tag: ``"ja-JP"`` and ``"ja_JP.UTF-8"`` give ``"ja"``.

    The tag may also be a list in order of preference, as in an ``Accept-Language`` header.

    Raises:
        ValueError: No shipped language matches, and there is no `default`.
    """
    shipped = {name.lower(): name for name in LANGUAGES}
    parts = tag.lower().split(",") if isinstance(tag, str) and len(tag) <= _LONGEST_TAG_LIST else []
    wanted = [(found[1], float(found[2] or 1)) for found in map(_PREFERENCE.fullmatch, parts) if found]
    for name, weight in sorted(wanted, key=lambda pair: -pair[1]):
        name = "en" if name == "*" else name.replace("_", "-")
        while name and name not in shipped:
            name = name.rpartition("-")[0]
        if name and weight:
            return shipped[name]
    if default is None:
        raise ValueError(f"no wording for {tag!r:.60}: choose {' or '.join(LANGUAGES)}, or pass a table")
    return match_language(default)


def wording(language: Language = "en", *, codes: Iterable[str] = ()) -> Mapping[str, str]:
    """The shipped table of message keys and templates for a language tag, such as ``"en"`` or ``"ja-JP"``.

    Wherever a `language` is asked for, a table of your own works too. Keys it lacks are said in English.
    Given such a table, this function checks it and gives it back with English in its gaps. Other calls take
    a table as it is, so it may hold keys of your own.

    Args:
        language: A language tag, or a table to check.
        codes: The codes of your own techniques, which the table may then name and define.

    Raises:
        ValueError: No wording is shipped for the tag, or the table has a misspelt key or a bad template.
    """
    if not isinstance(language, Mapping):
        return _shipped(match_language(language))
    check_table(language, _allowed_fields(), codes)
    # English lends no plural form to a sentence that has been translated.
    gaps = {key: text for key, text in wording().items() if key.partition("#")[0] not in language}
    return MappingProxyType(gaps | {**language})


@cache
def _allowed_fields() -> dict[str, Counter[str]]:
    return allowed_fields(map(_shipped, LANGUAGES))


@cache
def _shipped(language: str) -> Mapping[str, str]:
    return MappingProxyType(json.loads((_LOCALES / f"{language}.json").read_text(encoding="utf-8")))


@cache
def fields_of(key: str) -> tuple[str, ...]:
    """The fields of a shipped template."""
    return tuple(dict.fromkeys(name for _, name, _, _ in Formatter().parse(wording()[key]) if name))


def table_for(language: Language) -> Mapping[str, str]:
    # Every word that is said comes this way, and asking whether something is a Mapping is slow.
    if isinstance(language, str):
        return _shipped(match_language(language))
    return language if isinstance(language, Mapping) else wording(language)


def technique_words(part: str, code: str, name: str, english: str, language: Language) -> str:
    """A technique's ``name``, ``idea`` or ``proof`` in a language, or else the rule's own English."""
    key = f"{part}.{code}"
    words = table_for(language).get(key, english)
    # A plug-in may have a built-in technique's code, and must not be given its words.
    is_plug_in = _shipped("en").get(f"name.{code}", name) != name
    return english if is_plug_in and any(words == _shipped(tag).get(key) for tag in LANGUAGES) else words


def _template(key: str, count: object, table: Mapping[str, str]) -> str | None:
    """The table's template for a key, in the plural form that the count takes, if it has one."""
    if isinstance(count, int):
        for form in PLURAL_FORMS:
            if f"{key}#{form}" in table and _takes_form(count, form, table):
                return table[f"{key}#{form}"]
    return table.get(key)


def _takes_form(count: int, form: str, table: Mapping[str, str]) -> bool:
    pattern = table.get(f"plural.{form}", wording().get(f"plural.{form}"))
    try:
        return pattern is not None and re.fullmatch(pattern, str(abs(count))) is not None
    except re.error as error:
        raise ValueError(f"'plural.{form}' is not a regular expression: {error}") from None


@attrs.frozen
class Message(Stored):
    """Something to say, in no language yet. A key found in no table is its own template.

    Attributes:
        key: Its name in a table of :func:`wording`.
        args: The template's fields, as pairs of name and value: a number, a string, a cell or a message.
            A number called ``n`` chooses among the template's plural forms.
    """

    key: str
    args: tuple[tuple[str, Argument], ...] = ()

    @classmethod
    def of(cls, key: str, /, **args: Argument) -> "Message":
        """A message with its fields given by keyword."""
        return cls(key, tuple(args.items()))

    def render(self, language: Language = "en") -> str:
        """The message in words."""
        return self._in(table_for(language))

    def _in(self, table: Mapping[str, str]) -> str:
        count, fields = None, {}
        for name, value in self.args:
            fields[name], count = _say(value, table), value if name == "n" else count
        template = table.get(self.key) if count is None else _template(self.key, count, table)
        if template is None:
            template = _template(self.key, count, wording()) or self.key
        if not fields:
            return template
        try:
            return template.format_map(fields)
        except (LookupError, AttributeError, TypeError, ValueError) as error:
            if isinstance(error, KeyError) and (vague := f"unnamed.{error.args[0]}") in wording():
                # The message was stored before its template gained this field.
                return Message(self.key, (*self.args, (error.args[0], Message(vague)))).render(table)
            cause = f"the wording of {self.key!r} cannot be filled in ({error!r})"
            raise ValueError(f"{cause}; its fields are {', '.join(fields)}") from None

    def to_dict(self) -> dict[str, Any]:
        """The key and arguments as JSON data."""
        args = {name: _to_json(value) for name, value in self.args} if self.args else {}
        return {"key": self.key, "args": args}


def _say(value: Argument, table: Mapping[str, str]) -> str:
    if isinstance(value, Message):
        return value._in(table)
    if not isinstance(value, tuple):
        return str(value)
    # Sentences are full of cells, so the shipped form takes a short cut.
    if table.get("cell", _PLAIN_CELL) == _PLAIN_CELL:
        return cell_name(value)
    return Message.of("cell", row=value[0] + 1, column=value[1] + 1).render(table)


def _to_json(value: Argument) -> Any:
    return value.to_dict() if isinstance(value, Message) else [*value] if isinstance(value, tuple) else value


def as_message(value: Message | str) -> Message:
    return value if isinstance(value, Message) else Message(value)


def joined(key: str, parts: Iterable[Message]) -> Message:
    """The parts linked by a two-field template, in a balanced tree so that long lists stay shallow."""
    items = list(parts)
    if len(items) == 1:
        return items[0]
    half = len(items) // 2
    return Message.of(key, first=joined(key, items[:half]), second=joined(key, items[half:]))


def listed(items: list[Message]) -> Message:
    if len(items) == 1:
        return items[0]
    return Message.of("list.last", first=joined("list.comma", items[:-1]), second=items[-1])


def counted(what: str, number: int) -> Message:
    return Message.of(f"count.{what}.{min(number, 2)}", n=number)


def name_cells(cells: Iterable[Cell]) -> Message:
    return listed([Message.of("the.cell", cell=cell) for cell in cells])


def name_edges(edges: Iterable[Edge]) -> Message:
    return listed([Message.of("edge", a=a, b=b) for a, b in edges])


def name_runs(edges: Iterable[Edge]) -> Message:
    return name_edges(straight_runs(edges))
