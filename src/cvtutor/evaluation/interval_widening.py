"""Factors that widen a procedure's interval, for variation that the folds cannot show.

Each factor's form has a reason, and its size was chosen by simulation. See docs/coverage.md.
"""

import math

import numpy as np

from cvtutor.batch import Array
from cvtutor.evaluation.interval_limits import SHORT_BLOCKS, CrossValidation

_FOR_A_SCORER = 1.3
_FOR_MANY_CLASSES = 1.25
_FOR_A_GAP_IN_R2 = 1.25
_FOR_MAE = 0.5  # added to the factor where the tails are heavy
# How strongly each metric depends on where a fit puts the boundary between the classes.
_ON_THE_BOUNDARY = {"recall": 1.5, "f1": 1.5, "f1_macro": 0.5, "balanced_accuracy": 0.25}
_LEAST_SEPARATION = 0.25
_UNSEEN_ERROR = 3  # as a multiple of the largest error that was seen
_FOR_TIME, _FOR_PERSISTENCE = 1.2, 0.6


def for_the_fit(run: CrossValidation) -> float:
    """Allow for the fit changing from one data set to another.

    All the folds' fits share most of their rows, so they hide that change. It matters little for
    the loss that the model minimises, which is flat around the best fit. It matters for MAE with
    a few large errors, and most for the recall of a weak classifier.
    """
    metric = run.metric
    if metric.shape == "scorer":
        return _FOR_A_SCORER
    if not run.has_classes:
        return 1 + _FOR_MAE * _heaviness(run) * (metric.name == "mae")
    factor = _FOR_MANY_CLASSES if run.y.max() > 1 and metric.shape == "proportion" else 1.0
    if run.confusion is None:
        return factor
    separation = _separation(run.confusion * run.folds / len(run.splits))
    return factor * math.sqrt(1 + _ON_THE_BOUNDARY.get(metric.name, 0) / separation**2)


def for_a_gap(run: CrossValidation) -> float:
    """Return the factor for the spread of one procedure's scores in a paired test.

    Pairing cancels the large errors that two procedures share. It cancels neither a moving
    boundary between classes, nor the chance in the variance by which R² is divided.
    """
    if run.metric.shape == "r2":
        return _FOR_A_GAP_IN_R2
    return 1.0 if run.confusion is None else for_the_fit(run)


def for_unseen_errors(run: CrossValidation, level: float) -> float:
    """Raise the upper end of a squared error, as if the data held one more extreme row.

    With heavy tails, much of the mean comes from rows too rare to be in most data sets. The data
    sets that lack those rows have both a low error and a narrow interval.
    """
    if run.errors is None or run.metric.name not in ("mse", "rmse", "r2"):
        return 1.0
    errors = np.abs(np.concatenate(run.errors[: run.folds]))
    largest_share = 1 / np.sum((errors / errors.max()) ** 2)
    rows_unseen = math.log(1 - level) / math.log(0.1)  # one at 90%, by the Poisson distribution
    return float(1 + _heaviness(run) * rows_unseen * _UNSEEN_ERROR**2 * largest_share)


def for_time(run: CrossValidation) -> float:
    """Allow for blocks of time that resemble their neighbours, judged from shorter blocks."""
    if run.errors is None:
        return _FOR_TIME + _FOR_PERSISTENCE / 2
    blocks = np.array_split(_standardised(np.concatenate(run.errors)), SHORT_BLOCKS)
    summaries = ([block.mean() for block in blocks], [block.std() for block in blocks])
    series = (_standardised(np.array(each)) for each in summaries)
    persistence = max(float(np.mean(each[1:] * each[:-1])) for each in series)
    return _FOR_TIME + _FOR_PERSISTENCE * max(persistence, 0)


def _heaviness(run: CrossValidation) -> float:
    """Return 0 where the target and the errors look Gaussian, rising to 1 for heavy tails."""
    signs = [abs(np.mean(_standardised(run.y) ** 3))]
    if run.errors is not None:
        errors = _standardised(np.concatenate(run.errors[: run.folds]))
        signs += [abs(np.mean(errors**3)), (np.mean(errors**4) - 3) / 3]
    return float(np.clip(2 * max(signs) - 1, 0, 1))


def _separation(confusion: Array) -> float:
    """Return the smallest d′ of one class against the rest (Green and Swets, 1966)."""
    from scipy.special import ndtri

    hits, true, said = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    hit_rates = (hits + 0.5) / (true + 1)
    false_alarm_rates = (said - hits + 0.5) / (true.sum() - true + 1)
    return max(float((ndtri(hit_rates) - ndtri(false_alarm_rates)).min()), _LEAST_SEPARATION)


def _standardised(values: Array) -> Array:
    offsets = values - values.mean()
    offsets /= np.abs(offsets).max() or 1  # so that no power overflows
    return np.asarray(offsets / (offsets.std() or 1))
