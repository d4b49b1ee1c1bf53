"""The words on pictures, pages and sheets."""

import re

from ..model.message import Language, Message, wording

# Control characters, lone surrogates and non-characters, which XML forbids and no font draws.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def say(key: str, language: Language, **fields: int) -> str:
    return Message.of(f"drawing.{key}", **fields).render(language)


def level_name(level: str, language: Language) -> str:
    return say(f"level.{level}", language) if f"drawing.level.{level}" in wording() else level


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)
