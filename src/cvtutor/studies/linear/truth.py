"""The true errors of fits that may have no formula for them."""

import math
from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array
from cvtutor.studies.linear.models import TRUTH_ROWS
from cvtutor.studies.linear.regressors import Fits
from cvtutor.studies.simulation.world import COEFFICIENT, EXACT_TRUTH, NOISE_VARIANCE, signal

_CELLS_AT_ONCE = 1_000_000


class Truth(NamedTuple):
    """Averaging some fits' predictions averages their misses, so those are what is kept."""

    misses: Array  # (fits, any); a fit's squares add up to its error beyond the noise
    standard_error: float  # of the first fit's error; 0 when exact

    @classmethod
    def of(cls, fits: Fits, features: int, rng: np.random.Generator) -> "Truth":
        if (lines := fits.lines()) is not None:
            return cls(lines - np.append(np.full(features, COEFFICIENT), 0), 0.0)
        # The noise adds exactly its variance, so only the distance from the signal is sampled.
        step, pieces = _CELLS_AT_ONCE // features, []
        for start in range(0, TRUTH_ROWS, step):
            x = _normal_rows(rng, min(step, TRUTH_ROWS - start), features)
            pieces.append(fits.predict(x) - signal(x))
        misses, root = np.hstack(pieces), math.sqrt(TRUTH_ROWS)
        return cls(misses / root, float((misses[0] ** 2).std(ddof=1)) / root)


def _normal_rows(rng: np.random.Generator, rows: int, features: int) -> Array:
    """By Box and Muller's method, which numpy vectorises: a third of `standard_normal`'s time."""
    radii, angles = rng.random((2, (rows * features + 1) // 2), np.float32)
    radii, angles = np.sqrt(-2 * np.log(1 - radii)), math.tau * angles
    numbers = np.concatenate([radii * np.cos(angles), radii * np.sin(angles)], dtype=np.float64)
    return numbers[: rows * features].reshape(rows, features)


def errors(misses: Array) -> Array:
    return np.asarray(NOISE_VARIANCE + np.vecdot(misses, misses))


def describe(standard_error: float) -> str:
    if not standard_error:
        return EXACT_TRUTH
    return f"measured on {TRUTH_ROWS:,} new rows for each model, with standard error {standard_error:.3f}"
