"""`StandardScaler` then `LogisticRegression`, fitted to several subsets of one sample at once.

The objective is scikit-learn's: the summed log loss plus half the squared standardised weights,
with free intercepts. Each fit's scaling is folded into its weights and its held-out rows are
masked, so that one matrix product over the shared pixels serves every fit.
"""

import numpy as np

from cvtutor.studies.batch import Array
from cvtutor.studies.images import CLASSES, Images
from cvtutor.studies.lbfgs import minimise

TOLERANCE = 1e-4  # on the gradient of the mean loss, as in scikit-learn

_ONES = np.ones(CLASSES, np.float32)
_LARGEST_LOGIT = 80.0  # single precision overflows at exp(88)
_IMPOSSIBLE = -1e6  # a logit whose odds are exactly zero
_LEAST_VARIANCE = 1e-6  # a whole-numbered pixel with less than this is constant


def fit(sample: Images, trains_on: Array) -> Array:
    """A classifier for each row of the mask: `(fits, classes, weights on pixels + intercept)`."""
    varies = np.ptp(sample.pixels, axis=0) > 0
    pixels = sample.pixels[:, varies].astype(np.float64)
    centre = pixels.mean(axis=0)  # centring spares single precision some cancellation
    loss = _Loss(pixels - centre, sample.labels, trains_on)
    start = np.zeros((len(trains_on), CLASSES * (len(centre) + 1)), np.float32)
    weights = loss.unstandardise(minimise(loss, start, TOLERANCE * trains_on.sum(axis=1)))

    classifiers = np.zeros((len(trains_on), CLASSES, len(varies) + 1), np.float32)
    classifiers[..., np.append(varies, True)] = weights
    classifiers[..., -1] -= weights[..., :-1] @ centre
    return classifiers


def predict(classifiers: Array, pixels: Array) -> Array:
    """A label for each image. Stacks of classifiers and of images broadcast together."""
    logits = pixels @ classifiers[..., :-1].mT + classifiers[..., None, :, -1]
    return np.asarray(logits.argmax(axis=-1))


class _Loss:
    """Every fit's objective, as a function of its standardised weights and intercepts."""

    def __init__(self, pixels: Array, labels: Array, trains_on: Array) -> None:
        shares = trains_on / trains_on.sum(axis=1, keepdims=True)
        means = shares @ pixels
        variances = shares @ pixels**2 - means**2
        scales = (variances > _LEAST_VARIANCE) / np.sqrt(np.maximum(variances, _LEAST_VARIANCE))

        self._x = _with_column(pixels, 1)
        self._x_transposed = np.ascontiguousarray(self._x.T)
        self._means = _with_column(means, 0)[:, None]
        self._scales = np.repeat(_with_column(scales, 1)[:, None], CLASSES, axis=1)
        self._is_penalised = np.tile(_with_column(np.ones_like(scales), 0), CLASSES)
        self._mask = trains_on.astype(np.float32)
        self._own_logits = labels * len(labels) + np.arange(len(labels))
        in_class = labels == np.arange(CLASSES)[:, None]
        self._class_totals = (self._mask[:, None] * in_class) @ self._x
        # A fit can never predict a class that it has not seen.
        self._offsets = np.where(self._class_totals[..., -1], 0, _IMPOSSIBLE).astype(np.float32)

    def __call__(self, points: Array) -> tuple[Array, Array]:
        fits, _, columns = self._scales.shape
        weights = self.unstandardise(points).reshape(-1, columns)
        logits = (weights @ self._x_transposed).reshape(fits, CLASSES, -1)
        if logits.max() > _LARGEST_LOGIT:  # rare: a held-out image with an unusual pixel
            logits -= logits.max(axis=1, keepdims=True)
        own = logits.reshape(fits, -1).take(self._own_logits, axis=1)
        odds = np.exp(logits, out=logits)
        totals = _ONES @ odds  # a sum over classes, but quicker
        odds *= (self._mask / totals)[:, None]  # now probabilities, or 0 where held out

        gradients = (odds.reshape(fits * CLASSES, -1) @ self._x).reshape(self._scales.shape)
        gradients -= self._class_totals
        gradients -= gradients[..., -1:] * self._means
        gradients *= self._scales
        penalised = points * self._is_penalised
        values = np.vecdot(np.log(totals) - own, self._mask) + np.vecdot(penalised, points) / 2
        return values, gradients.reshape(points.shape) + penalised

    def unstandardise(self, points: Array) -> Array:
        weights: Array = points.reshape(self._scales.shape) * self._scales
        weights[..., -1] += self._offsets - (weights @ self._means.mT)[..., 0]
        return weights


def _with_column(matrix: Array, value: float) -> Array:
    """In single precision, with a last column for the intercept."""
    extended = np.full((len(matrix), matrix.shape[1] + 1), value, np.float32)
    extended[:, :-1] = matrix
    return extended
