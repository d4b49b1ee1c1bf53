"""What a review of a game says."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, Literal

import attrs

from ..game import Press
from ..model.entry import Entry
from ..model.grid import Grid
from ..model.message import Language, Message, listed, name_edges, technique_words
from ..model.outcomes import Hint, Outcome
from ..model.places import Edge, edges_to_json
from ..model.stored import Stored


@attrs.frozen(kw_only=True)
class ReviewedMove(Stored):
    """One mark made or erased. A drag over three edges is three of these.

    Attributes:
        number: Its place in the review, from 1.
        action: ``line``, ``cross`` or ``erase``.
        edge: Where.
        by: The kind of event that made it: ``move``, ``undo``, ``redo``, ``hint`` or ``repair``.
        time: The game's clock then, if that was kept.
        verdict: ``deduced`` if one step gives it; ``leap`` if it is forced but takes more; ``unforced`` if
            solutions differ on it; ``wrong`` if none has it; or ``erased``.
        technique: The code of the hardest step behind it. For a wrong mark, the technique of the easy
            level that rules it out in one step, if there is one.
        cost: That step's cost.
        continues: Whether it only finishes the deduction of the move before.
        aided: Whether a hint or the solution had shown this edge, or it is a cross made between a hint and
            the next line. None if the save cannot tell.
        guess: Whether it was unaided, not wrong, and had no proof short enough to see.
        turn: Its place among the moves as a player counts them, from 1: a whole drag is one. The review's
            words count these. None in a review that an earlier release stored.
        ordered: Whether its own time and its place in the order are known.
    """

    number: int
    action: Literal["line", "cross", "erase"]
    edge: Edge
    by: str
    time: float | None
    verdict: Literal["deduced", "leap", "unforced", "wrong", "erased"]
    technique: str | None = None
    cost: int | None = None
    continues: bool = False
    aided: bool | None = False
    guess: bool = False
    turn: int | None = None
    ordered: bool = False

    def to_dict(self) -> dict[str, Any]:
        """The move as JSON data."""
        return {**attrs.asdict(self, recurse=False), "edge": edges_to_json([self.edge])[0]}


@attrs.frozen
class FirstMistake(Stored):
    """The first wrong mark of a game.

    Attributes:
        move: The number of the move that made it.
        grid: The position just after, to pass to :func:`why_wrong`.
        taken_back: The number of the move that removed it. None if it is still there.
        moves: How many other moves were made while it stood.
        seconds: How long it stood, if the times were kept.
    """

    move: int
    grid: Grid = attrs.field(repr=False)
    taken_back: int | None
    moves: int
    seconds: float | None

    def to_dict(self) -> dict[str, Any]:
        """The mistake as JSON data."""
        return {**attrs.asdict(self, recurse=False), "grid": self.grid.to_dict()}


@attrs.frozen
class HintTaken(Stored):
    """One hint that the player asked for.

    Attributes:
        after_move: How many moves came before it.
        time: The game's clock at the first press.
        press: The last press, which has the technique and how deep the player went.
    """

    after_move: int
    time: float | None
    press: Press

    def to_dict(self) -> dict[str, Any]:
        """The hint as JSON data."""
        press = {**attrs.asdict(self.press, recurse=False), "edges": edges_to_json(self.press.edges)}
        return {"after_move": self.after_move, "time": self.time, **press}


@attrs.frozen
class Pause(Stored):
    """A time in which the player did nothing.

    Attributes:
        after_move: How many moves came before it.
        seconds: How long it lasted.
        grid: The position that they were looking at.
        offered: The techniques of the easy level that gave a line from their right marks, and the hint's.
        hint: What the hint button would have said.
    """

    after_move: int
    seconds: float
    grid: Grid = attrs.field(repr=False)
    offered: tuple[str, ...]
    hint: Outcome = attrs.field(repr=False)

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The pause as JSON data."""
        return {
            "after_move": self.after_move,
            "seconds": self.seconds,
            "grid": self.grid.to_dict(),
            "offered": [*self.offered],
            "hint": self.hint.to_dict(language),
        }


@attrs.frozen
class Skill(Stored):
    """How a player fared with one technique in one game.

    Attributes:
        name: The technique's English name.
        found: The deductions that they made with it unaided.
        hinted: The hints that used it.
        missed: Their wrong marks that it rules out in one step. Only techniques of the easy level count.
    """

    name: str
    found: int = 0
    hinted: int = 0
    missed: int = 0


@attrs.frozen(kw_only=True)
class Review(Stored):
    """How a game went.

    Attributes:
        start: The position before the first move.
        solved: Whether the game ended in a solution.
        solution_shown: Whether the player saw the solution.
        seconds: The game's clock.
        hints_used: How many hints were spent. A version 1 save does not say where.
        moves: Every mark made or erased, those taken back included.
        first_mistake: The first wrong mark, if any.
        hardest: The hardest deduction made unaided, if any.
        hints: Where hints were taken.
        pauses: The three longest pauses, the longest first.
        techniques: The record of each technique that came up, by code, easiest first.
    """

    start: Grid = attrs.field(repr=False)
    solved: bool
    solution_shown: bool
    seconds: float
    hints_used: int
    moves: tuple[ReviewedMove, ...] = attrs.field(repr=False)
    first_mistake: FirstMistake | None
    hardest: ReviewedMove | None
    hints: tuple[HintTaken, ...]
    pauses: tuple[Pause, ...]
    techniques: Mapping[str, Skill] = attrs.field(repr=False, hash=False)

    @property
    def guesses(self) -> tuple[ReviewedMove, ...]:
        """The moves at which a guess began."""
        return tuple(move for move in self.moves if move.guess and not move.continues)

    def tell(self, *, language: Language = "en") -> str:
        """The review in words, one finding a line."""
        return "\n".join(message.render(language) for message in self._messages(language))

    def _name(self, code: str, language: Language) -> str:
        name = self.techniques[code].name if code in self.techniques else code
        return technique_words("name", code, name, name, language)

    def _turn(self, number: int) -> int:
        """How many moves the player had made by this mark."""
        return number and (self.moves[number - 1].turn or number)

    def _messages(self, language: Language) -> Iterator[Message]:
        ending = "shown" if self.solution_shown else "solved" if self.solved else "unfinished"
        marks = Message.of("review.moves", n=self._turn(len(self.moves)))
        played = (
            Message.of("review.timed", moves=marks, time=_duration(self.seconds)) if self.seconds else marks
        )
        yield Message.of(f"review.{ending}", played=played)
        if self.hardest and self.hardest.technique:
            name = self._name(self.hardest.technique, language)
            yield Message.of("review.hardest", name=name, move=self._turn(self.hardest.number))
        yield from self._about_mistakes()
        if guessed := {self._turn(move.number) for move in self.guesses}:
            yield Message.of("review.guesses", n=len(guessed), move=min(guessed))
        if self.hints_used:
            yield Message.of("review.hints", n=self.hints_used)
        if codes := dict.fromkeys(hint.press.technique for hint in self.hints if hint.press.technique):
            names = [Message.of("review.name", name=self._name(code, language)) for code in codes]
            yield Message.of("review.hinted", names=listed(names))
        if self.pauses:
            pause = self.pauses[0]
            yield Message.of(
                "review.pause", time=_duration(pause.seconds), move=self._turn(pause.after_move) + 1
            )
            if isinstance(pause.hint, Hint):
                name = self._name(pause.hint.technique, language)
                yield Message.of("review.on_offer", name=name, cell=pause.hint.focus)

    def _about_mistakes(self) -> Iterator[Message]:
        if not (first := self.first_mistake):
            yield Message("review.flawless")
            return
        move, turn = self.moves[first.move - 1], self._turn(first.move)
        yield Message.of(f"review.mistake.{move.action}", move=turn, edge=name_edges([move.edge]))
        if first.taken_back is None:
            yield Message("review.stands")
        elif (between := self._turn(first.taken_back) - turn - 1) < 1:
            yield Message("review.mended")
        else:
            stood = Message.of("review.moves", n=between)
            if first.seconds:
                stood = Message.of("review.timed", moves=stood, time=_duration(first.seconds))
            yield Message.of("review.stood", stood=stood)

    def to_log(self) -> Entry:
        """The game as a recorded solve, for :func:`masyu_logic.research.replay`."""
        keys = ("action", "edge", "time", "aided", "ordered")
        moves = [{key: row[key] for key in keys} for row in map(ReviewedMove.to_dict, self.moves)]
        for last, move in pairwise(self.moves):
            if move.turn and move.turn == last.turn:
                moves[move.number - 1]["extend"] = True
        return Entry(self.start, {"moves": moves})

    def to_dict(self, language: Language = "en") -> dict[str, Any]:
        """The review as JSON data."""
        return {
            "id": self.start.id,
            "start": self.start.to_dict(),
            "solved": self.solved,
            "solution_shown": self.solution_shown,
            "seconds": self.seconds,
            "hints_used": self.hints_used,
            "moves": [move.to_dict() for move in self.moves],
            "first_mistake": self.first_mistake and self.first_mistake.to_dict(),
            "guesses": [move.number for move in self.guesses],
            "hardest": self.hardest and self.hardest.to_dict(),
            "hints": [hint.to_dict() for hint in self.hints],
            "pauses": [pause.to_dict(language) for pause in self.pauses],
            "techniques": {
                code: {**attrs.asdict(skill), "name": self._name(code, language)}
                for code, skill in self.techniques.items()
            },
            "text": self.tell(language=language),
        }


def _duration(seconds: float) -> Message:
    """Rounded down, as a clock shows it."""
    minutes, rest = divmod(max(1, int(seconds)), 60)
    return (
        Message.of("review.minutes", minutes=minutes, seconds=rest)
        if minutes
        else Message.of("review.seconds", n=rest)
    )
