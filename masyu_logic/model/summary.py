"""A hint in one line, for a phone's screen."""

from collections.abc import Iterator

from .deduction import Deduction, technique_name
from .message import Language, Message, joined, wording

LONGEST_SUMMARY = 200


def summary(key: Deduction, alone: bool, move: Message, language: Language) -> str:
    """The fullest telling of the key step and the move that fits. If `alone`, that step makes the move."""
    text = ""
    for message in _tellings(key, alone, move, language):
        if len(text := message.render(language)) <= LONGEST_SUMMARY:
            return text
    return text[: LONGEST_SUMMARY - 1] + "…"


def _tellings(key: Deduction, alone: bool, move: Message, language: Language) -> Iterator[Message]:
    if not alone:
        move = Message.of("summary.then", move=move)
    yield joined("sentences", [key.message, move])
    name, gist = technique_name(key, language), f"gist.{key.technique}"
    # A plug-in may have a built-in technique's code, and must not be given its words.
    has_gist = gist in wording() and wording()[f"name.{key.technique}"] == key.name
    for ending in (move, Message("summary.marks")):
        if has_gist:
            yield Message.of("summary", name=name, cell=key.focus, gist=Message(gist), move=ending)
        yield Message.of("summary.bare", name=name, cell=key.focus, move=ending)
