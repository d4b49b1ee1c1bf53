"""A tutor for apps: why a move is wrong, how a game went, and what to learn next."""

from ..engine import TailoredHint
from ..engine import tailored_hint as hint
from .calendar import Daily, daily
from .course import Feedback, Lesson, lesson, lessons
from .explaining import Finding, WhyWrong, ask, why_wrong
from .history import review
from .marks import Path, Progress, Shape, automatic_crosses, paths, progress, shape
from .reviews import FirstMistake, HintTaken, Pause, Review, ReviewedMove, Skill
from .suggesting import Suggestion, suggest

__all__ = [
    "Daily",
    "Feedback",
    "Finding",
    "FirstMistake",
    "HintTaken",
    "Lesson",
    "Path",
    "Pause",
    "Progress",
    "Review",
    "ReviewedMove",
    "Shape",
    "Skill",
    "Suggestion",
    "TailoredHint",
    "WhyWrong",
    "ask",
    "automatic_crosses",
    "daily",
    "hint",
    "lesson",
    "lessons",
    "paths",
    "progress",
    "review",
    "shape",
    "suggest",
    "why_wrong",
]
