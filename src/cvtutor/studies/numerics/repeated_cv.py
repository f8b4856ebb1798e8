"""90% intervals for a procedure's score, from the scores `(..., splits)` of repeated K-fold CV.

Both start from Nadeau and Bengio's standard error, and bend the interval to the shape of the
score's own noise. Their constants were chosen in simulation; benchmarks/coverage.py checks them.
"""

import math

import numpy as np
from scipy.special import betaincinv, stdtrit

from cvtutor.batch import Array
from cvtutor.studies.numerics.stats import Z_90

_UNITS_PER_FREEDOM = 5  # a variance of skewed losses is known far less well than a Gaussian one


def standard_error(scores: Array, folds: int) -> Array:
    return np.asarray(
        scores.std(axis=-1, ddof=1) * math.sqrt(1 / scores.shape[-1] + 1 / (folds - 1))
    )


def multiplier(folds: int, units: float) -> float:
    """Student's t. Repeats recut the same rows or groups, so they add little freedom."""
    return float(stdtrit(min(2 * (folds - 1), units / _UNITS_PER_FREEDOM), 0.95))


def loss_interval(
    scores: Array, folds: int, units: float, least_error: float = 0.0
) -> tuple[Array, Array]:
    """For a mean of positive losses, over so many independent rows or groups.

    A sample that lacks the rare large losses has a low mean and a low variance too. So the
    range is taken on a log scale, and reaches further where the scores are skewed or spread wide.
    """
    mean, error = scores.mean(axis=-1), np.maximum(standard_error(scores, folds), least_error)
    offsets = scores - mean[..., None]
    cubed_sd = np.maximum(offsets.std(axis=-1) ** 3, np.finfo(float).tiny)
    skew = np.maximum((offsets**3).mean(axis=-1) / cubed_sd, 0) / math.sqrt(folds)
    t, extra = multiplier(folds, units), skew + 3 * skew**2
    # One unit's variance over its squared mean, which is 2 for the squares of Gaussian errors.
    heaviness = scores.var(axis=-1, ddof=1) / mean**2 * units / folds
    below, above = t + extra, t + 2 * extra + np.clip((heaviness - 2.5) / 3, 0, 0.5)
    return mean * np.exp(-below * error / mean), mean * np.exp(above * error / mean)


def share_interval(
    scores: Array, folds: int, units: float, most_tosses: float
) -> tuple[float, float]:
    """For one score from 0 to 1: Korn and Graubard's, which stays wide when every fold is perfect.

    It is Clopper and Pearson's for as many coin tosses as would give this standard error.
    """
    share, error = float(scores.mean().clip(0, 1)), float(standard_error(scores, folds))
    variance = share * (1 - share)
    tosses = variance / error**2 if 0 < variance < most_tosses * error**2 else most_tosses
    tosses *= (Z_90 / multiplier(folds, units)) ** 2
    heads, tails = share * tosses, (1 - share) * tosses
    low = float(betaincinv(heads, tails + 1, 0.05)) if heads else 0.0
    high = float(betaincinv(heads + 1, tails, 0.95)) if tails else 1.0
    unseen = 1 - 0.1 ** (1 / units)  # a kind of group this common is missed by one sample in ten
    return min(low, share * (1 - unseen)), max(high, share + (1 - share) * unseen)
