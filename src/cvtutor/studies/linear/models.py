"""The models that a simulated study can fit: what each is, needs and costs. No numpy here."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from cvtutor.errors import InputError
from cvtutor.studies.settings import Model, Settings
from cvtutor.studies.simulation import costs
from cvtutor.studies.simulation.limits import (
    check_fit,
    check_table,
    split_rows,
    training_rows,
)
from cvtutor.text import one_line

if TYPE_CHECKING:
    from cvtutor.parallel import Workers

RIDGE_PENALTY = 4.0  # the best there is here: the noise variance over the squared coefficient
NEIGHBOURS = 5
MOST_ROWS_SORTED = 512  # beyond this, scikit-learn's search for neighbours beats a sort
TRUTH_ROWS = 10_000  # fresh rows that measure a fit whose true error has no formula
PENALTIES = {"ols": 0.0, "ridge": RIDGE_PENALTY}


class EstimatorRecipe(NamedTuple):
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

_DEFAULT_RUN = 3  # seconds on one core
_ENSEMBLE_RUN = 32
_ROUND_REPS = (2000, 1500, 1000, 800, 600, 500, 400, 300, 200, 150, 100, 50, 30)


def has_closed_form(model: Any) -> bool:
    return isinstance(model, str) and model in PENALTIES


def workers(settings: Settings) -> "Workers":
    return "threads" if has_closed_form(settings["model"]) else "processes"


def describe(model: Any) -> str:
    if not isinstance(model, str):
        return one_line(repr(model))
    # scikit-learn's own repr would hide a parameter that is at its default.
    _, name, parameters = NAMED[model]
    shown = {key: f"{v:g}" if isinstance(v, float) else v for key, v in parameters.items()}
    return f"{name}({', '.join(f'{key}={value}' for key, value in shown.items())})"


def check(settings: Settings) -> None:
    check_table(settings)
    rows = settings["rows"]
    fewest, trainer = min(
        (training_rows(rows, settings["folds"]), "CV"), (split_rows(rows), "the 80/20 split")
    )
    if settings["model"] == "ols":  # the other models can fit more features than rows
        check_fit(settings, fewest, trainer)
    if settings["model"] == "knn" and fewest < NEIGHBOURS:
        raise InputError(
            f"knn needs {NEIGHBOURS} training rows, but {trainer} trains on only {fewest} of the"
            f" {rows} rows; use {2 * NEIGHBOURS} rows or more",
            field="rows",
        )


def seconds(settings: Settings, judged: int) -> float:
    """For one dataset: its folds' fits, two more, and the true errors of `judged` fits."""
    rows, features, folds = costs.shape(settings)
    model, cells = settings["model"], rows * features
    if has_closed_form(model):
        fits = 2 * costs.cross_validation(max(rows, features), features)
        refits = folds * costs.careful_refits(rows, features, folds) if model == "ols" else 0
        return 2 * costs.drawing(rows, features) + fits + refits
    truth = 0.75 * costs.drawing(TRUTH_ROWS, features)
    match model:
        case "lasso":  # coordinate descent slows down as the table gets wider
            fit, truth = 5e-5 + cells * (5e-9 + 4e-7 * min(features / rows, 2) ** 3), 0
        case "knn" if rows <= MOST_ROWS_SORTED:
            fit, truth = 2e-5, truth + TRUTH_ROWS * (1.2e-8 * judged / 2 + rows * 1.8e-9)
        case "knn":
            fit = 6e-4 + 2e-10 * cells * rows / folds
            truth += judged * TRUTH_ROWS * (1e-6 + 2e-9 * rows + 1e-10 * cells)
        case "tree":
            fit, truth = 3e-4 + 1.3e-7 * cells, truth + judged * 4e-4
        case "forest":
            fit, truth = 6e-3 + 2e-6 * cells, truth + judged * 5e-3
        case "boosting":
            fit, truth = 7e-3 + 1.8e-6 * cells, truth + judged * 2.5e-3
        case _:
            fit = 0.01
    return (folds + 2) * fit + truth


def default_reps(settings: Settings, seconds: Callable[[Settings], float]) -> int:
    """As many as suit the model's speed."""
    model = settings["model"]
    if has_closed_form(model):
        return int(settings["reps"])
    is_quick = model in ("lasso", "knn", "tree")
    affordable = (_DEFAULT_RUN if is_quick else _ENSEMBLE_RUN) / seconds(settings)
    fallback = min(_ROUND_REPS[-1], max(1, int(_ENSEMBLE_RUN / seconds(settings))))
    return next((reps for reps in _ROUND_REPS if reps <= affordable), fallback)
