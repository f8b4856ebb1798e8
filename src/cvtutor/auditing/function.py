"""`cvtutor.audit`"""

import sys
from collections.abc import Mapping, Sequence
from contextlib import closing
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from cvtutor.auditing import repeat
from cvtutor.auditing.following import follow
from cvtutor.auditing.result import AuditResult
from cvtutor.doubt import called_from_python
from cvtutor.errors import InputError
from cvtutor.evaluation.arguments import per_row
from cvtutor.evaluation.audit import run_audit
from cvtutor.evaluation.levels import LESSON_LEVEL
from cvtutor.evaluation.request import Request
from cvtutor.studies.own_data.spec import MODELS, STUDY
from cvtutor.text import shorten

_MOST_TIME_COLUMNS = 8  # a longer list of texts holds dates, and not the names of columns


def audit(
    estimator: Any,
    X: Any,
    y: Any,
    *,
    metric: Any = None,
    positive: object = None,
    groups: Any = None,
    time: Any = None,
    drop: str | Sequence[str] = (),
    keep: str | Sequence[str] = (),
    missing: Any = None,
    oversampled: bool | None = None,
    ignore_case: bool | None = None,
    cv: Any = None,
    params: Mapping[str, Any] | None = None,
    folds: int = 10,
    level: float = LESSON_LEVEL,
    rows: int | None = None,
    reps: int | None = None,
    seed: int = 0,
    n_jobs: int | None = None,
) -> AuditResult:
    """Cross-validate a training procedure, after checking the data for traps.

    Parameters
    ----------
    estimator : estimator, str or dict
        A scikit-learn estimator, pipeline or search. It is copied, and gets `X` unchanged. Or one
        of "linear", "tree", "forest", "boosting" and "knn", which impute and encode the columns.
        A dict of these, by name, compares them on the same splits.
    X : data frame, array, sparse matrix or list
        The features. An array's columns are called "x0", "x1" and so on.
    y : array-like
        The target. Rows with no target are dropped. With your own estimator, it may have several
        columns.
    metric : str or scorer, optional
        A metric's name, or any scikit-learn scorer. The default is the metric that a search tunes
        for, or else accuracy or RMSE.
    positive : optional
        Of two classes, the one that F1, precision and recall judge.
    groups : array-like, str or False, optional
        A label for each row, or the name of a column. Rows that share a label stay together.
        False says that the rows need no grouping.
    time : array-like, str, list of str or False, optional
        Each row's time, or the columns that give it. "index" is the frame's index, and "rows" is
        the order of the rows. The splits then go forward in time. False shuffles the rows.
    drop : list of str
        Columns to leave out. They can still group or order the rows.
    keep : list of str
        Columns to use, even if they look like ids or seem to reveal the target.
    missing : number, str, list or False, optional
        Values that stand for a gap. False, alone or in the list, says that no other value does.
    oversampled : bool, optional
        False says that every row is real, even if some look as if SMOTE made them.
    ignore_case : bool, optional
        Whether words that differ only in letter case are the same class or category.
    cv : splitter, int or iterable of splits, optional
        As in `cross_validate`. The default is three repeats of `folds` folds.
    params : dict, optional
        As in `cross_validate`, such as `{"sample_weight": weights}`.
    folds : int, default 10
    level : float, default 0.9
        The confidence level of the intervals.
    rows, reps : int, optional
        The size and the number of the experiment's data sets. By default the experiment runs only
        if the whole audit fits in about 10 seconds. `reps=0` leaves it out.
    seed : int, default 0
    n_jobs : int, optional
        How many fits to run at once. By default, a long run uses the idle cores.

    Returns
    -------
    AuditResult
        An interrupt during the experiment returns the figures so far.

    Raises
    ------
    ValueError
        If the input cannot be used, or if a trap changes the score. The message names the
        argument that settles each question.

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> X, y = load_wine(return_X_y=True)
    >>> found = audit({"linear": "linear", "tree": "tree"}, X, y)
    >>> [model.name for model in found.models], found.comparisons[0].p < 0.05
    (['linear', 'tree'], True)
    """
    with called_from_python():
        STUDY.complete({"folds": folds, "rows": rows, "reps": reps, "seed": seed})
        _check_types(params, level, n_jobs)
        features = _features(X)
        groups = (params or {}).get("groups") if groups is None else groups
        is_named = groups is None or groups is False or isinstance(groups, str)
        models = _models(estimator)
        target, outputs = _target(y, features, models)
        request = Request(
            models=models,
            features=features,
            target=target,
            outputs=outputs,
            metric=metric,
            positive=positive,
            groups=groups if is_named else per_row(groups, "groups", features),
            time=_time(time, features),
            drop=[str(name) for name in _listed(drop)],
            keep=[str(name) for name in _listed(keep)],
            missing=_listed(missing),
            oversampled=oversampled,
            ignore_case=ignore_case,
            cv=cv,
            params=params or {},
            folds=folds,
            level=level,
            rows=None if isinstance(rows, str) else rows,
            reps=None if isinstance(reps, str) else reps,
            seed=seed,
            n_jobs=n_jobs,
        )
        with closing(run_audit(request)) as stream:
            found = follow(stream, sys.stderr)
    if not found.has_score:
        raise KeyboardInterrupt
    return AuditResult.of(found, f"audit(..., {repeat.arguments(found, seed)})")


def _check_types(params: object, level: object, n_jobs: object) -> None:
    if not isinstance(params, Mapping | None):
        raise InputError("params must be a dict, such as {'sample_weight': weights}")
    if not isinstance(level, Real):
        raise InputError("level must be a number, such as 0.95")
    if not isinstance(n_jobs, int | np.integer | None) or n_jobs == 0:
        raise InputError("n_jobs must be a number of cores, or -1 for all of them")


def _models(given: Any) -> dict[str, Any]:
    if not isinstance(given, Mapping):
        given = {given if isinstance(given, str) else type(given).__name__: given}
    for model in given.values():
        is_estimator = hasattr(model, "fit") and hasattr(model, "get_params")
        if not (model in MODELS if isinstance(model, str) else is_estimator) or isinstance(
            model, type
        ):
            raise InputError(
                f"the model must be a scikit-learn estimator, one of {', '.join(MODELS)}, or a"
                f" dict of these by name, not {shorten(repr(model))}",
                field="model",
            )
    if not given or len(set(map(str, given))) < len(given):
        raise InputError("a dict of models needs at least one model, each with its own name")
    return {str(name): model for name, model in given.items()}


def _target(y: Any, features: Any, models: dict[str, Any]) -> tuple[pd.Series, pd.DataFrame | None]:
    """Return the target. If it has several columns, return the first as numbers, and then all."""
    if y is None or isinstance(y, str):
        raise InputError("y must hold the target's value for each row, such as table['price']")
    y = y.toarray() if hasattr(y, "toarray") else y
    shape = y.shape if hasattr(y, "shape") else np.asarray(y, object).shape
    if len(shape) != 2 or shape[1] < 2:
        return per_row(y, "y", features), None
    if any(isinstance(model, str) for model in models.values()):
        raise InputError(
            f"the built-in models predict one column, but y has {shape[1]}. Audit each column"
            " separately, or give your own estimator"
        )
    outputs = pd.DataFrame(y).reset_index(drop=True)
    first = per_row(outputs.iloc[:, 0], "y", features).rename("y")
    if first.dtype.kind not in "biuf":
        first = pd.Series(pd.factorize(first)[0], name="y")
    return first.astype(float).where(outputs.notna().all(axis=1)), outputs


def _listed(given: Any) -> list[Any]:
    if given is None:
        return []
    return [given] if np.isscalar(given) else list(given)


def _time(given: Any, features: Any) -> Any:
    length = features.shape[0] if hasattr(features, "shape") else len(features)
    if given is None or given is False:
        return given
    if given is True or isinstance(given, str):
        return ("rows" if given is True else given,)
    is_short = isinstance(given, list | tuple) and 0 < len(given) < min(length, _MOST_TIME_COLUMNS)
    if is_short and all(isinstance(name, str) for name in given):
        return tuple(given)
    if isinstance(given, pd.DataFrame) and len(given) == length:
        return given.reset_index(drop=True)
    return per_row(given, "time", features)


def _features(x: Any) -> Any:
    if hasattr(x, "tocsr"):
        return x.tocsr()
    if isinstance(x, pd.DataFrame | pd.Series):
        return x
    if hasattr(x, "columns"):  # another library's frame
        return pd.DataFrame({name: np.asarray(x[name]) for name in x.columns})
    if isinstance(x, list | tuple) and x and isinstance(x[0], str | dict):
        return list(x)  # documents or records, for a vectoriser
    if isinstance(x, list | tuple) and x and isinstance(x[0], list | tuple | np.ndarray):
        if len({len(row) for row in x}) > 1:
            return list(x)  # sequences of different lengths
        if not isinstance(x[0], np.ndarray):
            return pd.DataFrame(x).to_numpy()  # numpy alone would make text of numbers beside text
    if not np.ndim(x):
        raise InputError("X must be an array or a data frame, with a row for each case")
    return np.asarray(x)
