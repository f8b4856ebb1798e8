"""One matrix that many fits share, though each imputes and standardises from its own rows.

Both steps are linear, so a fit applies them to its weights and leaves the matrix as it is.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from cvtutor.batch import Array

Matrix = Any  # a numpy array, or a sparse array of scipy's

_CELLS_AT_ONCE = 250_000  # few enough to stay in cache
_FEWEST_ROWS_AT_ONCE = 1000
_MOST_DENSE_CELLS = 20_000_000
_SPARSE_SAVING = 6  # a sparse cell costs several dense ones
_CONSTANT = 1e-12  # a variance below this share of the mean square is rounding error


class Design(NamedTuple):
    """`x` holds the features, with 0 where missing; ones; and a flag for each column of `gaps`."""

    x: Matrix
    gaps: Array  # the features that have missing values

    @classmethod
    def of(cls, numbers: Array, codes: Array, categories: int, dtype: DTypeLike) -> "Design":
        """From numbers with NaN, and for each row the `codes` of the categories that it is in."""
        rows, numeric = numbers.shape
        is_missing = np.isnan(numbers)
        gaps = np.flatnonzero(is_missing.any(axis=0))
        ones = numeric + categories
        columns = ones + 1 + len(gaps)
        # Each row as its values, and the columns in which they belong.
        values = np.concatenate(
            [numbers, np.ones((rows, codes.shape[1] + 1), bool), is_missing[:, gaps]],
            1,
            dtype=dtype,
        )
        values[:, :numeric][is_missing] = 0
        if not categories:
            return cls(values, gaps)
        places = np.tile(
            np.r_[: numeric + codes.shape[1], ones:columns].astype(np.int32), (rows, 1)
        )
        places[:, numeric : numeric + codes.shape[1]] = numeric + codes
        if rows * columns > max(_MOST_DENSE_CELLS, _SPARSE_SAVING * values.size):
            from scipy.sparse import csr_array

            starts = np.arange(0, values.size + 1, values.shape[1], dtype=np.int32)
            return cls(csr_array((values.ravel(), places.ravel(), starts), (rows, columns)), gaps)
        x = np.zeros((rows, columns), dtype)
        np.put_along_axis(x, places, values, axis=1)
        return cls(x, gaps)

    def take(self, rows: Array) -> "Design":
        is_everything = np.array_equal(rows, np.arange(self.x.shape[0]))
        return self if is_everything else Design(self.x[rows], self.gaps)

    @property
    def unknowns(self) -> int:
        """A weight for each feature, and the intercept."""
        return int(self.x.shape[1]) - len(self.gaps)


class Scaling(NamedTuple):
    """Each fit's imputer and scaler. The arrays are `(..., fits, 1, unknowns)`."""

    means: Array
    scales: Array  # 0 for a feature that is constant in the fit's rows
    gaps: Array

    @classmethod
    def of(cls, samples: Sequence[Design], trains_on: Array) -> "Scaling":
        """`trains_on` is `(samples, fits, rows)`: how many times each fit sees each row."""
        (first, gaps), unknowns = samples[0], samples[0].unknowns
        sums, squares = np.zeros((2, *trains_on.shape[:2], first.shape[1]))
        for index, (x, _) in enumerate(samples):
            for rows in slices(*x.shape):
                counts, part = trains_on[index, :, rows].astype(float), x[rows].astype(float)
                sums[index] += counts @ part
                squares[index] += counts @ (part * part)
        totals = sums[..., unknowns - 1, None]
        present = totals.repeat(unknowns, axis=-1)
        present[..., gaps] -= sums[..., unknowns:]
        sums, squares = sums[..., :unknowns], squares[..., :unknowns]
        means = sums / np.maximum(present, 1)
        means[..., -1] = 0
        deviations = squares - sums * means
        scales = np.sqrt(totals / np.where(deviations > _CONSTANT * squares, deviations, np.inf))
        means, scales = (array[..., None, :].astype(first.dtype) for array in (means, scales))
        return cls(means, scales, gaps)

    def flat(self, fits: slice) -> "Scaling":
        """These fits of every sample, numbered through."""
        means, scales = (np.concatenate(array[:, fits]) for array in (self.means, self.scales))
        return Scaling(means, scales, self.gaps)

    def at(self, index: int | slice | Array) -> "Scaling":
        return Scaling(self.means[index], self.scales[index], self.gaps)

    def weights_on_x(self, standardised: Array) -> Array:
        """The weights on the design's columns that predict the same."""
        weights: Array = standardised * self.scales
        weights[..., -1] -= np.vecdot(weights, self.means)
        if not len(self.gaps):
            return weights
        return np.concatenate([weights, weights[..., self.gaps] * self.means[..., self.gaps]], -1)

    def standardise(self, rows: Array) -> Array:
        """Rows of the design, or weighted sums of them, as the fit sees them."""
        unknowns = self.means.shape[-1]
        seen: Array = rows[..., :unknowns] - rows[..., unknowns - 1, None] * self.means
        if len(self.gaps):
            seen[..., self.gaps] += rows[..., unknowns:] * self.means[..., self.gaps]
        seen *= self.scales
        return seen

    def standardise_gram(self, grams: Array) -> Array:
        return self.standardise(self.standardise(grams).mT)


def gram(x: Matrix, weights: Array) -> Array:
    """The weighted sum of each row's product with itself."""
    total = np.zeros((x.shape[1], x.shape[1]), x.dtype)
    for rows in slices(x.shape[0], x.size // max(x.shape[0], 1)):
        part = x[rows] * np.sqrt(weights[rows, None], dtype=x.dtype)
        total += dense(part.T @ part)
    return total


def dense(x: Matrix) -> Array:
    return x if isinstance(x, np.ndarray) else np.asarray(x.toarray())


def slices(rows: int, cells_each: int) -> Iterator[slice]:
    step = max(_FEWEST_ROWS_AT_ONCE, _CELLS_AT_ONCE // max(cells_each, 1))
    return (slice(start, start + step) for start in range(0, rows, step))
