"""The settings, limits and cost of the `margins` study."""

from cvtutor.studies.simulation.spec import SIMULATION, check_least_squares, least_squares_seconds
from cvtutor.studies.study import Study

REPEATS = 3  # as in `cvtutor audit`


STUDY = Study(
    name="margins",
    question="Which intervals contain the procedure's average error?",
    unit="data sets",
    settings=SIMULATION,
    check=check_least_squares,
    seconds=lambda settings: least_squares_seconds(settings, cv_runs=REPEATS),
    small={"reps": 60},
)
