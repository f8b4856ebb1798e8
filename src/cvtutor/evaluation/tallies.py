"""Computing the metrics from tallies, which are sums that add up over folds.

A fold of five rows has no usable F1 or R² of its own, and the mean of folds' RMSEs is too low. So
each fold gives only sums, and a metric is worked out from the total of any set of folds.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array
from cvtutor.evaluation.metrics import Metric, Shape

OfRows = Callable[[Array, Array], Array]

# The share of predicted rows, against true rows, in the count that a class's hits are divided by.
_PREDICTED_SHARE = {"balanced_accuracy": 0, "recall": 0, "precision": 1, "f1": 0.5, "f1_macro": 0.5}
_OVER_EVERY_CLASS = ("balanced_accuracy", "f1_macro")


class Measure(NamedTuple):
    """A metric's arithmetic for one target.

    True values are numbers, or class codes from 0. Predictions are numbers, or a table with a
    column for each class, which holds probabilities, scores or a one for the predicted class.

    Attributes
    ----------
    metric : Metric
    tally : callable
        Turns true values and predictions into a tally.
    value : callable
        Turns tallies, along the last axis, into scores.
    effective_size : callable or None
        For a proportion, the largest binomial sample size that a total tally can justify.
    row_losses : callable or None
        For a mean of losses, turns true values and predictions into one loss for each row.
    """

    metric: Metric
    tally: OfRows
    value: Callable[[Array], Array]
    effective_size: Callable[[Array], float] | None = None
    row_losses: OfRows | None = None

    @property
    def name(self) -> str:
        """The metric's name, or "custom" for a scorer that scikit-learn does not name."""
        return self.metric.name if self.metric.aliases else "custom"

    @property
    def shape(self) -> Shape:
        return self.metric.shape

    @property
    def lower_is_better(self) -> bool:
        return self.metric.lower_is_better

    def score(self, y: Array, predictions: Array) -> float:
        """Return the score of these predictions."""
        return float(self.value(self.tally(y, predictions)))


def measure_for(metric: Metric, classes: int, positive: int = 1, centre: float = 0) -> Measure:
    """Return the arithmetic of a metric.

    Parameters
    ----------
    metric : Metric
    classes : int
        The number of classes, or 0 if the target is a number.
    positive : int
        Of two classes, the one that F1, precision and recall judge. Of more classes, they judge
        each in turn and take the mean.
    centre : float
        A typical target. R² measures from it, so that large targets lose no digits.

    Examples
    --------
    >>> from cvtutor.evaluation.metrics import METRICS
    >>> measure_for(METRICS["mae"], 0).score(np.array([1.0, 2.0]), np.array([2.0, 5.0]))
    2.0
    """
    if metric.needs == "scorer":  # its score stands in for the predictions
        return Measure(metric, lambda y, score: np.array([score, 1.0]), mean_of)
    judged = _judged(metric, classes, positive)
    match metric.name:
        case "accuracy":
            return Measure(metric, _hits, mean_of, lambda total: float(total[1]))
        case "auc":
            return Measure(metric, partial(_pairs, judged), _auc, _auc_size)
        case "log_loss":
            return _mean_loss(metric, _log_losses)
        case "mae":
            return _mean_loss(metric, lambda y, guess: np.abs(y - guess))
        case "mse":
            return _mean_loss(metric, _squared_errors)
        case "rmse":
            return _mean_loss(metric, _squared_errors)._replace(value=lambda t: np.sqrt(mean_of(t)))
        case "r2":
            return Measure(metric, partial(_with_targets, centre), _r2, None, _squared_errors)
    return _by_class(metric, judged)


def mean_of(total: Array) -> Array:
    """Return the mean of a tally that starts with a sum and a count."""
    return _ratio(total[..., 0], total[..., 1])


def _judged(metric: Metric, classes: int, positive: int) -> Array:
    one = classes == 2 and metric.name not in _OVER_EVERY_CLASS
    return np.array([positive]) if one else np.arange(classes)


def _ratio(above: Array, below: Array, otherwise: float = np.nan) -> Array:
    return np.asarray(np.divide(above, below, np.full(above.shape, otherwise), where=below > 0))


def _hits(y: Array, scores: Array) -> Array:
    return np.array([np.count_nonzero(scores.argmax(axis=1) == y), len(y)], float)


def _mean_loss(metric: Metric, losses: OfRows) -> Measure:
    return Measure(metric, lambda y, guess: _moments(losses(y, guess)), mean_of, None, losses)


def _moments(values: Array) -> Array:
    return np.array([values.sum(), len(values), values @ values])


def _squared_errors(y: Array, guess: Array) -> Array:
    return np.asarray((y - guess) ** 2)


def _log_losses(y: Array, probabilities: Array) -> Array:
    tiny = np.finfo(float).eps  # as scikit-learn clips them
    given = probabilities[np.arange(len(y)), y].astype(float)
    return np.asarray(-np.log(given.clip(tiny, 1 - tiny)))


def _with_targets(centre: float, y: Array, guess: Array) -> Array:
    offsets = y - centre
    return np.append(_moments(_squared_errors(y, guess)), [offsets.sum(), offsets @ offsets])


def _r2(total: Array) -> Array:
    spread = total[..., -1] - _ratio(total[..., -2] ** 2, total[..., 1])
    return 1 - _ratio(total[..., 0], spread)


def _class_mean(values: Array, present: Array) -> Array:
    return _ratio(np.where(present, values, 0).sum(axis=-1), present.sum(axis=-1))


def _size_of_a_mean(sizes: Array) -> float:
    return float(len(sizes) ** 2 / np.sum(1 / np.maximum(sizes, 1)))


def _by_class(metric: Metric, judged: Array) -> Measure:
    """Divide each class's hits by a blend of the rows predicted to be in it and the rows in it."""
    share = _PREDICTED_SHARE[metric.name]

    def tally(y: Array, scores: Array) -> Array:
        labels, classes = scores.argmax(axis=1), scores.shape[1]
        hits, said, true = (
            np.bincount(rows, minlength=classes)[judged] for rows in (y[labels == y], labels, y)
        )
        return np.concatenate([hits, share * said + (1 - share) * true, true]).astype(float)

    def value(total: Array) -> Array:
        hits, chances, true = np.split(total, 3, axis=-1)
        return _class_mean(_ratio(hits, chances, 0.0), (true > 0) | (chances > 0))

    return Measure(metric, tally, value, lambda total: _size_of_a_mean(np.split(total, 3)[1]))


def _beaten(scores: Array, sorted_others: Array) -> Array:
    """Count the other scores below each score. A tie counts as a half."""
    below = sorted_others.searchsorted(scores, "left") + sorted_others.searchsorted(scores, "right")
    return np.asarray(below / 2)


def _pairs(judged: Array, y: Array, scores: Array) -> Array:
    """Count the rightly ordered pairs within one fold, as two fits' scores are not on one scale."""
    sums = np.zeros((3, len(judged)))
    for column, label in enumerate(judged):
        inside, others = np.sort(scores[y == label, label]), np.sort(scores[y != label, label])
        pairs, fewer = len(inside) * len(others), min(len(inside), len(others))
        sums[:, column] = _beaten(inside, others).sum() / len(y), pairs / len(y), 3 * fewer
    return sums.ravel()


def _auc(total: Array) -> Array:
    ordered, pairs, _ = np.split(total, 3, axis=-1)
    return _class_mean(_ratio(ordered, pairs), pairs > 0)


def _auc_size(total: Array) -> float:
    return _size_of_a_mean(np.split(total, 3)[2])


def auc_effects(is_inside: Array, scores: Array) -> tuple[float, Array]:
    """Return the AUC of one class against the rest, and each row's first-order effect on it.

    The effects are the placement values of DeLong, DeLong and Clarke-Pearson (1988), centred and
    divided by the size of the row's class.
    """
    order = np.argsort(scores)
    inside, others = order[is_inside[order]], order[~is_inside[order]]
    inside_scores, other_scores = scores[inside], scores[others]
    wins = _beaten(inside_scores, other_scores) / len(others)
    losses = 1 - _beaten(other_scores, inside_scores) / len(inside)
    auc, effects = float(wins.mean()), np.empty(len(scores))
    effects[inside], effects[others] = (wins - auc) / len(inside), (losses - auc) / len(others)
    return auc, effects


def pooled_auc_tallies(ys: Sequence[Array], scores: Sequence[Array], positive: int) -> Array:
    """Return a tally for each fold of one repeat, whose total gives the AUC of all its rows.

    A fold that holds one or two groups has no pairs across groups, so its own AUC is too low. Here
    every row is paired with the rows of all folds. A fold's tally holds its rows' `auc_effects`.
    """
    y, pooled = np.concatenate(ys), np.concatenate(scores)
    fold = np.repeat(np.arange(len(ys)), [len(part) for part in ys])
    shares = np.bincount(fold) / len(y)
    judged = [positive] if pooled.shape[1] == 2 else range(pooled.shape[1])
    sums = np.zeros((len(ys), 3, len(judged)))
    for column, label in enumerate(judged):
        is_inside = y == label
        if not (fewer := min(is_inside.sum(), (~is_inside).sum())):
            continue
        auc, effects = auc_effects(is_inside, pooled[:, label])
        sums[:, 0, column] = auc * shares + np.bincount(fold, effects)
        sums[:, 1, column] = shares
        sums[:, 2, column] = 3 * fewer * shares
    return sums.reshape(len(ys), -1)
