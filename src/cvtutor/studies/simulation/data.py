"""The simulated data of the regression studies, where every true error is known.

The features and the noise are standard normal, and the target is a linear function of the features
plus the noise. A data set is stored as a table whose last column is the target.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from cvtutor.batch import Array

COEFFICIENT = 0.5
NOISE_VARIANCE = 1.0
EXACT_TRUTH = "exactly 1 plus the squared distance between the fitted and the true coefficients"
LEAST_SQUARES_NOTES = {"model": "LinearRegression(fit_intercept=False)", "truth": EXACT_TRUTH}


class Datasets(NamedTuple):
    """Several data sets, stacked along the first axis."""

    tables: Array
    noise: Array
    order: Array  # a permutation of each table's rows, which is cut into folds
    fresh_features: Array  # of new rows, for a held-out score
    fresh_noise: Array

    @property
    def mean_squared_noise(self) -> Array:
        return np.asarray((self.noise**2).mean(axis=-1))


def draw(rng: Generator, count: int, rows: int, features: int, *, fresh: bool = True) -> Datasets:
    """Draw the next `count` data sets, taking numbers from `rng` in the published order.

    For each data set, that order is the features, the noise, a permutation, the fresh features and
    the fresh noise. So the data sets do not depend on the batch size.
    """
    cells = rows * features
    fresh_rows = rows if fresh else 0
    own = np.empty((count, cells + rows))
    unseen = np.empty((count, fresh_rows * (features + 1)))
    order = np.tile(np.arange(rows), (count, 1))
    for own_numbers, own_order, unseen_numbers in zip(own, order, unseen, strict=True):
        rng.standard_normal(out=own_numbers)
        rng.shuffle(own_order)
        rng.standard_normal(out=unseen_numbers)

    x, noise = own[:, :cells].reshape(count, rows, features), own[:, cells:]
    tables = np.concatenate([x, (signal(x) + noise)[..., None]], axis=-1)
    fresh_features = unseen[:, :cells].reshape(count, fresh_rows, features)
    return Datasets(tables, noise, order, fresh_features, unseen[:, cells:])


def shuffles(rng: Generator, shape: tuple[int, ...], rows: int) -> Array:
    """Return an array of permutations, equal to successive calls of `rng.permutation(rows)`."""
    orders = np.tile(np.arange(rows, dtype=np.int32), (*shape, 1))
    return rng.permuted(orders, axis=-1, out=orders)


def signal(x: Array) -> Array:
    """Return the target without its noise."""
    return np.asarray(x @ np.full(x.shape[-1], COEFFICIENT))


def true_error(coefficients: Array) -> Array:
    """Return the exact mean squared error of linear models on new rows.

    The features are independent and have variance 1. So the error is the noise variance plus the
    squared distance from the true coefficients.
    """
    return np.asarray(NOISE_VARIANCE + ((coefficients - COEFFICIENT) ** 2).sum(axis=-1))
