"""The settings, limits and costs that the simulated studies share.

The costs are seconds on one core. Their constants were fitted to timings, and are only rough.
"""

from cvtutor.errors import InputError
from cvtutor.studies.settings import FOLDS, SEED, Count, Settings, check_folds

MOST_CELLS = 2_000_000  # in one data set; a run holds about ten arrays of this size
_MOST_SHUFFLED_ROWS = 10_000_000

DATASETS = Count("reps", "Data sets", 2000, 1, 1_000_000)
ROWS = Count("rows", "Rows", 100, 8, 100_000)  # with eight, the 80/20 split has two rows to score
FEATURES = Count("features", "Features", 20, 1, 500)
SIMULATION = (SEED, DATASETS, ROWS, FEATURES, FOLDS)


def shape(settings: Settings) -> tuple[int, int, int]:
    """Return the numbers of rows, features and folds."""
    return settings["rows"], settings["features"], settings["folds"]


def split_rows(rows: int) -> int:
    """Return the number of rows that the 80/20 split trains on."""
    return round(0.8 * rows)


def training_rows(rows: int, folds: int, left_out: int = 1) -> int:
    """Return the fewest rows that remain when `left_out` folds are held out."""
    size, longer_folds = divmod(rows, folds)
    return rows - left_out * size - min(left_out, longer_folds)


def check_least_squares(settings: Settings) -> None:
    """Raise `InputError` unless least squares can be cross-validated with these settings."""
    check_size(settings)
    check_fit(settings, training_rows(settings["rows"], settings["folds"]), "CV")


def check_size(settings: Settings) -> None:
    """Raise `InputError` if a data set is too large, or has fewer rows than folds."""
    check_folds(settings)
    rows, features = settings["rows"], settings["features"]
    if rows * features > MOST_CELLS:
        raise InputError(
            f"{rows:,} rows of {features} features need too much memory;"
            f" use at most {MOST_CELLS // features:,} rows, or fewer features",
            field="rows",
        )


def check_repeats(settings: Settings) -> None:
    """Raise `InputError` if one data set's shuffles, which are drawn together, are too large."""
    rows, repeats = settings["rows"], settings["repeats"]
    if repeats > (most := _MOST_SHUFFLED_ROWS // rows):
        raise InputError(
            f"{repeats:,} repeats with {rows:,} rows need too much memory;"
            f" use at most {most:,} repeats, or fewer rows",
            field="repeats",
        )


def check_fit(settings: Settings, fewest_rows: int, method: str) -> None:
    """Raise `InputError` if `method` would fit least squares to fewer rows than features."""
    if settings["features"] > fewest_rows:
        raise InputError(
            f"linear regression cannot fit {settings['features']} features to the {fewest_rows}"
            f" rows that {method} trains on; use at most {fewest_rows} features, or more rows",
            field="features",
        )


def least_squares_seconds(settings: Settings, cv_runs: int = 1, tables: int = 2) -> float:
    """Estimate the time to draw some tables of random numbers, and to run CV several times."""
    rows, features, folds = shape(settings)
    one_run = cv_seconds(rows, features) + folds * svd_seconds(rows, features, folds)
    return tables * drawing_seconds(rows, features) + cv_runs * one_run


def drawing_seconds(rows: int, features: int) -> float:
    """Estimate the time to draw one table of random numbers."""
    return 1.5e-8 * rows * (features + 1)


def cv_seconds(rows: int, features: int) -> float:
    """Estimate the time to cross-validate least squares by the normal equations."""
    return 5e-6 + rows * (5e-8 + 5e-9 * features + 1e-10 * features**2)


def svd_seconds(rows: int, features: int, folds: int, left_out: int = 1) -> float:
    """Estimate the mean time spent refitting one fold by SVD.

    A fit is likely to need SVD only if it has very few more rows than features.
    """
    spare = max(0, training_rows(rows, folds, left_out) - features)
    chance = min(1.0, rows / folds * (features**0.5 / 100) ** (spare + 1))
    return float(chance * (1e-4 + 4e-10 * rows * features**2))
