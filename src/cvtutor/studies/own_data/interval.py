"""The procedure's score and its 90% interval, or the reason why none would be honest."""

import math
from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array
from cvtutor.studies.numerics import repeated_cv
from cvtutor.studies.own_data.metric_names import describe
from cvtutor.studies.own_data.metrics import Metric, mean_of
from cvtutor.studies.own_data.splits import Units
from cvtutor.text import counted

REPEATS = 3
FEWEST_UNITS = 10
FEWEST_OF_A_CLASS = 5
FEWEST_A_FOLD_FOR_SCORERS = 30  # they are averaged over folds, and small folds bias many of them
WIDEST_LOSS_RATIO = 100
UNKNOWN_SHAPE = 1.15  # allows for a scorer's skew and bias; average precision needs it
_UNBOUNDED = ("positive_likelihood_ratio", "mutual_info_score")


class Quoted(NamedTuple):
    estimate: float
    error: float = math.nan
    low: float = math.nan
    high: float = math.nan
    declined: str = ""


def quote(name: str, metric: Metric, tallies: Array, units: Units) -> Quoted:
    """From the tallies `(repeats, folds, ...)` of repeated cross-validation."""
    folds, total = tallies.shape[1], tallies.sum(axis=1).mean(axis=0)
    estimate = float(metric.value(total))
    if name == "rmse":
        squared = quote("mse", metric._replace(value=mean_of), tallies, units)
        error = squared.error / (2 * estimate) if estimate else 0.0
        return Quoted(estimate, error, squared.low**0.5, squared.high**0.5, squared.declined)
    scores = fold_scores(metric, tallies)
    bare = Quoted(estimate, float(repeated_cv.standard_error(scores, folds)))
    if reason := _too_little(metric, scores, units, folds):
        return bare._replace(declined=reason)

    if name == "neg_max_error":
        return bare._replace(declined="the largest error grows with the number of rows scored")

    number = units.effective_number
    if metric.tosses:
        low, high = repeated_cv.share_interval(scores, folds, number, metric.tosses(total))
        return bare._replace(low=low, high=high)
    if bare.error <= 1e-12 * abs(estimate):
        return bare._replace(declined="every fold scored the same, which shows nothing of luck")
    if metric.needs == "scorer" and not describe(name).lower_is_better:
        reach = UNKNOWN_SHAPE * repeated_cv.multiplier(folds, number) * bare.error
        ceiling = math.inf if name in _UNBOUNDED else 1.0
        return bare._replace(low=estimate - reach, high=min(estimate + reach, ceiling))

    losses = 1 - scores if name == "r2" else scores
    # Stratified folds all have the same mix of classes, which a new sample would not.
    least = _error_over_rows(total) if name == "log_loss" else 0.0
    low, high = map(float, repeated_cv.loss_interval(losses, folds, number, least))
    if not high < WIDEST_LOSS_RATIO * losses.mean():
        return bare._replace(declined="a few rows' errors outweigh all the others")
    low, high = (1 - high, 1 - low) if name == "r2" else (low, high)
    return bare._replace(low=low, high=high)


def fold_scores(metric: Metric, tallies: Array) -> Array:
    """What each fold adds to its repeat's score, as a score: the jackknife's pseudo-values.

    For a mean over equal folds they are the folds' own scores. Their mean is the estimate.
    """
    totals = tallies.sum(axis=1, keepdims=True)
    pull = (1 - tallies.shape[1]) * metric.value(totals - tallies)
    estimate = metric.value(totals.sum(axis=0))
    drift = metric.value(totals) - metric.value(totals).mean()
    return np.ravel(estimate + drift + pull - pull.mean(axis=1, keepdims=True))


def _too_little(metric: Metric, scores: Array, units: Units, folds: int) -> str:
    what = "rows" if units.number == len(units.of_row) else "independent groups"
    rarest = np.bincount(units.strata)[-1]
    if units.effective_number < FEWEST_UNITS:
        worth = int(units.effective_number)
        uneven = f"{units.number:,} groups of such uneven size are worth"
        count = uneven if worth < units.number else "there are"
        return f"{count} only {counted(worth, what[:-1])}, and it takes {FEWEST_UNITS}"
    if rarest < FEWEST_OF_A_CLASS:
        return f"the rarest class is in only {rarest} {what}, and it takes {FEWEST_OF_A_CLASS}"
    if not np.isfinite(scores).all():
        return "the metric is undefined in some folds"
    if metric.needs == "scorer" and rarest < (needed := FEWEST_A_FOLD_FOR_SCORERS * folds):
        return f"this metric takes {needed:,} {what}{' of each class' * units.strata.any().item()}"
    return ""


def _error_over_rows(total: Array) -> float:
    losses, rows, squares = total
    return math.sqrt(max(0, squares / rows - (losses / rows) ** 2) / rows)
