"""The settings, limits and cost of the `groups` study."""

import math

from cvtutor.errors import InputError
from cvtutor.studies.settings import Count, Real, Settings
from cvtutor.studies.simulation import costs
from cvtutor.studies.simulation.limits import SIMULATION, check_fit, check_table
from cvtutor.studies.study import Study


def _check(settings: Settings) -> None:
    check_table(settings)
    rows, folds, size = settings["rows"], settings["folds"], settings["group_size"]
    subjects = math.ceil(rows / size)
    if subjects < folds:
        raise InputError(
            f"{folds:,} folds need {folds:,} groups, but {rows:,} rows in groups of {size:,} make"
            f" only {subjects:,}; use smaller groups, fewer folds or more rows",
            field="group_size" if subjects < 2 or folds < rows else "folds",
        )
    check_fit(settings, rows - size * math.ceil(subjects / folds), "grouped CV")


def _seconds(settings: Settings) -> float:
    rows, features, folds = costs.shape(settings)
    return 3 * costs.drawing(rows, features) + 3 * costs.least_squares_cv(rows, features, folds)


STUDY = Study(
    name="groups",
    question="What if the rows come in groups?",
    unit="data sets",
    settings=(
        *SIMULATION,
        Count("group_size", "Rows in a group", 4, 1, 10_000),
        Real("shared", "Shared variance (0 to 0.99)", 0.8, 0, 0.99),
    ),
    check=_check,
    seconds=_seconds,
    small={"reps": 60},
)
