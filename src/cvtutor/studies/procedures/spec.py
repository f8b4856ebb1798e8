"""The settings, limits and cost of the `procedures` study."""

from cvtutor.studies.settings import Real
from cvtutor.studies.simulation.spec import SIMULATION, check_least_squares, least_squares_seconds
from cvtutor.studies.study import Study

STUDY = Study(
    name="procedures",
    question="Can CV find the better of two procedures?",
    unit="data sets",
    settings=(*SIMULATION, Real("penalty", "Ridge's penalty", 4.0, 0.01, 100_000)),
    check=check_least_squares,
    seconds=lambda settings: least_squares_seconds(settings, cv_runs=3),
    small={"reps": 60},
)
