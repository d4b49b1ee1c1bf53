"""The coach's part of the table of routes."""

from . import coaching
from .fields import BOUNDS, CELL, CODES, EDGE, EDGES, GAME, GRID, HINTING, KNOWN, LANGUAGE, LEVEL, RULES
from .route import Route
from .shapes import INTEGER, NULL, TEXT, either, list_of, one_of, optional, record, required, result, table_of

MARKS_FIELDS = {
    "automatic_crosses": required(EDGES, "The unmarked edges that a cell with two lines shuts."),
    "paths": list_of(result("path")),
    "progress": result("progress"),
}
_SHAPE = one_of(
    ["empty", "end", "horizontal", "vertical", "up_left", "up_right", "down_left", "down_right", "branch"]
)
_TECHNIQUE = {"technique": required(TEXT, "The code of the lesson's technique.", examples=["BB"])}
_TIME_LIMIT = {"time_limit": BOUNDS["time_limit"]}

COACH_ROUTES = (
    Route(
        "coach/why_wrong",
        coaching.why_wrong,
        "A proof that one of the marks is wrong, or null if none is",
        GRID | LANGUAGE | RULES | BOUNDS | {
            "edge": optional(EDGE, None, "The mark to ask about. By default, the quickest to explain."),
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
        record("MarksView", {**MARKS_FIELDS, "shapes": list_of(list_of(_SHAPE))}),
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
