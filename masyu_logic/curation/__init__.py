"""Work on whole collections: verify, mend, dedupe and rank them, pick a ramp, and print a book."""

from .audits import Audit, audit
from .batches import EntryError, OnError, batch
from .books import book
from .diagnoses import Change, Diagnosis, Mend
from .draft_reports import DraftReport, inspect_draft
from .duplicates import dedupe
from .examination import diagnose
from .ramps import ramp
from .rankings import Ranked, rank, write_ranking
from .review_sheets import review_sheet
from .spreadsheets import write_sheet

__all__ = [
    "Audit",
    "Change",
    "Diagnosis",
    "DraftReport",
    "EntryError",
    "Mend",
    "OnError",
    "Ranked",
    "audit",
    "batch",
    "book",
    "dedupe",
    "diagnose",
    "inspect_draft",
    "ramp",
    "rank",
    "review_sheet",
    "write_ranking",
    "write_sheet",
]
