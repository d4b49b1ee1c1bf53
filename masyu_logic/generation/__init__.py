"""Making puzzles. Internal: use `masyu_logic.generate`."""

from .rng import Rng

__all__ = ["Rng"]
