"""Going through a game's history, move by move."""

from collections import Counter
from collections.abc import Iterable
from heapq import nlargest
from typing import Any

import attrs

from .. import DEFAULT_BUDGET, STANDARD, RuleSet, hint
from ..engine import Budget, Follower, Judgement
from ..game import Event, Game
from ..model.geometry import bits
from ..model.grid import Grid, pack, unpack
from ..model.outcomes import Hint
from .reviews import FirstMistake, HintTaken, Pause, Review, ReviewedMove, Skill

# A right mark whose proof has more steps than this, a what-if's included, is taken for a guess.
LONGEST_SEEN_PROOF = 10
_PAUSES = 3
# Enough for all but the catalogue's hardest solves. Hundreds of lucky guesses would take minutes.
_PATIENCE = 60_000
# A game that takes back more marks is slow to go through, and mostly luck, so its patience shrinks in step.
_MANY_TAKEN_BACK = 300


def review(
    game: Game, rules: RuleSet = STANDARD, *, budget: int = DEFAULT_BUDGET, time_limit: float | None = None
) -> Review:
    """Judge every move of a game, finished or not, and say how it went.

    Each move is judged from the right marks before it, so one slip does not spoil the rest.

    Args:
        game: The game. One from a version 1 save has no times, and does not say where hints were taken.
        rules: The techniques that may explain a move.
        budget: The most work to spend on one move. Once the moves beyond the easy level have together taken a
            sixteenth of it, and at least 60,000 units, later ones are leaps with no technique. A game
            that took back over 300 marks gets less in proportion.
        time_limit: The most seconds to take over the whole game.

    Raises:
        ValueError: The puzzle has no solution.
        BudgetExceeded: The time ran out, or the exact solver cannot tell whether a move is wrong.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, not {type(game).__name__}; Game.from_dict reads a saved one")
    start = game.start
    reviewer = _Reviewer(game, start, rules, Budget(budget, time_limit))
    for drag in _drags(_meant(game.history)):
        reviewer.follow_drag(drag)
    moves, pauses = tuple(reviewer.moves), reviewer.longest_pauses()
    return Review(
        start=start,
        solved=game.solved,
        solution_shown=game.solution_shown,
        seconds=game.elapsed,
        hints_used=game.hints_used,
        moves=moves,
        first_mistake=reviewer.first_mistake(game.elapsed),
        hardest=max(reviewer.found, key=lambda move: move.cost or 0, default=None),
        hints=tuple(reviewer.hints),
        pauses=pauses,
        techniques=reviewer.skills(pauses),
    )


def _meant(history: Iterable[Event]) -> list[Event]:
    """Without pauses, and without what a drag took back at once: an overshoot is no mistake."""
    events, drag = list[Event](), 0
    for event in history:
        if event.kind == "pause":
            continue
        if not event.extend:
            drag = len(events)
        if len(events) > drag and (events[-1].added, events[-1].removed) == (event.removed, event.added):
            events.pop()
        else:
            events.append(attrs.evolve(event, extend=len(events) > drag))
    return events


def _drags(events: list[Event]) -> list[list[Event]]:
    """The events, with those of one drag kept together for as long as it only draws lines."""
    drags: list[list[Event]] = []
    for event in events:
        if not (event.extend and drags and _only_draws(event) and _only_draws(drags[-1][-1])):
            drags.append([])
        drags[-1].append(event)
    return drags


def _only_draws(event: Event) -> bool:
    return event.kind == "move" and not (event.added.crosses or event.removed.lines or event.removed.crosses)


def _said(judged: Judgement) -> dict[str, Any]:
    unproved = judged.verdict == "unforced" or (
        judged.verdict == "leap" and not (judged.technique or judged.hurried)
    )
    guess = unproved or judged.steps + judged.chain > LONGEST_SEEN_PROOF
    said = {name: getattr(judged, name) for name in ("verdict", "technique", "cost", "continues")}
    return said | {"guess": guess}


class _Reviewer:
    def __init__(self, game: Game, start: Grid, rules: RuleSet, budget: Budget) -> None:
        self._rules, self._budget = rules, budget
        taken_back = sum(len(event.removed.lines + event.removed.crosses) for event in game.history)
        patience = max(_PATIENCE, budget.left // 16) / max(1, taken_back / _MANY_TAKEN_BACK)
        self._follower = Follower(start, rules, budget, patience=patience)
        self._position = pack(start)
        self._geometry = self._position.geometry
        self.moves: list[ReviewedMove] = []
        self.found: list[ReviewedMove] = []
        self.hints: list[HintTaken] = []
        self._pauses: list[tuple[float, int, Grid]] = []
        self._first_wrong: tuple[ReviewedMove, Grid] | None = None
        self._before: Event | None = None
        self._turn, self._turn_is_open = 0, False
        # A start with marks may be where a long history was cut, so its first pause is unknown.
        self._clock = None if start.lines or start.crosses else 0.0
        self._judged: set[tuple[int, bool]] = set()
        self._missed = Counter[str]()
        presses = [event.press for event in game.history if event.press]
        self._unplaced_help = game.hints_used > sum(press.outcome != "mistake" for press in presses)
        seen_earlier = game.solution_shown and all(event.kind != "solution" for event in game.history)
        self._shown = self._geometry.edges if seen_earlier else 0
        # The edges of the latest hint, until the player marks one of them or draws a line elsewhere.
        self._pending = 0

    def follow_drag(self, drag: list[Event]) -> None:
        """A drag may start at the far end of a deduction, so its lines are judged as one stroke."""
        lines = self._geometry.edge_mask(edge for event in drag for edge in event.added.lines)
        known = {one.edge: one for one in self._follower.mark(bits(lines), True)} if len(drag) > 1 else {}
        for event in drag:
            self._follow(event, known)

    def _follow(self, event: Event, known: dict[int, Judgement]) -> None:
        self._budget.spend(0)  # only to look at the clock
        self._note_pause(event)
        self._note_hint(event)
        self._turn_is_open &= event.extend
        self._before, mask, old = event, self._geometry.edge_mask, self._position
        removed = mask(event.removed.lines + event.removed.crosses)
        lines, crosses = mask(event.added.lines), mask(event.added.crosses)
        self._position = old._replace(
            lines=old.lines & ~removed | lines, crosses=old.crosses & ~removed | crosses
        )
        self._follower.erase(bits(removed))
        if event.kind == "solution":
            self._shown = self._geometry.edges
            self._follower = Follower(
                unpack(self._position), self._rules, self._budget, patience=self._follower.patience
            )
            return
        for edge in bits(removed & ~lines & ~crosses):
            self._add(event, edge, "erase", {"verdict": "erased"})
        for edges, is_line in ((lines, True), (crosses, False)):
            for judged in (
                map(known.__getitem__, bits(edges)) if known else self._follower.mark(bits(edges), is_line)
            ):
                self._add(event, judged.edge, "line" if is_line else "cross", _said(judged))
        if lines or crosses & self._pending:
            self._pending = 0

    def _note_pause(self, event: Event) -> None:
        reading_a_hint = self._before and self._before.press and self._before.press.depth < 3
        if (
            event.time is not None
            and self._clock is not None
            and event.time > self._clock
            and not reading_a_hint
        ):
            self._pauses.append((round(event.time - self._clock, 3), len(self.moves), unpack(self._position)))
        self._clock = event.time

    def _note_hint(self, event: Event) -> None:
        if not (press := event.press):
            return
        self._shown |= (edges := self._geometry.edge_mask(press.edges))
        self._pending = edges if press.outcome == "hint" else 0
        # A later press belongs to the hint that it goes on with, though moves may have come between.
        if press.depth > (1 if press.outcome == "hint" else 2):
            for index, taken in reversed(list(enumerate(self.hints))):
                if attrs.evolve(taken.press, depth=press.depth) == press:
                    self.hints[index] = attrs.evolve(taken, press=press)
                    return
        self.hints.append(HintTaken(len(self.moves), event.time, press))

    def _add(self, event: Event, edge: int, action: Any, said: dict[str, Any]) -> None:
        # A lines-only hint explains the crosses that lead to its line, but a save keeps only the line.
        if action == "cross" and self._pending:
            self._shown |= 1 << edge
        aided: bool | None = bool(self._shown >> edge & 1)
        if not aided and event.time is None and self._unplaced_help:
            aided = None
        is_new = action != "erase" and (edge, action == "line") not in self._judged
        said = {**said, "guess": is_new and not aided and said.get("guess", False)}
        self._turn += not self._turn_is_open
        self._turn_is_open = True
        move = ReviewedMove(
            number=len(self.moves) + 1, turn=self._turn, action=action, edge=self._geometry.edge(edge),
            by=event.kind, time=event.time, aided=aided, ordered=event.ordered, **said,
        )  # fmt: skip
        self.moves.append(move)
        if move.verdict == "wrong" and not self._first_wrong:
            self._first_wrong = move, unpack(self._position)
        # A mark made again, as by redo, shows nothing new about the player.
        if is_new:
            self._judged.add((edge, action == "line"))
            if move.technique and move.verdict == "wrong":
                self._missed[move.technique] += 1
            elif move.technique and move.verdict == "deduced" and aided is False:
                self.found += [] if move.continues or move.guess else [move]

    def first_mistake(self, now: float) -> FirstMistake | None:
        if not self._first_wrong:
            return None
        wrong, grid = self._first_wrong
        later = self.moves[wrong.number :]
        mend = next((move for move in later if move.edge == wrong.edge), None)
        end = mend.time if mend else now
        seconds = None if wrong.time is None or end is None else round(max(0, end - wrong.time), 3)
        stood = mend.number - wrong.number - 1 if mend else len(later)
        return FirstMistake(wrong.number, grid, mend.number if mend else None, stood, seconds)

    def longest_pauses(self) -> tuple[Pause, ...]:
        pauses, rules = [], self._rules
        for seconds, after_move, grid in nlargest(_PAUSES, self._pauses, key=lambda pause: pause[0]):
            codes = Follower(grid, rules, self._budget).easy_lines()
            last = self.moves[after_move - 1].edge if after_move else None
            limits: dict[str, Any] = {"budget": self._budget.left, "time_limit": self._budget.seconds_left}
            outcome = hint(grid, rules, lines_only=True, last_move=last, **limits)
            codes |= {outcome.technique} if isinstance(outcome, Hint) else set()
            pauses.append(
                Pause(after_move, seconds, grid, tuple(c for c in rules.codes if c in codes), outcome)
            )
        return tuple(pauses)

    def skills(self, pauses: tuple[Pause, ...]) -> dict[str, Skill]:
        found = Counter(move.technique for move in self.found)
        hinted = Counter(taken.press.technique for taken in self.hints)
        met = {*hinted, *(move.technique for move in self.moves)}
        met |= {pause.hint.technique for pause in pauses if isinstance(pause.hint, Hint)}
        return {
            rule.code: Skill(rule.name, found[rule.code], hinted[rule.code], self._missed[rule.code])
            for rule in self._rules
            if rule.code in met
        }
