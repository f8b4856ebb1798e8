"""The settings, limits and cost of the `repeats` study."""

from cvtutor.studies.settings import Count, Settings
from cvtutor.studies.simulation import costs
from cvtutor.studies.simulation.limits import SIMULATION, check_least_squares
from cvtutor.studies.study import Study


def _seconds(settings: Settings) -> float:
    rows, features, folds = costs.shape(settings)
    shuffles = int(settings["repeats"]) * costs.least_squares_cv(rows, features, folds)
    return 2 * costs.drawing(rows, features) + shuffles


STUDY = Study(
    name="repeats",
    question="Does repeating CV help?",
    unit="data sets",
    settings=(*SIMULATION, Count("repeats", "Repeats of CV", 10, 2, 1000)),
    check=check_least_squares,
    seconds=_seconds,
    small={"reps": 60},
)
