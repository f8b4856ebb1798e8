"""The settings, limits and cost of the `repeats` study."""

from cvtutor.studies.settings import Count, Settings
from cvtutor.studies.simulation.spec import (
    SIMULATION,
    check_least_squares,
    check_repeats,
    least_squares_seconds,
)
from cvtutor.studies.study import Study


def _check(settings: Settings) -> None:
    check_least_squares(settings)
    check_repeats(settings)


STUDY = Study(
    name="repeats",
    question="Does repeating CV help?",
    unit="data sets",
    settings=(*SIMULATION, Count("repeats", "Repeats of CV", 10, 2, 1000)),
    check=_check,
    seconds=lambda settings: least_squares_seconds(settings, cv_runs=settings["repeats"]),
    small={"reps": 60},
)
