"""Random choices that a seed fixes on every platform and Python version."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """Python promises a stable stream only for `random()`, so everything is built on that."""

    def __init__(self, seed: str) -> None:
        self.fraction = random.Random(seed).random

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
