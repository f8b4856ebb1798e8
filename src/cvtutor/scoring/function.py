"""`cvtutor.score`, for fitted models in Python."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from cvtutor.batch import Array
from cvtutor.doubt import called_from_python, listed
from cvtutor.errors import InputError
from cvtutor.evaluation.arguments import per_row
from cvtutor.evaluation.estimators import Estimator, in_words, scores_pairs_of_classes, shared_task
from cvtutor.evaluation.levels import LESSON_LEVEL, check_level
from cvtutor.evaluation.metrics import Metric, Task, find_metric, usual_metric
from cvtutor.evaluation.predicted import Predicted
from cvtutor.evaluation.scorers import call_scorer, scorer_for, settle
from cvtutor.evaluation.target import Target
from cvtutor.scoring import classes
from cvtutor.scoring.dependence import ROW_ORDER, Dependence, row_order
from cvtutor.scoring.held_out import check_complete, evaluate, target_of
from cvtutor.scoring.result import ScoreResult
from cvtutor.scoring.wording import Context
from cvtutor.tables import column_named
from cvtutor.text import one_line, shorten


def score(
    fitted: Estimator | Mapping[str, Estimator],
    X_test: Any,
    y_test: Any,
    *,
    metric: Any = None,
    groups: Any = None,
    time: Any = None,
    level: float = LESSON_LEVEL,
    positive: Any = None,
    unit: str = "",
) -> ScoreResult:
    """Score a fitted model on held-out rows, with an interval and a baseline.

    The result describes this one model, which is never fitted or changed here. To compare ways of
    training, use `cvtutor.audit`.

    Parameters
    ----------
    fitted : estimator, or dict of str to estimator
        A model that is already fitted and has a `predict` method. A dict compares several models
        on the same rows.
    X_test : array-like or DataFrame of shape (rows, features)
        Rows that played no part in fitting or tuning. The model gets them unchanged.
    y_test : array-like of shape (rows,)
        Their true classes or values. Rows with a gap here are left out.
    metric : str or scorer, optional
        "accuracy", "balanced_accuracy", "auc", "f1", "f1_macro", "precision", "recall",
        "log_loss", "rmse", "mse", "mae", "r2", or any scikit-learn scorer. The default is accuracy
        for classes and RMSE for numbers.
    groups : array-like, str or False, optional
        Each row's subject, such as a patient, or the name of that column in `X_test`. The interval
        then treats the groups as the independent units. False says that there are no groups.
    time : array-like, str or False, optional
        Each row's time, or the name of that column in `X_test`, or "rows" if the rows are in time
        order. The interval then treats long periods as the independent units. By default that is
        done where a date column or index shows that errors depend on time. False turns it off.
    level : float, default 0.9
        The confidence level of the intervals.
    positive : label, optional
        Of two classes, the one that F1, precision and recall judge. The default is the class that
        is named like a yes, or else the rarer class.
    unit : str, optional
        The unit of a numeric target, such as "kg", for the paragraph.

    Returns
    -------
    ScoreResult

    Raises
    ------
    ValueError
        If the model is not fitted, its predictions do not match `y_test`, a class has too few
        rows, or the rows seem to depend on each other and need a value for `groups` or `time`.

    Examples
    --------
    >>> from sklearn.datasets import load_breast_cancer
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from cvtutor import score
    >>> X, y = load_breast_cancer(return_X_y=True)
    >>> fitted = GaussianNB().fit(X[::2], y[::2])
    >>> result = score(fitted, X[1::2], y[1::2])
    >>> round(result.estimate, 3), [round(end, 3) for end in result.interval]
    (0.93, [0.9, 0.951])
    >>> result.beats_baseline
    True
    """
    with called_from_python():
        check_level(level)
        models = _named(fitted)
        chosen = None if metric is None else _metric(metric)
        column = _per_row(y_test, X_test, "y_test")
        labelled = column.dropna()
        task = _task(models, chosen)
        target = target_of(labelled, task, positive)
        if target.classes:
            known = [label for model in models.values() for label in _classes(model, target)]
            target = classes.with_classes(target, known)
        chosen = chosen or usual_metric(target.classes)
        chosen, target = settle(chosen, target, positive is not None)
        X = X_test if len(labelled) == len(column) else _take(X_test, labelled.index.to_numpy())
        predicted = {
            name: _predict(name, model, X, labelled, target, chosen)
            for name, model in models.items()
        }
        words = "" if isinstance(fitted, Mapping) else in_words(fitted, target.classes)
        context = Context(words, unit, len(column) - len(labelled))
        dependence = _dependence(X_test, y_test, groups, time, labelled.index)
        return evaluate(target, chosen, predicted, dependence, level, context)


def _named(fitted: Estimator | Mapping[str, Estimator]) -> dict[str, Estimator]:
    models = dict(fitted) if isinstance(fitted, Mapping) else {"model": fitted}
    if not models:
        raise InputError("the dict of fitted models is empty")
    for model in models.values():
        if not hasattr(model, "predict") or isinstance(model, type):
            raise InputError(
                f"fitted must be a fitted model or a dict of them, not a {type(model).__name__}."
                " To score saved predictions, run `cvtutor score FILE`"
            )
    return {str(name): model for name, model in models.items()}


def _metric(given: Any) -> Metric:
    """A scorer that scikit-learn has a name for gets the interval of that name."""
    metric = find_metric(given)
    return find_metric(metric.aliases[0]) if metric.aliases else metric


def _task(models: Mapping[str, Estimator], metric: Metric | None) -> Task | None:
    task = shared_task(models.values())
    if metric and task == "regression" and metric.task == "classification":
        raise InputError(f"{metric.words} scores classes, but the model predicts numbers")
    return metric.task if metric and metric.task else task


def _per_row(values: Any, X: Any, argument: str) -> pd.Series:
    """Return one value for each row of X. Refuse an index that shows another order."""
    column = per_row(values, argument, X, "X_test")
    indexes = [x.index for x in (X, values) if isinstance(x, pd.DataFrame | pd.Series)]
    if (
        len(indexes) == 2
        and not indexes[0].equals(indexes[1])
        and indexes[0].isin(indexes[1]).all()
    ):
        raise InputError(
            f"X_test and {argument} have the same index in a different order. Put both in one"
            f" order, or pass {argument} as an array"
        )
    return pd.Series(column.to_numpy(), name=column.name).infer_objects()


def _dependence(X: Any, y: Any, groups: Any, time: Any, kept: pd.Index) -> Dependence:
    others = X if isinstance(X, pd.DataFrame) else pd.DataFrame(index=range(len(y)))
    for index in (getattr(X, "index", None), getattr(y, "index", None)):
        if isinstance(index, pd.DatetimeIndex | pd.PeriodIndex):
            others = others.assign(**{str(index.name or "date"): index})
    others = others.reset_index(drop=True)

    def column(given: Any, argument: str) -> pd.Series:
        if not isinstance(given, str):
            return _per_row(given, X, argument).loc[kept]
        if not (headings := {str(name): name for name in others.columns}):
            raise InputError(f"{argument} can name a column only if X_test is a DataFrame")
        return pd.Series(others[headings[column_named(given, headings, argument)]]).loc[kept]

    if isinstance(time, str) and time == ROW_ORDER:
        time = row_order(kept)
    elif not (time is None or time is False):
        time = column(time, "time").to_frame()
    if not (groups is None or groups is False):
        groups = column(groups, "groups")
    return Dependence(others if len(kept) == len(others) else others.loc[kept], groups, time)


def _take(X: Any, rows: Array) -> Any:
    from sklearn.utils import _safe_indexing  # public and documented, in spite of its name

    return _safe_indexing(X, rows)


def _classes(model: Estimator, target: Target) -> list[object]:
    """Return the classes that the model knows. Refuse them if they are not the target's."""
    known = list(getattr(model, "classes_", ()))
    shared = {classes.code_of(label, target) for label in known} - {None}
    if known and len(shared) < 2:
        raise InputError(
            f"the model's labels do not match the target's: the model has"
            f" {listed(list(map(str, known)))}, but y_test has {listed(classes.names_of(target))}"
        )
    return known


def _predict(
    name: str, model: Estimator, X: Any, y: pd.Series, target: Target, metric: Metric
) -> Predicted:
    source = "the model's output" if name == "model" else f"the output of '{shorten(name)}'"
    if callable(metric.scorer):
        scorer = scorer_for(metric, target)
        return Predicted(None, own_score=call_scorer(metric, scorer, model, X, y))
    values = None
    if metric.needs not in ("ranks", "probabilities"):
        output = _call(model, "predict", X)
        if output.size != len(y):
            raise InputError(f"{source} has the shape {output.shape}, not one value for each row")
        column = pd.Series(output.ravel(), index=y.index).infer_objects()
        check_complete(column, source)
        if not target.classes and pd.to_numeric(column, errors="coerce").hasnans:
            raise InputError(f"{metric.words} scores numbers, but {source} holds text")
        values = (
            classes.as_codes(column, target, source) if target.classes else column.to_numpy(float)
        )
    if metric.needs in ("values", "labels") or not target.classes:
        return Predicted(values)
    for method in ("predict_proba", "decision_function"):
        if hasattr(model, method):
            scores = _by_class(model, _call(model, method, X), method, target, source)
            return Predicted(values, scores, are_probabilities=method == "predict_proba")
    return Predicted(values)


def _call(model: Estimator, method: str, X: Any) -> Array:
    from sklearn.exceptions import NotFittedError

    try:
        return np.asarray(getattr(model, method)(X))
    except NotFittedError as error:
        raise InputError(
            "the model is not fitted. Fit it on other rows first, or use cvtutor.audit to"
            " cross-validate it"
        ) from error
    except ValueError as error:
        raise InputError(f"the model cannot predict X_test: {one_line(str(error))}") from error


def _by_class(model: Estimator, output: Array, method: str, target: Target, source: str) -> Array:
    """Put a model's probabilities or scores in the order of the target's classes."""
    are_probabilities = method == "predict_proba"
    if not are_probabilities and output.ndim > 1 and scores_pairs_of_classes(model):
        raise InputError(
            "the model scores pairs of classes, which cannot rank the rows for one class. Set its"
            " decision_function_shape to 'ovr', which needs no new fit"
        )
    if output.ndim == 1 or output.shape[1] == 1:
        output = np.column_stack([are_probabilities - output.ravel(), output.ravel()])
    codes = [classes.code_of(label, target) for label in getattr(model, "classes_", ())]
    if len(codes) != output.shape[1]:
        raise InputError(f"the model needs a classes_ attribute that names each column of {method}")
    check_complete(pd.Series(output.sum(axis=1), dtype=float), source)
    if are_probabilities and not (np.abs(output - 0.5) <= 0.5 + 1e-6).all():
        raise InputError(f"{source} has a probability that is not between 0 and 1")
    scores = np.full((len(output), target.classes), 0.0 if are_probabilities else -np.inf)
    scores[:, np.array(codes)] = output
    return scores
