"""Pictures of positions and hints, a page that steps through a solve, and sheets to print."""

from .page import html
from .picture import png, svg
from .sheets import Printable, pdf

__all__ = ["Printable", "html", "pdf", "png", "svg"]
