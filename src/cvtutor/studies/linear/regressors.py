"""Fitting a model that has no closed form to several subsets of one dataset's rows."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib import import_module
from typing import Any, Protocol

import numpy as np

from cvtutor.batch import Array
from cvtutor.errors import InputError
from cvtutor.studies.linear.models import MOST_ROWS_SORTED, NAMED, NEIGHBOURS
from cvtutor.studies.numerics import neighbours

Regressor = Any  # scikit-learn ships no types


class Fits(Protocol):
    """One fit for each set of rows left out."""

    def held_out(self) -> list[Array]:
        """Each fit's predictions for the rows that it left out, in the table's order."""

    def predict(self, x: Array) -> Array:
        """Shaped (fits, rows)."""

    def lines(self) -> Array | None:
        """Each fit's coefficients and then its intercept, if they are all linear."""


Trainer = Callable[[Array, Array, Array], Fits]  # of x, y, and a mask (fits, rows) to leave out


def trainer(model: str | Regressor, rows: int) -> Trainer:
    """Only the part of scikit-learn that the model needs is imported."""
    if model == "knn" and rows <= MOST_ROWS_SORTED:
        return _Neighbours
    if isinstance(model, str):
        module, name, parameters = NAMED[model]
        build = partial(getattr(import_module(f"sklearn.{module}"), name), **parameters)
        return _Lassos if model == "lasso" else partial(_trusted, build)

    from sklearn.base import clone, is_classifier

    if is_classifier(model):
        raise InputError(
            f"model must be a regressor, and {type(model).__name__} is a classifier", field="model"
        )
    return partial(_Estimators, partial(clone, clone(model)))


def leaving_out(parts: Sequence[Array], rows: int) -> Array:
    mask = np.zeros((len(parts), rows), bool)
    for row, part in zip(mask, parts, strict=True):
        row[part] = True
    return mask


class _Sample:
    def __init__(self, x: Array, y: Array, left_out: Array) -> None:
        self.x, self.y, self.left_out = x, y, left_out

    def training_sets(self) -> Iterator[tuple[Array, Array]]:
        return ((self.x[kept], self.y[kept]) for kept in ~self.left_out)


class _Estimators(_Sample):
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

    def lines(self) -> Array | None:
        """Having coefficients is not enough: a model may pass them through a link function."""
        if any(np.size(getattr(fit, "coef_", ())) != self.x.shape[1] for fit in self._fits):
            return None
        lines = np.array([np.append(f.coef_, getattr(f, "intercept_", 0.0)) for f in self._fits])
        is_linear = np.allclose(self.predict(self.x), lines[:, :-1] @ self.x.T + lines[:, -1:])
        return lines if is_linear else None


def _trusted(build: Callable[[], Regressor], x: Array, y: Array, left_out: Array) -> Fits:
    """On tables this small, checking our own parameters again is much of a fit's time."""
    from sklearn import config_context

    with config_context(assume_finite=True, skip_parameter_validation=True):
        return _Estimators(build, x, y, left_out)


class _Lassos(_Sample):
    """`Lasso`'s own coordinate descent, without the estimator's checks and copies round it."""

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

    def lines(self) -> Array:
        return np.column_stack([self._coefficients, np.zeros(len(self._coefficients))])


class _Neighbours(_Sample):
    def held_out(self) -> list[Array]:
        predictions = neighbours.held_out(self.x, self.y, self.left_out, NEIGHBOURS)
        return np.split(predictions, self.left_out.sum(axis=1).cumsum()[:-1])

    def predict(self, x: Array) -> Array:
        return neighbours.predict(self.x, self.y, self.left_out, NEIGHBOURS, x)

    def lines(self) -> None:
        return None
