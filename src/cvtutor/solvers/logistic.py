"""Mean imputation, `StandardScaler` and `LogisticRegression`, fitted to many subsets at once.

The objective is scikit-learn's: the summed log loss plus half the squared standardised weights,
with free intercepts. Held-out rows are masked, so one matrix product serves all the fits to a data
set. The fits start from a rough fit to all its rows, whose Hessian is their preconditioner. The
objective has one minimum, so the held-out rows in that start change nothing beyond the tolerance.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from cvtutor.batch import Array
from cvtutor.solvers.curvature import inverse_hessians
from cvtutor.solvers.design import Design, Matrix, Scaling, slices
from cvtutor.solvers.lbfgs import Preconditioner, minimise

TOLERANCE = 2e-6
_WIDE_TOLERANCE = 4e-7  # a low-rank preconditioner understates the distance that is left
_ROUGH_TOLERANCE = 1e-2

_IMPOSSIBLE = -1e30  # the intercept of a class that a fit has not seen
_LEAST_LOGIT = -40.0  # smaller odds change nothing, and subnormal numbers are slow


def fit(designs: Sequence[Design], labels: Array, trains_on: Array, classes: int) -> Array:
    """Return weights on the designs' columns, as `(data sets, fits, classes, columns)`.

    `labels` is `(data sets, rows)`. `trains_on` is `(data sets, fits, rows)`, and counts how often
    each fit sees each row. This is quickest when every fit sees most of its data set.
    """
    trains_on = np.concatenate([trains_on.max(axis=1, keepdims=True), trains_on], axis=1)
    scaling = Scaling.of(designs, trains_on)
    whole, subsets = (
        _Objective(designs, labels, trains_on[:, fits], scaling.flat(fits), classes)
        for fits in (slice(1), slice(1, None))
    )
    fits, start = trains_on.shape[1] - 1, whole.without_features()
    rough = minimise(whole, whole.preconditioner(start, 1, False), start, _ROUGH_TOLERANCE)
    precondition = whole.preconditioner(rough, fits, classes > 2)
    tolerance = _WIDE_TOLERANCE if designs[0].is_wide else TOLERANCE
    minima = minimise(subsets, precondition, rough.repeat(fits, axis=0), tolerance)
    return subsets.all_weights(minima).reshape(len(designs), fits, classes, -1)


def probabilities(x: Matrix, weights: Array) -> Array:
    """Return one fit's class probabilities, as `(rows, classes)`."""
    logits = np.array((x @ weights.T).T, np.float64, order="C")  # sums down columns are quicker
    odds = np.exp(logits - logits.max(axis=0))
    return np.asarray((odds / odds.sum(axis=0)).T)


class _Objective:
    """Every fit's objective, as a function of its standardised weights and intercepts.

    The fits of all the data sets are numbered in one sequence. An array's axes are the fits, the
    classes, and then the columns or the rows.
    """

    def __init__(
        self,
        designs: Sequence[Design],
        labels: Array,
        trains_on: Array,
        scaling: Scaling,
        classes: int,
    ) -> None:
        _, self._fits_each, rows = trains_on.shape
        self._designs, self._scaling, self._classes = designs, scaling, classes
        self._labels = labels.repeat(self._fits_each, axis=0)
        self._times_seen = trains_on.reshape(-1, rows).astype(np.float32)
        self._parts = [
            (part, [x[part] for x, _ in designs])
            for part in slices(rows, classes * len(self._labels))
        ]
        pairs = zip(self._labels, self._times_seen, strict=True)
        self._counts = np.array([np.bincount(*pair, minlength=classes) for pair in pairs])
        self._offsets = np.where(self._counts, 0, _IMPOSSIBLE).astype(np.float32)
        # Of two classes, the first has its weights fixed at 0, as in scikit-learn.
        self._free = 1 if classes == 2 else classes
        # A fit that sees only two of many classes matches that by doubling the penalty.
        sees_two = (np.count_nonzero(self._counts, 1) == 2) & (classes > 2)
        self._penalties = np.zeros_like(scaling.scales)
        self._penalties[..., :-1] = 1 + sees_two[:, None, None]

    def __call__(self, points: Array, fits: Array) -> tuple[Array, Array]:
        weights, runs = self.weights_on_x(points, fits), _runs(fits, self._fits_each)
        penalised = points.reshape(len(fits), self._free, -1) * self._penalties[fits]
        values = np.vecdot(penalised.reshape(points.shape), points).astype(float) / 2
        gradients = np.zeros_like(weights)
        for rows, xs in self._parts:
            labels, times_seen = self._labels[fits, rows], self._times_seen[fits, rows]
            logits = _logits(weights, self._offsets[fits], xs, runs)
            own = _places(labels, self._classes)
            own_logits = logits.take(own)
            odds, totals = _odds(logits)
            values += np.vecdot(np.log(totals) - own_logits, times_seen)
            odds.ravel()[own] -= totals
            odds *= (times_seen / totals)[:, None]  # now each probability's error, or 0 if held out
            for data_set, run in runs:
                gradients[run] += _times(odds[run, -self._free :], xs[data_set])
        penalised += self._scaling.at(fits).standardise(gradients)
        return values, penalised.reshape(points.shape)

    def weights_on_x(self, points: Array, fits: Array | slice = slice(None)) -> Array:
        return self._scaling.at(fits).weights_on_x(points.reshape(len(points), self._free, -1))

    def all_weights(self, points: Array) -> Array:
        """Return weights for every class, which give no chance to a class that a fit never saw."""
        fixed = self._classes - self._free
        weights = np.pad(self.weights_on_x(points), [(0, 0), (fixed, 0), (0, 0)])
        weights[..., self._designs[0].unknowns - 1] += self._offsets
        return weights

    def without_features(self) -> Array:
        """Return the best points that use only the intercepts."""
        points = np.zeros((len(self._counts), self._free, self._designs[0].unknowns), np.float32)
        logs = np.log(np.maximum(self._counts, 1))
        points[..., -1] = np.diff(logs) if self._free == 1 else logs
        return points.reshape(len(points), -1)

    def preconditioner(self, points: Array, fits_each: int, by_class: bool) -> Preconditioner:
        """Invert the Hessian of each data set's one fit, without the terms between classes."""
        weights, runs = self.weights_on_x(points), _runs(np.arange(len(points)), 1)
        odds, totals = _odds(
            np.concatenate([_logits(weights, self._offsets, xs, runs) for _, xs in self._parts], -1)
        )
        predicted, classes = odds[:, -self._free :] / totals[:, None], self._free
        curvatures = predicted * (1 - predicted) * self._times_seen[:, None]
        curvatures *= classes / max(classes - 1, 1)  # this makes up for the terms left out
        if not by_class:
            curvatures = curvatures.mean(axis=1, keepdims=True)
        inverses = [
            inverse_hessians(design, self._scaling.at(n), curvatures[n], self._penalties[n, 0])
            for n, design in enumerate(self._designs)
        ]

        def precondition(gradients: Array, fits: Array) -> Array:
            stacked = gradients.reshape(len(fits), classes, -1)
            steps = np.empty_like(stacked)
            for data_set, run in _runs(fits, fits_each):
                steps[run] = inverses[data_set](stacked[run].swapaxes(0, 1)).swapaxes(0, 1)
            if by_class:  # moving every class alike changes no probability
                steps -= np.full((1, classes), 1 / classes, np.float32) @ steps
            return steps.reshape(gradients.shape)

        return precondition


def _runs(fits: Array, fits_each: int) -> list[tuple[int, slice]]:
    """Return each data set that has some of these fits, with their positions in `fits`."""
    edges = fits.searchsorted(np.arange(0, fits[-1] + fits_each + 1, fits_each)).tolist()
    return [(data_set, slice(a, b)) for data_set, (a, b) in enumerate(pairwise(edges)) if a < b]


def _logits(
    weights: Array, offsets: Array, xs: list[Matrix], runs: list[tuple[int, slice]]
) -> Array:
    """Return the logits, shifted so that each row's largest is 0."""
    logits = np.empty((*offsets.shape, xs[0].shape[0]), np.float32)
    logits[:, : -weights.shape[1]] = 0
    for data_set, run in runs:
        logits[run, -weights.shape[1] :] = _times(weights[run], xs[data_set].T)
    if offsets.any():
        logits += offsets[..., None]
    logits -= logits.max(axis=1, keepdims=True)
    return logits


def _odds(logits: Array) -> tuple[Array, Array]:
    """Overwrite the logits with their exponentials. Also return the sum over the classes."""
    odds = np.exp(np.maximum(logits, _LEAST_LOGIT, out=logits), out=logits)
    return odds, np.ones(odds.shape[1], np.float32) @ odds


def _places(labels: Array, classes: int) -> Array:
    """Return the position of each row's true class in a flattened `(fits, classes, rows)`."""
    fits, rows = labels.shape
    return np.asarray((classes * np.arange(fits)[:, None] + labels) * rows + np.arange(rows))


def _times(stack: Array, matrix: Matrix) -> Array:
    """Multiply every fit and class by the matrix in one product."""
    return np.asarray(stack.reshape(-1, stack.shape[-1]) @ matrix).reshape(*stack.shape[:2], -1)
