"""The settings, limits and cost of the `digits` study."""

from cvtutor.studies.settings import FOLDS, SEED, Count, Settings, check_folds
from cvtutor.studies.study import Study

DATASETS = Count("reps", "Data sets", 200, 1, 10_000)
IMAGES = Count("rows", "Images in a data set", 300, 50, 900)
IMAGE_FOLDS = FOLDS.but(high=IMAGES.high)


def seconds(settings: Settings) -> float:
    """Estimate the time to cross-validate and fit one data set."""
    return float(1.2e-6 * (settings["rows"] + 200) * (settings["folds"] + 1))


STUDY = Study(
    name="digits",
    question="Does CV follow the fitted model on real images?",
    unit="data sets",
    settings=(SEED, DATASETS, IMAGES, IMAGE_FOLDS),
    check=check_folds,
    seconds=seconds,
    small={"reps": 12},
    workers=lambda settings: "processes",
)
