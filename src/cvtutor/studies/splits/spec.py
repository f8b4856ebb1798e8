"""The settings, limits and cost of the `splits` study."""

from cvtutor.studies.digits import spec as digits
from cvtutor.studies.settings import SEED, Count, check_folds
from cvtutor.studies.study import Study

STUDY = Study(
    name="splits",
    question="Does the choice of test set matter on the digits?",
    unit="data sets",
    settings=(
        SEED,
        Count("reps", "Test sets", 20, 1, 1000),
        digits.IMAGES,
        digits.IMAGE_FOLDS,
        digits.DATASETS.but(name="draws", label="Data sets per test set", low=3),
    ),
    check=check_folds,
    seconds=lambda settings: settings["draws"] * digits.seconds(settings),
    small={"reps": 3, "draws": 5},
    units_per_rep=lambda settings: settings["draws"],
    workers=digits.STUDY.workers,
)
