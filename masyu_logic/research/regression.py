"""Least squares on the score's own formula. Importing this needs SciPy."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.stats import spearmanr

from .. import Parts
from ..rating import BASE_WORK, SCALE_1_TERMS, chains_by_code

Floats = NDArray[np.float64]

TERMS = ("level", "hardest", "narrow", "effort")
# A weight is presumed to lie within a factor of e of its default, and cannot stray past this power of e.
_FURTHEST = 12
# The noise sets how firmly that presumption holds, and is itself known only from a fit.
_NOISE_ROUNDS = 3
_LEAST_NOISE = 0.01
# A term whose default is nothing starts from this share of its weight on scale 1, so that it can grow.
_IDLE_SHARE = 0.05


def amounts(parts: Parts) -> Mapping[str, int]:
    """What the weights inside the effort term multiply."""
    return {**parts.techniques, "link": sum(parts.chains)}


def _work_form(parts: Parts, keys: list[str]) -> Floats:
    form, chains = np.zeros((len(keys), len(keys))), chains_by_code(parts)
    for code, waves in (parts.waves or {}).items():
        if code not in chains:
            form[keys.index(code), keys.index(code)] = waves
    for code, lengths in chains.items():
        for length in lengths:
            cost = np.array([1 if key == code else length if key == "link" else 0 for key in keys])
            form += np.outer(cost, cost)
    return form


def _centring(solvers: Sequence[str]) -> Callable[[Floats], Floats]:
    """Taking each solver's mean from their values is the same as fitting a term for each."""
    _, whose, counts = np.unique(solvers, return_inverse=True, return_counts=True)
    return lambda values: values - (np.bincount(whose, values) / counts)[whose]


def solver_effects(
    scores: Sequence[float], observed: Sequence[float], solvers: Sequence[str]
) -> dict[str, float]:
    """How far each solver's observations lie above the average solver's, on puzzles of the same score."""
    names, whose, counts = np.unique(solvers, return_inverse=True, return_counts=True)
    known, seen = np.array(scores, float), np.array(observed, float)
    spread = _centring(solvers)(known)
    slope = max(spread @ seen, 0) / (spread @ spread or 1)
    effects = np.bincount(whose, seen - slope * known) / counts
    return dict(zip(names.tolist(), (effects - effects.mean()).tolist(), strict=True))


def fitted(
    puzzles: Sequence[Parts], observed: Sequence[float], solvers: Sequence[str], defaults: Mapping[str, float]
) -> dict[str, float]:
    """The table whose scores, scaled, and shifted for each solver, come nearest the observations."""
    centred = _centring(solvers)
    used = [key for key in defaults if any(amounts(parts).get(key) for parts in puzzles)]
    # A wave's cost is a sum of weights, so its square, and the work, is a quadratic form in them.
    forms = np.array([_work_form(parts, used) for parts in puzzles])
    units = [parts.points(dict.fromkeys(TERMS, 1)) for parts in puzzles]
    linear = np.array([[points[term] for term in TERMS[:-1]] for points in units])
    prior = np.array([defaults[key] or _IDLE_SHARE * SCALE_1_TERMS[key] for key in (*TERMS, *used)], float)
    total, target = prior[: len(TERMS)].sum(), centred(np.array(observed))
    target /= target.std() or 1

    def weights(logs: Floats) -> Floats:
        table: Floats = prior * np.exp(logs)
        # Observations cannot show the scale of the scores, so the four terms keep their default total.
        table[: len(TERMS)] *= total / table[: len(TERMS)].sum()
        return table

    def misses(logs: Floats) -> Floats:
        terms, prices = np.split(weights(logs), [len(TERMS)])
        scores = centred(np.column_stack([linear, np.log1p(forms @ prices @ prices / BASE_WORK)]) @ terms)
        # A higher score must mean harder, so the slope cannot be negative.
        left: Floats = target - scores * max(float(scores @ target), 0) / (scores @ scores or 1)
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
    """Spearman's; 0 if the scores or the observations are all alike."""
    varied = min(len(set(scores)), len(set(observed))) > 1
    return float(spearmanr(scores, observed).statistic) if varied else 0.0
