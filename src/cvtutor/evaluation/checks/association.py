"""How well one column predicts the target, measured without fitting the user's model.

Each function returns the share of a constant prediction's error that the column removes.
"""

import numpy as np
import pandas as pd

from cvtutor.batch import Array
from cvtutor.evaluation.checks.problem import as_floats, is_numeric

_ROWS_A_BIN = 8
_MOST_BINS = 100


def strength(column: pd.Series, y: Array) -> float:
    """Measure any column against class codes, or against the ranks of a numeric target."""
    if not is_numeric(column):
        groups = pd.factorize(column, use_na_sentinel=False)[0]
        return variance_explained(groups, y) if y.dtype.kind == "f" else by_category(groups, y)
    values = as_floats(column)
    return variance_explained(bins_of(values), y) if y.dtype.kind == "f" else by_cuts(values, y)


def ranks(values: Array) -> Array:
    """Return ranks as floats, so that a few extreme values do not decide a measure."""
    return pd.Series(values).rank().to_numpy()


def bins_of(values: Array) -> Array:
    """Return bins of about equal size. A common value, and a gap, have bins of their own."""
    _, codes, counts = np.unique(values, return_inverse=True, return_counts=True)
    width = max(_ROWS_A_BIN, len(values) // _MOST_BINS)
    middles = (counts.cumsum() - counts / 2) // (width if len(counts) > _MOST_BINS / 5 else 0.5)
    return np.where(np.isnan(values), 0, 1 + middles.astype(int)[codes])


def variance_explained(groups: Array, y: Array) -> float:
    """Return the adjusted R² of predicting each group's mean."""
    sizes = np.bincount(groups)
    spare_rows, variance = len(y) - np.count_nonzero(sizes), y.var(ddof=1)
    if spare_rows < len(y) / 10 or not variance:
        return 0.0
    means = np.bincount(groups, y) / np.maximum(sizes, 1)
    return float(1 - np.sum((y - means[groups]) ** 2) / spare_rows / variance)


def by_category(groups: Array, classes: Array) -> float:
    """Predict each category's most common class. A category of one row counts as a guess."""
    counts = _cross_table(groups, classes)
    sizes = counts.sum(axis=1)
    guess_errors = 1 - counts.sum(axis=0).max() / len(classes)
    errors = np.sum(sizes - counts.max(axis=1)) + guess_errors * np.sum(sizes == 1)
    return _removed(errors, classes)


def by_cuts(values: Array, classes: Array) -> float:
    """Predict each value's most common class, and charge for each cut that this needs.

    One cut between each pair of classes is free, and so is one for the gaps. A stray row needs two
    cuts, so each further cut counts as half an error.
    """
    counts = _cross_table(np.unique(values, return_inverse=True)[1], classes)
    errors = np.sum(counts.sum(axis=1) - counts.max(axis=1))
    cuts = int(np.count_nonzero(np.diff(counts.argmax(axis=1))))
    free = int(np.count_nonzero(counts.sum(axis=0)) - 1 + np.isnan(values).any())
    if len(counts) <= len(values) / _ROWS_A_BIN:  # so few values are in effect categories
        free = cuts
    return _removed(errors + max(cuts - free, 0) / 2, classes)


def _cross_table(groups: Array, classes: Array) -> Array:
    shape = groups.max() + 1, classes.max() + 1
    return np.bincount(groups * shape[1] + classes, minlength=shape[0] * shape[1]).reshape(shape)


def _removed(errors: float, classes: Array) -> float:
    of_a_constant = len(classes) - np.bincount(classes).max()
    return float(1 - errors / of_a_constant) if of_a_constant else 0.0
