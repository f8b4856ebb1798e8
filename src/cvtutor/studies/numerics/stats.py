"""Figures across replicates, each with its Monte Carlo standard error.

Whatever is undefined for want of data is NaN, without a warning.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array
from cvtutor.studies.result import Estimate

Z_90 = 1.645


UNDEFINED = Estimate(math.nan, math.nan)


class Interval(NamedTuple):
    """One 90% interval for each replicate."""

    centre: Array
    half_width: Array

    @classmethod
    def from_losses(cls, losses: Array) -> "Interval":
        """The usual interval, which treats the losses along the last axis as independent."""
        standard_error = losses.std(axis=-1, ddof=1) / math.sqrt(losses.shape[-1])
        return cls(losses.mean(axis=-1), Z_90 * standard_error)

    @property
    def low(self) -> Array:
        return self.centre - self.half_width

    @property
    def high(self) -> Array:
        return self.centre + self.half_width


def mean(values: Array) -> Estimate:
    """The mean; of booleans, the share that are true."""
    if not len(values):
        return UNDEFINED
    return Estimate(float(values.mean()), _standard_error(values))


def sd(values: Array) -> Estimate:
    return rms(values - mean(values).value)


def rms(values: Array) -> Estimate:
    square = mean(values**2)
    root = math.sqrt(square.value)
    return Estimate(root, square.error / (2 * root) if root else square.error)


def ratio_of_means(above: Array, below: Array) -> Estimate:
    denominator = mean(below).value
    if not denominator > 0:
        return UNDEFINED
    ratio = mean(above).value / denominator
    return Estimate(ratio, _standard_error(above - ratio * below) / denominator)


def corr(first: Array, second: Array) -> Estimate:
    if len(first) < 2 or not (np.ptp(first) > 0 and np.ptp(second) > 0):
        return UNDEFINED
    value = float(np.corrcoef(first, second)[0, 1])
    return _correlation(value, len(first) - 3)


def partial_corr(first: Array, second: Array, held_fixed: Array) -> Estimate:
    with_first, with_second = corr(first, held_fixed).value, corr(second, held_fixed).value
    unexplained = (1 - with_first**2) * (1 - with_second**2)
    if len(first) < 4 or not unexplained > 0:
        return UNDEFINED
    value = (corr(first, second).value - with_first * with_second) / math.sqrt(unexplained)
    return _correlation(value, len(first) - 4)


def targets(err_xy: Array) -> dict[str, Array | float]:
    """The two things that a score might estimate: this fit's error, and the procedure's."""
    return {"err_xy": err_xy, "err": mean(err_xy).value}


def coverage(low: Array, high: Array, target: Array | float) -> Estimate:
    return mean((low <= target) & (target <= high))


def picks_better_fit(cv: Array, err_xy: Array) -> Estimate:
    """How often the lower score has the lower true error, pairing datasets 0-1, 2-3 and so on."""
    firsts, seconds = slice(0, len(cv) - len(cv) % 2, 2), slice(1, None, 2)
    return mean((cv[firsts] < cv[seconds]) == (err_xy[firsts] < err_xy[seconds]))


def wildness(*columns: Array) -> float:
    """The largest ratio of SD to median among columns of errors.

    Above 1, a few nearly singular fits swamp every mean, and standard errors cannot be trusted.
    """
    middle = len(columns[0]) // 2  # `np.median` would import numpy.ma, and slow every short run
    return max(float(each.std() / np.partition(each, middle)[middle]) for each in columns)


def series(estimates: Iterable[Estimate]) -> Estimate:
    listed = list(estimates)
    return Estimate([one.value for one in listed], [one.error for one in listed])


def _standard_error(values: Array) -> float:
    return float(values.std(ddof=1)) / math.sqrt(len(values)) if len(values) > 1 else math.nan


def _correlation(value: float, freedom: int) -> Estimate:
    # Fisher's error for atanh(r), carried back to r.
    return Estimate(value, (1 - value**2) / math.sqrt(freedom) if freedom > 0 else math.nan)
