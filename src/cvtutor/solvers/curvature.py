"""The inverse Hessians of a penalised linear fit, through the smaller of its two systems."""

from collections.abc import Callable

import numpy as np

from cvtutor.batch import Array
from cvtutor.solvers.design import Design, Scaling, dense, gram

Inverse = Callable[[Array], Array]  # multiplies gradients `(classes, fits, unknowns)`

_LEAST_PENALTY = 0.1  # on the intercept too, or a class that never occurs has no curvature
_MARGIN = 1e-5  # on the diagonal: it keeps a matrix positive definite in single precision
_MOST_WORK = 2e7  # per row, in multiplications: beyond it, the classes share one Hessian


def inverse_hessians(
    sample: Design, scaling: Scaling, curvatures: Array, penalty: Array
) -> Inverse:
    """One for each class, from its row of `curvatures`: the loss's, in each row's prediction."""
    classes, rows = curvatures.shape
    size = min(rows, sample.unknowns)
    if classes * size**3 > _MOST_WORK * rows:
        curvatures = curvatures.mean(axis=0, keepdims=True)
    invert = _by_rows if rows < sample.unknowns else _by_columns
    return invert(sample, scaling, curvatures, np.maximum(penalty, _LEAST_PENALTY))


def _by_columns(sample: Design, scaling: Scaling, curvatures: Array, penalty: Array) -> Inverse:
    grams = np.array([gram(sample.x, of_class) for of_class in curvatures])
    inverses = _invert(scaling.standardise_gram(grams), penalty)
    return lambda gradients: gradients @ inverses


def _by_rows(sample: Design, scaling: Scaling, curvatures: Array, penalty: Array) -> Inverse:
    """By Woodbury's identity."""
    seen = scaling.standardise(dense(sample.x))
    eased = seen / penalty
    roots = np.sqrt(curvatures, dtype=float)
    outer = roots[:, None] * roots[..., None]
    inverses = outer * _invert(outer * (seen @ eased.T), 1)

    def multiply(gradients: Array) -> Array:
        flat = gradients.reshape(-1, len(penalty))
        pulls = (flat @ eased.T).reshape(len(gradients), -1, len(eased)) @ inverses
        back = pulls.reshape(len(flat), -1).astype(flat.dtype) @ eased
        return np.asarray(flat / penalty - back).reshape(gradients.shape)

    return multiply


def _invert(matrices: Array, added: Array | float) -> Array:
    diagonals = np.einsum("...ii->...i", matrices)
    diagonals += added + _MARGIN * diagonals
    return np.linalg.inv(matrices)
