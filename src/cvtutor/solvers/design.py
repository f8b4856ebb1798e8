"""The design matrix, which many fits share although each imputes and standardises it differently.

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
    """A design matrix.

    Its columns are the features, with 0 for a missing value, then a column of ones, and then a
    column that marks the missing values of each feature in `gaps`.
    """

    x: Matrix
    gaps: Array  # the features that have missing values

    @classmethod
    def of(cls, numbers: Array, codes: Array, categories: int, dtype: DTypeLike) -> "Design":
        """Build the matrix from numbers with NaN, and from each row's category codes."""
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
        """Return the design of these rows."""
        is_everything = np.array_equal(rows, np.arange(self.x.shape[0]))
        return self if is_everything else Design(self.x[rows], self.gaps)

    @property
    def unknowns(self) -> int:
        """The number of values to fit: a weight for each feature, and the intercept."""
        return int(self.x.shape[1]) - len(self.gaps)

    @property
    def is_wide(self) -> bool:
        """Whether there are more values to fit than rows."""
        return bool(self.x.shape[0] < self.unknowns)


class Scaling(NamedTuple):
    """The means and scales with which each fit imputes and standardises.

    The arrays are `(..., fits, 1, unknowns)`.
    """

    means: Array
    scales: Array  # 0 for a feature that is constant in the fit's rows
    gaps: Array

    @classmethod
    def of(cls, designs: Sequence[Design], trains_on: Array) -> "Scaling":
        """Compute each fit's means and scales from its own training rows.

        `trains_on` is `(data sets, fits, rows)`, and counts how often each fit sees each row.
        """
        (first, gaps), unknowns = designs[0], designs[0].unknowns
        sums, squares = np.zeros((2, *trains_on.shape[:2], first.shape[1]))
        for index, (x, _) in enumerate(designs):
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
        """Return these fits of every data set, along one axis."""
        means, scales = (np.concatenate(array[:, fits]) for array in (self.means, self.scales))
        return Scaling(means, scales, self.gaps)

    def at(self, index: int | slice | Array) -> "Scaling":
        """Index the first axis."""
        return Scaling(self.means[index], self.scales[index], self.gaps)

    def weights_on_x(self, standardised: Array) -> Array:
        """Convert weights on standardised features to weights on the design's columns."""
        weights: Array = standardised * self.scales
        weights[..., -1] -= np.vecdot(weights, self.means)
        if not len(self.gaps):
            return weights
        return np.concatenate([weights, weights[..., self.gaps] * self.means[..., self.gaps]], -1)

    def standardise(self, rows: Array) -> Array:
        """Impute and standardise rows of the design, or weighted sums of its rows."""
        unknowns = self.means.shape[-1]
        seen: Array = rows[..., :unknowns] - rows[..., unknowns - 1, None] * self.means
        if len(self.gaps):
            seen[..., self.gaps] += rows[..., unknowns:] * self.means[..., self.gaps]
        seen *= self.scales
        return seen

    def standardise_gram(self, grams: Array) -> Array:
        """Convert the design's Gram matrices to those of the standardised features."""
        return self.standardise(self.standardise(grams).mT)


def gram(x: Matrix, weights: Array) -> Array:
    """Return the weighted Gram matrix, XᵀWX."""
    total = np.zeros((x.shape[1], x.shape[1]), x.dtype)
    for rows in slices(x.shape[0], x.size // max(x.shape[0], 1)):
        part = x[rows] * np.sqrt(weights[rows, None], dtype=x.dtype)
        total += dense(part.T @ part)
    return total


def dense(x: Matrix) -> Array:
    return x if isinstance(x, np.ndarray) else np.asarray(x.toarray())


def slices(rows: int, cells_each: int) -> Iterator[slice]:
    """Cut the rows into parts that fit in the processor's cache."""
    step = max(_FEWEST_ROWS_AT_ONCE, _CELLS_AT_ONCE // max(cells_each, 1))
    return (slice(start, start + step) for start in range(0, rows, step))
