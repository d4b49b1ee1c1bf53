"""A bench for studying how puzzles are solved: traces, proofs, replays, ablations, fits and statistics."""

from .ablation import Ablation, ablate
from .candidates import Candidate, Discovery, Example, Recurrence
from .discovering import discover
from .fitting import Fit, fit
from .policies import POLICIES, Offer
from .questions import Explanation, why
from .replaying import Replay, replay
from .summaries import Stats, stats
from .tables import Table
from .tracing import trace

__all__ = [
    "POLICIES",
    "Ablation",
    "Candidate",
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
    "discover",
    "fit",
    "replay",
    "stats",
    "trace",
    "why",
]
