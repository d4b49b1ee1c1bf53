"""A walkthrough in a notebook's output cell."""

from html import escape

from ..model.reports import Walkthrough
from .page import html


def walkthrough_html(walkthrough: Walkthrough) -> str:
    """The page in a frame, which keeps its styles and keys apart from the notebook's."""
    height = min(max(260 + 28 * walkthrough.grid.height, 560), 860)
    return (
        f'<iframe title="Masyu walkthrough" sandbox="allow-scripts" srcdoc="{escape(html(walkthrough))}" '
        f'style="width:100%;height:{height}px;border:0"></iframe>'
        f"<p>{len(walkthrough.steps)} steps, {walkthrough.status}</p>"
    )
