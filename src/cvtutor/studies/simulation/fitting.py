"""Fitting any regressor to subsets of a simulated data set, and finding its true error."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib import import_module
from typing import Any, Protocol

import numpy as np

from cvtutor.batch import Array, Batch, Task, batch_sizes
from cvtutor.errors import InputError
from cvtutor.studies.numerics import neighbours
from cvtutor.studies.simulation import models
from cvtutor.studies.simulation.data import (
    COEFFICIENT,
    EXACT_TRUTH,
    NOISE_VARIANCE,
    Datasets,
    draw,
    signal,
)
from cvtutor.studies.simulation.models import MOST_ROWS_SORTED, NAMED, NEIGHBOURS, TRUTH_ROWS

Regressor = Any  # scikit-learn has no type annotations

_CELLS_AT_ONCE = 1_000_000


class Fits(Protocol):
    """Several models that were fitted to one data set, each with different rows held out."""

    def held_out(self) -> list[Array]:
        """Return each model's predictions for its held-out rows, in the data set's order."""

    def predict(self, x: Array) -> Array:
        """Return the predictions for new rows, with shape `(models, rows)`."""

    def coefficients(self) -> Array | None:
        """Return each model's coefficients and then its intercept, or None unless it is linear."""


Trainer = Callable[[Array, Array, Array], Fits]  # takes x, y and the result of `held_out_mask`


def model_tasks(
    closed_form: Callable[[Datasets, int, float], Batch],
    fitted: Callable[[Trainer, Datasets, int, np.random.Generator], Batch],
    seed: int,
    reps: int,
    rows: int,
    features: int,
    folds: int,
    model: Any,
) -> Iterator[Task]:
    """Yield the tasks of a study that takes a `model`.

    For least squares and ridge, each task calls `closed_form` with many data sets and the penalty.
    For other models, each task calls `fitted` with one data set, and with a generator for the new
    rows that measure the true error.
    """
    rng = np.random.default_rng(seed)
    if models.has_closed_form(model):
        penalty = models.PENALTIES[model]
        for count in batch_sizes(reps, max(rows, features) * features):
            yield partial(closed_form, draw(rng, count, rows, features), folds, penalty)
        return
    train = _trainer(model, rows)
    for _ in range(reps):
        yield partial(fitted, train, draw(rng, 1, rows, features), folds, rng.spawn(1)[0])


def held_out_mask(parts: Sequence[Array], rows: int) -> Array:
    """Return a mask of shape `(parts, rows)` that is true for the rows in each part."""
    mask = np.zeros((len(parts), rows), bool)
    for row, part in zip(mask, parts, strict=True):
        row[part] = True
    return mask


def deviations(fits: Fits, features: int, rng: np.random.Generator) -> tuple[Array, float]:
    """Return how each model differs from the true function, as one vector for each model.

    The squared length of a vector is that model's true error minus the noise variance. The mean of
    several vectors belongs to the average of their models. For linear models the vectors are exact.
    For others they are measured on new rows, and the second value is the standard error of the
    first model's true error.
    """
    if (coefficients := fits.coefficients()) is not None:
        return coefficients - np.append(np.full(features, COEFFICIENT), 0), 0.0
    # The noise adds exactly its variance, so the new rows need no noise.
    step, pieces = _CELLS_AT_ONCE // features, []
    for start in range(0, TRUTH_ROWS, step):
        x = _normal_rows(rng, min(step, TRUTH_ROWS - start), features)
        pieces.append(fits.predict(x) - signal(x))
    differences, root = np.hstack(pieces), math.sqrt(TRUTH_ROWS)
    return differences / root, float((differences[0] ** 2).std(ddof=1)) / root


def true_errors(vectors: Array) -> Array:
    """Return the true errors of the models that have these `deviations`."""
    return np.asarray(NOISE_VARIANCE + np.vecdot(vectors, vectors))


def notes(model: Any, truth_se: float) -> dict[str, str]:
    """Describe the model, and how its true error was found."""
    measured = (
        f"measured on {TRUTH_ROWS:,} new rows for each model, with standard error {truth_se:.3f}"
    )
    return {"model": models.describe(model), "truth": measured if truth_se else EXACT_TRUTH}


def _normal_rows(rng: np.random.Generator, rows: int, features: int) -> Array:
    """Draw standard normal rows by the Box-Muller transform.

    numpy vectorises these steps, so they take a third of the time of `standard_normal`.
    """
    radii, angles = rng.random((2, (rows * features + 1) // 2), np.float32)
    radii, angles = np.sqrt(-2 * np.log(1 - radii)), math.tau * angles
    numbers = np.concatenate([radii * np.cos(angles), radii * np.sin(angles)], dtype=np.float64)
    return numbers[: rows * features].reshape(rows, features)


def _trainer(model: str | Regressor, rows: int) -> Trainer:
    """Return a function that fits the model, importing no more of scikit-learn than it needs."""
    if model == "knn" and rows <= MOST_ROWS_SORTED:
        return _Neighbours
    if isinstance(model, str):
        module, name, parameters = NAMED[model]
        build = partial(getattr(import_module(f"sklearn.{module}"), name), **parameters)
        return _Lassos if model == "lasso" else partial(_without_validation, build)

    from sklearn.base import clone, is_classifier

    if is_classifier(model):
        raise InputError(
            f"model must be a regressor, and {type(model).__name__} is a classifier", field="model"
        )
    return partial(_Estimators, partial(clone, clone(model)))


class _Subsets:
    """One data set, and a mask of the rows that each model holds out."""

    def __init__(self, x: Array, y: Array, left_out: Array) -> None:
        self.x, self.y, self.left_out = x, y, left_out

    def training_sets(self) -> Iterator[tuple[Array, Array]]:
        return ((self.x[kept], self.y[kept]) for kept in ~self.left_out)


class _Estimators(_Subsets):
    """One scikit-learn estimator for each subset of the rows."""

    def __init__(self, build: Callable[[], Regressor], x: Array, y: Array, left_out: Array) -> None:
        super().__init__(x, y, left_out)
        self._fits = [build().fit(*rows) for rows in self.training_sets()]

    def held_out(self) -> list[Array]:
        return [
            np.ravel(fit.predict(self.x[rows])) if rows.any() else np.empty(0)
            for fit, rows in zip(self._fits, self.left_out, strict=True)
        ]

    def predict(self, x: Array) -> Array:
        return np.array([np.ravel(fit.predict(x)) for fit in self._fits])

    def coefficients(self) -> Array | None:
        """Check the predictions too, since a model with coefficients may have a link function."""
        if any(np.size(getattr(fit, "coef_", ())) != self.x.shape[1] for fit in self._fits):
            return None
        linear = np.array([np.append(f.coef_, getattr(f, "intercept_", 0.0)) for f in self._fits])
        is_linear = np.allclose(self.predict(self.x), linear[:, :-1] @ self.x.T + linear[:, -1:])
        return linear if is_linear else None


def _without_validation(
    build: Callable[[], Regressor], x: Array, y: Array, left_out: Array
) -> Fits:
    """Fit a built-in model without scikit-learn's checks, which dominate a small fit's time."""
    from sklearn import config_context

    with config_context(assume_finite=True, skip_parameter_validation=True):
        return _Estimators(build, x, y, left_out)


class _Lassos(_Subsets):
    """Lasso models, fitted by `lasso_path` to avoid the `Lasso` estimator's checks and copies."""

    def __init__(self, x: Array, y: Array, left_out: Array) -> None:
        from sklearn import config_context
        from sklearn.linear_model import lasso_path

        super().__init__(x, y, left_out)
        parameters = NAMED["lasso"].parameters
        path = partial(
            lasso_path,
            alphas=[parameters["alpha"]],
            max_iter=parameters["max_iter"],
            precompute=False,
            check_input=False,
        )
        with config_context(skip_parameter_validation=True):
            paths = [path(np.asfortranarray(x), y) for x, y in self.training_sets()]
        self._coefficients = np.array([coefficients[:, 0] for _, coefficients, _ in paths])

    def held_out(self) -> list[Array]:
        return [self.x[rows] @ b for b, rows in zip(self._coefficients, self.left_out, strict=True)]

    def predict(self, x: Array) -> Array:
        return np.asarray(self._coefficients @ x.T)

    def coefficients(self) -> Array:
        return np.column_stack([self._coefficients, np.zeros(len(self._coefficients))])


class _Neighbours(_Subsets):
    """Nearest-neighbour models that share one search for neighbours."""

    def held_out(self) -> list[Array]:
        predictions = neighbours.held_out(self.x, self.y, self.left_out, NEIGHBOURS)
        return np.split(predictions, self.left_out.sum(axis=1).cumsum()[:-1])

    def predict(self, x: Array) -> Array:
        return neighbours.predict(self.x, self.y, self.left_out, NEIGHBOURS, x)

    def coefficients(self) -> None:
        return None
