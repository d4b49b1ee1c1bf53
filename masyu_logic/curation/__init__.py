"""Work on whole collections: rank, verify, dedupe, and any function of your own."""

from .batches import EntryError, batch

__all__ = ["EntryError", "batch"]
