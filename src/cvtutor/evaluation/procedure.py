"""A training procedure with its data and its metric: all that is needed to score any split."""

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from cvtutor.batch import Array
from cvtutor.errors import InputError
from cvtutor.evaluation import default_model, estimators
from cvtutor.evaluation.dataset import rows_of
from cvtutor.evaluation.estimators import Estimator
from cvtutor.evaluation.scorers import scorer_for
from cvtutor.evaluation.splits import Split
from cvtutor.evaluation.tallies import Measure
from cvtutor.evaluation.target import Target
from cvtutor.parallel import Workers
from cvtutor.text import shorten

ALL = slice(None)
MOST_WEIGHTS_AT_ONCE = 200_000  # over the default model's fits that are solved together


class Tested(NamedTuple):
    """One fitted model's results on its test rows.

    Attributes
    ----------
    predictions : ndarray or None
        None if the metric is a scorer, which asks the model itself.
    tally : callable
        Takes places among the test rows, or `ALL`, and returns the metric's tally of those rows.
    """

    predictions: Array | None
    tally: Callable[[Array | slice], Array]


@dataclass(frozen=True)
class Procedure:
    """A way to train a model, with the rows that it is trained and scored on.

    Attributes
    ----------
    estimator : estimator or None
        None for the default model, whose features are `default_model.Encoded`.
    groups : ndarray
        Each row's unit, for any splitter inside the estimator.
    params : mapping
        The `params` of `cross_validate`. Those with a value for each row follow their rows.
    """

    estimator: Estimator | None
    features: Any
    target: Target
    measure: Measure
    groups: Array
    params: Mapping[str, Any] = field(default_factory=dict)

    @property
    def workers(self) -> Workers:
        return "threads" if self.estimator is None else "processes"

    @cached_property
    def takes_a_kernel(self) -> bool:
        return estimators.takes_a_kernel(self.estimator)

    @cached_property
    def weights_the_score(self) -> bool:
        """Whether metadata routing hands the scorer any of the parameters."""
        routing = getattr(self.measure.metric.scorer, "get_metadata_routing", None)
        return bool(
            routing and estimators.routes_metadata() and routing().consumes("score", self.params)
        )

    def splits_per_task(self, rows: int) -> int:
        """Return how many splits of about this many rows are best scored in one call."""
        if self.estimator is not None:
            return 1
        columns, classes = self.features.columns, self.target.classes
        in_memory = max(1, MOST_WEIGHTS_AT_ONCE // (columns * max(classes, 1)))
        return min(in_memory, default_model.splits_per_call(rows, columns, classes))

    def on(self, rows: Array) -> Self:
        """Return the procedure with only these rows, so that a task carries no others."""
        if self.estimator is None:
            return self.with_features(self.features.take(rows), rows)
        return self.with_features(self._x(rows, rows), rows)

    def with_features(self, features: Any, rows: Array) -> Self:
        """Return the procedure with only these rows, and with `features` in place of theirs."""
        params = {
            name: rows_of(value, rows) if has_rows(value, len(self.groups)) else value
            for name, value in self.params.items()
        }
        target, groups = self.target.on(rows), self.groups[rows]
        return replace(self, features=features, target=target, groups=groups, params=params)

    def score(self, splits: Sequence[Split]) -> list[Tested]:
        """Fit a model on each split's training rows, and test it on the split's test rows."""
        if self.estimator is not None:
            return [self._score_split(train, test) for train, test in splits]
        y, classes = self.target.values, self.target.classes
        guesses = default_model.predict_splits(self.features, y, splits, classes)
        return [self.tested(test, guess) for (_, test), guess in zip(splits, guesses, strict=True)]

    def fit(self) -> Estimator:
        """Return a copy of the estimator that is fitted on every row."""
        every = np.arange(len(self.groups))
        return self._cross_validate(every, every, with_scorer=self.weights_the_score)[0]

    def test(self, model: Estimator, x: Any, rows: Array) -> Tested:
        """Test a fitted model on these rows, whose features are `x`."""
        if self.measure.metric.needs != "scorer":
            return self.tested(rows, self._predict(model, x, len(rows)))

        def tally(places: Array | slice) -> Array:
            chosen = np.arange(len(rows))[places]
            with blaming(f"scoring by {self.measure.metric.words}"):
                score = float(self.scorer(model, rows_of(x, chosen), self._y[rows[chosen]]))
            return self._scorer_tally(score)

        return Tested(None, tally)

    def tested(self, rows: Array, predictions: Array) -> Tested:
        """Return the results of these predictions for these rows."""
        y, tally = self.target.values[rows], self.measure.tally
        return Tested(predictions, lambda places: tally(y[places], predictions[places]))

    def tuned_score(self, order: Array) -> float:
        """Return the score of a search's winner on the folds that chose it.

        `best_score_` is a mean over folds, which differs from a pooled score. So the winner is
        scored again here, in the same way as the search itself.
        """
        from sklearn.base import clone
        from sklearn.model_selection import check_cv

        whole = self if (np.diff(order) == 1).all() else self.on(order)
        search = estimators.last_step(whole.fit())
        with blaming("the model"):
            winner = outer = clone(self.estimator)
            while hasattr(outer, "steps") and hasattr(outer.steps[-1][1], "steps"):
                outer = outer.steps[-1][1]
            if hasattr(outer, "steps"):
                outer.steps[-1] = (outer.steps[-1][0], clone(search.best_estimator_))
            else:
                winner = clone(search.best_estimator_)
            splitter = check_cv(search.cv, whole._y, classifier=bool(self.target.classes))
            splits = list(splitter.split(whole.features, whole._y, whole.groups))
        tallies = [fit.tally(ALL) for fit in replace(whole, estimator=winner).score(splits)]
        return float(self.measure.value(np.sum(tallies, axis=0)))

    def _score_split(self, train: Array, test: Array) -> Tested:
        model, score = self._cross_validate(train, test, with_scorer=self.weights_the_score)
        if self.weights_the_score:  # only `cross_validate` knows which parameters the scorer gets
            return Tested(None, lambda places: self._scorer_tally(score))
        return self.test(model, self._x(test, train), test)

    def _cross_validate(self, train: Array, test: Array, with_scorer: bool) -> tuple[Any, float]:
        """Fit through scikit-learn, which slices and routes the parameters."""
        from sklearn.model_selection import cross_validate

        params = {n: v for n, v in self.params.items() if n.rpartition("__")[2] != "groups"}
        for name in estimators.group_parameters(self.estimator):
            name = "groups" if estimators.routes_metadata() else name
            params[name] = self.params.get(name, self.groups)
        with blaming("the model"):
            found = cross_validate(
                self.estimator,
                self.features,
                self._y,
                cv=[(train, test if with_scorer else test[:1])],
                scoring=self.scorer if with_scorer else _no_score,
                params=params,
                return_estimator=True,
                error_score="raise",
            )
        return found["estimator"][0], float(found["test_score"][0])

    def _x(self, rows: Array, train: Array) -> Any:
        x = rows_of(self.features, rows)
        if not self.takes_a_kernel:
            return x
        return x.iloc[:, train] if hasattr(x, "iloc") else x[:, train]

    @cached_property
    def _y(self) -> Array:
        return self.target.for_models()

    @cached_property
    def scorer(self) -> Any:
        return scorer_for(self.measure.metric, self.target)

    def _scorer_tally(self, score: float) -> Array:
        signed = -score if self.measure.metric.lower_is_better else score
        return self.measure.tally(np.empty(0), np.asarray(signed))

    def _predict(self, model: Estimator, x: Any, rows: int) -> Array:
        needs, labels = self.measure.metric.needs, self.target.model_labels
        method = "predict" if needs in ("values", "labels") else "predict_proba"
        if needs == "ranks" and not hasattr(model, method):
            method = "decision_function"
        with blaming("the model"):
            said = np.asarray(getattr(model, method)(x))
            said = said if needs == "labels" else said.astype(float)
        if said.shape[:1] != (rows,) or (method == "predict" and said.size != rows):
            raise _bad_model(f"the model gave {said.size:,} predictions for {rows:,} rows")
        if needs == "labels":
            is_class = said.reshape(-1, 1).astype(object) == labels.astype(object)
            if not (known := is_class.any(axis=1)).all():
                odd = shorten(str(said.ravel()[known.argmin()]))
                raise _bad_model(f"the model predicted '{odd}', which is not one of the classes")
            return np.asarray(is_class)
        if not np.isfinite(said).all():
            raise _bad_model("the model predicted a value that is not a number")
        if needs == "values":
            return said.ravel()
        scores = np.column_stack([-said, said]) if said.ndim == 1 else said
        classes = np.asarray(getattr(model, "classes_", labels))
        if scores.shape[1] != len(classes):
            raise _bad_model(f"the model's {method} does not give one column for each class")
        return np.asarray(scores @ (classes[:, None] == labels))


def has_rows(value: Any, rows: int) -> bool:
    """Return whether a fit parameter has a value for each of this many rows."""
    if isinstance(value, list | tuple):
        return len(value) == rows
    return bool(getattr(value, "shape", ())[:1] == (rows,))


def summary_of(error: BaseException) -> str:
    """Return an exception's type and the line that names its cause."""
    lines = str(error).strip().split("\n")
    line = lines[-1] if "Traceback" in str(error) else " ".join(lines[: 1 + lines[0].endswith(":")])
    return shorten(f"{type(error).__name__}: {line}", 300)


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Turn any failure of the user's code into one message.

    Its warnings are hidden, since each would be repeated for every one of many fits.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (Exception, SystemExit) as error:
        raise _bad_model(f"{culprit} raised {summary_of(error)}") from error


def _bad_model(message: str) -> InputError:
    return InputError(message, field="model")


def _no_score(model: Estimator, x: Any, y: Any) -> float:
    return 0.0
