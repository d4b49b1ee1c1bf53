"""A tutor for apps: why a move is wrong, how a game went, and what to learn next."""

from ..engine import TailoredHint
from ..engine import tailored_hint as hint
from .calendar import Daily, daily
from .explaining import Finding, WhyWrong, ask, why_wrong
from .marks import Path, Progress, Shape, automatic_crosses, paths, progress, shape
from .reviewing import review
from .reviews import FirstMistake, HintTaken, Pause, Review, ReviewedMove, Skill

__all__ = [
    "Daily",
    "Finding",
    "FirstMistake",
    "HintTaken",
    "Path",
    "Pause",
    "Progress",
    "Review",
    "ReviewedMove",
    "Shape",
    "Skill",
    "TailoredHint",
    "WhyWrong",
    "ask",
    "automatic_crosses",
    "daily",
    "hint",
    "paths",
    "progress",
    "review",
    "shape",
    "why_wrong",
]
