"""The settings, limits and cost of the `linear` study."""

from functools import partial

from cvtutor.studies.simulation import models
from cvtutor.studies.simulation.spec import SIMULATION
from cvtutor.studies.study import Study

_seconds = partial(models.seconds, measured=2)

STUDY = Study(
    name="linear",
    question="Does CV follow the true error of the fitted model?",
    unit="data sets",
    settings=(*SIMULATION, models.MODEL),
    check=models.check,
    seconds=_seconds,
    small={"reps": 60},
    default_reps=partial(models.default_reps, seconds=_seconds),
    workers=models.workers,
)
