"""How much each held-out row, or group of rows, moves a fitted model's score.

To first order, the error of a score is the sum of these effects. They are independent, so the sum
of their squares is the score's variance. This is the delta method, and one calculation serves
every metric. Two models' effects on the same rows can be subtracted, which gives the paired tests.

References
----------
Efron (1982), "The jackknife, the bootstrap and other resampling plans", chapter 6.
Bell and McCaffrey (2002), "Bias reduction in standard errors for linear regression with
multi-stage samples", Survey Methodology 28.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cvtutor.batch import Array
from cvtutor.evaluation.tallies import Measure, auc_effects

if TYPE_CHECKING:
    from cvtutor.evaluation.target import Target

# What `Measure.tally` takes. For a scikit-learn scorer, a function that scores the given rows.
Predictions = Array | Callable[[Array], float]

JACKKNIFE_BLOCKS = 40
_MANY_ROWS, _BLOCKS_FOR_MANY_ROWS = 50_000, 10  # each block is one more call of the scorer
_HEAVY_KURTOSIS, _SKEWED_TARGET, _FEWEST_CARRIERS = 6.0, 0.75, 20
_STEP = 0.01  # a fraction of one row, for a numerical derivative


@dataclass(frozen=True)
class HeldOutRows:
    """The rows that models are scored on, and the metric that scores them.

    Attributes
    ----------
    target : Target
    measure : Measure
    groups : ndarray or None
        Each row's group, numbered from 0. Without groups, each row is independent.
    are_periods : bool
        Whether the groups are long, consecutive periods of time.
    """

    target: "Target"
    measure: Measure
    groups: Array | None = None
    are_periods: bool = False

    @property
    def y(self) -> Array:
        return self.target.values

    @property
    def unit(self) -> str:
        """What the independent units are called."""
        return "row" if self.groups is None else "period" if self.are_periods else "group"

    @cached_property
    def units(self) -> int:
        return len(self.y) if self.groups is None else int(self.groups.max()) + 1

    @cached_property
    def effective_units(self) -> float:
        """The number of equal groups that the uneven ones are worth (Kish, 1965)."""
        if self.groups is None:
            return len(self.y)
        return float(len(self.y) ** 2 / np.sum(np.bincount(self.groups) ** 2.0))

    @cached_property
    def units_of_each_class(self) -> Array:
        classes = self.target.classes
        codes = self.y if self.groups is None else np.unique(self.groups * classes + self.y)
        return np.bincount(codes % classes, minlength=classes)

    @cached_property
    def has_skewed_target(self) -> bool:
        return not self.target.classes and abs(_moment(self.y - self.y.mean(), 3)) > _SKEWED_TARGET

    def by_unit(self, by_row: Array) -> Array:
        """Add up the effects of each group's rows."""
        if self.groups is None:
            return by_row
        # A group pulls the score towards itself, which hides part of its own effect.
        shares = np.bincount(self.groups) / len(self.y)
        return np.bincount(self.groups, by_row) / np.sqrt(np.maximum(1 - shares, 1 / len(self.y)))


class Effects(NamedTuple):
    """A score, and the effect of each independent unit on it.

    Attributes
    ----------
    estimate : float
    values : ndarray
        One effect for each row, group or block of the jackknife.
    size : float
        For a proportion, the largest binomial sample size that the metric can justify.
    unseen : float
        For squared errors with heavy tails, what a row that was not seen could add to their mean.
    """

    estimate: float
    values: Array
    size: float = math.nan
    unseen: float = 0.0

    @property
    def standard_error(self) -> float:
        return float(np.linalg.norm(self.values))

    @property
    def skew(self) -> float:
        """The skewness of the estimate: that of one unit over the root of their number."""
        scaled = self._scaled()
        return float((scaled * scaled) @ scaled)

    @property
    def carriers(self) -> float:
        """The number of units that carry the variance. It is 1 if one unit has all of it."""
        squares = self._scaled() ** 2
        return 1 / float(squares @ squares) if squares.any() else float(len(squares))

    @property
    def degrees_of_freedom(self) -> float:
        """Satterthwaite's (1946) degrees of freedom for the variance. Heavy tails give few."""
        units = len(self.values)
        return 2 / max(1 / self.carriers - 1 / units, 2 / max(units - 1, 1))

    def _scaled(self) -> Array:
        return self.values / (self.standard_error or 1.0)


def effects_of(rows: HeldOutRows, predictions: Predictions) -> Effects:
    """Score one model's predictions, and find the effect of each unit on the score."""
    if callable(predictions):
        return _jackknife(rows, predictions)
    measure, total = rows.measure, rows.measure.tally(rows.y, predictions)
    estimate = float(measure.value(total))
    match measure.metric.needs:
        case "labels":
            by_row = _of_labels(rows, predictions, total)
        case "ranks":
            by_row = _of_ranks(rows, predictions)
        case _:
            by_row = _of_losses(rows, predictions, estimate)
    size = measure.effective_size(total) if measure.effective_size else math.nan
    unseen = _unseen_loss(rows, predictions) if measure.name in ("mse", "rmse", "r2") else 0.0
    return Effects(estimate, rows.by_unit(by_row), size, unseen)


def _of_labels(rows: HeldOutRows, predictions: Array, total: Array) -> Array:
    """Differentiate the metric by the count in each cell of the confusion matrix."""
    classes, value = rows.target.classes, rows.measure.value
    cell_of_row = rows.y * classes + predictions.argmax(axis=1)
    cells, one_hot = np.flatnonzero(np.bincount(cell_of_row)), np.eye(classes)
    steps = _STEP * np.array(
        [rows.measure.tally(np.array([c // classes]), one_hot[[c % classes]]) for c in cells]
    )
    slopes = np.zeros(classes**2)
    slopes[cells] = (value(total + steps) - value(total - steps)) / (2 * _STEP)
    return np.asarray(slopes[cell_of_row])


def _of_ranks(rows: HeldOutRows, scores: Array) -> Array:
    """Return DeLong's components. With more than two classes, each is set against the rest."""
    target, y = rows.target, rows.y
    judged = [target.positive] if target.classes == 2 else np.flatnonzero(np.bincount(y))
    by_row = np.zeros(len(y))
    for label in judged:
        inside = y == label
        bessel = [math.sqrt(n / max(n - 1, 1)) for n in (inside.sum(), len(y) - inside.sum())]
        by_row += auc_effects(inside, scores[:, label])[1] * np.where(inside, *bessel)
    return by_row / len(judged)


def _of_losses(rows: HeldOutRows, predictions: Array, estimate: float) -> Array:
    assert rows.measure.row_losses is not None
    losses, count = rows.measure.row_losses(rows.y, predictions), len(rows.y)
    if rows.measure.shape == "r2":  # one minus a ratio of two means
        spread = (rows.y - rows.y.mean()) ** 2
        centred = ((1 - estimate) * spread - losses) / spread.mean()
    else:
        centred = losses - losses.mean()
    if rows.measure.shape == "root" and estimate:
        centred /= 2 * estimate
    return np.asarray(centred / math.sqrt(count * max(count - 1, 1)))


def _unseen_loss(rows: HeldOutRows, predictions: Array) -> float:
    """Return what one more row with a very large error would add to the mean squared error.

    With a skewed target or heavy tails, the mean depends on errors that are too rare to be among
    the held-out rows. Elsewhere this is zero. The constants were chosen by simulation.
    """
    errors, offsets = rows.y - predictions, rows.y - rows.y.mean()
    is_heavy = rows.has_skewed_target or _moment(errors, 4) > _HEAVY_KURTOSIS
    squares = errors**2
    if not is_heavy or Effects(0, squares - squares.mean()).carriers >= _FEWEST_CARRIERS:
        return 0.0
    return float(max(3 * np.abs(errors).max(), 1.5 * np.abs(offsets).max()) ** 2 / len(errors))


def _moment(values: Array, order: int) -> float:
    """Return the third or fourth moment about zero, in units of the root mean square."""
    scaled = values / (math.sqrt(values @ values / len(values)) or 1.0)
    squares = scaled * scaled
    return float(squares @ (scaled if order == 3 else squares)) / len(values)


def _jackknife(rows: HeldOutRows, score: Callable[[Array], float]) -> Effects:
    """Leave out one block of units at a time, for a metric that has no formula here."""
    every = np.arange(len(rows.y))
    blocks = min(JACKKNIFE_BLOCKS if len(every) < _MANY_ROWS else _BLOCKS_FOR_MANY_ROWS, rows.units)
    block = np.random.default_rng(0).permutation(rows.units) % blocks
    block = block if rows.groups is None else block[rows.groups]
    without = np.array([score(every[block != number]) for number in range(blocks)])
    return Effects(score(every), (without.mean() - without) * math.sqrt(1 - 1 / blocks))
