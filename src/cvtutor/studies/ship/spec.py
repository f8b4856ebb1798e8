"""The settings, limits and cost of the `ship` study."""

from functools import partial

from cvtutor.errors import InputError
from cvtutor.studies.settings import Settings
from cvtutor.studies.simulation import models
from cvtutor.studies.simulation.spec import MOST_CELLS, SIMULATION
from cvtutor.studies.study import Study

_FOREST_WIDTH = 20  # a forest's size depends on the rows, however few features there are


def _check(settings: Settings) -> None:
    models.check(settings)
    least_width = _FOREST_WIDTH if settings["model"] == "forest" else 1
    cells = max(settings["rows"] * max(settings["features"], least_width), models.TRUTH_ROWS)
    most = 10 * MOST_CELLS // cells
    if not models.has_closed_form(settings["model"]) and settings["folds"] > most:
        raise InputError(
            f"this study keeps every fold's model, so {settings['folds']:,} folds need too much"
            f" memory at this size; use at most {most:,} folds",
            field="folds",
        )


def _seconds(settings: Settings) -> float:
    return models.seconds(settings, measured=settings["folds"] + 2)


STUDY = Study(
    name="ship",
    question="Which of the fitted models should you ship?",
    unit="data sets",
    settings=(*SIMULATION, models.MODEL),
    check=_check,
    seconds=_seconds,
    small={"reps": 60},
    default_reps=partial(models.default_reps, seconds=_seconds),
    workers=models.workers,
)
