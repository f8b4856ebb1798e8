"""The default model: impute, one-hot encode and standardise, then logistic or ridge regression."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from cvtutor.batch import Array
from cvtutor.solvers import logistic, ridge
from cvtutor.solvers.design import Design
from cvtutor.solvers.shared_rows import data_sets_of, stacks_of

Split = tuple[Array, Array]  # the rows to train on, and the rows to predict

_MISSING = "\0"  # the category of an empty cell
_LARGEST = 1e12  # single precision can sum its squares, and those of its reciprocal


@dataclass(frozen=True)
class Encoded:
    """A table's features as arrays. The encoding carries nothing from one row to another's fit."""

    numbers: Array  # NaN where missing
    codes: Array  # for each text column, the row's category; being missing is one
    categories: int  # in all the text columns together, which share one numbering

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def columns(self) -> int:
        """The number of columns after one-hot encoding."""
        return int(self.numbers.shape[1]) + self.categories

    def take(self, rows: Array) -> "Encoded":
        return Encoded(self.numbers[rows], self.codes[rows], self.categories)


def encode(features: pd.DataFrame) -> Encoded:
    """Turn a table of numbers and text into arrays."""
    return _Encoder(features)(features)


class _Encoder:
    """Encodes any rows in the way that it learned from some rows."""

    def __init__(self, features: pd.DataFrame) -> None:
        self._numeric, self._text = _numeric_and_text(features)
        ranges = [_range_of(column) for column in self._numbers(features).T]
        self._centres, self._reaches, self._limits = np.reshape(ranges, (-1, 3)).T
        self._categories = [pd.Index(self._words(features, n).unique()) for n in self._text]

    def __call__(self, features: pd.DataFrame) -> Encoded:
        """A category that was not learned gets the code -1."""
        # The shift and scale keep the digits in single precision. Standardising undoes both.
        numbers = np.subtract(self._numbers(features), self._centres, order="C")
        numbers.clip(-self._limits, self._limits, out=numbers)
        numbers /= self._reaches
        numbers *= _LARGEST
        codes, first = np.empty((len(features), len(self._text)), np.int32), 0
        for index, (place, known) in enumerate(zip(self._text, self._categories, strict=True)):
            own_codes = known.get_indexer(pd.Index(self._words(features, place)))
            codes[:, index] = np.where(own_codes < 0, -1, first + own_codes)
            first += len(known)
        return Encoded(numbers, codes, first)

    def _numbers(self, features: pd.DataFrame) -> Array:
        return features.iloc[:, self._numeric].to_numpy(float, na_value=np.nan)

    @staticmethod
    def _words(features: pd.DataFrame, place: int) -> pd.Series:
        column = features.iloc[:, place]
        return column.astype(object).where(column.notna(), _MISSING) if column.hasnans else column


def _range_of(column: Array) -> tuple[float, float, float]:
    """Return a column's median, how far its values lie from it, and where to clip them."""
    known = column[~np.isnan(column)]
    median = _ranked(known, 0.5)  # no outlier can move it far
    distances = np.abs(known[known != median] - median)
    # A marker for no data, such as -3.4e38, swamps the other values just as well from nearer by.
    limit = _LARGEST**2 * _ranked(distances, 0.9) or 1
    return median, min(distances.max(initial=0), limit) or 1, limit


def _ranked(values: Array, share: float) -> float:
    place = int(share * len(values))
    return float(np.partition(values, place)[place]) if len(values) else 0


def predict_splits(table: Encoded, y: Array, splits: Sequence[Split], classes: int) -> list[Array]:
    """Return each split's predictions for its test rows: numbers, or class probabilities.

    `classes` is 0 for a numeric target. Neighbouring splits that train on mostly the same rows
    share their work.
    """
    is_used = np.zeros(len(table), bool)
    for train, test in splits:
        is_used[train] = is_used[test] = True
    if not is_used.all():
        place = is_used.cumsum() - 1
        table, y = table.take(is_used), y[is_used]
        splits = [(place[train], place[test]) for train, test in splits]
    design = Design.of(table.numbers, table.codes, table.categories, _precision(classes))
    fits = _fit(design, y, [train for train, _ in splits], classes)
    predict = logistic.probabilities if classes else operator.matmul
    return [predict(design.x[test], fit) for (_, test), fit in zip(splits, fits, strict=True)]


def fit_frame(features: pd.DataFrame, y: Array, classes: int) -> Callable[[pd.DataFrame], Array]:
    """Fit the model once, and return a function that predicts from other rows of the same columns.

    With `classes`, `y` holds codes from 0 and the predictions are class probabilities.
    """
    encoder = _Encoder(features)
    table = encoder(features)
    design = Design.of(table.numbers, table.codes, table.categories, _precision(classes))
    (weights,) = _fit(design, y, [np.arange(len(y))], classes)
    weights = np.atleast_2d(weights).T.astype(float)
    numeric, intercept = table.numbers.shape[1], design.unknowns - 1
    if_missing = np.zeros_like(weights[:numeric])
    if_missing[design.gaps] = weights[design.unknowns :]
    of_category = np.vstack([weights[numeric:intercept], np.zeros_like(weights[:1])])

    def predict(rows: pd.DataFrame) -> Array:
        new = encoder(rows)
        is_missing = np.isnan(new.numbers)
        sums = np.where(is_missing, 0, new.numbers) @ weights[:numeric] + is_missing @ if_missing
        sums += weights[intercept] + sum(of_category[codes] for codes in new.codes.T)
        return logistic.probabilities(sums, np.eye(classes)) if classes else sums[:, 0]

    return predict


def _precision(classes: int) -> type:
    return np.float32 if classes else np.float64


def _fit(design: Design, y: Array, trains: list[Array], classes: int) -> Iterator[Array]:
    data_sets = data_sets_of(trains, len(y))
    if not classes:
        for rows, trains_on in data_sets:
            yield from ridge.fit(design.take(rows), y[rows], trains_on)
        return
    for fits, rows, trains_on in stacks_of(data_sets, classes, design.unknowns):
        stacked = logistic.fit(list(map(design.take, rows)), y[rows], trains_on, classes)
        for count, weights in zip(fits, stacked, strict=True):
            yield from weights[:count]


def splits_per_call(rows: int, columns: int, classes: int) -> int:
    """Return how many splits of about `rows` training rows to give `predict_splits` at once.

    More splits share more work, but a call must end soon so that progress can be shown.
    """
    return int(np.clip(50_000_000 // (rows * columns * max(classes, 1)), 10, 60))


def pipeline(features: pd.DataFrame, classes: int) -> Any:
    """Return the same model as a scikit-learn pipeline."""
    from sklearn.linear_model import LogisticRegression, Ridge
    from sklearn.pipeline import make_pipeline

    model = LogisticRegression(max_iter=2000) if classes else Ridge()
    return make_pipeline(*(step for _, step in preprocessor(features).steps), model)


def preprocessor(features: pd.DataFrame) -> Any:
    """Return the steps before the model, as a scikit-learn pipeline."""
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    numeric, text = _numeric_and_text(features)
    to_numbers = SimpleImputer(keep_empty_features=True)
    if text:
        one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        to_numbers = make_column_transformer((to_numbers, numeric), (one_hot, text))
    return make_pipeline(to_numbers, StandardScaler())


def _numeric_and_text(features: pd.DataFrame) -> tuple[list[int], list[int]]:
    is_numeric = np.array([pd.api.types.is_numeric_dtype(kind) for kind in features.dtypes], bool)
    return np.flatnonzero(is_numeric).tolist(), np.flatnonzero(~is_numeric).tolist()
