"""Techniques that follow one path for a few forced moves, and see it close the loop too early."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from ..board.paths import changed_cells, paths
from ..board.position import Board, Facts
from ..board.steps import Reason, Step
from ..model.geometry import bits
from ..model.message import Message, name_cells, name_edges
from ..model.places import straight_runs
from .choices import Assumption, moves
from .following import Attempts, Following, Forced, real_facts
from .history import support
from .loops import left_outside
from .patterns.cases import PatternRule
from .rounds import Pass, Round, propagate
from .runs import merge_runs

_MOST_MOVES, _MOST_MOVES_AT_A_PEARL = 4, 2


class _Closure(NamedTuple):
    """A move, the rounds of forced moves after it, and the position in which they have closed a loop."""

    move: Assumption
    history: list[Round]
    end: Board
    code: str


@cache
def _closures(forcing: tuple[PatternRule, ...]) -> Attempts[Assumption, _Closure]:
    return Attempts(forcing, _near_ends, _follow)


def _near_ends(board: Board) -> Iterable[Assumption]:
    return () if paths(board).loop else moves(board, board.geometry.spread(board.ends, 2))


def _follow(board: Board, move: Assumption, forced: Forced) -> tuple[_Closure | None, int]:
    """Follow the move's path for as long as its ends are forced and stay close together."""
    geometry, history, ends = board.geometry, list[Round](), paths(board).ends
    visited, full, _ = geometry.degrees(move.lines)
    tips = bits(visited ^ full)
    first, last = [ends[tip][0] if tip in ends else tip for tip in (tips[0], tips[-1])]
    if geometry.distance(first, last) > _MOST_MOVES:
        return None, 0
    # The move may also turn a white pearl beside it, which the path then runs into.
    beside = board.white & geometry.widened(visited)

    def along(now: Board) -> Round | None:
        drawn = paths(now)
        own = [end for end in bits(drawn.moved & now.ends) if drawn.ends[end][1] & move.lines]
        if len(history) > _MOST_MOVES or geometry.distance(own[0], own[-1]) > _MOST_MOVES:
            return None
        made, near = forced(now), 1 << own[0] | 1 << own[-1]
        first = made.lines & geometry.around(near) or made.lines & geometry.around(beside)
        # A line through a white pearl, or a black pearl's arm, is one move of two edges.
        lines = made.lines & geometry.around(geometry.touched(first))
        crosses = made.crosses & geometry.around(geometry.widened(near | beside))
        return None if lines & crosses else Round(now, lines, crosses, made.rules)

    end, ending = propagate(board.trying(move.lines, 0), [Pass(along)], None, history, until=_is_over)
    if ending != "stopped":
        return None, changed_cells(end)
    return None if end.branches else _closure(board, move, history, end), 0


def _is_over(board: Board) -> int:
    return board.branches or paths(board).loop


def _closure(board: Board, move: Assumption, history: list[Round], now: Board) -> _Closure | None:
    """The closed loop as one of the three techniques, if it took few enough moves, all along its own path."""
    geometry = board.geometry
    loop = paths(now).loop
    if (now.lines ^ board.lines) & ~loop or not board.required & ~geometry.touched(loop):
        return None
    # A pearl with no way left is a contradiction of its own, and no dead end to walk past.
    if any(geometry.touched(past.crosses) & _boxed_in(past.board) for past in history):
        return None
    count = len(_forced_moves(board, history))
    if not 0 < count <= _MOST_MOVES:
        return None
    if not move.pearl or count > _MOST_MOVES_AT_A_PEARL:
        return _Closure(move, history, now, TwinEnds.code)
    for past in history:
        turned = board.white & ~past.board.visited & geometry.degrees(past.lines)[1]
        if geometry.around(turned) & past.board.crosses & ~board.crosses:
            return _Closure(move, history, now, Horseshoe.code)
    return _Closure(move, history, now, ClosingPearl.code)


def _boxed_in(board: Board) -> int:
    return board.pearls & ~board.geometry.degrees(board.open | board.lines)[1]


def _forced_moves(board: Board, history: list[Round]) -> list[int]:
    """The stretches of line, in the order that they are forced."""
    geometry = board.geometry
    return [past.lines & geometry.around(cells) for past in history for cells in geometry.pieces(past.lines)]


def _in_turn(board: Board, steps: list[Step], loop: int) -> list[Step]:
    """The steps, less repeats and what only those needed.

    A round may take only some of a step's lines, so that a later step makes the others again.
    """
    told, drawn = [], 0
    for step in steps:
        told.append(Round.of(board, step.narrowed(~drawn, -1)))
        drawn |= step.lines
    return support(told, Facts(0, loop))


class _Closing(Following):
    def steps(self, board: Board, wanted: int) -> Iterator[Step]:
        for closure in _closures(self.forcing).results(board):
            move = closure.move
            if closure.code == self.code and (move.else_lines | move.else_crosses) & wanted:
                why = partial(self._reason, board, closure)
                yield Step(self, move.focus, move.else_lines, move.else_crosses, why)

    def _reason(self, board: Board, closure: _Closure) -> Reason:
        geometry, (move, history, end, _) = board.geometry, closure
        loop = paths(end).loop
        outside, witness = left_outside(board, geometry.touched(loop))
        steps = _in_turn(board, support(history, Facts(0, loop)), loop)
        runs = [
            run for lines in _forced_moves(board, history) for run in straight_runs(geometry.edges_in(lines))
        ]
        along = name_edges(runs)
        effect = Message.of("closing.forced", moves=along)
        if sealed := [geometry.cell(step.focus) for step in steps if step.rule.code == "DE"]:
            effect = Message.of(
                f"closing.sealed.{min(len(sealed), 2)}", cells=name_cells(sealed), forced=effect
            )
        message = Message.of(
            self.code,
            suppose=move.said(board, "suppose"),
            effect=effect,
            outside=outside,
            so=move.said(board, "so"),
        )
        facts = real_facts(board, witness | Facts(move.pearl, loop), steps)
        crosses = sum(step.crosses for step in steps if not step.lines)
        forced = merge_runs(geometry, [step.narrowed(loop, -1) for step in steps])
        return Reason(facts, message, supposed=(loop & ~board.lines, crosses), forced=tuple(forced))


class ClosingPearl(_Closing):
    """A pearl does not take a shape that would force its own path shut within two moves.

    With that shape drawn, the path's ends have no choice but to meet. That would close the loop while a pearl
    or a line is still outside it, so the pearl takes its other shape.
    """

    code, name, cost = "CP", "Closing Pearl", 13


class Horseshoe(_Closing):
    """A pearl does not take a shape that would seal the cell inside a horseshoe, whose gap a white pearl
    would then close.

    The sealed cell is a dead end, so the white pearl beside it must run past it. That line joins the two ends
    of the horseshoe while a pearl or a line is still outside.
    """

    code, name, cost = "HS", "Horseshoe", 14


class TwinEnds(_Closing):
    """A path does not take a way after which its two ends would be forced along until they meet.

    Follow just that path, for at most four moves, each of them the only one left. If the ends meet, the loop
    closes while a pearl or a line is still outside it.
    """

    code, name, cost = "TE", "Twin Ends", 14
