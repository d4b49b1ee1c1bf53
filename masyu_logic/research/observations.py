"""A solving time or a grade, read from an entry's metadata."""

import math
import re
from typing import Any, NamedTuple

from .. import LEVELS
from ..model.entry import Entry

_USUAL_COLUMNS = {"seconds": True, "time": True, "grade": False}
# Ours, then what jsPsych's manual, Prolific, Mechanical Turk, JATOS and Cognition call a participant.
_SOLVER_COLUMNS = (
    "participant", "solver", "participant_id", "subject", "subject_id", "prolific_pid", "worker_id", "run_id",
)  # fmt: skip
# Three digits after a comma could be thousands.
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]{1,2}")
_CLOCK = re.compile(r"(?:([0-9]{1,4}):)?([0-9]{1,4}):([0-5][0-9](?:\.[0-9]+)?)")


class Measure(NamedTuple):
    column: str
    is_time: bool

    @classmethod
    def of(cls, first: Entry, times: str | None, grades: str | None) -> "Measure":
        """The column asked for, or else the usual one that the first entry has."""
        if times is not None:
            return cls(times, True)
        if grades is not None:
            return cls(grades, False)
        present = {key.lower(): key for key in first.metadata}
        for name, is_time in _USUAL_COLUMNS.items():
            if name in present:
                return cls(present[name], is_time)
        raise ValueError(
            f"name the column of times or of grades: none is called {', '.join(_USUAL_COLUMNS)}, "
            f"and the first entry has {', '.join(first.metadata) or 'no metadata'}"
        )

    def read(self, entry: Entry) -> float:
        written = entry.metadata.get(column_of(entry, self.column) or self.column)
        if written is None or written == "":
            raise ValueError(f"it has no {self.column!r}")
        value = self._number(written)
        if not abs(value) < 1e15 or (self.is_time and value <= 0):
            wanted = "seconds above 0, or m:ss" if self.is_time else f"a number or one of {', '.join(LEVELS)}"
            raise ValueError(f"its {self.column!r} must be {wanted}, not {written!r:.40}")
        return value

    def scaled(self, value: float) -> float:
        """Times differ by ratios more than by amounts, so it is their logarithms that are fitted."""
        return math.log(value) if self.is_time else value

    def _number(self, written: Any) -> float:
        text = str(written).strip().lower()
        if self.is_time and (clock := _CLOCK.fullmatch(text)):
            hours, minutes, seconds = (float(part or 0) for part in clock.groups())
            return 3600 * hours + 60 * minutes + seconds
        if not self.is_time and text in LEVELS:
            return 1 + LEVELS.index(text)
        try:
            return float(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text)
        except ValueError:
            return math.nan


def solver_of(entry: Entry, column: str | None) -> str:
    """With no column, all the observations are one solver's."""
    name = "" if column is None else entry.metadata.get(column_of(entry, column) or column)
    if column is not None and name in (None, ""):
        keys = ", ".join(key for key, value in entry.metadata.items() if value not in (None, ""))
        raise ValueError(f"it has no {column!r}" + (f", only {keys:.300}" if keys else ""))
    return str(name)


def column_of(entry: Entry, name: str) -> str | None:
    """The key with this name, or else one that differs only in case, spaces, hyphens and underscores."""
    if name in entry.metadata:
        return name
    return next((key for key in entry.metadata if _bare(key) == _bare(name)), None)


def _bare(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def solver_column(entry: Entry) -> str | None:
    """The first of the usual columns for a solver's name that the entry has."""
    return next(filter(None, (column_of(entry, name) for name in _SOLVER_COLUMNS)), None)
