"""A bench for studying how puzzles are solved: traces, proofs, replays, ablations, fits and statistics."""

from .ablation import Ablation, ablate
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
    "Explanation",
    "Fit",
    "Offer",
    "Replay",
    "Stats",
    "Table",
    "ablate",
    "fit",
    "replay",
    "stats",
    "trace",
    "why",
]
