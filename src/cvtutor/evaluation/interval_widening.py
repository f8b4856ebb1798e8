"""Factors that widen a procedure's interval, for variation that the folds cannot show.

Each factor's form has a reason, and its size was chosen by simulation. See docs/coverage.md.
"""

import math

import numpy as np

from cvtutor.batch import Array
from cvtutor.evaluation.interval_limits import CrossValidation

_FOR_A_SCORER = 1.3
_FOR_MANY_CLASSES = 1.25
_FOR_A_GAP_IN_R2 = 1.25
_FOR_MAE = 0.5  # added to the factor where the tails are heavy
# How strongly each metric depends on where a fit puts the boundary between the classes.
_ON_THE_BOUNDARY = {"recall": 1.5, "f1": 1.5, "f1_macro": 0.5, "balanced_accuracy": 0.25}
_LEAST_SEPARATION = 0.25
_UNSEEN_ERROR = 3  # as a multiple of the largest error that was seen
_UNSEEN_DISTANCE = 8  # as a multiple of the distance of the most extreme prediction
FOR_TIME = 1.2  # neighbouring blocks of time are not quite independent
_FOR_DRIFT = 0.65
_SHORT_BLOCKS = 20
SQUARED_ERRORS = ("mse", "rmse", "r2")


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


def for_unseen_rows(run: CrossValidation, level: float) -> float:
    """Raise the upper end of a squared error, as if the data held one more extreme row.

    With heavy tails, much of the mean comes from rows too rare to be in most data sets. The data
    sets that lack those rows have both a low error and a narrow interval.

    A row can have an extreme target, or extreme features. If it lies z standard deviations from n
    rows, a line through them adds z²/n times the usual squared error to that row's own. The
    predictions show how far out the rows lie, whatever form the features have.
    """
    if run.errors is None or run.metric.name not in SQUARED_ERRORS:
        return 1.0
    errors = np.concatenate(run.errors[: run.folds])
    predictions = run.y[run.tested] - errors
    largest_share = 1 / np.sum((errors / np.abs(errors).max()) ** 2)
    of_the_target = _heaviness(run) * _UNSEEN_ERROR**2 * largest_share
    distance = _UNSEEN_DISTANCE * np.abs(_standardised(predictions)).max()
    of_the_features = (distance / len(errors)) ** 2
    rows_unseen = math.log(1 - level) / math.log(0.1)  # one at 90%, by the Poisson distribution
    return float(1 + rows_unseen * (of_the_target + of_the_features))


def for_drift(run: CrossValidation) -> float:
    """Return a relative standard error to add to that of forward splits, if the series wanders.

    Where the errors keep one direction through the tested period, all its blocks share one offset.
    Their spread cannot show that another period would have had another offset. So the added error
    grows with the size of the short blocks' mean errors, and with their autocorrelation. For
    classes, the share of the most common class takes the place of the errors.
    """
    if run.errors is not None:
        offsets = np.concatenate(run.errors)
    else:
        is_common = run.y == np.bincount(run.y).argmax()
        offsets = is_common[run.tested] - is_common.mean()
    offsets = offsets / (np.abs(offsets).max() or 1)  # so that no square overflows
    means = np.array([block.mean() for block in np.array_split(offsets, _SHORT_BLOCKS)])
    if not means.any():
        return 0.0
    persistence = max(means[1:] @ means[:-1] / (means @ means), 0)  # about 0, so a bias counts too
    size = math.sqrt(np.mean(means**2) / np.mean(offsets**2))
    return float(_FOR_DRIFT * persistence**2 * size)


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
