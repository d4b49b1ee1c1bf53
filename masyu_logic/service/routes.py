"""The table of routes. The server, its OpenAPI description, and masyu.js with its types all follow from it.

No route keeps anything between requests.
"""

import masyu_logic as ml

from . import games, puzzles
from .coach_routes import COACH_ROUTES, MARKS_FIELDS
from .fields import (
    BOUNDS,
    CELL,
    EDGE,
    EDGES,
    EXAMPLE_ROWS,
    GAME,
    GRID,
    HINTING,
    KNOWN,
    LANGUAGE,
    LEVEL,
    POSITION,
    RULES,
    SAVED_GAME,
)
from .route import Route, Work
from .shapes import (
    BOOLEAN,
    INTEGER,
    NULL,
    NUMBER,
    TEXT,
    either,
    list_of,
    one_of,
    optional,
    record,
    required,
    result,
    table_of,
)

__all__ = ["ROUTES", "Route", "Work"]

_VIEW_FIELDS = {
    "game": SAVED_GAME,
    "solved": BOOLEAN,
    "won": BOOLEAN,
    "hints_left": either(INTEGER, NULL),
    "can_undo": BOOLEAN,
    "can_redo": BOOLEAN,
    "violations": list_of(result("violation")),
    **MARKS_FIELDS,
}
_VIEW = record("GameView", _VIEW_FIELDS)

_TABLE = (
    Route(
        "hint",
        puzzles.hint,
        "The easiest move that the position forces, or the reason that there is none",
        GRID | HINTING | LANGUAGE | {
            "last_move": optional(either(EDGE, CELL), None, "Among equal moves, the nearest is chosen."),
        },
        result("outcome"),
    ),
    Route(
        "check", puzzles.check, "What a drawing breaks, by the rules alone", GRID | LANGUAGE, result("check")
    ),
    Route(
        "mistakes",
        puzzles.mistakes,
        "The marks to take back, or null if there are none",
        GRID | LANGUAGE | BOUNDS,
        either(result("mistake"), result("unsolvable"), NULL),
    ),
    Route(
        "verify",
        puzzles.verify,
        "Whether the pearls have no solution, one or several",
        GRID | LANGUAGE | BOUNDS,
        result("verdict"),
    ),
    Route(
        "diagnose",
        puzzles.diagnose,
        "Why the pearls have no solution or several, and how to mend them",
        GRID | LANGUAGE | RULES | BOUNDS | {
            "mends": optional(INTEGER, 4, "The most mends to offer.", minimum=0, maximum=100),
        },
        result("diagnosis"),
        work="deal",
    ),
    Route(
        "solve",
        puzzles.solve,
        "The whole solve, step by step",
        GRID | LANGUAGE | RULES | BOUNDS,
        result("walkthrough"),
    ),
    Route(
        "rate",
        puzzles.rate,
        "How hard the puzzle is",
        GRID | RULES | BOUNDS | {
            "weights": optional(table_of(NUMBER), {}, "Weights to replace the scale's.", maxProperties=200),
        },
        result("rating"),
    ),
    Route(
        "parse",
        puzzles.parse,
        "Read a link, an ID or a typed grid",
        {
            "text": required(TEXT, "One puzzle in any supported format.", examples=["\n".join(EXAMPLE_ROWS)]),
            "format": optional(TEXT, None, "The format's name. By default it is recognised."),
            "legend": optional(TEXT, None, "What a typed grid's symbols mean, such as 0=W,1=B,x=."),
            "as_masyu": optional(BOOLEAN, False, "Read a puzzle labelled as a variant as plain Masyu."),
        },
        result("grid"),
        work="reading",
    ),
    Route(
        "generate",
        puzzles.generate,
        "A new puzzle with exactly one solution",
        {
            "width": required(INTEGER, "The number of columns.", examples=[8]),
            "height": required(INTEGER, "The number of rows.", examples=[8]),
            "level": optional(LEVEL, "medium", "The reasoning needed."),
            "seed": optional(
                INTEGER, 0, "The same seed gives the same puzzle.", minimum=0, maximum=2**64 - 1
            ),
            "needs": optional(TEXT, None, "The code of a technique that must be needed."),
            "symmetric": optional(BOOLEAN, False, "Place the pearls symmetrically."),
            "full": optional(BOOLEAN, False, "Make the loop visit every cell."),
            "style": optional(one_of(ml.STYLES), None, "A symmetry, a single colour or a repeated motif."),
            "keep": optional(POSITION, None, "A draft of the same size, whose pearls must stay."),
        } | RULES | BOUNDS,
        result("grid"),
        work="deal",
    ),
    Route(
        "catalogue",
        puzzles.catalogue,
        "Puzzles from the catalogue, easiest first",
        {
            "number": optional(INTEGER, None, "Only the puzzle with this number, from 1."),
            "id": optional(TEXT, None, "Only the puzzle with this ID, from whichever edition has it."),
            "edition": optional(INTEGER, 2, "The edition of the catalogue.", minimum=1, maximum=2),
            "level": optional(LEVEL, None, "Only puzzles of this level."),
            "offset": optional(INTEGER, 0, "How many matches to skip.", minimum=0),
            "limit": optional(INTEGER, 20, "The most matches to return.", minimum=0, maximum=1000),
        },
        record(
            "CataloguePage",
            {
                "total": required(INTEGER, "How many puzzles the catalogue has."),
                "matches": required(INTEGER, "How many of them match."),
                "entries": list_of(result("catalogue_entry")),
            },
        ),
        get=True,
    ),
    Route(
        "techniques",
        puzzles.techniques,
        "The techniques, easiest first",
        LANGUAGE,
        list_of(result("rule")),
        get=True,
    ),
    Route(
        "wording",
        puzzles.wording,
        "Each message key's template, for apps that translate",
        LANGUAGE,
        table_of(TEXT, title="Wording"),
        get=True,
    ),
    Route(
        "game/new",
        games.new_game,
        "Start a game",
        GRID | LANGUAGE | {
            "hint_allowance": optional(either(INTEGER, NULL), 5, "The most hints; null for any number."),
        },
        _VIEW,
    ),
    Route("game/view", games.view_game, "Open a saved game", GAME, _VIEW),
    Route(
        "game/play",
        games.play,
        "Draw, cross out or erase",
        GAME | {
            "lines": optional(EDGES, [], "The edges to draw."),
            "crosses": optional(EDGES, [], "The edges to cross out."),
            "erase": optional(EDGES, [], "The edges to leave undecided."),
            "extend": optional(BOOLEAN, False, "Make this part of the previous move, as in a drag."),
        },
        _VIEW,
    ),
    Route("game/undo", games.undo, "Take back the last move", GAME, _VIEW),
    Route("game/redo", games.redo, "Make the move that was taken back again", GAME, _VIEW),
    Route("game/restart", games.restart, "Start the puzzle afresh", GAME, _VIEW),
    Route(
        "game/hint",
        games.press_hint,
        "Press the hint button: where to look, then the reason, then the move",
        GAME | HINTING | KNOWN | {
            "another": optional(BOOLEAN, False, "Replace the hint in progress with the next-best one."),
        },
        record("HintedGameView", {**_VIEW_FIELDS, "outcome": result("outcome")}),
    ),
    Route(
        "game/follow_hint",
        games.follow_hint,
        "Go on with the latest hint, even after other moves: note that its reason was read, or play it",
        GAME | {
            "lines": optional(EDGES, [], "The hint's lines, to play it."),
            "crosses": optional(EDGES, [], "The hint's crosses, to play it."),
        },
        _VIEW,
    ),
    Route("game/repair", games.repair, "Remove the wrong marks", GAME | BOUNDS, _VIEW),
    Route("game/show_solution", games.show_solution, "Show a solution", GAME | BOUNDS, _VIEW),
)  # fmt: skip

ROUTES = {route.path: route for route in (*_TABLE, *COACH_ROUTES)}
