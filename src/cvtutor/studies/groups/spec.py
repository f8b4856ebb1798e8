"""The settings, limits and cost of the `groups` study."""

import math

from cvtutor.errors import InputError
from cvtutor.studies.settings import Count, Real, Settings
from cvtutor.studies.simulation.spec import (
    SIMULATION,
    check_fit,
    check_size,
    least_squares_seconds,
)
from cvtutor.studies.study import Study


def _check(settings: Settings) -> None:
    check_size(settings)
    rows, folds, size = settings["rows"], settings["folds"], settings["group_size"]
    groups = math.ceil(rows / size)
    if groups < folds:
        raise InputError(
            f"{folds:,} folds need {folds:,} groups, but {rows:,} rows in groups of {size:,} make"
            f" only {groups:,}; use smaller groups, fewer folds or more rows",
            field="group_size" if groups < 2 or folds < rows else "folds",
        )
    check_fit(settings, rows - size * math.ceil(groups / folds), "grouped CV")


STUDY = Study(
    name="groups",
    question="What if the rows come in groups?",
    unit="data sets",
    settings=(
        *SIMULATION,
        Count("group_size", "Rows in a group", 4, 1, 10_000),
        Real("shared", "Similarity in a group", 0.8, 0, 0.99),
    ),
    check=_check,
    seconds=lambda settings: least_squares_seconds(settings, cv_runs=3, tables=3),
    small={"reps": 60},
)
