"""The target: classes, coded from 0, or a number. Also the baseline that ignores the features."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.batch import Array
from cvtutor.doubt import listed
from cvtutor.errors import InputError
from cvtutor.evaluation.metrics import Metric, Task
from cvtutor.evaluation.results import LONGEST_NAME
from cvtutor.evaluation.tallies import Measure, measure_for
from cvtutor.numerals import is_number
from cvtutor.text import shorten

MOST_CODED_CLASSES = 10  # whole numbers that take more values are a quantity, unless told
MOST_CLASSES = 100
RARE_SHARE = 0.3  # of two classes, one with less than this share of the rows is rare
SAME_PROBABILITY = "giving every row the same probability"
_POSITIVE = ("1", "true", "yes", "y", "positive", "pos")


class Target(NamedTuple):
    """What is to be predicted.

    Attributes
    ----------
    name : str
    values : ndarray
        Each row's class code, or its number.
    labels : ndarray
        The classes as the user wrote them, in the order of their codes. Empty for a number.
    positive : int
        Of two classes, the code of the one that F1, precision and recall judge.
    outputs : ndarray or None
        Every column, if the target has several. `values` then has only the first, as a number.
    """

    name: str
    values: Array
    labels: Array
    positive: int = 0
    outputs: Array | None = None

    @property
    def classes(self) -> int:
        return len(self.labels)

    @property
    def model_labels(self) -> Array:
        """The labels as scikit-learn takes them. It refuses fractions, so they become text."""
        labels = np.array(self.labels.tolist()) if self.labels.dtype == object else self.labels
        return labels.astype(str) if labels.dtype.kind == "f" else labels

    def for_models(self) -> Array:
        """Return the target under the user's own labels, which their class weights may name."""
        if self.outputs is not None:
            return self.outputs
        return self.model_labels[self.values] if self.classes else self.values

    def on(self, rows: Array) -> "Target":
        """Return the target of these rows."""
        outputs = None if self.outputs is None else self.outputs[rows]
        return self._replace(values=self.values[rows], outputs=outputs)

    def label(self, code: int) -> str:
        """Return a class's name, for use in a sentence."""
        return shorten(str(self.labels[code]))

    def measure(self, metric: Metric) -> Measure:
        """Return the metric's arithmetic for this target."""
        return measure_for(metric, self.classes, self.positive, float(self.values.mean()))


def read_target(column: pd.Series, task: Task | None = None, positive: object = None) -> Target:
    """Read a column with no gaps as classes or as a number.

    Its values decide the task, unless `task` is given. The positive class is `positive`, or else
    the class that is named like a yes, or else the rarer class.

    >>> target = read_target(pd.Series(["No", "Yes", "Yes"], name="renewed"))
    >>> target.values.tolist(), target.label(target.positive)
    ([0, 1, 1], 'Yes')
    """
    name, distinct = shorten(str(column.name), LONGEST_NAME), column.nunique()
    if distinct < 2:
        held = f"is always {shorten(str(column.iloc[0]))}" if distinct else "is empty"
        raise _refusal(f"the target '{name}' {held}: a constant leaves nothing to predict")
    numeric = types.is_numeric_dtype(column)
    whole = numeric and distinct <= MOST_CLASSES and (column.astype(float) % 1 == 0).all()
    coded = distinct == 2 or (whole and distinct <= MOST_CODED_CLASSES)
    if not numeric and (task == "regression" or distinct > MOST_CODED_CLASSES):
        _refuse_words_among_numbers(name, column, task)
    if task == "regression" or (task is None and numeric and not coded):
        target = Target(name, column.to_numpy(float), np.empty(0))
    elif distinct > MOST_CLASSES:
        raise _refusal(
            f"the target '{name}' has {distinct:,} different values, too many to be classes"
            f" (the limit is {MOST_CLASSES})"
        )
    else:
        if whole and types.is_float_dtype(column) and column.abs().max() < 2**53:
            column = column.astype("int64")
        codes, labels = pd.factorize(column, sort=True)
        target = Target(name, codes, np.asarray(labels))
    code = _usual_positive(target) if positive is None else _class_named(target, positive)
    return target._replace(positive=code)


def _usual_positive(target: Target) -> int:
    named = [n for n, label in enumerate(target.labels) if str(label).lower() in _POSITIVE]
    if named or not target.classes:
        return named[0] if named else 0
    return target.classes - 1 - int(np.bincount(target.values)[::-1].argmin())


def _class_named(target: Target, wanted: object) -> int:
    if target.classes != 2:
        holds = f"has {target.classes} classes" if target.classes else "is a number"
        message = f"a positive class is one of two classes, but the target '{target.name}' {holds}"
        raise InputError(message, field="positive")
    names, typed = [str(label) for label in target.labels], str(wanted).strip()
    exact = [n for n, label in enumerate(target.labels) if label == wanted or names[n] == typed]
    alike = [n for n, name in enumerate(names) if name.casefold() == typed.casefold()]
    if found := exact or alike:
        return found[0]
    message = f"the target '{target.name}' has no class '{shorten(typed)}'; it has {listed(names)}"
    raise InputError(message, field="positive")


def _refuse_words_among_numbers(name: str, column: pd.Series, task: Task | None) -> None:
    values = [str(value) for value in column.unique()[:1000]]
    words = [value for value in values if not is_number(value)] or values
    if task == "regression" or len(words) < len(values) / 4:
        raise _refusal(
            f"the target '{name}' holds '{shorten(words[0])}', which is not a number;"
            " correct it, or choose a metric and a model for classes"
        )


def _refusal(message: str) -> InputError:
    return InputError(message, field="target")


class Baseline(NamedTuple):
    """The best constant prediction.

    Attributes
    ----------
    words : str
        What it does, such as "always predicting “No”".
    prediction : ndarray
        One row's prediction: a number, or a value for each class.
    score : float
    can_be_beaten : bool
        False for recall with two classes, where always predicting the positive class scores 100%.
    """

    words: str
    prediction: Array
    score: float
    can_be_beaten: bool = True

    def predictions(self, rows: int) -> Array:
        """Return its predictions for this many rows."""
        return np.broadcast_to(self.prediction, (rows, *self.prediction.shape))


def best_constant(target: Target, measure: Measure) -> Baseline:
    """Return the constant prediction that scores best on the target's rows.

    The metric must be one of `METRICS`.

    >>> from cvtutor.evaluation.metrics import METRICS
    >>> target = read_target(pd.Series(["No", "No", "No", "Yes"]))
    >>> baseline = best_constant(target, target.measure(METRICS["accuracy"]))
    >>> baseline.words, baseline.score
    ('always predicting “No”', 0.75)
    """
    y, metric = target.values, measure.metric
    if not target.classes:
        middle, value = ("median", np.median(y)) if metric.name == "mae" else ("average", y.mean())
        words, prediction = f"always predicting the {middle}", np.asarray(value)
    elif metric.needs == "labels":
        one_class = target.classes == 2 and metric.judges_one_class
        code = target.positive if one_class else int(np.bincount(y).argmax())
        words = f"always predicting “{target.label(code)}”"
        prediction = np.arange(target.classes) == code
    else:
        words = SAME_PROBABILITY
        prediction = np.bincount(y, minlength=target.classes) / len(y)
    score = measure.score(y, np.broadcast_to(prediction, (len(y), *prediction.shape)))
    return Baseline(words, prediction, score, not (metric.name == "recall" and target.classes == 2))
