"""Mean imputation, `StandardScaler` and `LogisticRegression`, on many subsets of a sample at once.

The objective is scikit-learn's: the summed log loss plus half the squared standardised weights,
with free intercepts. Held-out rows are masked, so one matrix product serves all of a sample's fits.
They start from a rough fit to the whole sample, whose curvature guides their steps. The objective
has one minimum, so the held-out rows in that start leave no trace beyond the tolerance.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from cvtutor.batch import Array
from cvtutor.solvers.curvature import inverse_hessians
from cvtutor.solvers.design import Design, Matrix, Scaling, slices
from cvtutor.solvers.lbfgs import Preconditioner, minimise

TOLERANCE = 2e-6
_ROUGH_TOLERANCE = 1e-2

_IMPOSSIBLE = -1e30  # the intercept of a class that a fit has not seen
_LEAST_LOGIT = -40.0  # smaller odds change nothing, and subnormal numbers are slow


def fit(samples: Sequence[Design], labels: Array, trains_on: Array, classes: int) -> Array:
    """Weights on the design's columns, `(samples, fits, classes, columns)`.

    `labels` is `(samples, rows)`, and `trains_on` `(samples, fits, rows)` counts how often a fit
    sees a row. It is quickest when every fit sees most of its sample.
    """
    trains_on = np.concatenate([trains_on.max(axis=1, keepdims=True), trains_on], axis=1)
    scaling = Scaling.of(samples, trains_on)
    whole, subsets = (
        _Loss(samples, labels, trains_on[:, fits], scaling.flat(fits), classes)
        for fits in (slice(1), slice(1, None))
    )
    fits, start = trains_on.shape[1] - 1, whole.without_features()
    rough = minimise(whole, whole.preconditioner(start, 1, False), start, _ROUGH_TOLERANCE)
    precondition = whole.preconditioner(rough, fits, classes > 2)
    minima = minimise(subsets, precondition, rough.repeat(fits, axis=0), TOLERANCE)
    return subsets.weights_on_x(minima).reshape(len(samples), fits, classes, -1)


def probabilities(x: Matrix, weights: Array) -> Array:
    """`(rows, classes)`, from one fit's weights."""
    logits = np.array((x @ weights.T).T, np.float64, order="C")  # sums down columns are quicker
    odds = np.exp(logits - logits.max(axis=0))
    return np.asarray((odds / odds.sum(axis=0)).T)


class _Loss:
    """Every fit's objective, as a function of its standardised weights and intercepts.

    Fits are numbered through the samples. Arrays run over fits, classes, and columns or rows.
    """

    def __init__(
        self,
        samples: Sequence[Design],
        labels: Array,
        trains_on: Array,
        scaling: Scaling,
        classes: int,
    ) -> None:
        _, self._fits_each, rows = trains_on.shape
        self._samples, self._scaling, self._classes = samples, scaling, classes
        self._labels = labels.repeat(self._fits_each, axis=0)
        self._times_seen = trains_on.reshape(-1, rows).astype(np.float32)
        self._parts = [
            (part, [x[part] for x, _ in samples])
            for part in slices(rows, classes * len(self._labels))
        ]
        pairs = zip(self._labels, self._times_seen, strict=True)
        self._counts = np.array([np.bincount(*pair, minlength=classes) for pair in pairs])
        self._offsets = np.where(self._counts, 0, _IMPOSSIBLE).astype(np.float32)
        # For two classes scikit-learn penalises the weights' difference, which costs twice as much.
        self._penalties = np.zeros_like(scaling.scales)
        self._penalties[..., :-1] = 1 + (np.count_nonzero(self._counts, 1) == 2)[:, None, None]

    def __call__(self, points: Array, fits: Array) -> tuple[Array, Array]:
        weights, runs = self.weights_on_x(points, fits), _runs(fits, self._fits_each)
        penalised = points.reshape(len(fits), self._classes, -1) * self._penalties[fits]
        values = np.vecdot(penalised.reshape(points.shape), points).astype(float) / 2
        gradients = np.zeros_like(weights)
        for rows, xs in self._parts:
            labels, times_seen = self._labels[fits, rows], self._times_seen[fits, rows]
            logits = _logits(weights, xs, runs)
            own = _places(labels, self._classes)
            own_logits = logits.take(own)
            odds, totals = _odds(logits)
            values += np.vecdot(np.log(totals) - own_logits, times_seen)
            odds.ravel()[own] -= totals
            odds *= (times_seen / totals)[:, None]  # now each probability's error, or 0 if held out
            for sample, run in runs:
                gradients[run] += _times(odds[run], xs[sample])
        penalised += self._scaling.at(fits).standardise(gradients)
        return values, penalised.reshape(points.shape)

    def weights_on_x(self, points: Array, fits: Array | slice = slice(None)) -> Array:
        standardised = points.reshape(len(points), self._classes, -1)
        weights = self._scaling.at(fits).weights_on_x(standardised)
        weights[..., standardised.shape[-1] - 1] += self._offsets[fits]
        return weights

    def without_features(self) -> Array:
        """The best points that use only intercepts."""
        points = np.zeros((*self._counts.shape, self._samples[0].unknowns), np.float32)
        points[..., -1] = np.log(np.maximum(self._counts, 1))
        return points.reshape(len(points), -1)

    def preconditioner(self, points: Array, fits_each: int, by_class: bool) -> Preconditioner:
        """From the Hessian of each sample's one fit, less the terms that join two classes."""
        weights, runs = self.weights_on_x(points), _runs(np.arange(len(points)), 1)
        odds, totals = _odds(
            np.concatenate([_logits(weights, xs, runs) for _, xs in self._parts], -1)
        )
        chances, classes = odds / totals[:, None], self._classes
        curvatures = chances * (1 - chances) * self._times_seen[:, None]
        curvatures *= classes / max(classes - 1, 1)  # which is exact for two
        if not by_class:
            curvatures = curvatures.mean(axis=1, keepdims=True)
        inverses = [
            inverse_hessians(sample, self._scaling.at(n), curvatures[n], self._penalties[n, 0])
            for n, sample in enumerate(self._samples)
        ]

        def precondition(gradients: Array, fits: Array) -> Array:
            stacked = gradients.reshape(len(fits), classes, -1)
            steps = np.empty_like(stacked)
            for sample, run in _runs(fits, fits_each):
                steps[run] = inverses[sample](stacked[run].swapaxes(0, 1)).swapaxes(0, 1)
            if by_class:  # moving every class alike changes no probability
                steps -= np.full((1, classes), 1 / classes, np.float32) @ steps
            return steps.reshape(gradients.shape)

        return precondition


def _runs(fits: Array, fits_each: int) -> list[tuple[int, slice]]:
    """Each sample that has any of these fits, and where they lie among them."""
    edges = fits.searchsorted(np.arange(0, fits[-1] + fits_each + 1, fits_each)).tolist()
    return [(sample, slice(a, b)) for sample, (a, b) in enumerate(pairwise(edges)) if a < b]


def _logits(weights: Array, xs: list[Matrix], runs: list[tuple[int, slice]]) -> Array:
    """Less each row's largest."""
    logits = np.empty((*weights.shape[:2], xs[0].shape[0]), np.float32)
    for sample, run in runs:
        logits[run] = _times(weights[run], xs[sample].T)
    logits -= logits.max(axis=1, keepdims=True)
    return logits


def _odds(logits: Array) -> tuple[Array, Array]:
    """In place of the logits; and their sum over the classes."""
    odds = np.exp(np.maximum(logits, _LEAST_LOGIT, out=logits), out=logits)
    return odds, np.ones(odds.shape[1], np.float32) @ odds


def _places(labels: Array, classes: int) -> Array:
    """Where each row's own class lies in a flattened `(fits, classes, rows)`."""
    fits, rows = labels.shape
    return np.asarray((classes * np.arange(fits)[:, None] + labels) * rows + np.arange(rows))


def _times(stack: Array, matrix: Matrix) -> Array:
    """With every fit and class in one product."""
    return np.asarray(stack.reshape(-1, stack.shape[-1]) @ matrix).reshape(*stack.shape[:2], -1)
