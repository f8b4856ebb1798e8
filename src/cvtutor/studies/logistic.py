"""`StandardScaler` then `LogisticRegression`, fitted to several subsets of one sample at once.

The objective is scikit-learn's: the summed log loss plus half the squared standardised weights,
with free intercepts. Each fit's scaling is folded into its weights and its held-out rows are
masked, so that one matrix product over the shared pixels serves every fit.
"""

from typing import NamedTuple

import numpy as np

from cvtutor.studies.batch import Array
from cvtutor.studies.images import CLASSES, Images
from cvtutor.studies.lbfgs import minimise

TOLERANCE = 1e-4  # on the gradient of the mean loss, as in scikit-learn
CAUTION = 1.7  # a class's own block of the Hessian understates curvature by up to a half

_LARGEST_LOGIT = 80.0  # single precision overflows at exp(88)
_IMPOSSIBLE = -1e6  # a logit whose odds are exactly zero
_LEAST_VARIANCE = 1e-6  # whole-numbered pixels with less than this are constant


class Guide(NamedTuple):
    """A head start for the optimiser. It changes the route to the optimum, not the optimum."""

    weights: Array  # (classes, columns), standardised
    inverse_hessians: Array  # one for each class

    def precondition(self, gradients: Array) -> Array:
        by_class = gradients.reshape(len(gradients), CLASSES, -1)
        steps = np.empty_like(by_class)
        np.matmul(by_class.swapaxes(0, 1), self.inverse_hessians, out=steps.swapaxes(0, 1))
        return steps.reshape(gradients.shape)


class Problems:
    """One fitting problem for each row of `row_weights`, which is 0 for a held-out image."""

    def __init__(self, sample: Images, row_weights: Array) -> None:
        pixels = sample.pixels.astype(np.float64)
        self._centre = pixels.mean(axis=0)
        pixels -= self._centre
        shares = row_weights / row_weights.sum(axis=1, keepdims=True, dtype=np.float64)
        means = shares @ pixels
        variances = shares @ pixels**2 - means**2
        scales = (variances > _LEAST_VARIANCE) / np.sqrt(np.maximum(variances, _LEAST_VARIANCE))

        # The last column is the intercept's.
        self._x = _with_column(pixels, 1)
        self._x_transposed = np.ascontiguousarray(self._x.T)
        self._means = _with_column(means, 0)[:, None]
        self._scales = np.repeat(_with_column(scales, 1)[:, None], CLASSES, axis=1)
        self._row_weights = row_weights.astype(np.float32)
        in_class = sample.labels == np.arange(CLASSES)[:, None]
        self._class_totals = (self._row_weights[:, None] * in_class) @ self._x
        # A class that a fit never sees can never be predicted by it.
        self._absent = self._class_totals[..., -1] == 0

    def solve(self, guide: Guide) -> Array:
        """Standardised weights, `(fits, classes, columns)`."""
        fits = len(self._row_weights)
        start = np.tile(guide.weights.ravel(), (fits, 1))
        tolerance = TOLERANCE * float(self._row_weights.sum(axis=1).min())
        solutions = minimise(self._gradient, start, guide.precondition, tolerance)
        return solutions.reshape(fits, CLASSES, -1)

    def classifiers(self, weights: Array) -> Array:
        """The same fits, as weights on raw pixels."""
        raw = self._on_centred_pixels(weights)
        raw[..., -1] -= raw[..., :-1] @ self._centre
        return raw

    def guide(self, weights: Array) -> Guide:
        """The first fit, and the curvature around it."""
        x = (self._x - self._means[0]) * self._scales[0, 0]
        weighted = self._weighted_probabilities(weights)[0]
        curvatures = weighted * (1 - weighted / self._row_weights[0])
        hessians = CAUTION * (x.T * curvatures[:, None]) @ x + np.eye(x.shape[1], dtype=x.dtype)
        return Guide(weights[0], np.linalg.inv(hessians))

    def _on_centred_pixels(self, weights: Array) -> Array:
        scaled: Array = weights * self._scales
        scaled[..., -1:] -= scaled @ self._means.mT
        scaled[self._absent, -1] = _IMPOSSIBLE
        return scaled

    def _weighted_probabilities(self, weights: Array) -> Array:
        stacked = self._on_centred_pixels(weights).reshape(-1, weights.shape[-1])
        odds: Array = (stacked @ self._x_transposed).reshape(len(weights), CLASSES, -1)
        np.exp(np.minimum(odds, _LARGEST_LOGIT, out=odds), out=odds)
        odds *= (self._row_weights / odds.sum(axis=1))[:, None]
        return odds

    def _gradient(self, points: Array) -> Array:
        weights = points.reshape(self._scales.shape)
        probabilities = self._weighted_probabilities(weights).reshape(-1, len(self._x))
        gradient: Array = (probabilities @ self._x).reshape(weights.shape)
        gradient -= self._class_totals
        gradient -= gradient[..., -1:] * self._means
        gradient *= self._scales
        gradient += weights
        gradient[..., -1] -= weights[..., -1]
        return gradient.reshape(points.shape)


def typical_fit(images: Images, rows: int) -> Guide:
    """A guide for samples of `rows` images: the fit to all of them, weighted to count as few."""
    problem = Problems(images, np.full((1, len(images.labels)), rows / len(images.labels)))
    blank = np.zeros((1, CLASSES, images.pixels.shape[1] + 1), np.float32)
    return problem.guide(problem.solve(problem.guide(blank)))


def predict(classifiers: Array, pixels: Array) -> Array:
    """A label for each image. Stacks of classifiers and of images broadcast together."""
    logits = pixels @ classifiers[..., :-1].mT + classifiers[..., None, :, -1]
    return np.asarray(logits.argmax(axis=-1))


def _with_column(matrix: Array, value: float) -> Array:
    extended = np.full((len(matrix), matrix.shape[1] + 1), value, np.float32)
    extended[:, :-1] = matrix
    return extended
