"""The settings, limits and cost of the `sizes` study."""

from cvtutor.errors import InputError
from cvtutor.studies.settings import FOLDS, SEED, Settings
from cvtutor.studies.simulation import costs
from cvtutor.studies.simulation.limits import DATASETS, FEATURES, ROWS, check_table
from cvtutor.studies.sizes.sweep import smallest_size, swept_sizes
from cvtutor.studies.study import Study


def _check(settings: Settings) -> None:
    check_table(settings)
    rows, features = settings["rows"], settings["features"]
    smallest = smallest_size(features, settings["folds"])
    if rows <= smallest:
        raise InputError(
            f"with {features} features, the smallest size is {smallest:,} rows, so the largest"
            f" cannot be {rows:,}; use more than {smallest:,} rows, or fewer features",
            field="rows",
        )


def _seconds(settings: Settings) -> float:
    rows, features, folds = costs.shape(settings)
    total_rows = sum(swept_sizes(rows, features, folds))
    return costs.drawing(total_rows, features) + costs.cross_validation(total_rows, features)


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
    total=lambda settings: settings["reps"] * len(swept_sizes(*costs.shape(settings))),
)
