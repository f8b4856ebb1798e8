"""The settings, limits and cost of the `tuning` study."""

from cvtutor.errors import InputError
from cvtutor.studies.settings import FOLDS, SEED, Count, Settings
from cvtutor.studies.simulation.spec import (
    DATASETS,
    FEATURES,
    MOST_CELLS,
    ROWS,
    check_size,
    drawing_seconds,
    shape,
    training_rows,
)
from cvtutor.studies.study import Study

USELESS = 5  # the number of features that each candidate adds
_SPARE_ROWS = 4  # with fewer, a model's true error has no finite variance


def _check(settings: Settings) -> None:
    check_size(settings)
    rows, features, folds = shape(settings)
    fewest = training_rows(rows, folds, left_out=2)
    if (most := fewest - USELESS - _SPARE_ROWS) < features:
        raise InputError(
            f"nested CV trains on {fewest} rows, which are too few for {features} features and"
            f" {USELESS} useless ones; use more rows"
            + (f", or at most {most} features" * (most > 0)),
            field="features" if most > 0 else "rows",
        )
    if (most := MOST_CELLS // (rows * USELESS)) < settings["candidates"]:
        raise InputError(
            f"{settings['candidates']:,} candidates with {rows:,} rows need too much memory;"
            f" use at most {most:,} candidates, or fewer rows",
            field="candidates",
        )
    if (most := 10 * MOST_CELLS // max(rows * (features + USELESS), folds * features**2)) < folds:
        raise InputError(
            f"nested CV fits a model for every pair of folds, so {folds} folds need too much"
            " memory at this size; use fewer folds, rows or features",
            field="folds",
        )


def _seconds(settings: Settings) -> float:
    rows, features, folds = shape(settings)
    shared = 3e-4 + folds**2 * 2e-11 * features**3 + folds * rows * 8e-10 * features**2
    each = (
        drawing_seconds(rows, USELESS) + folds**2 * 1e-7 + folds * rows * (2e-8 + 4e-10 * features)
    )
    return shared + int(settings["candidates"]) * each


STUDY = Study(
    name="tuning",
    question="Can you report best_score_ after a search?",
    unit="data sets",
    settings=(
        SEED,
        DATASETS.but(default=400),
        ROWS,
        FEATURES,
        FOLDS.but(low=3, high=100),
        Count("candidates", "Candidates", 100, 1, 10_000),
    ),
    check=_check,
    seconds=_seconds,
    small={"reps": 30, "candidates": 4},
)
