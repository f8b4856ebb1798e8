"""The settings, limits and cost of the `intervals` study."""

import math

from cvtutor.errors import InputError
from cvtutor.studies.settings import FOLDS, SEED, Count, Settings
from cvtutor.studies.simulation.spec import (
    DATASETS,
    FEATURES,
    MOST_CELLS,
    ROWS,
    check_fit,
    check_repeats,
    check_size,
    cv_seconds,
    drawing_seconds,
    shape,
    svd_seconds,
    training_rows,
)
from cvtutor.studies.study import Study


def _check(settings: Settings) -> None:
    rows, features, folds = settings["rows"], settings["features"], settings["folds"]
    if rows < 2 * folds:
        raise InputError(
            f"the nested interval needs two rows in each fold, and {rows} rows are too few for"
            f" {folds} folds; use at most {rows // 2} folds",
            field="folds",
        )
    check_size(settings)
    check_repeats(settings)
    check_fit(settings, training_rows(rows, folds, left_out=2), "the inner CV")
    most_pairs = 2 * MOST_CELLS // max(rows, features**2)
    if math.comb(folds, 2) > most_pairs:
        raise InputError(
            f"the nested interval fits a model for every pair of folds, so {folds} folds need too"
            f" much memory at this size; use at most {math.isqrt(2 * most_pairs)} folds",
            field="folds",
        )


def _seconds(settings: Settings) -> float:
    rows, features, folds = shape(settings)
    pair = 3e-11 * features**3 + 3e-9 * features**2 + 2e-9 * rows
    pair += svd_seconds(rows, features, folds, left_out=2)
    shuffle = cv_seconds(rows, features) + math.comb(folds, 2) * pair
    return 3e-4 + 2 * drawing_seconds(rows, features) + int(settings["repeats"]) * shuffle


STUDY = Study(
    name="intervals",
    question="Is the nested interval better than the usual one?",
    unit="data sets",
    settings=(
        SEED,
        DATASETS.but(default=1000),
        ROWS,
        FEATURES,
        FOLDS.but(low=3, high=100),
        Count("repeats", "Repeats of CV", 50, 1, 1000),
    ),
    check=_check,
    seconds=_seconds,
    small={"reps": 40, "repeats": 3},
)
