"""The kinds of model that a simulated study can fit, with their limits and costs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from cvtutor.errors import InputError
from cvtutor.studies.settings import Model, Settings
from cvtutor.studies.simulation.spec import (
    check_fit,
    check_size,
    cv_seconds,
    drawing_seconds,
    shape,
    split_rows,
    svd_seconds,
    training_rows,
)
from cvtutor.text import one_line

if TYPE_CHECKING:
    from cvtutor.parallel import Workers

RIDGE_PENALTY = 4.0  # the best penalty here: the noise variance / the squared coefficient
NEIGHBOURS = 5
MOST_ROWS_SORTED = 512  # with more rows, scikit-learn finds neighbours faster than a sort
TRUTH_ROWS = 10_000  # the new rows that measure a true error for which there is no formula
PENALTIES = {"ols": 0.0, "ridge": RIDGE_PENALTY}


class EstimatorRecipe(NamedTuple):
    """How to build a scikit-learn estimator, without importing it yet."""

    module: str  # of scikit-learn
    name: str
    parameters: dict[str, object]


NAMED = {
    "ols": EstimatorRecipe("linear_model", "LinearRegression", {"fit_intercept": False}),
    "ridge": EstimatorRecipe(
        "linear_model", "Ridge", {"alpha": RIDGE_PENALTY, "fit_intercept": False}
    ),
    "lasso": EstimatorRecipe(
        "linear_model", "Lasso", {"alpha": 0.05, "fit_intercept": False, "max_iter": 50_000}
    ),
    "knn": EstimatorRecipe("neighbors", "KNeighborsRegressor", {"n_neighbors": NEIGHBOURS}),
    "tree": EstimatorRecipe("tree", "DecisionTreeRegressor", {"max_depth": 4, "random_state": 0}),
    "forest": EstimatorRecipe(
        "ensemble", "RandomForestRegressor", {"n_estimators": 10, "random_state": 0}
    ),
    "boosting": EstimatorRecipe(
        "ensemble",
        "GradientBoostingRegressor",
        {"n_estimators": 40, "max_depth": 1, "learning_rate": 0.5, "random_state": 0},
    ),
}
MODEL = Model("model", "Model", "ols", choices=tuple(NAMED))

_DEFAULT_RUN = 3  # the seconds on one core that a run should take by default
_ENSEMBLE_RUN = 32  # the same, for slow models
_ROUND_REPS = (2000, 1500, 1000, 800, 600, 500, 400, 300, 200, 150, 100, 50, 30)


def has_closed_form(model: Any) -> bool:
    """Return whether the model is least squares or ridge, which are fitted in batches."""
    return isinstance(model, str) and model in PENALTIES


def workers(settings: Settings) -> "Workers":
    """Return the kind of worker that suits the model."""
    return "threads" if has_closed_form(settings["model"]) else "processes"


def describe(model: Any) -> str:
    """Return the model as scikit-learn code."""
    if not isinstance(model, str):
        return one_line(repr(model))
    # scikit-learn's own repr would hide a parameter that is at its default value.
    _, name, parameters = NAMED[model]
    shown = {key: f"{v:g}" if isinstance(v, float) else v for key, v in parameters.items()}
    return f"{name}({', '.join(f'{key}={value}' for key, value in shown.items())})"


def check(settings: Settings) -> None:
    """Raise `InputError` unless the model can be fitted with these settings."""
    check_size(settings)
    rows = settings["rows"]
    fewest, method = min(
        (training_rows(rows, settings["folds"]), "CV"), (split_rows(rows), "the 80/20 split")
    )
    if settings["model"] == "ols":  # the other models can fit more features than rows
        check_fit(settings, fewest, method)
    if settings["model"] == "knn" and fewest < NEIGHBOURS:
        raise InputError(
            f"knn needs {NEIGHBOURS} training rows, but {method} trains on only {fewest} of the"
            f" {rows} rows; use {2 * NEIGHBOURS} rows or more",
            field="rows",
        )


def seconds(settings: Settings, measured: int) -> float:
    """Estimate the time for one data set.

    That covers a fit for each fold, two more fits, and the true errors of `measured` models.
    """
    rows, features, folds = shape(settings)
    model, cells = settings["model"], rows * features
    if has_closed_form(model):
        fits = 2 * cv_seconds(max(rows, features), features)
        refits = folds * svd_seconds(rows, features, folds) if model == "ols" else 0
        return 2 * drawing_seconds(rows, features) + fits + refits
    truth = 0.75 * drawing_seconds(TRUTH_ROWS, features)
    match model:
        case "lasso":  # coordinate descent slows down as the table gets wider
            fit, truth = 5e-5 + cells * (5e-9 + 4e-7 * min(features / rows, 2) ** 3), 0
        case "knn" if rows <= MOST_ROWS_SORTED:
            fit, truth = 2e-5, truth + TRUTH_ROWS * (1.2e-8 * measured / 2 + rows * 1.8e-9)
        case "knn":
            fit = 6e-4 + 2e-10 * cells * rows / folds
            truth += measured * TRUTH_ROWS * (1e-6 + 2e-9 * rows + 1e-10 * cells)
        case "tree":
            fit, truth = 3e-4 + 1.3e-7 * cells, truth + measured * 4e-4
        case "forest":
            fit, truth = 6e-3 + 2e-6 * cells, truth + measured * 5e-3
        case "boosting":
            fit, truth = 7e-3 + 1.8e-6 * cells, truth + measured * 2.5e-3
        case _:
            fit = 0.01
    return (folds + 2) * fit + truth


def default_reps(settings: Settings, seconds: Callable[[Settings], float]) -> int:
    """Return a round number of data sets that suits the model's speed."""
    model = settings["model"]
    if has_closed_form(model):
        return int(settings["reps"])
    is_quick = model in ("lasso", "knn", "tree")
    affordable = (_DEFAULT_RUN if is_quick else _ENSEMBLE_RUN) / seconds(settings)
    fallback = min(_ROUND_REPS[-1], max(1, int(_ENSEMBLE_RUN / seconds(settings))))
    return next((reps for reps in _ROUND_REPS if reps <= affordable), fallback)
