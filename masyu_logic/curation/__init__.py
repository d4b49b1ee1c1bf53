"""Work on whole collections: rank, verify and dedupe them, or run a function of your own over them."""

from .audits import Audit, audit
from .batches import EntryError, OnError, batch
from .duplicates import dedupe
from .rankings import Ranked, rank, write_ranking
from .spreadsheets import write_sheet

__all__ = [
    "Audit",
    "EntryError",
    "OnError",
    "Ranked",
    "audit",
    "batch",
    "dedupe",
    "rank",
    "write_ranking",
    "write_sheet",
]
