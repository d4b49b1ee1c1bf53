"""Contradictions that need no technique: a position that breaks the rules of the puzzle outright."""

from ..board.paths import paths
from ..board.position import Board, Facts
from ..board.steps import Clash, Reason, edge_name
from ..model.geometry import bits, lowest
from ..model.message import Message
from ..techniques.loops import left_outside
from ..techniques.patterns.cases import Case, locator, oriented
from ..techniques.patterns.conditions import (
    DOWN,
    HERE,
    LEFT,
    LEFT2,
    RIGHT,
    RIGHT2,
    UP,
    arm_blocked,
    axis_blocked,
    black,
    line,
    shut,
    white,
)  # fmt: skip

LOCAL_CLASHES = (
    Case("clash.white_turns", white(HERE) & line(HERE, RIGHT) & line(HERE, DOWN)),
    Case("clash.white_stops", white(HERE) & line(HERE, LEFT) & shut(HERE, RIGHT)),
    Case("clash.white_shut", white(HERE) & axis_blocked(HERE, RIGHT) & axis_blocked(HERE, DOWN)),
    Case(
        "clash.white_straight",
        white(HERE) & line(LEFT, HERE) & line(HERE, RIGHT) & line(LEFT2, LEFT) & line(RIGHT, RIGHT2),
    ),
    Case("clash.black_straight", black(HERE) & line(LEFT, HERE) & line(HERE, RIGHT)),
    Case("clash.black_short", black(HERE) & line(HERE, RIGHT) & arm_blocked(HERE, RIGHT)),
    Case("clash.black_shut", black(HERE) & arm_blocked(HERE, RIGHT) & arm_blocked(HERE, LEFT)),
    Case("clash.dead_end", line(HERE, RIGHT) & shut(HERE, LEFT) & shut(HERE, UP) & shut(HERE, DOWN)),
)


def closes_early(board: Board) -> bool:
    loop = paths(board).loop
    return bool(loop and board.required & ~board.geometry.touched(loop))


def plain_clashes(board: Board) -> list[Clash]:
    """The contradictions that show, lightest to read first."""
    geometry = board.geometry
    found = [_branch(board, cell) for cell in bits(board.branches)]
    for case, foci in zip(oriented(LOCAL_CLASHES), locator(LOCAL_CLASHES)(board, 0), strict=True):
        if foci:
            found += [Clash(focus, case.reason(board, focus)) for focus in bits(foci)]
    for edge in bits(board.lines & board.crosses)[:1]:
        message = Message.of("clash.both", edge=edge_name(geometry, edge))
        found.append(Clash(geometry.ends(edge)[0], Reason(Facts(0, 1 << edge, 1 << edge), message)))
    if not board.lines | board.open | board.pearls:
        facts = board.why_all_shut(geometry.edges)
        found.append(Clash(geometry.origin, Reason(facts, Message("clash.no_loop"))))
    if not board.branches and closes_early(board):
        found.append(_early_loop(board))
    return sorted(found, key=lambda clash: _weight(board, clash))


def _weight(board: Board, clash: Clash) -> tuple[bool, int]:
    """An edge that is both line and cross comes last: it takes two steps, and shows nothing on the board."""
    facts = clash.reason.facts
    return bool(facts.lines & facts.crosses), board.burden(facts)


def _early_loop(board: Board) -> Clash:
    geometry, loop = board.geometry, paths(board).loop
    outside, facts = left_outside(board, geometry.touched(loop))
    focus = lowest(geometry.touched(loop & ~(board.base.lines if board.base else 0) or loop))
    message = Message.of("clash.loop", cell=geometry.cell(focus), outside=outside)
    return Clash(focus, Reason(facts | Facts(0, loop), message))


def _branch(board: Board, cell: int) -> Clash:
    lines = sum(1 << edge for edge in bits(board.geometry.around(1 << cell) & board.lines)[:3])
    return Clash(cell, Reason(Facts(0, lines), Message.of("clash.branch", cell=board.geometry.cell(cell))))
