"""Pictures of positions and hints, a page that steps through a solve, and sheets to print."""

from .page import html
from .picture import png, svg

__all__ = ["html", "png", "svg"]
