"""Using a scikit-learn scorer on a target: its direction, its positive class and its baseline."""

import copy
import inspect
import warnings
from typing import Any, NamedTuple

import numpy as np

from cvtutor.errors import InputError
from cvtutor.evaluation.estimators import Estimator
from cvtutor.evaluation.metrics import Metric
from cvtutor.evaluation.target import SAME_PROBABILITY, Target
from cvtutor.text import one_line

MOST_CLASSES_TRIED = 5  # as constant predictions
_MOST_PROBED_ROWS = 1_000
_ROUNDING = 1e-9


class ConstantModel(NamedTuple):
    """A fitted model that ignores the features, with its description and its score."""

    words: str
    model: Estimator
    score: float


def settle(metric: Metric, target: Target, has_positive: bool) -> tuple[Metric, Target]:
    """Make the user's own scorer and the target agree.

    The class that the scorer names becomes the positive class. A function that gives perfect
    predictions a lower value than wrong ones is a loss, whatever `make_scorer` was told.

    Raises
    ------
    InputError
        If `has_positive` says that the user has named another class as the positive one.
    """
    function = getattr(metric.scorer, "_score_func", None)
    if function is None:
        return metric, target
    labels, named = target.labels.tolist(), _positive_label(metric.scorer)
    if target.classes == 2 and named in labels and labels.index(named) != target.positive:
        if not has_positive:
            target = target._replace(positive=labels.index(named))
        elif "pos_label" in metric.scorer._kwargs:
            message = f"the scorer judges the class '{named}', but positive names the other class"
            raise InputError(message, field="positive")
    if _is_reversed(metric, target):
        metric = metric.as_loss(not metric.lower_is_better)
    return metric, target


def scorer_for(metric: Metric, target: Target) -> Any:
    """Return the metric's scorer. One that judges a single class is told which class that is."""
    from sklearn.metrics import get_scorer

    scorer = get_scorer(metric.scorer)
    if target.classes == 2 and _takes_a_class(scorer) and "pos_label" not in scorer._kwargs:
        scorer = copy.copy(scorer)
        scorer._kwargs = scorer._kwargs | {
            "pos_label": target.model_labels.tolist()[target.positive]
        }
    return scorer


def call_scorer(metric: Metric, scorer: Any, model: Any, X: Any, y: Any) -> float:
    """Return a scorer's value, with a loss made positive again."""
    try:
        with warnings.catch_warnings(action="ignore"):
            value = float(scorer(model, X, y))
    except InputError:
        raise
    except Exception as error:
        message = f"{metric.words} cannot be computed for these predictions: {one_line(str(error))}"
        raise InputError(message, field="metric") from error
    return -value if metric.lower_is_better else value


def best_constant_model(metric: Metric, target: Target, X: Any = None) -> ConstantModel | None:
    """Return the usual constant prediction that a scorer likes best, or None if it scores none.

    A scorer may need something that only a real model has, or need the features `X`.
    """
    scorer, y = scorer_for(metric, target), target.for_models()
    X = np.zeros((len(y), 1)) if X is None else X
    tried = []
    for words, model in _constant_models(metric, target, scorer).items():
        try:
            score = call_scorer(metric, scorer, model.fit(X, y), X, y)
        except ValueError:
            continue
        tried += [ConstantModel(words, model, score)] * bool(np.isfinite(score))
    return max(tried, key=lambda each: metric.gain(each.score, 0), default=None)


def _constant_models(metric: Metric, target: Target, scorer: Any) -> dict[str, Estimator]:
    from sklearn.dummy import DummyClassifier, DummyRegressor

    if target.outputs is not None and metric.task == "classification":
        return {"always predicting the commonest class of each column": DummyClassifier()}
    if not target.classes:
        return {
            "always predicting the average": DummyRegressor(),
            "always predicting the median": DummyRegressor(strategy="median"),
        }
    models = {SAME_PROBABILITY: DummyClassifier()}
    if getattr(scorer, "_response_method", "predict") != "predict":
        return models
    counts, labels = np.bincount(target.values), target.model_labels.tolist()
    return {
        f"always predicting “{target.label(code)}”": DummyClassifier(
            strategy="constant", constant=labels[code]
        )
        for code in np.argsort(-counts)[:MOST_CLASSES_TRIED]
    } | models


def _takes_a_class(scorer: Any) -> bool:
    function = getattr(scorer, "_score_func", None)
    return function is not None and "pos_label" in inspect.signature(function).parameters


def _positive_label(scorer: Any) -> object:
    if not _takes_a_class(scorer):
        return None
    usual = inspect.signature(scorer._score_func).parameters["pos_label"].default
    return scorer._kwargs.get("pos_label", usual)


def _is_reversed(metric: Metric, target: Target) -> bool:
    """Return whether the scorer prefers the targets in the opposite order to the true ones."""
    scorer = scorer_for(metric, target)
    if scorer._response_method != "predict":
        return False
    every = max(1, len(target.values) // _MOST_PROBED_ROWS)
    y = target.for_models()[np.argsort(target.values)[::every]]
    try:
        with warnings.catch_warnings(action="ignore"):
            perfect, wrong = (scorer._score_func(y, p, **scorer._kwargs) for p in (y, y[::-1]))
            return bool(metric.gain(perfect, wrong) < -_ROUNDING * max(1, abs(perfect)))
    except Exception:  # the run itself reports a function that fails
        return False
