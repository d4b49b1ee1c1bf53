"""A hint in one line, for a phone's screen."""

from collections.abc import Iterator, Sequence

from .deduction import Deduction, is_built_in, name_message
from .message import Argument, Language, Message, fields_of, joined, wording

LONGEST_SUMMARY = 200


def summary(steps: Sequence[Deduction], move: Message, language: Language) -> Message:
    """The fullest telling that fits of the last of these steps, any one before it, and the move."""
    said = move
    for ending in (move, Message("summary.marks")):
        for reasons in _tellings(steps, language):
            if len((said := joined("sentences", [*reasons, ending])).render(language)) <= LONGEST_SUMMARY:
                return said
    return Message(said.render(language)[: LONGEST_SUMMARY - 1] + "…")


def _tellings(steps: Sequence[Deduction], language: Language) -> Iterator[list[Message]]:
    key, *rest = steps
    endings = [[last.message] for last in rest] + [
        [Message.of("summary.so", cell=last.focus, gist=gist)] for last in rest if (gist := _gist(last))
    ]
    shorter = [*_shorter(key, language)]
    yield from ([said, *ending] for said in [key.message, *shorter] for ending in endings or [[]])
    yield from ([said] for said in shorter)


def _gist(step: Deduction) -> Message | None:
    key = f"gist.{step.technique}"
    return Message(key) if key in wording() and is_built_in(step) else None


def _shorter(step: Deduction, language: Language) -> Iterator[Message]:
    name, gist = name_message(step, language), _gist(step)
    if gist and (short := f"brief.{step.message.key}") in wording():
        # A brief is the step's own sentence cut short, so unlike a gist it can name cells.
        args = dict(_fields(step.message))
        brief = Message(short, tuple((field, args[field]) for field in fields_of(short)))
        yield Message.of("summary.why", name=name, brief=brief)
    if gist:
        yield Message.of("summary.gist", name=name, cell=step.focus, gist=gist)
    yield Message.of("summary.name", name=name, cell=step.focus)


def _fields(message: Message) -> tuple[tuple[str, Argument], ...]:
    """A message's arguments, after those of the messages inside it, so that its own take precedence."""
    inner = (field for _, value in message.args if isinstance(value, Message) for field in value.args)
    return (*inner, *message.args)
