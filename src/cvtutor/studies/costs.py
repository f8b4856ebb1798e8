"""Rough seconds for one replicate on one core.

They choose default sizes for slow models and refuse runs that would never end, so a factor of
two either way does no harm.
"""

import math

from cvtutor.studies.ladder import ladder
from cvtutor.studies.study import Settings

CLOSED_FORM_MODELS = ("ols", "ridge")
TRUTH_ROWS = 10_000  # fresh rows that measure a fit whose true error has no formula

_DEFAULT_RUN = 14  # seconds
_ROUND_REPS = (2000, 1500, 1000, 800, 600, 500, 400, 300, 200, 150, 100, 50, 30, 20, 10, 5, 3)
_UNKNOWN_MODEL_FIT = 0.01


def linear(settings: Settings) -> float:
    rows, features, folds = _shape(settings)
    model = settings["model"]
    if model in CLOSED_FORM_MODELS:
        return 2 * _draw(rows, features) + 2 * _cross_validation(max(rows, features), features)
    cells = rows * features
    truth = _draw(TRUTH_ROWS, features)
    if model == "lasso":
        # Coordinate descent slows down as the table gets wider.
        fit, truth = 9e-4 + cells * (1e-8 + 4e-7 * min(features / rows, 2) ** 2), 0
    elif model == "knn":
        fit = 1.2e-3 + 2e-10 * cells * rows / folds
        truth += TRUTH_ROWS * (2e-6 + 4e-9 * rows + 2e-10 * cells)
    elif model == "tree":
        fit = 8e-4 + 4e-7 * cells
    else:
        fit = _UNKNOWN_MODEL_FIT
    return (folds + 2) * fit + truth


def linear_default_reps(settings: Settings) -> int:
    if settings["model"] in CLOSED_FORM_MODELS:
        return int(settings["reps"])
    affordable = _DEFAULT_RUN / linear(settings)
    return next((reps for reps in _ROUND_REPS if reps <= affordable), 1)


def procedures(settings: Settings) -> float:
    rows, features, _ = _shape(settings)
    return 2 * _draw(rows, features) + 3 * _cross_validation(rows, features)


def sizes(settings: Settings) -> float:
    rows, features, folds = _shape(settings)
    total_rows = sum(ladder(rows, features, folds))
    return _draw(total_rows, features) + _cross_validation(total_rows, features)


def repeats(settings: Settings) -> float:
    rows, features, _ = _shape(settings)
    return 2 * _draw(rows, features) + int(settings["repeats"]) * _cross_validation(rows, features)


def intervals(settings: Settings) -> float:
    rows, features, folds = _shape(settings)
    pair = 3e-11 * features**3 + 3e-9 * features**2 + 2e-9 * rows
    shuffle = _cross_validation(rows, features) + math.comb(folds, 2) * pair
    return 3e-4 + 2 * _draw(rows, features) + int(settings["repeats"]) * shuffle


def digits(settings: Settings) -> float:
    return float(2e-6 * (settings["rows"] + 200) * (settings["folds"] + 1))


def splits(settings: Settings) -> float:
    return int(settings["draws"]) * digits(settings)


def _shape(settings: Settings) -> tuple[int, int, int]:
    return settings["rows"], settings["features"], settings["folds"]


def _draw(rows: int, features: int) -> float:
    return 1.5e-8 * rows * (features + 1)


def _cross_validation(rows: int, features: int) -> float:
    return 5e-6 + rows * (5e-8 + 5e-9 * features + 1e-10 * features**2)
