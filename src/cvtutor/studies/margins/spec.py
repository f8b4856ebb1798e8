"""Which ± on a cross-validated score holds the procedure's error?"""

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
    unit="data sets",
    settings=SIMULATION,
    check=check_least_squares,
    seconds=_seconds,
    small={"reps": 60},
)
