"""Approximate inverse Hessians of a penalised linear fit, for use as preconditioners."""

from collections.abc import Callable

import numpy as np

from cvtutor.batch import Array
from cvtutor.solvers.design import Design, Scaling, gram

Inverse = Callable[[Array], Array]  # multiplies gradients `(classes, fits, unknowns)`

_LEAST_PENALTY = 0.1  # on the intercept too, or a class that never occurs has no curvature
_MARGIN = 1e-5  # on the diagonal: it keeps a matrix positive definite in single precision
_MOST_WORK = 2e7  # per row, in multiplications: beyond it, the classes share one Hessian
_RANK = 20


def inverse_hessians(
    design: Design, scaling: Scaling, curvatures: Array, penalty: Array
) -> Inverse:
    """Return a function that multiplies each class's gradients by its inverse Hessian.

    `curvatures` is `(classes, rows)`: the loss's second derivative in each row's prediction.
    """
    (classes, rows), penalty = curvatures.shape, np.maximum(penalty, _LEAST_PENALTY)
    if design.is_wide:
        return _low_rank(design, scaling, curvatures.mean(axis=0), penalty)
    if classes * design.unknowns**3 > _MOST_WORK * rows:
        curvatures = curvatures.mean(axis=0, keepdims=True)
    hessians = scaling.standardise_gram(np.array([gram(design.x, each) for each in curvatures]))
    diagonals = np.einsum("...ii->...i", hessians)
    diagonals += penalty + _MARGIN * diagonals
    inverses = np.linalg.inv(hessians)
    return lambda gradients: gradients @ inverses


def _low_rank(design: Design, scaling: Scaling, curvatures: Array, penalty: Array) -> Inverse:
    """Invert the Hessian along its steepest directions, and give all the others one curvature.

    With more columns than rows, the full inverse would cost more than the steps that it saves. The
    directions come from a randomised range finder (Halko, Martinsson and Tropp, 2011).
    """
    x, roots = design.x, np.sqrt(curvatures)
    sketch = np.random.default_rng(0).standard_normal((min(_RANK, len(roots)), len(roots)), x.dtype)

    def to_rows(weights: Array) -> Array:
        return np.asarray(scaling.weights_on_x(weights) @ x.T * roots)

    def to_columns(of_rows: Array) -> Array:
        weights = scaling.standardise((of_rows * roots) @ x)
        weights[:, -1] = 0  # the intercept is treated apart
        return weights

    spanning = to_columns(to_rows(to_columns(sketch))).astype(float)
    squares, rotation = np.linalg.eigh(spanning @ spanning.T)
    is_found = squares > 1e-12 * squares[-1]
    basis = ((rotation[:, is_found] / np.sqrt(squares[is_found])).T @ spanning).astype(x.dtype)
    images = to_rows(basis)
    steepness, rotation = np.linalg.eigh(images @ images.T)
    basis, steepness = rotation.T @ basis, steepness.clip(0) + penalty[0]

    others = np.full_like(penalty, 1 / max(penalty[0], steepness[:1].sum()))
    others[-1] = 1 / (penalty[-1] + curvatures.sum())
    corrections = (1 / steepness - others[0])[:, None] * basis

    def multiply(gradients: Array) -> Array:
        flat = gradients.reshape(-1, len(penalty))
        return np.asarray(flat * others + flat @ basis.T @ corrections).reshape(gradients.shape)

    return multiply
