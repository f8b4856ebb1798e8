"""Mean imputation, `StandardScaler` and `Ridge`, on many subsets of one sample."""

import numpy as np

from cvtutor.batch import Array
from cvtutor.solvers.design import Design, Matrix, Scaling, dense, gram

PENALTY = 1.0

_SWAMPED = 1e6  # held-out squares this many times a fit's own would cost it too many digits


def fit(sample: Design, y: Array, trains_on: Array) -> Array:
    """Weights on the design's columns, `(fits, columns)`.

    `trains_on` `(fits, rows)` counts how often a fit sees a row.
    """
    scaling = Scaling.of([sample], trains_on[None]).at(0)
    means = np.array([counts @ y / counts.sum() for counts in trains_on])
    solve = _by_rows if len(y) < sample.unknowns else _by_columns
    standardised = solve(sample.x, y, means, trains_on, scaling)
    standardised[:, -1] = means  # the features are centred, so the intercept is apart from them
    return scaling.weights_on_x(standardised[:, None])[:, 0]


def _by_columns(x: Matrix, y: Array, means: Array, trains_on: Array, scaling: Scaling) -> Array:
    """Each fit's normal equations are the sample's, less those of the rows that it leaves out."""
    everything = trains_on.max(axis=0)
    whole, solutions = gram(x, everything), []
    for fit, counts in enumerate(trains_on):
        scaler, unseen = scaling.at(fit), everything - counts
        squares = whole.diagonal()[: scaler.scales.size] * scaler.scales**2
        if squares.max() > _SWAMPED * len(y):
            own = gram(x, counts)
        else:
            left_out = np.flatnonzero(unseen)
            own = whole - gram(x[left_out], unseen[left_out])
        right_side = scaler.standardise(((y - means[fit]) * counts) @ x)[0]
        solutions.append(_solve(scaler.standardise_gram(own), right_side))
    return np.array(solutions)


def _by_rows(x: Matrix, y: Array, means: Array, trains_on: Array, scaling: Scaling) -> Array:
    """With more features than rows, the dual system is the smaller."""
    x, solutions = dense(x), []
    for fit, counts in enumerate(trains_on):
        rows = np.arange(len(y)).repeat(counts)
        seen = scaling.at(fit).standardise(x[rows])
        solutions.append(_solve(seen @ seen.T, y[rows] - means[fit]) @ seen)
    return np.array(solutions)


def _solve(products: Array, right_side: Array) -> Array:
    products.flat[:: len(products) + 1] += PENALTY
    return np.linalg.solve(products, right_side)
