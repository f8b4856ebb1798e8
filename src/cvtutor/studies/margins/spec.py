"""The settings, limits and cost of the `margins` study."""

from cvtutor.studies.settings import Settings
from cvtutor.studies.simulation import costs
from cvtutor.studies.simulation.limits import SIMULATION, check_least_squares
from cvtutor.studies.study import Study

SHUFFLES = 3  # as in `cvtutor audit`


def _seconds(settings: Settings) -> float:
    rows, features, folds = costs.shape(settings)
    return 2 * costs.drawing(rows, features) + SHUFFLES * costs.least_squares_cv(
        rows, features, folds
    )


STUDY = Study(
    name="margins",
    question="Which intervals contain the procedure's average error?",
    unit="data sets",
    settings=SIMULATION,
    check=check_least_squares,
    seconds=_seconds,
    small={"reps": 60},
)
