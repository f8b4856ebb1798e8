"""The settings, limits and cost of the `procedures` study."""

from cvtutor.studies.settings import Real, Settings
from cvtutor.studies.simulation import costs
from cvtutor.studies.simulation.limits import SIMULATION, check_least_squares
from cvtutor.studies.study import Study


def _seconds(settings: Settings) -> float:
    rows, features, folds = costs.shape(settings)
    return 2 * costs.drawing(rows, features) + 3 * costs.least_squares_cv(rows, features, folds)


STUDY = Study(
    name="procedures",
    question="Can CV find the better of two procedures?",
    unit="data sets",
    settings=(*SIMULATION, Real("penalty", "Ridge's penalty", 4.0, 0.01, 100_000)),
    check=check_least_squares,
    seconds=_seconds,
    small={"reps": 60},
)
