"""The technique that finds what all the options of one choice have in common."""

from collections.abc import Iterator
from functools import cache, partial, reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from ..board.memory import Note
from ..board.position import Board, Facts
from ..board.steps import Reason, Step, edge_name
from ..model.geometry import bits, lowest
from ..model.message import Message, joined
from .choices import Assumption, end_choices, pearl_choices
from .following import Attempts, Following, Forced, real_facts
from .history import support
from .patterns.cases import PatternRule
from .rounds import Round


class _Case(NamedTuple):
    """One option, what it forces at a glance, and the position then."""

    option: Assumption
    made: Round
    end: Board


class EitherWay(Following):
    """If every shape that a pearl has left, or every way that an end has left, makes the same mark, then that
    mark is made.

    One of the options must be taken. Each is followed for at most one forced move, and they all agree.
    """

    code, name, cost = "EW", "Either Way", 19

    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        for cases, lines, crosses in _agreements(self.forcing).results(board):
            for edge in bits((lines | crosses) & wanted):
                bit, is_line = 1 << edge, bool(lines >> edge & 1)
                if all(len(_proof(case, edge, is_line)[1]) <= 1 for case in cases):
                    wanted ^= bit
                    why = partial(_reason, board, cases, edge, is_line)
                    yield Step(self, cases[0].option.focus, bit & lines, bit & crosses, why)


_Choice: TypeAlias = tuple[Assumption, ...]
_Agreement: TypeAlias = tuple[list[_Case], int, int]


@cache
def _agreements(forcing: tuple[PatternRule, ...]) -> Attempts[_Choice, _Agreement]:
    return Attempts(forcing, _choices, partial(_agreed, Note[int]()))


def _choices(board: Board) -> list[_Choice]:
    return [*pearl_choices(board, board.geometry.cells), *end_choices(board, board.geometry.cells)]


def _agreed(note: Note[int], board: Board, options: _Choice, forced: Forced) -> tuple[_Agreement | None, int]:
    """The cases, with the lines and crosses that all of them have. Each set of forcing rules has a `note`."""
    # What is forced anyway is no conclusion of a choice.
    if (unforced := board.memory.get(note)) is None:
        due = forced(board)
        unforced = board.memory.put(note, board.supposing(due.lines, due.crosses, board).open)
    lines = crosses = unforced
    cases, changed = [], 0
    for option in options:
        made = forced(board.supposing(option.lines, 0, board))
        end = made.board.supposing(made.lines, made.crosses, board)
        lines, crosses = lines & end.lines, crosses & ~(end.open | end.lines)
        # The marks that are due anyway are left out, as they are watched apart from the attempt.
        changed |= board.open ^ made.board.open | unforced & ~end.open
        if not lines | crosses:
            return None, board.geometry.touched(changed)
        cases.append(_Case(option, made, end))
    return (cases, lines, crosses), 0


def _proof(case: _Case, edge: int, is_line: bool) -> tuple[Facts, list[Step]]:
    start = case.made.board
    facts = Facts(0, 1 << edge) if is_line else (case.end if start.open >> edge & 1 else start).why_shut(edge)
    return facts, support([case.made], facts)


def _reason(board: Board, cases: list[_Case], edge: int, is_line: bool) -> Reason:
    geometry, first = board.geometry, cases[0].option
    facts, told, supposed, forced = Facts(first.pearl), [], list[int](), list[Step]()
    if not first.pearl:
        ways = geometry.around(1 << first.focus)
        facts = Facts(0, ways & board.lines) | board.why_all_shut(ways & board.shut)
    for case in cases:
        needed, steps = _proof(case, edge, is_line)
        facts |= real_facts(board, needed, steps)
        supposed.append(case.option.lines | sum(step.lines for step in steps))
        forced += steps
        told.append(case.option.said(board, "EW.if", then=_effect(board, needed, steps, edge, is_line)))
    message = Message.of(
        "EW.line" if is_line else "EW.cross", cases=joined("sentences", told), edge=edge_name(geometry, edge)
    )
    working = reduce(or_, supposed) & ~(1 << edge), 0
    return Reason(facts, message, supposed=working, cases=tuple(supposed), forced=tuple(forced))


def _effect(board: Board, needed: Facts, steps: list[Step], edge: int, is_line: bool) -> Message:
    """How one option decides the edge: by itself, by filling a cell, or through one forced move."""
    geometry = board.geometry
    if is_line or needed.crosses:
        effect = Message.of("EW.draws" if is_line else "EW.crosses", edge=edge_name(geometry, edge))
    else:
        effect = Message.of("EW.fills", cell=geometry.cell(lowest(geometry.degrees(needed.lines)[1])))
    if not steps:
        return Message.of("EW.itself", effect=effect)
    name, cell = Message(f"name.{steps[0].rule.code}"), geometry.cell(steps[0].focus)
    return Message.of("EW.through", name=name, cell=cell, effect=effect)
