"""The words on pictures, pages and sheets."""

import re

from ..model.message import Argument, Language, Message, wording

# Control characters, lone surrogates and non-characters, which XML forbids and no font draws.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def say(key: str, language: Language, **fields: Argument) -> str:
    return Message.of(f"drawing.{key}", **fields).render(language)


def level_name(level: str, language: Language) -> str:
    return say(f"level.{level}", language) if f"drawing.level.{level}" in wording() else level


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def unbreakable(text: str) -> list[str]:
    """The pieces between which a row may break: words, or Japanese characters with their punctuation."""
    return re.findall(r"(?:[^\s\u2e80-\U0010ffff]{1,24}|\S)[、。）]*\s*", text)
