"""Difficulty along a solve, as a small bar chart for a web page, whose styles colour it."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape

_HEIGHT = 40
# Every chart has the same scale, so that two can be compared. Costlier steps are cut off at the top.
TALLEST = 40
# A short solve does not fill the width, so that its few bars do not look like more.
_FEWEST_BARS = 30


def chart(bars: Sequence[tuple[int, str]], easy: int, label: str) -> str:
    """Each bar is a cost and a level, which is its class. A rule marks the highest `easy` cost."""
    paths = defaultdict[str, str](str)
    for at, (cost, level) in enumerate(bars):
        paths[level] += f"M{at}.5 {_HEIGHT}v-{min(cost, TALLEST)}"
    width = max(len(bars), _FEWEST_BARS)
    return (
        f'<svg class="chart" viewBox="0 0 {width} {_HEIGHT}" preserveAspectRatio="none" role="img">'
        f'<title>{escape(label)}</title><path class="rule" d="M0 {_HEIGHT - easy - 0.5}h{width}"/>'
        + "".join(f'<path class="{level}" d="{path}"/>' for level, path in paths.items())
        + "</svg>"
    )
