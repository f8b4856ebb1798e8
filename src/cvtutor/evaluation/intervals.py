"""Intervals for a procedure's average score, from the scores of overlapping splits.

The formulas come first. `procedure_interval` chooses among them, widens the result as
`interval_widening` says, and gives no interval where `interval_limits` finds a reason not to. The
constants were chosen by simulation, and docs/coverage.md has the coverage that they give.

References
----------
Nadeau and Bengio (2003), "Inference for the generalization error", Machine Learning 52.
Korn and Graubard (1998), "Confidence intervals for proportions with small expected number of
positive counts estimated from survey data", Survey Methodology 24.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any

import numpy as np

from cvtutor.batch import Array
from cvtutor.evaluation import interval_limits as limits
from cvtutor.evaluation import interval_widening as widening
from cvtutor.evaluation.interval_limits import CrossValidation, Pooled, Refusal, Shape
from cvtutor.evaluation.levels import LESSON_LEVEL
from cvtutor.evaluation.student import t_quantile

__all__ = [
    "CrossValidation",
    "Interval",
    "Shape",
    "corrected_interval",
    "corrected_standard_error",
    "fold_scores",
    "loss_interval",
    "procedure_interval",
    "proportion_interval",
    "t_quantile",
]

FORWARD_BLOCKS = 5  # long blocks are closer to independent than short ones
_UNITS_PER_DEGREE = 5  # the variance of skewed losses is known far less well than a Gaussian one
_WIDEST_LOSS_RATIO = 100
_CLEAR_DRIFT = 0.1  # as a relative standard error


@dataclass(frozen=True)
class Interval:
    """A procedure's score with its interval, or with the reason why it has none.

    Attributes
    ----------
    estimate : float
        The score of all the held-out predictions together.
    standard_error : float
        The estimate's standard error, or NaN where the splits give none.
    low, high : float
        The ends of the interval, or NaN where it is declined.
    declined, remedy : str
        Why there is no interval, and how to get one. Both are empty if there is an interval.
    next_block : tuple of float, optional
        For forward splits, a range for a loss or R² on the next block of rows.
    caution : str
        For forward splits, whole sentences that explain a wide interval if the series wanders.
    """

    estimate: float
    standard_error: float = math.nan
    low: float = math.nan
    high: float = math.nan
    declined: str = ""
    remedy: str = ""
    next_block: tuple[float, float] | None = None
    caution: str = ""

    def refused(self, refusal: Refusal) -> "Interval":
        """Return the same estimate with no interval."""
        return Interval(
            self.estimate, self.standard_error, declined=refusal.reason, remedy=refusal.remedy
        )


def corrected_standard_error(scores: Sequence[float] | Array, test_share: float) -> Any:
    """Return Nadeau and Bengio's standard error of the mean score of overlapping splits.

    The splits share training rows. So the variance of their mean keeps a term, test rows over
    training rows, that no number of repeats removes.

    Parameters
    ----------
    scores : array-like of shape (..., splits)
        Two or more scores, or differences between two procedures' scores.
    test_share : float
        The share of the rows that a split holds out, which is 1/K for K folds. A share of 0 gives
        the naive standard error, which treats the splits as independent.

    Returns
    -------
    float, or an array of shape (...)

    Examples
    --------
    >>> round(corrected_standard_error([0.8, 0.9, 0.7, 0.8, 0.8], test_share=1 / 5), 4)
    0.0474
    """
    values = np.asarray(scores, float)
    splits = values.shape[-1]
    offsets = values - values.mean(axis=-1, keepdims=True)
    sd = np.hypot.reduce(offsets, axis=-1) / math.sqrt(splits - 1)  # squares could overflow
    error = sd * math.sqrt(1 / splits + test_share / (1 - test_share))
    return error if values.ndim > 1 else float(error)


def corrected_interval(
    scores: Sequence[float] | Array, test_share: float, level: float
) -> tuple[float, float]:
    """Return Nadeau and Bengio's t interval for the mean of two or more scores.

    It suits differences between two procedures, which are about symmetric.

    Examples
    --------
    >>> low, high = corrected_interval([0.02, 0.03, 0.01, 0.02, 0.02], 1 / 5, level=0.9)
    >>> round(low, 4), round(high, 4)
    (0.0099, 0.0301)
    """
    mean = math.fsum(scores) / len(scores)
    half_width = t_quantile(len(scores) - 1, level) * corrected_standard_error(scores, test_share)
    return mean - half_width, mean + half_width


def loss_interval(
    scores: Array, folds: int, units: float, level: float = LESSON_LEVEL, least_error: float = 0.0
) -> tuple[Array, Array]:
    """Return an interval for a mean of positive losses, from repeated K-fold scores.

    A data set that lacks the rare large losses has a low mean and a low variance too. So the
    interval is taken on a log scale, and is longer where the scores are skewed or spread widely.
    `scores` is `(..., splits)`, and `units` is the number of independent rows or groups.
    `least_error` is used where it is larger than the corrected standard error.
    """
    mean = scores.mean(axis=-1)
    error = np.maximum(corrected_standard_error(scores, 1 / folds), least_error)
    offsets = scores - mean[..., None]
    cubed_sd = np.maximum(offsets.std(axis=-1) ** 3, np.finfo(float).tiny)
    skew = np.maximum((offsets**3).mean(axis=-1) / cubed_sd, 0) / math.sqrt(folds)
    t = _critical_value(scores.shape[-1], folds, units, level)
    for_skew = (skew + 3 * skew**2) * _skew_weight(level)
    # One unit's variance over its squared mean, which is 2 for the squares of Gaussian errors.
    heaviness = scores.var(axis=-1, ddof=1) / mean**2 * units / folds
    for_tails = np.clip((heaviness - 2.5) / 3, 0, 0.5) * _skew_weight(level)
    below, above = t + for_skew, t + 2 * for_skew + for_tails
    with np.errstate(over="ignore"):
        return mean * np.exp(-below * error / mean), mean * np.exp(above * error / mean)


def proportion_interval(
    scores: Array,
    folds: int,
    units: float,
    effective_size: float,
    level: float = LESSON_LEVEL,
    factor: float = 1.0,
) -> tuple[float, float]:
    """Return Korn and Graubard's interval for a score from 0 to 1, from repeated K-fold scores.

    It stays wide when every fold is perfect. `effective_size` is the largest binomial sample size
    that the metric can justify, and `units` is the number of independent rows or groups.
    `factor` widens the interval.
    """
    share = float(scores.mean().clip(0, 1))
    error = corrected_standard_error(scores, 1 / folds)
    t = factor * _critical_value(len(scores), folds, units, level)
    low, high = _korn_graubard(share, error, t, effective_size, level)
    unseen = 1 - (1 - level) ** (1 / units)  # a kind of group this common may not be in the data
    return min(low, share * (1 - unseen)), max(high, share + (1 - share) * unseen)


def fold_scores(metric: Pooled, tallies: Array) -> Array:
    """Return a score for each split: the jackknife's pseudo-values within each repeat.

    `tallies` is `(repeats, folds, sums)`. For a mean over equal folds, these are the folds' own
    scores. Unlike those, they exist for the F1 or R² of a small fold. Their mean is the estimate.
    """
    totals = tallies.sum(axis=1, keepdims=True)
    influence = (1 - tallies.shape[1]) * metric.value(totals - tallies)
    estimate = metric.value(totals.sum(axis=0))
    by_repeat = metric.value(totals) - metric.value(totals).mean()
    return np.ravel(estimate + by_repeat + influence - influence.mean(axis=1, keepdims=True))


def procedure_interval(run: CrossValidation, level: float = LESSON_LEVEL) -> Interval:
    """Return a procedure's score with an interval, or with the reason why it has none.

    For K-fold splits, the interval is for the procedure's average score on data sets of the
    training size. For forward splits, it is for the period that was tested.

    Parameters
    ----------
    run : CrossValidation
        The splits, and what was measured on each.
    level : float, default 0.9
        How often the interval should hold the true score.

    Returns
    -------
    Interval
    """
    bare = Interval(float(run.metric.value(run.tallies.sum(axis=0))))
    if refusal := limits.of_design(run):
        return bare.refused(refusal)
    by_repeat = run.tallies.reshape(-1, run.folds, run.tallies.shape[-1])
    scores = fold_scores(run.metric, by_repeat)
    error = corrected_standard_error(scores, 0 if run.forward else 1 / run.folds)
    bare = replace(bare, standard_error=error)
    if refusal := limits.of_data(run, scores):
        return bare.refused(refusal)
    if run.metric.shape != "proportion" and error <= 1e-12 * abs(bare.estimate):
        return bare.refused(limits.NO_SPREAD)
    if run.metric.name in widening.SQUARED_ERRORS and len(run.y) < limits.FEWEST_ROWS_FOR_SQUARES:
        return bare.refused(limits.TOO_FEW_FOR_SQUARES)

    found = _forward(run, bare, level) if run.forward else _k_fold(run, by_repeat, bare, level)
    if run.metric.shape in ("proportion", "scorer"):
        return found
    losses = _as_loss(run.metric.shape, np.array([bare.estimate, found.low, found.high]))
    if not losses.max() < _WIDEST_LOSS_RATIO * losses[0]:
        return bare.refused(limits.HEAVY_TAILS)
    return found


def _k_fold(run: CrossValidation, tallies: Array, bare: Interval, level: float) -> Interval:
    metric, folds, units = run.metric, run.folds, run.effective_units
    total, factor = tallies.sum(axis=1).mean(axis=0), widening.for_the_fit(run)
    if metric.shape == "proportion":
        assert metric.effective_size is not None
        scores, size = fold_scores(metric, tallies), metric.effective_size(total)
        low, high = proportion_interval(scores, folds, units, size, level, factor)
    elif metric.shape == "scorer" and not metric.lower_is_better:
        t = _critical_value(len(run.splits), folds, units, level)
        half_width = factor * t * bare.standard_error
        low, high = bare.estimate - half_width, min(bare.estimate + half_width, 1.0)
    else:
        losses = fold_scores(_AsLoss(metric), tallies)
        error = corrected_standard_error(losses, 1 / folds)
        if metric.shape == "log_loss":  # stratified folds have one mix of classes, unlike new data
            error = max(error, _error_over_rows(total))
        least, most = loss_interval(losses, folds, units, level, factor * error)
        low, high = _as_scores(metric.shape, (least, most * widening.for_unseen_rows(run, level)))
    return replace(bare, low=low, high=high)


def _forward(run: CrossValidation, bare: Interval, level: float) -> Interval:
    """Treat long blocks of time as almost independent, which is the method of batch means."""
    metric = run.metric
    pooled = np.array([part.sum(axis=0) for part in np.array_split(run.tallies, FORWARD_BLOCKS)])
    t, drift = t_quantile(FORWARD_BLOCKS - 1, level), widening.for_drift(run)
    factor = widening.FOR_TIME * widening.for_the_fit(run)
    bare = replace(bare, caution=_wandering(run) if drift > _CLEAR_DRIFT else "")
    if metric.shape == "proportion":
        assert metric.effective_size is not None
        error = corrected_standard_error(fold_scores(metric, pooled[None]), 0)
        error += drift * math.sqrt(bare.estimate * (1 - bare.estimate))
        size = metric.effective_size(pooled.sum(axis=0))
        low, high = _korn_graubard(bare.estimate, error, factor * t, size, level)
        return replace(bare, low=low, high=high)

    loss = _AsLoss(metric)
    with np.errstate(all="ignore"):  # a block without errors has no logarithm, and gives NaN
        error = factor * corrected_standard_error(np.log(loss.value(pooled)), 0)
        reach = np.exp(t * (error + drift * (2 if metric.name in widening.SQUARED_ERRORS else 1)))
        next_block = _next_block(loss.value(run.tallies), level)
    mean = loss.value(pooled.sum(axis=0))
    most = mean * reach * widening.for_unseen_rows(run, level)
    low, high = _as_scores(metric.shape, (mean / reach, most))
    next_scores = _as_scores(metric.shape, next_block) if np.isfinite(next_block).all() else None
    return replace(bare, low=low, high=high, next_block=next_scores)


def _wandering(run: CrossValidation) -> str:
    what = "One class is unusually common" if run.has_classes else "The model errs in one direction"
    return (
        f"{what} for long stretches of time, so another period could score very differently."
        " It may help to give the model recent values of the target as features."
    )


def _next_block(losses: Array, level: float) -> Array:
    """Return a prediction interval for one more block's loss, on a log scale.

    It reaches from the mean of all the blocks and from that of the latest, in case the loss drifts.
    """
    logs, blocks = np.log(losses), len(losses)
    half_width = t_quantile(blocks - 1, level) * logs.std(ddof=1) * math.sqrt(1 + 1 / blocks)
    centres = np.sort([logs.mean(), logs[blocks // 2 :].mean()])
    return np.asarray(np.exp(centres + np.array([-half_width, half_width])))


@dataclass(frozen=True)
class _AsLoss:
    """A metric on the scale where it is a mean of positive losses."""

    metric: limits.Metric

    def value(self, tallies: Array) -> Array:
        return _as_loss(self.metric.shape, self.metric.value(tallies))


def _as_loss(shape: Shape, scores: Array) -> Array:
    return scores**2 if shape == "root" else 1 - scores if shape == "r2" else scores


def _as_scores(shape: Shape, ends: tuple[Array, Array] | Array) -> tuple[float, float]:
    """Undo `_as_loss` for the two ends of an interval."""
    low, high = map(float, ends)
    if shape == "root":
        return math.sqrt(low), math.sqrt(high)
    return (1 - high, 1 - low) if shape == "r2" else (low, high)


def _korn_graubard(
    share: float, error: float, t: float, largest_size: float, level: float
) -> tuple[float, float]:
    """Return Clopper and Pearson's interval at the sample size that has this standard error."""
    from scipy.special import betaincinv, ndtri

    variance, tail = share * (1 - share), (1 - level) / 2
    size = variance / error**2 if 0 < variance < largest_size * error**2 else largest_size
    size *= (ndtri(tail) / t) ** 2
    successes, failures = share * size, (1 - share) * size
    low = float(betaincinv(successes, failures + 1, tail)) if successes else 0.0
    high = float(betaincinv(successes + 1, failures, 1 - tail)) if failures else 1.0
    return low, high


def _critical_value(splits: int, folds: int, units: float, level: float) -> float:
    """Return Student's t. Repeats split the same rows again, so they add few degrees of freedom."""
    repeats = min(splits // folds, 2)
    return t_quantile(min(repeats * (folds - 1), units / _UNITS_PER_DEGREE), level)


def _skew_weight(level: float) -> float:
    """Return how much skew matters at this level, relative to 90%.

    In the Edgeworth expansion of a t statistic, skew moves the quantile z by a multiple of 2z² + 1.
    """
    at_level, at_90 = (2 * NormalDist().inv_cdf(p) ** 2 + 1 for p in ((1 + level) / 2, 0.95))
    return at_level / at_90


def _error_over_rows(total: Array) -> float:
    losses, rows, squares = total
    return math.sqrt(max(0, squares / rows - (losses / rows) ** 2) / rows)
