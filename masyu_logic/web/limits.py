"""What a request may cost, and how many may run or wait."""

from typing import Any

import attrs


def _between(least: float, most: float, kind: Any = int) -> Any:
    def check(_: object, field: "attrs.Attribute[Any]", value: Any) -> None:
        if not isinstance(value, kind) or not least <= value <= most:
            noun = "a whole number" if kind is int else "a number of seconds"
            raise ValueError(f"the {field.name} limit is {noun} from {least} to {most}, not {value!r}")

    return check


@attrs.frozen(kw_only=True)
class Limits:
    """The limits of a service.

    Attributes:
        workers: The most worker processes. A quarter take moves, half take easy searches, and a quarter
            take hard ones. They start as they are needed.
        queue: The most requests that may wait for each of those three kinds. Others get 503 at once.
        wait: The most seconds that a request waits for a worker before it gets 503.
        time: The largest ``time_limit`` that a request may ask, in seconds.
        body: The largest request, in bytes.
    """

    workers: int = attrs.field(default=8, validator=_between(3, 1024))
    queue: int = attrs.field(default=128, validator=_between(0, 100_000))
    wait: float = attrs.field(default=60.0, validator=_between(0.01, 3600, int | float))
    time: float = attrs.field(default=30.0, validator=_between(0.01, 3600, int | float))
    body: int = attrs.field(default=2 << 20, validator=_between(1000, 1 << 30))
