"""Least squares on the score's own formula. Importing this needs SciPy."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.stats import spearmanr

from ..rating import HALF_EFFORT, Parts

Floats = NDArray[np.float64]

TERMS = ("level", "hardest", "narrow", "effort")
# A weight is presumed to lie within a factor of e of its default, and cannot stray past this power of e.
_FURTHEST = 12
# The noise sets how firmly that presumption holds, and is itself known only from a fit.
_NOISE_ROUNDS = 3
_LEAST_NOISE = 0.01


def amounts(parts: Parts) -> Mapping[str, int]:
    """What the weights inside the effort term multiply."""
    return {**parts.techniques, "link": sum(parts.chains)}


def fitted(
    puzzles: Sequence[Parts], observed: Sequence[float], defaults: Mapping[str, float]
) -> dict[str, float]:
    """The table whose scores, shifted and scaled, come nearest the observations."""
    used = [key for key in defaults if any(amounts(parts).get(key) for parts in puzzles)]
    counts = np.array([[amounts(parts).get(key, 0) for key in used] for parts in puzzles], float)
    units = [parts.points(dict.fromkeys(TERMS, 1)) for parts in puzzles]
    linear = np.array([[points[term] for term in TERMS[:-1]] for points in units])
    prior = np.array([defaults[key] for key in (*TERMS, *used)], float)
    total, target = prior[: len(TERMS)].sum(), np.array(observed) - np.mean(observed)
    target /= target.std() or 1

    def weights(logs: Floats) -> Floats:
        table: Floats = prior * np.exp(logs)
        # Observations cannot show the scale of the scores, so the four terms keep their default total.
        table[: len(TERMS)] *= total / table[: len(TERMS)].sum()
        return table

    def misses(logs: Floats) -> Floats:
        terms, prices = np.split(weights(logs), [len(TERMS)])
        effort = counts @ prices
        scores = np.column_stack([linear, effort / (effort + HALF_EFFORT)]) @ terms
        scores -= scores.mean()
        # A higher score must mean harder, so the slope cannot be negative.
        left: Floats = target - scores * max(scores @ target, 0) / (scores @ scores or 1)
        return left

    def penalised(logs: Floats, noise: float) -> Floats:
        return np.concatenate([misses(logs) / noise, logs])

    # The default order may be so wrong that no small change to it helps, so each term also gets a head start.
    starts = [np.zeros(len(prior)), *(4 * np.eye(len(TERMS), len(prior)))]
    logs = min(starts, key=lambda start: float(np.square(penalised(start, 1)).sum()))
    for _ in range(_NOISE_ROUNDS):
        noise = max(float(misses(logs).std()), _LEAST_NOISE)
        logs = least_squares(penalised, logs, bounds=(-_FURTHEST, _FURTHEST), args=(noise,), ftol=1e-6).x
    found = zip((*TERMS, *used), weights(logs), strict=True)
    return {**defaults, **{key: float(f"{value:.4g}") for key, value in found}}


def rank_correlation(scores: Sequence[float], observed: Sequence[float]) -> float:
    """Spearman's; 0 if the scores are all alike."""
    return float(spearmanr(scores, observed).statistic) if len(set(scores)) > 1 else 0.0
