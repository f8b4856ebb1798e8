"""The settings, limits and cost of the `noise` study."""

from cvtutor.studies.simulation.spec import SIMULATION, check_least_squares, least_squares_seconds
from cvtutor.studies.study import Study

STUDY = Study(
    name="noise",
    question="Why does CV not follow the fitted model?",
    unit="data sets",
    settings=SIMULATION,
    check=check_least_squares,
    seconds=least_squares_seconds,
    small={"reps": 60},
)
