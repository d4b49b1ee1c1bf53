"""The table of routes. The server, its OpenAPI description, and masyu.js with its types all follow from it.

No route keeps anything between requests.
"""

from collections.abc import Callable
from typing import Literal, TypeAlias

import attrs

import masyu_logic as ml

from . import coaching, drafts, games, picture, puzzles
from .fields import (
    BOUNDS,
    CELL,
    CODES,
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
    SYMMETRY,
    WORDING,
)
from .json_schema import (
    BOOLEAN,
    INTEGER,
    NULL,
    NUMBER,
    TEXT,
    Fields,
    Schema,
    either,
    list_of,
    one_of,
    optional,
    record,
    required,
    result,
    table_of,
)
from .request import Request

Work: TypeAlias = Literal["instant", "reading", "long", "search", "deal"]


@attrs.frozen
class Route:
    """One kind of request.

    Attributes:
        path: What follows ``/api/``. In masyu.js, ``game/play`` is the method ``masyu.game.play``.
        job: Makes the answer. Its name is the OpenAPI operation's, and so must be unique.
        summary: What the answer is.
        takes: The request's fields.
        gives: The answer's schema.
        work: Which workers run it. A route that takes `BOUNDS` is a "search", or a "deal" if it is expected
            to be long. Any other is "instant", "reading" if a large request can take a while, or "long" if
            even a small one can take seconds.
        get: Whether it also answers GET, with the fields in the query.
    """

    path: str
    job: Callable[[Request], object]
    summary: str
    takes: Fields
    gives: Schema
    work: Work = attrs.field(kw_only=True)
    get: bool = attrs.field(default=False, kw_only=True)

    @work.default
    def _work(self) -> Work:
        return "search" if "time_limit" in self.takes else "instant"


_MARKS_FIELDS = {
    "automatic_crosses": required(EDGES, "The unmarked edges that a cell with two lines shuts."),
    "paths": list_of(result("path")),
    "progress": result("progress"),
}
_CELL_SHAPE = one_of(
    ["empty", "end", "horizontal", "vertical", "up_left", "up_right", "down_left", "down_right", "branch"]
)
_TECHNIQUE = {"technique": required(TEXT, "The code of the lesson's technique.", examples=["BB"])}
_TIME_LIMIT = {"time_limit": BOUNDS["time_limit"]}
_VIEW_FIELDS = {
    "game": SAVED_GAME,
    "solved": BOOLEAN,
    "won": BOOLEAN,
    "hints_left": either(INTEGER, NULL),
    "can_undo": BOOLEAN,
    "can_redo": BOOLEAN,
    "violations": list_of(result("violation")),
    **_MARKS_FIELDS,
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
        GRID | LANGUAGE | RULES | BOUNDS | SYMMETRY | {
            "mends": optional(INTEGER, 4, "The most mends to offer.", minimum=0, maximum=100),
        },
        result("diagnosis"),
        work="deal",
    ),
    Route(
        "inspect_draft",
        drafts.inspect_draft,
        "What a draft forces so far, how hard that is, and where pearls can come and go",
        GRID | LANGUAGE | RULES | BOUNDS | SYMMETRY | {
            "what_ifs": optional(BOOLEAN, True, "Go on with what-ifs, and rate a finished puzzle."),
            "options": optional(BOOLEAN, True, "Say where a pearl fits, and which pearls are needless."),
        },
        result("draft_report"),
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
        "convert",
        drafts.convert,
        "Write a grid as a link, as text or as a picture. Marks that the format cannot hold are left out",
        GRID | LANGUAGE | {"to": required(TEXT, "A format's name, or svg.", examples=["puzzlink"])},
        record("Converted", {"text": TEXT}),
        work="reading",
    ),
    Route(
        "picture",
        picture.picture,
        "Read the boards in a screenshot or a scan. Needs the pictures extra, and so a server",
        {"data": required(TEXT, "A PNG, JPEG or WebP, in Base64.", examples=[picture.EXAMPLE])} | LANGUAGE,
        list_of(result("picture_reading")),
        work="long",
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
            "edition": optional(INTEGER, 3, "The edition of the catalogue.", minimum=1, maximum=3),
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
        "Each message key's template. A table of your own is checked and filled in",
        LANGUAGE,
        WORDING,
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
    Route("game/note_check", games.note_check, "Record that the player checked for mistakes", GAME, _VIEW),
    Route("game/repair", games.repair, "Remove the wrong marks", GAME | BOUNDS, _VIEW),
    Route("game/show_solution", games.show_solution, "Show a solution", GAME | BOUNDS, _VIEW),
    Route(
        "coach/why_wrong",
        coaching.why_wrong,
        "A proof that one of the marks is wrong, or null if none is",
        GRID | LANGUAGE | RULES | BOUNDS | {
            "edge": optional(EDGE, None, "The mark to ask about. By default, the quickest to explain."),
            "longest": optional(
                INTEGER, None, "The most steps. Beyond them, the mistake has a next_hint.", minimum=1
            ),
            "lines_only": optional(BOOLEAN, False, "Make no crosses, for apps without them."),
        },
        either(result("hint"), result("mistake"), result("unsolvable"), NULL),
    ),
    Route(
        "coach/ask",
        coaching.ask,
        "What is known at an edge, or at each edge of a cell, and why",
        GRID | {
            "place": required(either(EDGE, CELL), "An edge or a cell.", examples=[[0, 4]]),
        } | LANGUAGE | RULES | BOUNDS,
        list_of(result("finding")),
    ),
    Route(
        "coach/hint",
        coaching.tailored_hint,
        "A hint that fits what the player knows, or the next-best one",
        GRID | HINTING | KNOWN | LANGUAGE | {
            "skip": optional(INTEGER, 0, "How many better hints to pass over.", minimum=0),
            "last_move": optional(either(EDGE, CELL), None, "Among equal moves, the nearest is chosen."),
        },
        result("outcome"),
    ),
    Route(
        "coach/marks",
        coaching.describe_marks,
        "A drawing's automatic crosses, paths, progress and cell shapes",
        GRID,
        record("MarksView", {**_MARKS_FIELDS, "shapes": list_of(list_of(_CELL_SHAPE))}),
    ),
    Route("coach/review", coaching.review, "How a game went", GAME | RULES | BOUNDS, result("review")),
    Route(
        "coach/lessons",
        coaching.lessons,
        "The techniques of the course, in teaching order",
        LANGUAGE,
        list_of(result("rule")),
        get=True,
    ),
    Route(
        "coach/lesson",
        coaching.lesson,
        "A technique's definition, worked example, picture and exercises",
        _TECHNIQUE | LANGUAGE,
        result("lesson"),
        work="reading",
    ),
    Route(
        "coach/judge",
        coaching.judge,
        "The verdict on a learner's move in an exercise",
        _TECHNIQUE | GRID | LANGUAGE | _TIME_LIMIT | {
            "lines": optional(EDGES, [], "The lines that they add.", examples=[[[[0, 3], [0, 4]]]]),
            "crosses": optional(EDGES, [], "The crosses that they add."),
        },
        result("feedback"),
    ),
    Route(
        "coach/exercise",
        coaching.fresh_exercise,
        "A new exercise",
        _TECHNIQUE | _TIME_LIMIT | {
            "seed": optional(INTEGER, 0, "The same seed gives the same one.", minimum=0, maximum=2**64 - 1),
        },
        result("grid"),
        work="deal",
    ),
    Route(
        "coach/suggest",
        coaching.suggest,
        "The next lesson and the next puzzle for a player",
        LANGUAGE | {
            "reviews": optional(
                list_of(table_of({})), [], "Their recent reviews. Only id, solved and techniques are read."
            ),
            "known": optional(CODES, [], "Techniques to count as known, such as those of finished lessons."),
        },
        result("suggestion"),
        work="reading",
    ),
    Route(
        "coach/daily",
        coaching.daily,
        "The puzzle for a date and level, which never changes",
        {
            "date": required(TEXT, "The player's own date.", examples=["2027-01-31"]),
            "level": optional(LEVEL, "medium", "The reasoning needed."),
        },
        result("daily"),
        work="reading",
    ),
)  # fmt: skip

ROUTES = {route.path: route for route in _TABLE}
