"""Every study, with its settings and their ranges."""

from collections.abc import Mapping

from cvtutor.errors import InputError
from cvtutor.studies import costs, limits
from cvtutor.studies.ladder import ladder
from cvtutor.studies.study import Setting, Study
from cvtutor.text import shorten

SEED = Setting("seed", 0, 0, 2**32 - 1)
DATASETS = Setting("reps", 2000, 1, 1_000_000)
ROWS = Setting("rows", 100, 8, 100_000)  # eight leave the 80/20 split two rows to score
FEATURES = Setting("features", 20, 1, 500)
FOLDS = Setting("folds", 10, 2, 100_000)
MODEL = Setting("model", "ols", choices=("ols", "ridge", "lasso", "knn", "tree"))
REPEATS = Setting("repeats", 10, 2, 1000)
DRAWS = Setting("draws", 200, 3, 10_000)
IMAGES = Setting("rows", 300, 50, 900)
IMAGE_FOLDS = FOLDS._replace(high=IMAGES.high)

_STUDIES = (
    Study(
        "linear",
        "datasets",
        (SEED, DATASETS, ROWS, FEATURES, FOLDS, MODEL),
        limits.check_linear,
        costs.linear,
        default_reps=costs.linear_default_reps,
    ),
    Study(
        "digits",
        "draws",
        (SEED, DRAWS._replace(name="reps", low=1), IMAGES, IMAGE_FOLDS),
        limits.check_folds,
        costs.digits,
    ),
    Study(
        "procedures",
        "datasets",
        (SEED, DATASETS, ROWS, FEATURES, FOLDS),
        limits.check_least_squares,
        costs.procedures,
    ),
    Study(
        "sizes",
        "datasets",
        (SEED, Setting("reps", 1000, 1, 200_000), ROWS._replace(default=1000), FEATURES, FOLDS),
        limits.check_sizes,
        costs.sizes,
        total=lambda s: s["reps"] * len(ladder(s["rows"], s["features"], s["folds"])),
    ),
    Study(
        "repeats",
        "datasets",
        (SEED, DATASETS, ROWS, FEATURES, FOLDS, REPEATS),
        limits.check_least_squares,
        costs.repeats,
    ),
    Study(
        "intervals",
        "datasets",
        (
            SEED,
            DATASETS._replace(default=1000),
            ROWS,
            FEATURES,
            FOLDS._replace(low=3, high=100),
            REPEATS._replace(default=50, low=1),
        ),
        limits.check_nested,
        costs.intervals,
    ),
    Study(
        "splits",
        "draws",
        (SEED, Setting("reps", 20, 1, 1000), IMAGES, IMAGE_FOLDS, DRAWS),
        limits.check_folds,
        costs.splits,
        total=lambda s: s["reps"] * s["draws"],
    ),
)

STUDIES: Mapping[str, Study] = {study.name: study for study in _STUDIES}


def find(name: str) -> Study:
    if name not in STUDIES:
        raise InputError(
            f"there is no study '{shorten(name)}'; choose from {', '.join(STUDIES)}", field="study"
        )
    return STUDIES[name]
