"""The settings, limits and cost of the `sizes` study."""

import math

from cvtutor.errors import InputError
from cvtutor.studies.settings import FOLDS, SEED, Settings
from cvtutor.studies.simulation.spec import (
    DATASETS,
    FEATURES,
    ROWS,
    check_size,
    cv_seconds,
    drawing_seconds,
    shape,
)
from cvtutor.studies.study import Study

_SIZES = 5
_ROUND_NUMBERS: list[int] = [digit * 10**power for power in range(1, 6) for digit in (1, 2, 5)]


def swept_sizes(rows: int, features: int, folds: int) -> list[int]:
    """Return about five round numbers of rows, up to `rows`, spread evenly on a log scale.

    >>> swept_sizes(1000, features=20, folds=10)
    [40, 100, 200, 500, 1000]
    """
    smallest = _smallest_size(features, folds)
    step = (rows / smallest) ** (1 / (_SIZES - 1))
    between = (_nearest_round(smallest * step**index) for index in range(1, _SIZES - 1))
    return sorted({smallest, rows, *(size for size in between if smallest < size < rows)})


def _smallest_size(features: int, folds: int) -> int:
    """Return the first size. With fewer rows, a few huge errors would dominate every mean."""
    training_rows = max(1.5 * features, features + 12)
    return 10 * math.ceil(training_rows * folds / (folds - 1) / 10)


def _nearest_round(size: float) -> int:
    return min(_ROUND_NUMBERS, key=lambda number: abs(math.log(number / size)))


def _check(settings: Settings) -> None:
    check_size(settings)
    rows, features = settings["rows"], settings["features"]
    smallest = _smallest_size(features, settings["folds"])
    if rows <= smallest:
        raise InputError(
            f"with {features} features, the smallest size is {smallest:,} rows, so the largest"
            f" cannot be {rows:,}; use more than {smallest:,} rows, or fewer features",
            field="rows",
        )


def _seconds(settings: Settings) -> float:
    rows, features, folds = shape(settings)
    total_rows = sum(swept_sizes(rows, features, folds))
    return drawing_seconds(total_rows, features) + cv_seconds(total_rows, features)


STUDY = Study(
    name="sizes",
    question="What changes when there are more rows?",
    unit="data sets",
    settings=(
        SEED,
        DATASETS.but(label="Data sets at each size", default=1000, high=200_000),
        ROWS.but(label="Largest number of rows", default=1000),
        FEATURES,
        FOLDS,
    ),
    check=_check,
    seconds=_seconds,
    small={"reps": 30},
    units_per_rep=lambda settings: len(swept_sizes(*shape(settings))),
)
