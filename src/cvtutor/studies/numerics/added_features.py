"""Nested CV for many least-squares candidates that share most of their features.

The shared features are regressed out once for each pair of folds (the Frisch-Waugh-Lovell theorem).
Each candidate then needs only a small system, with one unknown for each feature that it adds.
"""

import numpy as np

from cvtutor.batch import Array
from cvtutor.studies.numerics.cholesky import solve
from cvtutor.studies.numerics.least_squares import fold_sizes

_CELLS_AT_ONCE = 250_000


def nested_losses(table: Array, added: Array, order: Array, folds: int) -> Array:
    """Return every candidate's summed squared error, for every pair of held-out folds.

    Entry `[i, j, c]` is candidate c's error on fold i, when it trains without folds i and j. So the
    diagonal is ordinary CV. `added` has shape `(rows, features, candidates)`.
    """
    rows, width, candidates = added.shape
    first, second = np.triu_indices(folds)
    left_out = _left_out(order, folds, first, second)
    pairs, _, fold_rows = left_out.shape
    left_out = left_out.reshape(pairs, -1)

    basis = np.linalg.qr(table[:, :-1])[0]
    held_basis = np.vstack([basis, np.zeros(basis.shape[1])])[left_out]
    correction = np.linalg.solve(np.eye(basis.shape[1]) - held_basis.mT @ held_basis, held_basis.mT)

    losses = np.empty((folds, folds, candidates))
    step = max(1, _CELLS_AT_ONCE // (left_out.size * (width + 1)))
    for start in range(0, candidates, step):
        some = added[..., start : start + step]
        columns = np.zeros((rows + 1, width + 1, some.shape[-1]))
        columns[:-1, :-1], columns[:-1, -1] = some, table[:, -1:]
        flat = columns.reshape(rows + 1, -1)
        flat[:-1] -= basis @ (basis.T @ flat[:-1])

        # Each column's residuals on the held-out rows, from fits with and without those rows.
        in_sample = flat[left_out]
        held_out = in_sample + held_basis @ (correction @ in_sample)
        in_sample, held_out = (
            part.reshape(*left_out.shape, *columns.shape[1:]) for part in (in_sample, held_out)
        )
        equations = np.einsum("rac,rbc->abc", columns, columns[:, :-1])
        equations = equations - np.einsum("prac,prbc->pabc", in_sample, held_out[:, :, :-1])
        coefficients = solve(np.moveaxis(equations, -1, 1)).mT.copy()
        errors = held_out[:, :, -1] - np.einsum("prac,pac->prc", held_out[:, :, :-1], coefficients)
        sums = (errors**2).reshape(pairs, 2, fold_rows, -1).sum(axis=2)
        losses[second, first, start : start + step] = sums[:, 1]
        losses[first, second, start : start + step] = sums[:, 0]
    return losses


def _left_out(order: Array, folds: int, first: Array, second: Array) -> Array:
    """Return the row numbers of each pair of folds, padded with the number of a row of zeros."""
    sizes = np.append(fold_sizes(len(order), folds), 0)
    rows = np.full((folds + 1, sizes[0]), len(order))
    rows[np.arange(sizes[0]) < sizes[:, None]] = order
    return np.stack([rows[first], rows[np.where(first == second, folds, second)]], axis=1)
