"""Metrics as tallies that add up over folds.

A fold of five rows has no usable F1 or R² of its own, and the mean of folds' RMSEs is too low. So
each fold gives only sums, and a metric is worked out from the total of any set of folds.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from cvtutor.batch import Array

Output = Literal["values", "labels", "ranks", "probabilities", "scorer"]
Tally = Callable[[Array, Array], Array]


class Metric(NamedTuple):
    needs: Output  # for classes, each is a table with a column for each class
    tally: Tally  # of true values and predictions
    value: Callable[[Array], Array]  # of tallies along the last axis
    # For a score from 0 to 1: the most coin tosses that these tallies can be as precise as.
    tosses: Callable[[Array], float] | None = None


def metric_named(name: str, classes: int, positive: int = 1, centre: float = 0) -> Metric:
    """Of two classes, F1 and its kin judge the `positive` one; of more, each in turn.

    `centre` is a typical target, from which R² measures so that large targets lose no digits.
    """
    every = np.arange(classes)
    judged = np.array([positive]) if classes == 2 else every
    match name:
        case "accuracy":
            return Metric("labels", _hits, mean_of, lambda total: float(total[1]))
        case "balanced_accuracy":
            return _by_class(every, predicted=0.0)
        case "recall":
            return _by_class(judged, predicted=0.0)
        case "precision":
            return _by_class(judged, predicted=1.0)
        case "f1":
            return _by_class(judged, predicted=0.5)
        case "f1_macro":
            return _by_class(every, predicted=0.5)
        case "auc":
            return _auc(judged)
        case "log_loss":
            return Metric("probabilities", _log_losses, mean_of)
        case "mae":
            return Metric("values", lambda y, guess: _moments(np.abs(y - guess)), mean_of)
        case "mse":
            return Metric("values", _squared_errors, mean_of)
        case "rmse":
            return Metric("values", _squared_errors, lambda total: np.sqrt(mean_of(total)))
        case "r2":
            return Metric("values", lambda y, guess: _with_targets(y - centre, guess - centre), _r2)
    # One of scikit-learn's scorers. Its score stands in for each row's prediction.
    return Metric("scorer", lambda y, score: np.array([score * len(y), len(y)]), mean_of)


def mean_of(total: Array) -> Array:
    """Of a tally that starts with a sum and a count."""
    return _ratio(total[..., 0], total[..., 1])


def _ratio(above: Array, below: Array, otherwise: float = np.nan) -> Array:
    return np.asarray(np.divide(above, below, np.full(above.shape, otherwise), where=below > 0))


def _hits(y: Array, scores: Array) -> Array:
    return np.array([np.count_nonzero(scores.argmax(axis=1) == y), len(y)], float)


def _moments(losses: Array) -> Array:
    return np.array([losses.sum(), len(losses), losses @ losses])


def _squared_errors(y: Array, guess: Array) -> Array:
    return _moments((y - guess) ** 2)


def _log_losses(y: Array, probabilities: Array) -> Array:
    tiny = np.finfo(float).eps  # as scikit-learn clips them
    return _moments(-np.log(probabilities[np.arange(len(y)), y].clip(tiny, 1 - tiny)))


def _with_targets(y: Array, guess: Array) -> Array:
    return np.append(_squared_errors(y, guess), [y.sum(), y @ y])


def _r2(total: Array) -> Array:
    spread = total[..., -1] - _ratio(total[..., -2] ** 2, total[..., 1])
    return 1 - _ratio(total[..., 0], spread)


def _class_mean(values: Array, present: Array) -> Array:
    return _ratio(np.where(present, values, 0).sum(axis=-1), present.sum(axis=-1))


def _tosses_of_a_mean(tosses: Array) -> float:
    return float(len(tosses) ** 2 / np.sum(1 / np.maximum(tosses, 1)))


def _by_class(judged: Array, predicted: float) -> Metric:
    """Hits over a blend of the rows predicted to be in a class and the rows that are in it."""

    def tally(y: Array, scores: Array) -> Array:
        labels, classes = scores.argmax(axis=1), scores.shape[1]
        hits, said, true = (
            np.bincount(rows, minlength=classes)[judged] for rows in (y[labels == y], labels, y)
        )
        return np.concatenate([hits, predicted * said + (1 - predicted) * true, true])

    def value(total: Array) -> Array:
        hits, chances, true = np.split(total, 3, axis=-1)
        return _class_mean(_ratio(hits, chances, 0.0), (true > 0) | (chances > 0))

    return Metric("labels", tally, value, lambda total: _tosses_of_a_mean(np.split(total, 3)[1]))


def _auc(judged: Array) -> Metric:
    """Pairs are formed within a fold, since two fits' scores are not on one scale."""

    def tally(y: Array, scores: Array) -> Array:
        sums = np.zeros((3, len(judged)))
        for column, label in enumerate(judged):
            inside, others = scores[y == label, label], np.sort(scores[y != label, label])
            beaten = others.searchsorted(inside, "left") + others.searchsorted(inside, "right")
            pairs, fewer = len(inside) * len(others), min(len(inside), len(others))
            sums[:, column] = beaten.sum() / 2 / len(y), pairs / len(y), 3 * fewer
        return sums.ravel()

    def value(total: Array) -> Array:
        ordered, pairs, _ = np.split(total, 3, axis=-1)
        return _class_mean(_ratio(ordered, pairs), pairs > 0)

    return Metric("ranks", tally, value, lambda total: _tosses_of_a_mean(np.split(total, 3)[2]))
