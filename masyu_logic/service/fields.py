"""The fields that several requests share, in groups that a route joins with ``|``.

These give the shape and size of a value. The library checks what it means.
"""

import masyu_logic as ml

from .json_schema import (
    BOOLEAN,
    INTEGER,
    NUMBER,
    TEXT,
    Schema,
    either,
    list_of,
    one_of,
    optional,
    record,
    required,
    table_of,
)

DEFAULT_SECONDS = 10.0
MOST_SECONDS = 30.0
LARGEST_BUDGET = 100_000_000
EXAMPLE_ROWS = ["....B", "WW...", "...W.", "..W..", "B..W."]

CELL = list_of(INTEGER, title="Cell", minItems=2, maxItems=2)
EDGE = list_of(CELL, title="Edge", minItems=2, maxItems=2)
EDGES = list_of(EDGE)
CODES = list_of(TEXT, maxItems=100)
LEVEL = one_of(ml.LEVELS)
POSITION = record(
    "Grid",
    {
        "rows": list_of(TEXT),
        "lines": optional(EDGES, [], "The lines drawn."),
        "crosses": optional(EDGES, [], "The edges crossed out."),
    },
)
SAVED_GAME = table_of({}, title="SavedGame", description="A game, to keep and to send with the next request.")

GRID = {
    "grid": required(
        POSITION,
        "The rows (W a white pearl, B a black one, . an empty cell), with the player's lines and crosses.",
        examples=[{"rows": EXAMPLE_ROWS}],
    )
}
WORDING = table_of(TEXT, title="Wording")
LANGUAGE = {
    "language": optional(
        either(TEXT, WORDING),
        "en",
        f"The language of every text: {' or '.join(ml.LANGUAGES)}, or your own table of keys and templates.",
    )
}
RULES = {
    "rules": optional(
        either(TEXT, CODES),
        "standard",
        "Rule sets (standard, classic), codes and enabled plug-ins: a list, or joined by commas.",
    ),
    "without": optional(CODES, [], "The codes of techniques to leave out."),
}
SYMMETRY = {
    "symmetry": optional(
        one_of(ml.SYMMETRIES),
        None,
        "What to keep: pearls that match under a half turn or in a mirror, or only positions that match "
        "under a half turn.",
    )
}
KNOWN = {"known": optional(CODES, None, "The codes of the techniques that the player knows; null for all.")}
GAME = {
    "game": required(SAVED_GAME, "The saved game from the previous answer."),
    "seconds": optional(NUMBER, 0, "Time to add to the clock first.", minimum=0),
} | LANGUAGE


def time_limit(most: float) -> Schema:
    seconds = min(DEFAULT_SECONDS, most)
    return optional(NUMBER, seconds, "The most seconds to search.", exclusiveMinimum=0, maximum=most)


BOUNDS = {
    "time_limit": time_limit(MOST_SECONDS),
    "budget": optional(
        INTEGER, None, "The most work, spent alike on every machine.", minimum=0, maximum=LARGEST_BUDGET
    ),
}
# What the hint route and the game's hint button both take.
HINTING = {
    "lines_only": optional(BOOLEAN, False, "Always draw a line, for apps without crosses."),
    "intended": optional(POSITION, None, "Of several solutions, the one that a free choice should follow."),
    "prefer": optional(
        one_of(("easiest", "likely")),
        "easiest",
        "The easiest move, or the one that a player would most likely find after the last move.",
    ),
} | RULES | BOUNDS  # fmt: skip
