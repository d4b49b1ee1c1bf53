"""A ranking as one web page, for an editor to look through."""

from .page import review_sheet

__all__ = ["review_sheet"]
