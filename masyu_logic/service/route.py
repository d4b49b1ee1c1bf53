"""One entry of the table of routes."""

from collections.abc import Callable
from typing import Literal, TypeAlias

import attrs

from .request import Request
from .shapes import Fields, Shape

Work: TypeAlias = Literal["instant", "reading", "search", "deal"]


@attrs.frozen
class Route:
    """One kind of request.

    Attributes:
        path: What follows ``/api/``. In masyu.js, ``game/play`` is the method ``masyu.game.play``.
        job: Makes the answer. Its name is the OpenAPI operation's, and so must be unique.
        summary: What the answer is.
        takes: The request's fields.
        gives: The answer's shape.
        work: Which workers run it. A route that takes `BOUNDS` is a "search", or a "deal" if it is expected
            to be long. Any other is "instant", or "reading" if a large request can take a while.
        get: Whether it also answers GET, with the fields in the query.
    """

    path: str
    job: Callable[[Request], object]
    summary: str
    takes: Fields
    gives: Shape
    work: Work = attrs.field(kw_only=True)
    get: bool = attrs.field(default=False, kw_only=True)

    @work.default
    def _work(self) -> Work:
        return "search" if "time_limit" in self.takes else "instant"
