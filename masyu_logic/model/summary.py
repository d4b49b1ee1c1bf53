"""A hint in one line, for a phone's screen."""

from collections.abc import Iterator

from .deduction import Deduction, technique_name
from .message import Argument, Language, Message, joined, wording

LONGEST_SUMMARY = 200


def summary(key: Deduction, alone: bool, move: Message, language: Language) -> str:
    """The fullest telling of the key step and the move that fits. If `alone`, that step makes the move."""
    text = ""
    for message in _tellings(key, alone, move, language):
        if len(text := message.render(language)) <= LONGEST_SUMMARY:
            return text
    return text[: LONGEST_SUMMARY - 1] + "…"


def _fields(message: Message) -> tuple[tuple[str, Argument], ...]:
    """A message's arguments, after those of the messages inside it, so that its own take precedence."""
    inner = (field for _, value in message.args if isinstance(value, Message) for field in value.args)
    return (*inner, *message.args)


def _tellings(key: Deduction, alone: bool, move: Message, language: Language) -> Iterator[Message]:
    if not alone:
        move = Message.of("summary.then", move=move)
    yield joined("sentences", [key.message, move])
    name, gist = technique_name(key, language), f"gist.{key.technique}"
    # A plug-in may have a built-in technique's code, and must not be given its words.
    has_gist = gist in wording() and wording()[f"name.{key.technique}"] == key.name
    if has_gist and (short := f"brief.{key.message.key}") in wording():
        # A brief is the step's own sentence cut short, so unlike a gist it can name cells.
        yield Message.of("summary.brief", name=name, brief=Message(short, _fields(key.message)), move=move)
    for ending in (move, Message("summary.marks")):
        if has_gist:
            yield Message.of("summary", name=name, cell=key.focus, gist=Message(gist), move=ending)
        yield Message.of("summary.bare", name=name, cell=key.focus, move=ending)
