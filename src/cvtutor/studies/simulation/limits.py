"""The settings of a simulated study, and the sizes at which they cannot work together."""

from cvtutor.errors import InputError
from cvtutor.studies.settings import FOLDS, SEED, Count, Settings, check_folds

MOST_CELLS = 2_000_000  # in any one table; a run holds about ten of them

DATASETS = Count("reps", "Data sets", 2000, 1, 1_000_000)
ROWS = Count("rows", "Rows", 100, 8, 100_000)  # eight leave the 80/20 split two rows to score
FEATURES = Count("features", "Features", 20, 1, 500)
SIMULATION = (SEED, DATASETS, ROWS, FEATURES, FOLDS)


def split_rows(rows: int) -> int:
    """The rows that the 80/20 split trains on."""
    return round(0.8 * rows)


def training_rows(rows: int, folds: int, left_out: int = 1) -> int:
    """The fewest rows that remain when some folds are left out."""
    size, longer_folds = divmod(rows, folds)
    return rows - left_out * size - min(left_out, longer_folds)


def check_least_squares(settings: Settings) -> None:
    check_table(settings)
    check_fit(settings, training_rows(settings["rows"], settings["folds"]), "CV")


def check_table(settings: Settings) -> None:
    check_folds(settings)
    rows, features = settings["rows"], settings["features"]
    if rows * features > MOST_CELLS:
        raise InputError(
            f"{rows:,} rows of {features} features need too much memory;"
            f" use at most {MOST_CELLS // features:,} rows, or fewer features",
            field="rows",
        )


def check_fit(settings: Settings, fewest_rows: int, trainer: str) -> None:
    if settings["features"] > fewest_rows:
        raise InputError(
            f"linear regression cannot fit {settings['features']} features to the {fewest_rows}"
            f" rows that {trainer} trains on; use at most {fewest_rows} features, or more rows",
            field="features",
        )
