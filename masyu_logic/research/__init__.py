"""A bench for studying how puzzles are solved: traces, replays, models of choice and new techniques."""

from ..engine import Offer
from .ablation import Ablation, ablate
from .candidates import Candidate, Discovery, Example, Recurrence
from .choice_fitting import ChoiceFit, fit_choices
from .choosing import choices
from .discovering import discover
from .fitting import Fit, fit
from .installed import plugins
from .knowing import skills
from .models import ChoiceModel
from .policies import POLICIES
from .questions import Explanation, why
from .replaying import Replay, replay
from .summaries import Stats, stats
from .tables import Table
from .tracing import trace

__all__ = [
    "POLICIES",
    "Ablation",
    "Candidate",
    "ChoiceFit",
    "ChoiceModel",
    "Discovery",
    "Example",
    "Explanation",
    "Fit",
    "Offer",
    "Recurrence",
    "Replay",
    "Stats",
    "Table",
    "ablate",
    "choices",
    "discover",
    "fit",
    "fit_choices",
    "plugins",
    "replay",
    "skills",
    "stats",
    "trace",
    "why",
]
