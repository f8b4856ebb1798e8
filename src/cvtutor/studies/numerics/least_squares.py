"""Least squares and ridge for stacks of tables, with every fold from one pass over the rows.

A table's last column is its target, so its Gram matrix, less the last column, holds the normal
equations in the form that `solve` takes.
"""

from functools import cached_property, lru_cache

import numpy as np

from cvtutor.batch import Array
from cvtutor.studies.numerics.cholesky import solve, solve_sums

# Normal equations lose digits on nearly square tables. Such a fit betrays itself by coefficients
# and residuals far beyond the noise (whose SD is 1), and is then done again by SVD.
_SUSPICIOUS = 100.0


def fit(tables: Array, penalty: float = 0.0) -> Array:
    """The coefficients for each table."""
    return _mended(solve(_penalised(_normal_equations(tables), penalty)), tables, penalty)


def residuals(tables: Array, coefficients: Array) -> Array:
    return np.asarray(tables[..., -1] - (tables[..., :-1] @ coefficients[..., None])[..., 0])


def fold_sizes(rows: int, folds: int) -> Array:
    """As `array_split` cuts them."""
    shortest, longer = divmod(rows, folds)
    return np.asarray(shortest + (np.arange(folds) < longer))


class Folds:
    """Tables cut into folds, once for each of their shuffles.

    `tables` is `(datasets, rows, columns)` and `orders` is `(datasets, ..., rows)`. Shorter folds
    are padded with a row of zeros, which changes no fit and has a residual of zero. `folds` is
    their number, or the rows in each.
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

    def recut(self, orders: Array, folds: int | Array) -> "Folds":
        """The same tables in other folds, sharing the work that does not depend on the cut."""
        other = Folds(self._tables, orders, folds)
        other._equations, other._inverses = self._equations, self._inverses
        return other

    def full_fit(self, penalty: float = 0.0) -> Array:
        """The same as `fit(tables)`, from work that the folds need anyway."""
        if self._has_short_folds:
            coefficients = (self._equations[:, -1:] @ self._inverse(penalty))[:, 0]
        else:
            coefficients = solve(_penalised(self._equations, penalty))
        return _mended(coefficients, self._tables, penalty)

    def losses(self, penalty: float = 0.0) -> Array:
        """Each row's squared error under the fit that left its fold out, in shuffled order."""
        return np.asarray(self._held_out_residuals(penalty)[..., self.is_real] ** 2)

    def scores(self, penalty: float = 0.0) -> Array:
        """Each fold's mean squared error, as `cross_val_score` would list them."""
        return np.asarray((self._held_out_residuals(penalty) ** 2).sum(axis=-1) / self.sizes)

    def fits_and_scores(self, penalty: float = 0.0) -> tuple[Array, Array]:
        """For one shuffle, the coefficients `(datasets, folds, features)` beside the `scores`.

        Leaving a fold out takes away the pull of its held-out residuals on the full fit.
        """
        held_out = self._held_out_residuals(penalty)
        pulls = (held_out[..., None, :] @ self._rows[..., :-1])[..., 0, :]
        fits = (self._equations[:, -1:] - pulls) @ self._inverse(penalty)
        return fits, (held_out**2).sum(axis=-1) / self.sizes

    def _held_out_residuals(self, penalty: float = 0.0) -> Array:
        """Shaped `(datasets, ..., folds, rows of a fold)`."""
        by_smaller_system = self._by_leverage if self._has_short_folds else self._by_subtraction
        held_out = by_smaller_system(penalty)
        for index in _suspects(held_out):
            coefficients = self._fit_without(index[:-1], [index[-1]], penalty)
            held_out[index] = residuals(self._rows[index], coefficients)
        return held_out

    def nested_residuals(self) -> Array:
        """At `[..., i, j, :]`, least squares' residuals on fold i when it leaves out i and j.

        The diagonal is ordinary cross-validation. Each pair of folds is fitted once, used twice.
        """
        pair_of, keeps = _pairs(len(self.sizes))
        coefficients = solve_sums(self._shares, keeps)
        for index in _suspects(coefficients):
            left_out = np.flatnonzero(keeps[index[-1]] == 0).tolist()
            coefficients[index] = self._fit_without(index[:-1], left_out, penalty=0.0)
        predictions = coefficients.take(pair_of, axis=-2) @ self._rows[..., :-1].mT
        return np.asarray(self._rows[..., None, :, -1] - predictions)

    @property
    def _has_short_folds(self) -> bool:
        fold_rows, columns = self._rows.shape[-2:]
        return bool(fold_rows < columns - 1)

    @cached_property
    def _shares(self) -> Array:
        """What each fold adds to the normal equations."""
        return _normal_equations(self._rows)

    @cached_property
    def _equations(self) -> Array:
        if self._has_short_folds:  # shares would be many, and are not needed
            return _normal_equations(self._tables)
        by_shuffle = self._shares.reshape(len(self._tables), -1, *self._shares.shape[-3:])
        return np.asarray(by_shuffle[:, 0].sum(axis=1))

    def _inverse(self, penalty: float) -> Array:
        if penalty not in self._inverses:
            self._inverses[penalty] = np.linalg.inv(_penalised(self._equations, penalty)[:, :-1])
        return self._inverses[penalty]

    def _by_subtraction(self, penalty: float) -> Array:
        """Take each fold's share out of the normal equations: one unknown for each feature."""
        whole = _penalised(self._equations, penalty)
        whole = np.expand_dims(whole, tuple(range(1, self._shares.ndim - 2)))
        return residuals(self._rows, solve(whole - self._shares))

    def _by_leverage(self, penalty: float) -> Array:
        """Correct the full fit's residuals: one unknown for each row of a fold.

        With H the fold's block of the hat matrix, held-out residuals e solve (I - H) e = r.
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
        return _fit_carefully(kept.reshape(-1, kept.shape[-1]), penalty)


@lru_cache(maxsize=1)
def _pairs(folds: int) -> tuple[Array, Array]:
    """A number for each unordered pair of folds, and for each number the folds that remain."""
    first, second = np.triu_indices(folds)
    pair_of = np.empty((folds, folds), np.intp)
    pair_of[first, second] = pair_of[second, first] = np.arange(len(first))
    fold = np.arange(folds)
    return pair_of, ((fold != first[:, None]) & (fold != second[:, None])).astype(np.float64)


def _normal_equations(tables: Array) -> Array:
    return np.asarray(tables.mT @ tables[..., :-1])


def _penalised(equations: Array, penalty: float) -> Array:
    return equations + penalty * np.eye(*equations.shape[-2:]) if penalty else equations


def _suspects(vectors: Array) -> list[tuple[int, ...]]:
    is_sound = np.abs(vectors) < _SUSPICIOUS  # false for NaN too
    if is_sound.all():
        return []
    return [tuple(index) for index in np.argwhere(~is_sound.all(axis=-1))]


def _mended(coefficients: Array, tables: Array, penalty: float) -> Array:
    for index in _suspects(coefficients):
        coefficients[index] = _fit_carefully(tables[index], penalty)
    return coefficients


def _fit_carefully(table: Array, penalty: float) -> Array:
    if penalty:  # ridge is least squares with a made-up row that pulls each coefficient to zero
        columns = table.shape[1]
        table = np.vstack([table, np.sqrt(penalty) * np.eye(columns - 1, columns)])
    return np.linalg.lstsq(table[:, :-1], table[:, -1])[0]
