"""What is to be predicted: classes, coded from 0, or a number."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.batch import Array
from cvtutor.errors import InputError
from cvtutor.evaluation.metrics import Task as TargetKind
from cvtutor.numerals import is_number
from cvtutor.text import counted, shorten

MOST_CODED_CLASSES = 10  # whole numbers that take more values are a quantity, unless told
MOST_CLASSES = 100
_POSITIVE = ("1", "true", "yes", "y", "positive", "pos")


class Target(NamedTuple):
    name: str
    values: Array
    labels: Array  # the classes as the learner wrote them; none for a number

    @classmethod
    def of(cls, column: pd.Series, task: TargetKind | None, folds: int) -> "Target":
        """From a column with no gaps. Its values decide the task, unless that is given."""
        name, distinct = shorten(str(column.name)), column.nunique()
        if distinct < 2:
            held = f"is always {shorten(str(column.iloc[0]))}" if distinct else "is empty"
            raise _refusal(f"the target '{name}' {held}: a constant leaves nothing to predict")
        numeric = types.is_numeric_dtype(column)
        whole = numeric and (column.astype(float) % 1 == 0).all()
        coded = distinct == 2 or (whole and distinct <= MOST_CODED_CLASSES)
        if not numeric and (task == "regression" or distinct > MOST_CODED_CLASSES):
            _refuse_words_among_numbers(name, column, task)
        if task == "regression" or (task is None and numeric and not coded):
            return cls(name, column.to_numpy(float), np.empty(0))
        if distinct > MOST_CLASSES:
            raise _refusal(
                f"the target '{name}' has {distinct:,} different values, too many to be classes"
                f" (the limit is {MOST_CLASSES})"
            )
        if whole and types.is_float_dtype(column):
            column = column.astype("int64")
        codes, labels = pd.factorize(column, sort=True)
        target = cls(name, codes, np.asarray(labels))
        target._refuse_rare_classes(folds, numeric)
        return target

    @property
    def classes(self) -> int:
        return len(self.labels)

    @property
    def positive(self) -> int:
        """Of two classes, the one that is named like a yes, or else the rarer."""
        named = [n for n, label in enumerate(self.labels) if str(label).lower() in _POSITIVE]
        if named or not self.classes:
            return named[0] if named else 0
        return self.classes - 1 - int(np.bincount(self.values)[::-1].argmin())

    def _refuse_rare_classes(self, folds: int, numeric: bool) -> None:
        counts = np.bincount(self.values)
        if (fewest := int(counts.min())) >= folds:
            return
        ways = [f"use --folds {fewest}"] if fewest > 1 else []
        ways += ["use --metric rmse to predict a number"] if numeric and self.classes > 2 else []
        raise _refusal(
            f"class '{shorten(str(self.labels[counts.argmin()]))}' of '{self.name}' has"
            f" {counted(fewest, 'row')}, fewer than the {folds} folds;"
            f" {', or '.join([*ways, 'merge or remove that class'])}"
        )


def _refuse_words_among_numbers(name: str, column: pd.Series, task: TargetKind | None) -> None:
    values = [str(value) for value in column.unique()[:1000]]
    words = [value for value in values if not is_number(value)] or values
    if task == "regression" or len(words) < len(values) / 4:
        raise _refusal(
            f"the target '{name}' holds '{shorten(words[0])}', which is not a number;"
            " mend it, or choose a metric and model for classes"
        )


def _refusal(message: str) -> InputError:
    return InputError(message, field="target")
