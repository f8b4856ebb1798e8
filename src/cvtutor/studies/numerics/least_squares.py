"""Least squares and ridge for stacks of tables, with all the folds fitted in one pass.

A table's last column is its target. So its Gram matrix without the last column holds the normal
equations, in the form that `cholesky.solve` takes.
"""

from functools import cached_property, lru_cache

import numpy as np

from cvtutor.batch import Array
from cvtutor.studies.numerics.cholesky import solve, solve_sums

# The normal equations lose accuracy when there are barely more rows than features. Such a fit has
# coefficients or residuals far larger than the noise, whose SD is 1. It is then repeated by SVD.
_LARGEST_STABLE = 100.0


def fit(tables: Array, penalty: float = 0.0) -> Array:
    """Return the coefficients for each table. A positive penalty gives ridge regression."""
    return _with_svd_refits(solve(_penalised(_normal_equations(tables), penalty)), tables, penalty)


def residuals(tables: Array, coefficients: Array) -> Array:
    """Return each row's target minus its prediction."""
    return np.asarray(tables[..., -1] - (tables[..., :-1] @ coefficients[..., None])[..., 0])


def fold_sizes(rows: int, folds: int) -> Array:
    """Return the number of rows in each fold, as `numpy.array_split` cuts them."""
    shortest, longer = divmod(rows, folds)
    return np.asarray(shortest + (np.arange(folds) < longer))


class Folds:
    """Tables that are cut into folds, once for each of their shuffles.

    `tables` has shape `(datasets, rows, columns)`, and `orders` has shape `(datasets, ..., rows)`.
    `folds` is the number of folds, or an array of their sizes. Shorter folds are padded with rows
    of zeros, which change no fit and have residuals of zero.
    """

    def __init__(self, tables: Array, orders: Array, folds: int | Array) -> None:
        datasets, rows, columns = tables.shape
        self.sizes = fold_sizes(rows, folds) if isinstance(folds, int) else folds
        self.is_real = np.arange(self.sizes.max()) < self.sizes[:, None]
        slots = np.cumsum(self.is_real).reshape(self.is_real.shape) - 1
        first_rows = rows * np.arange(datasets).reshape(-1, *[1] * orders.ndim)
        self._tables = tables
        self._inverses: dict[float, Array] = {}
        self._rows = tables.reshape(-1, columns).take(orders[..., slots] + first_rows, axis=0)
        self._rows[..., ~self.is_real, :] = 0

    def with_folds(self, orders: Array, folds: int | Array) -> "Folds":
        """Return the same tables in other folds, sharing the work that the folds do not affect."""
        other = Folds(self._tables, orders, folds)
        other._equations, other._inverses = self._equations, self._inverses
        return other

    def full_fit(self, penalty: float = 0.0) -> Array:
        """Return the same as `fit(tables)`, from work that the folds need anyway."""
        if self._has_short_folds:
            coefficients = (self._equations[:, -1:] @ self._inverse(penalty))[:, 0]
        else:
            coefficients = solve(_penalised(self._equations, penalty))
        return _with_svd_refits(coefficients, self._tables, penalty)

    def losses(self, penalty: float = 0.0) -> Array:
        """Return each row's held-out squared error, in the shuffled order."""
        return np.asarray(self._held_out_residuals(penalty)[..., self.is_real] ** 2)

    def scores(self, penalty: float = 0.0) -> Array:
        """Return each fold's mean squared error, as `cross_val_score` would list them."""
        return np.asarray((self._held_out_residuals(penalty) ** 2).sum(axis=-1) / self.sizes)

    def fits_and_scores(self, penalty: float = 0.0) -> tuple[Array, Array]:
        """Return each fold's coefficients and its score. There must be only one shuffle.

        Without a fold, the coefficients are b - inv(X'X) X_k' e_k. Here b is the full fit, X_k is
        the fold's features, and e_k is its held-out residuals.
        """
        held_out = self._held_out_residuals(penalty)
        corrections = (held_out[..., None, :] @ self._rows[..., :-1])[..., 0, :]
        fits = (self._equations[:, -1:] - corrections) @ self._inverse(penalty)
        return fits, (held_out**2).sum(axis=-1) / self.sizes

    def _held_out_residuals(self, penalty: float = 0.0) -> Array:
        """Return the held-out residuals, with shape `(datasets, ..., folds, rows of a fold)`."""
        by_smaller_system = self._by_leverage if self._has_short_folds else self._by_subtraction
        held_out = by_smaller_system(penalty)
        for index in _unstable(held_out):
            coefficients = self._fit_without(index[:-1], [index[-1]], penalty)
            held_out[index] = residuals(self._rows[index], coefficients)
        return held_out

    def nested_residuals(self) -> Array:
        """Return the residuals of least squares for every pair of held-out folds.

        Entry `[..., i, j, :]` is for fold i, when the model trains without folds i and j. So the
        diagonal is ordinary CV. Each pair of folds is fitted once, and used twice.
        """
        pair_of, keeps = _pairs(len(self.sizes))
        coefficients = solve_sums(self._fold_equations, keeps)
        for index in _unstable(coefficients):
            left_out = np.flatnonzero(keeps[index[-1]] == 0).tolist()
            coefficients[index] = self._fit_without(index[:-1], left_out, penalty=0.0)
        predictions = coefficients.take(pair_of, axis=-2) @ self._rows[..., :-1].mT
        return np.asarray(self._rows[..., None, :, -1] - predictions)

    @property
    def _has_short_folds(self) -> bool:
        """Whether a fold has fewer rows than there are features."""
        fold_rows, columns = self._rows.shape[-2:]
        return bool(fold_rows < columns - 1)

    @cached_property
    def _fold_equations(self) -> Array:
        """Each fold's part of the normal equations."""
        return _normal_equations(self._rows)

    @cached_property
    def _equations(self) -> Array:
        if self._has_short_folds:  # the folds' own equations are not needed then
            return _normal_equations(self._tables)
        by_shuffle = self._fold_equations.reshape(
            len(self._tables), -1, *self._fold_equations.shape[-3:]
        )
        return np.asarray(by_shuffle[:, 0].sum(axis=1))

    def _inverse(self, penalty: float) -> Array:
        if penalty not in self._inverses:
            self._inverses[penalty] = np.linalg.inv(_penalised(self._equations, penalty)[:, :-1])
        return self._inverses[penalty]

    def _by_subtraction(self, penalty: float) -> Array:
        """Find the held-out residuals by subtracting each fold from the normal equations.

        Each fold needs a system with one unknown for each feature.
        """
        whole = _penalised(self._equations, penalty)
        whole = np.expand_dims(whole, tuple(range(1, self._fold_equations.ndim - 2)))
        return residuals(self._rows, solve(whole - self._fold_equations))

    def _by_leverage(self, penalty: float) -> Array:
        """Find the held-out residuals e by correcting the full fit's residuals r.

        They solve (I - H) e = r, where H is the fold's block of the hat matrix. This follows from
        the Woodbury identity. Each fold needs a system with one unknown for each of its rows.
        """
        datasets, *_, fold_rows, columns = self._rows.shape
        inverse = self._inverse(penalty)
        rows = self._rows.reshape(datasets, -1, columns)
        x = self._rows[..., :-1]
        weighted = (rows[..., :-1] @ inverse).reshape(x.shape)
        coefficients = (self._equations[:, -1:] @ inverse)[:, 0]

        systems = np.empty((*x.shape[:-2], fold_rows + 1, fold_rows))
        systems[..., :-1, :] = np.eye(fold_rows) - weighted @ x.mT
        systems[..., -1, :] = residuals(rows, coefficients).reshape(x.shape[:-1])
        return solve(systems)

    def _fit_without(self, shuffle: tuple[int, ...], folds: list[int], penalty: float) -> Array:
        kept = np.delete(self._rows[shuffle], folds, axis=0)
        return _fit_by_svd(kept.reshape(-1, kept.shape[-1]), penalty)


@lru_cache(maxsize=1)
def _pairs(folds: int) -> tuple[Array, Array]:
    """Return a number for each unordered pair of folds, and a mask of the folds that it keeps."""
    first, second = np.triu_indices(folds)
    pair_of = np.empty((folds, folds), np.intp)
    pair_of[first, second] = pair_of[second, first] = np.arange(len(first))
    fold = np.arange(folds)
    return pair_of, ((fold != first[:, None]) & (fold != second[:, None])).astype(np.float64)


def _normal_equations(tables: Array) -> Array:
    return np.asarray(tables.mT @ tables[..., :-1])


def _penalised(equations: Array, penalty: float) -> Array:
    return equations + penalty * np.eye(*equations.shape[-2:]) if penalty else equations


def _unstable(vectors: Array) -> list[tuple[int, ...]]:
    """Return the indices of the vectors that have a huge or NaN entry."""
    is_stable = np.abs(vectors) < _LARGEST_STABLE  # false for NaN too
    if is_stable.all():
        return []
    return [tuple(index) for index in np.argwhere(~is_stable.all(axis=-1))]


def _with_svd_refits(coefficients: Array, tables: Array, penalty: float) -> Array:
    """Replace the unstable coefficients with ones that are found by SVD."""
    for index in _unstable(coefficients):
        coefficients[index] = _fit_by_svd(tables[index], penalty)
    return coefficients


def _fit_by_svd(table: Array, penalty: float) -> Array:
    if (
        penalty
    ):  # ridge is least squares with a made-up row that corrections each coefficient to zero
        columns = table.shape[1]
        table = np.vstack([table, np.sqrt(penalty) * np.eye(columns - 1, columns)])
    return np.linalg.lstsq(table[:, :-1], table[:, -1])[0]
