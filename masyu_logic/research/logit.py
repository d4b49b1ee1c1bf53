"""A conditional logit by Newton's method, one solve in memory at a time. Importing this needs NumPy."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Whole: TypeAlias = NDArray[np.int64]

# The spreads of the normal priors. A technique is presumed to be as its cost suggests, give or take 1. The
# other prior is too wide to matter, unless a term would otherwise have no finite estimate.
_TECHNIQUE_SPREAD, _OTHER_SPREAD = 1.0, 10.0
_MOST_ROUNDS, _CLOSE_ENOUGH = 200, 1e-7


class Block(NamedTuple):
    """The choices of one solve at which an offer was taken. `starts` and `taken` are numbers of rows."""

    puzzle: str
    terms: Floats
    techniques: Whole
    made: NDArray[np.bool_]
    starts: Whole
    taken: Whole

    @classmethod
    def of(
        cls, puzzle: str, rows: Sequence[tuple[list[float], int, bool]], starts: list[int], taken: list[int]
    ) -> "Block":
        terms, techniques, made = zip(*rows, strict=True)
        return cls(puzzle, np.array(terms, float), *map(np.array, (techniques, made, starts, taken)))

    @property
    def sizes(self) -> Whole:
        return np.diff(self.starts, append=len(self.terms))

    def log_chances(self, coefficients: Floats) -> Floats:
        width = self.terms.shape[1]
        appeal = self.terms @ coefficients[:width] + coefficients[width:][self.techniques]
        appeal -= np.repeat(np.maximum.reduceat(appeal, self.starts), self.sizes)
        found: Floats = appeal - np.repeat(np.log(np.add.reduceat(np.exp(appeal), self.starts)), self.sizes)
        return found

    def derivatives(self, coefficients: Floats) -> tuple[float, Floats, Floats]:
        """The log-likelihood, its gradient, and the information matrix."""
        logs, dummies = self.log_chances(coefficients), np.eye(len(coefficients) - self.terms.shape[1])
        design = np.hstack([self.terms, dummies[self.techniques]])
        weighted = design * np.exp(logs)[:, None]
        means = np.add.reduceat(weighted, self.starts)
        gradient = (design[self.taken] - means).sum(axis=0)
        return float(logs[self.taken].sum()), gradient, weighted.T @ design - means.T @ means

    def tested(self, coefficients: Floats) -> tuple[float, int, int]:
        """The log-likelihood, and how often the likeliest offer, or one of the likeliest three, was made."""
        logs = self.log_chances(coefficients)
        order = np.lexsort((-logs, np.repeat(self.starts, self.sizes)))
        ranks = np.arange(len(order)) - np.repeat(self.starts, self.sizes)
        best = np.minimum.reduceat(np.where(self.made[order], ranks, len(order)), self.starts)
        return float(logs[self.taken].sum()), int((best < 1).sum()), int((best < 3).sum())


class Logit:
    def __init__(self, terms: int, techniques: int) -> None:
        self._precision = np.array([_OTHER_SPREAD] * terms + [_TECHNIQUE_SPREAD] * techniques) ** -2

    def _totals(self, blocks: Iterable[Block], coefficients: Floats) -> tuple[float, Floats, Floats]:
        """As for one block, but over all, and with the priors."""
        gradient, information = -self._precision * coefficients, np.diag(self._precision)
        height = float(gradient @ coefficients) / 2
        for block in blocks:
            more, slope, curve = block.derivatives(coefficients)
            height, gradient, information = height + more, gradient + slope, information + curve
        return height, gradient, information

    def fitted(self, blocks: Callable[[], Iterable[Block]], start: Floats | None = None) -> Floats:
        best = np.zeros(len(self._precision)) if start is None else start
        step: Floats = np.zeros(len(best))
        highest = -np.inf
        for _ in range(_MOST_ROUNDS):
            height, gradient, information = self._totals(blocks(), best + step)
            if height < highest:
                step /= 2
            else:
                best, highest, step = (
                    best + step,
                    height,
                    np.linalg.solve(information, gradient).astype(float),
                )
            if abs(gradient @ step) < _CLOSE_ENOUGH:
                break
        return best

    def errors(self, blocks: Callable[[], Iterable[Block]], coefficients: Floats) -> tuple[Floats, Floats]:
        """Standard errors that take the choices as independent, and ones that take only the puzzles so."""
        covariance = np.linalg.inv(self._totals(blocks(), coefficients)[2])
        slopes: dict[str, Floats] = {}
        for block in blocks():
            slopes[block.puzzle] = slopes.get(block.puzzle, 0) + block.derivatives(coefficients)[1]
        pulls = np.array(list(slopes.values())) @ covariance
        clustered = np.square(pulls).sum(axis=0) * len(pulls) / max(len(pulls) - 1, 1)
        return np.sqrt(np.diag(covariance)), np.sqrt(clustered)
