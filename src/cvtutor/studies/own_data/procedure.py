"""A model, its data and a metric: all that a task needs to fit and score any split."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from cvtutor.batch import Array
from cvtutor.errors import InputError
from cvtutor.parallel import Workers
from cvtutor.studies.own_data import default_model, models
from cvtutor.studies.own_data.dataset import rows_of
from cvtutor.studies.own_data.default_model import Split
from cvtutor.studies.own_data.metric_names import describe
from cvtutor.studies.own_data.metrics import Metric, metric_named
from cvtutor.studies.own_data.own_code import described
from cvtutor.studies.own_data.target import Target

# A fit's tally on some of the rows that its split scores, given by their places among them.
Scored = Callable[[Array | slice], Array]
ALL = slice(None)


@dataclass(frozen=True)
class Procedure:
    estimator: models.Estimator | None  # None for the default model, whose features are `Encoded`
    features: Any
    target: Target
    groups: Array
    metric_name: str
    positive: int
    centre: float

    @cached_property
    def metric(self) -> Metric:
        return metric_named(self.metric_name, self.target.classes, self.positive, self.centre)

    @property
    def workers(self) -> Workers:
        return "threads" if self.estimator is None else "processes"

    def splits_per_task(self, rows: int) -> int:
        if self.estimator is not None:
            return 1
        return default_model.splits_per_call(rows, self.features.columns, self.target.classes)

    def on(self, rows: Array) -> Self:
        """With only these rows, so that a task sent to another process carries no more."""
        features = self.features.take(rows) if self.estimator is None else self._x(rows)
        target = self.target._replace(values=self.target.values[rows])
        return replace(self, features=features, target=target, groups=self.groups[rows])

    def score(self, splits: Sequence[Split]) -> list[Scored]:
        y = self.target.values
        if self.estimator is None:
            guesses = default_model.predict_splits(self.features, y, splits, self.target.classes)
            return [self._scored(y[test], g) for (_, test), g in zip(splits, guesses, strict=True)]
        return [self.score_fit(self._fit(train), test) for train, test in splits]

    def score_fit(self, fit: models.Estimator, test: Array) -> Scored:
        if self.metric.needs == "scorer":
            return partial(self._by_scorer, fit, test)
        with _blaming_the_model():
            guesses = self._predict(fit, self._x(test))
        if not np.isfinite(guesses).all():
            raise InputError("the model predicted a value that is not a number", field="model")
        return self._scored(self.target.values[test], guesses)

    def tuned_score(self) -> float:
        """What a search reports of its own winner: that one's score on the folds that chose it."""
        from sklearn.base import clone
        from sklearn.model_selection import check_cv

        every = np.arange(len(self.groups))
        fit = self._fit(every)
        search = models.search_in(fit)
        assert search is not None
        if models.metric_of(search, self.target.classes) == self.metric_name:
            negated = describe(self.metric_name).lower_is_better
            if hasattr(search, "best_score_"):
                return float(-search.best_score_ if negated else search.best_score_)
        with _blaming_the_model():
            x = self.features if search is fit else fit[:-1].transform(self.features)
            y = self._y(every)
            cut = check_cv(search.cv, y, classifier=bool(self.target.classes))
            splits = list(cut.split(x, y, self.groups))
        winner = replace(self, estimator=clone(search.best_estimator_), features=x)
        return float(self.metric.value(np.sum([fit(ALL) for fit in winner.score(splits)], axis=0)))

    def _x(self, rows: Array) -> Any:
        return rows_of(self.features, rows)

    def _y(self, rows: Array) -> Array:
        """In the learner's own labels, which their class weights may name."""
        values = self.target.values[rows]
        return self._labels[values] if self.target.classes else values

    @cached_property
    def _labels(self) -> Array:
        labels = self.target.labels
        return (
            labels.astype(str) if labels.dtype.kind == "f" else labels
        )  # or they pass for numbers

    def _fit(self, train: Array) -> models.Estimator:
        from sklearn.base import clone

        with _blaming_the_model():
            model = clone(self.estimator)
            search, extra = models.search_in(model), {}
            if search and "Group" in type(search.cv).__name__:
                name = "groups" if search is model else f"{model.steps[-1][0]}__groups"
                extra = {name: self.groups[train]}
            model.fit(self._x(train), self._y(train), **extra)
        return model

    def _predict(self, fit: models.Estimator, x: Any) -> Array:
        needs = self.metric.needs
        if needs == "values":
            return np.ravel(fit.predict(x)).astype(float)
        if needs == "labels":
            return np.asarray(np.ravel(fit.predict(x))[:, None] == self._labels)
        ranks = needs == "ranks" and not hasattr(fit, "predict_proba")
        scores = fit.decision_function(x) if ranks else fit.predict_proba(x)
        scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        return np.asarray(scores @ (np.asarray(fit.classes_)[:, None] == self._labels))

    def _scored(self, y: Array, guesses: Array) -> Scored:
        return lambda places: self.metric.tally(y[places], guesses[places])

    def _by_scorer(self, fit: models.Estimator, test: Array, places: Array | slice) -> Array:
        from sklearn.metrics import get_scorer

        rows, sign = test[places], -1 if self.metric_name.startswith("neg_") else 1
        with _blaming_the_model(f"scoring by {self.metric_name}"):
            score = get_scorer(self.metric_name)(fit, self._x(rows), self._y(rows))
        return self.metric.tally(rows, sign * score)


@contextmanager
def _blaming_the_model(culprit: str = "the model") -> Iterator[None]:
    """Its warnings would come once for each of thousands of fits, so they do not come at all."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (Exception, SystemExit) as error:
        raise InputError(f"{culprit} raised {described(error)}", field="model") from error
