"""Statistics across a run's data sets, each with its Monte Carlo standard error.

A statistic that has too little data is NaN, and gives no warning.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array
from cvtutor.studies.result import Estimate

Z_90 = 1.645  # the normal quantile for a 90% interval, rounded as it was published
UNDEFINED = Estimate(math.nan, math.nan)


class Interval(NamedTuple):
    """One 90% interval for each data set."""

    centre: Array
    half_width: Array

    @classmethod
    def from_losses(cls, losses: Array) -> "Interval":
        """Return the usual interval, which treats the losses on the last axis as independent."""
        standard_error = losses.std(axis=-1, ddof=1) / math.sqrt(losses.shape[-1])
        return cls(losses.mean(axis=-1), Z_90 * standard_error)

    @property
    def low(self) -> Array:
        return self.centre - self.half_width

    @property
    def high(self) -> Array:
        return self.centre + self.half_width


def mean(values: Array) -> Estimate:
    """Return the mean. For booleans, that is the share that are true."""
    if not len(values):
        return UNDEFINED
    return Estimate(float(values.mean()), _standard_error(values))


def sd(values: Array) -> Estimate:
    """Return the standard deviation, with `ddof=0`."""
    return rms(values - mean(values).value)


def rms(values: Array) -> Estimate:
    """Return the root mean square. Its standard error is from the delta method."""
    square = mean(values**2)
    root = math.sqrt(square.value)
    return Estimate(root, square.error / (2 * root) if root else square.error)


def ratio_of_means(numerators: Array, denominators: Array) -> Estimate:
    """Return the ratio of two means. Its standard error is from the delta method."""
    denominator = mean(denominators).value
    if not denominator > 0:
        return UNDEFINED
    ratio = mean(numerators).value / denominator
    return Estimate(ratio, _standard_error(numerators - ratio * denominators) / denominator)


def corr(first: Array, second: Array) -> Estimate:
    """Return Pearson's correlation."""
    if len(first) < 2 or not (np.ptp(first) > 0 and np.ptp(second) > 0):
        return UNDEFINED
    value = float(np.corrcoef(first, second)[0, 1])
    return _correlation(value, len(first) - 3)


def partial_corr(first: Array, second: Array, held_fixed: Array) -> Estimate:
    """Return the correlation that remains when the linear effect of `held_fixed` is removed."""
    with_first, with_second = corr(first, held_fixed).value, corr(second, held_fixed).value
    unexplained = (1 - with_first**2) * (1 - with_second**2)
    if len(first) < 4 or not unexplained > 0:
        return UNDEFINED
    value = (corr(first, second).value - with_first * with_second) / math.sqrt(unexplained)
    return _correlation(value, len(first) - 4)


def targets(err_xy: Array) -> dict[str, Array | float]:
    """Return what a CV score might estimate: the model's true error, and the procedure's mean."""
    return {"err_xy": err_xy, "err": mean(err_xy).value}


def coverage(low: Array, high: Array, target: Array | float) -> Estimate:
    """Return the share of the intervals that contain their target."""
    return mean((low <= target) & (target <= high))


def picks_better_fit(cv: Array, err_xy: Array) -> Estimate:
    """Return how often the lower CV error belongs to the better of two models.

    Data set 0 is paired with data set 1, 2 with 3, and so on.
    """
    firsts, seconds = slice(0, len(cv) - len(cv) % 2, 2), slice(1, None, 2)
    return mean((cv[firsts] < cv[seconds]) == (err_xy[firsts] < err_xy[seconds]))


def sd_over_median(*columns: Array) -> float:
    """Return the largest ratio of SD to median among some columns of errors.

    Above 1, a few nearly singular fits dominate every mean, and standard errors are unreliable.
    """
    middle = len(columns[0]) // 2  # `np.median` imports numpy.ma, which would slow a short run
    return max(float(each.std() / np.partition(each, middle)[middle]) for each in columns)


def series(estimates: Iterable[Estimate]) -> Estimate:
    """Join several estimates into one that holds lists."""
    listed = list(estimates)
    return Estimate([one.value for one in listed], [one.error for one in listed])


def _standard_error(values: Array) -> float:
    return float(values.std(ddof=1)) / math.sqrt(len(values)) if len(values) > 1 else math.nan


def _correlation(value: float, degrees: int) -> Estimate:
    # Fisher's z = atanh(r) has standard error 1 / sqrt(degrees). This converts that to r's scale.
    return Estimate(value, (1 - value**2) / math.sqrt(degrees) if degrees > 0 else math.nan)
