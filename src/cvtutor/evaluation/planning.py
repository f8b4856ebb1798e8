"""Settling what a request leaves open: the task, the metric, each model's input, and the splits."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from cvtutor.doubt import option
from cvtutor.errors import InputError
from cvtutor.evaluation import default_model, estimators, scorers
from cvtutor.evaluation.cleaning import LARGEST_SINGLE
from cvtutor.evaluation.dataset import Dataset, prepare, rows_of
from cvtutor.evaluation.estimators import Estimator
from cvtutor.evaluation.levels import check_level
from cvtutor.evaluation.metrics import Metric, Task, find_metric, usual_metric
from cvtutor.evaluation.procedure import Procedure, blaming, has_rows, summary_of
from cvtutor.evaluation.request import Request
from cvtutor.evaluation.results import Order
from cvtutor.evaluation.splits import REPEATS, ForwardSplits, ShuffledFolds, Split, run_forward
from cvtutor.text import counted, shorten

MOST_COLUMNS = 5_000  # after one-hot encoding
MOST_WEIGHTS = 100_000  # those columns times the classes
MOST_CELLS = 30_000_000  # for scikit-learn, which gets them all; the default model keeps codes
MOST_PROBABILITIES = 30_000_000  # rows times classes
MOST_ROWS_FOR_REPEATS = 100_000  # with more rows, repeats hardly change one procedure's interval
_SCALE_FREE = ("tree", "forest", "boosting")  # scaling by one huge value would erase a column
_FITTED = (
    "The model was already fitted, but audit does not use that fit. Copies were refitted on these"
    " rows."
    " To judge the fitted model itself on held-out rows, use cvtutor.score."
)
_FROZEN = (
    "a FrozenEstimator cannot be trained again, so cross-validation would score it on rows that it"
    " may have seen. To judge a fitted model on held-out rows, use cvtutor.score"
)
_OVERSAMPLED = (
    "rows that were oversampled before the split cannot be scored, because each test row has close"
    " relatives among the training rows. Audit the original rows, and oversample inside the"
    " pipeline, for example with imblearn.pipeline.Pipeline"
)


@dataclass(frozen=True)
class Plan:
    """A request with every choice made.

    `parts_subjects` says that the splits separate rows of one subject which resemble each other.
    """

    request: Request
    data: Dataset
    metric: Metric
    procedures: dict[str, Procedure]
    splits: list[Split]
    order: Order
    parts_subjects: bool = False

    @cached_property
    def tested_rows(self) -> int:
        """The number of rows that any split tests."""
        is_tested = np.zeros(len(self.data.kept), bool)
        for _, test in self.splits:
            is_tested[test] = True
        return int(is_tested.sum())

    def gets_raw_features(self, name: str) -> bool:
        """Return whether this model gets the features as the user gave them."""
        return _takes_raw_features(self.request.models[name], self.request)


def make_plan(request: Request, subjects: str = "") -> Plan:
    """Prepare the data, the procedures and the splits. Nothing is fitted.

    `subjects` is a column whose rows the checks have found must stay together.
    """
    check_level(request.level)
    if request.oversampled:
        raise InputError(_OVERSAMPLED, field="oversampled")
    own = [model for model in request.models.values() if not isinstance(model, str)]
    if any(map(estimators.is_frozen, own)):
        raise InputError(_FROZEN, field="model")
    metric = None if request.metric in (None, "") else find_metric(request.metric)
    encodes = not all(_takes_raw_features(model, request) for model in request.models.values())
    task = _task(own, metric)
    data = prepare(request, task, encodes=encodes, subjects=subjects)
    if subjects:  # so that a few subjects still get a score
        request = replace(request, folds=min(request.folds, max(data.units.number, 2)))
    if any(map(estimators.is_fitted, own)):
        data.remarks.insert(0, _FITTED)
    if request.outputs is None:
        metric = metric or _usual_metric(own, data.target.classes)
    else:
        metric = _over_columns(metric or _usual_metric(own, task == "classification"), task)
    metric, target = scorers.settle(metric, data.target, request.positive is not None)
    data = replace(data, target=target)
    splits, order = _splits(request, data)
    procedures = {
        name: _procedure(model, request, data, metric) for name, model in request.models.items()
    }
    return Plan(request, data, metric, procedures, splits, order)


def built_in(name: str, features: pd.DataFrame, classes: int) -> Estimator:
    """Return a built-in model as a scikit-learn pipeline for these features."""
    if name == "linear":
        return default_model.pipeline(features, classes)
    from sklearn import ensemble, neighbors, tree

    module, family = {
        "tree": (tree, "DecisionTree"),
        "forest": (ensemble, "RandomForest"),
        "boosting": (ensemble, "HistGradientBoosting"),
        "knn": (neighbors, "KNeighbors"),
    }[name]
    kind = getattr(module, family + ("Classifier" if classes else "Regressor"))
    return _after_encoding(kind(min_samples_leaf=5) if name == "tree" else kind(), features)


def encoded_columns(table: pd.DataFrame) -> int:
    """Return the number of columns once each category has its own."""
    return table.shape[1] + sum(table[name].nunique() - 1 for name in _text_columns(table))


def _text_columns(table: pd.DataFrame) -> list[str]:
    return [str(name) for name, kind in table.dtypes.items() if kind.kind != "f"]


def _after_encoding(model: Estimator, features: pd.DataFrame) -> Estimator:
    from sklearn.pipeline import make_pipeline

    steps = [step for _, step in default_model.preprocessor(features).steps]
    is_scale_free = any(word in estimators.in_words(model, 0) for word in _SCALE_FREE)
    return make_pipeline(*(steps[:1] if is_scale_free else steps), model)


def _takes_raw_features(model: str | Estimator, request: Request) -> bool:
    """A bare estimator that is named with a file has no way to take text or gaps but ours."""
    if isinstance(model, str):
        return False
    return not request.from_file or estimators.has_own_encoding(model)


def _task(models: list[Estimator], metric: Metric | None) -> Task | None:
    by_model = estimators.shared_task(models)
    if metric and metric.task and by_model and metric.task != by_model:
        message = f"{metric.name} is a metric for {metric.task}, and the model is for {by_model}"
        raise InputError(message, field="metric")
    return by_model or (metric.task if metric else None)


def _usual_metric(models: list[Estimator], classes: int) -> Metric:
    """Return the metric that the searches tune for, or else accuracy or RMSE."""
    searches = filter(None, map(estimators.search_in, models))
    tuned = [find_metric(estimators.scoring_of(search, classes)) for search in searches]
    if len({metric.name for metric in tuned}) > 1:
        message = f"the searches tune for different metrics; choose one with {option('metric')}"
        raise InputError(message, field="metric")
    return tuned[0] if tuned else usual_metric(classes)


def _over_columns(metric: Metric, task: Task | None) -> Metric:
    """Leave a target with several columns to scikit-learn's scorer, which combines them."""
    scorer = metric.scorer or metric.aliases[0]
    return metric._replace(task=task, needs="scorer", shape="scorer", aliases=(), scorer=scorer)


def _procedure(model: Any, request: Request, data: Dataset, metric: Metric) -> Procedure:
    target, features = data.target, data.raw
    if target.classes * len(target.values) > MOST_PROBABILITIES:
        raise InputError(
            f"with {target.classes} classes the limit is {MOST_PROBABILITIES // target.classes:,}"
            f" rows, and the table has {len(target.values):,}; audit a random part of it",
            field="file",
        )
    is_built_in = isinstance(model, str)
    if not _takes_raw_features(model, request):
        assert data.usable is not None
        is_default = model == "linear" and metric.needs != "scorer" and not request.params
        model, features = _encoded(model, data.usable, target.classes, is_default)
    if model is not None:
        with blaming("the model"):
            model = estimators.copy_with(model, "random_state", None, request.seed)
        if metric.needs == "ranks":  # a score for each pair of classes cannot rank one class
            model = estimators.copy_with(model, "decision_function_shape", "ovo", "ovr")
    params, is_routed = {}, bool(request.params) and estimators.routes_metadata()
    if is_built_in and is_routed:
        estimators.route_to_last_step(model, request.params)
    for name, value in request.params.items():
        if is_built_in and not is_routed:
            name = f"{model.steps[-1][0]}__{name}"  # the user cannot know our steps' names
        has_each_row = has_rows(value, len(request.target))
        params[name] = rows_of(value, data.kept) if has_each_row else value
    return Procedure(model, features, target, target.measure(metric), data.units.of_row, params)


def _encoded(model: Any, table: pd.DataFrame, classes: int, is_default: bool) -> tuple[Any, Any]:
    """Return an estimator that can take the table's gaps and text, and the features to give it."""
    text, columns = _text_columns(table), encoded_columns(table)
    most = min(MOST_COLUMNS, MOST_WEIGHTS // max(classes, 1))
    most = most if is_default else min(most, MOST_CELLS // len(table))
    if columns > most:
        size = f"{len(table):,} rows" + f" and {classes} classes" * (classes > 2)
        raise InputError(
            f"with a column for each category the table has {columns:,}, past the limit of"
            f" {most:,} for this model at {size};"
            f" leave some out with {option('drop')}",
            field="file",
        )
    if is_default:
        return None, default_model.encode(table)
    numbers = table.drop(columns=text)
    if isinstance(model, str):
        model = built_in(model, table, classes)
    elif text or numbers.isna().any(axis=None):
        model = _after_encoding(model, table)
    if (numbers.abs() > LARGEST_SINGLE).any(axis=None):
        table = numbers.clip(-LARGEST_SINGLE, LARGEST_SINGLE).join(table[text])[table.columns]
    return model, table if text else table.to_numpy()  # scikit-learn checks an array much faster


def _splits(request: Request, data: Dataset) -> tuple[list[Split], Order]:
    y = data.target.values
    if request.cv is not None:
        splits = _given_splits(request, data)
        has_order = len(splits) > 1 or data.times is not None  # one cut alone suggests no order
        return splits, "forward" if has_order and run_forward(splits, data.times) else "given"
    if data.times is not None:
        splits = list(ForwardSplits(data.times, request.folds).split(groups=data.group_labels))
        if not splits:
            raise InputError("no later rows belong to a new group", field="groups")
        if data.target.classes and not np.ptp(y[splits[0][0]]):
            raise InputError(
                f"every earlier row has the class '{data.target.label(y[splits[0][0][0]])}', so"
                " there is nothing to learn from them. If the rows are only sorted by class, give"
                f" {option('time', 'none')}",
                field="time",
            )
        return splits, "forward"
    data.remarks.extend(_rare_classes(data, request.folds))
    repeats = 1 if len(y) > MOST_ROWS_FOR_REPEATS and len(request.models) == 1 else REPEATS
    splitter = ShuffledFolds(request.folds, repeats, request.seed)
    return list(splitter.split(y, y, data.units.of_row)), "shuffled"


def _given_splits(request: Request, data: Dataset) -> list[Split]:
    """Run the user's splitter. With times, it is given the rows in time order."""
    from sklearn.model_selection import check_cv

    target, cv = data.target, request.cv
    y = target.for_models()
    rows = np.arange(len(y)) if data.times is None else np.argsort(data.times, kind="stable")
    x = data.raw if data.times is None else rows_of(data.raw, rows)
    groups = None if data.group_labels is None else _users_groups(request, data)[rows]
    if hasattr(cv, "test_fold") or not (hasattr(cv, "split") or np.isscalar(cv)):
        # These splits name the user's own rows, of which some may have been dropped.
        rows = np.full(len(request.target), -1)
        rows[data.kept] = np.arange(len(y))
    try:
        splitter = check_cv(cv, y, classifier=bool(target.classes))
        with blaming("the splitter"):
            parts = [(rows[a], rows[b]) for a, b in splitter.split(x, y[rows[rows >= 0]], groups)]
    except InputError as error:
        raise InputError(str(error), field="cv") from error.__cause__
    except (TypeError, ValueError) as error:
        raise InputError(f"cv is not a splitter: {summary_of(error)}", field="cv") from error
    splits = [(train[train >= 0], test[test >= 0]) for train, test in parts]
    if not splits or not all(len(train) and len(test) for train, test in splits):
        raise InputError("cv gave no splits, or a split with an empty side", field="cv")
    if any(np.isin(test, train, kind="table").any() for train, test in splits[:10]):
        raise InputError("cv gave a split that tests rows which it also trains on", field="cv")
    return splits


def _users_groups(request: Request, data: Dataset) -> Any:
    """Return the groups under the user's own labels, by whose order some splitters divide them."""
    given = request.groups
    is_whole = isinstance(given, pd.Series) and not given.hasnans
    return np.asarray(given)[data.kept] if is_whole else data.group_labels


def _rare_classes(data: Dataset, folds: int) -> list[str]:
    """Name the rarest class if some folds lack it. Refuse a target that leaves a fit one class."""
    target = data.target
    if not target.classes:
        return []
    counts = np.bincount(target.values)
    rarest, fewest = target.label(int(counts.argmin())), counted(int(counts.min()), "row")
    holders = np.unique(data.units.of_row * target.classes + target.values) % target.classes
    if counts.max() >= folds and np.sort(np.bincount(holders))[-2] >= 2:
        remark = f"The class '{rarest}' has only {fewest}, so some folds do not test it."
        return [remark] if counts.min() < folds else []
    ways = [f"use {option('folds', counts.max())}"] if 1 < counts.max() < folds else []
    if target.labels.dtype.kind in "iuf" and target.classes > 2:
        ways.append(f"use {option('metric', 'rmse')} to predict a number")
    found = f"has {fewest}" if counts.min() < folds else "is in only one group"
    raise InputError(
        f"class '{rarest}' of '{shorten(target.name)}' {found}, which is too few for {folds}"
        f" folds; {', or '.join([*ways, 'collect more rows of that class'])}",
        field="target",
    )
