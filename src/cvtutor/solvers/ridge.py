"""Mean imputation, `StandardScaler` and `Ridge`, fitted to many subsets of one data set."""

from collections.abc import Callable

import numpy as np

from cvtutor.batch import Array
from cvtutor.solvers.design import Design, Matrix, Scaling, dense, gram

PENALTY = 1.0

_SWAMPED = 1e6  # held-out squares this many times a fit's own would cost it too many digits
_TOLERANCE = 1e-7  # the residual at which conjugate gradients stop, relative to the first one


def fit(design: Design, y: Array, trains_on: Array) -> Array:
    """Return each fit's weights on the design's columns, as `(fits, columns)`.

    `trains_on` is `(fits, rows)`, and counts how often each fit sees each row.
    """
    every_row = trains_on.max(axis=0)
    scalings = Scaling.of([design], np.vstack([trains_on, every_row])[None]).at(0)
    scaling = scalings.at(slice(-1))
    means = trains_on @ y / trains_on.sum(axis=1)
    if design.is_wide:
        standardised = _solve_dual(design.x, y - means[:, None], trains_on, scalings)
    else:
        standardised = _solve_primal(design.x, y, means, trains_on, scaling)
    standardised[:, -1] = means  # the features are centred, so the intercept is apart from them
    return scaling.weights_on_x(standardised[:, None])[:, 0]


def _solve_primal(x: Matrix, y: Array, means: Array, trains_on: Array, scaling: Scaling) -> Array:
    """Solve each fit's normal equations: those of all the rows, less those of its held-out rows."""
    every_row = trains_on.max(axis=0)
    whole, solutions = gram(x, every_row), []
    for fit, counts in enumerate(trains_on):
        scaler, unseen = scaling.at(fit), every_row - counts
        squares = whole.diagonal()[: scaler.scales.size] * scaler.scales**2
        if squares.max() > _SWAMPED * len(y):
            own = gram(x, counts)
        else:
            held_out = np.flatnonzero(unseen)
            own = whole - gram(x[held_out], unseen[held_out])
        products = scaler.standardise_gram(own)
        products.flat[:: len(products) + 1] += PENALTY
        right_side = scaler.standardise(((y - means[fit]) * counts) @ x)[0]
        solutions.append(np.linalg.solve(products, right_side))
    return np.array(solutions)


def _solve_dual(x: Matrix, centred: Array, trains_on: Array, scalings: Scaling) -> Array:
    """Solve for a coefficient on each row, which is quicker where there are more columns than rows.

    Each fit scales the columns a little differently, so each has its own kernel matrix. Conjugate
    gradients (Hestenes and Stiefel, 1952) never form those. The last of `scalings` is that of all
    the rows, and its kernel is close enough to every fit's to be the preconditioner.
    """
    scaling, is_seen = scalings.at(slice(-1)), trains_on > 0
    penalties = PENALTY / np.maximum(trains_on, 1)
    rows = scalings.at(-1).standardise(dense(x))
    precondition = _submatrix_inverses(rows @ rows.T + PENALTY * np.eye(len(rows)), is_seen)

    residuals, weights = centred * is_seen, np.zeros((len(trains_on), rows.shape[1]))
    directions = precondition(residuals)
    sizes = np.vecdot(residuals, directions)
    small_enough = _TOLERANCE**2 * sizes
    for _ in range(2 * len(rows)):
        if not (is_open := sizes > small_enough).any():
            break
        steps = scaling.standardise((directions @ x)[:, None])
        products = (scaling.weights_on_x(steps)[:, 0] @ x.T + penalties * directions) * is_seen
        lengths = _ratios(sizes, np.vecdot(directions, products), is_open)
        weights += lengths * steps[:, 0]
        residuals -= lengths * products
        corrections = precondition(residuals)
        sizes, old_sizes = np.vecdot(residuals, corrections), sizes
        directions = corrections + _ratios(sizes, old_sizes, is_open) * directions
    return weights


def _submatrix_inverses(matrix: Array, is_kept: Array) -> Callable[[Array], Array]:
    """Return a function that solves, for each fit, with the kept rows and columns of `matrix`.

    One inverse serves them all: the inverse of a submatrix is a Schur complement in it.
    """
    inverse = np.linalg.inv(matrix)
    left_out = np.argsort(is_kept, axis=1, kind="stable")[:, : (~is_kept).sum(axis=1).max()]
    is_real = ~np.take_along_axis(is_kept, left_out, axis=1)  # the others pad the array
    blocks = inverse[left_out[:, :, None], left_out[:, None]]
    blocks = np.where(is_real[:, :, None] & is_real[:, None], blocks, np.eye(left_out.shape[1]))
    block_inverses, edges = np.linalg.inv(blocks) * is_real[:, None], inverse[left_out]

    def solve(vectors: Array) -> Array:
        full = vectors @ inverse
        excess = np.take_along_axis(full, left_out, axis=1)[:, None] @ block_inverses
        return np.asarray((full - (excess @ edges)[:, 0]) * is_kept)

    return solve


def _ratios(above: Array, below: Array, where: Array) -> Array:
    return np.asarray(np.divide(above, below, np.zeros_like(above), where=where)[:, None])
