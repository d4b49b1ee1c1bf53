"""The name under which release 1.0 pickled a catalogue entry."""

from ..catalogues.entries import CatalogueEntry

__all__ = ["CatalogueEntry"]
